//! Turns a bounded number of bytes into text, and undoes what editors and web pages do to its characters.

use std::borrow::Cow;
use std::io::Read;

use memchr::{memchr, memchr_iter};

use super::error::{InputError, grouped};
use super::syntax::is_blank;

/// The most input that is read, in bytes: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// Judging a line takes far longer than reading a cell. No input needs this many, but a list with a cell to a line.
const MAX_LINES: usize = 4_000_000;

/// How zip archives and workbooks, older Office files and gzip begin.
const PACKED: [&[u8]; 3] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"\x1F\x8B"];

/// Reads `source` to its end as UTF-8, or as UTF-16 if a byte order mark says so, and drops any NULs.
///
/// Cells are ASCII, so boards in other encodings are read too. Their other characters are garbled.
///
/// ```
/// let utf16 = b"\xFF\xFE0\x001\x00";
/// assert_eq!(statewalk_puzzles::input::read(&utf16[..])?, "01");
/// # Ok::<(), statewalk_puzzles::input::InputError>(())
/// ```
///
/// # Errors
/// If reading fails, there are more than [`MAX_BYTES`], or the bytes are an archive or a workbook.
pub fn read(source: impl Read) -> Result<String, InputError> {
    let mut bytes = Vec::new();
    let outcome = source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    outcome.map_err(|error| InputError::new(format!("cannot read the input: {error}")))?;
    if bytes.len() > MAX_BYTES {
        return Err(InputError::new(format!("the input passes the limit of {} MiB", MAX_BYTES >> 20)));
    }
    if PACKED.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(InputError::new(
            "the input is not text; unpack an archive first, and save a workbook or document as CSV or plain text",
        ));
    }
    bytes.shrink_to_fit();
    // The decoder knows every byte order mark but that of big-endian UTF-32.
    let unmarked = bytes.strip_prefix(b"\0\0\xFE\xFF").unwrap_or(&bytes);
    let (text, ..) = encoding_rs::UTF_8.decode(unmarked);
    Ok(if memchr(0, text.as_bytes()).is_some() { text.replace('\0', "") } else { text.into_owned() })
}

/// The text with ASCII in place of typographic spaces, quotes and frames, and without invisible marks.
pub(crate) fn clean(text: &str) -> Result<Cow<'_, str>, InputError> {
    // DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let text = if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().filter_map(plain).collect() };
    if is_blank(&text) {
        return Err(InputError::new("the input is empty"));
    }
    Ok(text)
}

/// Long dashes and `…` stay as they are, as each may stand for several cells.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '\0'..='\x7F' => character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => return None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '‘' | '’' | '‚' | '‹' | '›' | '′' | '´' => '\'',
        '“' | '”' | '„' | '«' | '»' | '″' => '"',
        '\u{2010}' | '\u{2011}' | '\u{2212}' => '-',
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '=',
        '\u{250C}'..='\u{254B}' | '\u{2552}'..='\u{2570}' => '+',
        // The full-width forms of East Asian keyboards.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFEE0)?,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// Fails if `text` has too many lines to judge each.
pub(crate) fn check_line_count(text: &str) -> Result<(), InputError> {
    if [b'\n', b'\r'].into_iter().any(|end| memchr_iter(end, text.as_bytes()).count() > MAX_LINES) {
        return Err(InputError::new(format!("the input passes the limit of {} lines", grouped(MAX_LINES))));
    }
    Ok(())
}
