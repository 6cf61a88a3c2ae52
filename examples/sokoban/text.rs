//! Finds the levels of a file, and the cells of each. Every line is either a row, or plainly a title or a comment.
//!
//! Rows may be run-length encoded, as `7#|#@$2-.#|7#`, or be the `<L>` elements of an SLC collection.

use statewalk_app::Error;

use crate::spots::Spots;

/// A symbol, and the text from its place on.
pub(crate) type Written<'a> = (char, &'a str);

/// The most cells and row ends of a level.
const MAX_SYMBOLS: usize = (Spots::CAPACITY + 1) * Spots::CAPACITY;

/// The text of each level.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let (mut levels, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let is_whole = start == end
            && line.contains('|')
            && !line.trim_end().ends_with('|')
            && line.contains(['@', '+', 'p', 'P']);
        let next = end + line.len();
        if !is_row(line) || is_whole {
            levels.push(&text[start..if is_row(line) { next } else { end }]);
            start = next;
        }
        end = next;
    }
    levels.push(&text[start..]);
    levels.retain(|level| !level.is_empty());
    levels
}

/// The text of each level with its title: a `Title:` line after it, or else the line before it.
pub(crate) fn split_with_titles(text: &str) -> Vec<&str> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let is_field = |line: &&str| line.trim_start().starts_with("Title:");
    let (levels, mut titled, mut free) = (split(text), Vec::new(), 0);
    for (index, level) in levels.iter().enumerate() {
        let (start, end) = (offset(level), offset(level) + level.len());
        let after = &text[end..levels.get(index + 1).map_or(text.len(), |next| offset(next))];
        let own = after.lines().take_while(|line| !line.trim().is_empty()).find(is_field);
        // Where each `Title:` is right above the rows, it belongs to those.
        let above = text[free..start].lines().last().filter(is_field);
        let before =
            text[free..start].lines().rfind(|line| !line.trim().is_empty() && !line.trim().starts_with('<'));
        let span = match own.filter(|_| above.is_none()) {
            Some(line) => start..offset(line) + line.len(),
            None => before.map_or(start, offset)..end,
        };
        free = span.end;
        titled.push(&text[span]);
    }
    titled
}

/// The title in the lines around a level.
pub(crate) fn title(lines: &str) -> Option<String> {
    let line = lines.lines().find_map(|line| line.trim().strip_prefix("Title:")).or(lines.lines().next())?;
    Some(line.trim().trim_start_matches(';').trim().to_owned()).filter(|title| !title.is_empty())
}

/// A row with a mistake in it is still a row, so that its level is refused and not skipped.
fn is_row(line: &str) -> bool {
    let line = line.trim();
    let is_word = |letters: &str| {
        let mut letters: Vec<_> = letters.chars().filter(|letter| !"pPbB".contains(*letter)).collect();
        letters.dedup();
        letters.len() > 2 || letters.iter().any(|letter| !letter.is_ascii())
    };
    let is_title = line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
        || (line.ends_with(|symbol: char| symbol.is_ascii_digit()) && !line.contains(['$', '@']));
    let holds_rows = ["<L>", "#|", "#\\n", "#\",", "#',"].iter().any(|joint| line.contains(joint));
    !line.starts_with(';') && (holds_rows || (line.contains(['#', '$', '@']) && !is_title))
}

/// The rows of a level, with every cell written out.
pub(crate) fn rows(level: &str) -> Result<Vec<Vec<Written<'_>>>, Error> {
    let mut symbols = Vec::new();
    for line in level.lines().map(str::trim_end) {
        let row =
            line.trim_start().strip_prefix("<L>").and_then(|row| row.strip_suffix("</L>")).unwrap_or(line);
        if row.contains("<L>") {
            return Err(Error::at(
                row,
                "an SLC collection is read only with each <L> row on a line of its own",
            ));
        }
        expand(row.trim_end_matches('|'), &mut symbols)?;
        symbols.push(('|', row));
    }
    symbols.pop();
    Ok(symbols.split(|&(symbol, _)| symbol == '|').map(<[_]>::to_vec).collect())
}

