//! Which tiles share a table, for each rectangle.

use super::PatternSize;

/// The rows of a board that is no taller than wide, with the blank's home first and a letter for each group.
/// Tiles that lie close together hinder each other most, so groups are compact. Where one group holds both
/// neighbours of the blank's home, its table also knows how a plan must end.
fn drawing(short: usize, long: usize, size: PatternSize) -> &'static str {
    match (short, long, size) {
        (1, _, _) => ".aaaa",
        (2, 2, _) => ".a aa",
        (2, 3, _) => ".aa aaa",
        (2, 4, _) => ".abb aabb",
        (2, 5, _) => ".aabb aaabb",
        (3, 3, _) => ".aa baa bbb",
        (3, 4, PatternSize::Small) => ".abb aabb cccc",
        (3, 4, PatternSize::Large) => ".abb aabb aabb",
        (3, 5, PatternSize::Small) => ".abbb aabbc aaccc",
        (3, 5, PatternSize::Large) => ".aabb caabb caabb",
        (4, 4, PatternSize::Small) => ".aaa aabb ccbb cccb",
        (4, 4, PatternSize::Large) => ".aab aabb aabb cccb",
        (4, 5, PatternSize::Small) => ".aabb caabb cddee cddee",
        (4, 5, PatternSize::Large) => ".aabb aabbb cccdd ccddd",
        (_, _, PatternSize::Small) => ".aabb caabb ccddd ceedf eefff",
        (_, _, PatternSize::Large) => ".aabb aabbb ccddd cceed ceeed",
    }
}

/// The home cells of each group, for a goal whose blank is on the cell `blank`.
///
/// The drawing is flipped to begin in the corner that is nearest to it. From there its blank slides home, which keeps
/// the groups as compact as it can.
pub(super) fn groups(height: usize, width: usize, blank: usize, size: PatternSize) -> Vec<Vec<u8>> {
    let rows: Vec<_> = drawing(height.min(width), height.max(width), size).split(' ').collect();
    let from_edge = |at: usize, home: usize, len: usize| if 2 * home < len { at } else { len - 1 - at };
    let from_corner = |cell: usize| {
        (from_edge(cell / width, blank / width, height), from_edge(cell % width, blank % width, width))
    };
    let home = from_corner(blank);
    let letter = |cell: usize| {
        let (row, column) = match from_corner(cell) {
            place if place == home => (0, 0),
            (row, 0) if row < home.0 => (row + 1, 0),
            (row, column) if row == home.0 && column < home.1 => (row, column + 1),
            place => place,
        };
        if height <= width { rows[row].as_bytes()[column] } else { rows[column].as_bytes()[row] }
    };
    (b'a'..=b'z')
        .map(|group| {
            (0..(height * width) as u8).filter(|&cell| letter(cell.into()) == group).collect::<Vec<_>>()
        })
        .take_while(|homes| !homes.is_empty())
        .collect()
}
