//! Tells the page how to show a puzzle, and what to know of the strategies that are compared on it.

use indexmap::IndexMap;
use statewalk_report::Portrayal;

use super::lineup::Entrant;
use crate::definition::Definition;
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::strategy::catalogue::{Catalogue, Trait};

/// `entrants` are those that were built, so their heuristics can be built again.
pub(super) fn of<'a, P: Puzzle>(
    definition: &'a Definition<P>,
    problem: &P,
    entrants: &[&Entrant],
    budget: &Budget,
) -> Portrayal<'a, P> {
    let (appearance, catalogue) = (&definition.appearance, definition.catalogue());
    let mut portrayal = Portrayal::new()
        .name_states(&*appearance.name_state)
        .depth_first(having(Trait::DepthFirst, entrants, catalogue))
        .beams(having(Trait::Beam, entrants, catalogue));
    portrayal = (appearance.follow_backwards)(portrayal, having(Trait::Backward, entrants, catalogue));
    if let Some(draw) = &appearance.board {
        portrayal = portrayal.board(&**draw);
    }
    if appearance.names_actions() {
        portrayal = portrayal.name_actions(|action| appearance.action(action).unwrap_or_default());
    }
    for (name, led) in by_heuristic(entrants, catalogue) {
        let parts = definition.strategies.parts(problem, &led[0].choice, budget);
        if let Some(Ok(heuristic)) = parts.guide.map(|guide| guide.forward(&parts)) {
            portrayal = portrayal.heuristic(name, heuristic, names(&led, &|_| true));
        }
        budget.end_setup();
    }
    match definition.strategies.dominance.clone() {
        Some(rule) => portrayal.dominance(rule, names(entrants, &|it| it.choice.dominance == Some(true))),
        None => portrayal,
    }
}

fn names<'e>(entrants: &[&'e Entrant], test: &dyn Fn(&Entrant) -> bool) -> Vec<&'e str> {
    entrants.iter().filter(|entrant| test(entrant)).map(|entrant| entrant.name.as_str()).collect()
}

fn having<'e>(wanted: Trait, entrants: &[&'e Entrant], catalogue: &Catalogue) -> Vec<&'e str> {
    names(entrants, &|entrant| catalogue.is(entrant.choice.strategy, wanted))
}

/// A puzzle's own strategy may name a heuristic that it does not take from the program.
fn by_heuristic<'e>(all: &[&'e Entrant], catalogue: &Catalogue) -> Vec<(&'static str, Vec<&'e Entrant>)> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &entrant in all.iter().filter(|it| !catalogue.is(it.choice.strategy, Trait::Own)) {
        entrant.choice.heuristic.into_iter().for_each(|name| groups.entry(name).or_default().push(entrant));
    }
    groups.into_iter().collect()
}
