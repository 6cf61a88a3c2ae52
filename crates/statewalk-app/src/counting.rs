//! Counts the layers of a space, in the way that the puzzle allows.

use std::path::Path;

use statewalk::explore::{Exploration, Explorer, Layers};
use statewalk::parallel::Threads;
use statewalk::{BothEnds, Limits, PathOf, SearchError, SearchProblem, Undirected};

use crate::puzzle::Puzzle;
use crate::system::progress;

type Counted = Result<Exploration<Layers>, SearchError>;
type OnThreads<P> = fn(&P, Count<'_, PathOf<P>>, bool, &Threads) -> Counted;

/// What one count is asked for. `T` is the problem's path.
pub(crate) struct Count<'a, T> {
    pub(crate) limits: Limits,
    pub(crate) max_depth: Option<usize>,
    /// The folder for the layers, and the text that stands for the rules.
    pub(crate) spill: Option<(&'a Path, String)>,
    /// Gets the path to a state of the last layer.
    pub(crate) farthest: &'a mut Option<T>,
}

impl<'a, T> Count<'a, T> {
    fn explorer<P>(self, problem: &'a P, forgets: bool) -> Explorer<'a, P>
    where
        P: SearchProblem<Cost: statewalk::ScalarCost>,
        T: From<PathOf<P>>,
    {
        let mut explorer =
            self.max_depth.into_iter().fold(explorer(problem, self.limits), Explorer::max_depth);
        if let Some((folder, version)) = self.spill {
            explorer = explorer.spill(folder, version);
        }
        // A path needs all layers, and only as keys are those small enough to keep for it.
        let paths = usize::from(P::KEY_BITS > 0 || !forgets);
        explorer.on_farthest(paths, |path| *self.farthest = Some(path.into()))
    }
}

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
        self.threaded = Some(|problem, asked, forgets, threads| {
            // Only `forgets` relies on the wrapper's mark, so a program can declare the two abilities in any order.
            let marked = BothEnds::new(problem, []);
            let count =
                if forgets { Explorer::parallel_undirected_layers } else { Explorer::parallel_layers };
            count(asked.explorer(&marked, forgets), threads)
        });
    }

    pub(crate) fn count(
        &self,
        problem: &P,
        asked: Count<'_, PathOf<P>>,
        threads: Option<&Threads>,
    ) -> Counted {
        // Without keys, forgetting the earlier layers takes hashing, which a dense index spares.
        let forgetting = self.undirected.filter(|_| P::KEY_BITS > 0 || problem.dense_len().is_none());
        match (self.threaded.zip(threads), forgetting) {
            (Some((count, threads)), _) => count(problem, asked, forgetting.is_some(), threads),
            (None, Some(count)) => count(asked.explorer(problem, true)),
            (None, None) => asked.explorer(problem, false).layers(),
        }
    }
}

pub(crate) fn explorer<P: SearchProblem<Cost: statewalk::ScalarCost>>(
    problem: &P,
    limits: Limits,
) -> Explorer<'_, P> {
    Explorer::new(problem).limits(limits).on_progress(|report| progress::show("exploring", report))
}
