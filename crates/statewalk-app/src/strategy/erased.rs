//! Strategies, heuristics and dominances behind types that do not name them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use statewalk::prelude::*;
use statewalk::{Halt, Known, Meter, Search, Verdict};
use xxhash_rust::xxh3::Xxh3Default;

use crate::puzzle::Puzzle;

pub(crate) type Boxed<P> = Box<dyn SearchStrategy<P>>;
pub(crate) type AnyHeuristic<P> = Box<dyn Heuristic<P>>;
pub(crate) type SyncHeuristic<P> = Box<dyn Heuristic<P> + Send + Sync>;

/// Boxes only the methods that a program calls, so that the compiler leaves the others out.
pub(crate) fn boxed<P: Puzzle>(strategy: impl SearchStrategy<P> + 'static) -> Boxed<P> {
    Box::new(Bare(Box::new(Bare(strategy)) as Box<dyn Begin<P>>))
}

/// Unlike a closure, it is compiled only once.
trait Begin<P: Puzzle> {
    fn begin(&self, problem: &P) -> Box<dyn Search<P>>;
}

impl<P: Puzzle, S: SearchStrategy<P> + 'static> Begin<P> for Bare<S> {
    fn begin(&self, problem: &P) -> Box<dyn Search<P>> {
        Box::new(Bare(self.0.begin(problem)))
    }
}

impl<P: Puzzle> SearchStrategy<P> for Bare<Box<dyn Begin<P>>> {
    type Search = Box<dyn Search<P>>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.0.begin(problem)
    }
}

struct Bare<S>(S);

impl<P: Puzzle, S: Search<P>> Search<P> for Bare<S> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.0.advance(problem, meter)
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result<(), Halt> {
        self.0.beat(problem, known)
    }

    fn proof_needs_memory(&self) -> bool {
        self.0.proof_needs_memory()
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.0.lower_bound()
    }
}

/// A dominance for threads and clusters. Its key is a hash of the real one, which is the same in every process.
pub(crate) type AnyDominance<P> = Arc<HashedKeys<P>>;
pub(crate) struct HashedKeys<P: SearchProblem>(Box<Key<P>>, Box<Dominates<P, P::State>>);
type Key<P> = dyn Fn(&P, &<P as SearchProblem>::State) -> u64 + Send + Sync;
type Dominates<P, S> = dyn Fn(&P, &S, &S) -> bool + Send + Sync;

pub(crate) fn any_dominance<P: Puzzle>(
    rule: Arc<impl Dominance<P> + Send + Sync + 'static>,
) -> AnyDominance<P> {
    let keys = Arc::clone(&rule);
    let key = move |problem: &P, state: &P::State| {
        let mut hasher = Xxh3Default::new();
        keys.key(problem, state).hash(&mut hasher);
        hasher.finish()
    };
    // Two keys may have one hash.
    let dominates = move |problem: &P, state: &P::State, other: &P::State| {
        rule.key(problem, state) == rule.key(problem, other) && rule.dominates(problem, state, other)
    };
    Arc::new(HashedKeys(Box::new(key), Box::new(dominates)))
}

impl<P: SearchProblem> Dominance<P> for HashedKeys<P> {
    type Key = u64;

    fn key(&self, problem: &P, state: &P::State) -> u64 {
        self.0(problem, state)
    }

    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        self.1(problem, state, other)
    }
}
