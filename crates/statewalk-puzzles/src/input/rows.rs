//! Reads a board written as one row to a line, with words above and below it.

use super::alphabet::Alphabet;
use super::doubts::{self, is_frame, underlined_title};
use super::error::InputError;
use super::header::Claim;
use super::lines::{Line, lines};
use super::prose::{could_be_row, has_word, is_comment, is_formula_error};
use super::row::{Row, empty_cell, labelled_row, line_as_row};
use super::syntax::{assigned_name, depth, is_blank, is_filler, is_quote};
use super::table::Table;

const SHIFTED: &str =
    "expected a cell, found an empty one; fill it in, or delete the table's row and column numbers";

pub(super) fn read<'a>(text: &'a str, alphabet: &'a Alphabet) -> Result<Table<'a>, InputError> {
    let Some((first, model)) = first_row(text, alphabet) else {
        let empty = || InputError::new(format!("the board is empty: expected rows of {}", alphabet.expected));
        return Err(likeliest_fault(text, alphabet).unwrap_or_else(empty));
    };
    let mut table = Table { is_lines: true, ..Table::new(text, alphabet) };
    read_above(&mut table, first, &model)?;
    read_rows(&mut table, first, model)?;
    doubts::check(&mut table)?;
    Ok(table)
}

/// Takes the sizes and skips the words that come before the `first` row, whose cells are the `model`.
fn read_above<'a>(table: &mut Table<'a>, first: Line<'a>, model: &Row) -> Result<(), InputError> {
    let (text, alphabet) = (table.text, table.alphabet);
    // Such a row, as `,6,7`, might pass for a size.
    let lacks_first_cell = |row: Row| row.margin == model.margin + 1 && row.width() + 1 == model.width();
    for line in lines(text).take(first.number - 1) {
        if is_frame(line, first) {
            table.skip(line.span());
        } else if line_as_row(line, alphabet).is_ok_and(lacks_first_cell) {
            return Err(InputError::in_line(line, line.start, empty_cell(alphabet)));
        } else if !table.header.take(line) {
            skip_words(table, line, model.width())?;
        }
        if line.number + 1 == first.number {
            table.header.take_declared(line, line.end());
        }
    }
    table.header.take_declared(first, model.span.start);
    if line_as_row(first, alphabet).is_err() {
        table.notes.skip(text, first.start..model.span.start);
    }
    Ok(())
}

/// Reads from the `first` row on. Blank lines and comments may stand among the rows, and other words end them.
fn read_rows<'a>(table: &mut Table<'a>, first: Line<'a>, model: Row) -> Result<(), InputError> {
    let (alphabet, width, margin, mut words) = (table.alphabet, model.width(), model.margin, None);
    table.push(model)?;
    for line in lines(table.text).skip(first.number) {
        match (line_as_row(line, alphabet), words) {
            (Ok(_), Some(words)) => {
                let message = format!(
                    "expected a row, as more follow on line {}; keep one board to a file",
                    line.number
                );
                return Err(InputError::on(words, message));
            }
            (Ok(row), None) if row.margin != margin => {
                let odd = if row.margin < margin { first } else { line };
                return Err(InputError::in_line(odd, odd.start, SHIFTED));
            }
            (Ok(row), None) => table.push(row)?,
            _ if is_frame(line, first) || is_blank(line.text()) || is_comment(line.text(), alphabet) => {
                table.skip(line.span());
            }
            _ => {
                words.get_or_insert(line);
                skip_words(table, line, width)?;
            }
        }
    }
    Ok(())
}

/// Skips a line beside the rows, unless it might be one of them.
fn skip_words(table: &mut Table<'_>, line: Line<'_>, width: usize) -> Result<(), InputError> {
    let (text, alphabet) = (line.text(), table.alphabet);
    let ends_an_item = ["],", "},", "\",", "',"].iter().any(|end| text.trim_end().ends_with(end));
    if !is_filler(text)
        && !alphabet.is_keyword(text)
        && ((ends_an_item && depth(text) > 0) || could_be_row(text, width, alphabet))
        && let Err(mut fault) = line_as_row(line, alphabet)
    {
        if is_formula_error(text) {
            fault.message += " (a spreadsheet took this row for a formula; format its cells as text)";
        } else if text.chars().take(2).filter(|character| character.is_alphabetic()).count() == 2 {
            fault.message += " (if this line is no row, put // before it)";
        }
        return Err(fault.in_line(line));
    }
    table.skip(line.span());
    Ok(())
}

/// The first row. `10`, `3 3` or `----` reads as a row too, but is a size or an underline if the next row differs.
fn first_row<'a>(text: &'a str, alphabet: &Alphabet) -> Option<(Line<'a>, Row)> {
    let as_row =
        |line| Some((line, line_as_row(line, alphabet).ok().or_else(|| opening_row(line, alphabet))?));
    let rows: Vec<_> = lines(text).filter_map(as_row).take(3).collect();
    let (line, row) = rows.first()?;
    let is_size = |line: &Line<'_>| Claim::of(line.text()).is_some_and(|claim| !claim.numbers().contains(&0));
    let is_underline = underlined_title(text, *line).is_some();
    let mut below = lines(text).skip(line.number);
    let skipped = match &rows[1..] {
        [(next, b), (_, c)] if is_size(line) && is_size(next) && c.width() > b.width().max(row.width()) => 2,
        [(_, next), ..] if is_underline => usize::from(next.width().abs_diff(row.width()) > 1),
        [(_, next), ..] => usize::from(is_size(line) && next.width() != row.width()),
        // Alone, it is a row unless it stands above rows that all have mistakes.
        [] => usize::from(is_size(line) && below.any(|line| could_be_row(line.text(), 0, alphabet))),
    };
    rows.into_iter().nth(skipped)
}

/// A row after a label that opens a list or a long string, or names the input: `grid = [0, 0, 1,`.
fn opening_row(line: Line<'_>, alphabet: &Alphabet) -> Option<Row> {
    let (text, row) = (line.text(), labelled_row(line, alphabet)?);
    let opens = depth(text) > 0 || text.bytes().filter(|&byte| is_quote(byte)).count() % 2 == 1;
    let label = assigned_name(&line.source[line.start..row.span.start]);
    let is_input =
        label.eq_ignore_ascii_case("input") && row.width() > 2 && !alphabet.is_whole_board(row.width());
    ((opens || is_input) && row.width() > 1 && !is_comment(text, alphabet)).then_some(row)
}

/// Points at the line that comes closest to being a row.
fn likeliest_fault(text: &str, alphabet: &Alphabet) -> Option<InputError> {
    let mut others = lines(text).filter(|line| !is_filler(line.text()) && !is_comment(line.text(), alphabet));
    let is_likely = |text: &str| {
        let is_wordless = !has_word(text, |c| alphabet.has(c)) && text.contains(char::is_alphanumeric);
        Claim::of(text).is_none() && (is_wordless || could_be_row(text, 0, alphabet))
    };
    let line = others.clone().find(|line| is_likely(line.text())).or_else(|| others.next())?;
    // The fault of `grid = [0, 0, 2]` is not its name.
    let value = Line { start: line.start + line.text().find(" = ").map_or(0, |end| end + 3), ..line };
    Some(line_as_row(value, alphabet).and(line_as_row(line, alphabet)).err()?.in_line(line))
}
