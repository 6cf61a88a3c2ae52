//! What a cluster is asked to search.

use std::fmt;

use sha2::{Digest, Sha256};
use statewalk::{Dominance, Limits, Observer, Progress, SearchProblem};

use crate::codec::Codec;
use crate::rule::Rule;

/// A problem for a [`Cluster`](crate::Cluster), with its codec `C` and this process's limits.
#[must_use]
pub struct Job<'a, P: SearchProblem, C> {
    /// A hash of the description.
    pub(crate) description: [u8; 32],
    pub(crate) factory: Box<dyn Fn() -> P + 'a>,
    pub(crate) codec: C,
    pub(crate) dominance: Option<Box<dyn Rule<P> + 'a>>,
    pub(crate) limits: Limits,
    pub(crate) observer: Observer<'a, P>,
}

impl<'a, P: SearchProblem, C: Codec<P>> Job<'a, P, C> {
    /// The job of searching the problem that `factory` makes. Each process makes its own, so a problem is
    /// never sent, and needs no bound.
    ///
    /// `description` must hold all that defines the problem and the heuristic, such as the input and the
    /// options. Processes refuse to work together if it differs. They also compare the states nearest to the
    /// start, but that cannot reveal a difference further out.
    pub fn new(description: impl AsRef<[u8]>, factory: impl Fn() -> P + 'a, codec: C) -> Self {
        Self {
            description: Sha256::digest(description).into(),
            factory: Box::new(factory),
            codec,
            dominance: None,
            limits: Limits::new(),
            // Reports pause the search, and the rounds rely on that.
            observer: Observer::new().on_progress(|_| {}),
        }
    }

    /// Has BFS and A* drop the states that `dominance` makes needless. Layer counts ignore it. All states of one key
    /// fall to one process, so there should be many more keys than processes.
    pub fn pruned_by(mut self, dominance: impl Dominance<P> + 'a) -> Self {
        self.dominance = Some(Box::new(dominance));
        self
    }

    /// Bounds this process's own share of the work. When any process reaches a limit, all stop for that reason.
    ///
    /// The time limit and cancelling also end the wait for a silent peer, within about a second.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Calls `callback` about ten times a second, with this process's own share of the work.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress<P::Cost>) + 'a) -> Self {
        self.observer = self.observer.on_progress(callback);
        self
    }
}

impl<P: SearchProblem, C> fmt::Debug for Job<'_, P, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("limits", &self.limits).finish_non_exhaustive()
    }
}
