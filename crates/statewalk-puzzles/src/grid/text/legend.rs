//! What the symbols of a maze mean: what the user says, or else the only thing that they can mean.

use std::cmp::Reverse;

use crate::input::{InputError, Notes, excerpt, plain};

/// The letters that Moving AI's format defines.
pub(super) const MOVING_AI: &str = ".GSW@OT";

/// The symbols that mean the same in every maze. `O` and `T` may as well mean open and target.
pub(super) const USUAL: &str = "#@. W123456789SsGgEe";

/// The symbols that are drawn for walls, and hardly ever for floor.
pub(super) const SOLID: &str = "#@*+%Xx█▓■⬛";

/// Which characters of a maze are its walls and its ends, where the text alone does not tell.
///
/// ```
/// use statewalk_puzzles::{Cell, grid::{Legend, Maze}};
///
/// let maze = Maze::parse_with("2 1 3\n0 0 0\n", &Legend::new().walls("1").ends('2', '3'))?.into_value();
/// assert_eq!(maze.destination()?, Cell::new(0, 2));
/// # Ok::<(), statewalk_puzzles::input::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Legend {
    pub(super) walls: Option<String>,
    ends: Option<[char; 2]>,
}

impl Legend {
    /// The legend that leaves everything to the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these characters walls, and all others floor of cost 1.
    pub fn walls(self, walls: &str) -> Self {
        // The lines of a box are changed in the text, so they are here too.
        Self { walls: Some(walls.chars().filter_map(plain).collect()), ..self }
    }

    /// Sets the characters that mark the start and the goal, in place of `S` and `G` or `E`, or `A` and `B`.
    pub fn ends(self, start: char, goal: char) -> Self {
        Self { ends: Some([start, goal]), ..self }
    }

    /// The characters that the user has given a meaning.
    pub(super) fn named(&self) -> String {
        self.walls.iter().flat_map(|walls| walls.chars()).chain(self.ends.into_iter().flatten()).collect()
    }

    /// `S` or `G`, if `symbol` marks that end in a maze of these `symbols`.
    fn end(&self, symbol: char, symbols: &Census) -> Option<u8> {
        let is_free = |symbol| !self.walls.as_ref().is_some_and(|walls| walls.contains(symbol));
        let has_usual_ends = || "SsGgEe".chars().any(|end| symbols.has(end) && is_free(end));
        match (self.ends, symbol) {
            (Some(ends), _) => ends.iter().position(|&end| end == symbol).map(|index| b"SG"[index]),
            _ if !is_free(symbol) => None,
            (_, 'S' | 's') => Some(b'S'),
            (_, 'G' | 'g' | 'E' | 'e') => Some(b'G'),
            (_, 'A' | 'B') if !has_usual_ends() => Some(if symbol == 'A' { b'S' } else { b'G' }),
            _ => None,
        }
    }

    /// The symbols that are neither ends nor spaces, the most frequent first.
    pub(super) fn terrain(&self, symbols: &Census) -> Vec<char> {
        let mut terrain: Vec<_> =
            symbols.iter().filter(|&it| it != ' ' && self.end(it, symbols).is_none()).collect();
        terrain.sort_by_key(|&symbol| Reverse(symbols.count(symbol)));
        terrain
    }

