//! Reads XSB: `#` is a wall, `$` a box, `.` a goal, `*` a box on a goal, `@` the player, and `+` the player on a
//! goal. Floor is a space, `-` or `_`. Any other line, such as a title or a comment, stands between levels.

use std::collections::BTreeSet;

use statewalk_app::Error;

use crate::matching::MAX_BOXES;
use crate::rules::{Cell, Level, around};
use crate::spots::Spots;

/// A no-break space is what a level has for floor once it is copied from a web page.
const FLOOR: [char; 4] = [' ', '-', '_', '\u{a0}'];

/// The text of each level.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let (mut levels, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if !is_row(line) {
            levels.push(&text[start..end]);
            start = end + line.len();
        }
        end += line.len();
    }
    levels.push(&text[start..]);
    levels.retain(|level| !level.is_empty());
    levels
}

/// A row with a mistake in it is still a row, so that it is refused and not skipped. `# A title` is none.
fn is_row(line: &str) -> bool {
    let has_word = line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.chars().count() > 1);
    let line = line.trim_start_matches(|symbol: char| symbol.is_whitespace() || FLOOR.contains(&symbol));
    line.contains('#') && line.starts_with(['#', '*', '$', '.', '@', '+']) && !has_word
}

pub(crate) fn level(text: &str) -> Result<Level, Error> {
    let rows: Vec<_> = text.lines().map(str::trim_end).collect();
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if rows.len().max(width) > Spots::CAPACITY {
        return Err(Error::at(
            text,
            format!("the level passes the limit of {} cells a side", Spots::CAPACITY),
        ));
    }
    let mut walls = vec![vec![false; width]; rows.len()];
    let (mut goals, mut boxes, mut player) = (Vec::new(), Vec::new(), None);
    for (row, line) in rows.iter().enumerate() {
        for (column, (offset, symbol)) in line.char_indices().enumerate() {
            let fault = |message: &str| Err(Error::at(&line[offset..], message));
            match symbol {
                '#' => walls[row][column] = true,
                '$' | '*' => boxes.push((row, column)),
                '@' | '+' if player.is_some() => return fault("this is a second player"),
                '@' | '+' => player = Some((row, column)),
                _ if symbol == '.' || FLOOR.contains(&symbol) => {}
                _ => return fault(&format!("expected one of # $ . * @ + or a space, found {symbol:?}")),
            }
            goals.extend(matches!(symbol, '.' | '*' | '+').then_some((row, column)));
        }
    }
    let fault = |message: String| Err(Error::at(text, format!("the level that begins here {message}")));
    let Some(player) = player else { return fault("has no player (@ or +)".to_owned()) };
    let Some(mut floor) = room_of(&walls, player) else {
        return fault("has a gap in its outer wall".to_owned());
    };
    // Boxes and goals beyond the player's room count too.
    floor.extend(goals.iter().chain(&boxes));
    match (boxes.len(), goals.len()) {
        (boxes, goals) if boxes != goals => {
            fault(format!("needs as many boxes as goals, not {boxes} and {goals}"))
        }
        (count, _) if !(1..=MAX_BOXES).contains(&count) => fault(format!("needs 1 to {MAX_BOXES} boxes")),
        _ if floor.len() > Spots::CAPACITY => {
            fault(format!("passes the limit of {} cells of floor", Spots::CAPACITY))
        }
        _ => Ok(Level::new(walls, floor.into_iter().collect(), &goals, &boxes, player)),
    }
}

/// The cells that walls do not part from `start`, unless they run off the board.
fn room_of(walls: &[Vec<bool>], start: Cell) -> Option<BTreeSet<Cell>> {
    let (mut room, mut stack) = (BTreeSet::new(), vec![start]);
    while let Some(cell @ (row, column)) = stack.pop() {
        if !*walls.get(row)?.get(column)? && room.insert(cell) {
            stack.extend(around(cell));
        }
    }
    Some(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_and_comments_part_the_levels() {
        let text = "; A set\n# The first\n###\n#@#\nTitle: #2\n--####\n\n* * *\n#x#";
        assert_eq!(split(text), ["###\n#@#\n", "--####\n", "#x#"]);
    }

    #[test]
    fn a_faulty_level_is_refused_with_the_cause() {
        let hall = format!("{0}\n#@$.{1}#\n#   {1}#\n{0}", "#".repeat(205), " ".repeat(200));
        for (text, cause) in [
            ("#####\n#@$x#\n#####", "found 'x'"),
            ("#####\n\t#@$.#\n#####", r"found '\t'"),
            ("######\n#@$.@#\n######", "a second player"),
            ("#####\n# $.#\n#####", "no player"),
            ("#####\n#@$.\n#####", "a gap"),
            ("######\n#@$$.#\n######", "not 2 and 1"),
            ("###\n#@#\n###", "1 to 63 boxes"),
            (&hall, "256 cells of floor"),
        ] {
            let error = level(text).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
