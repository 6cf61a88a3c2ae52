//! Tells on standard error what a result alone does not.

use statewalk::{Status, StopReason};

use crate::answer::Answer;
use crate::error::Result;
use crate::input::instance::Label;
use crate::limits::Budget;
use crate::strategy::catalogue::{Catalogue, Trait};
use crate::system::console;
use crate::text;

/// Gives the advice on a stop once for a batch.
pub(super) struct Adviser<'a> {
    catalogue: &'a Catalogue,
    budget: &'a Budget,
    has_advised: bool,
}

impl<'a> Adviser<'a> {
    pub(super) fn new(catalogue: &'a Catalogue, budget: &'a Budget) -> Self {
        Self { catalogue, budget, has_advised: false }
    }

    pub(super) fn remark(&mut self, Label { name, published }: &Label, answer: &Result<Answer<'_>>) {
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
        match reason {
            StopReason::Time | StopReason::Memory if answer.lacked_tables => {
                let owner = answer.choice.heuristic.unwrap_or(answer.choice.strategy);
                let names = self.catalogue.heuristics.iter().map(|known| known.name);
                let lighter = names.take_while(|&name| answer.choice.heuristic.is_some_and(|it| it != name));
                let advice = match text::listed(lighter, "or").as_str() {
                    "" => String::new(),
                    lighter => format!("; try --heuristic {lighter}"),
                };
                console::note(format_args!("the tables of {owner} were not finished{advice}"));
            }
            StopReason::Memory | StopReason::Capacity => {
                console::note(self.budget.describe_memory());
                let mut others = self.catalogue.frugal_strategies();
                others.retain(|&name| name != answer.choice.strategy);
                // No strategy needs less than nothing.
                if !others.is_empty() && self.budget.spare_bytes() != Some(0) {
                    let others = text::listed(others, "or");
                    console::note(format_args!("to need less memory, try --strategy {others}"));
                }
            }
            StopReason::Incomplete if answer.choice.options.width.is_some() => {
                let complete = self.catalogue.strategies().find(|strategy| strategy.is(Trait::Default));
                let other = complete.map(|other| format!(", and {} finds one if there is any", other.name));
                console::note(format_args!("a larger --width may find a plan{}", other.unwrap_or_default()));
            }
            _ => return false,
        }
        true
    }
}
