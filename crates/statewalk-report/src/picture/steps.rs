//! Draws a plan that has no board as a chain of numbered boxes.

use horrorshow::xml;

use super::figure::{CHARACTER_WIDTH, Figure, INK, MOST_PIXELS, MUTED, TILE, skipped};
use crate::text::{grouped, shortened};

const HEIGHT: f64 = 28.0;
const GAP: f64 = 24.0;
const LINE_HEIGHT: f64 = 56.0;
const MOST_STEPS: usize = 1000;
const MOST_CHARACTERS: usize = 60;

pub(super) fn draw(steps: &[String]) -> Figure {
    let skipped = skipped(steps.len(), MOST_STEPS);
    let links = steps.iter().enumerate().filter_map(|(index, step)| match skipped.contains(&index) {
        false => Some((grouped(index + 1), shortened(step, MOST_CHARACTERS))),
        true => (index == skipped.start).then(|| (String::new(), format!("{} more", grouped(skipped.len())))),
    });
    let mut figure = Figure { width: 0.0, height: 0.0, elements: String::new() };
    let (mut x, mut y) = (0.0, 0.0);
    for (index, (number, name)) in links.enumerate() {
        let width = CHARACTER_WIDTH * (name.chars().count().max(number.len()) + 2) as f64;
        if x + width > MOST_PIXELS as f64 {
            (x, y) = (GAP, y + LINE_HEIGHT);
        }
        let link = xml! {
            g(transform = format!("translate({x} {y})"), font-size = 14) {
                @ if index > 0 { text(x = -GAP / 2.0, y = 19, fill = MUTED) : "→" }
                rect(width = width, height = HEIGHT, rx = 6, fill = TILE);
                text(x = width / 2.0, y = 19, fill = INK) : &name;
                text(x = width / 2.0, y = HEIGHT + 13.0, font-size = 11, fill = MUTED) : &number;
            }
        };
        figure.elements += &format!("{link}\n");
        (figure.width, figure.height) = (figure.width.max(x + width), y + LINE_HEIGHT);
        x += width + GAP;
    }
    figure
}
