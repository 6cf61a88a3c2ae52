//! Reads the cells of a map in whichever of its spellings the text has.

use std::sync::Arc;

use super::spaces::{Dotted, dot_the_floor};
use crate::cell::Cell;
use crate::grid::map::{Map, Terrain};
use crate::input::{Alphabet, InputError, Line, Parsed, Source, Table, clean, is_blank, lines};

// The code of ground is its cost.
const BLOCKED: u8 = 0;
const WATER: u8 = 10;
const START: u8 = 11;
const GOAL: u8 = 12;

const KEYWORDS: &[&str] = &["type octile", "map"];

/// The letters that Moving AI's format defines. They are tried first, since with more symbols a title or the numbers
/// of the rows could pass for cells.
static STRICT: Alphabet = Alphabet {
    keywords: KEYWORDS,
    ..Alphabet::new(
        &["@OT", ".", "", "", "", "", "", "", "", "", "W", "S", "G"],
        |_| None,
        "one of . G S W @ O T",
    )
};

/// Under a header. HOG2 reads the letters in either case, and the League of Robot Runners adds `E` for ground. HOG2
/// also takes any other character for ground, which would hide a mistake.
static HEADED: Alphabet = Alphabet {
    keywords: KEYWORDS,
    ..Alphabet::new(
        &["@OTot#", ".1GSEgse", "2", "3", "4", "5", "6", "7", "8", "9", "Ww"],
        |_| None,
        "one of . G S E W @ O T # or a cost from 1 to 9",
    )
};

/// It has no `O` and `T`, which in a maze may as well mean open and target.
static MAZE: Alphabet = Alphabet::new(
    &["#@", ".1", "2", "3", "4", "5", "6", "7", "8", "9", "W", "Ss", "GEge"],
    |_| None,
    "# or @ for a wall, . or a space for floor, a cost from 1 to 9, W, S, G or E",
);

/// A cell that is marked as an end.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) cell: Cell,
    /// The error at the next such mark.
    pub(super) second: Option<InputError>,
}

pub(super) struct Cells {
    pub(super) map: Map,
    pub(super) start: Option<Mark>,
    pub(super) goal: Option<Mark>,
}

impl Cells {
    /// Reads the only map in `text`. Only if it `wants_ends` does a note say that an `S` or a `G` is none.
    pub(super) fn read(text: &str, wants_ends: bool) -> Result<Parsed<Self>, InputError> {
        let text = clean(text)?;
        if has_header(&text) {
            return further(Self::spelled(&text, &STRICT, false), || Self::spelled(&text, &HEADED, false));
        }
        let strict = Self::spelled(&text, &STRICT, wants_ends);
        if strict.as_ref().is_ok_and(|read| read.value().start.is_none()) {
            return strict;
        }
        // A faulty map could pass for a maze with words around it, since its trees are no cells there.
        if strict.is_err() && has_trees(&text) {
            return strict;
        }
        check_no_lines_for_walls(&text)?;
        // In a maze with no dots, it may have taken the floor for gaps between the cells.
        if strict.is_ok() && text.contains('.') {
            return strict;
        }
        match dot_the_floor(&text)? {
            None => further(strict, || Self::spelled(&text, &MAZE, true)),
            Some(Dotted { text, mut notes }) => {
                if strict.is_ok() {
                    let at = text.find('.').unwrap_or(0);
                    notes.remark(at, "read the spaces as floor, and not as gaps between the cells");
                }
                Ok(Self::spelled(&text, &MAZE, true)?.with_notes(notes.finish(&text)))
            }
        }
    }

    fn spelled(
        text: &str,
        alphabet: &'static Alphabet,
        wants_ends: bool,
    ) -> Result<Parsed<Self>, InputError> {
        let source = Source::plain(text, alphabet)?;
        check_type(&source.text)?;
        let mut table = Table::read(&source.text, alphabet)?;
        table.check_size()?;
        check_first_row_is_no_size(&table)?;
        if std::ptr::eq(alphabet, &MAZE) && table.is_lines {
            check_is_no_title(&table)?;
        }
        let mark = |code, second| Mark::find(&table, code, second).filter(|_| wants_ends);
        let mut start = mark(START, "expected one start, found a second S");
        let mut goal = mark(GOAL, "expected one goal, found a second G or E");
        let is_single = |mark: &Option<Mark>| mark.as_ref().is_some_and(|mark| mark.second.is_none());
        if std::ptr::eq(alphabet, &STRICT)
            && !(is_single(&start) && is_single(&goal))
            && let Some(Mark { cell, .. }) = start.take().or(goal.take())
        {
            let at = table.offset(cell.row() * table.width + cell.column());
            table.notes.remark(
                at,
                "read S and G as ground, as in a Moving AI map; a maze has one of each as its ends",
            );
        }
        let is_dear = |code: &u8| (2..WATER).contains(code);
        let costs: Arc<[u8]> = if table.cells.iter().any(is_dear) {
            table.cells.iter().map(|code| if is_dear(code) { *code } else { 1 }).collect()
        } else {
            Arc::default()
        };
        let terrain = table.take_board(|code| match code {
            BLOCKED => Terrain::Blocked,
            WATER => Terrain::Water,
            _ => Terrain::Ground,
        })?;
        let cells = Self { map: Map::with_costs(terrain, costs), start, goal };
        Ok(source.noted(Parsed::new(cells, table.notes.finish(table.text))))
    }
}

