//! The faults that end a search.

use crate::problem::Cost;

/// A fault in the problem or in the choice of strategy. Running out of a limit is not one: see
/// [`StopReason`](crate::StopReason).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A step's cost is negative or NaN.
    #[error("a step's cost is negative or NaN")]
    InvalidCost,
    /// A heuristic's estimate is negative or NaN.
    #[error("the heuristic's estimate is negative or NaN")]
    InvalidEstimate,
    /// 0-1 BFS met a cost other than 0 or 1.
    #[error("0-1 BFS needs every step to cost 0 or 1; Dijkstra takes any cost")]
    NotZeroOrOne,
    /// The cost of a path does not fit its type, and no other path was found.
    #[error("the cost of a path overflows its type")]
    CostOverflow,
    /// [`dense_index`](crate::SearchProblem::dense_index) is not below
    /// [`dense_len`](crate::SearchProblem::dense_len).
    #[error("`dense_index` gave {index}, which is not below the `dense_len` of {len}{}", forgotten(*.index))]
    #[non_exhaustive]
    DenseIndexOutOfRange {
        /// The index that the problem gave.
        index: usize,
        /// The bound that it had promised.
        len: usize,
    },
    /// Two states have the same [`dense_index`](crate::SearchProblem::dense_index).
    #[error(
        "the states {} and {} share the dense index {index}; it must depend on every field, with strides that leave \
         room for all its values", .states[0], .states[1]
    )]
    #[non_exhaustive]
    DenseIndexCollision {
        /// The index.
        index: usize,
        /// The two states, by the fields that they hash.
        states: [String; 2],
    },
    /// A state of a problem that is [`indexed_by`](crate::SearchProblem::indexed_by) a ranking has no index, or its
    /// index gives another state back.
    #[error("the ranking does not fit the state {state}: {reason}")]
    #[non_exhaustive]
    FalseRanking {
        /// The state, by the fields that it hashes.
        state: String,
        /// What is wrong, in words.
        reason: String,
    },
    /// A state's [key](crate::SearchProblem::keyed_by) is out of range, or gives another state back.
    #[error("the key does not fit the state {state}: {reason}")]
    #[non_exhaustive]
    FalseKey {
        /// The state, by the fields that it hashes.
        state: String,
        /// What is wrong, in words.
        reason: String,
    },
    /// The folder for the layers cannot be used: it is in use, it holds damaged layers or those of another problem, or the
    /// disk is full. The text says which.
    #[error("{0}")]
    Spill(String),
    /// The steps back of a [`Reversible`](crate::Reversible) or [`Undirected`](crate::Undirected) problem do not
    /// mirror its steps.
    #[error(
        "the step between the states {} and {} {}; `BothEnds` and `Undirected` need a step back for every step, and \
         other problems need `predecessors` that mirror their `successors`", .states[0], .states[1],
        if *.costs_differ { "costs another amount backwards than forwards" } else { "exists in only one direction" }
    )]
    #[non_exhaustive]
    OneWayStep {
        /// The ends of the step, by the fields that they hash.
        states: [String; 2],
        /// Whether it exists in both directions, at different costs.
        costs_differ: bool,
    },
    /// A state is among the [`goals`](crate::Reversible::goals) and fails `is_goal`, or the other way round.
    #[error("the list of goals and `is_goal` disagree about the state {state}")]
    #[non_exhaustive]
    GoalsDisagree {
        /// The state, by the fields that it hashes.
        state: String,
    },
    /// A plan through canonical forms cannot be followed in real states.
    #[error(
        "the symmetry is false: the state {state} and its canonical form differ in their steps, their costs or in being \
         a goal"
    )]
    #[non_exhaustive]
    FalseSymmetry {
        /// The real state, by the fields that it hashes.
        state: String,
    },
    /// A step of the plan was not among the successors when it was looked up again.
    #[error("a step of the plan is not among the successors, so they changed during the search")]
    BrokenPath,
    /// The plan that a search was to [start from](crate::strategy::WarmStart) does not work. The text says why.
    #[error("the plan to start from does not work: {0}")]
    InvalidPlan(String),
    /// A plan of a [Pareto front](crate::explore::ParetoFront) shows that the heuristic overestimates one of the costs.
    #[error(
        "the heuristic overestimates a cost from the state {state}, so plans may be missing from the front"
    )]
    #[non_exhaustive]
    Overestimate {
        /// The state, by the fields that it hashes.
        state: String,
    },
    /// The strategy, with its options, cannot run on this problem. The text says why.
    #[error("{0}")]
    Unsuitable(String),
    /// A cycle of steps earns a [`Reward`](crate::Reward), so a plan could go round it for ever.
    #[error("a cycle of steps earns a reward, so no plan is the best")]
    RewardCycle,

    /// [`count_paths`](crate::explore::Explorer::count_paths) met a cycle.
    #[error("a state leads back to itself, and paths can be counted only in a space with no cycle")]
    Cycle,
}

/// Fails for a reward, in work that relies on a sum never getting better.
#[inline(always)]
pub(crate) fn refuse_rewards<C: Cost>() -> Result<(), SearchError> {
    const REFUSAL: &str = "this cannot maximise a reward; branch and bound, the widening beam and A* can";
    if C::IS_REWARD { Err(SearchError::Unsuitable(REFUSAL.into())) } else { Ok(()) }
}

fn forgotten(index: usize) -> &'static str {
    if index == usize::MAX { "; is `dense_index` implemented?" } else { "" }
}
