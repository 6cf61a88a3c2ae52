//! `--goal`: an order by its name, or any tiles in reading order.

use std::ffi::OsStr;

use statewalk_app::Error;
use statewalk_app::clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use statewalk_app::clap::{self, Arg, Command};
use statewalk_puzzles::Board;
use statewalk_puzzles::tiles::{Goal, Layout, MAX_SIDE};

pub(super) const NAMES: [(&str, Goal); 3] =
    [("blank-last", Goal::BlankLast), ("blank-first", Goal::BlankFirst), ("spiral", Goal::Spiral)];

#[derive(Clone, Debug)]
pub(super) enum GoalFlag {
    Named(Goal),
    Tiles(Vec<u8>),
}

/// Leaves a word to clap, which then suggests and completes the names.
#[derive(Clone)]
pub(super) struct GoalParser;

impl TypedValueParser for GoalParser {
    type Value = GoalFlag;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<GoalFlag, clap::Error> {
        if !value.to_string_lossy().starts_with(char::is_alphabetic) {
            return GoalFlag::of_tiles.parse_ref(command, flag, value);
        }
        let name = PossibleValuesParser::new(NAMES.map(|(name, _)| name)).parse_ref(command, flag, value)?;
        Ok(GoalFlag::Named(
            NAMES.iter().find(|known| known.0 == name).map_or_else(Goal::default, |known| known.1),
        ))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(NAMES.iter().map(|&(name, _)| PossibleValue::new(name))))
    }
}

impl GoalFlag {
    fn of_tiles(text: &str) -> Result<Self, String> {
        let words = text.split(|sign: char| sign.is_whitespace() || ",;/[]".contains(sign));
        let words: Vec<_> = match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            // As a board may be written: 123804765.
            [digits] => digits.split_inclusive(|_| true).collect(),
            ref words => words.to_vec(),
        };
        let tiles: Option<Vec<u8>> =
            words.iter().map(|&word| if word == "_" { Some(0) } else { word.parse().ok() }).collect();
        let tiles = tiles.filter(|tiles| (1..=MAX_SIDE * MAX_SIDE).contains(&tiles.len())).ok_or(
            "expected blank-last, blank-first, spiral, or up to 25 tiles in reading order, as 1,2,3,8,0,4,7,6,5",
        )?;
        match (0..tiles.len() as u8).find(|tile| !tiles.contains(tile)) {
            Some(missing) => {
                Err(format!("expected each of 0 to {} once, but {missing} is missing", tiles.len() - 1))
            }
            None => Ok(Self::Tiles(tiles)),
        }
    }

    /// The goal of a board of this size.
    pub(super) fn layout(&self, height: usize, width: usize) -> Result<Layout, Error> {
        match self {
            Self::Named(goal) => Layout::solved(height, width, *goal).map_err(Error::new),
            Self::Tiles(tiles) if Some(tiles.len()) != height.checked_mul(width) => Err(Error::new(format!(
                "--goal has {} cells, and does not fit a board of {height}×{width}",
                tiles.len()
            ))),
            Self::Tiles(tiles) => {
                Board::new(height, width, tiles.clone()).and_then(Layout::new).map_err(Error::new)
            }
        }
    }
}
