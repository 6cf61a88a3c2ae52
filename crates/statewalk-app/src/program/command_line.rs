//! The commands and flags of a program, which are only those that its puzzles can use.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command, value_parser};

use super::entry::Entry;
use super::own_flags;
use crate::cluster::flags::ClusterFlags;
use crate::compare::CompareArgs;
use crate::error::Result;
use crate::explore::Explore;
use crate::generate::GenerateArgs;
use crate::solve::SolveArgs;
use crate::strategy::catalogue::Catalogue;
use crate::strategy::options::Options;

/// Where several of `entries` have a flag of one name, it is that of the `chosen` one.
pub(super) fn command(
    name: &'static str,
    entries: &[Box<dyn Entry>],
    chosen: Option<usize>,
) -> Result<Command> {
    let puzzles: Vec<_> = entries.iter().map(|entry| entry.catalogue()).collect();
    let has_generator = entries.iter().any(|entry| entry.generator().is_some());
    let on_puzzle = |name, add_arguments: fn(Command) -> Command| {
        let command = add_arguments(Command::new(name).args(puzzle_argument(&puzzles)));
        own_flags::add(command.mut_args(|flag| fitted(flag, &puzzles, has_generator)), entries, chosen)
    };
    let about = match puzzles[..] {
        [only] if !only.summary.is_empty() => only.summary,
        _ => "Solve, compare and explore search puzzles",
    };
    let shell =
        Arg::new("shell").value_name("SHELL").help("The shell that will read the script").required(true);
    let command = Command::new(name)
        .bin_name(name)
        .about(about)
        .after_help(statuses(&puzzles))
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(on_puzzle("solve", SolveArgs::augment_args)?)
        .subcommand(on_puzzle("compare", CompareArgs::augment_args)?)
        .subcommand(on_puzzle("explore", Explore::augment_args)?)
        .subcommands(has_generator.then(|| on_puzzle("generate", GenerateArgs::augment_args)).transpose()?)
        .subcommand(Command::new("list").about("List the names that the other commands take"))
        .subcommand(
            Command::new("completions")
                .about("Print a script that completes commands and names in a shell")
                .arg(shell.value_parser(value_parser!(clap_complete::Shell)))
                .after_help(format!(
                    "Examples:\n  source <({name} completions bash)\n  {name} completions fish | source"
                )),
        );
    Ok(command)
}

fn statuses(puzzles: &[&Catalogue]) -> String {
    let cluster = if puzzles.iter().any(|puzzle| puzzle.is_clustered) { "4 cluster failed   " } else { "" };
    format!(
        "Exit status:\n  0 done   1 unsolvable   2 bad usage or input   3 stopped   {cluster}130 interrupted   143 terminated"
    )
}

/// A program with one puzzle need not be told which.
fn puzzle_argument(puzzles: &[&Catalogue]) -> Option<Arg> {
    let names: Vec<_> = puzzles.iter().map(|puzzle| puzzle.puzzle).collect();
    let argument = Arg::new("puzzle").value_name("PUZZLE").help("The kind of puzzle").required(true);
    (names.len() > 1).then(|| argument.ignore_case(true).value_parser(names))
}

/// `flag` with the names that it completes, and hidden if no puzzle can use it. It is still parsed, so that the
/// refusal can say why.
fn fitted(flag: Arg, puzzles: &[&Catalogue], has_generator: bool) -> Arg {
    let strategies = || puzzles.iter().flat_map(|puzzle| puzzle.strategies());
    let heuristics = || puzzles.iter().flat_map(|puzzle| &puzzle.heuristics);
    let completing = |flag: Arg, mut names: Vec<_>| {
        names.sort_unstable();
        names.dedup();
        flag.hide(names.is_empty()).hide_possible_values(true).value_parser(Completing(names))
    };
    let is_usable = match flag.get_id().as_str() {
        "strategy" | "strategies" => return completing(flag, strategies().map(|it| it.name).collect()),
        "heuristic" | "heuristics" => return completing(flag, heuristics().map(|it| it.name).collect()),
        "threads" => puzzles.iter().any(|it| it.is_threaded),
        "no_dominance" | "compare_dominance" => puzzles.iter().any(|puzzle| puzzle.has_dominance),
        "sizes" | "count" | "seed" => has_generator,
        id if ClusterFlags::IDS.contains(&id) => puzzles.iter().any(|puzzle| puzzle.is_clustered),
        id if Options::has_flag(id) => strategies().any(|it| it.takes(&id.replace('_', "-"))),
        _ => true,
    };
    flag.hide(!is_usable)
}

/// Offers names to shell completion, but takes any: which are right depends on the puzzle.
#[derive(Clone)]
struct Completing(Vec<&'static str>);

impl TypedValueParser for Completing {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
