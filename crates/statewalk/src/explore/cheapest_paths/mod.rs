//! Paths to a goal without loops, cheapest first.
//!
//! This is Yen's algorithm with Lawler's partition, run backwards over a graph that grows as it is needed:
//!
//! - [`region`] is the part of the space that Dijkstra's algorithm has settled, with every step that it has seen.
//! - [`ranking`] splits the paths that are not yet listed by how they end, and bounds the cost of each part.
//! - [`detour`] finds the cheapest path of one part, when its bound comes first.

mod detour;
mod ranking;
mod region;

use std::iter::FusedIterator;

use super::Explorer;
use super::listing::Listing;
use crate::outcome::{PathOf, SearchError, Stats, StopReason};
use crate::problem::SearchProblem;
use ranking::Ranking;

impl<'a, P: SearchProblem> Explorer<'a, P> {
    /// Lists the paths from a start to a goal, cheapest first, and finds each only when it is asked for.
    pub fn cheapest_paths(self) -> CheapestPaths<'a, P> {
        let ranking = Ranking::new(self.problem);
        CheapestPaths(Listing::new(self, ranking))
    }
}

/// The iterator of [`Explorer::cheapest_paths`]. `take(k)` gives the k cheapest.
///
/// - A path ends at the first goal that it reaches, and visits no state twice.
/// - Parallel steps make different paths. Float costs are in order within their [tolerance](crate::Cost).
/// - No state is expanded twice, and the space may be endless. It does not look beyond a
///   [dead end](SearchProblem::is_dead_end).
/// - The limits count for the whole listing, without the time between calls. At a limit the listing ends, so ask
///   [`stop_reason`](Self::stop_reason) before taking it for all there is.
/// - It also ends after an error, which is as for [`Dijkstra`](crate::strategy::Dijkstra). If a cost overflowed,
///   that error comes last, after the paths whose costs fit.
///
/// ```
/// use statewalk::{explore::Explorer, prelude::*};
///
/// let rides = |&stop: &u32| [("walk", stop + 1, 5), ("bus", stop + 1, 3), ("train", stop + 2, 7)];
/// let trip = FnProblem::with_actions(0, rides, |&stop| stop == 2);
///
/// let mut paths = Explorer::new(&trip).cheapest_paths();
/// let best = paths.by_ref().take(2).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((best[0].actions(), best[1].actions()), (&["bus", "bus"][..], &["train"][..]));
/// assert_eq!(paths.stop_reason(), None);
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct CheapestPaths<'a, P: SearchProblem>(Listing<'a, P, Ranking<P>>);

impl<P: SearchProblem> CheapestPaths<'_, P> {
    /// Why the listing ended early, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.0.stop_reason
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.0.driver.stats
    }
}

impl<P: SearchProblem> Iterator for CheapestPaths<'_, P> {
    type Item = Result<PathOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(Ranking::next_path)
    }
}

impl<P: SearchProblem> FusedIterator for CheapestPaths<'_, P> {}

opaque_debug!(CheapestPaths<'_, P> for P: SearchProblem);
