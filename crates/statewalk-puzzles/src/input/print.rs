//! Prints a board in the plainest form that the reader takes.

use std::fmt;

use crate::board::Board;
use crate::cell::Cell;

/// Writes a character for each cell and a line for each row.
pub(crate) fn write_rows<T>(
    f: &mut fmt::Formatter<'_>,
    board: &Board<T>,
    symbol: impl Fn(Cell, &T) -> char,
) -> fmt::Result {
    let mut line = String::with_capacity(board.width() + 1);
    for (row, values) in board.rows().enumerate() {
        line.clear();
        line.extend(values.iter().enumerate().map(|(column, value)| symbol(Cell::new(row, column), value)));
        line.push('\n');
        f.write_str(&line)?;
    }
    Ok(())
}
