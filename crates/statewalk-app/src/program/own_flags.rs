//! The flags that puzzles bring, for their readers and their generators.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use super::completion::spellings;
use super::entry::Entry;
use crate::compare::generated::RANDOM_HEADING;
use crate::error::{Error, Result};
use crate::explore::YIELDING_FLAGS;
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

/// `command` with the flags of the `chosen` entry as it defines them. Those of the other `entries` are added where
/// they are not in the way, for the help and so that a refusal can name their puzzle.
pub(super) fn add(
    mut command: Command,
    entries: &[Box<dyn Entry>],
    chosen: Option<usize>,
) -> Result<Command> {
    let name = command.get_name().to_owned();
    for id in YIELDING_FLAGS.into_iter().filter(|_| name == "explore") {
        let mut own = entries.iter().flat_map(|entry| of(&**entry, &name));
        if own.any(|flag| spellings(&flag).any(|it| it.strip_prefix("--") == id.strip_prefix("explore-"))) {
            command = command.mut_arg(id, |flag| flag.long(id));
        }
    }
    // clap adds the last of these by itself.
    let built_in: Vec<_> =
        command.get_arguments().cloned().chain([Arg::new("help").long("help").short('h')]).collect();
    for index in chosen.into_iter().chain((0..entries.len()).filter(|&index| Some(index) != chosen)) {
        let (entry, is_chosen) = (&*entries[index], Some(index) == chosen);
        let mut own = checked(of(entry, &name), &built_in, &name)?;
        own.retain(|flag| command.get_arguments().all(|known| known.get_id() != flag.get_id()));
        let taken: Vec<_> = command.get_arguments().flat_map(spellings).collect();
        // A puzzle's flags may refer to each other, so they are left out together.
        if own.iter().flat_map(spellings).any(|spelling| taken.contains(&spelling)) {
            continue;
        }
        for flag in own {
            let (place, is_required) = (command.get_arguments().count(), is_chosen && flag.is_required_set());
            command = command.arg(flag.required(is_required).display_order(place));
        }
        for group in parts(entry, &name).flat_map(|part| part.get_groups().cloned().collect::<Vec<_>>()) {
            if command.get_groups().all(|known| known.get_id() != group.get_id()) {
                command = command.group(if is_chosen { group } else { group.required(false).multiple(true) });
            }
        }
    }
    Ok(command)
}

/// One puzzle's `flags`, each once: its reader and its generator may share one.
fn checked(flags: Vec<Arg>, built_in: &[Arg], command: &str) -> Result<Vec<Arg>> {
    let mut own = Vec::<Arg>::new();
    for flag in flags {
        let kind = |flag: &Arg| (flag.get_id().clone(), flag.get_value_parser().type_id());
        if own.iter().all(|known| kind(known) != kind(&flag)) {
            check_free(&flag, built_in.iter().chain(&own), command)?;
            own.push(flag);
        }
    }
    Ok(own)
}

