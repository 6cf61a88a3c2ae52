//! The kinds of fault, and a counterexample of one.

use std::fmt::{self, Debug};

use self::FaultKind::{BoundTooLow, FalseDominance, Inconsistent, Overestimate};
use crate::outcome::{Path, PathOf};
use crate::problem::{Cost, SearchProblem};

/// A way in which a problem or a heuristic breaks its contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The step to the other state has a negative or NaN cost.
    InvalidCost,
    /// The state equals the other, but their hashes differ.
    ///
    /// All pairs of the first 2,000 states are compared. A later state is compared with the 32 before it.
    HashDisagreesWithEq,
    /// The dense index is not below `dense_len`.
    DenseIndexOutOfRange,
    /// The state and the other differ, but share a dense index.
    DenseIndexCollision,
    /// The state equals the other, but their dense indices differ.
    DenseIndexDisagreesWithEq,
    /// The state's key or rank is out of range, or gives another state back.
    FalseKey,
    /// `is_dead_end` holds, but a goal can be reached.
    FalseDeadEnd,
    /// The other state is the canonical form of this one, but the two differ in their steps or in being a goal, or it
    /// is not its own canonical form.
    FalseSymmetry,
    /// The estimate is negative or NaN.
    InvalidEstimate,
    /// The estimate of a goal is not zero.
    NonZeroAtGoal,
    /// The estimate is above the cost of a path to a goal, or says that there is none.
    Overestimate,
    /// The estimate is above the cost of the step to the other state plus the estimate there.
    Inconsistent,
    /// For the step to the other state, `estimate_child` differs from the full estimate.
    IncrementalMismatch,
    /// `is_goal` and `goals` disagree on the state.
    GoalsDisagree,
    /// The step to the other state is not among that state's predecessors.
    MissingPredecessor,
    /// The other state is among the predecessors, but has no such step to this one.
    FalsePredecessor,
    /// The step to the other state has no step back.
    NotUndirected,
    /// The state is said to be at least as good as the other, but its best path to a goal
    /// is worse, longer or missing. Each state is compared with the 200 before it that have its key.
    FalseDominance,
    /// The upper bound is below what a path to a goal earns, or says that there is none.
    BoundTooLow,
    /// The state lies on a cycle that earns a reward, and from which a goal can be reached.
    RewardCycle,
    /// `successors` lists other steps when it is asked again, as when a buffer is not cleared. The order may differ.
    UnstableSuccessors,
    /// `undoes` skips a step of every cheapest path to the state, or of every shortest.
    FalseRedundancy,
    /// For the state, or for the step to the other state, the estimate with carried data differs from the plain one.
    CarriedMismatch,
    /// The state and the other differ but share a hash, as do all states, or 100 of them. That makes a search take
    /// quadratic time. The check looks at no states after the hundredth.
    WeakHash,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidCost => "a step's cost is negative or NaN",
            Self::HashDisagreesWithEq => "equal states have different hashes",
            Self::DenseIndexOutOfRange => "`dense_index` is not below `dense_len`",
            Self::FalseKey => "the state's key or rank is out of range, or gives another state back",
            Self::DenseIndexCollision => "different states share a dense index",
            Self::DenseIndexDisagreesWithEq => "equal states have different dense indices",
            Self::FalseDeadEnd => "`is_dead_end` holds where a goal can be reached",
            Self::FalseSymmetry => "a state and its canonical form are not symmetric",
            Self::InvalidEstimate => "the estimate is negative or NaN",
            Self::NonZeroAtGoal => "the estimate of a goal is not zero",
            Self::Overestimate => "the heuristic overestimates",
            Self::Inconsistent => "the estimate falls by more than a step costs",
            Self::IncrementalMismatch => "`estimate_child` differs from the full estimate",
            Self::GoalsDisagree => "`goals` and `is_goal` disagree",
            Self::MissingPredecessor => "`predecessors` lacks a step that `successors` has",
            Self::FalsePredecessor => "`predecessors` has a step that `successors` lacks",
            Self::NotUndirected => "a step has no step back",
            Self::FalseDominance => {
                "a state is said to be at least as good as another, but its way to a goal is worse or longer"
            }
            Self::BoundTooLow => "the upper bound is below what can be earned",
            Self::UnstableSuccessors => "`successors` lists other steps when it is asked again",
            Self::FalseRedundancy => "`undoes` skips a step of every best path to the state",
            Self::CarriedMismatch => "the estimate with carried data differs from the plain one",
            Self::WeakHash => "many different states share one hash; let `Hash` cover all that `Eq` compares",
            Self::RewardCycle => "a cycle of steps earns a reward",
        })
    }
}

/// The counterexample of one kind that is nearest to a start.
pub struct Fault<P: SearchProblem> {
    pub(super) kind: FaultKind,
    pub(super) state: P::State,
    pub(super) path: Option<PathOf<P>>,
    pub(super) other: Option<P::State>,
    /// What was found, and what was expected.
    pub(super) costs: [Option<P::Cost>; 2],
    pub(super) count: usize,
}

impl<P: SearchProblem> Fault<P> {
    /// What is wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// Where it is wrong.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// A path from a start to the state. There is none for a false goal that was not reached, or if its cost
    /// overflows.
    pub fn path(&self) -> Option<&PathOf<P>> {
        self.path.as_ref()
    }

    /// The second state, for a kind that speaks of "the other".
    pub fn other_state(&self) -> Option<&P::State> {
        self.other.as_ref()
    }

    /// The estimate or cost at fault, if there is one.
    pub fn found(&self) -> Option<P::Cost> {
        self.costs[0]
    }

    /// What that should have been, or been at most.
    pub fn expected(&self) -> Option<P::Cost> {
        self.costs[1]
    }

    /// How many counterexamples of this kind were found.
    pub fn count(&self) -> usize {
        self.count
    }
}

/// A message shows no more of a path than its last actions.
const SHOWN_ACTIONS: usize = 30;

impl<P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>> fmt::Display for Fault<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} {})", self.kind, self.count, if self.count == 1 { "case" } else { "cases" })?;
        write!(f, "\n  state:       {:?}", self.state)?;
        if let Some(other) = self.other_state() {
            write!(f, "\n  other state: {other:?}")?;
        }
        if let Some(found) = self.found() {
            write!(f, "\n  found:       {found:?}")?;
        }
        if let Some(expected) = self.expected() {
            let is_bound = matches!(self.kind, Overestimate | Inconsistent | FalseDominance | BoundTooLow);
            let side = if P::Cost::IS_REWARD { "at least " } else { "at most " };
            write!(f, "\n  expected:    {}{expected:?}", if is_bound { side } else { "" })?;
        }
        match self.path().map(Path::actions) {
            None => Ok(()),
            Some([]) => f.write_str("\n  path:        it is a start"),
            Some(actions) if actions.len() <= SHOWN_ACTIONS => write!(f, "\n  path:        {actions:?}"),
            Some(actions) => {
                let last = &actions[actions.len() - SHOWN_ACTIONS..];
                write!(f, "\n  path:        {} actions, ending in {last:?}", actions.len())
            }
        }
    }
}

impl<P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>> Debug for Fault<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
