//! A puzzle's dominance, with the searches that are compiled for it.

use std::sync::Arc;

use statewalk::dominance::Dominance;
use statewalk::strategy::{
    AStar, AnytimeAStar, Beam, Bfs, Dfs, Dijkstra, Greedy, WeightedAStar, WideningBeam, ZeroOneBfs,
};

use super::heuristic::Erased;
use crate::puzzle::{Boxed, Puzzle};

/// A strategy that takes a dominance.
pub(super) enum Unpruned<P: Puzzle> {
    Bfs(Bfs),
    ZeroOneBfs(ZeroOneBfs),
    Dfs(Dfs),
    Dijkstra(Dijkstra),
    Greedy(Greedy<Erased<P>>),
    AStar(AStar<Erased<P>>),
    WeightedAStar(WeightedAStar<Erased<P>>),
    AnytimeAStar(AnytimeAStar<Erased<P>>),
    Beam(Beam<Erased<P>>),
    WideningBeam(WideningBeam<Erased<P>>),
}

/// A [`Dominance`] with any type of key.
pub(super) trait Prune<P: Puzzle> {
    fn prune(&self, strategy: Unpruned<P>) -> Boxed<P>;
}

impl<P: Puzzle, D: Dominance<P> + 'static> Prune<P> for Arc<D> {
    fn prune(&self, strategy: Unpruned<P>) -> Boxed<P> {
        let rule = Arc::clone(self);
        match strategy {
            Unpruned::Bfs(it) => Box::new(it.pruned_by(rule)),
            Unpruned::ZeroOneBfs(it) => Box::new(it.pruned_by(rule)),
            Unpruned::Dfs(it) => Box::new(it.pruned_by(rule)),
            Unpruned::Dijkstra(it) => Box::new(it.pruned_by(rule)),
            Unpruned::Greedy(it) => Box::new(it.pruned_by(rule)),
            Unpruned::AStar(it) => Box::new(it.pruned_by(rule)),
            Unpruned::WeightedAStar(it) => Box::new(it.pruned_by(rule)),
            Unpruned::AnytimeAStar(it) => Box::new(it.pruned_by(rule)),
            Unpruned::Beam(it) => Box::new(it.pruned_by(rule)),
            Unpruned::WideningBeam(it) => Box::new(it.pruned_by(rule)),
        }
    }
}
