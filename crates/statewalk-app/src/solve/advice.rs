//! Tells on standard error what a result alone does not.

use statewalk::{Status, StopReason};

use crate::answer::Answer;
use crate::error::Result;
use crate::input::instance::Label;
use crate::limits::Budget;
use crate::strategy::catalogue::{Catalogue, Trait};
use crate::strategy::context::Situation;
use crate::strategy::request::Request;
use crate::strategy::strategies::OnInstance;
use crate::system::console;
use crate::text;

/// The strategies that may get further on an `instance` than the one that gave `answer`, if that was stopped.
pub(super) fn alternatives(
    instance: &dyn OnInstance,
    answer: &Answer<'_>,
    budget: &Budget,
) -> Vec<&'static str> {
    let (catalogue, stopped) = (instance.catalogue(), answer.choice.strategy);
    let is_deepening = |name| catalogue.is(name, Trait::Deepening);
    let mut names = match answer.status.stop_reason() {
        Some(StopReason::Memory | StopReason::Capacity) if !is_deepening(stopped) => {
            // A list runs from more memory to less, so no two strategies advise each other.
            let mut names = catalogue.low_memory_strategies();
            let place = names.iter().position(|&name| name == stopped);
            let heavier = place.map_or(Vec::new(), |place| names[..=place].to_vec());
            let spare = budget.spare_bytes().unwrap_or(usize::MAX);
            names.retain(|&name| is_deepening(name) || !heavier.contains(&name));
            names.retain(|name| instance.memory_needed(name) < spare);
            names
        }
        Some(StopReason::Time | StopReason::Expansions | StopReason::Cancelled)
            if is_deepening(stopped) && !catalogue.has_few_cycles =>
        {
            let usual = instance.choose(&Request::default(), Situation::new(1));
            usual.map(|choice| choice.strategy).into_iter().filter(|&name| !is_deepening(name)).collect()
        }
        _ => Vec::new(),
    };
    names.retain(|name| !instance.refuses(name));
    names
}

/// Gives the advice on a stop once for a batch.
pub(super) struct Adviser<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(super) budget: &'a Budget,
    pub(super) has_advised: bool,
}

impl Adviser<'_> {
    pub(super) fn remark(&mut self, Label { name, published, .. }: &Label, answer: &Result<Answer<'_>>) {
        let answer = match answer {
            Ok(answer) => answer,
            Err(error) => return console::report(error),
        };
        if let Some(published) = published.filter(|&published| answer.contradicts(published)) {
            let found = answer.cost().map_or("no route".to_owned(), |cost| cost.to_string());
            console::warn(format_args!(
                "{name}: the published {} is {}, but {found} was found",
                answer.objective.either("length", "value"),
                published.cost
            ));
        }
        match answer.status {
            Status::Unsolvable => {
                if let Some(cause) = answer.view.why_unsolvable() {
                    console::note(format_args!("{name}: {cause}"));
                }
            }
            Status::Stopped(reason) if !self.has_advised => self.has_advised = self.advise(answer, reason),
            _ => {}
        }
    }

    /// Whether there was any advice to give.
    fn advise(&self, answer: &Answer<'_>, reason: StopReason) -> bool {
        let others = text::listed(answer.alternatives.iter().copied(), "or");
        match reason {
            StopReason::Time | StopReason::Memory if answer.lacked_tables => {
                let owner = answer.choice.heuristic.unwrap_or(answer.choice.strategy);
                let names = self.catalogue.heuristics.iter().map(|known| known.name);
                let lighter = names.take_while(|&name| answer.choice.heuristic.is_some_and(|it| it != name));
                let advice = match text::listed(lighter, "or").as_str() {
                    "" => String::new(),
                    lighter => format!("; try --heuristic {lighter}"),
                };
                if reason == StopReason::Memory {
                    console::note(self.budget.describe_memory());
                }
                console::note(format_args!("the tables of {owner} were not finished{advice}"));
            }
            _ if answer.proof_needs_memory => {
                console::note(self.budget.describe_memory());
                console::note("the search went on with narrower beams, but a proof needs more memory");
            }
            StopReason::Memory | StopReason::Capacity => {
                console::note(self.budget.describe_memory());
                if !others.is_empty() {
                    console::note(format_args!("to need less memory, try --strategy {others}"));
                }
            }
            StopReason::Incomplete if answer.choice.options.width.is_some() => {
                let complete = self.catalogue.strategies().find(|strategy| strategy.is(Trait::Default));
                let other = complete.map(|other| format!(", and {} finds one if there is any", other.name));
                console::note(format_args!("a larger --width may find a plan{}", other.unwrap_or_default()));
            }
            _ if !others.is_empty() && !answer.lacked_tables => console::note(format_args!(
                "{} stores no states, so it searches one again for each route to it; try --strategy {others}",
                answer.choice.strategy
            )),
            _ => return false,
        }
        true
    }
}
