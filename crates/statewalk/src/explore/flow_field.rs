//! The path to the goals from every state, for many units at once.

use std::fmt;
use std::hash::Hash;

use super::{Distances, Exploration, Explorer};
use crate::engine::{StepSample, one_way};
use crate::outcome::{SearchError, cheapest_step};
use crate::problem::{Backward, Cost, Reversible, SearchProblem};
use crate::store::NO_PARENT;

/// The cheapest cost from each state to a goal, and the step to take there. `S`, `A` and `C` are the problem's
/// state, action and cost.
///
/// It owns its data and borrows nothing, and each look-up hashes one state. It knows nothing of later changes to
/// the map.
///
/// ```
/// use statewalk::prelude::*;
///
/// let ring = FnProblem::with_actions(0, |&n| [('+', (n + 1) % 10, 1), ('-', (n + 9) % 10, 1)], |&n| n == 3);
/// let field = Explorer::new(&BothEnds::new(ring, [3])).flow_field()?.into_found();
/// assert_eq!(field.cost(&9), Some(4));
/// assert_eq!(field.next(&9), Some((&'+', &0)));
/// assert_eq!(field.steps_from(&5).map(|(action, _)| action).collect::<String>(), "--");
/// # Ok::<(), SearchError>(())
/// ```
pub struct FlowField<S, A, C>(Distances<S, A, C>);

impl<S: Eq + Hash, A, C: Cost> FlowField<S, A, C> {
    /// The cheapest cost from `state` to a goal, or `None` if the field does not reach it.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.0.get(state)
    }

    /// The first action of a cheapest plan from `state`, and the state that it leads to. A goal has none, and nor has
    /// a state that the field does not reach.
    pub fn next(&self, state: &S) -> Option<(&A, &S)> {
        self.steps_from(state).next()
    }

    /// Every [`next`](Self::next) step from `state` to a goal.
    pub fn steps_from(&self, state: &S) -> impl Iterator<Item = (&A, &S)> + use<'_, S, A, C> {
        let Distances { tree, actions, .. } = &self.0;
        let ids = tree.ancestors(self.0.id(state).unwrap_or(NO_PARENT));
        ids.map_while(|id| Some((actions.get(id as usize)?.as_ref()?, tree.state(tree.parent(id)))))
    }

    /// The states with their costs, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, C)> + DoubleEndedIterator {
        self.0.iter()
    }
}

impl<S: Eq + Hash + fmt::Debug, A, C: Cost + fmt::Debug> fmt::Debug for FlowField<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

type FieldOf<P> =
    FlowField<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

impl<P: Reversible> Explorer<'_, P> {
    /// Searches backwards from the goals, to every state that leads to one. The starts play no part.
    ///
    /// # Errors
    /// As [`distances`](Self::distances), and if a step costs another amount forwards than backwards. That is so
    /// for [`BothEnds`](crate::BothEnds) on a map where each cell has its own cost to enter.
    pub fn flow_field(self) -> Result<Exploration<FieldOf<P>>, SearchError> {
        self.flood(None)
    }

    /// As [`flow_field`](Self::flow_field), for the states from which a goal costs at most `bound`.
    pub fn flow_field_within(self, bound: P::Cost) -> Result<Exploration<FieldOf<P>>, SearchError> {
        self.flood(Some(bound))
    }

    fn flood(self, bound: Option<P::Cost>) -> Result<Exploration<FieldOf<P>>, SearchError> {
        let (problem, mut sample) = (self.problem, StepSample::after(0));
        // The action is looked up forwards, where the problem says what it means.
        let exploration = self.settle(
            &Backward(problem),
            bound,
            #[inline(always)]
            |tree, id, step_back, meter| {
                let (state, next) = (tree.state(id), tree.parent(id));
                sample.check_forward(problem, state, true, meter)?;
                if next == NO_PARENT {
                    return Ok(None);
                } else if P::IS_MIRRORED && step_back.is_some() {
                    return Ok(step_back);
                }
                meter.add_work(1);
                let (here, there) = (tree.record(id).cost, tree.record(next).cost);
                match cheapest_step(problem, state, tree.state(next)) {
                    Ok((action, _, step)) if there.checked_add(step).is_some_and(|sum| sum.ties(here)) => {
                        Ok(Some(action))
                    }
                    Err(SearchError::InvalidCost) => Err(SearchError::InvalidCost.into()),
                    step => Err(one_way(state, tree.state(next), step.is_ok()).into()),
                }
            },
        )?;
        Ok(exploration.map(FlowField))
    }
}
