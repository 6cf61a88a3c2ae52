//! Counts the layers of a space, in the way that the puzzle allows.

use statewalk::explore::{Exploration, Explorer, Layers};
use statewalk::parallel::Threads;
use statewalk::{BothEnds, Limits, SearchError, SearchProblem, Undirected};

use crate::puzzle::Puzzle;
use crate::system::progress;

type Counted = Result<Exploration<Layers>, SearchError>;
type OnThreads<P> = fn(&P, bool, Limits, &Threads) -> Counted;

/// The ways that ask more of a problem's type. They are made where the compiler knows that it has that.
pub(crate) struct Counter<P: Puzzle> {
    pub(crate) undirected: Option<fn(Explorer<'_, P>) -> Counted>,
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
        P: SearchProblem<State: Send + Sync> + Sync,
    {
        self.threaded = Some(|problem, forgets, limits, threads| {
            // Only `forgets` relies on the wrapper's mark, so a program can declare the two abilities in any order.
            let marked = BothEnds::new(problem, []);
            let count =
                if forgets { Explorer::parallel_undirected_layers } else { Explorer::parallel_layers };
            count(explorer(&marked, limits), threads)
        });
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
