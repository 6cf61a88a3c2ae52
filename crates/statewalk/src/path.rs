//! Paths through a problem, and the two ways to rebuild one: from its states and from its actions.

use std::fmt;

use crate::cost::{Cost, capped_sum, is_cheaper};
use crate::detached::Like;
use crate::error::SearchError;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::overestimate::Overestimate;
use crate::problem::{SearchProblem, starts_of};

/// States joined by actions. It has one more state than actions, and its cost is the sum of its steps' costs.
///
/// A path need not end in a goal. One that does is a [`Solution`](crate::Solution).
pub struct Path<P: SearchProblem> {
    states: Vec<P::State>,
    actions: Vec<P::Action>,
    cost: P::Cost,
    /// Found when a plan is compared with a heuristic. It voids the guarantee of a solution.
    pub(crate) overestimate: Option<Box<Overestimate<P::State, P::Cost>>>,
}

impl<P: SearchProblem> Path<P> {
    /// The path that stays in `start`.
    pub fn new(start: P::State) -> Self {
        Self { states: vec![start], actions: Vec::new(), cost: P::Cost::zero(), overestimate: None }
    }

    /// The path through `states`, taking the cheapest step between each two. So a strategy need only
    /// remember parents, and never actions.
    ///
    /// # Errors
    /// If there are no states or no step joins two of them, and as [`push`](Self::push).
    pub fn through(problem: &P, mut states: Vec<P::State>) -> Result<Self, Halt> {
        let steps = states.len().checked_sub(1).ok_or(SearchError::BrokenPath)?;
        let (mut actions, mut total) = (Vec::new(), P::Cost::zero());
        actions.try_reserve_exact(steps)?;
        for step in 0..steps {
            let (action, state, cost) = cheapest_step(problem, &states[step], &states[step + 1])?;
            total = total.checked_add(cost).ok_or(SearchError::CostOverflow)?;
            actions.push(action);
            // Equal states can differ in what `Eq` ignores, and this is the one that the action leads to.
            states[step + 1] = state;
        }
        Ok(Self { states, actions, cost: total, overestimate: None })
    }

    /// The path that [`into_parts`](Self::into_parts) would take apart, with its `cost`. The steps are taken on trust.
    ///
    /// # Errors
    /// If there is not one more state than actions, or the cost is invalid.
    #[inline]
    pub fn from_parts(states: Vec<P::State>, actions: Vec<P::Action>, cost: P::Cost) -> Result<Self, Halt> {
        if states.len().checked_sub(1) != Some(actions.len()) {
            return Err(SearchError::BrokenPath.into());
        }
        if cost.is_valid() {
            Ok(Self { states, actions, cost, overestimate: None })
        } else {
            Err(SearchError::InvalidCost.into())
        }
    }

    /// Adds a step, which is taken on trust.
    ///
    /// # Errors
    /// If the cost is invalid, the sum overflows, or the system refuses memory.
    pub fn push(&mut self, action: P::Action, state: P::State, cost: P::Cost) -> Result<(), Halt> {
        if !cost.is_valid() {
            return Err(SearchError::InvalidCost.into());
        }
        self.states.try_reserve(1)?;
        self.actions.try_reserve(1)?;
        self.cost = self.cost.checked_add(cost).ok_or(SearchError::CostOverflow)?;
        self.states.push(state);
        self.actions.push(action);
        Ok(())
    }

    /// Compares `heuristic` with this path, which ends in a goal. If an estimate is above the rest of the path, a
    /// [`Solution`](crate::Solution) of it has no guarantee, and names that state.
    ///
    /// # Errors
    /// As [`through`](Self::through).
    pub fn check_heuristic(self, problem: &P, heuristic: &impl Heuristic<P>) -> Result<Self, Halt> {
        self.check_estimates(problem, false, |state| heuristic.try_estimate(problem, state))
    }

    /// As `check_heuristic`, with the cost and the estimate that a search stored for each state, from the goal back.
    /// A stored cost is never below the path's own, so the usual case needs no call of the problem.
    #[inline]
    pub(crate) fn check_stored(
        self,
        problem: &P,
        mut stored: impl Iterator<Item = (P::Cost, P::Cost)> + Clone,
    ) -> Result<Self, Halt> {
        let is_suspect = |(cost, estimate): (P::Cost, _)| {
            cost.with_estimate(estimate).is_none_or(|total| is_cheaper(self.cost, total))
        };
        if stored.clone().any(is_suspect) {
            self.check_estimates(problem, false, |_| stored.next().map(|it| it.1))
        } else {
            Ok(self)
        }
    }

