//! `generate`: a random puzzle from a seed.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::error::{Exit, Result};
use crate::input::generator::Generator;
use crate::input::recipe::Recipe;
use crate::system::console;
use crate::system::output::OutputFile;
use crate::values;

/// Make a random puzzle
#[derive(Debug, clap::Args)]
pub(crate) struct GenerateArgs {
    /// The size; for a board, the cells a side or ROWSxCOLUMNS
    #[arg(long, value_name = "N", value_parser = values::size, allow_hyphen_values = true)]
    size: (usize, usize),
    /// The same seed always gives the same puzzle
    #[arg(long, value_name = "N", default_value_t = 0, allow_hyphen_values = true)]
    seed: u64,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// `is_puzzle` tells whether a file that is in the way is one of the program's puzzles.
pub(crate) fn run(
    args: &GenerateArgs,
    generator: &Generator,
    given: &ArgMatches,
    is_puzzle: &dyn Fn(&Path) -> bool,
) -> Result<Exit> {
    let path = args.output.as_deref().filter(|path| path.as_os_str() != "-");
    let file = path.map(|path| OutputFile::new(path, "a puzzle", || is_puzzle(path))).transpose()?;
    let text = generator.generate(&Recipe { shape: args.size, seed: args.seed }, given)?;
    match file {
        Some(file) => file.write(&text)?,
        None => console::print(|out| out.write_all(text.as_bytes()))?,
    }
    Ok(Exit::Success)
}