/// Adds the symbols of `row`, in which a number repeats the symbol or the bracket after it.
fn expand<'a>(row: &'a str, symbols: &mut Vec<Written<'a>>) -> Result<(), Error> {
    let (mut count, mut brackets) = (None, Vec::new());
    for (offset, symbol) in row.char_indices() {
        let rest = &row[offset..];
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(MAX_SYMBOLS.min(10 * count.unwrap_or(0) + digit as usize));
            continue;
        }
        let (start, times) = match (symbol, count.take()) {
            (_, Some(0)) => return Err(Error::at(rest, "expected a count from 1 before this")),
            ('(', times) => {
                brackets.push((symbols.len(), times.unwrap_or(1)));
                continue;
            }
            (')', None) => brackets.pop().ok_or_else(|| Error::at(rest, "this bracket never opened"))?,
            (_, times) => {
                symbols.push((symbol, rest));
                (symbols.len() - 1, times.unwrap_or(1))
            }
        };
        let run = start..symbols.len();
        if start.saturating_add(run.len().saturating_mul(times)) > MAX_SYMBOLS {
            return Err(Error::at(
                rest,
                format!("the level passes the limit of {} cells a side", Spots::CAPACITY),
            ));
        }
        (1..times).take_while(|_| !run.is_empty()).for_each(|_| symbols.extend_from_within(run.clone()));
    }
    if count.is_some() || !brackets.is_empty() {
        return Err(Error::at(&row[row.len()..], "the row ends after a count, or within brackets"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_and_comments_part_the_levels() {
        let text = "; A set\n# The first\n###\n#@#\nTitle: #2\n--####\n\n* * *\n# 1\n#x#\n3#|#@#|3#\n";
        assert_eq!(split(text), ["###\n#@#\n", "--####\n", "#x#\n3#|#@#|3#\n"]);
        assert_eq!(split("3#|#@#|3#\n3#|#p#|3#"), ["3#|#@#|3#\n", "3#|#p#|3#"]);
    }

    #[test]
    fn a_title_is_the_line_before_a_level_or_a_field_after_it() {
        let rows = "#####\n#@$.#\n#####\n";
        for (text, titles) in [
            (format!("; A set\n\n; One\n\n{rows}\n{rows}"), [Some("One"), None]),
            (format!("{rows}Title: One\n\n{rows}Author: Me\nTitle: Two\n"), [Some("One"), Some("Two")]),
            (format!("Title: One\n{rows}Title: Two\n{rows}"), [Some("One"), Some("Two")]),
        ] {
            let levels =
                split_with_titles(&text).into_iter().map(|text| crate::parse::titled_level(text).unwrap());
            assert_eq!(
                Vec::from_iter(levels.map(|level| level.title)),
                titles.map(|it| it.map(str::to_owned))
            );
        }
    }

    #[test]
    fn a_level_in_a_form_that_is_not_read_is_never_skipped() {
        for text in [
            "X@$.X",
            "Level one: 5#|#@$.#|5#",
            r######"level = ["#####", "#@$.#"]"######,
            "<Level><L>#</L></Level>",
        ] {
            assert_eq!(split(text), [text]);
        }
    }

    #[test]
    fn counts_and_tags_give_the_plain_rows() {
        for text in
            ["7#|#@$2-.#|7#", "3(2#)#|\n#@$--.#|\n7#", "  <L>#######</L>\n  <L>#@$--.#</L>\n  <L>#######</L>"]
        {
            let rows =
                rows(text).unwrap().into_iter().map(|row| String::from_iter(row.iter().map(|it| it.0)));
            assert_eq!(Vec::from_iter(rows), ["#######", "#@$--.#", "#######"], "{text}");
        }
    }
}
