//! The whole cube as a search problem.

use std::sync::LazyLock;

use statewalk::prelude::*;

use crate::corners::Corners;
use crate::edges::{self, Edges};
use crate::turn::Turn;

pub(crate) static CORNERS: LazyLock<Corners<{ Turn::COUNT }>> =
    LazyLock::new(|| Corners::new(8).expect("eight corners can be numbered"));

/// The centres never move, so the corners and the edges are all there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cube {
    /// The ranks of their places and of their twists.
    pub(crate) corners: (usize, usize),
    pub(crate) edges: [Edges<6>; 2],
}

impl Cube {
    pub(crate) fn solved() -> Self {
        Self { corners: (0, 0), edges: [edges::solved(0), edges::solved(6)] }
    }

    #[inline(always)]
    pub(crate) fn turned(self, turn: Turn) -> Self {
        let (Corners { places, twists }, [first, second]) = (&*CORNERS, self.edges);
        Self {
            corners: (
                places[self.corners.0][turn.number()].into(),
                twists[self.corners.1][turn.number()].into(),
            ),
            edges: [edges::turned(first, turn), edges::turned(second, turn)],
        }
    }
}

/// A cube to solve in the fewest turns, of which a half turn is one.
pub(crate) struct Scrambled(pub(crate) Cube);

impl SearchProblem for Scrambled {
    type State = Cube;
    type Action = Turn;
    type Cost = u32;

    fn start(&self) -> Cube {
        self.0
    }

    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == Cube::solved()
    }

    fn undoes(&self, turn: &Turn, previous: &Turn) -> bool {
        turn.is_redundant_after(*previous)
    }

    #[inline]
    fn successors(&self, cube: &Cube, mut emit: impl FnMut(Turn, Cube, u32)) {
        for turn in (0..Turn::COUNT).map(Turn::numbered) {
            emit(turn, cube.turned(turn), 1);
        }
    }
}

impl Undirected for Scrambled {}
