//! The rules. A step is a whole push, so positions that differ only by a walk are one state.

use std::collections::VecDeque;
use std::fmt;
use std::hash::{Hash, Hasher};

use statewalk::SearchProblem;

use crate::spots::{Spot, Spots};

/// A row and a column.
pub(crate) type Cell = (usize, usize);

/// Opposite directions differ in their last bit.
pub(crate) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UP", (-1, 0)), ("DOWN", (1, 0)), ("LEFT", (0, -1)), ("RIGHT", (0, 1))];

pub(crate) struct Level {
    pub(crate) title: Option<String>,
    pub(crate) walls: Vec<Vec<bool>>,
    pub(crate) goals: Spots,
    floor: Vec<Cell>,
    /// For each spot and direction, the spot there.
    neighbours: Vec<[Option<Spot>; 4]>,
    /// For each goal and spot, the pushes that take a lone box from the spot to the goal, if any do.
    pub(crate) pushes: Vec<Vec<Option<u32>>>,
    /// The spots from which a box can reach a goal.
    alive: Spots,
    boxes: Spots,
    player: Spot,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) boxes: Spots,
    /// The first spot that the player can walk to, which stands for all of them.
    region: Spot,
    /// Where the last push left the player. It is for drawing, and no part of the state's identity.
    pub(crate) player: Spot,
}

/// The cell of a box, and the index of the direction in which it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Push(Cell, usize);

impl SearchProblem for Level {
    type State = Position;
    type Action = Push;
    type Cost = u32;

    fn start(&self) -> Position {
        self.position(self.boxes, self.player)
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    fn successors(
        &self,
        &Position { boxes, player, .. }: &Position,
        mut emit: impl FnMut(Push, Position, u32),
    ) {
        let reach = self.reach(boxes, player);
        for from in boxes.iter() {
            for direction in 0..4 {
                let behind = self.next(from, direction ^ 1).filter(|&spot| reach.has(spot));
                let ahead = self.next(from, direction).filter(|&to| self.alive.has(to) && !boxes.has(to));
                if let (Some(_), Some(to)) = (behind, ahead) {
                    let moved = boxes.toggled(from).toggled(to);
                    emit(Push(self.cell(from), direction), self.position(moved, from), 1);
                }
            }
        }
    }
}

impl Level {
    /// `floor` is sorted, has no more cells than a [`Spot`] can number, and holds all the other cells given.
    pub(crate) fn new(
        walls: Vec<Vec<bool>>,
        floor: Vec<Cell>,
        goals: &[Cell],
        boxes: &[Cell],
        player: Cell,
    ) -> Self {
        let spot = |cell: Cell| floor.binary_search(&cell).ok().map(|index| index as Spot);
        let spots = |cells: &[Cell]| cells.iter().filter_map(|&cell| spot(cell)).collect();
        let mut level = Self {
            title: None,
            walls,
            goals: spots(goals),
            neighbours: floor.iter().map(|&cell| around(cell).map(spot)).collect(),
            pushes: Vec::new(),
            alive: Spots::default(),
            boxes: spots(boxes),
            player: spot(player).expect("the player is on the floor"),
            floor,
        };
        level.pushes = level.goals.iter().map(|goal| level.pushes_to(goal)).collect();
        let is_alive = |&spot: &usize| level.pushes.iter().any(|pushes| pushes[spot].is_some());
        level.alive = (0..level.floor.len()).filter(is_alive).map(|spot| spot as Spot).collect();
        level
    }

    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        self.floor[usize::from(spot)]
    }

    fn next(&self, spot: Spot, direction: usize) -> Option<Spot> {
        self.neighbours[usize::from(spot)][direction]
    }

    fn position(&self, boxes: Spots, player: Spot) -> Position {
        Position { boxes, region: self.reach(boxes, player).iter().next().unwrap_or(player), player }
    }

    /// The spots that the player can walk to.
    fn reach(&self, boxes: Spots, player: Spot) -> Spots {
        let (mut reach, mut stack, mut height) =
            (Spots::default().toggled(player), [player; Spots::CAPACITY], 1);
        while height > 0 {
            height -= 1;
            for next in self.neighbours[usize::from(stack[height])].into_iter().flatten() {
                if !boxes.has(next) && !reach.has(next) {
                    (reach, stack[height], height) = (reach.toggled(next), next, height + 1);
                }
            }
        }
        reach
    }

    /// Pulls a box away from `goal`, which takes room for the player beyond it.
    fn pushes_to(&self, goal: Spot) -> Vec<Option<u32>> {
        let mut pushes = vec![None; self.floor.len()];
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((spot, count)) = queue.pop_front() {
            if pushes[usize::from(spot)].is_none() {
                pushes[usize::from(spot)] = Some(count);
                let pulled = |way| self.next(spot, way).filter(|&next| self.next(next, way).is_some());
                queue.extend((0..4).filter_map(pulled).map(|next| (next, count + 1)));
            }
        }
        pushes
    }
}

/// The cells beside `cell`. Beyond the top or the left edge, they wrap round to cells that no level has.
pub(crate) fn around((row, column): Cell) -> [Cell; 4] {
    DIRECTIONS.map(|(_, (down, right))| (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.boxes, self.region) == (other.boxes, other.region)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.boxes, self.region).hash(hasher);
    }
}

impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self((row, column), direction) = *self;
        write!(f, "{row},{column} {}", DIRECTIONS[direction].0)
    }
}
