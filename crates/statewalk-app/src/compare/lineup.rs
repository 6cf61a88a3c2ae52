//! Which strategies take part, under which heuristics and names.

use crate::error::Result;
use crate::strategy::catalogue::{Estimate, Strategy, Trait};
use crate::strategy::choice::Choice;
use crate::strategy::context::Situation;
use crate::strategy::names::{Names, Test};
use crate::strategy::options::Options;
use crate::strategy::request::Request;
use crate::strategy::strategies::OnInstance;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Strategies")]
pub(super) struct LineupFlags {
    /// The strategies to compare; the command `list` has the names [default: all that suit the puzzle]
    #[arg(short, long, alias = "strategy", value_name = "A,B", value_delimiter = ',')]
    strategies: Vec<String>,
    /// Run each informed strategy under each of these [default: the puzzle's best]
    #[arg(long, alias = "heuristic", value_name = "A,B", value_delimiter = ',')]
    heuristics: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Keep the states that the puzzle's dominance would drop
    #[arg(long, conflicts_with = "compare_dominance")]
    no_dominance: bool,
    /// Run each strategy that takes the puzzle's dominance with it and without it
    #[arg(long)]
    compare_dominance: bool,
}

/// What the user asked to compare, known to fit the puzzle.
pub(super) struct Lineup {
    pub(super) strategies: Vec<Strategy>,
    are_named: bool,
    heuristics: Vec<Estimate>,
    options: Options,
    no_dominance: bool,
    compares_dominance: bool,
}

/// One row of a comparison.
pub(super) struct Entrant {
    /// The strategy's name, then `:heuristic` and `:no-dominance` where those are compared.
    pub(super) name: String,
    pub(super) choice: Choice,
}

impl Lineup {
    /// Looks up the names, and refuses a flag that no strategy would use. It needs no input.
    pub(super) fn new(flags: &LineupFlags, names: Names<'_>) -> Result<Self> {
        let named = distinct(&flags.strategies, |name| names.strategy(name))?;
        let lineup = Self {
            are_named: !named.is_empty(),
            strategies: if named.is_empty() { names.own.strategies().copied().collect() } else { named },
            heuristics: distinct(&flags.heuristics, |name| names.heuristic(name))?,
            options: flags.options,
            no_dominance: flags.no_dominance,
            compares_dominance: flags.compare_dominance,
        };
        let fault = "applies to none of the --strategies; it needs";
        let require = |flag: &str, applies: Test<'_>| names.require(flag, applies, &lineup.strategies, fault);
        for (name, _) in lineup.options.settings() {
            require(&format!("--{name}"), &|strategy| strategy.takes(name))?;
        }
        if flags.no_dominance || flags.compare_dominance {
            let flag = if flags.no_dominance { "--no-dominance" } else { "--compare-dominance" };
            require(flag, &|strategy| names.own.prunes(strategy))?;
        }
        for heuristic in &lineup.heuristics {
            require(&format!("the heuristic {}", heuristic.name), &|strategy| strategy.accepts(heuristic))?;
        }
        Ok(lineup)
    }

    /// Those that run on an `instance`, as one of a `batch` of them.
    pub(super) fn entrants(&self, instance: &dyn OnInstance, batch: usize) -> Result<Vec<Entrant>> {
        let entrant = |request| Ok(self.entrant(instance.choose(request, Situation::new(batch))?));
        self.requests(instance).iter().map(entrant).collect()
    }

    fn requests(&self, instance: &dyn OnInstance) -> Vec<Request> {
        let catalogue = instance.catalogue();
        let takes_part = |strategy: &&Strategy| {
            let can_finish = catalogue.has_few_cycles && strategy.takes_heuristic();
            let suits = (can_finish || !strategy.is(Trait::Deepening)) && !instance.refuses(strategy.name);
            self.are_named || strategy.is(Trait::Core) || (suits && catalogue.recommends(strategy))
        };
        let mut requests = Vec::new();
        for &strategy in self.strategies.iter().filter(takes_part) {
            let mut add = |heuristic| {
                let Self { options, no_dominance, .. } = *self;
                let request = Request { strategy: Some(strategy), heuristic, options, no_dominance };
                requests.push(request);
                if self.compares_dominance && catalogue.prunes(&strategy) {
                    requests.push(Request { no_dominance: true, ..request });
                }
            };
            let mut heuristics =
                self.heuristics.iter().copied().filter(|heuristic| strategy.accepts(heuristic));
            add(heuristics.next());
            heuristics.map(Some).for_each(add);
        }
        requests
    }

    fn entrant(&self, choice: Choice) -> Entrant {
        let name = match choice.heuristic.filter(|_| self.heuristics.len() > 1) {
            Some(heuristic) => format!("{}:{heuristic}", choice.strategy),
            None => choice.strategy.to_owned(),
        };
        Entrant { name: if self.compares_dominance { marked(&name, &choice) } else { name }, choice }
    }
}

/// `name`, with a mark if `choice` goes without a dominance that it could have.
pub(super) fn marked(name: &str, choice: &Choice) -> String {
    format!("{name}{}", if choice.dominance == Some(false) { ":no-dominance" } else { "" })
}

/// What `names` stand for, each once.
fn distinct<T: PartialEq>(names: &[String], find: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    for name in names {
        let item = find(name.trim())?;
        if !found.contains(&item) {
            found.push(item);
        }
    }
    Ok(found)
}
