//! Draws a board's walls, water, rough floor and items, in the smallest blocks that keep the file small.

use super::figure::{ITEM, MUD, WALL, WATER};
use crate::board::blocks::{Blocks, Ground, ROUGH, SHADES};
use crate::board::scene::{Kind, Scene};

const MOST_RUNS: usize = 40_000;

/// Blocks side by side that have one shade.
struct Run {
    row: usize,
    column: usize,
    length: usize,
    shade: u8,
}

/// The unit is one cell. Items are left out if they are to have dots of their own.
pub(super) fn draw(scene: &Scene, has_item_dots: bool) -> String {
    let mut most_blocks = 1024;
    loop {
        let blocks = Blocks::covering(scene, most_blocks);
        let ground = Ground::of(scene, blocks);
        let [water, rough, items, walls] = [Kind::Water, ROUGH, Kind::Item, Kind::Wall]
            .map(|kind| runs(&ground.shades(kind), blocks.columns));
        if water.len() + rough.len() + items.len() + walls.len() <= MOST_RUNS {
            let items = if has_item_dots { &[] } else { &items[..] };
            let paths =
                [painted(&water, WATER), painted(&rough, MUD), painted(items, ITEM), painted(&walls, WALL)]
                    .concat();
            return format!("<g transform=\"scale({})\">\n{paths}</g>\n", blocks.scale);
        }
        most_blocks = most_blocks * 2 / 3;
    }
}

fn runs(shades: &[u8], columns: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    for (row, shades) in shades.chunks(columns).enumerate() {
        let mut column = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            if run[0] > 0 {
                runs.push(Run { row, column, length: run.len(), shade: run[0] });
            }
            column += run.len();
        }
    }
    runs
}

fn painted(runs: &[Run], colour: &str) -> String {
    let path = |shade: u8| {
        let outline = |Run { row, column, length, .. }: &Run| format!("M{column} {row}h{length}v1H{column}z");
        let outlines: String = runs.iter().filter(|run| run.shade == shade).map(outline).collect();
        let opacity = f64::from(shade) / f64::from(SHADES);
        (!outlines.is_empty())
            .then(|| format!("<path fill=\"{colour}\" fill-opacity=\"{opacity:.2}\" d=\"{outlines}\"/>\n"))
    };
    (1..=SHADES).filter_map(path).collect()
}
