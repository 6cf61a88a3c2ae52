//! The list of all strategies, which every test runs through.

use statewalk::ScalarCost;
use statewalk::prelude::*;
use statewalk::strategy::{BranchAndBound, WideningBeam};

pub(crate) type Named<'a, P> = (&'static str, Box<dyn SearchStrategy<P> + 'a>);
type Estimate<P> = fn(&P, &<P as SearchProblem>::State) -> <P as SearchProblem>::Cost;

/// The strategies that promise the cheapest plan for any costs.
pub(crate) const CHEAPEST: [&str; 7] = [
    "dijkstra",
    "astar",
    "idastar",
    "anytime-astar",
    "bidirectional-astar",
    "branch-and-bound",
    "widening-beam",
];
/// Those that store no states, and so try every path.
pub(crate) const STORELESS: [&str; 3] = ["iddfs", "idastar", "branch-and-bound"];

pub(crate) fn all<'a, P>(to_goal: impl Heuristic<P> + Copy + 'a, from_start: Estimate<P>) -> Vec<Named<'a, P>>
where
    P: Reversible<Cost: ScalarCost> + 'a,
{
    vec![
        ("bfs", Box::new(Bfs::new())),
        ("zero-one-bfs", Box::new(ZeroOneBfs::new())),
        ("bidirectional-bfs", Box::new(BidirectionalBfs::new())),
        ("astar", Box::new(AStar::new(to_goal))),
        ("dfs", Box::new(Dfs::new())),
        ("greedy", Box::new(Greedy::new(to_goal))),
        ("dijkstra", Box::new(Dijkstra::new())),
        ("iddfs", Box::new(Iddfs::new())),
        ("idastar", Box::new(IdaStar::new(to_goal))),
        ("weighted-astar", Box::new(WeightedAStar::new(to_goal, 1.5))),
        ("anytime-astar", Box::new(AnytimeAStar::new(to_goal, 3.0))),
        ("beam", Box::new(Beam::new(to_goal, 50))),
        ("bidirectional-astar", Box::new(BidirectionalAStar::new(to_goal, from_start))),
        ("branch-and-bound", Box::new(BranchAndBound::new(to_goal))),
        ("widening-beam", Box::new(WideningBeam::new(to_goal))),
    ]
}

pub(crate) fn all_but<'a, P>(left_out: &[&str], to_goal: Estimate<P>) -> Vec<Named<'a, P>>
where
    P: Reversible<Cost: ScalarCost> + 'a,
{
    let mut strategies = all(to_goal, no_estimate);
    strategies.retain(|(name, _)| !left_out.contains(name));
    strategies
}

/// As `all_but`, and the threaded strategies under the names of their plain kin. They get one thread, so that the
/// order of calls is fixed.
pub(crate) fn with_threads<'a, P>(left_out: &[&str], to_goal: Estimate<P>) -> Vec<Named<'a, P>>
where
    P: Reversible<State: Send, Action: Send, Cost: ScalarCost + Send + Sync> + Sync + 'a,
{
    let mut strategies = all(to_goal, no_estimate);
    #[cfg(feature = "rayon")]
    {
        use statewalk::parallel::{
            ParallelAStar, ParallelBfs, ParallelIdaStar, ParallelWideningBeam, Threads,
        };

        let threads = Threads::new(1).unwrap();
        strategies.push(("bfs", Box::new(ParallelBfs::new(&threads))));
        strategies.push(("astar", Box::new(ParallelAStar::new(to_goal, &threads))));
        strategies.push(("idastar", Box::new(ParallelIdaStar::new(to_goal, &threads))));
        strategies.push(("widening-beam", Box::new(ParallelWideningBeam::new(to_goal, &threads))));
    }
    strategies.retain(|(name, _)| !left_out.contains(name));
    strategies
}

pub(crate) fn no_estimate<P: SearchProblem>(_: &P, _: &P::State) -> P::Cost {
    Cost::zero()
}
