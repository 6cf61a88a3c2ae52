//! What a table is built from.

use std::marker::PhantomData;

use super::steps::{StepCost, Unit};
use crate::index::Ranking;
use crate::problem::Cost;

type Item<A, C> = <<A as Abstraction<C>>::Ranking as Ranking>::Item;

/// A smaller puzzle that forgets part of the real one. Its states are the items of a ranking. Each step counts 1, or
/// in an `Abstraction<C>` has a cost of the type `C`. [`FnAbstraction`] makes one of a closure.
pub trait Abstraction<C: StepCost = Unit> {
    /// What numbers the states.
    type Ranking: Ranking;

    /// What messages and a program's cache call it.
    fn name(&self) -> &str;

    /// The version of its rules: any text that changes whenever they do. A file that was saved under this version is
    /// loaded on trust. With no version, a load checks every entry, which takes as long as building.
    fn version(&self) -> Option<&str> {
        None
    }

    /// Its states.
    fn ranking(&self) -> &Self::Ranking;

    /// The states that are 0 steps from a goal.
    fn goals(&self) -> impl IntoIterator<Item = Item<Self, C>>;

    /// The states that have a step to `state`, as `(state, cost)` if steps have costs. It is asked of any item of the
    /// ranking, even one that leads to no goal.
    fn predecessors(&self, state: Item<Self, C>) -> impl IntoIterator<Item = C::Step<Item<Self, C>>>;

    /// Whether every step has a step back. If steps count 1, the last layers are then found from the states that are left, which is
    /// much quicker. Building tests the claim on a sample, and on every state in a debug build.
    fn is_undirected(&self) -> bool {
        false
    }
}

/// The index and the cost of each step into the state that has `index`.
#[inline(always)]
pub(super) fn steps_into<C: StepCost>(
    abstraction: &impl Abstraction<C>,
    index: usize,
) -> impl Iterator<Item = (usize, C::Distance)> {
    let steps = abstraction.predecessors(abstraction.ranking().unrank(index)).into_iter().map(C::split);
    steps.map(|(state, cost)| (abstraction.ranking().rank(&state), cost))
}

/// An [`Abstraction`] from a ranking, goals and a closure.
#[derive(Clone)]
pub struct FnAbstraction<R: Ranking, F, C = Unit> {
    name: String,
    version: Option<String>,
    ranking: R,
    goals: Vec<R::Item>,
    predecessors: F,
    is_undirected: bool,
    cost: PhantomData<fn() -> C>,
}

impl<R: Ranking, F> FnAbstraction<R, F> {
    /// The abstraction called [`name`](Abstraction::name), in which `predecessors` lists the states that have a step
    /// to a state.
    pub fn new<I: IntoIterator<Item = R::Item>>(
        name: impl Into<String>,
        ranking: R,
        goals: impl IntoIterator<Item = R::Item>,
        predecessors: F,
    ) -> Self
    where
        F: Fn(R::Item) -> I,
    {
        Self::of(name.into(), ranking, goals.into_iter().collect(), predecessors)
    }
}

impl<R: Ranking, F, C> FnAbstraction<R, F, C> {
    /// As [`new`](FnAbstraction::new), where `predecessors` lists each state with the cost of its step, which may be 0.
    pub fn weighted<I: IntoIterator<Item = (R::Item, C)>>(
        name: impl Into<String>,
        ranking: R,
        goals: impl IntoIterator<Item = R::Item>,
        predecessors: F,
    ) -> Self
    where
        F: Fn(R::Item) -> I,
        C: Cost,
    {
        Self::of(name.into(), ranking, goals.into_iter().collect(), predecessors)
    }

    fn of(name: String, ranking: R, goals: Vec<R::Item>, predecessors: F) -> Self {
        Self { name, version: None, ranking, goals, predecessors, is_undirected: false, cost: PhantomData }
    }

    /// Names the [version of the rules](Abstraction::version), so that a saved table loads quickly.
    #[must_use]
    pub fn with_version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Says that [every step has a step back](Abstraction::is_undirected).
    #[must_use]
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }
}

impl<R, F, I, C: StepCost> Abstraction<C> for FnAbstraction<R, F, C>
where
    R: Ranking<Item: Clone>,
    F: Fn(R::Item) -> I,
    I: IntoIterator<Item = C::Step<R::Item>>,
{
    type Ranking = R;

    fn name(&self) -> &str {
        &self.name
    }

    fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    #[inline(always)]
    fn ranking(&self) -> &R {
        &self.ranking
    }

    fn goals(&self) -> impl IntoIterator<Item = R::Item> {
        self.goals.iter().cloned()
    }

    #[inline(always)]
    fn predecessors(&self, state: R::Item) -> impl IntoIterator<Item = C::Step<R::Item>> {
        (self.predecessors)(state)
    }

    fn is_undirected(&self) -> bool {
        self.is_undirected
    }
}

opaque_debug!(FnAbstraction<R, F, C> { name } for R: Ranking, F, C);