impl Mark {
    fn find(table: &Table<'_>, code: u8, second: &str) -> Option<Self> {
        let mut indices = memchr::memchr_iter(code, &table.cells);
        let cell = indices.next().map(|index| Cell::new(index / table.width, index % table.width))?;
        Some(Self { cell, second: indices.next().map(|index| table.error(index, second)) })
    }
}

/// The `first` reading or else the `second`. If both fail, the one that got further names the true mistake.
fn further<T>(
    first: Result<T, InputError>,
    second: impl FnOnce() -> Result<T, InputError>,
) -> Result<T, InputError> {
    let place = |error: &InputError| (error.line(), error.column());
    first.or_else(|early| second().map_err(|late| if place(&early) > place(&late) { early } else { late }))
}

/// The words of each line that does not begin as a row.
fn worded_lines(text: &str) -> impl Iterator<Item = (Line<'_>, impl Iterator<Item = &str>)> {
    let worded = lines(text).filter(|line| !line.text().starts_with(['.', '@']));
    worded.map(|line| (line, line.text().split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())))
}

/// Whether the text has Moving AI's header, of which the line with the type may be missing.
fn has_header(text: &str) -> bool {
    let (mut has_height, mut has_map) = (false, false);
    for (_, words) in worded_lines(text) {
        let words: Vec<&str> = words.take(4).collect();
        let is = |word: &str, known: &str| {
            word.get(..known.len()).is_some_and(|word| word.eq_ignore_ascii_case(known))
        };
        has_height |= matches!(words[..], [word, _] if is(word, "height"));
        has_map |= matches!(words[..], [word] if word.eq_ignore_ascii_case("map"));
        if (has_height && has_map) || words.iter().any(|word| is(word, "octile")) {
            return true;
        }
    }
    false
}

/// Whether the text has cells that only a Moving AI map has, and no wall that only a maze has.
fn has_trees(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    !text.contains('#')
        && words.any(|word| word.contains(['O', 'T']) && word.chars().all(|c| "GSWOT".contains(c)))
}

/// Above two columns, a size such as `(2, 2)` would pass for a row of costs.
fn check_first_row_is_no_size(table: &Table<'_>) -> Result<(), InputError> {
    let (&[first, second, _, _, ..], 2) = (&table.cells[..], table.width) else { return Ok(()) };
    let (numbers, below) = ([first, second].map(usize::from), table.height() - 1);
    let gap = |index| table.offset(index + 1) - table.offset(index);
    if below < WATER.into() && (numbers == [below, 2] || numbers == [2, below]) && gap(0) != gap(2) {
        return Err(table.error(
            0,
            "this line could be the size or a row of costs; delete it, or write it as the others",
        ));
    }
    Ok(())
}

/// A size or a title, such as `4` or `#1`, would pass for a maze, and the damaged rows beside it for words.
fn check_is_no_title(table: &Table<'_>) -> Result<(), InputError> {
    if table.cells.len() <= 2
        && lines(table.text).filter(|line| !is_blank(line.text())).count() > table.height()
    {
        return Err(table.error(0, "expected a maze, found only this, which is more like a size or a title"));
    }
    Ok(())
}

/// A maze with `+--+` for walls would pass for a table in a frame, and lose them.
fn check_no_lines_for_walls(text: &str) -> Result<(), InputError> {
    let is_frame = |row: &str| row.contains('+') && row.bytes().all(|byte| b"+-=| ".contains(&byte));
    let has_cells = || text.contains(|c: char| matches!(c, '.' | '@' | '#' | 'W' | '1'..='9'));
    let mut frames = lines(text).filter(|line| is_frame(line.text()));
    let first = frames.clone().next().filter(|_| !has_cells());
    match first
        .or_else(|| frames.find(|line| line.text().trim().contains("+  ") || line.text().contains("+ +")))
    {
        Some(line) => {
            let message = "expected walls that fill cells, found lines between cells; write each wall as #";
            Err(InputError::in_line(line, line.first_visible(), message))
        }
        None => Ok(()),
    }
}

/// Other types of map have other moves, and a scenario is easily given in place of its map.
fn check_type(text: &str) -> Result<(), InputError> {
    for (line, mut words) in worded_lines(text) {
        let message = match (words.next(), words.next(), words.next()) {
            (Some("type"), Some(kind), None) if !kind.eq_ignore_ascii_case("octile") => {
                "expected a map of type octile"
            }
            (Some("version"), Some(_), None) if line.number == 1 => "expected a map, found a scenario",
            _ => continue,
        };
        return Err(InputError::in_line(line, line.first_visible(), message));
    }
    Ok(())
}
