//! The flags that puzzles bring, for their readers and their generators.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use super::entry::Entry;
use crate::compare::generated::RANDOM_HEADING;
use crate::error::{Error, Result};
use crate::input::generator::AddFlags;
use crate::text;

/// Commands that have only what `entry`'s reader, and its generator, add to the command called `command`.
fn parts(entry: &dyn Entry, command: &str) -> impl Iterator<Item = Command> {
    let alone = |add: AddFlags| add(Command::new(""));
    let reading = alone(entry.flags()).mut_args(|flag| flag.help_heading("Puzzle"));
    let generating = entry.generator().map(|generator| alone(generator.flags));
    let random = |flag: Arg| {
        flag.help_heading(RANDOM_HEADING).required(false).requires("sizes").conflicts_with("files")
    };
    let parts = match command {
        "generate" => [None, generating],
        "compare" => [Some(reading), generating.map(|part| part.mut_args(random))],
        _ => [Some(reading), None],
    };
    parts.into_iter().flatten()
}

fn of(entry: &dyn Entry, command: &str) -> Vec<Arg> {
    parts(entry, command).flat_map(|part| part.get_arguments().cloned().collect::<Vec<_>>()).collect()
}

/// `command` with the flags of all `entries`. Puzzles may share one, and so may a reader and its generator.
pub(super) fn add(mut command: Command, entries: &[Box<dyn Entry>]) -> Command {
    let taken: Vec<_> = command.get_arguments().flat_map(spellings).collect();
    let name = command.get_name().to_owned();
    for part in entries.iter().flat_map(|entry| parts(&**entry, &name)) {
        for flag in part.get_arguments() {
            let id = flag.get_id();
            assert!(!flag.is_positional(), "the puzzle's flag `{id}` needs #[arg(long)]");
            let is_free = spellings(flag).all(|spelling| !taken.contains(&spelling));
            assert!(is_free, "the puzzle's flag `{id}` is spelled as one of the command {name}; rename it");
            if command.get_arguments().all(|known| known.get_id() != id) {
                // Among several puzzles, a flag is required only once its own is read.
                let flag = flag.clone().required(flag.is_required_set() && entries.len() == 1);
                let place = command.get_arguments().count();
                command = command.arg(flag.display_order(place));
            }
        }
        for group in part.get_groups() {
            if command.get_groups().all(|known| known.get_id() != group.get_id()) {
                command = command.group(group.clone());
            }
        }
    }
    command
}

fn spellings(flag: &Arg) -> impl Iterator<Item = String> {
    let longs = flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten());
    let shorts = flag.get_short().map(|short| format!("-{short}"));
    longs.map(|long| format!("--{long}")).chain(shorts).chain([flag.get_id().to_string()])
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

#[cfg(test)]
mod tests {
    use statewalk::FnProblem;

    use super::*;
    use crate::app::reading::App;
    use crate::program::entry::Registered;

    #[derive(clap::Args)]
    #[group(multiple = false)]
    struct Either {
        #[arg(long)]
        left: bool,
        #[arg(long)]
        right: bool,
    }

    fn entries() -> [Box<dyn Entry>; 1] {
        let parse = |_: &str| Ok::<_, Error>(FnProblem::new(0, |_| [], |_| true));
        [Box::new(Registered::new(App::with_reader("one", move |files, _: &Either| Ok(files.parse(parse)))))]
    }

    #[test]
    fn a_group_of_flags_keeps_its_rule() {
        let command = add(Command::new("solve"), &entries());
        assert!(command.clone().try_get_matches_from(["solve", "--left"]).is_ok());
        assert!(command.try_get_matches_from(["solve", "--left", "--right"]).is_err());
    }

    #[test]
    #[should_panic = "`right` is spelled as one of the command solve"]
    fn a_flag_may_not_hide_one_of_the_commands() {
        drop(add(Command::new("solve").arg(Arg::new("side").long("side").alias("right")), &entries()));
    }
}
