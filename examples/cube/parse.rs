//! Reads a scramble on each line, as `R U' F2`.
//!
//! Spaces, commas and brackets between turns mean nothing, and `#` or `//` begins a comment. A timer's list is read
//! too: a line may begin with its number and a time, as `1. 12.34`, and lines of words and no turns are skipped.

use statewalk_app::Error;

use crate::rules::{Cube, Scrambled};
use crate::turn::{FACES, Turn};

/// A word processor or a web page may have changed the prime into any of these.
const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '`', '´'];

pub(crate) fn split(text: &str) -> Vec<&str> {
    let lines = text.lines().map(without_comment).filter(|line| !is_title(line));
    // The faces of one cube may take a line each, or be unfolded over nine.
    let letters: String =
        lines.clone().flat_map(str::chars).filter(|sign| !sign.is_whitespace()).take(200).collect();
    if has_nine_of_each(&letters) { vec![text] } else { lines.collect() }
}

/// `#1` is a scramble's number, and a timer puts `@` before the date.
fn without_comment(line: &str) -> &str {
    let is_numbered = |rest: &&str| rest.starts_with(|sign: char| sign.is_ascii_digit());
    let line = line.trim_start().strip_prefix('#').filter(is_numbered).unwrap_or(line);
    &line[..[line.find(['#', '@']), line.find("//")].into_iter().flatten().min().unwrap_or(line.len())]
}

/// Whether `line` has a word, and nothing that could be a scramble.
fn is_title(line: &str) -> bool {
    // These small letters are moves or colours.
    let is_word = |word: &str| {
        word.len() > 2 && word.contains(|sign: char| sign.is_lowercase() && !"urfdlbwxyzmesog".contains(sign))
    };
    let is_turns = |word: &str| word.starts_with(FACES) && turns(word).is_ok();
    line.split(|sign: char| !sign.is_alphabetic()).any(is_word)
        && !line.split([' ', '\t', ',', ':']).any(is_turns)
}

pub(crate) fn scramble(text: &str) -> Result<Scrambled, Error> {
    let line = after_label(text);
    let words: Vec<_> =
        line.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    // These are written with the letters of turns, but never with a prime or a 2.
    let is_plain = !line.contains(PRIMES) && !line.contains('2');
    let is_cubie =
        |(index, word): (usize, &&str)| matches!(word.len(), 2 | 3) && !words[..index].contains(word);
    // Nobody writes a half turn as `UU`.
    let is_face = |word: &&str| word.len() > 2 && word.as_bytes().windows(2).any(|pair| pair[0] == pair[1]);
    let has_faces = words.iter().any(is_face) || (50..=58).contains(&words.concat().len());
    let state = if text.trim().contains('\n') || (is_plain && has_faces) {
        "facelets"
    } else if is_plain && (7..=26).contains(&words.len()) && words.iter().enumerate().all(is_cubie) {
        "cubies"
    } else {
        let turns = turns(line)?;
        if turns.is_empty() {
            return Err(Error::at(text, "expected a scramble, such as R U' F2"));
        }
        return Ok(Scrambled(turns.into_iter().fold(Cube::solved(), Cube::turned)));
    };
    Err(Error::at(
        line,
        format!("this is a cube's {state}, which are not read; give the turns that scramble it"),
    ))
}

/// Whether the letters of `text` are the 54 facelets of a cube, and it has no prime or 2.
fn has_nine_of_each(text: &str) -> bool {
    let letters = || text.chars().filter(|sign| sign.is_alphabetic());
    !text.contains(PRIMES)
        && !text.contains('2')
        && letters().count() == 54
        && letters().all(|letter| text.matches(letter).count() == 9)
}

/// What follows `Scramble 1:`, `1.` or `1)`, and then a timer's `12.34`, `(1:02.3+)` or `DNF(9.87)`.
fn after_label(line: &str) -> &str {
    let mut rest = line
        .split_once(':')
        .filter(|(label, _)| is_title(label) && !label.contains('['))
        .map_or(line, |(_, rest)| rest);
    loop {
        rest = rest.trim_start_matches(|sign: char| sign.is_whitespace() || ".:+=()\",;".contains(sign));
        let after_number = rest.trim_start_matches(|sign: char| sign.is_ascii_digit());
        // `2R` turns an inner layer.
        let after_number = Some(after_number)
            .filter(|after| after.len() < rest.len() && !after.starts_with(char::is_alphabetic));
        let after_remark = || Some(rest.strip_prefix('[')?.split_once(']').filter(|it| is_title(it.0))?.1);
        match after_number.or(rest.strip_prefix("DNF")).or_else(after_remark) {
            Some(after) => rest = after,
            None => return rest,
        }
    }
}

fn turns(mut rest: &str) -> Result<Vec<Turn>, Error> {
    let mut turns = Vec::new();
    loop {
        rest = rest.trim_start_matches(|sign: char| sign.is_whitespace() || ",;\"()".contains(sign));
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
            assert_eq!(format!("{:?}", turns(after_label(split(text)[0])).unwrap()), "[R, U', F2]", "{text}");
        }
    }

    #[test]
    fn a_timers_list_gives_its_scrambles() {
        let list = "Generated on 2024-01-10\navg of 3: 12.34\nbest: 9.87\n\nTime List:\n1. 12.34   R U' F2\n\
            2. (1:02.33+)[lost a piece]   R U' F2   @2024-01-10 10:00:00\n3. DNF(9.87)\tR U' F2\n#4 R U' F2\nScramble 5: R U' F2";
        let lines = split(list).into_iter().filter(|line| !line.is_empty());
        let read: Vec<_> = lines.map(|line| format!("{:?}", turns(after_label(line)).unwrap())).collect();
        assert_eq!(read, ["[R, U', F2]"; 5]);
    }

    #[test]
    fn an_unfolded_cube_is_not_read_as_a_scramble_on_each_line() {
        let net = ["UUU\n", "LLL FFF RRR BBB\n", "DDD\n"].map(|row| row.repeat(3)).concat();
        assert_eq!(split(&net), [&net]);
        assert!(scramble(&net).err().unwrap().to_string().contains("facelets"));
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
            ("UUFUUFUUF", "facelets"),
            ("2R U", "expected U"),
            ("UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB", "facelets"),
            ("wwwwwwwww rrrrrrrrr ggggggggg yyyyyyyyy ooooooooo bbbbbbbbb", "facelets"),
            ("UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR", "cubies"),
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
            if let Ok(turns) = turns(after_label(&text)) {
                assert_eq!(turns.len(), text.matches(FACES).count(), "{text}");
            }
        }
    }
}
