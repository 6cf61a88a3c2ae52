//! The one list of the general strategies: each name, what the commands know of it, and how it is built.

use statewalk::parallel::{ParallelBfs, Threads};
use statewalk::prelude::*;

use super::catalogue::Trait::{
    Anytime, Backward, Clustered, Core, Deepening, Default, LowMemory, Minimising, Optimising, Prunable,
    Threaded,
};
use super::catalogue::{Guidance, Strategy, Trait};
use super::context::Setup;
use super::heuristic::{Erased, Guide, Hot};
use super::options::Tunable::{self, Reopening, Weight, Width};
use super::options::{DEFAULT_WEIGHT, DEFAULT_WIDTH, Options};
use super::pruning::{Prune, Unpruned};
use crate::error::Result;
use crate::objective::Objective;
use crate::puzzle::{Boxed, Puzzle};

/// The strategies that run on every puzzle which has what they need.
pub(super) fn all<P: Puzzle>() -> Vec<Row<P>> {
    use Guidance::{Admissible, Any, None};
    let objective = Objective::of::<P::Cost>();
    vec![
        Row::new(
            "bfs",
            "Fewest steps, layer by layer",
            None,
            &[Core, Prunable, Threaded, Clustered],
            |parts| {
                let threaded = parts.abilities.threaded_bfs.zip(parts.threads);
                threaded.map_or_else(
                    || parts.pruned(Bfs::new(), Unpruned::Bfs),
                    |(build, threads)| Ok(build(threads)),
                )
            },
        ),
        Row::new(
            "zero-one-bfs",
            "Cheapest, where every step costs 0 or 1",
            None,
            &[Core, Minimising, Prunable],
            |parts| parts.pruned(ZeroOneBfs::new(), Unpruned::ZeroOneBfs),
        ),
        Row::new("bidirectional-bfs", "Fewest steps, from both ends", None, &[Core, Backward], |parts| {
            Ok((parts.both_ends().bfs)())
        }),
        Row::new(
            "astar",
            objective.either("Cheapest, led by a heuristic", "Best, led by an upper bound"),
            Admissible,
            &[Core, Default, Prunable, Threaded, Clustered],
            |parts| match parts.dominance {
                Some(rule) => Ok(rule.prune(Unpruned::AStar(AStar::new(parts.heuristic()?)))),
                _ => parts.hot(Hot::AStar),
            },
        ),
        Row::new("dfs", "Any plan, deepest first", None, &[Core, Prunable], |parts| {
            parts.pruned(Dfs::new(), Unpruned::Dfs)
        }),
        Row::new("greedy", "Any plan, by the heuristic alone", Any, &[Core, Minimising, Prunable], |parts| {
            parts.pruned(Greedy::new(parts.heuristic()?), Unpruned::Greedy)
        }),
        Row::new(
            "dijkstra",
            "Cheapest, at any costs",
            None,
            &[Core, Default, Minimising, Prunable],
            |parts| parts.pruned(Dijkstra::new(), Unpruned::Dijkstra),
        ),
        Row::new("iddfs", "Fewest steps in almost no memory, but slowly", None, &[Deepening], |parts| {
            boxed(Iddfs::new().check_cycles(parts.checks_cycles))
        }),
        Row::new(
            "idastar",
            "Cheapest in almost no memory, led by a heuristic",
            Admissible,
            &[Deepening, LowMemory, Minimising, Threaded],
            |parts| parts.hot(Hot::IdaStar { checks_cycles: parts.checks_cycles }),
        ),
        Row::new(
            "weighted-astar",
            "At most --weight times the cheapest, and sooner",
            Admissible,
            &[LowMemory, Minimising, Prunable],
            |parts| {
                let search = WeightedAStar::new(parts.heuristic()?, parts.weight());
                parts.pruned(search.reopen(!parts.options.no_reopen), Unpruned::WeightedAStar)
            },
        )
        .taking(&[Weight, Reopening]),
        Row::new(
            "anytime-astar",
            "A quick plan, then better ones up to the cheapest",
            Admissible,
            &[Anytime, Minimising, Prunable],
            |parts| {
                parts.pruned(AnytimeAStar::new(parts.heuristic()?, parts.weight()), Unpruned::AnytimeAStar)
            },
        )
        .taking(&[Weight]),
        Row::new(
            "beam",
            "Any plan, or none: keeps --width states of each layer",
            Any,
            &[LowMemory, Minimising, Prunable],
            |parts| {
                let width = parts.options.width.unwrap_or(DEFAULT_WIDTH);
                parts.pruned(Beam::new(parts.heuristic()?, width), Unpruned::Beam)
            },
        )
        .taking(&[Width]),
        Row::new(
            "bidirectional-astar",
            "Cheapest, led from both ends",
            Admissible,
            &[Backward, Minimising],
            |parts| Ok((parts.both_ends().astar)(parts.heuristic()?, parts.guide().backward(parts.problem))),
        ),
        // Even a few cycles would trap a search that has no limit on its depth, so this always looks for them.
        Row::new(
            "branch-and-bound",
            "Better and better plans up to a proof, deepest first",
            Admissible,
            &[Anytime, LowMemory, Optimising],
            |parts| boxed(BranchAndBound::new(parts.heuristic()?)),
        ),
        Row::new(
            "widening-beam",
            "Better and better plans up to a proof, from ever wider beams",
            Admissible,
            &[Anytime, Optimising, Prunable],
            |parts| parts.pruned(WideningBeam::new(parts.heuristic()?), Unpruned::WideningBeam),
        ),
    ]
}

