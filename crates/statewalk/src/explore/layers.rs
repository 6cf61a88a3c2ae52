//! Counting the states at each number of steps from the starts.

use super::{Exploration, Explorer};
use crate::engine::Wavefront;
use crate::outcome::SearchError;
use crate::problem::{SearchProblem, Undirected};
use crate::store::LayerQueue;

/// How many states lie at each number of steps from the starts. After a stop, it has the whole layers only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub(crate) counts: Vec<u64>,
}

impl Layers {
    /// Layers of these sizes, for counts that were made elsewhere.
    pub fn new(counts: Vec<u64>) -> Self {
        Self { counts }
    }

    /// The size of each layer. The first is the starts.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of states in all layers.
    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }
}

impl<P: SearchProblem> Explorer<'_, P> {
    /// Counts the states at each number of steps from the starts. It keeps every state;
    /// [`undirected_layers`](Self::undirected_layers) does not.
    ///
    /// # Errors
    /// If a cost is invalid or a dense index is out of range.
    pub fn layers(self) -> Result<Exploration<Layers>, SearchError> {
        let queue = LayerQueue::new(self.problem);
        self.count_layers(queue)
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
    pub fn undirected_layers(self) -> Result<Exploration<Layers>, SearchError>
    where
        P: Undirected,
    {
        let queue = LayerQueue::new(self.problem).forgetting();
        self.count_layers(queue)
    }

    fn count_layers(self, queue: LayerQueue<P::State, ()>) -> Result<Exploration<Layers>, SearchError> {
        let problem = self.problem;
        let work = (Wavefront::on(queue), Layers::default());
        let exploration = self.run(work, |(wavefront, layers), meter| {
            loop {
                match wavefront.advance(problem, meter, |_| false)? {
                    Some(0) => return wavefront.queue.check_marks(problem, false, meter),
                    Some(count) => meter.memory.push(&mut layers.counts, count as u64)?,
                    None => {}
                }
            }
        })?;
        Ok(exploration.map(|(_, layers)| layers))
    }
}
