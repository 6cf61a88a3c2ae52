//! How a puzzle spells its cells: all that the shared reader knows of it.

use super::syntax::words;

/// Maps what is written to a code of one byte, whose meaning is the puzzle's business.
#[derive(Debug)]
pub(crate) struct Alphabet {
    pub(crate) symbols: [Option<u8>; 256],
    pub(crate) word: fn(&str) -> Option<u8>,
    /// The lines that belong to the puzzle's format, and so need no note.
    pub(crate) keywords: &'static [&'static str],
    /// The numbers of cells that make a line a whole board, and not a row.
    pub(crate) board_widths: &'static [usize],
    /// Completes "expected …".
    pub(crate) expected: &'static str,
}

impl Alphabet {
    /// Each of `symbols` is a group of ASCII characters that stand for its index. They may run together.
    /// `word` reads any longer spelling of one cell.
    pub(crate) const fn new(symbols: &[&str], word: fn(&str) -> Option<u8>, expected: &'static str) -> Self {
        let mut table = [None; 256];
        let mut code = 0;
        while code < symbols.len() {
            let mut group = symbols[code].as_bytes();
            while let [symbol, rest @ ..] = group {
                table[*symbol as usize] = Some(code as u8);
                group = rest;
            }
            code += 1;
        }
        Self { symbols: table, word, keywords: &[], board_widths: &[], expected }
    }

    pub(super) fn is_whole_board(&self, width: usize) -> bool {
        self.board_widths.contains(&width)
    }

    pub(super) fn is_keyword(&self, line: &str) -> bool {
        self.keywords.iter().any(|keyword| words(line).map(str::to_ascii_lowercase).eq(keyword.split(' ')))
    }

    #[inline]
    pub(super) fn symbol(&self, byte: u8) -> Option<u8> {
        self.symbols[usize::from(byte)]
    }

    pub(super) fn has(&self, character: char) -> bool {
        u8::try_from(character).is_ok_and(|byte| self.symbol(byte).is_some())
    }

    /// The code of `field`, if it is exactly one cell.
    #[inline]
    pub(super) fn cell(&self, field: &str) -> Option<u8> {
        match field.as_bytes() {
            &[byte] => self.symbol(byte),
            _ => (self.word)(field),
        }
    }

    /// Whether `field` is nothing but cells that run together.
    pub(super) fn is_run(&self, field: &str) -> bool {
        field.bytes().all(|byte| self.symbol(byte).is_some())
    }
}

/// The value of a small whole number that is written as a float, or with its type: `1.`, `1.000e+00`, `1u8`.
pub(crate) fn whole_number(field: &str) -> Option<u8> {
    const SUFFIXES: [&str; 7] = ["u8", "i8", "u32", "i32", "u64", "i64", "usize"];
    match field.as_bytes() {
        [b'0'..=b'9', b'.', ..]
        | [b'1'..=b'9', b'0'..=b'9', b'.', ..]
        | [b'0'..=b'9', b'e' | b'E', b'+', ..] => {
            let value: f64 = field.parse().ok()?;
            (f64::from(value as u8) == value).then_some(value as u8)
        }
        _ => {
            let digits = SUFFIXES.iter().find_map(|suffix| field.strip_suffix(suffix))?;
            digits.strip_suffix('_').unwrap_or(digits).parse().ok()
        }
    }
}
