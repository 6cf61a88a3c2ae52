//! Scripts that complete a program's commands, flags and names in a shell.

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

/// The generator's script for bash offers hidden flags and no files, and fails for a program with a hyphen in its name.
const BASH: &str = include_str!("completion.bash");

pub(super) fn script(shell: Shell, mut program: Command) -> Vec<u8> {
    let name = program.get_name().to_owned();
    if shell != Shell::Bash {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program, name, &mut script);
        return script;
    }
    program.build();
    let commands = || program.get_subcommands().filter(|command| !command.is_hide_set());
    let cases: String = commands().map(cases).collect();
    let names = words(commands().map(|command| command.get_name().to_owned()));
    BASH.replace("@FUNCTION@", &name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
        .replace("@PROGRAM@", &words([name]))
        .replace("@COMMANDS@", &names)
        .replace("@FLAGS@", &flags(&program))
        .replace("@CASES@\n", &cases)
        .into_bytes()
}

/// What may follow each flag of `command`, and then what may follow anything else.
fn cases(command: &Command) -> String {
    let name = command.get_name();
    let case = |flag: &Arg| {
        let patterns: Vec<_> = spellings(flag).map(|spelling| format!("{name}:{spelling}")).collect();
        format!("            {}) {} ;;\n", patterns.join(" | "), values([flag].into_iter()))
    };
    let takes_value = |flag: &&Arg| !flag.is_positional() && flag.get_action().takes_values();
    let cases: String = command.get_arguments().filter(takes_value).map(case).collect();
    let (flags, values) = (flags(command), values(command.get_positionals()));
    format!("{cases}            {name}:*) flags={flags}; {values}; is_positional=1 ;;\n")
}

/// Sets the names that `arguments` take, and whether they take files.
fn values<'a>(arguments: impl Iterator<Item = &'a Arg>) -> String {
    let arguments: Vec<_> = arguments.collect();
    let names = arguments.iter().flat_map(|it| it.get_possible_values()).filter(|value| !value.is_hide_set());
    let is_path = |it: &&Arg| {
        matches!(it.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath)
    };
    let files = if arguments.iter().any(is_path) { " files=1" } else { "" };
    format!("names={}{files}", words(names.map(|value| value.get_name().to_owned())))
}

fn flags(command: &Command) -> String {
    words(command.get_arguments().filter(|flag| !flag.is_hide_set()).flat_map(spellings))
}

/// Each way to type `flag`.
pub(super) fn spellings(flag: &Arg) -> impl Iterator<Item = String> {
    let longs = flag.get_long().into_iter().chain(flag.get_all_aliases().into_iter().flatten());
    let shorts = flag.get_short().into_iter().chain(flag.get_all_short_aliases().into_iter().flatten());
    longs.map(|long| format!("--{long}")).chain(shorts.map(|short| format!("-{short}")))
}

/// One quoted string of all `words`.
fn words(words: impl IntoIterator<Item = String>) -> String {
    format!("'{}'", Vec::from_iter(words).join(" ").replace('\'', r"'\''"))
}
