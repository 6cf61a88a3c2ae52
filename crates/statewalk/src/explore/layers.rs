//! Counting the states at each number of steps from the starts.

use std::fmt;

use super::counting::{Tally, farthest_in_tables};
use super::{Exploration, Explorer};
use crate::engine::Wavefront;
use crate::outcome::{PathOf, SearchError, StopReason};
use crate::problem::{SearchProblem, Undirected};
use crate::store::LayerQueue;
use crate::store::layers::Lane;

/// How many states lie at each number of steps from the starts. After a stop, it has the whole layers only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub(crate) counts: Vec<u64>,
    pub(crate) resumed_from: Option<usize>,
}

impl Layers {
    /// Layers of these sizes, for counts that were made elsewhere.
    pub fn new(counts: Vec<u64>) -> Self {
        Self { counts, resumed_from: None }
    }

    /// The size of each layer. The first is the starts.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of states in all layers.
    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The depth of the last layer that came from an earlier run's folder, if any did.
    pub fn resumed_from(&self) -> Option<usize> {
        self.resumed_from
    }
}

/// One line for people, as "explored: 40320 states within 9 steps, stored in a bitmap". After a stop for memory, it says
/// what would let the count go on.
impl fmt::Display for Exploration<Layers> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (layers, storage) = (&self.found, self.stats.storage);
        match self.stop_reason {
            None => f.write_str("explored: ")?,
            Some(reason @ StopReason::Memory) => write!(f, "stopped: {reason}; {}; ", storage.remedy())?,
            Some(reason) => write!(f, "stopped: {reason}; ")?,
        }
        let depth = layers.counts.len().saturating_sub(1);
        write!(f, "{} states within {depth} steps, stored in {storage}", layers.states())
    }
}

/// The options of layer counts. Any other exploration refuses them.
impl<'a, P: SearchProblem> Explorer<'a, P> {
    /// Stops after the layer at `depth` steps, with the reason [`Depth`](StopReason::Depth).
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.task.max_depth = Some(depth);
        self
    }

    /// Calls `callback` with a shortest path to each of up to `count` states of the last layer, once that is the farthest or
    /// the one at [`max_depth`](Self::max_depth). A path whose cost overflows is left out.
    ///
    /// The paths are traced back through the layers, so all of those are kept, unless the space is undirected and in a bitmap.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let clock = FnProblem::new(0, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false);
    /// let mut farthest = Vec::new();
    /// let exploration = Explorer::new(&clock).on_farthest(3, |path| farthest.push(*path.end())).layers()?;
    /// assert_eq!((exploration.found().counts().len(), farthest), (6, vec![9]));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn on_farthest(mut self, count: usize, callback: impl FnMut(PathOf<P>) + 'a) -> Self {
        self.task.farthest = count;
        self.on_farthest = Some(Box::new(callback));
        self
    }

    /// Keeps the layers in a file in `folder`, so that the memory limit holds for a space of any size. The problem must have a
    /// [ranking](SearchProblem::indexed_by) or a [key](SearchProblem::keyed_by). Needs the `files` feature.
    ///
    /// A count that was stopped or killed goes on from its last whole layer, and one that has finished deletes the file.
    /// `version` stands for the rules and for the data that they read, and must change with either. Layers of another version,
    /// of other starts, or whose steps differ in a sample are refused with the error [`Spill`](SearchError::Spill).
    #[cfg(feature = "files")]
    pub fn spill(mut self, folder: impl Into<std::path::PathBuf>, version: impl Into<String>) -> Self {
        self.task.spill =
            Some(crate::store::layers::Spill { folder: folder.into(), version: version.into() });
        self
    }
}

impl<P: SearchProblem> Explorer<'_, P> {
    /// Counts the states at each number of steps from the starts. It keeps every state;
    /// [`undirected_layers`](Self::undirected_layers) does not. With a [ranking](SearchProblem::indexed_by) or a
    /// [key](SearchProblem::keyed_by), a state takes from three bits to a few bytes: see [`Storage`](crate::Storage).
    ///
    /// # Errors
    /// If a cost is invalid, an index or a key is false, or the folder for the layers cannot be used.
    pub fn layers(self) -> Result<Exploration<Layers>, SearchError> {
        self.count_layers()
    }

    /// As [`layers`](Self::layers), but it keeps only the last three layers, so it can count far more
    /// states than fit in memory.
    ///
    /// It checks a sample of the steps, and one with no step back is a [`OneWayStep`](SearchError::OneWayStep).
    ///
    /// ```
    /// use statewalk::{explore::Explorer, prelude::*};
    ///
    /// /// Sixteen switches, flipped one at a time.
    /// struct Switches;
    ///
    /// impl SearchProblem for Switches {
    ///     type State = u16;
    ///     type Action = u8;
    ///     type Cost = u32;
    ///
    ///     fn start(&self) -> u16 { 0 }
    ///     fn is_goal(&self, _: &u16) -> bool { false }
    ///     fn successors(&self, &on: &u16, mut emit: impl FnMut(u8, u16, u32)) {
    ///         (0..16).for_each(|switch| emit(switch, on ^ 1 << switch, 1));
    ///     }
    /// }
    ///
    /// impl Undirected for Switches {}
    ///
    /// let exploration = Explorer::new(&Switches).undirected_layers()?;
    /// assert_eq!(exploration.found().counts()[..4], [1, 16, 120, 560]);
    /// assert!(exploration.stats().stored() < exploration.found().states());
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn undirected_layers(mut self) -> Result<Exploration<Layers>, SearchError>
    where
        P: Undirected,
    {
        self.task.is_undirected = true;
        self.count_layers()
    }

    fn count_layers(self) -> Result<Exploration<Layers>, SearchError> {
        let problem = self.problem;
        if const { P::KEY_BITS > 0 } {
            let mut lane = Lane::default();
            return self.count_keys(1, |search, meter| search.expand::<false, P>(problem, &mut lane, meter));
        }
        let (queue, farthest) = (LayerQueue::new(problem), self.task.farthest);
        let mut wavefront =
            Wavefront::<_, ()>::on(if self.may_forget() { queue.forgetting() } else { queue });
        self.count_states(|tally: &mut Tally, meter| {
            while !tally.is_deep_enough() {
                match wavefront.advance(problem, meter, |_| false)? {
                    Some(0) => break,
                    Some(count) => tally.add(count, [wavefront.queue.table.len()], meter)?,
                    None => {}
                }
            }
            wavefront.queue.check_marks(problem, false, meter)?;
            farthest_in_tables(problem, &[wavefront.queue.table.states()], &tally.ends, farthest, meter)
        })
    }
}
