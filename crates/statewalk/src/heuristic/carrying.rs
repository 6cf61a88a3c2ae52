//! Heuristics that hand data from a state to its children.

use crate::heuristic::Heuristic;
use crate::problem::SearchProblem;

/// A heuristic that is quicker with data from a state's parent, such as its index in each table, of which a step
/// changes little.
///
/// [`IdaStar::carrying`](crate::strategy::IdaStar::carrying) and its like keep the data beside each state of their
/// path. Other strategies use the plain [`Heuristic`], whose estimates must be the same.
/// [`Checker::carrying`](crate::check::Checker::carrying) tests that.
#[diagnostic::on_unimplemented(
    message = "`{Self}` carries no data for `{P}`",
    note = "leave out `.carrying()`, or implement `heuristic::Carrying<{P}>`"
)]
pub trait Carrying<P: SearchProblem>: Heuristic<P> {
    /// What is carried. One is made for every step, so keep it small.
    type Data: Copy;

    /// As [`try_estimate`](Heuristic::try_estimate), with the data of `state`.
    fn estimate_with_data(&self, problem: &P, state: &P::State) -> Option<(P::Cost, Self::Data)>;

    /// The same for the `child` that `action` leads to from `parent`, whose data is `data`.
    fn estimate_from_data(
        &self,
        problem: &P,
        parent: &P::State,
        data: &Self::Data,
        action: &P::Action,
        child: &P::State,
    ) -> Option<(P::Cost, Self::Data)>;
}
