//! Draws one board and the routes across it. The unit is one cell.

use super::corners::simplified;
use super::figure::{FLOOR, Figure, ITEM, MOST_PIXELS, MOVER, PIECE, ROUTE};
use super::ground;
use crate::board::motion::{Motion, Steps, Track};
use crate::board::scene::{Fault, Kind, Scene};
use crate::board::{Cell, Role};

const MOST_CELL_PIXELS: f64 = 48.0;
/// From this size a cell has room for a number or an outline.
const ROOMY_CELL_PIXELS: f64 = 16.0;
const BODY_WIDTH: f64 = 0.55;
/// A longer route is thinned while it is read, which bounds the memory that it takes.
const MOST_PLACES: usize = 1 << 20;
const MOST_ROUTE_POINTS: usize = 20_000;
/// More faint copies of a mover would make a blot, and a large file.
const MOST_BODIES: usize = 8000;

pub(super) fn draw(scene: &Scene, steps: usize, draw: Steps<'_>) -> Result<Figure, Fault> {
    let (height, width) = (scene.height, scene.width);
    let motion = Motion::of(scene, steps, draw, MOST_PLACES)?;
    let pixels = (MOST_PIXELS as f64 / width.max(height) as f64).min(MOST_CELL_PIXELS);
    let is_roomy = pixels >= ROOMY_CELL_PIXELS;
    let (line_width, end_width) = ((2.0 / pixels).max(0.12), (10.0 / pixels).max(BODY_WIDTH));

    let mut marks = if is_roomy { rulings(width, height) + &bodies(&motion) } else { String::new() };
    let trails: Vec<&Track> =
        motion.tracks.iter().filter(|track| track.leaves_trail(scene, motion.stride)).collect();
    let most_points = (MOST_ROUTE_POINTS / trails.len().max(1)).max(2);
    marks.extend(trails.iter().map(|track| line(&simplified(track.route(), most_points), ROUTE, line_width)));
    marks.extend(scene.goals.iter().map(|goal| line(goal, ROUTE, end_width)));
    marks.extend(scene.pieces.iter().map(|piece| {
        line(
            &piece.cells,
            if matches!(piece.role, Role::Mover | Role::Walker) { MOVER } else { PIECE },
            end_width,
        )
    }));
    if is_roomy {
        marks += &item_dots(scene, &motion);
    }
    let ground = ground::draw(scene, is_roomy);
    let elements = format!(
        r#"<g transform="scale({pixels})">
<svg width="{width}" height="{height}" shape-rendering="crispEdges">
<rect width="{width}" height="{height}" fill="{FLOOR}"/>
{ground}</svg>
<g transform="translate(.5 .5)" fill="none" stroke-linecap="round" stroke-linejoin="round">
{marks}</g>
</g>
"#
    );
    Ok(Figure { width: width as f64 * pixels, height: height as f64 * pixels, elements })
}

/// Through one cell it is a dot.
fn line(cells: &[Cell], colour: &str, width: f64) -> String {
    let points: Vec<String> = cells.iter().map(|(row, column)| format!("{column},{row}")).collect();
    let Some(first) = points.first() else { return String::new() };
    format!("<path d=\"M{first}L{}\" stroke=\"{colour}\" stroke-width=\"{width:.2}\"/>\n", points.join(" "))
}

/// The lines between cells.
fn rulings(width: usize, height: usize) -> String {
    let across = (1..height).map(|row| format!("M-.5 {}.5h{width}", row - 1));
    let down = (1..width).map(|column| format!("M{}.5 -.5v{height}", column - 1));
    format!("<path stroke=\"#fff\" stroke-width=\".04\" d=\"{}\"/>\n", across.chain(down).collect::<String>())
}

/// A faint copy of a long mover at each step, which shows its rotations.
fn bodies(motion: &Motion) -> String {
    let places =
        motion.tracks.iter().filter(|track| track.role == Role::Mover).flat_map(|track| &track.places);
    let long: Vec<_> = places.map(|(_, cells)| cells).filter(|cells| cells.len() > 1).collect();
    let every = long.iter().map(|cells| cells.len() / 2).sum::<usize>().div_ceil(MOST_BODIES).max(1);
    let lines: String = long.iter().step_by(every).map(|cells| line(cells, ROUTE, BODY_WIDTH)).collect();
    format!("<g stroke-opacity=\".16\">\n{lines}</g>\n")
}

/// A dot on each item, numbered in the order in which they go.
fn item_dots(scene: &Scene, motion: &Motion) -> String {
    let collected: Vec<Cell> = motion.collected().collect();
    let dot = |(row, column): Cell| {
        let turn = collected.iter().position(|&other| other == (row, column));
        let number = turn.map(|turn| (turn + 1).to_string()).unwrap_or_default();
        // Browsers round a font size that is under one unit, so the text is scaled down from a larger one.
        format!(
            "<g transform=\"translate({column} {row})scale(.025)\"><circle r=\"{}\" fill=\"{ITEM}\"/>\
             <text y=\"5\" font-size=\"15\" fill=\"#fff\">{number}</text></g>\n",
            10 + 2 * number.len()
        )
    };
    scene.cells().filter(|&cell| scene.squares[scene.index(cell)] == Kind::Item).map(dot).collect()
}
