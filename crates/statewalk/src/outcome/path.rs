//! Paths through a problem, how one is rebuilt from its states, and how it is compared with a heuristic.

use std::hash::Hash;

use crate::heuristic::Heuristic;
use crate::outcome::{Halt, Overestimate, Result, SearchError};
use crate::problem::{Cost, Fits, SearchProblem, StepOf, capped_sum, cheapest_match, is_cheaper, name_of};

/// States joined by actions. It has one more state than actions, and its cost is the sum of its steps' costs.
///
/// `S`, `A` and `C` are the problem's state, action and cost. A path need not end in a goal. One that does is a [`Solution`](crate::Solution).
#[derive(Clone, Debug)]
pub struct Path<S, A, C> {
    pub(super) states: Vec<S>,
    pub(super) actions: Vec<A>,
    pub(super) cost: C,
    /// Found when a plan is compared with a heuristic. It voids the guarantee of a solution.
    pub(crate) overestimate: Option<Box<Overestimate<S, C>>>,
}

/// The [`Path`] of problem `P`.
pub type PathOf<P> =
    Path<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// What a search gives that ends with a plan, or with the proof that there is none.
pub(crate) type Found<P> = Result<Option<PathOf<P>>>;

impl<S, A, C: Cost> Path<S, A, C> {
    /// The path that stays in `start`.
    pub fn new(start: S) -> Self {
        Self { states: vec![start], actions: Vec::new(), cost: C::zero(), overestimate: None }
    }

    /// The path that [`into_parts`](Self::into_parts) would take apart, with its `cost`. The steps are taken on trust.
    ///
    /// # Errors
    /// If there is not one more state than actions, or the cost is invalid.
    #[inline]
    pub fn from_parts(states: Vec<S>, actions: Vec<A>, cost: C) -> Result<Self, Halt> {
        if states.len().checked_sub(1) != Some(actions.len()) {
            return Err(SearchError::BrokenPath.into());
        }
        if !cost.is_valid() {
            return Err(SearchError::InvalidCost.into());
        }
        Ok(Self { states, actions, cost, overestimate: None })
    }

