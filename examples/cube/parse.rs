//! Reads a scramble on each line, as `R U' F2`.
//!
//! Spaces, commas and brackets between turns mean nothing. A line may begin with its number, as `1.` or `1)`, and
//! `#` or `//` begins a comment.

use statewalk_app::Error;

use crate::rules::{Cube, Scrambled};
use crate::turn::{FACES, Turn};

/// A word processor or a web page may have changed the prime into any of these.
const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '`', '´'];

pub(crate) fn split(text: &str) -> Vec<&str> {
    let end = |line: &str| [line.find('#'), line.find("//")].into_iter().flatten().min();
    text.lines().map(|line| &line[..end(line).unwrap_or(line.len())]).collect()
}

pub(crate) fn scramble(line: &str) -> Result<Scrambled, Error> {
    let turns = turns(line)?;
    if turns.is_empty() {
        return Err(Error::at(line, "expected a scramble, such as R U' F2"));
    }
    Ok(Scrambled(turns.into_iter().fold(Cube::solved(), Cube::turned)))
}

fn turns(line: &str) -> Result<Vec<Turn>, Error> {
    let is_number = |word: &str| word.trim().parse::<u32>().is_ok();
    let mut rest =
        line.split_once(['.', ')']).filter(|(word, _)| is_number(word)).map_or(line, |(_, rest)| rest);
    let mut turns = Vec::new();
    loop {
        rest = rest.trim_start_matches(|sign: char| sign.is_whitespace() || ",()".contains(sign));
        let Some(letter) = rest.chars().next() else { return Ok(turns) };
        let face =
            FACES.iter().position(|&face| face == letter).ok_or_else(|| Error::at(rest, refusal(letter)))?;
        let (is_half, after) = rest[1..].strip_prefix('2').map_or((false, &rest[1..]), |after| (true, after));
        rest = after.strip_prefix(PRIMES).unwrap_or(after);
        let is_primed = rest.len() < after.len();
        turns.push(Turn::new(
            face,
            if is_half {
                2
            } else if is_primed {
                3
            } else {
                1
            },
        ));
    }
}

fn refusal(letter: char) -> &'static str {
    match letter {
        'u' | 'r' | 'f' | 'd' | 'l' | 'b' => {
            "expected a capital; a small letter is a turn of two layers, which is not read"
        }
        'w' | 'M' | 'E' | 'S' | 'x' | 'y' | 'z' => {
            "expected a turn of one face; wide turns, slices and rotations are not read"
        }
        _ => "expected U, R, F, D, L or B, alone or with ' or 2 right after it",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scramble_is_read_as_people_write_it() {
        for text in ["R U' F2", "RU'F2", " 12. R, U’, F2' ", "1) (R U′)\tF2 // easy", "R\u{a0}U` F2 # R"]
        {
            assert_eq!(format!("{:?}", turns(split(text)[0]).unwrap()), "[R, U', F2]", "{text}");
        }
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for (text, words) in [
            ("R u", "a capital"),
            ("Rw U", "wide turns"),
            ("R M2", "slices"),
            ("R 2", "right after it"),
            ("R22", "right after it"),
            ("R''", "right after it"),
            ("(R U)3", "right after it"),
            ("(R U)'", "right after it"),
            ("[R, U]", "expected U"),
            ("7.", "a scramble"),
        ] {
            let error = scramble(text).err().unwrap().to_string();
            assert!(error.contains(words), "{text}: {error}");
        }
    }

    #[test]
    fn every_small_change_to_a_line_is_refused_or_gives_a_turn_for_each_face_in_it() {
        let line: Vec<char> = "3. R2 U’ (F B')".chars().collect();
        let signs = || "RUw23'’.)( ,é\0\u{1F9CA}".chars().map(Some).chain([None]);
        let edits = || (0..line.len()).flat_map(|at| signs().map(move |sign| (at, sign)));
        for (first, second) in edits().flat_map(|first| edits().map(move |second| (first, second))) {
            let mut changed: Vec<_> = line.iter().copied().map(Some).collect();
            (changed[first.0], changed[second.0]) = (first.1, second.1);
            let text: String = changed.into_iter().flatten().collect();
            if let Ok(turns) = turns(&text) {
                assert_eq!(turns.len(), text.matches(FACES).count(), "{text}");
            }
        }
    }
}
