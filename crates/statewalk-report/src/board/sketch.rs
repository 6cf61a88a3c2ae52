//! Reads a drawing back, for those who show a board in a form of their own.

use std::fmt;

use super::{Board, Drawing, Role, Square, Squares};

/// What a drawing of one state puts on its [`Board`], to show in a form of your own, as in a terminal.
///
/// Cells are as they were drawn, so a faulty drawing can have some outside the board.
///
/// ```
/// use statewalk_report::{Board, Sketch, Square};
///
/// let draw = |board: &mut Board| {
///     board.squares(1, 3, |_, column| if column == 2 { Square::Wall } else { Square::Floor });
///     board.mover([(0, 1)]);
/// };
/// let (sketch, mut line) = (Sketch::new(&draw), String::new());
/// sketch.each_square(|cell, square| match square {
///     _ if sketch.mover().contains(&cell) => line.push('@'),
///     Square::Wall => line.push('#'),
///     _ => line.push('.'),
/// });
/// assert_eq!(line, ".@#");
/// ```
pub struct Sketch<'a> {
    draw: Drawing<'a>,
    board: Board<'a>,
}

impl<'a> Sketch<'a> {
    /// Calls `draw`, but looks at no square yet.
    pub fn new(draw: &'a dyn Fn(&mut Board<'_>)) -> Self {
        Self { draw, board: Board::drawn(draw, None) }
    }

    /// The height and the width.
    pub fn size(&self) -> (usize, usize) {
        self.board.size
    }

    /// Calls `visit` with each cell and its square, in reading order.
    pub fn each_square(&self, mut visit: impl FnMut((usize, usize), Square)) {
        let mut reader = |(height, width), square: Squares<'_>| {
            (0..height)
                .for_each(|row| (0..width).for_each(|column| visit((row, column), square(row, column))));
        };
        Board::drawn(self.draw, Some(&mut reader));
    }

    /// The cells of the first mover: none if there is no mover.
    pub fn mover(&self) -> &[(usize, usize)] {
        self.board.pieces.iter().find(|piece| piece.role == Role::Mover).map_or(&[], |piece| &piece.cells)
    }

    /// The cells of each piece, with its label if it is a tile, or `@` for a walker. A label has no control characters.
    pub fn pieces(&self) -> impl Iterator<Item = (&[(usize, usize)], Option<&str>)> {
        let pieces = self.board.pieces.iter().filter(|piece| piece.role != Role::Mover);
        pieces.map(|piece| {
            (&piece.cells[..], piece.role.label().or((piece.role == Role::Walker).then_some("@")))
        })
    }

    /// The cells of each goal.
    pub fn goals(&self) -> impl Iterator<Item = &[(usize, usize)]> {
        self.board.goals.iter().map(Vec::as_slice)
    }
}

impl fmt::Debug for Sketch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sketch").field(&self.board).finish()
    }
}