    /// Asks `estimate` about each state from the goal back, or from the start on if it `is_backward`.
    #[cold]
    pub(crate) fn check_estimates(
        mut self,
        problem: &P,
        is_backward: bool,
        mut estimate: impl FnMut(&P::State) -> Option<P::Cost>,
    ) -> Result<Self, Halt> {
        let (len, zero) = (self.actions.len(), P::Cost::zero());
        let position = |done: usize| if is_backward { done } else { len - done };
        let (mut actuals, mut rounding_scale) = (vec![zero], zero);
        actuals.try_reserve_exact(len)?;
        for done in 0..len {
            let from = position(done).min(position(done + 1));
            let (_, _, step) = cheapest_step(problem, &self.states[from], &self.states[from + 1])?;
            actuals.push(capped_sum(actuals[done], step));
            // The rounding error of a float sum grows with each of its partial sums.
            rounding_scale = capped_sum(rounding_scale, actuals[done + 1]);
        }
        for (done, actual) in actuals.into_iter().enumerate() {
            let state = &self.states[position(done)];
            let estimate = estimate(state);
            if estimate.is_none_or(|it| is_cheaper(actual, it) && !it.is_near(actual, rounding_scale)) {
                self.overestimate =
                    Some(Box::new(Overestimate { state: state.clone(), estimate, actual, is_backward }));
                break;
            }
        }
        Ok(self)
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> P::Cost {
        self.cost
    }

    /// The actions, in order.
    pub fn actions(&self) -> &[P::Action] {
        &self.actions
    }

    /// The states, from the first to the last.
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    /// The state that the path ends in.
    pub fn end(&self) -> &P::State {
        &self.states[self.actions.len()]
    }

    /// The states and the actions, without a copy.
    pub fn into_parts(self) -> (Vec<P::State>, Vec<P::Action>) {
        (self.states, self.actions)
    }

    #[inline(always)]
    pub(crate) fn recast<Q: Like<P>>(self) -> Path<Q> {
        Path { states: self.states, actions: self.actions, cost: self.cost, overestimate: self.overestimate }
    }
}

type Step<P> = (<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// The cheapest of the steps from `from` that `matches` accepts; on a tie, the first.
fn cheapest_match<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    matches: impl Fn(&P::Action, &P::State) -> bool,
) -> Option<Step<P>> {
    let mut best: Option<Step<P>> = None;
    problem.successors(from, |action, state, cost| {
        if matches(&action, &state)
            && best.as_ref().is_none_or(|known| cost.precedes(known.2) || !cost.is_valid())
        {
            best = Some((action, state, cost));
        }
    });
    best
}

pub(crate) fn cheapest_step<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<Step<P>, SearchError> {
    let step = cheapest_match(problem, from, |_, state| state == to).ok_or(SearchError::BrokenPath)?;
    if step.2.is_valid() { Ok(step) } else { Err(SearchError::InvalidCost) }
}

/// Why a list of actions is not a plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The action at this index is not legal in the state that the plan has reached.
    #[error("action {} of the plan is not legal there", .0 + 1)]
    IllegalAction(usize),
    /// Every action is legal, but the last state is not a goal.
    #[error("the plan does not end in a goal")]
    NoGoal,
    /// A cost is invalid, or the sum overflows.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Replays `actions` by the problem's own rules, and returns the path if it leads from a start to a goal.
///
/// Where several steps from a state have equal actions, the cheapest is taken.
///
/// ```
/// use statewalk::{FnProblem, PlanError, verify};
///
/// let problem = FnProblem::with_actions(0, |&n| [('a', n + 1, 1), ('b', n + 5, 3)], |&n| n == 6);
/// assert_eq!(verify(&problem, &['b', 'a'])?.cost(), 4);
/// assert_eq!(verify(&problem, &['b']).unwrap_err(), PlanError::NoGoal);
/// # Ok::<(), PlanError>(())
/// ```
///
/// # Errors
/// If the plan works from no start. The error is that of the first start.
pub fn verify<P: SearchProblem>(problem: &P, actions: &[P::Action]) -> Result<Path<P>, PlanError>
where
    P::Action: PartialEq,
{
    let mut first_error = None;
    for start in starts_of(problem) {
        match replay(problem, start, actions) {
            Ok(path) => return Ok(path),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(PlanError::NoGoal))
}

fn replay<P: SearchProblem>(problem: &P, start: P::State, actions: &[P::Action]) -> Result<Path<P>, PlanError>
where
    P::Action: PartialEq,
{
    let mut path = Path::<P>::new(start);
    // Doubling could ask for twice the memory of the plan. After a refusal, the steps that are legal may still fit.
    let _ = (path.states.try_reserve_exact(actions.len()), path.actions.try_reserve_exact(actions.len()));
    for (index, wanted) in actions.iter().enumerate() {
        let (action, state, cost) = cheapest_match(problem, path.end(), |action, _| action == wanted)
            .ok_or(PlanError::IllegalAction(index))?;
        if !cost.is_valid() {
            return Err(SearchError::InvalidCost.into());
        }
        path.cost = path.cost.checked_add(cost).ok_or(SearchError::CostOverflow)?;
        path.states.push(state);
        path.actions.push(action);
    }
    if problem.is_goal(path.end()) { Ok(path) } else { Err(PlanError::NoGoal) }
}

impl<P: SearchProblem> Clone for Path<P> {
    fn clone(&self) -> Self {
        let (states, actions) = (self.states.clone(), self.actions.clone());
        Self { states, actions, cost: self.cost, overestimate: self.overestimate.clone() }
    }
}

impl<P: SearchProblem<State: fmt::Debug, Action: fmt::Debug, Cost: fmt::Debug>> fmt::Debug for Path<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path")
            .field("cost", &self.cost)
            .field("actions", &self.actions)
            .field("states", &self.states)
            .finish()
    }
}
