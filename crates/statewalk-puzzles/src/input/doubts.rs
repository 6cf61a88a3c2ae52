//! Checks that lines which all read as rows are one whole board, and nothing more.

use super::error::InputError;
use super::header::Claim;
use super::lines::{Line, lines};
use super::prose::{has_word, is_comment, is_rule};
use super::surround::{SECOND_BOARD, UNCLOSED, check_closed};
use super::syntax::{depth, is_blank};
use super::table::Table;

/// Finishes a `table` whose rows are these `blocks` of lines, with blank lines or comments between the blocks.
pub(super) fn check<'a>(mut table: Table<'a>, blocks: &[Vec<Line<'a>>]) -> Result<Table<'a>, InputError> {
    let (text, rows) = (table.text, blocks.concat());
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let mut inner = lines(text).take(last.number).skip(first.number);
    table.check_widths()?;
    check_markdown(&table, &rows)?;

    let (is_stated, is_square) = (table.header.states_height(table.height()), table.height() == table.width);
    if let Some(edge) = doubtful_edge(text, blocks).filter(|_| !is_stated && !is_square) {
        let message = "this may be a row, or a rule or a remark beside the board; delete it, or state the board's size above, as in 4x6";
        return Err(InputError::on(edge, message));
    }
    if let Some(second) = blocks.iter().filter(|block| block.len() > 1).nth(1) {
        if !is_stated && (!is_square || inner.clone().any(|line| is_comment(line.text(), table.alphabet))) {
            return Err(InputError::on(
                second[0],
                format!("{SECOND_BOARD}, or close the gap above this line"),
            ));
        }
        table.notes.remark(second[0].start, "read these rows and those above the gap as one board");
    }

    let mut edges = rows
        .iter()
        .zip(&table.rows)
        .flat_map(|(line, (row, _))| [line.start..row.start, row.end..line.end()]);
    let in_brackets = edges.any(|edge| text[edge].contains(['[', ']', '{', '}']));
    let is_padded =
        |line: Line<'_>| line.text().trim().starts_with([',', ';']) || line.text().ends_with([',', ';']);
    if !in_brackets && is_padded(first) && is_padded(last) {
        table.notes.remark(first.start, "skipped the empty cells beside the rows");
    }
    if let Some(empty) = inner.find(|line| is_blank(line.text()) && line.text().contains([',', ';'])) {
        table.notes.remark(empty.start, "skipped the empty cells between the rows");
    }
    let unbalanced = match if in_brackets || last.text().trim_end().ends_with(',') { depth(text) } else { 0 }
    {
        1.. => UNCLOSED,
        ..=-1 if in_brackets => "the input is cut short: a bracket closes that never opened",
        _ => {
            return check_closed(text, &(table.rows[0].0.start..table.rows[rows.len() - 1].0.end))
                .map(|()| table);
        }
    };
    Err(InputError::in_line(last, last.end(), unbalanced))
}

/// Refuses a second row of only dashes between bars, unless the table has a real rule.
fn check_markdown(table: &Table<'_>, rows: &[Line<'_>]) -> Result<(), InputError> {
    if let [first, second, ..] = *rows
        && first.number + 1 == second.number
        && table.width > 1
        && second.text().starts_with('|')
        && second.text().matches('|').count() > 2
        && second.text().bytes().all(|byte| b"|- ".contains(&byte))
        && !(first.text().contains('|')
            && lines(table.text).skip(first.number).any(|line| is_rule(line.text())))
    {
        let message =
            "this may be a row or the rule of a Markdown table; write a rule as |---|---|, or drop the bars";
        return Err(InputError::on(second, message));
    }
    Ok(())
}

/// A first or last row that may as well be an underline, a rule or an answer.
fn doubtful_edge<'a>(text: &str, blocks: &[Vec<Line<'a>>]) -> Option<Line<'a>> {
    let has_body = blocks.iter().any(|block| block.len() > 1);
    let is_number = |line: Line<'_>| matches!(Claim::of(line.text()), Some(Claim::Number(10..100)));
    match (&blocks[0][..], &blocks[blocks.len() - 1][..]) {
        (&[first, ..], _) if underlined_title(text, first).is_some_and(|title| !title.ends_with(':')) => {
            Some(first)
        }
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
