//! Draws a board for a terminal, with a route on it and two characters to a cell. A large board is scaled down to fit.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use statewalk_report::{Board, Sketch, Square};
use unicode_width::UnicodeWidthStr;

use crate::system::console::{self, DOUBTFUL, FAINT, GOOD, STRONG, paint};
use crate::text;

const MAX_ROWS: usize = 50;

/// A larger board would take too long to look at.
const MAX_CELLS: usize = 1 << 26;

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const WATER: Style = AnsiColor::Blue.on_default();
const WALL: Style = AnsiColor::BrightBlack.on_default();

/// The sides by which a route enters or leaves a cell, as bits, and the line for each set of them.
const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const LINES: [char; 16] = [' ', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
/// For a sign whose own character and the letters of whose meaning are all taken.
const SPARE: &str = "*+%&$!?=abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];

/// A row and a column.
type Cell = (usize, usize);

/// A character on the board, and its meaning.
pub(crate) type Sign = (char, &'static str);

/// A plan on its board.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(crate) steps: usize,
    /// Draws the state after so many steps.
    pub(crate) draw: &'a dyn Fn(usize, &mut Board<'_>),
    /// The sign of the action that leaves that state.
    pub(crate) sign: &'a dyn Fn(usize) -> Option<Sign>,
    /// The name of that action, as the plan below the picture shows it.
    pub(crate) name: &'a dyn Fn(usize) -> String,
}

impl Walk<'_> {
    fn after<T>(&self, steps: usize, read: impl FnOnce(Sketch<'_>) -> T) -> T {
        read(Sketch::new(&|board| (self.draw)(steps, board)))
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        self.after(0, |start| start.size())
    }
}

/// What is drawn over the ground in one place of the picture.
#[derive(Clone, Copy, Default)]
struct Trace {
    sides: u8,
    /// The way that the route last left, as a row and a column of `ARROWS`.
    exit: Option<(u8, u8)>,
    /// An index into the legend.
    sign: Option<u16>,
}

/// The squares of one place.
#[derive(Clone, Copy, Default)]
struct Ground {
    all: usize,
    walls: usize,
    water: usize,
    /// What the squares cost above plain floor, in all.
    roughness: usize,
    item: Option<&'static str>,
}

struct Picture {
    size: Cell,
    /// The cells a side that one place stands for.
    scale: usize,
    /// By row and column. A route touches few places of a large picture.
    traces: HashMap<Cell, Trace>,
    labels: HashMap<Cell, String>,
    /// Lines cannot show a diagonal step or a jump.
    needs_arrows: bool,
    /// No two entries have the same character, nor a tile's label, nor one of `action_letters`.
    legend: Vec<(Sign, Style)>,
    /// The letters of the plan's short names, such as `S` for south.
    action_letters: HashSet<char>,
}

/// Writes the start with the mover's route, and an empty line.
pub(crate) fn write(out: &mut dyn Write, walk: Walk<'_>, is_full: bool) -> io::Result<()> {
    let size @ (height, width) = walk.size();
    if !(1..=MAX_CELLS).contains(&height.saturating_mul(width)) {
        return Ok(());
    }
    let columns = (console::width() - 3) / 2;
    let scale = if is_full { 1 } else { height.div_ceil(MAX_ROWS).max(width.div_ceil(columns)) };
    let short_names = (0..walk.steps).map(walk.name).filter(|name| name.len() <= 2);
    let action_letters =
        short_names.flat_map(String::into_bytes).filter(u8::is_ascii_alphabetic).map(char::from).collect();
    let (traces, labels, legend) = Default::default();
    let mut picture = Picture { size, scale, traces, labels, needs_arrows: false, legend, action_letters };
    walk.after(0, |start| {
        picture.set_out(&start);
        picture.follow(walk);
        picture.write_rows(out, &start)
    })?;
    match picture.caption().as_str() {
        "" => writeln!(out),
        caption => writeln!(out, "\n  {caption}\n"),
    }
}

impl Picture {
    fn place(&self, (row, column): Cell) -> Cell {
        (row / self.scale, column / self.scale)
    }

    fn trace(&mut self, place: Cell) -> &mut Trace {
        self.traces.entry(place).or_default()
    }

