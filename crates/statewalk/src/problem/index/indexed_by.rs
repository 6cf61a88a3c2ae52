//! A problem whose states are numbered by a ranking.

use super::Ranking;
use crate::problem::{Reversible, SearchProblem, Undirected};

/// The problem of [`SearchProblem::indexed_by`]. Its states, actions and plans are those of the problem that it wraps.
///
/// Since a ranking gives each state back, BFS, Dijkstra, and A* with whole costs store indices and no states. The other
/// strategies use it as a [dense index](SearchProblem::dense_len). A search hashes for as long as its states lie far
/// apart in the ranking, so a ranking may be far larger than what is searched.
///
/// A state that has no index, or whose index gives another state back, is a
/// [`FalseRanking`](crate::SearchError::FalseRanking). A method of the wrapped problem serves as a heuristic in the form
/// [`Inner(Maze::manhattan)`](crate::Inner).
#[derive(Clone)]
pub struct IndexedBy<P, R> {
    pub(crate) problem: P,
    pub(crate) ranking: R,
}

impl<P: SearchProblem, R: Ranking<Item = P::State>> SearchProblem for IndexedBy<P, R> {
    forward!([problem]: types, rules, successors, hints);
    const IS_RANKED: bool = true;
    const IS_RANK_CHECKED: bool = R::IS_CHECKED;

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        Some(self.ranking.size())
    }

    #[inline(always)]
    fn dense_index(&self, state: &P::State) -> usize {
        self.ranking.rank(state)
    }

    #[inline(always)]
    fn dense_state(&self, index: usize) -> Option<P::State> {
        Some(self.ranking.unrank(index))
    }

    fn why_unranked(&self, state: &P::State) -> Option<String> {
        self.ranking.why_unranked(state)
    }
}

impl<P: Reversible, R: Ranking<Item = P::State>> Reversible for IndexedBy<P, R> {
    forward!([problem]: reversal);
}

adapter!(IndexedBy<P, R>);
