//! A strategy with a dominance.

use std::sync::Arc;

use super::{AStar, AnytimeAStar, Beam, Bfs, Dijkstra, Greedy, WeightedAStar, WideningBeam};
use crate::cost::Cost;
use crate::dominance::{Dominance, Fronts, Pruner};
use crate::problem::SearchProblem;
use crate::search::Search;
use crate::search_strategy::SearchStrategy;

/// Strategy `S`, which drops the states that the [`Dominance`] `D` makes needless. `pruned_by` makes one.
#[derive(Debug)]
pub struct Pruned<S, D> {
    strategy: S,
    rule: Arc<D>,
}

impl<S: Clone, D> Clone for Pruned<S, D> {
    fn clone(&self) -> Self {
        Self { strategy: self.strategy.clone(), rule: Arc::clone(&self.rule) }
    }
}

/// A strategy whose search can take a filter. It is private, as the filters are.
pub trait Prunable<P: SearchProblem> {
    /// What must be no higher for a state that dominates: its cost, or its number of steps.
    type Measure: Cost;
    type With<X: Pruner<P, Self::Measure>>: Search<P>;

    fn begin_with<X: Pruner<P, Self::Measure>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X>;
}

impl<P: SearchProblem, S: Prunable<P>, D: Dominance<P>> SearchStrategy<P> for Pruned<S, D> {
    type Search = S::With<Fronts<P, D, S::Measure>>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.strategy.begin_with(problem, || Fronts::new(&self.rule))
    }
}

macro_rules! pruned_by {
    ($($strategy:ident $(<$heuristic:ident>)?),*) => {$(
        impl$(<$heuristic>)? $strategy$(<$heuristic>)? {
            /// Drops the states that `dominance` makes needless, and keeps the guarantee. See
            /// [`dominance`](crate::dominance).
            pub fn pruned_by<D>(self, dominance: D) -> Pruned<Self, D> {
                Pruned { strategy: self, rule: Arc::new(dominance) }
            }
        }
    )*};
}

pruned_by!(Bfs, Dijkstra, Greedy<H>, AStar<H>, WeightedAStar<H>, AnytimeAStar<H>, Beam<H>, WideningBeam<H>);
