//! The flags that puzzles bring, for their readers and their generators.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use super::entry::Entry;
use crate::compare::generated::RANDOM_HEADING;
use crate::error::{Error, Result};
use crate::input::generator::AddFlags;
use crate::text;

/// The flags that `entry` adds to the command called `command`.
fn of(entry: &dyn Entry, command: &str) -> Vec<Arg> {
    let flags = |add: AddFlags| add(Command::new("")).get_arguments().cloned().collect::<Vec<_>>();
    let reading = flags(entry.flags()).into_iter().map(|flag| flag.help_heading("Puzzle"));
    let generating = entry.generator().into_iter().flat_map(|generator| flags(generator.flags));
    match command {
        "generate" => generating.collect(),
        "compare" => {
            let random =
                |flag: Arg| flag.help_heading(RANDOM_HEADING).requires("sizes").conflicts_with("files");
            reading.chain(generating.map(random)).collect()
        }
        _ => reading.collect(),
    }
}

/// `command` with the flags of all `entries`. Puzzles may share one, and so may a reader and its generator.
pub(super) fn add(mut command: Command, entries: &[Box<dyn Entry>]) -> Command {
    let built_in: Vec<_> = command.get_arguments().map(|flag| flag.get_id().clone()).collect();
    let name = command.get_name().to_owned();
    for flag in entries.iter().flat_map(|entry| of(&**entry, &name)) {
        let id = flag.get_id();
        assert!(
            !built_in.contains(id),
            "the command {name} has a flag `{id}` of its own; rename the puzzle's"
        );
        if command.get_arguments().all(|known| known.get_id() != id) {
            let place = command.get_arguments().count();
            command = command.arg(flag.display_order(place));
        }
    }
    command
}

/// Refuses the flags of puzzles other than the `chosen` one, among those `given` to `command`.
pub(super) fn check(
    command: &str,
    given: &ArgMatches,
    chosen: &dyn Entry,
    entries: &[Box<dyn Entry>],
) -> Result<()> {
    let has =
        |entry: &dyn Entry, flag: &Arg| of(entry, command).iter().any(|own| own.get_id() == flag.get_id());
    let is_given = |flag: &Arg| given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let mut flags = entries.iter().flat_map(|entry| of(&**entry, command));
    let Some(flag) = flags.find(|flag| is_given(flag) && !has(chosen, flag)) else { return Ok(()) };
    let owners: Vec<_> =
        entries.iter().filter(|it| has(&***it, &flag)).map(|it| it.catalogue().puzzle).collect();
    let (flag, puzzle) = (flag.get_long().unwrap_or(flag.get_id().as_str()), chosen.catalogue().puzzle);
    Err(Error::new(match owners[..] {
        [owner] => format!("--{flag} applies to {owner}, not to {puzzle}"),
        _ => format!("--{flag} does not apply to {puzzle}, only to {}", text::listed(owners, "and")),
    }))
}
