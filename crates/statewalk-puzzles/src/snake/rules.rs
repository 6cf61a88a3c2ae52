//! How the snake moves.

use statewalk::{Reversible, SearchProblem};

use super::{Move, Pose, Snake};
use crate::board::Board;

// The bits of `Snake::room`, for a flat snake. Those for an upright one are one place higher.
const FITS: u8 = 1;
const RIGHT: u8 = 4;
const DOWN: u8 = 16;
const ROTATE: u8 = 64;

impl SearchProblem for Snake {
    type State = Pose;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Pose {
        Pose(0)
    }

    #[inline]
    fn is_goal(&self, pose: &Pose) -> bool {
        *pose == self.target
    }

    #[inline]
    fn successors(&self, &pose: &Pose, mut emit: impl FnMut(Move, Pose, u32)) {
        let room = self.room_at(pose);
        if room & RIGHT != 0 {
            emit(Move::Right, Pose(pose.0 + 2), 1);
        }
        if room & DOWN != 0 {
            emit(Move::Down, Pose(pose.0 + 2 * self.width), 1);
        }
        if room & ROTATE != 0 {
            let rotation = if pose.is_upright() { Move::Counterclockwise } else { Move::Clockwise };
            emit(rotation, Pose(pose.0 ^ 1), self.rotation_cost);
        }
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        Some(2 * self.room.len())
    }

    #[inline]
    fn dense_index(&self, pose: &Pose) -> usize {
        pose.0 as usize
    }

    #[inline]
    fn undoes(&self, action: &Move, previous: &Move) -> bool {
        matches!(
            (action, previous),
            (Move::Clockwise, Move::Counterclockwise) | (Move::Counterclockwise, Move::Clockwise)
        )
    }
}

impl Reversible for Snake {
    fn goals(&self, mut emit: impl FnMut(Pose)) {
        if self.fits(self.target) {
            emit(self.target);
        }
    }

    #[inline]
    fn predecessors(&self, &pose: &Pose, mut emit: impl FnMut(Move, Pose, u32)) {
        let fitting = |offset| pose.0.checked_sub(offset).map(Pose).filter(|&before| self.fits(before));
        if let Some(left) = fitting(2).filter(|_| !(pose.0 / 2).is_multiple_of(self.width)) {
            emit(Move::Right, left, 1);
        }
        if let Some(above) = fitting(2 * self.width) {
            emit(Move::Down, above, 1);
        }
        if self.room_at(pose) & ROTATE != 0 {
            let rotation = if pose.is_upright() { Move::Clockwise } else { Move::Counterclockwise };
            emit(rotation, Pose(pose.0 ^ 1), self.rotation_cost);
        }
    }
}

impl Snake {
    #[inline]
    fn fits(&self, pose: Pose) -> bool {
        self.room_at(pose) & FITS != 0
    }

    #[inline]
    fn room_at(&self, pose: Pose) -> u8 {
        self.room[pose.tail()] >> u8::from(pose.is_upright())
    }
}

pub(super) fn room_of(walls: &Board<bool>) -> Vec<u8> {
    let (height, width) = (walls.height(), walls.width());
    let mut room = Vec::with_capacity(height * width);
    for row in 0..height {
        room.extend((0..width).map(|column| {
            let free = |down: usize, right: usize| {
                row + down < height
                    && column + right < width
                    && !walls.cells()[(row + down) * width + column + right]
            };
            let (flat, upright) = (free(0, 0) & free(0, 1), free(0, 0) & free(1, 0));
            // Shifting sideways sweeps the same square as rotating.
            let square = flat & upright & free(1, 1);
            let bits = |fits, right, down| {
                (u8::from(fits) * FITS)
                    | (u8::from(right) * RIGHT)
                    | (u8::from(down) * DOWN)
                    | (u8::from(square) * ROTATE)
            };
            bits(flat, flat & free(0, 2), square) | bits(upright, square, upright & free(2, 0)) << 1
        }));
    }
    room
}
