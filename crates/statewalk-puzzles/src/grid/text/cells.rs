//! Reads the cells of a map or a maze, and finds its ends.

use std::str::FromStr;
use std::sync::Arc;

use super::drawing::{Drawing, strings};
use super::legend::{Census, Legend, MOVING_AI, USUAL};
use super::maze::Maze;
use crate::cell::Cell;
use crate::grid::map::Map;
use crate::grid::terrain::Terrain;
use crate::input::{
    Alphabet, Claim, InputError, Line, Parsed, Source, Table, check_line_count, clean, find_labels, is_blank,
    lines, pieces, whole_number,
};

/// Under a header. HOG2 reads the letters in either case, and the League of Robot Runners adds `E` for ground. HOG2
/// also takes any other character for ground, which would hide a mistake.
const HEADED: &str = "@OTot#.GSEgseWw123456789";

type Reading = Result<Parsed<Maze>, InputError>;

impl Maze {
    /// Reads any text that [`Map::parse`] does. Unless it has Moving AI's header, `S` marks the start and `G` or `E` the
    /// goal, or else `A` and `B` do. If it marks neither, the ends are the top left and the bottom right corner.
    ///
    /// # Errors
    /// As [`Map::parse`].
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        Self::parse_with(text, &Legend::new())
    }

    /// As [`parse`](Self::parse), with a `legend` that names the walls or the ends.
    ///
    /// # Errors
    /// As [`Map::parse`].
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Parsed<Self>, InputError> {
        read(text, legend).map_err(|error| error.quoting(text))
    }
}

impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// Reads the only map or maze in the `typed` text. Few symbols are tried first, since with more a title or the numbers
/// of the rows could pass for cells.
fn read(typed: &str, legend: &Legend) -> Reading {
    let (text, named) = (clean(typed)?, legend.named());
    if has_header(&text)? && named.is_empty() {
        return first_reading(&[MOVING_AI, HEADED], |symbols| table(typed, &text, symbols, None));
    }
    let mut source = Source::new(&text);
    let is_labelled = |symbols| !find_labels(&text, &alphabet(symbols)).is_empty();
    let is_table = check_line_count(&text).is_err() || is_labelled(MOVING_AI) || is_labelled(USUAL);
    if !is_table
        && let Some(drawing) = Drawing::find(&text, legend)
        && let Some((text, symbols)) = drawing.respelled(&text, &mut source.notes)?
    {
        return Ok(source.noted(table(typed, &text, &symbols, Some(&Legend::new()))?));
    }
    // In a list of single characters, a space is floor.
    let spaces = lines(&text).flat_map(strings).filter(|string| string.text() == " ");
    spaces.for_each(|space| source.overwrite(space.span(), "."));
    let read = |symbols: &str| table(typed, &source.text, &(named.clone() + symbols), Some(legend));
    let fields = Census::of(pieces(&text).filter(|it| it.len() == 1 && *it != "=").flat_map(str::chars));
    let all: String = fields.iter().chain(USUAL.chars()).chain(['0']).collect();
    first_reading(&[if named.is_empty() { MOVING_AI } else { "#@.01SsGgEe" }, USUAL, &all], read)
}

/// The first reading that succeeds. If all fail, the one that got furthest names the true mistake.
fn first_reading(alphabets: &[&str], read: impl Fn(&str) -> Reading) -> Reading {
    let place = |error: &InputError| (error.line(), error.column());
    let further = |early, late| if place(&early) > place(&late) { early } else { late };
    let next = |early, symbols| read(symbols).map_err(|late| further(early, late));
    alphabets[1..].iter().fold(read(alphabets[0]), |so_far, symbols| so_far.or_else(|it| next(it, symbols)))
}

/// The alphabet in which the code of each of `symbols` is the symbol itself.
fn alphabet(symbols: &str) -> Alphabet {
    let has = |byte: u8| byte.is_ascii_graphic() && symbols.as_bytes().contains(&byte);
    let float = |word: &str| whole_number(word).filter(|&digit| digit < 10).map(|digit| b'0' + digit);
    Alphabet {
        symbols: std::array::from_fn(|byte| Some(byte as u8).filter(|&byte| has(byte))),
        word: if has(b'0') { float } else { |_: &str| None },
        keywords: &["type octile", "map"],
        board_widths: &[],
        expected: "a wall, floor, a cost or an end (--walls and --ends name other symbols)",
    }
}

