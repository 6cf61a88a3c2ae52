//! Tests a problem and its heuristic against what the strategies assume, and returns counterexamples.
//!
//! Comparing answers is not enough: a heuristic can overestimate on thousands of states, and still give the
//! right answer on every instance that was tried.

mod contracts;
mod distances;
mod dominance;
mod estimates;
mod fault;
mod redundancy;
mod report;
mod sample;

pub use fault::{Fault, FaultKind};
pub use report::{Gap, Report};

use crate::heuristic::{Carrying, Heuristic};
use crate::problem::{Dominance, Reversible, SearchProblem, Undirected};
use sample::Sample;

type Check<'a, P> = Box<dyn Fn(&Sample<'_, P>) + 'a>;

/// Explores a problem breadth-first, up to a number of states, and looks for each [`FaultKind`].
///
/// Costs, hashing, the dense index, keys, dead ends, redundant moves and that `successors` repeats itself are always checked. Ask for the rest.
/// A check that you ask for fails if those states give it no evidence, unless they are all the states: see [`Gap`].
///
/// ```
/// use statewalk::check::{Checker, FaultKind};
/// use statewalk::prelude::*;
///
/// let stairs = FnProblem::new(0_u32, |&n| [(n + 1).min(10), (n + 2).min(10)], |&n| n == 10);
/// Checker::new(&stairs).heuristic(|_: &_, n: &u32| (10 - n) / 2).run().assert_ok();
///
/// let report = Checker::new(&stairs).heuristic(|_: &_, n: &u32| 10 - n).run();
/// let fault = report.fault(FaultKind::Overestimate).unwrap();
/// assert_eq!((fault.state(), fault.found(), fault.expected()), (&0, Some(10), Some(5)));
/// ```
#[must_use]
pub struct Checker<'a, P: SearchProblem> {
    problem: &'a P,
    max_states: usize,
    allows_inconsistent: bool,
    checks: Vec<Check<'a, P>>,
}

impl<'a, P: SearchProblem> Checker<'a, P> {
    /// A checker that looks at up to 100,000 states.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, max_states: 100_000, allows_inconsistent: false, checks: Vec::new() }
    }

    /// Looks at up to `count` states. It keeps them, and the steps between them, in memory.
    pub fn max_states(mut self, count: usize) -> Self {
        self.max_states = count;
        self
    }

    /// Also checks `heuristic`, which for rewards is an upper bound. A path to a goal must lie among the states that are
    /// looked at, so check a small instance.
    ///
    /// It is also called from inside `emit`, as some strategies do. So it panics here if it borrows a `RefCell` that
    /// `successors` holds.
    pub fn heuristic(mut self, heuristic: impl Heuristic<P> + 'a) -> Self {
        self.checks.push(Box::new(move |sample| estimates::check(&heuristic, sample)));
        self
    }

    /// As [`heuristic`](Self::heuristic), and also carries the data along a path to each state and over each step.
    pub fn carrying(mut self, heuristic: impl Carrying<P> + 'a) -> Self {
        self.checks.push(Box::new(move |sample| {
            estimates::check(&heuristic, sample);
            estimates::check_carried(&heuristic, sample);
        }));
        self
    }

    /// Also checks a `canonical` form, as [`up_to_symmetry`](SearchProblem::up_to_symmetry) takes it. No goal is needed,
    /// so any instance will do.
    pub fn symmetry(mut self, canonical: impl Fn(&P::State) -> P::State + 'a) -> Self {
        self.checks.push(Box::new(move |sample| contracts::check_symmetry(&canonical, sample)));
        self
    }

    /// Also checks a [`Dominance`], on states of one key. It must apply to a state from which
    /// every path was looked at, so check a small instance.
    pub fn dominance(mut self, rule: impl Dominance<P> + 'a) -> Self {
        self.checks.push(Box::new(move |sample| dominance::check(&rule, sample)));
        self
    }

    /// Accepts a heuristic that is [inconsistent](FaultKind::Inconsistent), which costs time but no guarantee.
    pub fn allow_inconsistent(mut self) -> Self {
        self.allows_inconsistent = true;
        self
    }

    /// Also checks `goals` and `predecessors`.
    pub fn reversible(mut self) -> Self
    where
        P: Reversible,
    {
        self.checks.push(Box::new(contracts::check_goals));
        self.checks.push(Box::new(contracts::check_predecessors));
        self
    }

    /// Also checks that every step has a step back. [`reversible`](Self::reversible) checks what that costs.
    pub fn undirected(mut self) -> Self
    where
        P: Undirected,
    {
        self.checks.push(Box::new(|sample| {
            contracts::check_mirrored(sample.problem, sample.problem, FaultKind::NotUndirected, sample)
        }));
        self
    }

    /// Runs the checks.
    pub fn run(self) -> Report<P> {
        let sample = Sample::explore(self.problem, self.max_states);
        sample.require(!sample.states.is_empty(), Gap::States);
        contracts::check_repeatable(&sample);
        contracts::check_dense_index(&sample);
        contracts::check_keys(&sample);
        contracts::check_dead_ends(&sample);
        redundancy::check(&sample);
        self.checks.iter().for_each(|check| check(&sample));
        let mut report = sample.report.into_inner();
        report.faults.retain(|fault| !(self.allows_inconsistent && fault.kind() == FaultKind::Inconsistent));
        report
    }
}

opaque_debug!(Checker<'_, P> { max_states } for P: SearchProblem);
