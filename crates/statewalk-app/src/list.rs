//! `list`: the puzzles, strategies and heuristics by name.

use std::io::{self, Write};

use indexmap::IndexSet;

use crate::error::{Exit, Result};
use crate::strategy::catalogue::{Catalogue, Trait};
use crate::system::console::{self, STRONG, paint};
use crate::text;

type Entry = (&'static str, &'static str);

pub(crate) fn run(puzzles: &[&Catalogue]) -> Result<Exit> {
    let mut sections: Vec<(String, IndexSet<Entry>)> = Vec::new();
    if let [only] = puzzles {
        sections.push(("Strategies".into(), only.strategies().map(|it| (it.name, it.summary)).collect()));
        sections.push(("Heuristics".into(), heuristics(only)));
    } else {
        sections.push(("Puzzles".into(), puzzles.iter().map(|it| (it.puzzle, it.summary)).collect()));
        sections.push(("Strategies".into(), puzzles.iter().flat_map(|it| strategies(it, false)).collect()));
        for puzzle in puzzles {
            sections.push((format!("Strategies for {} alone", puzzle.puzzle), strategies(puzzle, true)));
        }
        sections.extend(puzzles.iter().map(|it| (format!("Heuristics for {}", it.puzzle), heuristics(it))));
    }
    sections.retain(|(_, entries)| !entries.is_empty());
    console::print(|out| write(out, &sections))?;
    Ok(Exit::Success)
}

fn strategies(puzzle: &Catalogue, are_own: bool) -> IndexSet<Entry> {
    puzzle.strategies().filter(|it| it.is(Trait::Own) == are_own).map(|it| (it.name, it.summary)).collect()
}

fn heuristics(puzzle: &Catalogue) -> IndexSet<Entry> {
    puzzle.heuristics.iter().map(|it| (it.name, it.summary)).collect()
}

fn write(out: &mut dyn Write, sections: &[(String, IndexSet<Entry>)]) -> io::Result<()> {
    for (index, (title, entries)) in sections.iter().enumerate() {
        writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, paint(STRONG, format_args!("{title}:")))?;
        for (name, summary) in entries {
            writeln!(out, "{}", format!("  {} {summary}", text::padded(name, 20)).trim_end())?;
        }
    }
    Ok(())
}
