//! The result of a check.

use std::fmt::{self, Debug};

use super::{Fault, FaultKind};
use crate::problem::SearchProblem;

/// A check that could have found nothing, since the states that were looked at gave it no evidence.
///
/// A check that has seen every reachable state has no gap: what it found holds for that instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gap {
    /// No state was looked at.
    States,
    /// No path of one step or more led to a goal, so no overestimate could show.
    Heuristic,
    /// The dominance applied to no two states whose best paths to a goal were known.
    Dominance,
    /// Every state was its own canonical form.
    Symmetry,
    /// No goal was listed or reached, so `goals` could not be compared with `is_goal`.
    Goals,
    /// No state had a step whose mirror could be looked for.
    Steps,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::States => {
                return f.write_str("nothing was checked: raise `max_states` above 0");
            }
            Self::Heuristic => "the heuristic is unchecked, since no path to a goal was seen",
            Self::Dominance => {
                "the dominance is unchecked, since it applied to no two states whose best paths to a goal were seen"
            }
            Self::Symmetry => "the symmetry is unchecked, since every state was its own canonical form",
            Self::Goals => "`goals` is unchecked, since it lists nothing and no goal was seen",
            Self::Steps => "the steps back are unchecked, since no step was seen",
        };
        write!(f, "{cause}: check a smaller instance, or raise `max_states`")
    }
}

/// The faults that a [`Checker`](super::Checker) found, and how far it looked.
#[must_use = "a check fails nothing by itself: call `assert_ok`, or read the faults"]
pub struct Report<P: SearchProblem> {
    pub(super) faults: Vec<Fault<P>>,
    pub(super) gaps: Vec<Gap>,
    pub(super) states: usize,
    pub(super) is_complete: bool,
    pub(super) has_goal: bool,
}

impl<P: SearchProblem> Report<P> {
    /// Whether no fault was found, and every check that was asked for had evidence.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.gaps.is_empty()
    }

    /// The checks that had no evidence.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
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

    /// For tests: does nothing if the report [is ok](Self::is_ok).
    ///
    /// # Panics
    /// If it is not. The message has the counterexamples, and says how to close each gap.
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
            0 if !self.gaps.is_empty() => f.write_str("Too little evidence")?,
            0 => f.write_str("No faults")?,
            1 => f.write_str("1 kind of fault")?,
            kinds => write!(f, "{kinds} kinds of fault")?,
        }
        match self.is_complete {
            true => write!(f, " in all {} reachable states.", self.states)?,
            false => write!(f, " in the first {} states; there are more.", self.states)?,
        }
        if !self.has_goal {
            f.write_str(" None was a goal.")?;
        }
        self.faults.iter().try_for_each(|fault| write!(f, "\n- {fault}"))?;
        self.gaps.iter().try_for_each(|gap| write!(f, "\n- {gap}"))
    }
}

impl<P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>> Debug for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
