//! Lines of numbers above a board: its size, and for the robot its position.

use super::error::{InputError, counted, side_limit};
use super::lines::Line;
use super::syntax::{assigned_name, is_among, number, pattern, words};
use crate::board::MAX_SIDE;

/// More size lines than any format has. They are more likely rows of the wrong puzzle.
const MAX_CLAIMS: usize = 6;

/// How many assignments beside a list are looked at for a size.
const MAX_ASSIGNMENTS: usize = 32;

const HEIGHTS: [&str; 3] = ["height", "rows", "h"];
const WIDTHS: [&str; 4] = ["width", "columns", "cols", "w"];

/// The kinds of words in a line that states a size.
const WORDS: [(char, &[&str]); 8] = [
    ('H', &HEIGHTS),
    ('W', &WIDTHS),
    ('S', &["size", "dimensions", "shape"]),
    ('B', &["grid", "board", "floor", "map", "maze"]),
    ('N', &["n"]),
    ('M', &["m"]),
    ('X', &["x", "×", "by"]),
    ('&', &["and"]),
];

/// What one line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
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
    /// Reads a line by its shape, in which `#` is a number and a letter is a kind of word.
    pub(crate) fn of(line: &str) -> Option<Self> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let line = Some(line).filter(|it| it.len() <= 64 && it.contains(|c: char| c.is_ascii_digit()))?;
        let spelled = pattern!(r"(\d)\s*[xX×]").replace_all(line, "$1 x ");
        let numbers: Vec<usize> = words(&spelled).filter_map(number).collect();
        let kind = |word| WORDS.iter().find(|(_, known)| is_among(word, known)).map(|(kind, _)| *kind);
        let shape: String =
            words(&spelled).map(|it| number(it).map_or(kind(it), |_| Some('#'))).collect::<Option<_>>()?;
        // Bare numbers in brackets are a list, and with a colon a time.
        let is_plain = !pattern!(r"[\[\](){}]|^\d.*[:=]").is_match(line);
        Some(match (shape.replace("BS", "S").replace('&', "").as_str(), &numbers[..]) {
            ("#" | "S#" | "N#", &[n]) if is_plain => Self::Number(n),
            // Alone, `h` and `w` may be a heuristic and a weight.
            ("H#", &[n]) if is_plain && words(line).next()?.len() > 1 => Self::Height(n),
            ("W#", &[n]) if is_plain && words(line).next()?.len() > 1 => Self::Width(n),
            ("##", &[a, b]) if is_plain => Self::Pair(a, b),
            ("S##" | "N##" | "H#W#" | "#H#W" | "#HX#W", &[a, b]) | ("W#H#" | "#W#H" | "#WX#H", &[b, a]) => {
                Self::Size(a, b)
            }
            (shape, &[a, b]) if ["#X#", "N#X#", "N#M#", "M#N#"].contains(&shape.trim_matches(['B', 'S'])) => {
                Self::Sides(a, b)
            }
            _ => return None,
        })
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
        let mut sides = declared.rsplit('[').map(|side| number(side.strip_suffix(']')?));
        if let (Some(Some(width)), Some(Some(height))) = (sides.next(), sides.next()) {
            // A string needs room for its terminator too.
            let is_text = declared.contains("char");
            self.claims
                .push((if is_text { Claim::Height(height) } else { Claim::Size(height, width) }, line));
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

    /// Lets two bare numbers be the width and the height too, as they often are above a maze.
    pub(crate) fn allow_either_order(&mut self) {
        if let [(Claim::Pair(a, b), line)] | [(Claim::Number(a), line), (Claim::Width(b), _)] =
            self.claims[..]
        {
            self.claims = vec![(Claim::Sides(a, b), line)];
        }
    }

    /// Removes the first bare pair of numbers, for a puzzle in which that is a position.
    pub(crate) fn take_position(&mut self) -> Option<([usize; 2], Line<'a>)> {
        let index = self.claims.iter().position(|(claim, _)| matches!(claim, Claim::Pair(..)))?;
        let (pair, line) = self.claims.remove(index);
        Some((pair.numbers(), line))
    }

    /// Whether some line states that there are `height` rows.
    pub(crate) fn states_height(&self, height: usize) -> bool {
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
