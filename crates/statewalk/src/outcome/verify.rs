//! Replaying a plan from anywhere by the problem's own rules.

use crate::outcome::{Path, PathOf, SearchError};
use crate::problem::{Cost, SearchProblem, cheapest_match, starts_of};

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
pub fn verify<P: SearchProblem>(problem: &P, actions: &[P::Action]) -> Result<PathOf<P>, PlanError>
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

fn replay<P: SearchProblem<Action: PartialEq>>(
    problem: &P,
    start: P::State,
    actions: &[P::Action],
) -> Result<PathOf<P>, PlanError> {
    let mut path: PathOf<P> = Path::new(start);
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
