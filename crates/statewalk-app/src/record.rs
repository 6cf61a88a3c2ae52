//! A search's result as JSON. Released keys stay; a key with no value is left out.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use statewalk::{Stats, StopReason};

use crate::answer::{Answer, Milestone};
use crate::appearance::View;
use crate::error::{Error, Result};
use crate::input::instance::Label;
use crate::objective::Keyed;
use crate::strategy::choice::Choice;
use crate::system::console;

#[derive(Serialize)]
pub(crate) struct Record<'a> {
    puzzle: &'static str,
    instance: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    choice: Choice,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(flatten)]
    plan: Option<Plan<'a>>,
    #[serde(flatten)]
    bound: Keyed,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    proof_needs_memory: bool,
    #[serde(flatten)]
    check: Option<Check>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    solutions: &'a [Milestone],
    stats: Stats,
    setup_seconds: f64,
}

#[derive(Serialize)]
struct Plan<'a> {
    #[serde(flatten)]
    total: Keyed,
    guarantee: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    factor: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overestimate: Option<&'a str>,
    steps: usize,
    actions: Actions<'a>,
}

#[derive(Serialize)]
struct Check {
    published_cost: f64,
    matches_published: bool,
}

impl<'a> Record<'a> {
    pub(crate) fn new(puzzle: &'static str, label: &'a Label, answer: &'a Answer<'_>) -> Self {
        let plan = answer.plan.map(|(cost, guarantee)| Plan {
            total: Keyed(answer.objective.total(), Some(cost)),
            guarantee: guarantee.name(),
            factor: guarantee.factor(),
            overestimate: answer.overestimate.as_deref(),
            steps: answer.view.steps(),
            actions: Actions(&*answer.view),
        });
        let check = label.published.map(|published| Check {
            published_cost: published.cost,
            matches_published: answer.matches(published),
        });
        Self {
            puzzle,
            instance: &label.name,
            title: label.title.as_deref(),
            choice: answer.choice,
            status: answer.status.name(),
            reason: answer.status.stop_reason().map(StopReason::name),
            plan,
            bound: Keyed(answer.objective.either("lower_bound", "upper_bound"), answer.lower_bound),
            proof_needs_memory: answer.proof_needs_memory,
            check,
            solutions: &answer.milestones,
            stats: answer.stats,
            setup_seconds: answer.setup.as_secs_f64(),
        }
    }
}

/// The line of a bad instance, or of a `choice` that does not suit one, so that lines and instances stay in step.
pub(crate) fn print_failure(puzzle: &str, instance: &str, choice: Option<Choice>, error: &Error) -> Result {
    #[derive(Serialize)]
    struct Failure<'a> {
        puzzle: &'a str,
        instance: &'a str,
        #[serde(flatten)]
        choice: Option<Choice>,
        status: &'a str,
        error: String,
    }
    console::print_json(&Failure { puzzle, instance, choice, status: "error", error: error.to_string() })
}

/// A plan as a list of names, written without a copy.
pub(crate) struct Actions<'a>(pub(crate) &'a dyn View);

impl Serialize for Actions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut name) = (serializer.serialize_seq(Some(self.0.steps()))?, String::new());
        for step in 0..self.0.steps() {
            if !self.0.repeats(step) {
                name = self.0.action(step);
            }
            list.serialize_element(&name)?;
        }
        list.end()
    }
}
