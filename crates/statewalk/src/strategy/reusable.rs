//! The strategies whose tables a `Searcher` can keep.

use std::hash::Hash;

use super::astar::AStar;
use super::bfs::{Bfs, BfsSearch};
use super::dijkstra::Dijkstra;
use super::greedy::Greedy;
use super::ordered::{Ordered, OrderedOn};
use super::tables::Tables;
use super::weighted_astar::WeightedAStar;
use super::weighted_order::ByWeightedCost;
use crate::cost::{Cost, ScalarCost};
use crate::dominance::NoPruning;
use crate::engine::{ByCostAlone, ByEstimate, ByTotalCost};
use crate::heuristic::{Heuristic, Zero};
use crate::problem::SearchProblem;
use crate::search_strategy::SearchStrategy;

/// A strategy that a [`Searcher`](crate::Searcher) can keep tables for: [`AStar`], [`WeightedAStar`], [`Greedy`],
/// [`Dijkstra`] or [`Bfs`]. It cannot be implemented elsewhere.
#[diagnostic::on_unimplemented(
    message = "a searcher cannot run `{Self}` on `{P}`",
    note = "it takes `AStar`, `WeightedAStar`, `Greedy`, `Dijkstra` or `Bfs`, with no dominance",
    note = "a heuristic is a `fn(&Problem, &State) -> Cost`, or made by `heuristic::from_state`"
)]
pub trait Reusable<P: SearchProblem>: SearchStrategy<P> {
    #[doc(hidden)]
    type Tables: Tables<P>;

    #[doc(hidden)]
    fn new_tables(&self, problem: &P) -> AnyTablesOn<P>;

    /// The tables, if they are of this strategy's kind.
    #[doc(hidden)]
    fn tables(any: &AnyTablesOn<P>) -> Option<&Self::Tables>;

    #[doc(hidden)]
    fn tables_mut(any: &mut AnyTablesOn<P>) -> Option<&mut Self::Tables>;

    /// Gives its settings to tables that another strategy of its kind may have made.
    #[doc(hidden)]
    fn adopt(&self, _tables: &mut Self::Tables) {}

    #[doc(hidden)]
    fn heuristic(&self) -> &impl Heuristic<P>;
}

pub enum AnyTables<S: Clone + Eq + Hash, A: Clone, C: Cost> {
    None,
    AStar(Ordered<S, A, C, ByTotalCost>),
    WeightedAStar(Ordered<S, A, C, ByWeightedCost<C>>),
    Greedy(Ordered<S, A, C, ByEstimate>),
    Dijkstra(Ordered<S, A, C, ByCostAlone>),
    Bfs(BfsSearch<S, A, C, NoPruning>),
}

pub(crate) type AnyTablesOn<P> =
    AnyTables<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// The items that tie a strategy to its variant of `AnyTables`. `$field` leads from its search to its tables.
macro_rules! kept_as {
    ($variant:ident($tables:ty) $(, $field:ident)?) => {
        type Tables = $tables;

        fn new_tables(&self, problem: &P) -> AnyTablesOn<P> {
            AnyTables::$variant(self.begin(problem)$(.$field)?)
        }

        fn tables(any: &AnyTablesOn<P>) -> Option<&$tables> {
            if let AnyTables::$variant(tables) = any { Some(tables) } else { None }
        }

        fn tables_mut(any: &mut AnyTablesOn<P>) -> Option<&mut $tables> {
            if let AnyTables::$variant(tables) = any { Some(tables) } else { None }
        }
    };
}

impl<P: SearchProblem, H: Heuristic<P>> Reusable<P> for AStar<H> {
    kept_as!(AStar(OrderedOn<P, ByTotalCost, NoPruning>), tables);

    fn heuristic(&self) -> &impl Heuristic<P> {
        &*self.heuristic
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> Reusable<P> for WeightedAStar<H> {
    kept_as!(WeightedAStar(OrderedOn<P, ByWeightedCost<P::Cost>, NoPruning>), tables);

    fn adopt(&self, tables: &mut Self::Tables) {
        tables.search.open.order = ByWeightedCost::new(self.weight, self.reopening);
    }

    fn heuristic(&self) -> &impl Heuristic<P> {
        &*self.heuristic
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Reusable<P> for Greedy<H> {
    kept_as!(Greedy(OrderedOn<P, ByEstimate, NoPruning>), tables);

    fn heuristic(&self) -> &impl Heuristic<P> {
        &*self.heuristic
    }
}

impl<P: SearchProblem> Reusable<P> for Dijkstra {
    kept_as!(Dijkstra(OrderedOn<P, ByCostAlone, NoPruning>), tables);

    fn heuristic(&self) -> &impl Heuristic<P> {
        &Zero {}
    }
}

impl<P: SearchProblem> Reusable<P> for Bfs {
    kept_as!(Bfs(BfsSearch<P::State, P::Action, P::Cost, NoPruning>));

    fn heuristic(&self) -> &impl Heuristic<P> {
        &Zero {}
    }
}
