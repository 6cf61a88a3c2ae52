//! What is known of a puzzle's strategies and heuristics before any input is read.

use crate::objective::Objective;
use crate::text;

/// A strategy as the command line knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strategy {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) traits: &'static [Trait],
}

/// What sets a strategy apart, for the commands that must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// It takes a heuristic, and promises nothing, so any will do.
    AnyHeuristic,
    /// It takes a heuristic, and its guarantee needs one that never overestimates.
    Admissible,
    /// It takes the option with this flag.
    Takes(&'static str),
    /// It belongs to one puzzle.
    Own,
    /// It is the default of a puzzle that makes no choice: the first such that the puzzle has.
    Default,
    /// It needs a problem that can be searched backwards.
    Backward,
    /// It stores no states, which is hopeless where many routes lead to the same one.
    Deepening,
    /// It stores only its path.
    DepthFirst,
    /// It expands a part of each layer, and drops the rest.
    Beam,
    /// It is worth advising when memory runs out.
    LowMemory,
    /// It finds better and better plans.
    Anytime,
    /// It cannot maximise.
    Minimising,
    /// It is made for scheduling, routing and packing, and is put forward only for a puzzle that looks like those.
    Optimising,
    /// It takes a dominance.
    Prunable,
    Threaded,
    Clustered,
}

/// A heuristic of some puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) is_admissible: bool,
    /// Whether threads can share it.
    pub(crate) is_threaded: bool,
}

/// A puzzle's names, and what it can do.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Catalogue {
    pub(crate) puzzle: &'static str,
    pub(crate) summary: &'static str,
    /// The general ones and then the puzzle's own, with those that it [lacks](Self::lack) the means for.
    pub(crate) all_strategies: Vec<Strategy>,
    pub(crate) heuristics: Vec<Estimate>,
    /// The strategies to advise when memory runs out, if not the usual ones.
    pub(crate) low_memory: Option<&'static [&'static str]>,
    pub(crate) objective: Objective,
    pub(crate) has_dominance: bool,
    pub(crate) is_reversible: bool,
    pub(crate) is_threaded: bool,
    pub(crate) is_clustered: bool,
    pub(crate) has_few_cycles: bool,
}

impl Strategy {
    pub(crate) fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub(crate) fn takes(&self, flag: &str) -> bool {
        self.traits.iter().any(|it| matches!(it, Trait::Takes(taken) if *taken == flag))
    }

    pub(crate) fn takes_heuristic(&self) -> bool {
        self.is(Trait::AnyHeuristic) || self.is(Trait::Admissible)
    }

    /// A heuristic that overestimates would make a guarantee false.
    pub(crate) fn accepts(&self, heuristic: &Estimate) -> bool {
        self.is(Trait::AnyHeuristic) || (self.is(Trait::Admissible) && heuristic.is_admissible)
    }
}

impl Catalogue {
    pub(super) fn add_heuristic(&mut self, estimate: Estimate) {
        let is_new = self.heuristics.iter().all(|it| !it.name.eq_ignore_ascii_case(estimate.name));
        assert!(is_new, "two heuristics are called {}", estimate.name);
        self.heuristics.push(estimate);
    }

    /// The strategies that run on this puzzle.
    pub(crate) fn strategies(&self) -> impl Iterator<Item = &Strategy> {
        self.all_strategies.iter().filter(|strategy| self.lack(strategy).is_none())
    }

    /// Whether the strategy called `name` has the `wanted` trait.
    pub(crate) fn is(&self, name: &str, wanted: Trait) -> bool {
        self.all_strategies.iter().any(|strategy| strategy.name == name && strategy.is(wanted))
    }

    /// What `strategy` needs that the puzzle does not have.
    pub(super) fn lack(&self, strategy: &Strategy) -> Option<&'static str> {
        match () {
            _ if strategy.is(Trait::Backward) && !self.is_reversible => Some("a way to search backwards"),
            _ if strategy.is(Trait::Minimising) && self.objective == Objective::Reward => {
                Some("a cost to minimise")
            }
            _ if !strategy.takes_heuristic() => None,
            _ if self.heuristics.is_empty() => Some("a heuristic"),
            _ if self.first_heuristic(strategy).is_some() => None,
            _ => Some(self.objective.either("a heuristic that never overestimates", "an upper bound")),
        }
    }

    /// Whether `strategy` may be put forward to a user who has not named it.
    pub(crate) fn recommends(&self, strategy: &Strategy) -> bool {
        !strategy.is(Trait::Optimising) || self.has_dominance || self.objective == Objective::Reward
    }

    /// Whether the puzzle has a dominance that `strategy` takes.
    pub(crate) fn prunes(&self, strategy: &Strategy) -> bool {
        self.has_dominance && strategy.is(Trait::Prunable)
    }

    pub(super) fn first_heuristic(&self, strategy: &Strategy) -> Option<&Estimate> {
        self.heuristics.iter().find(|heuristic| strategy.accepts(heuristic))
    }

    /// The names of the strategies that pass `test`, as `a, b or c`.
    pub(crate) fn listed(&self, test: &dyn Fn(&Strategy) -> bool, conjunction: &str) -> String {
        text::listed(self.strategies().filter(|strategy| test(strategy)).map(|s| s.name), conjunction)
    }

    /// Whether `strategy` runs on several threads, under any of the puzzle's heuristics.
    pub(crate) fn threads(&self, strategy: &Strategy) -> bool {
        let is_threaded = |heuristic: &Estimate| heuristic.is_threaded && strategy.accepts(heuristic);
        // Of the informed strategies, only the beam maximises on threads.
        let suits = self.objective == Objective::Cost || strategy.is(Trait::Optimising);
        let is_led = suits && self.heuristics.iter().any(is_threaded);
        self.is_threaded && strategy.is(Trait::Threaded) && (is_led || !strategy.takes_heuristic())
    }

    pub(crate) fn low_memory_strategies(&self) -> Vec<&'static str> {
        let usual = self.strategies().filter(|it| it.is(Trait::LowMemory) && self.recommends(it));
        self.low_memory.map_or_else(|| usual.map(|it| it.name).collect(), <[_]>::to_vec)
    }
}
