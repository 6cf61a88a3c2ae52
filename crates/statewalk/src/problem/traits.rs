//! The traits through which a user describes a problem.

use std::hash::Hash;

use crate::problem::index::{IndexedBy, Ranking};
use crate::problem::{Cost, Key, KeyedBy, UpToSymmetry, estimate_heap_bytes};

/// A problem as states, the actions that lead between them, and a goal.
///
/// Three methods are required. The others make a search faster or its accounting more exact, and
/// [`Checker`](crate::check::Checker) tests that they are true. Every method must give the same answer each
/// time it is asked; the number and order of calls are not promised.
///
/// A reference, a `Box`, an `Rc` or an `Arc` to a problem is a problem too.
///
/// ```
/// use statewalk::prelude::*;
///
/// /// Reach a number from 1, by adding one or doubling.
/// struct Reach(u32);
///
/// impl SearchProblem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == self.0
///     }
///
///     fn successors(&self, &n: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
///         emit("double", 2 * n, 1);
///         emit("add one", n + 1, 1);
///     }
/// }
///
/// let outcome = Bfs::new().solve(&Reach(5))?;
/// assert_eq!(outcome.solution().unwrap().actions(), ["double", "double", "add one"]);
/// # Ok::<(), SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "implement `SearchProblem` for `{Self}`, with `start`, `is_goal` and `successors`, or build a `FnProblem` from closures"
)]
pub trait SearchProblem {
    /// All that decides what can happen next. Small states search fastest. A float is neither `Eq` nor `Hash`:
    /// count in whole units, or keep its [bits](f64::to_bits).
    type State: Clone + Eq + Hash;
    /// The label of a step in a plan.
    type Action: Clone;
    /// The cost of a step: an integer, a float, a tuple of costs, or a type of your own.
    type Cost: Cost;

    /// The state to search from.
    fn start(&self) -> Self::State;

    /// Whether a plan may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with the action, the next state and the cost of each step from `state`.
    ///
    /// `emit` may call the heuristic and the problem's other methods, so keep a buffer or a cache in a
    /// [`Scratch`](crate::Scratch). If listing the steps can fail, see [`try_search`](crate::try_search).
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State, Self::Cost));

    /// Emits every state that a plan may begin in. Strategies call this, and never [`start`](Self::start).
    #[inline(always)]
    fn starts(&self, mut emit: impl FnMut(Self::State)) {
        emit(self.start());
    }

    /// The bound on [`dense_index`](Self::dense_index), for a problem that numbers its states `0..len`.
    /// Such a problem gets arrays in place of hashing. [`indexed_by`](Self::indexed_by) does the arithmetic for you.
    ///
    /// A search hashes until it is large enough to repay an array, and goes back to hashing where the indices
    /// lie far apart. So a loose bound costs a few MiB at most.
    fn dense_len(&self) -> Option<usize> {
        None
    }

    /// A number below [`dense_len`](Self::dense_len) that no other state has. Two states with one index are a
    /// [`DenseIndexCollision`](crate::SearchError::DenseIndexCollision) when a search notices them.
    ///
    /// The default is out of range, so that forgetting this method is an error.
    fn dense_index(&self, _state: &Self::State) -> usize {
        usize::MAX
    }

    /// Whether [`dense_state`](Self::dense_state) is implemented. Searches can then store indices in place of states.
    const IS_RANKED: bool = false;

    /// The state that has this [`dense_index`](Self::dense_index), for a problem that [is ranked](Self::IS_RANKED).
    /// Another answer for a state that a search has reached is a [`FalseRanking`](crate::SearchError::FalseRanking).
    fn dense_state(&self, _index: usize) -> Option<Self::State> {
        None
    }

    /// As [`Ranking::IS_CHECKED`].
    #[doc(hidden)]
    const IS_RANK_CHECKED: bool = false;

    /// As [`Ranking::why_unranked`].
    #[doc(hidden)]
    fn why_unranked(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The number of bits in a [`state_key`](Self::state_key), up to 128, or 0 for a problem that has no keys. Layer counts
    /// and BFS can store keys in place of states. A ranking serves as keys, and [`keyed_by`](Self::keyed_by) takes closures.
    const KEY_BITS: u32 = if Self::IS_RANKED { 64 } else { 0 };

    /// A number that no other reachable state has, for a problem with [`KEY_BITS`](Self::KEY_BITS).
    #[inline(always)]
    fn state_key(&self, state: &Self::State) -> u128 {
        self.dense_index(state) as u128
    }

    /// The state that has this [`state_key`](Self::state_key). Another answer for a state that a search has reached is a
    /// [`FalseKey`](crate::SearchError::FalseKey).
    #[inline(always)]
    fn key_state(&self, key: u128) -> Option<Self::State> {
        self.dense_state(key as usize)
    }

    /// A number that no [`state_key`](Self::state_key) is above. If it is small enough, a search can use a bitmap.
    fn largest_key(&self) -> u128 {
        self.dense_len().filter(|_| Self::IS_RANKED).map_or(u128::MAX, |len| len.saturating_sub(1) as u128)
    }

    /// Whether it is certain that no goal can be reached from `state`.
    ///
    /// Strategies ask before each expansion, so keep it quick. Traversals, distances and layers ignore it.
    fn is_dead_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// The bytes that `state` owns on the heap, which count towards a memory limit. A clone must give the same.
    ///
    /// The default is zero for a type that needs no dropping, and otherwise about twice the bytes that its `Hash`
    /// reads. Override it to use a limit more fully, or where states share what they own, as through an `Rc`.
    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        estimate_heap_bytes(state)
    }

    /// Whether `action` is pointless right after `previous`: it leads back, turns the same face again, or is the wrong
    /// order of two moves that commute. IDA*, iterative deepening and branch and bound skip such steps.
    ///
    /// For every path to a state, the rule must leave one that is no more expensive and no longer. The checker tests that.
    fn undoes(&self, _action: &Self::Action, _previous: &Self::Action) -> bool {
        false
    }

    /// This problem, with one state for all those that have the same `canonical` form. See [`UpToSymmetry`].
    fn up_to_symmetry<F: Fn(&Self::State) -> Self::State>(self, canonical: F) -> UpToSymmetry<Self, F>
    where
        Self: Sized,
    {
        UpToSymmetry { problem: self, canonical }
    }

    /// This problem, with its states numbered by `ranking`, so that searches use arrays in place of hashing. See
    /// [`Fields`](crate::index::Fields) and [`IndexedBy`].
    fn indexed_by<R: Ranking<Item = Self::State>>(self, ranking: R) -> IndexedBy<Self, R>
    where
        Self: Sized,
    {
        IndexedBy { problem: self, ranking }
    }

    /// This problem, with each state packed into a `u64` or a `u128` by `to_key`, and unpacked by `from_key`. See [`KeyedBy`].
    fn keyed_by<K: Key, F: Fn(&Self::State) -> K, B: Fn(K) -> Self::State>(
        self,
        to_key: F,
        from_key: B,
    ) -> KeyedBy<Self, F, B>
    where
        Self: Sized,
    {
        KeyedBy { problem: self, to_key, from_key }
    }

    /// Calls `work`, a search's inner loop. rustc compiles a method in the unit of its type, so the loop lands beside
    /// `successors`, which can then be inlined although the user did not ask for that. The `problem` is this one or an
    /// adapter of it. As an argument and not a capture, its fields can stay in registers.
    #[doc(hidden)]
    #[inline(never)]
    fn run_beside<Q, R>(&self, problem: &Q, work: impl FnOnce(&Q) -> R) -> R {
        work(problem)
    }

    /// Whether each state stands for a class of real ones.
    #[doc(hidden)]
    const IS_UP_TO_SYMMETRY: bool = false;

    /// The state that stands for the class of `real`.
    #[doc(hidden)]
    fn canonical_form(&self, real: Self::State) -> Self::State {
        real
    }

    /// Rewrites a path through classes as one through real states. Returns the position of a state for which it cannot.
    #[doc(hidden)]
    fn make_real(&self, _states: &mut [Self::State], _actions: &mut [Self::Action]) -> Result<(), usize> {
        Ok(())
    }
}

