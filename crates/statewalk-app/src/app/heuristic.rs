//! A puzzle's heuristics, each with the searches that are compiled for it.

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;

use statewalk::heuristic::{Carrying, Zero};
use statewalk::parallel::ParallelIdaStar;
use statewalk::strategy::{AStar, IdaStar};
use statewalk::{Heuristic, SearchProblem};

use crate::definition::Definition;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::strategy::build::{Guide, Parts};
use crate::strategy::catalogue::Estimate;
use crate::strategy::context::Setup;
use crate::strategy::erased::{AnyHeuristic, Boxed, SyncHeuristic, boxed};
use crate::threads;

type Build<P, H> = Box<dyn Fn(&P, &Setup<'_>) -> Result<H>>;
type FromStart<P> = Box<dyn Fn(&P) -> AnyHeuristic<P>>;
/// Makes a strategy from a heuristic, and from whether to check for cycles.
type Specialise<P, H> = fn(H, bool) -> Boxed<P>;

/// A heuristic with all that a program can know of it, for [`App::named_heuristic`](crate::App::named_heuristic).
#[must_use]
pub struct NamedHeuristic<P: Puzzle, H> {
    pub(super) estimate: Estimate,
    build: Build<P, H>,
    from_start: FromStart<P>,
    idastar: Specialise<P, H>,
    parallel_idastar: Option<Specialise<P, H>>,
    share: Option<fn(H) -> SyncHeuristic<P>>,
    pub(super) add_threads: Option<fn(&mut Definition<P>)>,
}

impl<P: Puzzle, H: Heuristic<P> + 'static> NamedHeuristic<P, Arc<H>> {
    /// One `heuristic` for all instances.
    pub fn new(name: &'static str, heuristic: H) -> Self {
        let shared = Arc::new(heuristic);
        Self::built(name, move |_, _| Ok(Arc::clone(&shared)))
    }

    /// One heuristic for all instances, which `build` makes when the first needs it. A failure is cached too, since it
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
            idastar: |heuristic, cycles| boxed(IdaStar::new(heuristic).check_cycles(cycles)),
            parallel_idastar: None,
            share: None,
            add_threads: None,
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

    /// Does what [`App::threads`](crate::App::threads) does, for a puzzle whose threads can share this heuristic.
    pub fn threads(mut self) -> Self
    where
        P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
        H: Send + Sync,
    {
        self.add_threads = Some(Definition::add_threads);
        self.parallel_idastar.get_or_insert(|heuristic, cycles| {
            boxed(ParallelIdaStar::new(heuristic, threads::started()).check_cycles(cycles))
        });
        self.shareable()
    }

    /// Has `idastar` hand the heuristic's data from each state to its children. It includes [`threads`](Self::threads).
    pub fn carrying(mut self) -> Self
    where
        P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
        H: Carrying<P, Data: Send> + Send + Sync,
    {
        self.add_threads = Some(Definition::add_threads);
        self.idastar = |heuristic, cycles| boxed(IdaStar::new(heuristic).check_cycles(cycles).carrying());
        self.parallel_idastar = Some(|heuristic, cycles| {
            boxed(ParallelIdaStar::new(heuristic, threads::started()).check_cycles(cycles).carrying())
        });
        self.shareable()
    }

    pub(super) fn shareable(mut self) -> Self
    where
        H: Send + Sync,
    {
        self.estimate.is_threaded = true;
        self.share = Some(|heuristic| Box::new(heuristic));
        self
    }
}

impl<P: Puzzle, H> fmt::Debug for NamedHeuristic<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedHeuristic").field("name", &self.estimate.name).finish_non_exhaustive()
    }
}

impl<P: Puzzle, H: Heuristic<P> + 'static> Guide<P> for NamedHeuristic<P, H> {
    fn specialised(&self, parts: &Parts<'_, P>) -> Option<Result<Boxed<P>>> {
        let make: Specialise<P, H> = match (parts.choice.strategy, parts.choice.threads) {
            ("astar", None) => |heuristic, _| boxed(AStar::new(heuristic)),
            ("idastar", None) => self.idastar,
            ("idastar", Some(_)) => self.parallel_idastar?,
            _ => return None,
        };
        Some((self.build)(parts.problem, &parts.setup).map(|heuristic| make(heuristic, parts.checks_cycles)))
    }

    fn forward(&self, parts: &Parts<'_, P>) -> Result<AnyHeuristic<P>> {
        Ok(Box::new((self.build)(parts.problem, &parts.setup)?))
    }

    fn for_threads(&self, parts: &Parts<'_, P>) -> Result<SyncHeuristic<P>> {
        (self.build)(parts.problem, &parts.setup)
            .map(self.share.expect("the catalogue says that it is shared"))
    }

    fn backward(&self, problem: &P) -> AnyHeuristic<P> {
        (self.from_start)(problem)
    }
}
