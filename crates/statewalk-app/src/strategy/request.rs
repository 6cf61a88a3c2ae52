//! From what the user asked for to what runs on one instance.

use std::sync::Once;

use super::catalogue::{Catalogue, Estimate, Strategy, Trait};
use super::choice::Choice;
use super::names::{Names, Test};
use super::options::Options;
use crate::error::{Error, Result};
use crate::system::console;
use crate::text;
use crate::threads::{self, ThreadFlags};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Strategy")]
pub(crate) struct StrategyFlags {
    /// How to search; the command `list` has the names [default: what serves the instance best]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,
    /// The estimate that leads an informed strategy [default: the puzzle's best]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[command(flatten)]
    options: Options,
    /// Keep the states that the puzzle's dominance would drop
    #[arg(long)]
    no_dominance: bool,
}

/// What the user asked for, known to fit the puzzle. What is left open is chosen for each instance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub(crate) strategy: Option<Strategy>,
    pub(crate) heuristic: Option<Estimate>,
    pub(crate) options: Options,
    pub(crate) no_dominance: bool,
}

impl Request {
    /// Looks up the names, and refuses a flag that the strategy would ignore. It needs no input.
    pub(crate) fn new(flags: &StrategyFlags, names: Names<'_>) -> Result<Self> {
        let request = Self {
            strategy: flags.strategy.as_deref().map(|name| names.strategy(name)).transpose()?,
            heuristic: flags.heuristic.as_deref().map(|name| names.heuristic(name)).transpose()?,
            options: flags.options,
            no_dominance: flags.no_dominance,
        };
        let chosen = request.strategy.map(|it| format!("does not apply to {}; it ", it.name));
        let (named, fault) = (request.strategy.as_slice(), chosen.unwrap_or_default() + "needs --strategy");
        let require = |flag: &str, applies: Test<'_>| names.require(flag, applies, named, &fault);
        for (name, _) in request.options.settings() {
            require(&format!("--{name}"), &|strategy| strategy.takes(name))?;
        }
        if request.no_dominance && (request.strategy.is_some() || !names.own.has_dominance) {
            require("--no-dominance", &|strategy| names.own.prunes(strategy))?;
        }
        match request.heuristic {
            Some(heuristic @ Estimate { name, is_admissible: false, .. }) => {
                require(&format!("--heuristic {name}, which overestimates,"), &|s| s.accepts(&heuristic))?;
            }
            Some(_) if request.strategy.is_some() => require("--heuristic", &Strategy::takes_heuristic)?,
            _ => {}
        }
        Ok(request)
    }

    /// The request for a `strategy` and a `heuristic` that a puzzle's code names.
    pub(crate) fn named(catalogue: &Catalogue, strategy: &str, heuristic: &str) -> Result<Self> {
        let names = Names::of(catalogue);
        let (strategy, heuristic) = (Some(names.strategy(strategy)?), Some(names.heuristic(heuristic)?));
        Ok(Self { strategy, heuristic, ..Self::default() })
    }

    /// Whether the puzzle is free to pick lighter options, or to try something else first.
    pub(crate) fn is_open(&self) -> bool {
        self.heuristic.is_none() && self.options == Options::default()
    }

    /// Fills in what is left open, from the puzzle's `usual` choice if it makes one.
    pub(super) fn complete(&self, catalogue: &Catalogue, usual: Option<Choice>) -> Result<Choice> {
        let names = Names::of(catalogue);
        let proposed = usual.map(|usual| names.strategy(usual.strategy)).transpose()?;
        let suits = |strategy: &Strategy| self.heuristic.is_none_or(|heuristic| strategy.accepts(&heuristic));
        let fallback = || catalogue.strategies().copied().find(|s| s.is(Trait::Default) && suits(s));
        let strategy = self.strategy.or(proposed.filter(suits)).or_else(fallback);
        let strategy = strategy.ok_or_else(|| {
            let cause = catalogue.objective.either("is the default", "can maximise without an upper bound");
            Error::new(format!("no strategy {cause}; give --strategy"))
        })?;
        let usual = usual.filter(|_| proposed == Some(strategy)).unwrap_or(Choice::new(strategy.name));
        let heuristic = match (self.heuristic, usual.heuristic) {
            _ if !strategy.takes_heuristic() => None,
            (None, Some(name)) => Some(names.heuristic(name)?),
            (named, _) => named.or(catalogue.first_heuristic(&strategy).copied()),
        };
        if let Some(Estimate { name, .. }) = heuristic.filter(|heuristic| !strategy.accepts(heuristic)) {
            return Err(Error::new(format!("{name} overestimates, so it cannot lead {}", strategy.name)));
        }
        Ok(Choice {
            strategy: strategy.name,
            heuristic: heuristic.map(|it| it.name).or(usual.heuristic.filter(|_| strategy.is(Trait::Own))),
            options: self.options.completed(usual.options, &strategy),
            threads: thread_count(catalogue, &strategy, heuristic),
            dominance: catalogue.prunes(&strategy).then_some(!self.no_dominance),
            trial: usual.trial,
        })
    }
}

/// Starts the threads that `flags` ask for. Of the strategies that the user `named`, if any, one must be able to
/// use them.
pub(crate) fn start_threads(flags: ThreadFlags, catalogue: &Catalogue, named: &[Strategy]) -> Result {
    let threaded = catalogue.listed(&|strategy| catalogue.threads(strategy), "or");
    if flags.are_several() && threaded.is_empty() {
        return Err(threads::unavailable(catalogue.puzzle));
    }
    if flags.are_several() && !named.is_empty() && !named.iter().any(|strategy| catalogue.threads(strategy)) {
        let names = text::listed(named.iter().map(|strategy| strategy.name), "or");
        return Err(Error::new(format!("--threads does not apply to {names}; it needs {threaded}")));
    }
    flags.start()
}

/// The number of threads that `strategy` runs on, if it is several. The first time that a strategy cannot
/// use the pool, a note says so.
fn thread_count(catalogue: &Catalogue, strategy: &Strategy, heuristic: Option<Estimate>) -> Option<usize> {
    static NOTE: Once = Once::new();
    let count = threads::pool()?.count();
    let note = match heuristic {
        _ if !catalogue.threads(strategy) => format!(
            "--threads applies only to {}; {} and any other strategy run on one thread",
            catalogue.listed(&|strategy| catalogue.threads(strategy), "and"),
            strategy.name
        ),
        Some(Estimate { name, is_threaded: false, .. }) => format!("the heuristic {name} runs on one thread"),
        _ => return Some(count),
    };
    NOTE.call_once(|| console::note(note));
    None
}
