//! A puzzle's heuristics, each with the searches that are compiled for it.

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;

use statewalk::heuristic::{Carrying, Zero};
use statewalk::parallel::{ParallelAStar, ParallelIdaStar, Threads};
use statewalk::strategy::{AStar, IdaStar};
use statewalk::{Heuristic, SearchProblem};

use super::catalogue::Estimate;
use super::context::Setup;
use crate::error::Result;
use crate::puzzle::{Boxed, Puzzle};

pub(crate) type Erased<P> = Box<dyn Heuristic<P>>;
type Build<P, H> = Box<dyn Fn(&P, &Setup<'_>) -> Result<H>>;
type FromStart<P> = Box<dyn Fn(&P) -> Erased<P>>;
type OnThreads<P, H> = fn(Hot, H, &Threads) -> Boxed<P>;

/// A heuristic with all that a program can know of it, for [`App::named_heuristic`](crate::App::named_heuristic).
#[must_use]
pub struct NamedHeuristic<P: SearchProblem, H> {
    pub(super) estimate: Estimate,
    build: Build<P, H>,
    from_start: FromStart<P>,
    on_one_thread: fn(Hot, H) -> Boxed<P>,
    on_threads: Option<OnThreads<P, H>>,
}

impl<P: Puzzle, H: Heuristic<P> + 'static> NamedHeuristic<P, Arc<H>> {
    /// One `heuristic` for all instances.
    pub fn new(name: &'static str, heuristic: H) -> Self {
        let shared = Arc::new(heuristic);
        Self::built(name, move |_, _| Ok(Arc::clone(&shared)))
    }

    /// One heuristic for all instances, which `build` makes when the first needs it. A failure is kept too, since it
    /// would only be repeated.
    pub fn shared(name: &'static str, build: impl Fn(&Setup<'_>) -> Result<H> + 'static) -> Self {
        let shared = OnceCell::new();
        // What a closure captures may come from the input.
        let sees_input = size_of_val(&build) > 0;
        Self::built(name, move |_, setup| {
            shared.get_or_init(|| build(&Setup { sees_input, ..*setup }).map(Arc::new)).clone()
        })
    }
}

impl<P: Puzzle, H: Heuristic<P> + 'static> NamedHeuristic<P, H> {
    /// A heuristic that `build` makes for each instance that uses it. Where the instances of a batch can share
    /// it, see [`shared`](NamedHeuristic::shared).
    pub fn built(name: &'static str, build: impl Fn(&P, &Setup<'_>) -> Result<H> + 'static) -> Self {
        Self {
            estimate: Estimate { name, summary: "", is_admissible: true, is_threaded: false },
            build: Box::new(build),
            from_start: Box::new(|_| Box::new(Zero::new())),
            on_one_thread: |search, heuristic| match search {
                Hot::AStar => Box::new(AStar::new(heuristic)),
                Hot::IdaStar { checks_cycles } => {
                    Box::new(IdaStar::new(heuristic).check_cycles(checks_cycles))
                }
            },
            on_threads: None,
        }
    }

    /// Its line in `list`.
    pub fn about(mut self, summary: &'static str) -> Self {
        self.estimate.summary = summary;
        self
    }

    /// Says that it can be above the true cost, so only strategies that promise nothing may use it.
    pub fn overestimates(mut self) -> Self {
        self.estimate.is_admissible = false;
        self
    }

    /// Gives `bidirectional-astar` an estimate of the cost from the start, in place of zero.
    pub fn backward<B: Heuristic<P> + 'static>(mut self, build: impl Fn(&P) -> B + 'static) -> Self {
        self.from_start = Box::new(move |problem| Box::new(build(problem)));
        self
    }

    /// Lets `astar` and `idastar` take `--threads` with this heuristic.
    pub fn threads(mut self) -> Self
    where
        P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
        H: Send + Sync,
    {
        self.estimate.is_threaded = true;
        self.on_threads.get_or_insert(|search, heuristic, threads| match search {
            Hot::AStar => Box::new(ParallelAStar::new(heuristic, threads)),
            Hot::IdaStar { checks_cycles } => {
                Box::new(ParallelIdaStar::new(heuristic, threads).check_cycles(checks_cycles))
            }
        });
        self
    }

    /// Has `idastar` hand the heuristic's data from each state to its children. It includes [`threads`](Self::threads).
    pub fn carrying(mut self) -> Self
    where
        P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
        H: Carrying<P, Data: Send> + Send + Sync,
    {
        self.estimate.is_threaded = true;
        self.on_one_thread = |search, heuristic| match search {
            Hot::AStar => Box::new(AStar::new(heuristic)),

            Hot::IdaStar { checks_cycles } => {
                Box::new(IdaStar::new(heuristic).check_cycles(checks_cycles).carrying())
            }
        };
        self.on_threads = Some(|search, heuristic, threads| match search {
            Hot::AStar => Box::new(ParallelAStar::new(heuristic, threads)),
            Hot::IdaStar { checks_cycles } => {
                Box::new(ParallelIdaStar::new(heuristic, threads).check_cycles(checks_cycles).carrying())
            }
        });
        self
    }
}

impl<P: SearchProblem, H> fmt::Debug for NamedHeuristic<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedHeuristic").field("name", &self.estimate.name).finish_non_exhaustive()
    }
}

/// The two strategies that do the longest searches. They are compiled for each heuristic, and the rest once for
/// each puzzle.
pub(super) enum Hot {
    AStar,
    IdaStar { checks_cycles: bool },
}

/// A [`NamedHeuristic`] of any type.
pub(super) trait Guide<P: SearchProblem> {
    fn hot(&self, search: Hot, problem: &P, setup: &Setup<'_>, threads: Option<&Threads>)
    -> Result<Boxed<P>>;

    fn forward(&self, problem: &P, setup: &Setup<'_>) -> Result<Erased<P>>;

    fn backward(&self, problem: &P) -> Erased<P>;
}

impl<P: Puzzle, H: Heuristic<P> + 'static> Guide<P> for NamedHeuristic<P, H> {
    fn hot(
        &self,
        search: Hot,
        problem: &P,
        setup: &Setup<'_>,
        threads: Option<&Threads>,
    ) -> Result<Boxed<P>> {
        let heuristic = (self.build)(problem, setup)?;
        Ok(match self.on_threads.zip(threads) {
            Some((on_threads, threads)) => on_threads(search, heuristic, threads),
            None => (self.on_one_thread)(search, heuristic),
        })
    }

    fn forward(&self, problem: &P, setup: &Setup<'_>) -> Result<Erased<P>> {
        Ok(Box::new((self.build)(problem, setup)?))
    }

    fn backward(&self, problem: &P) -> Erased<P> {
        (self.from_start)(problem)
    }
}
