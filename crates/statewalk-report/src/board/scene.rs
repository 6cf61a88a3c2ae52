//! The board as it is at the start, and the reading of later states against it.

use super::{Board, Cell, Drawing, Piece, Role, Square, Squares};

const MOST_CELLS: usize = 1 << 26;

/// Why a drawing cannot be shown, as a sentence.
pub(crate) type Fault = String;

/// A [`Square`] in one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Floor,
    Wall,
    Water,
    Item,
    Rough(Roughness),
}

/// What a square costs above plain floor. It is an enum so that a [`Kind`] still fits a byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Roughness {
    One = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Most,
}

impl From<Square> for Kind {
    fn from(square: Square) -> Self {
        match square {
            Square::Floor => Self::Floor,
            Square::Wall => Self::Wall,
            Square::Water => Self::Water,
            Square::Item(_) => Self::Item,
            Square::Rough(..2) => Self::Floor,
            Square::Rough(cost) => {
                use Roughness::*;
                Self::Rough([One, Two, Three, Four, Five, Six, Seven, Most][usize::from(cost.min(9)) - 2])
            }
        }
    }
}

/// All that one state has on its board. Every cell in it is on the board.
pub(crate) struct Scene {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// In reading order.
    pub(crate) squares: Vec<Kind>,
    pub(crate) item_names: Vec<&'static str>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) goals: Vec<Vec<Cell>>,
}

impl Scene {
    pub(crate) fn of(draw: Drawing<'_>) -> Result<Self, Fault> {
        let Board { size: (height, width), pieces, goals, .. } = Board::drawn(draw, None);
        if !(1..=MOST_CELLS).contains(&height.saturating_mul(width)) {
            return Err(format!(
                "The board is {height}×{width}, but `Board::squares` must give it 1 to 2^26 cells."
            ));
        }
        let mut scene = Self { height, width, squares: Vec::new(), item_names: Vec::new(), pieces, goals };
        scene.check(scene.pieces.iter().map(|piece| &piece.cells).chain(&scene.goals))?;
        let (mut squares, mut item_names) = (vec![Kind::Floor; height * width], Vec::new());
        scene.read(draw, &mut |square| {
            for ((row, column), kind) in scene.cells().zip(&mut squares) {
                let square = square(row, column);
                *kind = square.into();
                match square {
                    Square::Item(name) if !item_names.contains(&name) => item_names.push(name),
                    _ => {}
                }
            }
        });
        (scene.squares, scene.item_names) = (squares, item_names);
        Ok(scene)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    pub(crate) fn index(&self, (row, column): Cell) -> usize {
        row * self.width + column
    }

    pub(crate) fn has(&self, role: &Role) -> bool {
        self.pieces.iter().any(|piece| piece.role == *role)
    }

    /// The pieces of another state of the same board.
    pub(crate) fn pieces_of(&self, draw: Drawing<'_>) -> Result<Vec<Piece>, Fault> {
        let Board { size: (height, width), pieces, .. } = Board::drawn(draw, None);
        if (height, width) != (self.height, self.width) {
            return Err(format!(
                "The board is {}×{} at the start, but {height}×{width} in another state.",
                self.height, self.width
            ));
        }
        self.check(pieces.iter().map(|piece| &piece.cells))?;
        Ok(pieces)
    }

    /// Lends `look` the squares of another state of the same board.
    pub(crate) fn read(&self, draw: Drawing<'_>, look: &mut dyn FnMut(Squares<'_>)) {
        let mut reader = |size, square: Squares<'_>| {
            if size == (self.height, self.width) {
                look(square);
            }
        };
        Board::drawn(draw, Some(&mut reader));
    }

    fn check<'a>(&self, things: impl Iterator<Item = &'a Vec<Cell>>) -> Result<(), Fault> {
        let (height, width) = (self.height, self.width);
        match things.flatten().find(|&&(row, column)| row >= height || column >= width) {
            Some((row, column)) => Err(format!(
                "Something is drawn at row {row} and column {column}, but the board is {height} high and {width} wide."
            )),
            None => Ok(()),
        }
    }
}
