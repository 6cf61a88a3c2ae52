//! A problem cut down to what the peers can be told.

use statewalk::SearchProblem;

/// The rules of a problem, without its dense index, its dead ends or its hint about undoing.
#[derive(Debug)]
pub struct WithoutHints<'a, P>(pub &'a P);

impl<P: SearchProblem> SearchProblem for WithoutHints<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, emit);
    }
}
