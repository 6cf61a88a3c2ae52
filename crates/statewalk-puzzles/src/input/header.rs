//! Lines of numbers above a board: its size, and for the robot its position.

use super::error::{InputError, counted, side_limit};
use super::lines::Line;
use super::syntax::{assigned_name, is_among, number, words};
use crate::board::MAX_SIDE;

/// More size lines than any format has. They are more likely rows of the wrong puzzle.
const MAX_CLAIMS: usize = 6;

/// How many assignments beside a list are looked at for a size.
const MAX_ASSIGNMENTS: usize = 32;

const HEIGHTS: [&str; 3] = ["height", "rows", "h"];
const WIDTHS: [&str; 4] = ["width", "columns", "cols", "w"];
const SIZES: [&str; 5] = ["size", "grid size", "board size", "n", "dimensions"];
const BOARDS: [&str; 6] = ["grid", "board", "floor", "map", "maze", "size"];

/// What one line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// `6` or `n = 6`.
    Number(usize),
    /// `4 6`.
    Pair(usize, usize),
    /// `size: 4 6`.
    Size(usize, usize),
    /// `4x6`, which people write in either order.
    Sides(usize, usize),
    Height(usize),
    Width(usize),
}

impl Claim {
    pub(super) fn of(line: &str) -> Option<Self> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let digits = Some(line).filter(|line| line.len() <= 64)?.find(|c: char| c.is_ascii_digit())?;
        let label = line[..digits].trim_end_matches([' ', '\t', ':', '=', ',', ';', '"']);
        Self::of_label(label, &line[digits..])
            .or_else(|| Self::of_names(line))
            .or_else(|| Self::of_phrase(line))
    }

    /// Numbers after one label or none.
    fn of_label(label: &str, values: &str) -> Option<Self> {
        let crosses = ['x', 'X', '×'];
        if values.contains([':', '[', ']', '(', ')', '{', '}']) || values.ends_with(crosses) {
            return None;
        }
        let numbers: Vec<usize> = values.split(crosses).flat_map(words).map(number).collect::<Option<_>>()?;
        let is_size = label.is_empty() || is_among(label, &SIZES);
        match (&numbers[..], values.contains(crosses)) {
            (&[a, b], true) if is_size => Some(Self::Sides(a, b)),
            (&[a, b], false) if label.is_empty() => Some(Self::Pair(a, b)),
            (&[a, b], false) if is_size => Some(Self::Size(a, b)),
            (&[n], false) if is_size => Some(Self::Number(n)),
            // Alone, `h` and `w` may be a heuristic and a weight.
            (&[n], false) if label.len() > 1 && is_among(label, &HEIGHTS) => Some(Self::Height(n)),
            (&[n], false) if label.len() > 1 && is_among(label, &WIDTHS) => Some(Self::Width(n)),
            _ => None,
        }
    }

    /// `rows = 4, cols = 6`, `4 rows, 6 columns` or `n = 4, m = 6`.
    fn of_names(line: &str) -> Option<Self> {
        let words: Vec<&str> = words(line).filter(|word| !matches!(*word, "x" | "by" | "and")).collect();
        let [one, two, three, four] = words[..] else { return None };
        let named = |a, b| number(a).map(|value| (b, value)).or(number(b).map(|value| (a, value)));
        match (named(one, two)?, named(three, four)?) {
            (("n", a), ("m", b)) | (("m", a), ("n", b)) => Some(Self::Sides(a, b)),
            ((one, a), (other, b)) | ((other, b), (one, a))
                if is_among(one, &HEIGHTS) && is_among(other, &WIDTHS) =>
            {
                Some(Self::Size(a, b))
            }
            _ => None,
        }
    }

    /// `4x6 grid`, `Board (4 by 6):` or `shape: (4, 6)`.
    fn of_phrase(line: &str) -> Option<Self> {
        let spelled = line.replace(['x', '×'], " by ");
        let (nouns, rest): (Vec<_>, Vec<_>) = words(&spelled).partition(|word| is_among(word, &BOARDS));
        match rest[..] {
            [a, "by", b] if !nouns.is_empty() => Some(Self::Sides(number(a)?, number(b)?)),
            ["shape", a, b] => Some(Self::Size(number(a)?, number(b)?)),
            _ => None,
        }
    }

    pub(super) fn numbers(self) -> [usize; 2] {
        match self {
            Self::Number(n) | Self::Height(n) | Self::Width(n) => [n, n],
            Self::Pair(a, b) | Self::Size(a, b) | Self::Sides(a, b) => [a, b],
        }
    }

    /// What the line says, if that is not `height` by `width`.
    fn disagreement(self, height: usize, width: usize) -> Option<String> {
        match (self, self.numbers()) {
            (Self::Number(n) | Self::Height(n), _) => (n != height).then(|| counted(n, "row")),
            (Self::Width(n), _) => (n != width).then(|| counted(n, "column")),
            (Self::Sides(..), sides) if sides == [width, height] => None,
            (_, [a, b]) => ((a, b) != (height, width)).then(|| shape(a, b)),
        }
    }
}

