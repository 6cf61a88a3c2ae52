//! Text for a terminal. Numbers, names and lists are written as in the library's reports.

pub(crate) use statewalk::compare::text::{
    bytes, cost, counted, grouped, is_unprintable, listed, printable, time,
};
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::UnicodeWidthStr;

/// `words` in lines of at most `width` columns, unless one word is wider. A word may hold spaces.
pub(crate) fn wrapped(words: impl IntoIterator<Item: AsRef<str>>, width: usize) -> Vec<String> {
    let spaced: Vec<_> = words.into_iter().map(|word| format!("{} ", word.as_ref())).collect();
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
    fn wide_characters_take_two_columns() {
        assert_eq!(padded("迷路", 6), "迷路  ");
        assert_eq!(wrapped(["上", "下", "3,2 UP", "左"], 6), ["上 下", "3,2 UP", "左"]);
    }
}
