//! A command's files, and the two usual ways to parse them.

use super::instance::Instance;
use super::place::Places;
use super::source::Source;
use crate::error::{AnyError, Error};

/// An instance of a batch with its name, and its entry in the parser's list.
const MEMORY_PER_INSTANCE: usize = 350;

type Split<'a> = &'a dyn Fn(&str) -> Vec<&str>;
type Parse<'a> = &'a mut dyn FnMut(&Source, &str) -> Result<(), Error>;

/// The files of a command, for [`App::with_reader`](crate::App::with_reader). There is at least one.
#[derive(Debug)]
pub struct Files(pub(crate) Vec<Source>);

impl Files {
    /// An instance for each file, as [`App::new`](crate::App::new) reads them.
    pub fn parse<P, E: Into<AnyError>>(&self, parse: impl Fn(&str) -> Result<P, E>) -> Vec<Instance<P>> {
        self.parse_with_source(|_, text| parse(text))
    }

    /// As [`parse`](Self::parse), for a parser that leaves [notes](Source::note) on its source.
    pub fn parse_with_source<P, E: Into<AnyError>>(
        &self,
        parse: impl Fn(&Source, &str) -> Result<P, E>,
    ) -> Vec<Instance<P>> {
        self.parse_batches(|text| vec![text], parse)
    }

    /// An instance for each part of each file, as [`App::batch`](crate::App::batch) reads them.
    pub(crate) fn parse_batches<P, E: Into<AnyError>>(
        &self,
        split: impl Fn(&str) -> Vec<&str>,
        parse: impl Fn(&Source, &str) -> Result<P, E>,
    ) -> Vec<Instance<P>> {
        let mut problems = Vec::new();
        let instances = self.read_all(size_of::<P>(), &split, &mut |source, part| {
            parse(source, part)
                .map(|problem| problems.push(problem))
                .map_err(|error| Error::from_any(error.into()))
        });
        let mut problems = problems.into_iter();
        let fill = |Instance { label, problem }| Instance {
            label,
            problem: problem.map(|()| problems.next().expect("it was parsed")),
        };
        instances.into_iter().map(fill).collect()
    }

    /// The part that is compiled once for all puzzles. `parse` keeps each problem, of `size` bytes.
    fn read_all(&self, size: usize, split: Split<'_>, parse: Parse<'_>) -> Vec<Instance<()>> {
        let read = |source| {
            instances(source, size, split, parse).unwrap_or_else(|error| vec![source.instance(Err(error))])
        };
        self.0.iter().flat_map(read).collect()
    }

    /// The files, in the order given.
    pub fn sources(&self) -> &[Source] {
        &self.0
    }
}

fn instances(
    source: &Source,
    size: usize,
    split: Split<'_>,
    parse: Parse<'_>,
) -> Result<Vec<Instance<()>>, Error> {
    let text = source.text()?;
    let mut places = Places::new(&text);
    let mut parts = split(&text);
    parts.retain(|part| !part.trim().is_empty());
    match parts[..] {
        [] => Err(Error::new("the input holds no puzzle")),
        [whole] => Ok(vec![
            source.instance(parse(source, whole).map_err(|error| places.located(&error).unwrap_or(error))),
        ]),
        _ => {
            source.require_memory(parts.len().saturating_mul(MEMORY_PER_INSTANCE + 2 * size))?;
            let instance = |part| {
                let line = places.line_of(part);
                let problem = parse(source, part).map_err(|error| {
                    places.located(&error).unwrap_or_else(|| error.within(&format!("line {line}")))
                });
                source.instance_on_line(line, problem)
            };
            Ok(parts.into_iter().map(instance).collect())
        }
    }
}
