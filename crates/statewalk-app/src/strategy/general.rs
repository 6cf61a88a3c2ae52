//! The one list of the general strategies: each name, what the commands know of it, and how it is built.

use statewalk::parallel::{ParallelBfs, Threads};
use statewalk::prelude::*;

use super::catalogue::Trait::{Anytime, Backward, Clustered, Core, Deepening, Default, Frugal, Threaded};
use super::catalogue::{Guidance, Strategy, Trait};
use super::context::Setup;
use super::heuristic::{Erased, Guide, Hot};
use super::options::Tunable::{self, Reopening, Weight, Width};
use super::options::{DEFAULT_WEIGHT, DEFAULT_WIDTH, Options};
use crate::error::Result;
use crate::puzzle::{Boxed, Puzzle};

/// The strategies that run on every puzzle which has what they need.
pub(super) fn all<P: Puzzle>() -> Vec<Row<P>> {
    use Guidance::{Admissible, Any, None};
    vec![
        Row::new("bfs", "Fewest steps, layer by layer", None, &[Core, Threaded, Clustered], |parts| {
            let threaded = parts.abilities.threaded_bfs.zip(parts.threads);
            threaded.map_or_else(|| boxed(Bfs::new()), |(build, threads)| Ok(build(threads)))
        }),
        Row::new("zero-one-bfs", "Cheapest, where every step costs 0 or 1", None, &[Core], |_| {
            boxed(ZeroOneBfs::new())
        }),
        Row::new("bidirectional-bfs", "Fewest steps, from both ends", None, &[Core, Backward], |parts| {
            Ok((parts.both_ends().bfs)())
        }),
        Row::new(
            "astar",
            "Cheapest, led by a heuristic",
            Admissible,
            &[Core, Default, Threaded, Clustered],
            |parts| parts.hot(Hot::AStar),
        ),
        Row::new("dfs", "Any plan, deepest first", None, &[Core], |_| boxed(Dfs::new())),
        Row::new("greedy", "Any plan, by the heuristic alone", Any, &[Core], |parts| {
            boxed(Greedy::new(parts.heuristic()?))
        }),
        Row::new("dijkstra", "Cheapest, at any costs", None, &[Core, Default], |_| boxed(Dijkstra::new())),
        Row::new("iddfs", "Fewest steps in almost no memory, but slowly", None, &[Deepening], |parts| {
            boxed(Iddfs::new().check_cycles(parts.checks_cycles))
        }),
        Row::new(
            "idastar",
            "Cheapest in almost no memory, led by a heuristic",
            Admissible,
            &[Deepening, Frugal, Threaded],
            |parts| parts.hot(Hot::IdaStar { checks_cycles: parts.checks_cycles }),
        ),
        Row::new(
            "weighted-astar",
            "At most --weight times the cheapest, and sooner",
            Admissible,
            &[Frugal],
            |parts| {
                boxed(WeightedAStar::new(parts.heuristic()?, parts.weight()).reopen(!parts.options.no_reopen))
            },
        )
        .taking(&[Weight, Reopening]),
        Row::new(
            "anytime-astar",
            "A quick plan, then better ones up to the cheapest",
            Admissible,
            &[Anytime],
            |parts| boxed(AnytimeAStar::new(parts.heuristic()?, parts.weight())),
        )
        .taking(&[Weight]),
        Row::new("beam", "Any plan, or none: keeps --width states of each layer", Any, &[Frugal], |parts| {
            boxed(Beam::new(parts.heuristic()?, parts.options.width.unwrap_or(DEFAULT_WIDTH)))
        })
        .taking(&[Width]),
        Row::new("bidirectional-astar", "Cheapest, led from both ends", Admissible, &[Backward], |parts| {
            Ok((parts.both_ends().astar)(parts.heuristic()?, parts.guide().backward(parts.problem)))
        }),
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

    fn heuristic(&self) -> Result<Erased<P>> {
        self.guide().forward(self.problem, &self.setup)
    }

    fn weight(&self) -> f64 {
        self.options.weight.unwrap_or(DEFAULT_WEIGHT)
    }
}
