//! Follows the pieces and the squares through the states of a plan.

use super::scene::{Fault, Kind, Scene};
use super::{Board, Cell, Piece, Role, walk};

/// The squares that one plan may look up in scans of the whole board. Between scans, only those under a
/// mover are watched, which is where most change happens.
const SCANNED_SQUARES: usize = 1 << 20;

/// The cells that the routes of one plan's walker may be searched among.
const WALKED_CELLS: u64 = 1 << 20;
/// Where states do not follow from each other, up to so many of the start's items are watched in each.
const WATCHED_ITEMS: usize = 1024;

/// Puts the state after so many steps on a board.
pub(crate) type Steps<'a> = &'a dyn Fn(usize, &mut Board<'_>);

/// What a plan does to a board.
pub(crate) struct Motion {
    pub(crate) steps: usize,
    /// The pieces were looked at after every so many steps, and after the last.
    pub(crate) stride: usize,
    pub(crate) tracks: Vec<Track>,
    pub(crate) changes: Vec<Change>,
    /// Each step in which the walker walks, and the cells that it enters.
    pub(crate) walks: Vec<(usize, Vec<Cell>)>,
}

/// Where one piece goes.
pub(crate) struct Track {
    pub(crate) role: Role,
    /// Each step after which the piece is somewhere else, and its cells: none if it has left the board.
    pub(crate) places: Vec<(usize, Vec<Cell>)>,
}

/// A square that a step changes.
pub(crate) struct Change {
    pub(crate) step: usize,
    pub(crate) cell: Cell,
    pub(crate) from: Kind,
    pub(crate) to: Kind,
}

impl Track {
    /// Its cells at the end.
    pub(crate) fn end(&self) -> &[Cell] {
        self.places.last().map_or(&[], |(_, cells)| cells)
    }

    /// Whether its route is drawn. A mover that jumps from piece to piece would only cross their trails.
    pub(crate) fn leaves_trail(&self, scene: &Scene, stride: usize) -> bool {
        let jumps = || self.route().zip(self.route().skip(1)).any(|(from, to)| distance(from, to) > stride);
        self.role == Role::Plain || (self.role == Role::Mover && !(scene.has(&Role::Plain) && jumps()))
    }

    /// Its first cell at each place.
    pub(crate) fn route(&self) -> impl Iterator<Item = Cell> {
        self.places.iter().filter_map(|(_, cells)| cells.first().copied())
    }
}

impl Motion {
    /// Follows `steps` steps from `scene`, and keeps at most `most_places` places of a piece after its first.
    pub(crate) fn of(
        scene: &Scene,
        steps: usize,
        draw: Steps<'_>,
        most_places: usize,
    ) -> Result<Self, Fault> {
        let mut motion = Self::watching(scene, steps, draw, steps.div_ceil(most_places).max(1), &[])?;
        if motion.stride == 1 {
            motion.find_walks(scene, draw)?;
        }
        Ok(motion)
    }

    /// As `of`, for states in any order, of which the first is the start. Its steps are their indices.
    pub(crate) fn of_states(scene: &Scene, last: usize, draw: Steps<'_>) -> Result<Self, Fault> {
        let items = scene.cells().zip(&scene.squares).filter(|&(_, &kind)| kind == Kind::Item);
        Self::watching(scene, last, draw, 1, &Vec::from_iter(items.map(|(cell, _)| cell).take(WATCHED_ITEMS)))
    }

    fn find_walks(&mut self, scene: &Scene, draw: Steps<'_>) -> Result<(), Fault> {
        let Some(walker) = self.tracks.iter().find(|track| track.role == Role::Walker) else { return Ok(()) };
        let mut expansions = WALKED_CELLS;
        for ((_, from), (step, to)) in walker.places.iter().zip(&walker.places[1..]) {
            let Some((&from, &to)) = from.first().zip(to.first()) else { continue };
            let (before, after) =
                (|board: &mut Board<'_>| draw(step - 1, board), |board: &mut Board<'_>| draw(*step, board));
            let pieces = [scene.pieces_of(&before)?, scene.pieces_of(&after)?];
            scene.read(&before, &mut |squares| {
                let ground = ((scene.height, scene.width), squares);
                let route = walk::route((from, to), ground, [&pieces[0], &pieces[1]], &mut expansions);
                self.walks.extend(route.map(|route| (*step, route)));
            });
        }
        Ok(())
    }

    /// `always` has cells to look at in every state, beside those under a mover.
    fn watching(
        scene: &Scene,
        steps: usize,
        draw: Steps<'_>,
        stride: usize,
        always: &[Cell],
    ) -> Result<Self, Fault> {
        let scan_stride = steps.saturating_mul(scene.squares.len()).div_ceil(SCANNED_SQUARES);
        let mut motion = Self { steps, stride, tracks: Vec::new(), changes: Vec::new(), walks: Vec::new() };
        motion.follow(0, scene.pieces.clone());
        let (mut squares, has_mover) = (scene.squares.clone(), scene.has(&Role::Mover));
        let mut watched = movers_cells(&scene.pieces);
        for step in 1..=steps {
            let is_due = |stride| step % stride == 0 || step == steps;
            if !(has_mover || is_due(stride) || is_due(scan_stride)) {
                continue;
            }
            let draw = |board: &mut Board<'_>| draw(step, board);
            let pieces = scene.pieces_of(&draw)?;
            let left = std::mem::replace(&mut watched, movers_cells(&pieces));
            scene.read(&draw, &mut |square| {
                let mut note = |cell: Cell| {
                    let to = square(cell.0, cell.1).into();
                    let from = std::mem::replace(&mut squares[scene.index(cell)], to);
                    motion.changes.extend((from != to).then_some(Change { step, cell, from, to }));
                };
                left.iter().chain(&watched).chain(always).copied().for_each(&mut note);
                if is_due(scan_stride) {
                    scene.cells().for_each(note);
                }
            });
            if is_due(stride) {
                motion.follow(step, pieces);
            }
        }
        Ok(motion)
    }

    /// Gives each piece to a track: its own if it has stayed, or else the nearest that it could continue.
    fn follow(&mut self, step: usize, mut pieces: Vec<Piece>) {
        let mut left_behind: Vec<&mut Track> = Vec::new();
        for track in self.tracks.iter_mut().filter(|track| !track.end().is_empty()) {
            match pieces.iter().position(|piece| piece.cells == track.end() && piece.role == track.role) {
                Some(stayed) => drop(pieces.remove(stayed)),
                None => left_behind.push(track),
            }
        }
        let mut begun = Vec::new();
        for Piece { role, cells } in pieces {
            let candidates = left_behind.iter().enumerate().filter(|(_, track)| track.role == role);
            let remoteness = |end: &[Cell]| (end.len() != cells.len(), distance(end[0], cells[0]));
            match candidates.min_by_key(|(_, track)| remoteness(track.end())).map(|(index, _)| index) {
                Some(nearest) => left_behind.remove(nearest).places.push((step, cells)),
                None => begun.push(Track { role, places: vec![(step, cells)] }),
            }
        }
        left_behind.into_iter().for_each(|track| track.places.push((step, Vec::new())));
        self.tracks.extend(begun);
    }

    /// The cells that lose an item, in that order.
    pub(crate) fn collected(&self) -> impl Iterator<Item = Cell> {
        self.changes.iter().filter(|change| change.from == Kind::Item).map(|change| change.cell)
    }
}

fn movers_cells(pieces: &[Piece]) -> Vec<Cell> {
    pieces.iter().filter(|piece| piece.role == Role::Mover).flat_map(|piece| &piece.cells).copied().collect()
}

/// In a king's moves.
pub(crate) fn distance(from: Cell, to: Cell) -> usize {
    from.0.abs_diff(to.0).max(from.1.abs_diff(to.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    fn motion(steps: usize, draw: Steps<'_>) -> Motion {
        Motion::of(&Scene::of(&|board| draw(0, board)).unwrap(), steps, draw, 1000).unwrap()
    }

    #[test]
    fn pieces_that_look_alike_keep_their_tracks_in_whatever_order_they_are_drawn() {
        let states: [&[usize]; 4] = [&[1, 5], &[5, 2], &[6, 3], &[6]];
        let motion = motion(3, &|step, board| {
            board.squares(1, 8, |_, _| Square::Floor);
            states[step].iter().for_each(|&column| board.piece([(0, column)]));
        });
        let columns = |track: &Track| track.route().map(|(_, column)| column).collect::<Vec<_>>();
        assert_eq!(motion.tracks.iter().map(columns).collect::<Vec<_>>(), [vec![1, 2, 3], vec![5, 6]]);
        assert!(motion.tracks[0].end().is_empty());
    }

    #[test]
    fn on_a_huge_board_a_change_under_the_mover_has_its_step_and_any_other_is_seen_by_the_end() {
        let motion =
            motion(9, &|step, board| {
                let has_item = |cell| (cell == (0, 4) && step < 4) || (cell == (900, 900) && step < 2);
                board.squares(1024, 1024, |r, c| {
                    if has_item((r, c)) { Square::Item("coin") } else { Square::Floor }
                });
                board.mover([(0, step)]);
            });
        let changes: Vec<_> = motion.changes.iter().map(|change| (change.step, change.cell)).collect();
        assert_eq!(changes, [(4, (0, 4)), (9, (900, 900))]);
    }
}
