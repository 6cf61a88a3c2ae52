//! A puzzle of any type as one of a program's, and the way from a command to its generic code.

use std::path::Path;

use clap::{ArgMatches, Command};

use crate::app::reading::App;
use crate::compare::Compare;
use crate::definition::Definition;
use crate::error::{Error, Exit, Result};
use crate::explore::Explore;
use crate::input::files::Files;
use crate::input::generator::{AddFlags, Generator};
use crate::input::instance::Instance;
use crate::input::source::Source;
use crate::puzzle::Puzzle;
use crate::solve::Solve;
use crate::strategy::catalogue::Catalogue;

/// A command that works on instances, with its arguments checked.
pub(super) enum Task {
    Solve(Solve),
    Compare(Compare),
    Explore(Explore),
}

impl Task {
    fn run<P: Puzzle>(&self, definition: &Definition<P>, instances: &[Instance<P>]) -> Result<Exit> {
        let inputs: Vec<_> = instances.iter().map(|it| (&it.label, it.problem.as_ref().err())).collect();
        match self {
            _ if instances.is_empty() => Err(Error::new("the input holds no puzzle")),
            Self::Solve(solve) => solve.run(definition, instances, &inputs),
            Self::Compare(compare) => compare.run(definition, instances, &inputs),
            Self::Explore(explore) => explore.run(definition, instances, &inputs),
        }
    }
}

pub(super) trait Entry {
    fn catalogue(&self) -> &Catalogue;

    fn flags(&self) -> AddFlags;

    fn generator(&self) -> Option<&Generator>;

    /// Whether `files` hold an instance that can be read.
    fn reads(&self, files: &Files, given: &ArgMatches) -> bool;

    /// Reads the instances in `files`, and runs `task` on them.
    fn run(&self, task: &Task, files: &Files, given: &ArgMatches) -> Result<Exit>;
}

/// Runs a task on a puzzle's instances.
type Run<P> = Box<dyn Fn(&Task, &Definition<P>, Vec<Instance<P>>) -> Result<Exit>>;

pub(super) struct Registered<P: Puzzle> {
    app: App<P>,
    run: Run<P>,
}

impl<P: Puzzle> Registered<P> {
    pub(super) fn new(app: App<P>) -> Self {
        Self { app, run: Box::new(|task, definition, instances| task.run(definition, &instances)) }
    }

    pub(super) fn with_compact_form<Q: Puzzle>(
        app: App<P>,
        compact: App<Q>,
        convert: impl Fn(&P) -> Option<Q> + 'static,
    ) -> Self {
        let run = move |task: &Task, definition: &Definition<P>, instances: Vec<Instance<P>>| {
            let convert = |instance: &Instance<P>| instance.problem().map(&convert).transpose();
            let Some(problems) = instances.iter().map(convert).collect::<Option<Vec<_>>>() else {
                return task.run(definition, &instances);
            };
            let pairs = instances.into_iter().zip(problems);
            let instances: Vec<_> =
                pairs.map(|(old, problem)| Instance { label: old.label, problem }).collect();
            task.run(&compact.definition, &instances)
        };
        Self { app, run: Box::new(run) }
    }
}

impl<P: Puzzle> Entry for Registered<P> {
    fn catalogue(&self) -> &Catalogue {
        self.app.definition.catalogue()
    }

    fn flags(&self) -> AddFlags {
        self.app.flags
    }

    fn generator(&self) -> Option<&Generator> {
        self.app.generator.as_ref()
    }

    fn reads(&self, files: &Files, given: &ArgMatches) -> bool {
        (self.app.read)(files, given)
            .is_ok_and(|instances| instances.iter().any(|instance| instance.problem.is_ok()))
    }

    fn run(&self, task: &Task, files: &Files, given: &ArgMatches) -> Result<Exit> {
        let (definition, mut instances) = (&self.app.definition, (self.app.read)(files, given)?);
        for Instance { label, problem } in &mut instances {
            label.title = problem.as_ref().ok().and_then(&definition.appearance.name_instance);
        }
        (self.run)(task, definition, instances)
    }
}

/// Whether the file at `path` may hold an instance. It may, if that depends on flags which have no default.
pub(super) fn may_read(entry: &dyn Entry, path: &Path) -> bool {
    let defaults = entry.flags()(Command::new("")).try_get_matches_from([""]);
    defaults.map_or(true, |defaults| entry.reads(&Files(vec![Source::trial(path)]), &defaults))
}
