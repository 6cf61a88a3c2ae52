//! An [`App`], and how its puzzle is read and generated.

use std::fmt;

use clap::{ArgMatches, Args};

use crate::definition::Definition;
use crate::error::{AnyError, Error};
use crate::input::files::Files;
use crate::input::generator::{AddFlags, Generator};
use crate::input::instance::Instance;
use crate::input::recipe::Recipe;
use crate::puzzle::Puzzle;
use crate::values;

type Read<P> = Box<dyn Fn(&Files, &ArgMatches) -> Result<Vec<Instance<P>>, Error>>;

/// A puzzle with its parser, from which [`run`](Self::run) makes a program. Every other method adds an ability.
///
/// A parser may fail with any error type, a `String` or a `&str`. With [`Error::at`], the message gets a line and
/// a column.
#[must_use]
pub struct App<P: Puzzle> {
    pub(crate) flags: AddFlags,
    pub(crate) read: Read<P>,
    pub(crate) generator: Option<Generator>,
    pub(crate) definition: Definition<P>,
}

#[derive(Args)]
struct NoFlags {}

impl<P: Puzzle> App<P> {
    /// The puzzle called `name`, with one instance in each file. `parse` gets the file's [text](crate::Source::text).
    pub fn new<E: Into<AnyError>>(
        name: &'static str,
        parse: impl Fn(&str) -> Result<P, E> + 'static,
    ) -> Self {
        Self::with_reader(name, move |files, NoFlags {}| Ok(files.parse(&parse)))
    }

    /// As [`new`](Self::new), for files of several instances. `split` cuts the text into a slice for each, as
    /// `|text| text.lines().collect()` does. Blank slices are skipped, and a bad instance loses none of the others.
    pub fn batch<E: Into<AnyError>>(
        name: &'static str,
        split: impl Fn(&str) -> Vec<&str> + 'static,
        parse: impl Fn(&str) -> Result<P, E> + 'static,
    ) -> Self {
        Self::with_reader(name, move |files, NoFlags {}| {
            Ok(files.parse_batches(&split, |_, text| parse(text)))
        })
    }

    /// As [`new`](Self::new), for a puzzle with flags of its own, or whose files take more than a parser. `F` is a
    /// struct that derives [`clap::Args`]. An error from `read` ends the command.
    pub fn with_reader<F: Args>(
        name: &'static str,
        read: impl Fn(&Files, &F) -> Result<Vec<Instance<P>>, Error> + 'static,
    ) -> Self {
        Self {
            flags: F::augment_args,
            read: Box::new(move |files, given| read(files, &values::parsed(given)?)),
            generator: None,
            definition: Definition::new(name),
        }
    }

    /// A puzzle whose instances come from elsewhere.
    pub(crate) fn unread(name: &'static str) -> Self {
        Self::with_reader(name, |_, NoFlags {}| Ok(Vec::new()))
    }

    /// What the puzzle is, in a line for `--help` and `list`.
    pub fn about(mut self, summary: &'static str) -> Self {
        self.definition.strategies.catalogue.summary = summary;
        self
    }

    /// Adds the command `generate`, and `compare --sizes`. `make` writes a random instance as the parser reads it.
    pub fn generator(self, make: impl Fn(&Recipe) -> Result<String, Error> + 'static) -> Self {
        self.generator_with_flags(move |recipe, NoFlags {}| make(recipe))
    }

    /// As [`generator`](Self::generator), with flags of its own, which may be the reader's.
    pub fn generator_with_flags<F: Args>(
        mut self,
        make: impl Fn(&Recipe, &F) -> Result<String, Error> + 'static,
    ) -> Self {
        self.generator = Some(Generator {
            flags: F::augment_args,
            make: Box::new(move |recipe, given| make(recipe, &values::parsed(given)?)),
        });
        self
    }
}

impl<P: Puzzle> fmt::Debug for App<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("name", &self.definition.catalogue().puzzle).finish_non_exhaustive()
    }
}
