//! A program of one or more puzzles, and the way from its arguments to an exit status.

mod command_line;
mod completion;
mod entry;
mod own_flags;

use std::fmt;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use self::entry::{Entry, Registered, Task, may_read};
use crate::app::reading::App;
use crate::compare::Compare;
use crate::error::{Error, Exit, Result};
use crate::explore::Explore;
use crate::puzzle::Puzzle;
use crate::solve::Solve;
use crate::strategy::names::Names;
use crate::system::{console, interrupt, progress};
use crate::values::parsed;
use crate::{generate, list, text};

impl<P: Puzzle> App<P> {
    /// Runs the command in the process's arguments. Return the result from `main`.
    ///
    /// # Panics
    /// As [`Program::run`].
    pub fn run(self) -> ExitCode {
        Program::new(self.definition.catalogue().puzzle).app(self).run()
    }
}

/// A program with several puzzles, or with help of its own. With several, each command takes the puzzle's name.
#[must_use]
pub struct Program {
    name: &'static str,
    entries: Vec<Box<dyn Entry>>,
    adjust_help: Box<dyn Fn(Command) -> Command>,
}

impl Program {
    /// The program called `name`, with no puzzle yet.
    pub fn new(name: &'static str) -> Self {
        Self { name, entries: Vec::new(), adjust_help: Box::new(|command| command) }
    }

    /// Adds a puzzle.
    pub fn app<P: Puzzle>(mut self, app: App<P>) -> Self {
        self.entries.push(Box::new(Registered::new(app)));
        self
    }

    /// Adds a puzzle that has a second type for small instances, such as one with a narrower state. `app` reads
    /// the input. If `convert` takes every instance, they are searched as that type, to which `complete` gives the
    /// same abilities as `app` has.
    ///
    /// # Panics
    /// If the two differ in their strategies or heuristics.
    pub fn app_with_compact_form<P: Puzzle, Q: Puzzle>(
        mut self,
        app: App<P>,
        convert: impl Fn(&P) -> Option<Q> + 'static,
        complete: impl FnOnce(App<Q>) -> App<Q>,
    ) -> Self {
        let compact = complete(App::unread(app.definition.catalogue().puzzle));
        assert!(app.definition.catalogue() == compact.definition.catalogue(), "the compact form differs");
        self.entries.push(Box::new(Registered::with_compact_form(app, compact, convert)));
        self
    }

    /// Adjusts the texts of the command line, as `|command| command.version("1.0")` does.
    pub fn help(mut self, adjust: impl Fn(Command) -> Command + 'static) -> Self {
        self.adjust_help = Box::new(adjust);
        self
    }

    /// Runs the command in the process's arguments, and takes over Ctrl-C and SIGTERM. Return the result from `main`.
    /// After either signal it prints what is known and does not return: the process dies of the signal.
    ///
    /// A puzzle's flag that is positional, or is spelled as one of the program's, is an error with the status 2.
    ///
    /// # Panics
    /// If there is no puzzle.
    pub fn run(self) -> ExitCode {
        assert!(!self.entries.is_empty(), "a program needs a puzzle");
        interrupt::install();
        let exit = self.execute().unwrap_or_else(|error| {
            console::report(&error);
            error.exit()
        });
        progress::clear();
        interrupt::die_of_signal();
        ExitCode::from(interrupt::exit().unwrap_or(exit) as u8)
    }

    /// The command line, with the flags as the puzzle that the arguments name defines them.
    fn command(&self) -> Result<Command> {
        let command = |chosen| command_line::command(self.name, &self.entries, chosen).map(&self.adjust_help);
        let position = |word: &std::ffi::OsStr| {
            self.entries.iter().position(|it| word.eq_ignore_ascii_case(it.catalogue().puzzle))
        };
        let named: Vec<_> = std::env::args_os().skip(1).filter_map(|word| position(&word)).collect();
        // A file or a flag's value may have a puzzle's name too.
        let is_chosen = |&index: &usize| {
            let matches = command(Some(index)).ok().and_then(|command| command.try_get_matches().ok());
            let given = matches.as_ref().and_then(ArgMatches::subcommand);
            given.is_some_and(|(_, given)| std::ptr::addr_eq(self.chosen(given), &*self.entries[index]))
        };
        let among_several = named.iter().copied().filter(|_| named.len() > 1).find(is_chosen);
        command(among_several.or(named.first().copied()).or((self.entries.len() == 1).then_some(0)))
    }

    fn execute(&self) -> Result<Exit> {
        let matches = match self.command()?.try_get_matches() {
            Ok(matches) => matches,
            Err(error) => return self.explain(error),
        };
        console::check_output()?;
        let (command, given) = matches.subcommand().expect("a command is required");
        let catalogues: Vec<_> = self.entries.iter().map(|entry| entry.catalogue()).collect();
        let entry = match command {
            "list" => return list::run(&catalogues),
            "completions" => return self.completions(*given.get_one("shell").expect("it is required")),
            _ => self.chosen(given),
        };
        own_flags::check(command, given, entry, &self.entries)?;
        let names = Names { own: entry.catalogue(), all: &catalogues };
        let generator =
            || entry.generator().ok_or(Error::new(format!("{} has no generator", names.own.puzzle)));
        let is_puzzle = |path: &Path| self.entries.iter().any(|entry| may_read(&**entry, path));
        let (task, files) = match command {
            "generate" => return generate::run(&parsed(given)?, generator()?, given, &is_puzzle),
            "solve" => Solve::new(parsed(given)?, names).map(|(solve, files)| (Task::Solve(solve), files))?,
            "compare" => {
                let (compare, files) = Compare::new(parsed(given)?, names, &generator, given)?;
                (Task::Compare(compare), files)
            }
            _ => {
                let mut explore: Explore = parsed(given)?;
                explore.own_flags = own_flags::values(command, given, entry);
                let files = explore.check(names.own)?;
                (Task::Explore(explore), files)
            }
        };
        entry.run(&task, &files, given)
    }

    /// The puzzle that the command names, or the only one.
    fn chosen(&self, given: &ArgMatches) -> &dyn Entry {
        let name = given.try_get_one::<String>("puzzle").ok().flatten();
        let mut entries = self.entries.iter().map(|entry| &**entry);
        let named =
            entries.find(|it| name.is_some_and(|name| name.eq_ignore_ascii_case(it.catalogue().puzzle)));
        named.unwrap_or(&*self.entries[0])
    }

    /// Prints the help, the version, or what is wrong with the arguments.
    fn explain(&self, error: clap::Error) -> Result<Exit> {
        if !error.use_stderr() {
            error.print().map_err(|error| Error::writing("standard output", &error))?;
            return Ok(Exit::Success);
        }
        // clap repeats an argument as it is, so it gets to find the same fault in harmless ones.
        let harmless =
            std::env::args_os().map(|argument| text::printable(&argument.to_string_lossy()).into_owned());
        match self.command()?.try_get_matches_from(harmless) {
            Err(error) => drop(error.print()),
            Ok(_) => return Err(Error::new("an argument is not valid Unicode")),
        }
        Ok(Exit::Refused)
    }

    fn completions(&self, shell: clap_complete::Shell) -> Result<Exit> {
        let script = completion::script(shell, self.command()?);
        console::print(|out| out.write_all(&script))?;
        Ok(Exit::Success)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("name", &self.name).finish_non_exhaustive()
    }
}
