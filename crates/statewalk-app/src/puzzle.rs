//! What a program asks of a search problem.

use std::fmt::Debug;

use statewalk::{ScalarCost, SearchProblem};

/// A [`SearchProblem`] that a program can print. There is nothing to implement: derive `Debug` for the state,
/// and `Debug` and `PartialEq` for the action. The cost is a single number.
pub trait Puzzle:
    SearchProblem<State: Debug, Action: Debug + PartialEq, Cost: ScalarCost + Debug> + 'static
{
}

impl<P> Puzzle for P where
    P: SearchProblem<State: Debug, Action: Debug + PartialEq, Cost: ScalarCost + Debug> + 'static
{
}

/// Whether every start is known to lead nowhere.
pub(crate) fn is_hopeless<P: SearchProblem>(problem: &P) -> bool {
    let mut is_hopeless = true;
    problem.starts(|start| is_hopeless &= problem.is_dead_end(&start));
    is_hopeless
}