/// Reads `text`, whose cells are among `symbols`. With no `legend` they are Moving AI's, which mark no ends.
fn table(typed: &str, text: &str, symbols: &str, legend: Option<&Legend>) -> Reading {
    let alphabet = alphabet(symbols);
    let source = Source::plain(text, &alphabet)?;
    let (mut table, mut has_ends) = (Table::read(&source.text, &alphabet)?, false);
    if let Some(legend) = legend {
        table.header.allow_either_order();
        let (symbols, mut notes) =
            (Census::of(table.cells.iter().map(|&it| it.into())), std::mem::take(&mut table.notes));
        let place = |symbol| memchr::memchr(symbol as u8, &table.cells).map(|index| table.offset(index));
        let meanings = legend.meanings(&symbols, table.text, place, &mut notes)?;
        let is_map = legend.named().is_empty() && symbols.iter().all(|symbol| MOVING_AI.contains(symbol));
        has_ends = !is_map || [symbols.count('S'), symbols.count('G')] == [1, 1];
        if let Some(at) = place('S').or(place('G')).filter(|_| !has_ends) {
            notes.remark(at, "read S and G as ground, as in a Moving AI map, since they are no pair");
        }
        table.cells.iter_mut().for_each(|cell| *cell = meanings[usize::from(*cell)]);
        table.notes = notes;
    }
    table.check_size()?;
    check_is_no_size(&table)?;
    let end = |mark, second: &str| {
        let mut indices = memchr::memchr_iter(mark, &table.cells).filter(|_| has_ends);
        let cell = indices.next().map(|index| Cell::new(index / table.width, index % table.width))?;
        Some(indices.next().map_or(Ok(cell), |index| Err(table.error(index, second).quoting(typed))))
    };
    let ends =
        [end(b'S', "expected one start, found a second"), end(b'G', "expected one goal, found a second")];
    let cost = |cell: &u8| if (b'2'..=b'9').contains(cell) { cell - b'0' } else { 1 };
    let has_costs = table.cells.iter().any(|cell| cost(cell) > 1);
    let costs: Arc<[u8]> = if has_costs { table.cells.iter().map(cost).collect() } else { Arc::default() };
    let terrain = table.take_board(|cell| match cell {
        b'#' | b'@' | b'O' | b'T' | b'o' | b't' => Terrain::Blocked,
        b'W' | b'w' => Terrain::Water,
        _ => Terrain::Ground,
    })?;
    let maze = Maze::new(Map::with_costs(terrain, costs), ends);
    Ok(source.noted(Parsed::new(maze, table.notes.finish(table.text))))
}

/// Whether the text has Moving AI's header, of which the line with the type may be missing.
fn has_header(text: &str) -> Result<bool, InputError> {
    let (mut has_height, mut has_map) = (false, false);
    for line in lines(text).filter(|line| line.text().bytes().take(64).any(|it| it.is_ascii_alphabetic())) {
        let words: Vec<_> = pieces(line.text()).take(4).map(str::to_ascii_lowercase).collect();
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ref words if words.iter().any(|word| word.starts_with("octile")) => return Ok(true),
            // Other types of map have other moves, and a scenario is easily given in place of its map.
            ["type", _] => return Err(InputError::on(line, "expected a map of type octile")),
            ["version", "0" | "1" | "1.0"] => return Err(InputError::on(line, "this is a scenario")),
            [word, _] => has_height |= word.starts_with("height"),
            ref words => has_map |= words == ["map"],
        }
    }
    Ok(has_height && has_map)
}

/// Sizes and titles, such as `11`, `(2, 2)` or `#1`, would pass for cells, and the damaged rows beside them for words.
fn check_is_no_size(table: &Table<'_>) -> Result<(), InputError> {
    let is_size = |line: Line<'_>| table.width <= 3 && Claim::of(line.text()).is_some();
    let has_more = || lines(table.text).filter(|line| !is_blank(line.text())).count() > table.height();
    let is_tiny = table.cells.len() <= 2 || (table.height() <= 4 && table.row_lines().all(is_size));
    let gap = |index| &table.text[table.offset(index) + 1..table.offset(index + 1)];
    let has_pair = matches!((table.width, &table.cells[..]), (2, [b'1'..=b'9', b'1'..=b'9', _, ..]));
    let is_odd = has_pair && gap(0) != gap(2);
    if table.is_lines && !table.header.states_height(table.height()) && (is_odd || (is_tiny && has_more())) {
        return Err(table.error(0, "this could be a size or a title; delete it, or state the size above"));
    }
    Ok(())
}
