//! The strategies that are worth comparing on most problems.

use std::sync::Arc;
use std::time::Duration;

use super::Comparison;
use crate::heuristic::Heuristic;
use crate::meter::Limits;
use crate::problem::{Cost, Scalable, SearchProblem};
use crate::strategy::*;

/// Without it, one blind search of a large or endless problem would hold up all the others.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const WEIGHT: f64 = 2.0;
const BEAM_WIDTH: usize = 1000;

impl<'a, P: SearchProblem + 'a> Comparison<'a, P> {
    /// BFS, 0-1 BFS, DFS and Dijkstra's algorithm, each for at most two seconds unless you set other
    /// [`limits`](Self::limits). One that does not suit an instance gets no row there.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let problem = FnProblem::weighted(0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n >= 9);
    /// let report = Comparison::uninformed().run(&problem);
    /// assert_eq!(report.rows().map(|row| row.strategy()).collect::<Vec<_>>(), ["bfs", "dfs", "dijkstra"]);
    /// ```
    pub fn uninformed() -> Self {
        Self::new()
            .limits(Limits::new().time(TIME_LIMIT))
            .strategy("bfs", Bfs::new())
            .strategy_if_it_suits("zero-one-bfs", ZeroOneBfs::new())
            .strategy("dfs", Dfs::new())
            .strategy_if_it_suits("dijkstra", Dijkstra::new())
    }

    /// The [`uninformed`](Self::uninformed) strategies, and those that `heuristic` leads: A*, greedy search, weighted
    /// and anytime A* at a weight of 2, and a beam of width 1,000. For a [`Reward`](crate::Reward) they are A*, branch
    /// and bound, and the widening beam.
    pub fn informed(heuristic: impl Heuristic<P> + 'a) -> Self
    where
        P::Cost: Scalable,
    {
        let shared = Arc::new(heuristic);
        let heuristic = || Arc::clone(&shared);
        let comparison = Self::uninformed().strategy("astar", AStar::new(heuristic()));
        if P::Cost::IS_REWARD {
            comparison
                .strategy("branch-and-bound", BranchAndBound::new(heuristic()))
                .strategy("widening-beam", WideningBeam::new(heuristic()))
        } else {
            comparison
                .strategy("greedy", Greedy::new(heuristic()))
                .strategy("weighted-astar", WeightedAStar::new(heuristic(), WEIGHT))
                .strategy("anytime-astar", AnytimeAStar::new(heuristic(), WEIGHT))
                .strategy("beam", Beam::new(heuristic(), BEAM_WIDTH))
        }
    }
}