    /// For each of `symbols`, by its number, the usual symbol that means the same. `place` finds a symbol in `text`.
    pub(super) fn meanings(
        &self,
        symbols: &Census,
        text: &str,
        place: impl Fn(char) -> Option<usize>,
        notes: &mut Notes,
    ) -> Result<Vec<u8>, InputError> {
        let terrain = self.terrain(symbols);
        let others: Vec<_> = terrain.iter().copied().filter(|&symbol| symbol != '.').collect();
        let is_map = !symbols.has(' ') && terrain.iter().all(|&symbol| MOVING_AI.contains(symbol));
        let error = |symbol, message| Err(InputError::at(text, place(symbol).unwrap_or(0), message));
        let walls = match (&self.walls, &terrain[..], &others[..]) {
            (Some(walls), ..) => walls.clone(),
            (_, &[cost @ '2'..='9'], _) if symbols.has(' ') => {
                return error(
                    cost,
                    format!("this may be a wall or a cost; give --walls {cost}, or use dots"),
                );
            }
            (_, &[only], _) if symbols.has(' ') => only.into(),
            // A single one may be a slip, or the goal.
            (_, _, &[only]) if SOLID.contains(only) && symbols.count(only) > 1 => only.into(),
            _ => if is_map { "@OT" } else { "#@" }.to_owned(),
        };
        if let Some(dot) = place('.').filter(|_| walls == "." && self.walls.is_none()) {
            notes.remark(dot, "read the dots as walls, and the spaces as floor");
        }
        if let (Some(_), Some([start, _])) = (&self.walls, self.likely_ends(symbols)) {
            notes.remark(place(start).unwrap_or(0), "if two lone symbols are the ends, give --ends");
        }
        let mut meanings = vec![0; symbols.0.len()];
        for symbol in symbols.iter() {
            meanings[symbol as usize] = match (self.end(symbol, symbols), symbol) {
                (Some(end), _) => end,
                _ if walls.contains(symbol) => [b'#', b'@'][usize::from(is_map)],
                _ if self.walls.is_some() || ". 1".contains(symbol) => b'.',
                (_, 'W' | '2'..='9') => symbol as u8,
                _ => return error(symbol, self.doubt(&terrain, symbols)),
            };
        }
        Ok(meanings)
    }

    /// The two symbols that occur once each, unless the ends are known.
    fn likely_ends(&self, symbols: &Census) -> Option<[char; 2]> {
        let is_marked = |end| symbols.iter().any(|symbol| self.end(symbol, symbols) == Some(end));
        let mut single: Vec<_> =
            symbols.iter().filter(|&it| symbols.count(it) == 1 && !" #@01".contains(it)).collect();
        single.sort_by_key(|&symbol| !"SsAPp".contains(symbol));
        single.try_into().ok().filter(|_| !(is_marked(b'S') && is_marked(b'G')))
    }

    fn doubt(&self, terrain: &[char], symbols: &Census) -> String {
        let solid = terrain.iter().find(|&&symbol| SOLID.contains(symbol));
        let likely = solid.map_or(terrain, std::slice::from_ref).iter().take(2);
        let walls = Vec::from_iter(likely.map(|&symbol| flag("walls", [symbol]))).join(" or ");
        let ends = self.likely_ends(symbols).map(|it| format!(", and the ends, as in {}", flag("ends", it)));
        let ends = ends.unwrap_or_default();
        format!("this may be a wall, floor or an end; name the walls, as in {walls}{ends}")
    }
}

/// A flag with its value, as it is typed in a shell.
pub(super) fn flag(name: &str, symbols: impl IntoIterator<Item = char>) -> String {
    let value = excerpt(&String::from_iter(symbols));
    let quote = if value.chars().all(char::is_alphanumeric) { "" } else { "'" };
    format!("--{name} {quote}{value}{quote}")
}

/// How often each symbol occurs, by its number.
pub(super) struct Census(Vec<u32>);

impl Census {
    pub(super) fn of(symbols: impl Iterator<Item = char>) -> Self {
        let mut census = Self(vec![0; 256]);
        census.add(symbols);
        census
    }

    pub(super) fn add(&mut self, symbols: impl IntoIterator<Item = char>) {
        for symbol in symbols {
            self.0.resize(self.0.len().max(symbol as usize + 1), 0);
            self.0[symbol as usize] += 1;
        }
    }

    pub(super) fn count(&self, symbol: char) -> u32 {
        self.0.get(symbol as usize).copied().unwrap_or(0)
    }

    pub(super) fn has(&self, symbol: char) -> bool {
        self.count(symbol) > 0
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = char> {
        (0..self.0.len() as u32).filter_map(char::from_u32).filter(|&symbol| self.has(symbol))
    }
}
