//! The traits through which a user describes a problem.

use std::hash::Hash;

use crate::cost::Cost;
use crate::hashed_fields::estimate_heap_bytes;

/// A problem as states, the actions that lead between them, and a goal.
///
/// Three methods are required. The others make a search faster or its accounting more exact, and
/// [`Checker`](crate::check::Checker) tests that they are true. Every method must give the same answer each
/// time it is asked; the number and order of calls are not promised.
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
    fn starts(&self, mut emit: impl FnMut(Self::State)) {
        emit(self.start());
    }

    /// The bound on [`dense_index`](Self::dense_index), for a problem that numbers its states `0..len`.
    /// Such a problem gets arrays in place of hashing.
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

    /// Whether `action`, taken right after `previous`, always returns to the state before `previous`.
    ///
    /// Strategies that store no states skip such steps.
    fn undoes(&self, _action: &Self::Action, _previous: &Self::Action) -> bool {
        false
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

    /// Emits each step into `state`: the action that leads from the predecessor to `state`, the
    /// predecessor, and the cost.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State, Self::Cost));

    /// The predecessors, for the library's searches, which find a plan's actions again going forwards.
    #[doc(hidden)]
    #[inline(always)]
    fn predecessors_with_any_action(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        self.predecessors(state, emit);
    }
}

/// Marks a problem in which every step has a step back, at any cost.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not marked as undirected",
    note = "if every step has a step back, wrap it in `statewalk::BothEnds::new(problem, goals)`, or add `impl Undirected for ... {{}}` for a type of your own"
)]
pub trait Undirected: SearchProblem {}

/// A problem with its steps turned round, and its goals as starts. It has no goal of its own, and its actions
/// mean nothing.
pub(crate) struct Backward<'a, P>(pub(crate) &'a P);

impl<P: Reversible> SearchProblem for Backward<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.goals(emit);
    }

    fn is_goal(&self, _state: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.predecessors_with_any_action(state, emit);
    }

    fn dense_len(&self) -> Option<usize> {
        self.0.dense_len()
    }

    fn dense_index(&self, state: &P::State) -> usize {
        self.0.dense_index(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    // `is_dead_end` and `undoes` speak of the forward direction, so they are not forwarded.
}

/// The starts of `problem`, in order.
pub(crate) fn starts_of<P: SearchProblem>(problem: &P) -> Vec<P::State> {
    let mut starts = Vec::new();
    problem.starts(|state| starts.push(state));
    starts
}
