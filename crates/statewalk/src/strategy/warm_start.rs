//! Any strategy, started from a plan or a bound that is already known.

use std::sync::Arc;

use crate::engine::finish;
use crate::meter::Meter;
use crate::outcome::{
    Guarantee, Halt, Path, PathOf, Result, SearchError, Solution, SolutionOf, Verdict, cheapest_step,
};
use crate::problem::{Cost, SearchProblem, is_below, name_of, smaller};
use crate::run::{Known, Search, SearchStrategy, TablesOf};

/// Strategy `T`, looking only for plans that beat a known plan or bound. `S`, `A` and `C` are the problem's state,
/// action and cost.
///
/// A*, anytime A*, Dijkstra, IDA*, branch and bound and the widening beam store no state that cannot beat it, on
/// threads too. Any other strategy runs as usual, and the better of the two plans is the answer.
///
/// - **From a plan**, the outcome always has a solution: that plan, unless a better one is found. If none exists, the
///   plan gets the strategy's guarantee.
/// - **From a bound**, a search that proves that no plan is better stops with the reason
///   [`Bound`](crate::StopReason::Bound). A plan that only equals the bound does not beat it.
///
/// ```
/// use statewalk::prelude::*;
///
/// let rides = |&stop: &u32| [("walk", stop + 1, 5), ("train", stop + 2, 7)];
/// let trip = FnProblem::with_actions(0, rides, |&stop| stop == 3);
///
/// let on_foot = verify(&trip, &["walk"; 3])?;
/// assert_eq!(WarmStart::from_plan(Dijkstra::new(), on_foot).solve(&trip)?.cost(), Some(12));
///
/// let outcome = WarmStart::from_bound(Dijkstra::new(), 12).solve(&trip)?;
/// assert_eq!((outcome.stop_reason(), outcome.lower_bound()), (Some(StopReason::Bound), Some(12)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WarmStart<T, S, A, C> {
    strategy: T,
    given: Given<S, A, C>,
}

#[derive(Clone, Debug)]
enum Given<S, A, C> {
    Plan(Arc<Path<S, A, C>>),
    Bound(C),
}

impl<T, S, A, C> WarmStart<T, S, A, C> {
    /// Starts from `plan`, which [`verify`](crate::verify) makes from actions, and [`Solution::into_path`] from an
    /// earlier search.
    ///
    /// The search replays its states on the problem that it is given, so the costs may have changed since. If the plan
    /// no longer works there, that is an [`InvalidPlan`](SearchError::InvalidPlan).
    pub fn from_plan(strategy: T, plan: Path<S, A, C>) -> Self {
        Self { strategy, given: Given::Plan(Arc::new(plan)) }
    }

    /// Looks only for plans that cost less than `bound`, or earn more.
    pub fn from_bound(strategy: T, bound: C) -> Self {
        Self { strategy, given: Given::Bound(bound) }
    }
}

impl<P: SearchProblem, T: SearchStrategy<P>> SearchStrategy<P>
    for WarmStart<T, P::State, P::Action, P::Cost>
{
    type Search = WarmSearch<P, T::Search>;

    fn begin(&self, problem: &P) -> Self::Search {
        let (search, given) = (self.strategy.begin(problem), self.given.clone());
        WarmSearch { search, given, known: None, has_improved: false, is_unbeaten: false }
    }
}

pub struct WarmSearch<P: SearchProblem, T> {
    search: T,
    given: Given<P::State, P::Action, P::Cost>,
    /// `None` until the first slice.
    known: Option<Known<P>>,
    has_improved: bool,
    /// Whether it is proved that no plan is better.
    is_unbeaten: bool,
}

impl<P: SearchProblem, T: Search<P>> WarmSearch<P, T> {
    fn tell_search(&mut self, problem: &P) -> Result<Known<P>> {
        let mut known = match self.given {
            Given::Plan(ref plan) => {
                let plan = replay(problem, plan.states())?;
                Known { cost: plan.cost(), plan: Some(plan), prunes: false }
            }
            Given::Bound(cost) if cost.is_valid() => Known { cost, plan: None, prunes: false },
            Given::Bound(_) => {
                return Err(SearchError::Unsuitable("the bound is negative or NaN".into()).into());
            }
        };
        self.search.beat(problem, &mut known)?;
        Ok(known)
    }
}

impl<P: SearchProblem, T: Search<P>> Search<P> for WarmSearch<P, T> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let Some(known) = &self.known else {
            let known = self.tell_search(problem);
            // A problem that saw the token cancelled may have left out steps of the plan.
            finish(meter)?;
            let plan = self.known.insert(known?).plan.clone();
            return plan
                .map(|plan| Verdict::Improved(Solution::new(plan, Guarantee::None)))
                .ok_or(Halt::pause());
        };
        let is_better = |found: &SolutionOf<P>| is_below(found.cost(), Some(known.cost));
        // What the search's ending says about the known plan, and any evidence against its heuristic.
        let (guarantee, overestimate) = match self.search.advance(problem, meter)? {
            Verdict::Improved(found) if is_better(&found) => {
                self.has_improved = true;
                return Ok(Verdict::Improved(found));
            }
            Verdict::Improved(_) => return Err(Halt::pause()),
            Verdict::Solved(found) if !is_better(&found) => {
                let is_about_cost = found.guarantee != Guarantee::FewestSteps;
                (if is_about_cost { found.guarantee } else { Guarantee::None }, found.path.overestimate)
            }
            // The driver would ask again for a solution that comes with the token cancelled.
            Verdict::Unsolvable if meter.watch.is_cancelled() => return Ok(Verdict::Incomplete),
            Verdict::Unsolvable if known.prunes && !self.has_improved => (Guarantee::Cheapest, None),
            verdict => return Ok(verdict),
        };
        self.is_unbeaten = guarantee.is_optimal();
        Ok(match known.plan.clone() {
            Some(mut plan) => {
                plan.overestimate = plan.overestimate.or(overestimate);
                Verdict::solved(plan, guarantee)
            }
            None if self.is_unbeaten => Verdict::NoneBetter,
            None => Verdict::Incomplete,
        })
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        let known = self.known.as_ref()?.cost;
        if self.is_unbeaten {
            Some(known)
        } else {
            self.search.lower_bound().map(|bound| smaller(bound, known))
        }
    }

    forward_search!(self => self.search; proof_needs_memory, partial_path, reuse, release);
}

/// The plan through `states` by the problem's own rules, in the states that a search of it sees.
fn replay<P: SearchProblem>(problem: &P, states: &[P::State]) -> Result<PathOf<P>> {
    let invalid = |reason: String| Err(SearchError::InvalidPlan(reason).into());
    let mut states = states.iter().map(|state| problem.canonical_form(state.clone()));
    let (first, mut start) = (states.next(), None);
    problem.starts(|state| start = start.take().or((Some(&state) == first.as_ref()).then_some(state)));
    let Some(mut path) = start.map(Path::new) else { return invalid("it does not begin in a start".into()) };
    for (step, state) in (1..).zip(states) {
        if problem.is_dead_end(path.end()) {
            let state = name_of(path.end());
            return invalid(format!("it passes the state {state}, which `is_dead_end` rules out"));
        }
        match cheapest_step(problem, path.end(), &state) {
            Ok((action, state, cost)) => path.push(action, state, cost)?,
            Err(SearchError::BrokenPath) => {
                return invalid(format!("step {step} is not among the successors"));
            }
            Err(error) => return Err(error.into()),
        }
    }
    if problem.is_goal(path.end()) { Ok(path) } else { invalid("it does not end in a goal".into()) }
}
