//! Draws a plan as a strip of small boards, with the pieces that have just moved marked.

use horrorshow::xml;

use super::figure::{
    FLOOR, Figure, INK, ITEM, MOST_PIXELS, MOVER, MUD, MUTED, PIECE, ROUTE, TILE, WALL, WATER, skipped,
};
use crate::board::motion::Steps;
use crate::board::scene::{Fault, Kind, Roughness, Scene};
use crate::board::{Cell, Piece, Role};
use crate::text::grouped;

const CELL: usize = 22;
const GAP: usize = 14;
const LABEL_HEIGHT: usize = 16;
const MOST_SIDE: usize = 40;
/// Of a longer plan only the beginning and the end are drawn.
const MOST_BOARDS: usize = 160;
const MOST_CELLS: usize = 6400;

/// Whether the board is small enough, and has more to show than a route can.
pub(super) fn suits(scene: &Scene) -> bool {
    let is_one_mover = matches!(&scene.pieces[..], [Piece { role: Role::Mover, .. }]);
    !is_one_mover && scene.width.max(scene.height) <= MOST_SIDE
}

pub(super) fn draw(scene: &Scene, steps: usize, draw: Steps<'_>) -> Result<Figure, Fault> {
    let frames = frames(scene, steps, draw)?;
    let (across, down) = (scene.width * CELL + GAP, scene.height * CELL + LABEL_HEIGHT + GAP);
    let per_row = (MOST_PIXELS / across).min(frames.len());
    let placed = frames.iter().enumerate().map(|(index, frame)| {
        let (x, y) = (index % per_row * across, index / per_row * down);
        format!("<g transform=\"translate({x} {y})\" font-size=\"11\">{frame}</g>\n")
    });
    Ok(Figure {
        width: (per_row * across - GAP) as f64,
        height: (frames.len().div_ceil(per_row) * down - GAP) as f64,
        elements: placed.collect(),
    })
}

fn frames(scene: &Scene, steps: usize, draw: Steps<'_>) -> Result<Vec<String>, Fault> {
    let skipped = skipped(steps + 1, MOST_BOARDS.min(MOST_CELLS / scene.squares.len()));
    let label = |y: usize, text: &str| {
        format!(r#"<text x="{}" y="{y}" fill="{MUTED}">{text}</text>"#, scene.width * CELL / 2 - 1)
    };
    let mut frames = Vec::new();
    for step in (0..=steps).filter(|step| !skipped.contains(step)) {
        if step > 0 && step == skipped.end {
            frames.push(label(scene.height * CELL / 2, &format!("{} more", grouped(skipped.len()))));
        }
        let before = scene.pieces_of(&|board| draw(step.saturating_sub(1), board))?;
        let now = Scene::of(&|board| draw(step, board))?;
        let cells: String = now.cells().map(|cell| square(&now, cell, &before)).collect();
        let caption = if step == 0 { "start".to_owned() } else { grouped(step) };
        frames.push(cells + &label(scene.height * CELL + LABEL_HEIGHT - 4, &caption));
    }
    Ok(frames)
}

/// One cell of `scene`, with what is on it.
fn square(scene: &Scene, cell: Cell, before: &[Piece]) -> String {
    let (x, y) = (cell.1 * CELL, cell.0 * CELL);
    let (centre_x, centre_y) = (x + CELL / 2 - 1, y + CELL / 2 - 1);
    let piece = scene.pieces.iter().find(|piece| piece.cells.contains(&cell));
    // A face reaches under the next cell of its piece, which joins the two.
    let side =
        |next: Cell| if piece.is_some_and(|piece| piece.cells.contains(&next)) { CELL + 8 } else { CELL - 2 };
    let (width, height) = (side((cell.0, cell.1 + 1)), side((cell.0 + 1, cell.1)));
    let face =
        |fill| format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{fill}"/>"#);
    let dot =
        |radius, fill| format!(r#"<circle cx="{centre_x}" cy="{centre_y}" r="{radius}" fill="{fill}"/>"#);
    let ground = match scene.squares[scene.index(cell)] {
        Kind::Floor => face(FLOOR),
        Kind::Wall => face(WALL),
        Kind::Water => face(WATER),
        Kind::Rough(roughness) => {
            let opacity = f64::from(roughness as u8) / f64::from(Roughness::Most as u8);
            format!(r#"{}<g fill-opacity="{opacity}">{}</g>"#, face(FLOOR), face(MUD))
        }
        Kind::Item => face(FLOOR) + &dot(5, ITEM),
    };
    let has_moved = piece.is_some_and(|piece| !before.contains(piece));
    let drawn = match piece.map(|piece| &piece.role) {
        None => ground,
        Some(Role::Mover) if piece.is_some_and(|piece| piece.cells.len() > 1) => face(MOVER),
        Some(Role::Mover | Role::Walker) => ground + &dot(7, MOVER),
        Some(Role::Plain) => face(if has_moved { ROUTE } else { PIECE }),
        Some(Role::Tile(label, colour)) => {
            let plain = if has_moved { (ROUTE, "#fff") } else { (TILE, INK) };
            let (fill, ink) = colour.map_or(plain, |colour| (colour.hex(), INK));
            return format!(
                "{}{}",
                face(fill),
                xml! { text(x = centre_x, y = centre_y + 4, fill = ink) : label }
            );
        }
    };
    let is_goal = scene.goals.iter().any(|goal| goal.contains(&cell));
    if is_goal { drawn + &dot(3, if piece.is_some() { "#fff" } else { ROUTE }) } else { drawn }
}