/// Refuses a puzzle's `flag` that could be mistaken for a file, or for one of the `others` of `command`.
fn check_free<'a>(flag: &Arg, mut others: impl Iterator<Item = &'a Arg> + Clone, command: &str) -> Result {
    let id = flag.get_id();
    let taken: Vec<_> = others.clone().flat_map(spellings).collect();
    let fault = if flag.is_positional() {
        "has no name, and would be taken for a file; give it #[arg(long)]".to_owned()
    } else if let Some(spelling) = spellings(flag).find(|spelling| taken.contains(spelling)) {
        format!("is spelled {spelling}, which the command {command} already has; rename it")
    } else if others.any(|other| other.get_id() == id) {
        format!(
            "has the id of another of the command {command}; rename its field, or give it #[arg(id = \"…\")]"
        )
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the puzzle's own flag `{id}` {fault}")))
}

/// The flags of `entry` with the values that they are `given`, as a text to compare.
pub(super) fn values(command: &str, given: &ArgMatches, entry: &dyn Entry) -> String {
    let value = |flag: &Arg| {
        let values = given.try_get_raw(flag.get_id().as_str()).ok().flatten();
        format!("{}={:?};", flag.get_id(), values.map(Iterator::collect::<Vec<_>>))
    };
    of(entry, command).iter().map(value).collect()
}

/// Refuses the flags of puzzles other than the `chosen` one, among those `given` to `command`.
pub(super) fn check(
    command: &str,
    given: &ArgMatches,
    chosen: &dyn Entry,
    entries: &[Box<dyn Entry>],
) -> Result {
    let has =
        |entry: &dyn Entry, flag: &Arg| of(entry, command).iter().any(|own| own.get_id() == flag.get_id());
    let is_given = |flag: &Arg| {
        given.ids().any(|id| id == flag.get_id())
            && given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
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

    fn entry<F: clap::Args + 'static>() -> Box<dyn Entry> {
        let parse = |_: &str| Ok::<_, Error>(FnProblem::new(0, |_| [], |_| true));
        Box::new(Registered::new(App::with_reader("one", move |files, _: &F| Ok(files.parse(parse)))))
    }

    #[test]
    fn a_group_of_flags_keeps_its_rule() {
        let command = add(Command::new("solve"), &[entry::<Either>()], Some(0)).unwrap();
        assert!(command.clone().try_get_matches_from(["solve", "--left"]).is_ok());
        assert!(command.try_get_matches_from(["solve", "--left", "--right"]).is_err());
    }

    #[test]
    fn puzzles_that_share_the_name_of_a_flag_each_keep_their_own() {
        #[derive(clap::Args)]
        struct Counted {
            #[arg(long, default_value_t = 3)]
            left: u8,
        }
        #[derive(clap::Args)]
        #[group(required = true)]
        struct Named {
            #[arg(long = "left")]
            port: Option<String>,
        }
        let entries = [entry::<Either>(), entry::<Counted>(), entry::<Named>()];
        let given = |chosen, arguments: &[&str]| {
            let command = add(Command::new("solve").no_binary_name(true), &entries, Some(chosen)).unwrap();
            let given = command.try_get_matches_from(arguments).unwrap();
            check("solve", &given, &*entries[chosen], &entries).map(|()| given)
        };
        assert!(given(0, &["--left"]).unwrap().get_flag("left"));
        assert_eq!(given(1, &[]).unwrap().get_one("left"), Some(&3_u8));
        assert_eq!(given(1, &["--left", "7"]).unwrap().get_one("left"), Some(&7_u8));
        assert_eq!(given(2, &["--left", "x"]).unwrap().get_one("port"), Some(&"x".to_owned()));
        assert!(given(1, &["--right"]).unwrap_err().to_string().contains("--right applies to"));
    }

    #[test]
    fn a_flag_may_not_hide_one_of_the_commands() {
        for (built_in, mention) in [
            (
                Arg::new("side").long("side").alias("right"),
                "`right` is spelled --right, which the command solve",
            ),
            (Arg::new("left").long("port"), "`left` has the id of another"),
        ] {
            let error = add(Command::new("solve").arg(built_in), &[entry::<Either>()], Some(0))
                .unwrap_err()
                .to_string();
            assert!(error.contains(mention), "{error}");
        }
    }

    #[test]
    fn a_puzzle_keeps_a_flag_that_explore_has_too() {
        #[derive(clap::Args)]
        struct Deep {
            #[arg(long)]
            max_depth: u8,
        }
        let explore = <crate::explore::Explore as clap::Args>::augment_args(Command::new("explore"));
        let command = add(explore, &[entry::<Deep>()], Some(0)).unwrap();
        let given = command
            .try_get_matches_from(["explore", "--max-depth", "3", "--explore-max-depth", "4"])
            .unwrap();
        assert_eq!(
            (given.get_one("max_depth"), given.get_one(YIELDING_FLAGS[0])),
            (Some(&3_u8), Some(&4_usize))
        );
    }

    #[test]
    fn a_flag_may_not_be_help_nor_positional() {
        #[derive(clap::Args)]
        struct Help {
            #[arg(short, long)]
            height: u8,
        }
        #[derive(clap::Args)]
        struct Positional {
            level: u8,
        }
        for (second, mention) in [(entry::<Help>(), "spelled -h"), (entry::<Positional>(), "#[arg(long)]")] {
            let error =
                add(Command::new("solve"), &[entry::<Either>(), second], None).unwrap_err().to_string();
            assert!(error.contains(mention), "{error}");
        }
    }
}
