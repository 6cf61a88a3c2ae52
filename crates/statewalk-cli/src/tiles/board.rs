//! What a packed puzzle's board looks like, and why it may have no plan.

use statewalk::{Reversible, SearchProblem};
use statewalk_puzzles::tiles::{Layout, Packing, Position, Tiles};

use super::goal::NAMES;

/// A board's height and width.
pub(super) type Size = (usize, usize);

pub(super) fn size<W: Packing>(tiles: &Tiles<W>) -> Size {
    let layout = unpacked(tiles, tiles.start());
    (layout.board().height(), layout.board().width())
}

pub(super) fn unpacked<W: Packing>(tiles: &Tiles<W>, position: Position<W>) -> Layout {
    tiles.layout(position).expect("the position is one of this puzzle's")
}

pub(super) fn goal_of<W: Packing>(tiles: &Tiles<W>) -> Layout {
    let mut goal = tiles.start();
    tiles.goals(|position| goal = position);
    unpacked(tiles, goal)
}

/// A line for each row, with `blank` for the blank.
pub(super) fn rows(layout: &Layout, blank: &str) -> Vec<String> {
    let width = if layout.board().cells().len() > 10 { 2 } else { 1 };
    let tile = |&tile: &u8| if tile == 0 { format!("{blank:>width$}") } else { format!("{tile:>width$}") };
    layout.board().rows().map(|row| row.iter().map(tile).collect::<Vec<_>>().join(" ")).collect()
}

pub(super) fn start_beside_goal<W: Packing>(tiles: &Tiles<W>) -> String {
    let [start, goal] = [unpacked(tiles, tiles.start()), goal_of(tiles)].map(|layout| rows(&layout, "·"));
    let middle = (start.len() - 1) / 2;
    let line =
        |(row, (start, goal))| format!("{start}   {}   {goal}\n", if row == middle { '→' } else { ' ' });
    start.iter().zip(&goal).enumerate().map(line).collect()
}

pub(super) fn why_unsolvable<W: Packing>(tiles: &Tiles<W>) -> Option<String> {
    let layout = unpacked(tiles, tiles.start());
    let (height, width) = size(tiles);
    let reachable: Vec<_> =
        NAMES.into_iter().filter(|&(_, goal)| layout.can_reach(goal)).map(|(name, _)| name).collect();
    tiles.is_dead_end(&tiles.start()).then(|| match reachable.join(" or ") {
        _ if height.min(width) == 1 => "in a single line, tiles cannot pass each other".to_owned(),
        names if !names.is_empty() => {
            format!("the board has the wrong parity for this goal; --goal {names} would do")
        }
        _ => "the board has the wrong parity, as if two tiles had been swapped".to_owned(),
    })
}
