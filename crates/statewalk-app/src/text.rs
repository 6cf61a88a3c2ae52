//! Figures, names and lists as people read them.

use std::borrow::Cow;
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal would act on `character`, or reorder text for it, and not just show it.
pub(crate) fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The user's `text`, fit for a terminal and on one line.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// As `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    HumanCount(number).to_string()
}

/// As `1 step` and `2 steps`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A whole cost in full, and any other to three decimals.
pub(crate) fn cost(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    if value.fract() == 0.0 {
        format!("{sign}{}", grouped(value.abs() as u64))
    } else {
        format!("{value:.3}")
    }
}

/// As `1.50 MiB`.
pub(crate) fn bytes(count: u64) -> String {
    HumanBytes(count).to_string()
}

/// As `12.5 ms`: three digits, in the largest unit that leaves one before the point.
pub(crate) fn time(duration: Duration) -> String {
    const UNITS: [&str; 4] = ["ns", "µs", "ms", "s"];
    let in_unit = |power: usize| duration.as_nanos() as f64 / 1000_f64.powi(power as i32);
    let power = (0..UNITS.len()).find(|&power| in_unit(power) < 999.5).unwrap_or(UNITS.len() - 1);
    let value = in_unit(power);
    let decimals = if power == 0 { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    format!("{value:.decimals$} {}", UNITS[power])
}

/// As `a, b or c`, with `conjunction` before the last.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// `words` in lines of at most `width` columns, unless one word is wider. A word may hold spaces.
pub(crate) fn wrapped<'a>(words: impl IntoIterator<Item = &'a str>, width: usize) -> Vec<String> {
    let spaced: Vec<_> = words.into_iter().map(|word| format!("{word} ")).collect();
    let words: Vec<_> = spaced.iter().map(|word| Word::from(word)).collect();
    let line = |words: &[Word<'_>]| words.iter().map(|word| word.word).collect::<Vec<_>>().join(" ");
    wrap_first_fit(&words, &[width as f64]).into_iter().map(line).collect()
}

/// `text`, with the spaces after it that fill `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_round_into_the_next_unit() {
        assert_eq!(time(Duration::from_micros(999_900)), "1.00 s");
        assert_eq!(time(Duration::from_secs(4000)), "4000 s");
        assert_eq!([cost(1234.0), cost(2_f64.sqrt())], ["1,234", "1.414"]);
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(padded("迷路", 6), "迷路  ");
        assert_eq!(wrapped(["上", "下", "3,2 UP", "左"], 6), ["上 下", "3,2 UP", "左"]);
    }

    #[test]
    fn controls_and_direction_marks_are_spelled_out() {
        assert_eq!(safe("é\x1b[2J\n\u{9b}\u{202e}"), r"é\u{1b}[2J\n\u{9b}\u{202e}");
    }
}
