//! Finds the boards in a text: one as rows, or any number of square ones, one to a line.

use crate::board::Board;
use crate::input::{
    Alphabet, Entry, Header, InputError, Line, Note, Notes, Row, Table, cell_offset, could_be_row, counted,
    is_blank, labelled_row, line_as_row, lines, push_entry, whole_number,
};
use crate::tiles::layout::{Layout, MAX_SIDE};

pub(super) static ALPHABET: Alphabet = Alphabet {
    board_widths: &[9, 16, 25],
    ..Alphabet::new(
        &["0_", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
        tile,
        "a tile's number, or 0 or _ for the blank",
    )
};

fn tile(word: &str) -> Option<u8> {
    match word.as_bytes() {
        b"__" => Some(0),
        [b'0'..=b'9', b'0'..=b'9'] => word.parse().ok(),
        _ => whole_number(word),
    }
}

/// Finding a column takes a walk along the line, so on one this long the first bad board ends the reading.
const LONG_LINE: usize = 1 << 20;

type Boards = (Vec<Entry<Layout>>, Vec<Note>);

pub(super) fn boards(text: &str) -> Result<Boards, InputError> {
    if is_one_to_a_line(text) {
        return read_lines(text);
    }
    match Table::read(text, &ALPHABET) {
        Ok(table) => read_table(text, table),
        Err(error) => read_labelled(text).ok_or(error),
    }
}

/// The side of a square board of `tiles`.
fn square_side(tiles: usize) -> Option<usize> {
    (2..=MAX_SIDE).find(|side| side * side == tiles)
}

/// Whether some line can only be a whole board.
fn is_one_to_a_line(text: &str) -> bool {
    // One line of 0 to 3 may be a row of a larger board, and one nested list may have words around it.
    let mut hints = 0;
    lines(text).any(|line| {
        let tiles = line_as_row(line, &ALPHABET).map_or_else(|_| Vec::new(), |row| row.cells);
        let width = tiles.len();
        hints +=
            usize::from((width == 4 && (0..4).all(|tile| tiles.contains(&tile))) || is_nested_list(line));
        hints > 1 || (width > 4 && square_side(width).is_some())
    })
}

fn is_nested_list(line: Line<'_>) -> bool {
    let text = line.text().trim();
    text.starts_with("[[") && text.trim_end_matches(',').ends_with("]]")
}

fn read_lines(text: &str) -> Result<Boards, InputError> {
    let (mut entries, mut header, mut notes) = (Vec::new(), Header::default(), Notes::default());
    for line in lines(text).filter(|line| !is_blank(line.text())) {
        let row = line_as_row(line, &ALPHABET);
        let is_board = row.as_ref().is_ok_and(|row| row.width() > 3);
        let layout = match row {
            _ if entries.is_empty() && !is_board && header.take(line) => continue,
            Ok(row) => {
                row.comment.clone().into_iter().for_each(|comment| notes.skip(text, comment));
                square_on(line, &row)
            }
            Err(_) if is_nested_list(line) => nested_on(line),
            Err(fault) if could_be_row(line.text(), 4, &ALPHABET) => Err(fault.in_line(line)),
            Err(_) => {
                notes.skip(text, line.span());
                continue;
            }
        };
        push_entry(&mut entries, line, layout)?;
    }
    if !header.is_count(entries.len()) {
        for board in entries.iter().filter_map(|entry| Some(entry.value().ok()?.board())) {
            header.check(board.height(), board.width())?;
        }
    }
    Ok((entries, notes.finish(text)))
}

/// The square board that `row` spells on `line`.
fn square_on(line: Line<'_>, row: &Row) -> Result<Layout, InputError> {
    let side = square_side(row.width()).ok_or_else(|| InputError::on(line, not_square(row.width())))?;
    layout(&row.cells, side).map_err(|(index, message)| {
        InputError::in_line(line, cell_offset(line.source, &row.span, index, &ALPHABET), message)
    })
}

pub(super) fn not_square(tiles: usize) -> String {
    format!(
        "expected a square board of 4, 9, 16 or 25 tiles, found {}; the limit is 5×5",
        counted(tiles, "tile")
    )
}

fn nested_on(line: Line<'_>) -> Result<Layout, InputError> {
    let read = |table: Table<'_>| whole_table(&table);
    Table::read(line.text(), &ALPHABET).and_then(read).map_err(|error| error.moved_to(Some(line)))
}

/// Reads `start = [8, 6, 7, …]`, if just one line is like that and no other may be part of a board.
fn read_labelled(text: &str) -> Option<Boards> {
    let (mut entries, mut notes) = (Vec::new(), Notes::default());
    for line in lines(text).filter(|line| !is_blank(line.text())) {
        match labelled_row(line, &ALPHABET).filter(|row| row.width() > 3) {
            Some(row) if entries.is_empty() => {
                notes.skip(text, line.start..row.span.start);
                row.comment.clone().into_iter().for_each(|comment| notes.skip(text, comment));
                push_entry(&mut entries, line, square_on(line, &row)).ok()?;
            }
            None if !could_be_row(line.text(), 3, &ALPHABET) => notes.skip(text, line.span()),
            _ => return None,
        }
    }
    (!entries.is_empty()).then(|| (entries, notes.finish(text)))
}

fn read_table(text: &str, table: Table<'_>) -> Result<Boards, InputError> {
    let mut entries = Vec::new();
    match square_side(table.width) {
        // A list of flat boards. Rows of four are boards only if no tile is too high for that.
        Some(side) if side > 2 || (table.height() > 1 && table.cells.iter().all(|&tile| tile < 4)) => {
            table.check_size()?;
            for (row, (tiles, line)) in table.cells.chunks(table.width).zip(table.row_lines()).enumerate() {
                let error = |(index, message)| {
                    InputError::in_line(line, table.offset(row * table.width + index), message)
                };
                match layout(tiles, side).map_err(error) {
                    Err(error) if line.text().len() > LONG_LINE => return Err(error),
                    layout => push_entry(&mut entries, line, layout)?,
                }
            }
        }
        _ => push_entry(&mut entries, Line::containing(text, table.offset(0)), whole_table(&table))?,
    }
    Ok((entries, table.notes.finish(text)))
}

/// The one board that `table` spells.
fn whole_table(table: &Table<'_>) -> Result<Layout, InputError> {
    let (height, width, tiles) = (table.height(), table.width, &table.cells[..]);
    // A flat list of a square number of tiles is a square, be it written across or down.
    let is_flat = (height == 1 && table.is_lines) || (width.max(height) > MAX_SIDE && width.min(height) == 1);
    let side = square_side(tiles.len()).filter(|_| is_flat);
    if is_flat && side.is_none() && tiles.len() > MAX_SIDE {
        return Err(table.error(0, not_square(tiles.len())));
    }
    table.header.check(side.unwrap_or(height), side.unwrap_or(width))?;
    layout(tiles, side.unwrap_or(width)).or_else(|(index, message)| {
        let skipped = size_line_as_row(table);
        layout(&tiles[skipped..], width).map_err(|(later, other)| match skipped {
            0 => table.error(index, message),
            _ => table.error(skipped + later, other),
        })
    })
}

/// How many cells are really a size line, which above a narrow board looks like one more row.
fn size_line_as_row(table: &Table<'_>) -> usize {
    let is_height = table.height() > 2 && usize::from(table.cells[0]) == table.height() - 1;
    let has_too_few = table.cells.iter().all(|&tile| usize::from(tile) + 2 < table.cells.len());
    if table.width == 2 && is_height && table.cells[1] == 2 && has_too_few && table.is_lines { 2 } else { 0 }
}

/// The layout of `tiles`, or the index of the tile at fault with the reason.
fn layout(tiles: &[u8], width: usize) -> Result<Layout, (usize, String)> {
    let board = Board::new(tiles.len() / width, width, tiles.to_vec());
    board.and_then(Layout::new).map_err(|error| {
        let fits = width <= MAX_SIDE && tiles.len() <= MAX_SIDE * width;
        fits.then(|| misfit(tiles)).flatten().unwrap_or_else(|| (0, error.to_string()))
    })
}

/// The first tile that is too high or is there twice.
fn misfit(tiles: &[u8]) -> Option<(usize, String)> {
    let name = |tile| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    let missing = name((0..).take(tiles.len()).find(|tile| !tiles.contains(tile))?);
    tiles.iter().enumerate().find_map(|(index, &tile)| {
        let problem = if usize::from(tile) >= tiles.len() {
            format!("is too high for a board of {}", counted(tiles.len(), "cell"))
        } else if tiles[..index].contains(&tile) {
            "is there twice".to_owned()
        } else {
            return None;
        };
        Some((index, format!("{} {problem}, and {missing} is missing", name(tile))))
    })
}
