//! Numbers, names and lists as a report writes them, so that the text around a report can match it.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

/// A number with its digits in groups of three, as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    group(number.to_string())
}

fn group(mut text: String) -> String {
    let first = usize::from(text.starts_with('-'));
    let digits = text[first..].bytes().take_while(u8::is_ascii_digit).count();
    (3..digits).step_by(3).for_each(|back| text.insert(first + digits - back, ','));
    text
}

/// As `1 step` and `2 steps`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A cost of any size: a whole one in full, and any other to three decimals unless its digits lie beyond those.
pub fn cost(number: impl Display) -> String {
    shorten(number.to_string())
}

fn shorten(exact: String) -> String {
    match exact.parse::<f64>() {
        Ok(_) if exact.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) => group(exact),
        Ok(value) if value.fract() == 0.0 && value.abs() < 1e16 => grouped(value),
        Ok(value) if (0.1..1e16).contains(&value.abs()) => group(format!("{value:.3}")),
        Ok(value) if (1e-3..0.1).contains(&value.abs()) => format!("{value:.5}"),
        Ok(value) => format!("{value:.2e}"),
        Err(_) => exact,
    }
}

/// As `1.50 MiB`.
pub fn bytes(count: u64) -> String {
    scaled(count as f64, 1024.0, &["B", "KiB", "MiB", "GiB", "TiB"])
}

/// As `12.5 ms`.
pub fn time(duration: Duration) -> String {
    scaled(duration.as_nanos() as f64, 1000.0, &["ns", "µs", "ms", "s"])
}

/// About three digits, in the first of `units` that needs no more. Each is `step` times the one before.
fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = if unit == 0 { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    group(format!("{value:.decimals$} {}", units[unit]))
}

/// As `a, b or c`, with `conjunction` before the last.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Whether a terminal would obey `character` or reorder text for it, or XML would reject it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fffe}' | '\u{ffff}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's `text` on one line, with an escape for each character that [is unprintable](is_unprintable).
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_keep_their_size() {
        assert_eq!([999, 1000, -12_003_004].map(grouped), ["999", "1,000", "-12,003,004"]);
        assert_eq!([0, 1536, 200 << 20].map(bytes), ["0 B", "1.50 KiB", "200 MiB"]);
        let times = [12_340, 999_999, 999_900_000, 5_000_000_000_000].map(Duration::from_nanos);
        assert_eq!(times.map(time), ["12.3 µs", "1.00 ms", "1.00 s", "5,000 s"]);
    }

    #[test]
    fn a_small_cost_is_never_shown_as_zero_nor_a_large_one_rounded() {
        assert_eq!([1234.0, 2.0_f64.sqrt(), 1.25e-7].map(cost), ["1,234", "1.414", "1.25e-7"]);
        assert_eq!(cost(u64::MAX), "18,446,744,073,709,551,615");
    }

    #[test]
    fn controls_and_direction_marks_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\n\u{9b}\u{202e}"), r"é\u{1b}[2J\n\u{9b}\u{202e}");
    }
}
