//! Depth-first traversal with an explicit stack, in the order that recursion would give.

use crate::engine::{Child, Fronts, starts};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{Dominance, SearchProblem};
use crate::store::{Id, NO_PARENT, Place, Registry, Tree};

pub struct DepthFirstWalk<P: SearchProblem, D> {
    rule: D,
    pub(crate) registry: Registry<P::State, Visit>,
    /// No plan is better than another here, so every state costs 0.
    fronts: Fronts<P::State, u8>,
    stack: Vec<Id>,
    children: Vec<Child<P::State, P::Action, P::Cost>>,
    is_started: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visit {
    Waiting,
    Done,
}

impl<P: SearchProblem, D: Dominance<P>> DepthFirstWalk<P, D> {
    pub(crate) fn new(problem: &P, rule: D) -> Self {
        let (fronts, stack, children) = Default::default();
        Self { rule, registry: Registry::new(problem), fronts, stack, children, is_started: false }
    }

    pub(crate) fn tree(&self) -> &Tree<P::State, Visit> {
        &self.registry.tree
    }

    /// The next state to visit. It stays the next until it is expanded or skipped.
    #[inline]
    pub(crate) fn peek(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Option<Id>> {
        if !self.is_started {
            self.stack.clear();
            starts(problem, meter, |start, meter| {
                if !self.fronts.admits(problem, &self.rule, &start, 0, meter)? {
                    return Ok(());
                }
                let place = self.registry.locate(problem, &start, &mut meter.memory)?;
                meter.reserve(&mut self.stack, 1)?;
                self.push(problem, place, start, NO_PARENT, meter)
            })?;
            self.stack.reverse();
            self.is_started = true;
        }
        while self.stack.last().is_some_and(|&id| *self.tree().record(id) == Visit::Done) {
            self.stack.pop();
        }
        Ok(self.stack.last().copied())
    }

    pub(crate) fn is_dominated(&mut self, problem: &P, id: Id) -> bool {
        self.fronts.skips(problem, &self.rule, id, self.registry.tree.state(id))
    }

    pub(crate) fn skip(&mut self, id: Id) {
        *self.registry.tree.record_mut(id) = Visit::Done;
    }

    #[inline]
    pub(crate) fn expand(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let is_waiting = |&visit: &Visit, _| visit == Visit::Waiting;
        let keeps =
            |next: &_, _, meter: &mut Meter<'_, _>| self.fronts.admits(problem, &self.rule, next, 0, meter);
        self.registry.expand(problem, (id, None), &mut self.children, meter, keeps, is_waiting)?;
        meter.reserve(&mut self.stack, self.children.len())?;
        let depth = self.stack.len();
        // In reverse, so that the first successor ends on top.
        while let Some(child) = self.children.pop() {
            let place = self.registry.place(problem, child.key, &child.state);
            if !matches!(place, Place::Known(known) if known == id) {
                self.push(problem, place, child.state, id, meter)
                    .inspect_err(|_| self.stack.truncate(depth))?;
            }
        }
        self.skip(id);
        Ok(())
    }

    /// A state that is waiting lower in the stack is pushed again, since recursion would enter it from here.
    #[inline(always)]
    fn push(
        &mut self,
        problem: &P,
        place: Place,
        state: P::State,
        parent: Id,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        let id = match place {
            Place::Known(id) if *self.tree().record(id) == Visit::Done => return Ok(()),
            Place::Known(id) => {
                self.registry.tree.relink(id, parent, Visit::Waiting);
                id
            }
            Place::New(opening) => {
                self.registry.insert(problem, opening, (state, parent, Visit::Waiting), &mut meter.memory)?
            }
        };
        self.stack.push(id);
        meter.set_stored(self.tree().len());
        Ok(())
    }
}