    /// The index of `meaning` in the legend. A new entry gets the `wanted` character, or else one that is free.
    fn entry(&mut self, (wanted, meaning): Sign, style: Style) -> usize {
        if let Some(index) = self.legend.iter().position(|((_, known), _)| *known == meaning) {
            return index;
        }
        let is_free = |character: &char| {
            !self.action_letters.contains(character)
                && self.legend.iter().all(|((known, _), _)| known != character)
                && self.labels.values().all(|label| !label.trim_end().chars().eq([*character]))
        };
        let others = meaning.chars().filter(char::is_ascii_alphabetic).chain(SPARE.chars());
        let character = [wanted].into_iter().chain(others).find(is_free).unwrap_or(wanted);
        self.legend.push(((character, meaning), style));
        self.legend.len() - 1
    }

    /// Puts a sign on each of `cells` that has none yet.
    fn mark_all(&mut self, cells: &[Cell], sign: Sign, style: Style) {
        for &cell in cells {
            let place = self.place(cell);
            if self.trace(place).sign.is_none() {
                self.trace(place).sign = u16::try_from(self.entry(sign, style)).ok();
            }
        }
    }

    fn set_out(&mut self, start: &Sketch<'_>) {
        let mut unlabelled = Vec::new();
        for (cells, label) in start.pieces() {
            match label.filter(|label| self.scale == 1 && label.width() <= 2) {
                Some(label) => self.labels.extend(cells.iter().map(|&cell| (cell, text::padded(label, 2)))),
                None => unlabelled.push(cells),
            }
        }
        let mark = if self.action_letters.contains(&'S') { '@' } else { 'S' };
        self.mark_all(start.mover(), (mark, "start"), GOOD);
        for cells in unlabelled {
            if start.goals().any(|goal| goal == cells) {
                self.mark_all(cells, ('■', "piece on a goal"), GOOD);
            } else {
                self.mark_all(cells, ('□', "piece"), DOUBTFUL);
            }
        }
        start.goals().for_each(|cells| self.mark_all(cells, ('G', "goal"), GOOD));
    }

    fn follow(&mut self, walk: Walk<'_>) {
        let anchor = |step| walk.after(step, |sketch| sketch.mover().first().copied());
        let Some(mut from) = anchor(0) else { return };
        for step in 0..walk.steps {
            if let Some(sign) = (walk.sign)(step).filter(|_| self.scale == 1) {
                self.mark_all(&[from], sign, DOUBTFUL);
            }
            let to = anchor(step + 1).unwrap_or(from);
            self.join(self.place(from), self.place(to));
            from = to;
        }
    }

    fn join(&mut self, from: Cell, to: Cell) {
        let exit = ((to.0.cmp(&from.0) as i8 + 1) as u8, (to.1.cmp(&from.1) as i8 + 1) as u8);
        let (leaving, entering) = match exit {
            (1, 1) => return,
            (0, 1) => (UP, DOWN),
            (2, 1) => (DOWN, UP),
            (1, 0) => (LEFT, RIGHT),
            (1, 2) => (RIGHT, LEFT),
            _ => (0, 0),
        };
        self.needs_arrows |= leaving == 0 || from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > 1;
        self.trace(from).exit = Some(exit);
        self.trace(from).sides |= leaving;
        self.trace(to).sides |= entering;
    }

    /// The squares come in reading order, so one row of places is held at a time.
    fn write_rows(&mut self, out: &mut dyn Write, start: &Sketch<'_>) -> io::Result<()> {
        let (height, width) = self.size;
        let (mut grounds, mut written) = (vec![Ground::default(); width.div_ceil(self.scale)], Ok(()));
        start.each_square(|(row, column), square| {
            let Some(ground) = grounds.get_mut(column / self.scale) else { return };
            ground.add(square);
            if column + 1 == width && (row + 1 == height || (row + 1) % self.scale == 0) && written.is_ok() {
                written = writeln!(out, "  {}", self.row(row / self.scale, &grounds));
                grounds.fill(Ground::default());
            }
        });
        written
    }

    fn row(&mut self, row: usize, grounds: &[Ground]) -> String {
        let mut runs: Vec<(Style, String)> = Vec::new();
        let mut push = |(character, style)| match runs.last_mut() {
            Some((last, run)) if *last == style || character == ' ' => run.push(character),
            _ => runs.push((style, character.into())),
        };
        for (column, ground) in grounds.iter().enumerate() {
            match self.labels.get(&(row, column)) {
                Some(label) => label.chars().for_each(|character| push((character, STRONG))),
                None => self
                    .over((row, column), ground)
                    .or_else(|| Some([self.item(ground)?, (' ', FAINT)]))
                    .unwrap_or(ground.characters())
                    .into_iter()
                    .for_each(&mut push),
            }
        }
        if let Some((_, last)) = runs.last_mut() {
            last.truncate(last.trim_end().len());
        }
        runs.into_iter().map(|(style, run)| paint(style, run)).collect()
    }

