//! The way to the goals from every state, for many units at once.

use std::fmt;
use std::hash::Hash;

use super::{Exploration, Explorer};
use crate::cost::Cost;
use crate::engine::{BestFirst, ByCostAlone};
use crate::error::SearchError;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::path::cheapest_step;
use crate::problem::{Backward, Reversible, SearchProblem};
use crate::reversal::{check_forward_steps, one_way};
use crate::store::{Id, Table, hash};

/// The cheapest cost from each state to a goal, and the step to take there. `S`, `A` and `C` are the problem's
/// state, action and cost.
///
/// It owns its data and borrows nothing, and each look-up hashes one state. It knows nothing of later changes to
/// the map.
///
/// ```
/// use statewalk::{BothEnds, explore::Explorer, prelude::*};
///
/// let ring = FnProblem::with_actions(0, |&n| [('+', (n + 1) % 10, 1), ('-', (n + 9) % 10, 1)], |&n| n == 3);
/// let field = Explorer::new(&BothEnds::new(ring, [3])).flow_field()?.into_found();
/// assert_eq!(field.cost(&9), Some(4));
/// assert_eq!(field.next(&9), Some((&'+', &0)));
/// assert_eq!(field.steps_from(&5).map(|(action, _)| action).collect::<String>(), "--");
/// # Ok::<(), SearchError>(())
/// ```
pub struct FlowField<S, A, C> {
    /// In order of cost.
    table: Table<S, Flow<A, C>>,
}

struct Flow<A, C> {
    cost: C,
    /// A goal has none.
    step: Option<(A, Id)>,
}

impl<S: Eq + Hash, A, C: Cost> FlowField<S, A, C> {
    /// The cheapest cost from `state` to a goal, or `None` if the field does not reach it.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.flow(state).map(|flow| flow.cost)
    }

    /// The first action of a cheapest plan from `state`, and the state that it leads to. A goal has none, and nor has
    /// a state that the field does not reach.
    pub fn next(&self, state: &S) -> Option<(&A, &S)> {
        self.steps_from(state).next()
    }

    /// Every [`next`](Self::next) step from `state` to a goal.
    pub fn steps_from(&self, state: &S) -> impl Iterator<Item = (&A, &S)> + use<'_, S, A, C> {
        let first = self.flow(state).and_then(|flow| flow.step.as_ref());
        let steps =
            std::iter::successors(first, |(_, next)| self.table.values()[*next as usize].step.as_ref());
        steps.map(|(action, next)| (action, self.table.state(*next)))
    }

    /// The states with their costs, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, C)> + DoubleEndedIterator {
        self.table.states().iter().zip(self.table.values().iter().map(|flow| flow.cost))
    }

    fn flow(&self, state: &S) -> Option<&Flow<A, C>> {
        self.table.values().get(self.table.find(hash(state), state).ok()? as usize)
    }
}

impl<S: Eq + Hash + fmt::Debug, A, C: Cost + fmt::Debug> fmt::Debug for FlowField<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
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
    ///
    /// # Errors
    /// As [`flow_field`](Self::flow_field).
    pub fn flow_field_within(self, bound: P::Cost) -> Result<Exploration<FieldOf<P>>, SearchError> {
        self.flood(Some(bound))
    }

    fn flood(self, bound: Option<P::Cost>) -> Result<Exploration<FieldOf<P>>, SearchError> {
        let (problem, backward) = (self.problem, Backward(self.problem));
        let work = (BestFirst::new(&backward, ByCostAlone), FlowField { table: Table::default() });
        let exploration = self.run(work, |(search, field), meter| {
            search.settle(&backward, bound, meter, |table, id, meter| {
                let (state, next) = (table.state(id), table.parent(id).map(|next| table.state(next)));
                field.add(problem, (state, table.node(id).cost), next, meter)
            })?;
            check_forward_steps(problem, field.table.states(), true, meter)
        })?;
        Ok(exploration.map(|(_, field)| field))
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost> FlowField<S, A, C> {
    /// Adds a new `state`. The action is looked up forwards, where the problem says what it means.
    fn add<P: Reversible<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        (state, cost): (&S, C),
        next: Option<&S>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        self.table.reserve(1, &mut meter.memory)?;
        let state_hash = hash(state);
        let Err(vacancy) = self.table.find(state_hash, state) else { return Ok(()) };
        let step = next.map(|next| {
            let id = self.table.find(hash(next), next).or(Err(SearchError::BrokenPath))?;
            let (action, _, step) = cheapest_step(problem, state, next).map_err(|error| {
                if error == SearchError::BrokenPath { one_way(state, next, false) } else { error }
            })?;
            match self.table.values()[id as usize].cost.checked_add(step) {
                Some(sum) if sum.ties(cost) => Ok((action, id)),
                _ => Err(one_way(state, next, true)),
            }
        });
        let flow = Flow { cost, step: step.transpose()? };
        meter.add_work(1);
        meter.reserve_bytes(problem.heap_bytes(state))?;
        self.table.insert(vacancy, state_hash, state.clone(), flow);
        Ok(())
    }
}
