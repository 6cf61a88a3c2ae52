//! Reduces a route to the points that a picture needs.

use crate::board::Cell;
use crate::board::motion::distance;

/// The ends and corners of a route. While they are more than `most`, which is at least 2,
/// those close to the point before are dropped too.
pub(super) fn simplified(route: impl IntoIterator<Item = Cell>, most: usize) -> Vec<Cell> {
    let mut cells = corners(route);
    let mut reach = 1;
    while cells.len() > most {
        let end = cells.pop();
        cells.dedup_by(|a, b| distance(*a, *b) <= reach);
        cells.extend(end);
        reach += reach.div_ceil(2);
    }
    cells
}

fn corners(route: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut corners = Vec::new();
    for cell in route {
        match &mut corners[..] {
            [.., last] if *last == cell => {}
            [.., before, last] if is_straight(*before, *last, cell) => *last = cell,
            _ => corners.push(cell),
        }
    }
    corners
}

fn is_straight(first: Cell, middle: Cell, last: Cell) -> bool {
    let heading = |from: Cell, to: Cell| (to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64);
    let (a, b) = (heading(first, middle), heading(middle, last));
    a.0 * b.1 == a.1 * b.0 && a.0 * b.0 + a.1 * b.1 > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_run_is_one_line_and_a_turn_back_is_kept() {
        let cells = [(0, 0), (0, 1), (0, 1), (0, 2), (0, 1), (1, 2), (2, 3)];
        assert_eq!(simplified(cells, 10), [(0, 0), (0, 2), (0, 1), (2, 3)]);
    }

    #[test]
    fn two_different_jumps_of_a_knight_are_not_one_line() {
        assert_eq!(simplified([(0, 0), (1, 2), (3, 3), (5, 4)], 10), [(0, 0), (1, 2), (5, 4)]);
    }

    #[test]
    fn a_long_staircase_is_thinned_and_keeps_its_ends() {
        for most in [2, 100] {
            let route = simplified((0..=4000_usize).map(|step| (step / 2, step.div_ceil(2))), most);
            assert!((most / 2..=most).contains(&route.len()), "{}", route.len());
            assert_eq!((route[0], route[route.len() - 1]), ((0, 0), (2000, 2000)));
        }
    }
}
