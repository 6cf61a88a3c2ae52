//! Reads a level of XSB: `#` is a wall, `$` or `b` a box, `.` a goal, `*` or `B` a box on a goal, `@` or `p` the
//! player, and `+` or `P` the player on a goal. Floor is a space, `-` or `_`.

use std::collections::BTreeSet;

use statewalk_app::Error;

use crate::matching::MAX_BOXES;
use crate::rules::{Cell, Level, around};
use crate::spots::Spots;
use crate::text;

/// A no-break space is what a level has for floor once it is copied from a web page.
const FLOOR: [char; 4] = [' ', '-', '_', '\u{a0}'];

/// A level of [`text::split_with_titles`].
pub(crate) fn titled_level(text: &str) -> Result<Level, Error> {
    let rows = text::split(text).first().copied().unwrap_or(text);
    let mut level = level(rows)?;
    level.title = text::title(&text.replacen(rows, "", 1));
    Ok(level)
}

pub(crate) fn level(text: &str) -> Result<Level, Error> {
    let rows = text::rows(text)?;
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rows.len().max(width) > Spots::CAPACITY {
        return Err(Error::at(
            text,
            format!("the level passes the limit of {} cells a side", Spots::CAPACITY),
        ));
    }
    let mut walls = vec![vec![false; width]; rows.len()];
    let (mut goals, mut boxes, mut player) = (Vec::new(), Vec::new(), None);
    for (row, line) in rows.iter().enumerate() {
        for (column, &(symbol, place)) in line.iter().enumerate() {
            let fault = |message: &str| Err(Error::at(place, message));
            match symbol {
                '#' => walls[row][column] = true,
                '$' | '*' | 'b' | 'B' => boxes.push((row, column)),
                '@' | '+' | 'p' | 'P' if player.is_some() => return fault("this is a second player"),
                '@' | '+' | 'p' | 'P' => player = Some((row, column)),
                _ if symbol == '.' || FLOOR.contains(&symbol) => {}
                _ => return fault(&format!("expected one of # $ . * @ + or a space, found {symbol:?}")),
            }
            goals.extend(matches!(symbol, '.' | '*' | '+' | 'B' | 'P').then_some((row, column)));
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
    use statewalk::SearchProblem;

    use super::*;

    #[test]
    fn letters_stand_for_the_player_and_the_boxes() {
        let [signs, letters] = ["7#|#+$*$.#|7#", "7#|#PbBb.#|7#"].map(|text| level(text).unwrap());
        assert_eq!((letters.start(), letters.goals), (signs.start(), signs.goals));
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
            ("999(999#)", "256 cells a side"),
            ("5#|#@$.#|2(#", "within brackets"),
            ("<L>###</L><L>#@#</L>", "SLC"),
            (&hall, "256 cells of floor"),
        ] {
            let error = level(text).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
