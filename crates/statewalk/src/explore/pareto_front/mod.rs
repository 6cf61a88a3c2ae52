//! The trade-off between two costs: the plans that no other beats in both.

mod labels;

use std::iter::FusedIterator;

use super::Explorer;
use super::listing::Listing;
use crate::heuristic::Heuristic;
use crate::outcome::{PathOf, SearchError, Stats, StopReason};
use crate::problem::{Cost, SearchProblem, smaller};
use labels::Labels;

impl<'a, A: Cost, B: Cost, P: SearchProblem<Cost = (A, B)>> Explorer<'a, P> {
    /// Lists the Pareto front of a problem whose cost is a pair, and finds each plan only when it is asked for.
    ///
    /// `heuristic` gives a pair too, and neither member may overestimate its own cost. They need not be consistent.
    /// Without one, pass [`Zero`](crate::heuristic::Zero).
    pub fn pareto_front<H: Heuristic<P>>(self, heuristic: H) -> ParetoFront<'a, P, H, A, B> {
        let labels = Labels::new(self.problem, heuristic);
        ParetoFront(Listing::new(self, labels))
    }
}

/// The iterator of [`Explorer::pareto_front`], by bi-objective A*. It gives one plan for each pair of costs that no plan
/// beats in one member without losing in the other. The first cost rises from plan to plan, and the second falls.
///
/// - It does not look beyond a goal or a [dead end](SearchProblem::is_dead_end). It asks for each state's successors and
///   estimate once, and counts an expansion for each path to the state that it follows.
/// - The limits count for the whole listing, without the time between calls. At a limit the listing ends, so ask
///   [`stop_reason`](Self::stop_reason) before taking it for the whole front.
/// - It also ends after an error. A plan that refutes the heuristic is the error
///   [`Overestimate`](SearchError::Overestimate). If a cost overflowed, that error comes last.
///
/// ```
/// use statewalk::{heuristic::Zero, prelude::*};
///
/// // Each leg takes minutes and a toll.
/// let legs = |&town: &u32| [("lane", town + 1, (50, 0)), ("motorway", town + 1, (20, 4))];
/// let trip = FnProblem::with_actions(0, legs, |&town| town == 2);
///
/// let front = Explorer::new(&trip).pareto_front(Zero::new()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(front.iter().map(|plan| plan.cost()).collect::<Vec<_>>(), [(40, 8), (70, 4), (100, 0)]);
///
/// let quickest_for_five = Explorer::new(&trip).pareto_front(Zero::new()).within(5).next().transpose()?;
/// assert_eq!(quickest_for_five.map(|plan| plan.cost()), Some((70, 4)));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct ParetoFront<'a, P: SearchProblem, H, A, B>(Listing<'a, P, Labels<P, H, A, B>>);

impl<P: SearchProblem, H, A, B: Cost> ParetoFront<'_, P, H, A, B> {
    /// Leaves out the plans whose second cost is above `budget`, and does no work for them. The next plan is then the
    /// cheapest by the first cost within that budget.
    pub fn within(mut self, budget: B) -> Self {
        if let Some(labels) = &mut self.0.work {
            labels.budget = Some(labels.budget.map_or(budget, |earlier| smaller(budget, earlier)));
        }
        self
    }

    /// Why the listing ended early, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.0.stop_reason
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.0.driver.stats
    }
}

impl<A: Cost, B: Cost, P: SearchProblem<Cost = (A, B)>, H: Heuristic<P>> Iterator
    for ParetoFront<'_, P, H, A, B>
{
    type Item = Result<PathOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(Labels::next_plan)
    }
}

impl<A: Cost, B: Cost, P: SearchProblem<Cost = (A, B)>, H: Heuristic<P>> FusedIterator
    for ParetoFront<'_, P, H, A, B>
{
}

opaque_debug!(ParetoFront<'_, P, H, A, B> for P: SearchProblem, H, A, B);
