//! A problem in which symmetric states count as one.

use crate::problem::{Cost, Reversible, SearchProblem, Undirected, cheapest_match};

/// The problem of [`SearchProblem::up_to_symmetry`]. Its states are canonical forms, so every search stores and
/// expands one state of each class. Solutions and partial paths are still in real states and actions.
///
/// States with one canonical form must be goals alike, and have steps of the same costs to the same classes.
/// [`Checker::symmetry`](crate::check::Checker::symmetry) tests that, and a plan that shows otherwise is a
/// [`FalseSymmetry`](crate::SearchError::FalseSymmetry). Heuristics, observers and an
/// [`Explorer`](crate::explore::Explorer) see canonical forms, and [`Path::into_real`](crate::Path::into_real) turns a
/// path through those into a real one. A canonical form does not remember the last action, so no move is skipped as
/// [redundant](SearchProblem::undoes).
///
/// ```
/// use statewalk::prelude::*;
///
/// // Three tokens on a ring of 20 cells, each moved one step at a time. Which token is where does not matter.
/// let moves = |&at: &[u8; 3]| (0..3).map(move |token| std::array::from_fn(|i| (at[i] + u8::from(i == token)) % 20));
/// let ring = FnProblem::new([2, 1, 0], moves, |at| *at == [15; 3]);
/// let alike = (&ring).up_to_symmetry(|&(mut at)| {
///     at.sort_unstable();
///     at
/// });
///
/// let (plain, reduced) = (Bfs::new().solve(&ring)?, Bfs::new().solve(&alike)?);
/// assert_eq!((reduced.cost(), reduced.solution().unwrap().states()[0]), (plain.cost(), [2, 1, 0]));
/// assert!(5 * reduced.stats().expanded() < plain.stats().expanded());
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct UpToSymmetry<P, F> {
    pub(super) problem: P,
    pub(super) canonical: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::State> SearchProblem for UpToSymmetry<P, F> {
    forward!([problem]: types, storage);
    forward!([problem], fn is_goal(state: &P::State) -> bool);
    forward!([problem], fn is_dead_end(state: &P::State) -> bool);
    const IS_UP_TO_SYMMETRY: bool = true;

    fn start(&self) -> P::State {
        (self.canonical)(&self.problem.start())
    }

    fn starts(&self, mut emit: impl FnMut(P::State)) {
        self.problem.starts(|start| emit((self.canonical)(&start)));
    }

    #[inline]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(
            state,
            #[inline(always)]
            |action, next, cost| emit(action, (self.canonical)(&next), cost),
        );
    }

    fn canonical_form(&self, real: P::State) -> P::State {
        (self.canonical)(&self.problem.canonical_form(real))
    }

    /// From a real start, it takes the cheapest real step into each class, which must cost what the class's own does.
    fn make_real(&self, states: &mut [P::State], actions: &mut [P::Action]) -> Result<(), usize> {
        let cheapest_step = |from: &P::State, class: &P::State| {
            cheapest_match(&self.problem, from, |_, next| (self.canonical)(next) == *class)
        };
        let mut start = None;
        self.problem
            .starts(|real| start = start.take().or(((self.canonical)(&real) == states[0]).then_some(real)));
        let mut class = std::mem::replace(&mut states[0], start.ok_or(0_usize)?);
        for (from, action) in actions.iter_mut().enumerate() {
            let [real, expected] =
                [&states[from], &class].map(|state| cheapest_step(state, &states[from + 1]));
            let (real, _) =
                real.zip(expected).filter(|(real, expected)| real.2.ties(expected.2)).ok_or(from)?;
            (*action, class) = (real.0, std::mem::replace(&mut states[from + 1], real.1));
        }
        if self.is_goal(&class) != self.is_goal(&states[actions.len()]) {
            return Err(actions.len());
        }
        self.problem.make_real(states, actions)
    }
}

impl<P: Reversible, F: Fn(&P::State) -> P::State> Reversible for UpToSymmetry<P, F> {
    fn goals(&self, mut emit: impl FnMut(P::State)) {
        self.problem.goals(|goal| emit((self.canonical)(&goal)));
    }

    #[inline]
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem
            .predecessors(state, |action, before, cost| emit(action, (self.canonical)(&before), cost));
    }
}

adapter!(UpToSymmetry<P, F>);
