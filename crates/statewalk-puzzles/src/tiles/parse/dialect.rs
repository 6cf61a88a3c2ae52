//! Respells tiles as other solvers' sample files write them: `1-2-3`, `1 2 3|4 5 6`, `7 x 8`, `3#size`.

use crate::input::{Line, Source, has_word, lines, pattern};

const SEPARATORS: [char; 9] = [' ', '\t', ',', ';', '|', ':', '/', '-', '.'];

/// What is written for the blank, beside `0` and `_`.
const STAND_INS: [char; 6] = ['x', 'X', 'b', 'B', '*', '?'];

/// Longer than any board on one line.
const MAX_LENGTH: usize = 200;

/// Rewrites each line that holds only tiles and perhaps a comment, unless `is_row` says that it needs none.
pub(super) fn respell(source: &mut Source<'_>, is_row: impl Fn(Line<'_>) -> bool) {
    let tile_lines = lines(source.original).filter_map(|line| Some((line, before_comment(line)?)));
    // Where no blank is written, the one cell that is no number can be nothing else.
    let has_blank = tile_lines.clone().any(|(_, tiles)| shows_blank(tiles.text()));
    for (line, tiles) in tile_lines {
        if tiles.end() < line.end() {
            source.notes.skip(source.original, tiles.end()..line.end());
            source.overwrite(tiles.end()..line.end(), "");
        }
        let written = tiles.text().trim();
        let is_size =
            written.split_once(['x', 'X']).is_some_and(|(rows, columns)| rows.trim() == columns.trim());
        if !written.contains(char::is_numeric) || is_size || is_row(tiles) {
            continue;
        }
        let blanked = if has_blank {
            written.to_owned()
        } else {
            // A dash, a dot or `-1` in the place of a tile.
            let lone_mark = pattern!(r"(^|[\s,;|])(?:-1|-|\.)($|[\s,;|])");
            lone_mark.replace(written, "${1}_${2}").replace(STAND_INS, "_")
        };
        if blanked != written {
            source.notes.remark(line.start, "read the cell that is no number as the blank");
        }
        source.overwrite(tiles.first_visible()..tiles.end(), &spaced(&blanked).unwrap_or(blanked));
    }
}

/// The part of `line` before any comment, if it has only what tiles are written with.
fn before_comment(line: Line<'_>) -> Option<Line<'_>> {
    let text = line.text();
    let length = [text.find(['#', '%']), text.find("//")].into_iter().flatten().min().unwrap_or(text.len());
    let is_allowed =
        |c: char| c.is_ascii_digit() || c == '_' || SEPARATORS.contains(&c) || STAND_INS.contains(&c);
    // The reader knows a line of words for a comment, and takes it for the heading of another board.
    let is_heading = text[..length].trim().is_empty() && has_word(text, |_| false);
    (length <= MAX_LENGTH && text[..length].chars().all(is_allowed) && !is_heading)
        .then(|| Line { source: &line.source[..line.start + length], ..line })
}

fn shows_blank(tiles: &str) -> bool {
    let is_blank = |tile: &str| matches!(tile, "0" | "00") || (tile.len() > 2 && tile.contains('0'));
    tiles.contains('_') || tiles.split(SEPARATORS).any(is_blank)
}

/// `tiles` with spaces for separators. Two kinds of them mark off the rows of a board that is on one line.
fn spaced(tiles: &str) -> Option<String> {
    // The rows of a 3×3 board, whose digits run together.
    if pattern!(r"^[\d_]{3}(?:[ ,;|:/-][\d_]{3}){2}$").is_match(tiles) {
        return Some(tiles.replace(SEPARATORS, ""));
    }
    let gaps: Vec<&str> = tiles.split(|c| !SEPARATORS.contains(&c)).filter(|gap| !gap.is_empty()).collect();
    let is_even = gaps.iter().all(|gap| gap.trim() == gaps[0].trim());
    let is_square = matches!(gaps.len() + 1, 4 | 9 | 16 | 25);
    // One separator between neighbours, so that no cell is empty.
    let separated = pattern!(r"^(?:\d\d?|_)(?:(?: *[,;|:/] *|[-.]| +- +| +|\t)(?:\d\d?|_))+$");
    (separated.is_match(tiles) && (is_even || is_square)).then(|| tiles.replace(SEPARATORS, " "))
}
