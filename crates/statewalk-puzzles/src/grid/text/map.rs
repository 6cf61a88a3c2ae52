//! Reads and prints maps.

use std::fmt;
use std::str::FromStr;

use super::maze::Maze;
use crate::grid::map::Map;
use crate::grid::terrain::Terrain;
use crate::input::{InputError, Parsed, write_rows};

impl Map {
    /// Reads a map in Moving AI's format, or a text maze, whose ends [`Maze`] also gives. The header may
    /// be left out, but must be right if it is there. A digit is ground of that cost.
    ///
    /// ```
    /// use statewalk_puzzles::grid::Map;
    ///
    /// let map = Map::parse("type octile\nheight 2\nwidth 3\nmap\n.W.\nS.T\n")?.into_value();
    /// assert_eq!(map.terrain().width(), 3);
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not hold exactly one map beyond doubt, or its type is not `octile`.
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        let read = Maze::parse(text)?;
        Ok(Parsed::new(read.value().map().clone(), read.notes().to_vec()))
    }
}

impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// Prints a `.map` file, with a digit for each cost above 1, which [`Map::parse`] reads back.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terrain = self.terrain();
        writeln!(f, "type octile\nheight {}\nwidth {}\nmap", terrain.height(), terrain.width())?;
        write_rows(f, terrain, |cell, terrain| match terrain {
            Terrain::Ground => {
                self.cost(cell).filter(|&cost| cost > 1).map_or('.', |cost| char::from(b'0' + cost))
            }
            Terrain::Water => 'W',
            Terrain::Blocked => '@',
        })
    }
}
