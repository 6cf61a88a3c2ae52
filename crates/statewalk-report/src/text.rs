//! Names and counts as people read them.

/// `text` on one line, with escapes for control characters, for those that reorder text, and for those
/// that XML allows in no form.
pub(crate) fn printable(text: &str) -> String {
    let is_hidden = |character: char| {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fffe}' | '\u{ffff}')
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The last `most` characters of the [`printable`] text, since the end of a long path says the most.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth_back(most) {
        Some((cut, first)) => format!("…{}", &text[cut + first.len_utf8()..]),
        None => text,
    }
}

/// As `1,234,567`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As `1 instance` and `2 instances`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
