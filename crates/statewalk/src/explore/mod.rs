//! Looking at a problem's states without a goal: traversals, distances, flow fields and layers. And all its paths to a goal:
//! the best, each in order of cost, their number, or the Pareto front of two costs.
//!
//! Traversals, distances, flow fields and layers go past goals, and ignore [`is_dead_end`](SearchProblem::is_dead_end).
//! Up to a [symmetry](crate::UpToSymmetry), all of these list, count and look up canonical forms.

mod best_paths;
mod cheapest_paths;
mod counting;
mod distances;
mod flow_field;
mod layers;
mod listing;
mod numbering;
mod pareto_front;
mod path_count;
mod traversal;

pub use best_paths::{BestPaths, PathCount, Paths};
pub use cheapest_paths::CheapestPaths;
#[cfg(feature = "rayon")]
pub(crate) use counting::farthest_in_tables;
pub use distances::Distances;
pub use flow_field::FlowField;
pub use layers::Layers;
pub(crate) use numbering::Numbering;
pub use pareto_front::ParetoFront;
pub use traversal::{breadth_first, cheapest_first, depth_first};

use crate::engine::keyed::Task;
use crate::meter::{Limits, Meter};
use crate::outcome::{Result, SearchError, Stats, StopReason};
use crate::problem::SearchProblem;
use crate::run::{Driver, Ending, Progress};

/// Explores a problem within limits.
///
/// ```
/// use statewalk::{explore::Explorer, prelude::*};
///
/// let clock = FnProblem::new(0, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false);
/// let exploration = Explorer::new(&clock).limits(Limits::new().expanded(1000)).layers()?;
/// assert!(exploration.is_complete());
/// assert_eq!(exploration.found().counts(), [1, 2, 3, 3, 2, 1]);
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct Explorer<'a, P: SearchProblem> {
    pub(crate) problem: &'a P,
    limits: Limits,
    on_progress: Option<Box<dyn FnMut(Stats) + 'a>>,
    /// The options of a layer count, which takes them out.
    pub(crate) task: Task,
    on_farthest: counting::OnFarthest<'a, P>,
}

impl<'a, P: SearchProblem> Explorer<'a, P> {
    /// An explorer with no limits.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, limits: Limits::new(), on_progress: None, task: Task::default(), on_farthest: None }
    }

    /// Stops at these limits, with what has been found by then.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Calls `callback` about ten times a second.
    pub fn on_progress(mut self, mut callback: impl FnMut(&Progress<P::Cost>) + 'a) -> Self {
        self.on_progress = Some(Box::new(move |stats| callback(&Progress { stats, lower_bound: None })));
        self
    }

    /// Calls `advance` on `work` until it returns `Ok` or a limit is reached, as for a search.
    pub(crate) fn run<W>(
        mut self,
        mut work: W,
        advance: impl FnMut(&mut W, &mut Meter<'_, P::State>) -> Result,
    ) -> Result<Exploration<W>, SearchError> {
        if self.task.max_depth.is_some() || self.task.spill.is_some() || self.on_farthest.is_some() {
            const REFUSAL: &str = "`max_depth`, `spill` and `on_farthest` are only for counting layers";
            return Err(SearchError::Unsuitable(REFUSAL.into()));
        }
        let mut driver = Driver::default();
        let stop_reason = self.drive(&mut driver, &mut work, advance)?;
        Ok(Exploration { found: work, stop_reason, stats: driver.stats })
    }

    fn drive<W>(
        &mut self,
        driver: &mut Driver,
        work: &mut W,
        advance: impl FnMut(&mut W, &mut Meter<'_, P::State>) -> Result,
    ) -> Ending {
        let report = self.on_progress.as_mut().map(|report| |_: &mut W, stats| report(stats));
        driver.drive(&self.limits, (work, None), advance, report)
    }
}

opaque_debug!(Explorer<'_, P> { limits } for P: SearchProblem);

/// What an [`Explorer`] found, and whether that is all there is.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exploration<T> {
    pub(crate) found: T,
    pub(crate) stop_reason: Option<StopReason>,
    pub(crate) stats: Stats,
}

impl<T> Exploration<T> {
    /// The result of work that was done elsewhere, such as on several machines.
    pub fn new(found: T, stop_reason: Option<StopReason>, stats: Stats) -> Self {
        Self { found, stop_reason, stats }
    }

    /// What was found. After a stop it is true, but not whole.
    pub fn found(&self) -> &T {
        &self.found
    }

    /// As [`found`](Self::found), without a copy.
    pub fn into_found(self) -> T {
        self.found
    }

    /// Whether the exploration ran to its end.
    pub fn is_complete(&self) -> bool {
        self.stop_reason.is_none()
    }

    /// Why it stopped early, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Exploration<U> {
        Exploration { found: convert(self.found), stop_reason: self.stop_reason, stats: self.stats }
    }
}
