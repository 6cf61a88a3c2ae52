//! The result of a check.

use std::fmt::{self, Debug};

use super::{Fault, FaultKind};
use crate::problem::SearchProblem;

/// The faults that a [`Checker`](super::Checker) found, and how far it looked.
#[must_use = "a check fails nothing by itself: call `assert_ok`, or read the faults"]
pub struct Report<P: SearchProblem> {
    pub(super) faults: Vec<Fault<P>>,
    pub(super) states: usize,
    pub(super) is_complete: bool,
    pub(super) has_goal: bool,
}

impl<P: SearchProblem> Report<P> {
    /// Whether no fault was found.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty()
    }

    /// One counterexample for each kind of fault found.
    pub fn faults(&self) -> &[Fault<P>] {
        &self.faults
    }

    /// The counterexample of `kind`, if one was found.
    pub fn fault(&self, kind: FaultKind) -> Option<&Fault<P>> {
        self.faults.iter().find(|fault| fault.kind() == kind)
    }

    /// How many states were checked.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those were all the states that can be reached.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// For tests: does nothing if the report has no fault.
    ///
    /// # Panics
    /// If it has one, with the counterexamples as the message.
    #[track_caller]
    pub fn assert_ok(&self)
    where
        P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>,
    {
        assert!(self.is_ok(), "{self}");
    }
}

impl<P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>> fmt::Display for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faults.len() {
            0 => f.write_str("No faults")?,
            1 => f.write_str("1 kind of fault")?,
            kinds => write!(f, "{kinds} kinds of fault")?,
        }
        match (self.is_complete, self.has_goal) {
            (true, _) => write!(f, " in all {} reachable states.", self.states)?,
            (false, true) => write!(f, " in the first {} states; there are more.", self.states)?,
            (false, false) => write!(
                f,
                " in the first {} states; there are more. None was a goal, so no overestimate could show.",
                self.states
            )?,
        }
        self.faults.iter().try_for_each(|fault| write!(f, "\n- {fault}"))
    }
}

impl<P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>> Debug for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