    /// Adds a step, which is taken on trust.
    ///
    /// # Errors
    /// If the cost is invalid, the sum overflows, or the system refuses memory.
    pub fn push(&mut self, action: A, state: S, cost: C) -> Result<(), Halt> {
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

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The actions, in order.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The states, from the first to the last.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The state that the path ends in.
    pub fn end(&self) -> &S {
        &self.states[self.actions.len()]
    }

    /// The states and the actions, without a copy.
    pub fn into_parts(self) -> (Vec<S>, Vec<A>) {
        (self.states, self.actions)
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost> Path<S, A, C> {
    /// The path through `states`, taking the cheapest step between each two. So a strategy need only
    /// remember parents, and never actions.
    ///
    /// # Errors
    /// If there are no states or no step joins two of them, and as [`push`](Self::push).
    pub fn through<P: SearchProblem<State = S, Action = A, Cost = C>>(
        problem: &P,
        mut states: Vec<S>,
    ) -> Result<Self, Halt> {
        let Some(steps) = states.len().checked_sub(1) else { return Err(SearchError::BrokenPath.into()) };
        let (mut actions, mut total) = (Vec::new(), C::zero());
        actions.try_reserve_exact(steps)?;
        for step in 0..steps {
            let (action, state, cost) = step_between(problem, &states[step], &states[step + 1])?;
            let Some(sum) = total.checked_add(cost) else { return Err(SearchError::CostOverflow.into()) };
            total = sum;
            actions.push(action);
            // Equal states can differ in what `Eq` ignores, and this is the one that the action leads to.
            states[step + 1] = state;
        }
        Ok(Self { states, actions, cost: total, overestimate: None })
    }

    /// As `through`, for `states` that run from the path's end back.
    #[inline]
    pub(crate) fn back_through<'a, P: Fits<S, A, C>>(
        problem: &P,
        states: impl Iterator<Item = &'a S>,
    ) -> Result<Self>
    where
        S: 'a,
    {
        let mut copies = Vec::new();
        for state in states {
            copies.try_reserve(1)?;
            copies.push(state.clone());
        }
        Self::reversed(problem, copies)
    }

    #[inline(never)]
    pub(crate) fn reversed(problem: &impl Fits<S, A, C>, mut states: Vec<S>) -> Result<Self> {
        states.reverse();
        Self::through(problem, states)
    }

    /// Compares `heuristic` with this path, which ends in a goal. If an estimate is above the rest of the path, a
    /// [`Solution`](crate::Solution) of it has no guarantee, and names that state.
    ///
    /// # Errors
    /// As [`through`](Self::through).
    pub fn check_heuristic<P: SearchProblem<State = S, Action = A, Cost = C>>(
        mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
    ) -> Result<Self, Halt> {
        self.check_estimates(problem, false, &mut |state| heuristic.try_estimate(problem, state))?;
        Ok(self)
    }

    /// As `check_heuristic`, with the cost and the estimate that a search stored for each state, from the goal back.
    /// A stored cost is never below the path's own, so the usual case needs no call of the problem.
    #[inline]
    pub(crate) fn check_stored(
        mut self,
        problem: &impl Fits<S, A, C>,
        mut stored: impl Iterator<Item = (C, C)> + Clone,
    ) -> Result<Self> {
        for (cost, estimate) in stored.clone() {
            if !matches!(cost.with_estimate(estimate), Some(total) if !is_cheaper(self.cost, total)) {
                self.check_estimates(problem, false, &mut |_| Some(stored.next()?.1))?;
                break;
            }
        }
        Ok(self)
    }

    /// Asks `estimate` about each state from the goal back, or from the start on if it `is_backward`.
    #[cold]
    pub(crate) fn check_estimates(
        &mut self,
        problem: &impl Fits<S, A, C>,
        is_backward: bool,
        estimate: &mut dyn FnMut(&S) -> Option<C>,
    ) -> Result {
        let (len, mut actual, mut rounding_scale) = (self.actions.len(), C::zero(), C::zero());
        let step = |done: usize| {
            let from = if is_backward { done } else { len - 1 - done };
            Ok::<_, Halt>(step_between(problem, &self.states[from], &self.states[from + 1])?.2)
        };
        // The rounding error of a float sum grows with each of its partial sums.
        if const { !C::IS_INTEGER } {
            let mut sum = C::zero();
            for done in 0..len {
                sum = capped_sum(sum, step(done)?);
                rounding_scale = capped_sum(rounding_scale, sum);
            }
        }
        for done in 0..len + 1 {
            let state = &self.states[if is_backward { done } else { len - done }];
            match estimate(state) {
                Some(it) if !is_cheaper(actual, it) || it.is_near(actual, rounding_scale) => {}
                estimate => {
                    self.overestimate =
                        Some(Box::new(Overestimate { state: state.clone(), estimate, actual, is_backward }));
                    break;
                }
            }
            if done < len {
                actual = capped_sum(actual, step(done)?);
            }
        }
        Ok(())
    }

    /// For a problem [up to a symmetry](crate::UpToSymmetry), turns this path from a start through canonical forms into
    /// one through real states. For any other it changes nothing.
    ///
    /// # Errors
    /// [`FalseSymmetry`](SearchError::FalseSymmetry) if there is no such path of the same cost.
    pub fn into_real<P: SearchProblem<State = S, Action = A, Cost = C>>(
        mut self,
        problem: &P,
    ) -> Result<Self, SearchError> {
        if P::IS_UP_TO_SYMMETRY
            && let Err(position) = problem.make_real(&mut self.states, &mut self.actions)
        {
            return Err(SearchError::FalseSymmetry { state: name_of(&self.states[position]) });
        }
        Ok(self)
    }
}

#[inline(always)]
pub(crate) fn cheapest_step<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<StepOf<P>, SearchError> {
    match cheapest_match(problem, from, |_, state| state == to) {
        Some(step) if step.2.is_valid() => Ok(step),
        Some(_) => Err(SearchError::InvalidCost),
        None => Err(SearchError::BrokenPath),
    }
}

/// As `cheapest_step`, compiled once for all the paths of a problem.
#[inline(always)]
fn step_between<P: SearchProblem>(problem: &P, from: &P::State, to: &P::State) -> Result<StepOf<P>> {
    problem.run_beside(problem, |problem| Ok(cheapest_step(problem, from, to)?))
}
