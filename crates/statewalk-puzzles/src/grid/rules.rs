//! How a mover crosses a map.

use std::f64::consts::SQRT_2;

use statewalk::{Reversible, SearchProblem, Undirected};

use super::compass::{Compass, Moves, STRAIGHT};
use super::map::Map;
use super::point::Point;
use super::terrain::Terrain;
use crate::cell::Cell;
use crate::error::PuzzleError;

/// One query on a map: the way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    map: Map,
    /// What a step in each direction adds to a point.
    steps: [Point; 8],
    moves: Moves,
    from: Point,
    pub(super) to: Point,
    /// False if the two ends were found to be of different kinds, so that no route joins them.
    may_connect: bool,
}

impl Grid {
    /// The query from `from` to `to`, in eight directions. It shares the map, so making one costs nothing.
    /// A blocked `to` makes it unsolvable.
    ///
    /// # Errors
    /// If `from` is blocked, or either cell is off the map.
    pub fn new(map: &Map, from: Cell, to: Cell) -> Result<Self, PuzzleError> {
        let terrain = map.terrain();
        let kind = terrain
            .get(from)
            .filter(|&&kind| kind != Terrain::Blocked)
            .ok_or(PuzzleError::BlockedStart(from))?;
        let may_connect = terrain.get(to).ok_or(PuzzleError::GoalOffBoard(to))? == kind;
        let point = |cell: Cell| Point::at(cell.row() as i64, cell.column() as i64, terrain.width());
        let step = |(down, right): (i16, i16)| Point::at(down.into(), right.into(), terrain.width());
        let steps = Compass::ALL.map(|direction| step(direction.offset()));
        Ok(Self {
            map: map.clone(),
            steps,
            moves: Moves::Eight,
            from: point(from),
            to: point(to),
            may_connect,
        })
    }

    /// As [`new`](Self::new), but a search does not give up at once where `to` is blocked or of another kind than
    /// `from`. So A* finds the [`nearest_path`](statewalk::Outcome::nearest_path), as after a click on a wall.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn towards(map: &Map, from: Cell, to: Cell) -> Result<Self, PuzzleError> {
        Ok(Self { may_connect: true, ..Self::new(map, from, to)? })
    }

    /// The same query, with these `moves`.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The directions that the mover may take.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cell that the route begins in.
    pub fn origin(&self) -> Cell {
        self.from.cell()
    }

    /// The cell that the route ends in.
    pub fn destination(&self) -> Cell {
        self.to.cell()
    }

    /// The cost to the destination if all were plain ground. It is consistent. With four moves it is the Manhattan
    /// distance, since a diagonal then takes two steps.
    #[inline]
    pub fn octile(&self, point: &Point) -> f64 {
        self.distance(*point, self.to)
    }

    /// As [`octile`](Self::octile), from the origin to `point`, for searching backwards.
    #[inline]
    pub fn octile_from_start(&self, point: &Point) -> f64 {
        self.distance(*point, self.from)
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: Point, to: Point) -> f64 {
        let (down, right) = from.offset_to(to);
        let (rows, columns) = (down.abs(), right.abs());
        let diagonal = if self.moves == Moves::Eight { SQRT_2 } else { 2.0 };
        f64::from((rows - columns).abs()) + diagonal * f64::from(rows.min(columns))
    }

    /// The point so many `steps` away, which must be on the map.
    #[inline(always)]
    pub(super) fn moved(&self, point: Point, direction: Compass, steps: usize) -> Point {
        point.plus(self.steps[direction as usize], steps)
    }

    /// Whether the terrain allows a step from `point`, whatever the moves.
    #[inline(always)]
    pub(super) fn is_open(&self, point: Point, direction: Compass) -> bool {
        self.map.exits[point.index()] & direction.bit() != 0
    }

    /// Emits each step from `point`, at its length times the cost of the cell that `payer` picks from the one reached.
    #[inline(always)]
    fn steps(&self, point: Point, payer: impl Fn(Point) -> Point, mut emit: impl FnMut(Compass, Point, f64)) {
        let allowed = if self.moves == Moves::Eight { u8::MAX } else { STRAIGHT };
        let mut exits = self.map.exits[point.index()] & allowed;
        if let Some(costs) = self.map.costs() {
            while exits != 0 {
                let direction = Compass::North.turned(exits.trailing_zeros() as usize);
                let next = self.moved(point, direction, 1);
                emit(direction, next, direction.length() * f64::from(costs[payer(next).index()]));
                exits &= exits - 1;
            }
            return;
        }
        // Written out, since the compiler would not unroll a loop around `emit`.
        macro_rules! steps {
            ($($direction:ident),*) => {$(
                let direction = Compass::$direction;
                if exits & direction.bit() != 0 {
                    emit(direction, self.moved(point, direction, 1), direction.length());
                }
            )*};
        }
        steps!(North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest);
    }
}

impl SearchProblem for Grid {
    type State = Point;
    type Action = Compass;
    type Cost = f64;

    fn start(&self) -> Point {
        self.from
    }

    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        *point == self.to
    }

    #[inline]
    fn successors(&self, point: &Point, emit: impl FnMut(Compass, Point, f64)) {
        self.steps(*point, |next| next, emit);
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        Some(self.map.exits.len())
    }

    #[inline]
    fn dense_index(&self, point: &Point) -> usize {
        point.index()
    }

    #[inline]
    fn is_dead_end(&self, _point: &Point) -> bool {
        !self.may_connect
    }

    #[inline]
    fn undoes(&self, action: &Compass, previous: &Compass) -> bool {
        action.opposite() == *previous
    }
}

impl Reversible for Grid {
    fn goals(&self, mut emit: impl FnMut(Point)) {
        emit(self.to);
    }

    #[inline]
    fn predecessors(&self, point: &Point, mut emit: impl FnMut(Compass, Point, f64)) {
        self.steps(*point, |_| *point, |direction, before, cost| emit(direction.opposite(), before, cost));
    }
}

/// Every step has a step back. On a map that [has costs](Map::has_costs), it may cost another amount.
impl Undirected for Grid {}
