//! What each kind of picture makes, and the colours that they share.

use horrorshow::xml;

pub(super) const INK: &str = "#1a2230";
pub(super) const MUTED: &str = "#5a6576";
pub(super) const FLOOR: &str = "#f3f4f6";
pub(super) const WALL: &str = "#4a5568";
pub(super) const WATER: &str = "#8cc2ee";
pub(super) const MUD: &str = "#b99a5b";
pub(super) const ITEM: &str = "#8a4b12";
pub(super) const TILE: &str = "#d3dcec";
pub(super) const PIECE: &str = "#d9a441";
pub(super) const MOVER: &str = "#0d7440";
pub(super) const ROUTE: &str = "#e11d48";

pub(super) const MOST_PIXELS: usize = 960;
/// A generous guess, since the font is the viewer's.
pub(super) const CHARACTER_WIDTH: f64 = 8.5;

/// Elements, and the pixels that they take. Any text in them has been through a template.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) elements: String,
}

impl Figure {
    pub(super) fn of_sentence(sentence: &str) -> Self {
        let elements = xml! { text(y = 14, font-size = 14, text-anchor = "start", fill = ROUTE) : sentence };
        let width = CHARACTER_WIDTH * sentence.chars().count() as f64;
        Self { width, height: 20.0, elements: elements.to_string() }
    }
}

/// Of more than `most` frames, those in the middle that give way to one that counts them.
pub(super) fn skipped(frames: usize, most: usize) -> std::ops::Range<usize> {
    if frames <= most { 0..0 } else { most / 2..frames - most / 2 + 1 }
}
