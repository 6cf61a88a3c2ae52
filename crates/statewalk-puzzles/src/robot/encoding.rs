//! The robot's states as bytes: the row and the column, and then a bit for each dirty cell that is cleaned.

use super::{Robot, Square, State};
use crate::cell::Cell;

impl Robot {
    /// Appends `state` to `out`, to send or store it. Equal states have equal bytes.
    pub fn encode_state(&self, state: &State, out: &mut Vec<u8>) {
        out.extend([state.spot().row, state.spot().column].map(u16::to_le_bytes).as_flattened());
        let (first, count) = (out.len(), self.site.dirt.len());
        out.resize(first + count.div_ceil(8), 0);
        for number in (0..count).filter(|&number| !state.has_dirt(number)) {
            out[first + number / 8] |= 1 << (number % 8);
        }
    }

    /// The state that [`encode_state`](Self::encode_state) wrote, or `None` if `bytes` are no state of this floor.
    pub fn decode_state(&self, bytes: &[u8]) -> Option<State> {
        let (&[r0, r1, c0, c1], cleaned) = bytes.split_first_chunk()?;
        let cell = Cell::new(u16::from_le_bytes([r0, r1]).into(), u16::from_le_bytes([c0, c1]).into());
        let count = self.site.dirt.len();
        if cleaned.len() != count.div_ceil(8) || *self.floor().get(cell)? == Square::Wall {
            return None;
        }
        let numbers = (0..count).filter(|number| cleaned[number / 8] >> (number % 8) & 1 == 1);
        Some(numbers.fold(self.site.start.at(cell.into()), |state, number| state.toggled(number)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn states_with_little_or_much_dirt_come_back_from_their_bytes() {
        for side in [3, 12] {
            let floor = Board::new(side, side, vec![Square::Dirty; side * side]).unwrap();
            let robot = Robot::new(floor, Cell::new(1, 2)).unwrap();
            let mut state = statewalk::SearchProblem::start(&robot);
            for number in (0..side * side).step_by(2) {
                state = state.toggled(number);
                let mut bytes = Vec::new();
                robot.encode_state(&state, &mut bytes);
                assert_eq!(robot.decode_state(&bytes), Some(state.clone()));
                assert_eq!(robot.decode_state(&bytes[1..]), None);
            }
        }
    }
}
