//! All cheapest paths to a goal, held as a graph, so that counting them needs no listing.

mod build;
mod listing;
mod pruning;

use std::fmt;

pub use listing::Paths;

use crate::problem::SearchProblem;

/// The graph of every cheapest path from a start to a goal, from [`Explorer::best_paths`](super::Explorer::best_paths).
///
/// - A path ends at the first goal that it reaches, and visits no state twice.
/// - Parallel steps of equal cost make different paths.
/// - Float costs that differ by rounding noise alone count as equal, at each state on the way, as they do in a
///   [tuple](crate::Cost).
/// - A cycle of cost zero that a path could only enter and leave at the same state adds nothing. Where
///   paths can pass *through* such a cycle, [`paths`](Self::paths) still lists each once, but
///   [`count`](Self::count) gives [`PathCount::Cyclic`], and [`states`](Self::states) may include states
///   of the cycle that no such path visits.
///
/// ```
/// use statewalk::explore::{Explorer, PathCount};
/// use statewalk::prelude::*;
///
/// let city = FnProblem::new((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&corner| corner == (20, 20));
/// let best = Explorer::new(&city).best_paths()?.into_found().unwrap();
/// assert_eq!(best.count(), PathCount::Exactly(137_846_528_820));
/// assert_eq!(best.states().len(), 21 * 21);
/// assert_eq!(best.paths().next().unwrap().cost(), 40);
/// # Ok::<(), SearchError>(())
/// ```
pub struct BestPaths<P: SearchProblem> {
    cost: P::Cost,
    /// In order of cost from the starts.
    states: Vec<P::State>,
    /// The steps from each state, by its position. Goals alone have none.
    steps: Vec<Vec<Step<P>>>,
    starts: Vec<usize>,
}

struct Step<P: SearchProblem> {
    action: P::Action,
    to: usize,
    cost: P::Cost,
}

/// How many paths there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathCount {
    /// This many.
    Exactly(u128),
    /// More than a `u128` holds.
    TooMany,
    /// The best paths pass through a cycle of cost zero, so they can be counted only by listing them.
    Cyclic,
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::TooMany => f.write_str("2^128 or more"),
            Self::Cyclic => f.write_str("uncounted, for a cycle of cost zero"),
        }
    }
}

impl<P: SearchProblem> BestPaths<P> {
    /// The cost of each of the paths.
    pub fn cost(&self) -> P::Cost {
        self.cost
    }

    /// The states on any of the paths, in order of cost from the starts.
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    /// The steps on any of the paths: the state before, the action, the state after, and the cost.
    pub fn steps(&self) -> impl Iterator<Item = (&P::State, &P::Action, &P::State, P::Cost)> {
        let from_each = self.states.iter().zip(&self.steps);
        from_each
            .flat_map(|(from, steps)| steps.iter().map(move |step| (from, step)))
            .map(|(from, step)| (from, &step.action, &self.states[step.to], step.cost))
    }

    /// The number of paths, in time linear in the graph.
    pub fn count(&self) -> PathCount {
        let mut steps_in = vec![0_usize; self.states.len()];
        self.steps.iter().flatten().for_each(|step| steps_in[step.to] += 1);
        // `None` once a count has overflowed.
        let mut paths = vec![Some(0_u128); self.states.len()];
        self.starts.iter().for_each(|&start| paths[start] = Some(1));
        let add = |a: Option<u128>, b: Option<u128>| a?.checked_add(b?);

        let mut ready: Vec<_> = self.starts.iter().copied().filter(|&start| steps_in[start] == 0).collect();
        let (mut total, mut done) = (Some(0), 0);
        while let Some(state) = ready.pop() {
            done += 1;
            if self.steps[state].is_empty() {
                total = add(total, paths[state]);
            }
            for step in &self.steps[state] {
                paths[step.to] = add(paths[step.to], paths[state]);
                steps_in[step.to] -= 1;
                if steps_in[step.to] == 0 {
                    ready.push(step.to);
                }
            }
        }
        if done < self.states.len() {
            PathCount::Cyclic
        } else {
            total.map_or(PathCount::TooMany, PathCount::Exactly)
        }
    }

    /// Lists the paths, one at a time.
    pub fn paths(&self) -> Paths<'_, P> {
        Paths::new(self)
    }
}

opaque_debug!(BestPaths<P> { cost } for P: SearchProblem<Cost: fmt::Debug>);