pub(super) fn boxed<P: Puzzle>(strategy: impl SearchStrategy<P> + 'static) -> Result<Boxed<P>> {
    Ok(Box::new(strategy))
}

pub(super) type Build<P> = Box<dyn Fn(&Parts<'_, P>) -> Result<Boxed<P>>>;

pub(super) struct Row<P: Puzzle> {
    pub(super) strategy: Strategy,
    pub(super) build: Build<P>,
}

impl<P: Puzzle> Row<P> {
    fn new(
        name: &'static str,
        summary: &'static str,
        guidance: Guidance,
        traits: &'static [Trait],
        build: fn(&Parts<'_, P>) -> Result<Boxed<P>>,
    ) -> Self {
        Self { strategy: Strategy { name, summary, guidance, takes: &[], traits }, build: Box::new(build) }
    }

    fn taking(mut self, options: &'static [Tunable]) -> Self {
        self.strategy.takes = options;
        self
    }
}

/// The strategies that ask more of a problem's type. They are made where the compiler knows that it has that.
pub(crate) struct Abilities<P: Puzzle> {
    both_ends: Option<BothEnds<P>>,
    threaded_bfs: Option<fn(&Threads) -> Boxed<P>>,
}

struct BothEnds<P: Puzzle> {
    bfs: fn() -> Boxed<P>,
    astar: fn(Erased<P>, Erased<P>) -> Boxed<P>,
}

impl<P: Puzzle> Abilities<P> {
    pub(super) const NONE: Self = Self { both_ends: None, threaded_bfs: None };

    pub(crate) fn add_reversal(&mut self)
    where
        P: Reversible,
    {
        self.both_ends = Some(BothEnds {
            bfs: || Box::new(BidirectionalBfs::new()),
            astar: |to_goal, from_start| Box::new(BidirectionalAStar::new(to_goal, from_start)),
        });
    }

    pub(crate) fn add_threads(&mut self)
    where
        P: SearchProblem<State: Send> + Sync,
    {
        self.threaded_bfs = Some(|threads| Box::new(ParallelBfs::new(threads)));
    }
}

/// What a strategy is built from.
pub(super) struct Parts<'a, P: Puzzle> {
    pub(super) problem: &'a P,
    pub(super) options: Options,
    pub(super) guide: Option<&'a dyn Guide<P>>,
    pub(super) dominance: Option<&'a dyn Prune<P>>,
    pub(super) threads: Option<&'a Threads>,
    pub(super) checks_cycles: bool,
    pub(super) abilities: &'a Abilities<P>,
    pub(super) setup: Setup<'a>,
}

impl<P: Puzzle> Parts<'_, P> {
    fn guide(&self) -> &dyn Guide<P> {
        self.guide.expect("the choice of an informed strategy has a heuristic")
    }

    fn both_ends(&self) -> &BothEnds<P> {
        self.abilities.both_ends.as_ref().expect("only a reversible puzzle offers this strategy")
    }

    fn hot(&self, search: Hot) -> Result<Boxed<P>> {
        self.guide().hot(search, self.problem, &self.setup, self.threads)
    }

    /// `strategy`, with the dominance if the choice has it.
    fn pruned<S: SearchStrategy<P> + 'static>(
        &self,
        strategy: S,
        kind: fn(S) -> Unpruned<P>,
    ) -> Result<Boxed<P>> {
        match self.dominance {
            Some(rule) => Ok(rule.prune(kind(strategy))),
            None => boxed(strategy),
        }
    }

    fn heuristic(&self) -> Result<Erased<P>> {
        self.guide().forward(self.problem, &self.setup)
    }

    fn weight(&self) -> f64 {
        self.options.weight.unwrap_or(DEFAULT_WEIGHT)
    }
}