fn shape(height: usize, width: usize) -> String {
    format!("{} of {}", counted(height, "row"), counted(width, "cell"))
}

/// The claims above a board, in order.
#[derive(Debug, Default)]
pub(crate) struct Header<'a> {
    claims: Vec<(Claim, Line<'a>)>,
}

impl<'a> Header<'a> {
    /// Keeps `line` if it states a size or a position, and says whether it does.
    pub(crate) fn take(&mut self, line: Line<'a>) -> bool {
        let claim = match (self.claims.last(), Claim::of(line.text())) {
            _ if self.claims.len() >= MAX_CLAIMS => return false,
            (Some((Claim::Number(_), _)), Some(Claim::Number(n))) => Claim::Width(n),
            (_, Some(claim)) => claim,
            (_, None) => return false,
        };
        self.claims.push((claim, line));
        true
    }

    /// Keeps the size in `int grid[4][6] =`, which ends at `end`, as C fills in what a list leaves out.
    pub(super) fn take_declared(&mut self, line: Line<'a>, end: usize) {
        let declared = line.source[line.start..end].trim_end_matches([' ', '=', '{']);
        if let Some((rest, width)) = declared.strip_suffix(']').and_then(|rest| rest.rsplit_once("]["))
            && let Some((_, height)) = rest.rsplit_once('[')
            && let (Ok(height), Ok(width)) = (height.parse(), width.parse())
        {
            // A string needs room for its terminator too.
            let claim =
                if declared.contains("char") { Claim::Height(height) } else { Claim::Size(height, width) };
            self.claims.push((claim, line));
        }
    }

    /// Keeps the sizes in `code`, a part of a list's own `line`: `n = 3, grid =` or `, "rows": 3}`.
    pub(super) fn take_named(&mut self, line: Line<'a>, code: &str) {
        let value = |names: &[&str]| {
            let signs = code.match_indices(['=', ':']).take(MAX_ASSIGNMENTS);
            let mut named = signs.filter(|&(at, _)| is_among(assigned_name(&code[..=at]), names));
            named.find_map(|(at, _)| {
                number(code[at + 1..].trim_start().split([' ', '\t', ',', ';', ')', '}']).next()?)
            })
        };
        let sides =
            value(&["n", "size"]).map(|n| value(&["m"]).map_or(Claim::Number(n), |m| Claim::Sides(n, m)));
        let claims = [sides, value(&HEIGHTS).map(Claim::Height), value(&WIDTHS).map(Claim::Width)];
        self.claims.extend(claims.into_iter().flatten().map(|claim| (claim, line)));
    }

    /// Removes the first bare pair of numbers, for a puzzle in which that is a position.
    pub(crate) fn take_position(&mut self) -> Option<([usize; 2], Line<'a>)> {
        let index = self.claims.iter().position(|(claim, _)| matches!(claim, Claim::Pair(..)))?;
        let (pair, line) = self.claims.remove(index);
        Some((pair.numbers(), line))
    }

    /// Whether some line states that there are `height` rows.
    pub(super) fn states_height(&self, height: usize) -> bool {
        self.claims.iter().any(|&(claim, _)| match claim {
            Claim::Width(_) => false,
            Claim::Sides(..) => claim.numbers().contains(&height),
            _ => claim.numbers()[0] == height,
        })
    }

    /// Fails at the first line that disagrees with the board.
    pub(crate) fn check(&self, height: usize, width: usize) -> Result<(), InputError> {
        for &(claim, line) in &self.claims {
            if claim.numbers().iter().any(|&side| side > MAX_SIDE) {
                return Err(InputError::on(line, side_limit("read as a size, this line")));
            } else if let Some(stated) = claim.disagreement(height, width) {
                let found = shape(height, width);
                let message =
                    format!("read as a size, this line promises {stated}, but the board has {found}");
                return Err(InputError::on(line, message));
            }
        }
        Ok(())
    }

    /// Whether the header is only a number, and that number is `count`.
    pub(crate) fn is_count(&self, count: usize) -> bool {
        matches!(self.claims[..], [(Claim::Number(n), _)] if n == count)
    }
}
