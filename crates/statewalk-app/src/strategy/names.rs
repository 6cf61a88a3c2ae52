//! Looks up the names of strategies and heuristics, and suggests one after a mistake.

use super::catalogue::{Catalogue, Estimate, Strategy};
use crate::error::{Error, Result};
use crate::text;

pub(crate) type Test<'a> = &'a dyn Fn(&Strategy) -> bool;

/// The names of one puzzle, among those of its program.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) own: &'a Catalogue,
    pub(crate) all: &'a [&'a Catalogue],
}

impl<'a> Names<'a> {
    /// For the names that a puzzle's code gives, which no other puzzle explains.
    pub(super) fn of(own: &'a Catalogue) -> Self {
        Self { own, all: &[] }
    }

    /// The strategy called `name`, in either case.
    pub(crate) fn strategy(self, name: &str) -> Result<Strategy> {
        let found = self.own.all_strategies.iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let known = |puzzle: &Catalogue| puzzle.strategies().map(|known| known.name).collect();
        let found = *found.ok_or_else(|| self.unknown("strategy", name, known))?;
        let Some(lack) = self.own.lack(&found) else { return Ok(found) };
        let (puzzle, choices) = (self.own.puzzle, self.own.listed(&|_| true, "or"));
        Err(Error::new(format!("{name} needs {lack}, which {puzzle} does not have; choose {choices}")))
    }

    /// The heuristic called `name`, in either case.
    pub(crate) fn heuristic(self, name: &str) -> Result<Estimate> {
        let found = self.own.heuristics.iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let known = |puzzle: &Catalogue| puzzle.heuristics.iter().map(|known| known.name).collect();
        found.copied().ok_or_else(|| self.unknown("heuristic", name, known))
    }

    /// Refuses `flag` unless it `applies` to one of the `named` strategies. `fault` leads up to those that it needs.
    pub(crate) fn require(self, flag: &str, applies: Test<'_>, named: &[Strategy], fault: &str) -> Result {
        match self.own.listed(applies, "or").as_str() {
            _ if named.iter().any(applies) => Ok(()),
            "" => Err(Error::new(format!("{flag} applies to no strategy of {}", self.own.puzzle))),
            others => Err(Error::new(format!("{flag} {fault} {others}"))),
        }
    }

    /// The error for a `name` that is none of the `known` ones of its `kind`.
    fn unknown(self, kind: &str, name: &str, known: fn(&Catalogue) -> Vec<&'static str>) -> Error {
        let (puzzle, names) = (self.own.puzzle, known(self.own));
        let owner = self.all.iter().find(|other| known(other).iter().any(|it| it.eq_ignore_ascii_case(name)));
        let choices = text::listed(names.iter().copied(), "or");
        Error::new(match (owner, closest(name, names.iter().copied())) {
            _ if names.is_empty() => format!("{puzzle} has no {kind}"),
            (Some(owner), _) => {
                format!("'{name}' is a {kind} for {}; for {puzzle}, choose {choices}", owner.puzzle)
            }
            (None, Some(closest)) => format!("{puzzle} has no {kind} '{name}'; did you mean '{closest}'?"),
            (None, None) => format!("{puzzle} has no {kind} '{name}'; choose {choices}"),
        })
    }
}

fn closest(typed: &str, names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let typed = typed.to_lowercase().replace('*', "star").replace("0-1", "zero-one").replace('_', "-");
    let likeness =
        |name| strsim::jaro_winkler(&typed, name).max(strsim::normalized_damerau_levenshtein(&typed, name));
    let (likeness, name) = names.map(|name| (likeness(name), name)).min_by(|a, b| b.0.total_cmp(&a.0))?;
    (likeness > 0.65).then_some(name)
}
