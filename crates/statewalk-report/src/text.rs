//! Names and counts as people read them.

pub(crate) use statewalk::compare::text::{counted, grouped};

/// The user's `text` on one line, with escapes for the characters that would not show as themselves.
pub(crate) fn printable(text: &str) -> String {
    statewalk::compare::text::printable(text).into_owned()
}

/// The last `most` characters of the [`printable`] text, since the end of a long path says the most.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth_back(most) {
        Some((cut, first)) => format!("…{}", &text[cut + first.len_utf8()..]),
        None => text,
    }
}
