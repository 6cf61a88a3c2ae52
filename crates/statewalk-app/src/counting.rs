//! Counts the layers of a space, in the way that the puzzle allows.

use statewalk::explore::{Exploration, Explorer, Layers};
use statewalk::parallel::Threads;
use statewalk::{Limits, SearchError, SearchProblem, Undirected};

use crate::puzzle::Puzzle;
use crate::system::progress;

type Counted = Result<Exploration<Layers>, SearchError>;
type OnThreads<P> = fn(&P, bool, Limits, &Threads) -> Counted;

/// The ways that ask more of a problem's type. They are made where the compiler knows that it has that.
pub(crate) struct Counter<P: Puzzle> {
    undirected: Option<fn(Explorer<'_, P>) -> Counted>,
    threaded: Option<OnThreads<P>>,
}

impl<P: Puzzle> Counter<P> {
    pub(crate) const PLAIN: Self = Self { undirected: None, threaded: None };

    pub(crate) fn add_undirected(&mut self)
    where
        P: Undirected,
    {
        self.undirected = Some(|explorer| explorer.undirected_layers());
    }

    pub(crate) fn add_threads(&mut self)
    where
        P: SearchProblem<State: Send> + Sync,
    {
        self.threaded = Some(|problem, forgets, limits, threads| {
            if forgets {
                explorer(&KnownUndirected(problem), limits).parallel_undirected_layers(threads)
            } else {
                explorer(problem, limits).parallel_layers(threads)
            }
        });
    }

    #[cfg(feature = "cluster")]
    pub(crate) fn is_undirected(&self) -> bool {
        self.undirected.is_some()
    }

    pub(crate) fn count(&self, problem: &P, limits: Limits, threads: Option<&Threads>) -> Counted {
        // Forgetting the earlier layers takes hashing, which a dense index spares.
        let forgetting = self.undirected.filter(|_| problem.dense_len().is_none());
        match (self.threaded.zip(threads), forgetting) {
            (Some((count, threads)), _) => count(problem, forgetting.is_some(), limits, threads),
            (None, Some(count)) => count(explorer(problem, limits)),
            (None, None) => explorer(problem, limits).layers(),
        }
    }
}

pub(crate) fn explorer<P: SearchProblem<Cost: statewalk::ScalarCost>>(
    problem: &P,
    limits: Limits,
) -> Explorer<'_, P> {
    Explorer::new(problem).limits(limits).on_progress(|report| progress::show("exploring", report))
}

/// A problem that was shown to be [`Undirected`] elsewhere, with the methods that counting needs. It lets a
/// program declare that, its threads and its cluster one by one and in any order.
pub(crate) struct KnownUndirected<'a, P>(pub(crate) &'a P);

impl<P: SearchProblem> Undirected for KnownUndirected<'_, P> {}

impl<P: SearchProblem> SearchProblem for KnownUndirected<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.starts(emit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, emit);
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
