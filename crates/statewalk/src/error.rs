//! The faults that end a search.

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
    /// A step of the plan was not among the successors when it was looked up again.
    #[error(
        "a step of the plan is not among the successors: they changed during the search, \
         `predecessors` does not mirror them, or two states share a dense index"
    )]
    BrokenPath,
    /// The strategy, with its options, cannot run on this problem. The text says why.
    #[error("{0}")]
    Unsuitable(String),
    /// A cycle of steps earns a [`Reward`](crate::Reward), so a plan could go round it for ever.
    #[error("a cycle of steps earns a reward, so no plan is the best")]
    RewardCycle,
    /// A plan earns more than the heuristic's upper bound for its start, so nothing is proved.
    #[error(
        "a plan earns more than the upper bound of its start; with rewards, the heuristic must never underestimate"
    )]
    BoundTooLow,
    /// [`count_paths`](crate::explore::Explorer::count_paths) met a cycle.
    #[error("a state leads back to itself, and paths can be counted only in a space with no cycle")]
    Cycle,
}

fn forgotten(index: usize) -> &'static str {
    if index == usize::MAX { "; is `dense_index` implemented?" } else { "" }
}