    /// The character of the item on `ground`, which is its initial unless that is taken.
    fn item(&mut self, ground: &Ground) -> Option<(char, Style)> {
        let name = ground.item?;
        let index = self.entry((name.chars().find(char::is_ascii_alphabetic).unwrap_or('*'), name), DOUBTFUL);
        Some((self.legend[index].0.0, DOUBTFUL))
    }

    /// What covers the ground of `place`.
    fn over(&mut self, place: Cell, ground: &Ground) -> Option<[(char, Style); 2]> {
        let &Trace { sides, exit, sign } = self.traces.get(&place)?;
        let sides = if self.needs_arrows { 0 } else { sides };
        let first = match sign.map(|index| self.legend[usize::from(index)]) {
            Some(((sign, _), style)) => (sign, style),
            None if self.scale == 1 && ground.item.is_some() => self.item(ground)?,
            None if sides != 0 => (LINES[usize::from(sides)], ROUTE),
            None => exit.map(|(down, right)| (ARROWS[usize::from(down)][usize::from(right)], ROUTE))?,
        };
        Some([first, (if sides & RIGHT == 0 { ' ' } else { '─' }, ROUTE)])
    }

    fn caption(&self) -> String {
        let entry = |&((sign, meaning), style)| {
            format!("{} {}", paint(style, sign), paint(FAINT, text::printable(meaning)))
        };
        let mut entries: Vec<_> = self.legend.iter().map(entry).collect();
        if self.scale > 1 {
            let scale = text::grouped(self.scale);
            entries.push(paint(FAINT, format_args!("scale 1:{scale}; --full shows every cell")));
        }
        entries.join("   ")
    }
}

impl Ground {
    fn add(&mut self, square: Square) {
        self.all += 1;
        match square {
            Square::Wall => self.walls += 1,
            Square::Water => self.water += 1,
            Square::Rough(cost) => self.roughness += usize::from(cost.clamp(1, 9) - 1),
            Square::Item(name) => self.item = Some(name),
            _ => {}
        }
    }

    /// A dot, or the mean cost where that is above 1.
    fn floor(&self) -> char {
        match (self.roughness + self.all / 2) / self.all.max(1) {
            0 => '·',
            extra => char::from(b'1' + extra as u8),
        }
    }

    fn characters(&self) -> [(char, Style); 2] {
        match (4 * self.walls + self.all / 2) / self.all.max(1) {
            _ if 2 * self.water > self.all => [('~', WATER); 2],
            0 => [(self.floor(), FAINT), (' ', FAINT)],
            quarters => [(['░', '▒', '▓', '█'][quarters - 1], WALL); 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sketched(steps: usize, draw: &dyn Fn(usize, &mut Board<'_>)) -> String {
        let mut out = Vec::new();
        write(&mut out, Walk { steps, draw, sign: &|_| None, name: &|_| "step".to_owned() }, false).unwrap();
        anstream::adapter::strip_str(&String::from_utf8(out).unwrap()).to_string()
    }

    #[test]
    fn no_character_stands_for_two_things() {
        let sketch = sketched(0, &|_, board| {
            let items = ["", "key", "knife", "Gem", "Sword", "key"];
            board.squares(1, 8, |_, column| {
                items.get(column).map_or(Square::Floor, |name| Square::Item(name))
            });
            board.mover([(0, 0)]);
            board.goal([(0, 6)]);
            board.tile('G', [(0, 7)]);
        });
        let lines: Vec<_> = sketch.lines().map(str::trim).collect();
        assert_eq!(lines[0], "S k n e w k g G");
        assert_eq!(lines[2], "S start   g goal   k key   n knife   e Gem   w Sword");
    }

    #[test]
    fn an_item_shows_through_the_route_and_cells_off_the_board_do_no_harm() {
        let sketch = sketched(3, &|step, board| {
            board.squares(1, 4, |_, column| if column == 2 { Square::Item("key") } else { Square::Floor });
            board.mover([(0, step)]);
            board.tile(7, [(9, usize::MAX)]);
        });
        assert_eq!(sketch.lines().next(), Some("  S───k─╴"));
        assert_eq!(sketched(0, &|_, board| board.mover([(0, 0)])), "");
    }
}
