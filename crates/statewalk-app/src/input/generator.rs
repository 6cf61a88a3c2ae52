//! A puzzle's generator, with its flags.

use clap::{ArgMatches, Command};

use super::recipe::Recipe;
use super::source::require_memory;
use crate::error::Result;

/// What the generator of a board holds at once: its picks, the board, the tables of its moves and the text.
const MEMORY_PER_CELL: usize = 6;

/// Adds a puzzle's own flags to a command.
pub(crate) type AddFlags = fn(Command) -> Command;

type Make = Box<dyn Fn(&Recipe, &ArgMatches) -> Result<String>>;

pub(crate) struct Generator {
    pub(crate) flags: AddFlags,
    pub(crate) make: Make,
}

impl Generator {
    /// Its flags, as they are typed.
    pub(crate) fn flag_names(&self) -> Vec<String> {
        let command = (self.flags)(Command::new(""));
        command.get_arguments().filter_map(|flag| Some(format!("--{}", flag.get_long()?))).collect()
    }

    /// A random instance, as text that the puzzle's reader takes.
    pub(crate) fn generate(&self, recipe: &Recipe, given: &ArgMatches) -> Result<String> {
        require_memory("a board of this size", recipe.shape.0 * recipe.shape.1 * MEMORY_PER_CELL, None)?;
        (self.make)(recipe, given)
    }
}
