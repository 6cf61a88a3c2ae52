//! A plan as text, and the heuristics' estimates along it.

use serde::Serialize;
use statewalk::prelude::*;

use super::portrayal::Portrayal;
use super::sample::spread;
use crate::text::{counted, printable, short_lines};

/// Of a longer plan the steps' costs are not looked up, and only its beginning is named.
const MOST_STEPS: usize = 20_000;
const MOST_ESTIMATES: usize = 200;

/// What `data.js` calls `Listing`.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Listing {
    /// A name, how many steps in a row have it, and what they cost in all.
    runs: Vec<(String, usize, Option<f64>)>,
    /// What is left out, as a sentence.
    omitted: String,
    #[serde(skip)]
    steps: usize,
}

/// What `data.js` calls `Estimates`.
#[derive(Clone, Serialize)]
pub(crate) struct Estimates {
    steps: Vec<usize>,
    remaining: Vec<f64>,
    heuristics: Vec<(String, Vec<Option<f64>>)>,
}

/// The cost of each step of `plan`, if all can be found again.
pub(super) fn step_costs<P: SearchProblem>(
    problem: &P,
    portrayal: &Portrayal<'_, P>,
    plan: &[P::State],
) -> Option<Vec<f64>> {
    let mut costs = Vec::new();
    for pair in Some(plan).filter(|plan| plan.len() <= MOST_STEPS)?.windows(2) {
        let mut least = None::<P::Cost>;
        problem.successors(&pair[0], |_, next, cost| {
            if least.is_none_or(|least| cost.precedes(least)) && next == pair[1] {
                least = Some(cost);
            }
        });
        costs.push((portrayal.number)(least?)?);
    }
    Some(costs)
}

impl Listing {
    /// `name` gives the name of a step.
    pub(super) fn of(steps: usize, name: &dyn Fn(usize) -> String, costs: Option<&[f64]>) -> Self {
        let mut runs: Vec<(String, usize, Option<f64>)> = Vec::new();
        for step in 0..steps.min(MOST_STEPS) {
            let (name, cost) = (short_lines(&name(step)).replace('\n', " "), costs.map(|costs| costs[step]));
            match runs.last_mut() {
                Some(last) if last.0 == name => {
                    (last.1, last.2) = (last.1 + 1, last.2.zip(cost).map(|(a, b)| a + b))
                }
                _ => runs.push((name, 1, cost)),
            }
        }
        Self { runs, omitted: String::new(), steps }
    }

    /// At most `most` runs. Those that cost or earn nothing go first, since a knapsack's plan is mostly those.
    pub(super) fn shortened(&self, most: usize) -> Self {
        let steps_in = |runs: &[(String, usize, Option<f64>)]| runs.iter().map(|run| run.1).sum::<usize>();
        let (free, mut runs): (Vec<_>, Vec<_>) =
            self.runs.iter().cloned().partition(|run| self.runs.len() > most && run.2 == Some(0.0));
        runs.truncate(most);
        let (free, later) = (steps_in(&free), self.steps - steps_in(&free) - steps_in(&runs));
        let parts = [(free, "step", " of no cost or value"), (later, "later step", "")];
        let parts: Vec<_> = parts
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, noun, kind)| counted(count, noun) + kind)
            .collect();
        let omitted =
            if parts.is_empty() { String::new() } else { format!("Not listed: {}.", parts.join(", and ")) };
        Self { runs, omitted, steps: self.steps }
    }
}

impl Estimates {
    /// `estimate` takes the index of a heuristic and that of a state of the plan.
    pub(super) fn along(
        costs: &[f64],
        names: &[&str],
        estimate: &dyn Fn(usize, usize) -> Option<f64>,
    ) -> Self {
        let mut remaining = vec![0.0; costs.len() + 1];
        (0..costs.len()).rev().for_each(|step| remaining[step] = remaining[step + 1] + costs[step]);
        let steps = spread(remaining.len(), MOST_ESTIMATES);
        let curve = |(index, name): (usize, &&str)| {
            (printable(name), steps.iter().map(|&step| estimate(index, step)).collect())
        };
        let heuristics = names.iter().enumerate().map(curve).collect();
        Self { remaining: steps.iter().map(|&step| remaining[step]).collect(), steps, heuristics }
    }
}
