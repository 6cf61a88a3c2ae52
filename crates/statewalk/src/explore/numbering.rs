//! Gives states ids as they are reached, for explorations that need every step and not only the best.

use crate::engine::{Child, keep_all, starts};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::SearchProblem;
use crate::store::{Id, NO_PARENT, Place, Registry};

/// States by id, each with a record `R` that begins as its default.
pub(crate) struct Numbering<P: SearchProblem, R> {
    registry: Registry<P::State, R>,
    children: Vec<Child<P::State, P::Action, P::Cost>>,
    start_count: Option<Id>,
}

impl<P: SearchProblem, R: Default> Numbering<P, R> {
    pub(crate) fn new(problem: &P) -> Self {
        Self { registry: Registry::new(problem), children: Vec::new(), start_count: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.registry.tree.len()
    }

    pub(crate) fn state(&self, id: Id) -> &P::State {
        self.registry.tree.state(id)
    }

    pub(crate) fn record(&self, id: Id) -> &R {
        self.registry.tree.record(id)
    }

    pub(crate) fn record_mut(&mut self, id: Id) -> &mut R {
        self.registry.tree.record_mut(id)
    }

    /// The number of different starts, which get the first ids. They are listed on the first call.
    pub(crate) fn starts(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Id> {
        if let Some(count) = self.start_count {
            return Ok(count);
        }
        starts(problem, meter, |start, meter| {
            let place = self.registry.locate(problem, &start, &mut meter.memory)?;
            self.id_at(problem, place, start, meter).map(drop)
        })?;
        Ok(*self.start_count.insert(self.len() as Id))
    }

    /// Gives `visit` each step from `id`, with the id and the record of its end.
    ///
    /// A pause comes before the first visit, so that no step is seen twice. After a stop it cannot go on.
    pub(crate) fn expand(
        &mut self,
        problem: &P,
        id: Id,
        meter: &mut Meter<'_, P::State>,
        mut visit: impl FnMut(P::Action, (Id, &mut R), P::Cost, &mut Meter<'_, P::State>) -> Result,
    ) -> Result {
        self.registry.expand(problem, (id, None), &mut self.children, meter, keep_all, |_, _| true)?;
        self.children.reverse();
        while let Some(child) = self.children.pop() {
            let place = self.registry.place(problem, child.key, &child.state);
            let to = self.id_at(problem, place, child.state, meter)?;
            visit(child.action, (to, self.record_mut(to)), child.cost, meter)?;
        }
        Ok(())
    }

    fn id_at(
        &mut self,
        problem: &P,
        place: Place,
        state: P::State,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Id> {
        let id = match place {
            Place::Known(id) => id,
            Place::New(opening) => {
                self.registry.insert(problem, opening, (state, NO_PARENT, R::default()), &mut meter.memory)?
            }
        };
        meter.set_stored(self.len());
        Ok(id)
    }
}
