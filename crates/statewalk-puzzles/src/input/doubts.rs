//! Checks that lines which all read as rows are one whole board, and nothing more.

use super::error::InputError;
use super::header::Claim;
use super::lines::{Line, lines};
use super::prose::{has_word, is_comment, is_contracted, is_rule};
use super::row::line_as_row;
use super::surround::{SECOND_BOARD, check_flat_list};
use super::syntax::{depth, is_blank};
use super::table::Table;

pub(super) fn check(table: &mut Table<'_>) -> Result<(), InputError> {
    let (text, alphabet, rows) = (table.text, table.alphabet, Vec::from_iter(table.row_lines()));
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let between = |a: &Line<'_>, b: &Line<'_>| lines(&text[a.start..b.start]).skip(1);
    // Blank lines and comments part the rows into blocks.
    let blocks: Vec<_> = rows.chunk_by(|a, b| between(a, b).all(|line| is_frame(line, first))).collect();
    table.check_widths()?;
    check_markdown(table, &rows)?;

    let (is_stated, is_square) = (table.header.states_height(table.height()), table.height() == table.width);
    if let Some(line) = contracted_edge(table, first, last).filter(|_| !is_stated) {
        line_as_row(line, alphabet).map_err(|fault| fault.in_line(line))?;
    }
    if let Some(edge) = doubtful_edge(text, &blocks).filter(|_| !is_stated && !is_square) {
        let message = "this may be a row, or a rule or a remark beside the board; delete it, or state the board's size above, as in 4x6";
        return Err(InputError::on(edge, message));
    }
    if let Some(&&[second, ..]) = blocks.iter().filter(|block| block.len() > 1).nth(1) {
        if !is_stated && (!is_square || between(&first, &last).any(|line| is_comment(line.text(), alphabet)))
        {
            return Err(InputError::on(second, format!("{SECOND_BOARD}, or close the gap above this line")));
        }
        table.notes.remark(second.start, "read these rows and those above the gap as one board");
    }
    if let Some(empty) =
        between(&first, &last).find(|it| is_blank(it.text()) && it.text().contains([',', ';']))
    {
        table.notes.remark(first.start + empty.start, "skipped the empty cells between the rows");
    }
    check_ends(table, &rows)
}

/// Judges what stands left and right of the `rows`: the brackets of a list, or a spreadsheet's empty cells.
fn check_ends(table: &mut Table<'_>, rows: &[Line<'_>]) -> Result<(), InputError> {
    let (text, first, last) = (table.text, rows[0], rows[rows.len() - 1]);
    let spans = rows.iter().zip(&table.rows);
    let mut ends = spans.flat_map(|(line, (row, _))| [line.start..row.start, row.end..line.end()]);
    let in_brackets = ends.any(|end| text[end].contains(['[', ']', '{', '}']));
    let is_padded = |line: &str| line.trim().starts_with([',', ';']) || line.ends_with([',', ';']);
    if !in_brackets && is_padded(first.text()) && is_padded(last.text()) {
        table.notes.remark(first.start, "skipped the empty cells beside the rows");
    }
    if in_brackets && depth(text) < 0 {
        return Err(InputError::at(text, last.end(), "the input is cut short: this bracket never opened"));
    }
    check_flat_list(table, in_brackets || last.text().trim_end().ends_with(','))
}

/// The line next above the `first` row or below the `last`, if it may be a row that an editor contracted.
fn contracted_edge<'a>(table: &Table<'a>, first: Line<'_>, last: Line<'_>) -> Option<Line<'a>> {
    let (lines, alphabet) = (lines(table.text), table.alphabet);
    let counts = |line: &Line<'_>| {
        !is_blank(line.text()) && !is_comment(line.text(), alphabet) && !is_frame(*line, first)
    };
    let edges =
        [lines.clone().take(first.number - 1).filter(counts).last(), lines.skip(last.number).find(counts)];
    edges.into_iter().flatten().find(|line| is_contracted(line.text(), table.width, alphabet))
}

/// Whether `line` belongs to the frame of a table, whose `first` row has bars.
pub(super) fn is_frame(line: Line<'_>, first: Line<'_>) -> bool {
    is_rule(line.text()) && first.text().contains('|')
}

/// Refuses a second row of only dashes between bars, unless the table has a real rule.
fn check_markdown(table: &Table<'_>, rows: &[Line<'_>]) -> Result<(), InputError> {
    if let [first, second, ..] = *rows
        && first.number + 1 == second.number
        && table.width > 1
        && second.text().starts_with('|')
        && second.text().matches('|').count() > 2
        && second.text().bytes().all(|byte| b"|- ".contains(&byte))
        && !lines(table.text).skip(first.number).any(|line| is_frame(line, first))
    {
        let message =
            "this may be a row or the rule of a Markdown table; write a rule as |---|---|, or drop the bars";
        return Err(InputError::on(second, message));
    }
    Ok(())
}

/// A first or last row that may as well be an underline, a rule or an answer.
fn doubtful_edge<'a>(text: &str, blocks: &[&[Line<'a>]]) -> Option<Line<'a>> {
    let has_body = blocks.iter().any(|block| block.len() > 1);
    let is_number = |line: Line<'_>| matches!(Claim::of(line.text()), Some(Claim::Number(10..100)));
    let underlines = |line| underlined_title(text, line).is_some_and(|title| !title.ends_with(':'));
    match (blocks[0], blocks[blocks.len() - 1]) {
        (&[first, ..], _) if underlines(first) => Some(first),
        (&[first], _) if has_body && is_dashes(first) => Some(first),
        (_, &[last]) if has_body && (is_dashes(last) || is_number(last)) => Some(last),
        _ => None,
    }
}

fn is_dashes(line: Line<'_>) -> bool {
    line.text().trim().bytes().all(|byte| byte == b'-')
}

/// The words above `line`, if it is only dashes and as long as they are.
pub(super) fn underlined_title<'a>(text: &'a str, line: Line<'_>) -> Option<&'a str> {
    let title = lines(text).take(line.number - 1).last()?.text().trim();
    let fits = title.chars().count() == line.text().trim().len();
    (is_dashes(line) && fits && has_word(title, |_| false)).then_some(title)
}