/// A problem that can also be searched backwards, from its goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    label = "this needs to search from the goals",
    note = "if every step has a step back, search `statewalk::BothEnds::new(problem, [goal])`",
    note = "otherwise give a `FnProblem` its `.with_predecessors([goal], |state| ...)`, or implement `Reversible` for a type of your own"
)]
pub trait Reversible: SearchProblem {
    /// Emits every state for which [`is_goal`](SearchProblem::is_goal) holds.
    fn goals(&self, emit: impl FnMut(Self::State));

    /// Emits each step into `state`: an action, the state that the step comes from, and its cost. The action is not
    /// used, since a plan's actions are looked up forwards.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State, Self::Cost));

    /// Whether `predecessors` emits just what `successors` does, so that one call serves for both.
    #[doc(hidden)]
    const IS_MIRRORED: bool = false;
}

/// Marks a problem in which every step has a step back, at any cost.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not marked as undirected",
    note = "if every step has a step back, wrap it in `statewalk::BothEnds::new(problem, goals)`, or add `impl Undirected for ... {{}}` for a type of your own"
)]
pub trait Undirected: SearchProblem {}

/// A problem whose states are `S`. It is short for that bound in the tables, which name no problem.
pub(crate) trait Over<S>: SearchProblem<State = S> {}

impl<P: SearchProblem> Over<P::State> for P {}

/// As [`Over`], for tables that also hold actions `A` and costs `C`.
pub(crate) trait Fits<S, A, C>: SearchProblem<State = S, Action = A, Cost = C> {}

impl<P: SearchProblem> Fits<P::State, P::Action, P::Cost> for P {}

/// The starts of `problem`, in order.
pub(crate) fn starts_of<P: SearchProblem>(problem: &P) -> Vec<P::State> {
    let mut starts = Vec::new();
    problem.starts(|state| starts.push(state));
    starts
}

/// An action, the state that it leads to, and its cost.
pub(crate) type StepOf<P> =
    (<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// The cheapest of the steps from `from` that `matches` accepts; on a tie, the first.
#[inline(always)]
pub(crate) fn cheapest_match<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    matches: impl Fn(&P::Action, &P::State) -> bool,
) -> Option<StepOf<P>> {
    let mut best: Option<StepOf<P>> = None;
    problem.successors(from, |action, state, cost| {
        if matches(&action, &state)
            && !matches!(&best, Some(known) if !cost.precedes(known.2) && cost.is_valid())
        {
            best = Some((action, state, cost));
        }
    });
    best
}
