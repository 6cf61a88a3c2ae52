//! A job's dominance, with its type erased and a key that every process hashes alike.

use std::hash::{Hash, Hasher};

use statewalk::{Dominance, SearchProblem};
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) trait Rule<P: SearchProblem> {
    fn key_hash(&self, problem: &P, state: &P::State) -> u64;

    /// It also compares the keys, since two may have one hash.
    fn is_as_good(&self, problem: &P, state: &P::State, other: &P::State) -> bool;
}

impl<P: SearchProblem, D: Dominance<P>> Rule<P> for D {
    fn key_hash(&self, problem: &P, state: &P::State) -> u64 {
        let mut hasher = Xxh3Default::new();
        self.key(problem, state).hash(&mut hasher);
        hasher.finish()
    }

    fn is_as_good(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        self.key(problem, state) == self.key(problem, other) && self.dominates(problem, state, other)
    }
}

pub(crate) struct Erased<'a, P: SearchProblem>(pub(crate) &'a dyn Rule<P>);

impl<P: SearchProblem> Dominance<P> for Erased<'_, P> {
    type Key = u64;

    fn key(&self, problem: &P, state: &P::State) -> u64 {
        self.0.key_hash(problem, state)
    }

    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        self.0.is_as_good(problem, state, other)
    }
}
