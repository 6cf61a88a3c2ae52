//! What an [`App`] can search with, and what it chooses when the user does not say.

use statewalk::dominance::Dominance;
use statewalk::{Heuristic, Reversible, SearchProblem, SearchStrategy, Undirected};

use super::heuristic::NamedHeuristic;
use super::reading::App;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::strategy::build::{self, Parts};
use crate::strategy::choice::Choice;
use crate::strategy::context::{Setup, Situation};
use crate::strategy::strategies::Family;

/// Searching. Without any of these, a puzzle has `bfs`, `zero-one-bfs`, `dfs`, `dijkstra` and `iddfs`.
///
/// If the cost is a [`Reward`](statewalk::Reward), the program maximises. A heuristic is then an upper bound, and
/// the strategies that only minimise are not offered.
impl<P: Puzzle> App<P> {
    /// Adds a heuristic that never overestimates, and with it `astar` and the other informed strategies. The first
    /// is the default.
    ///
    /// # Panics
    /// If the puzzle already has a heuristic of that name.
    pub fn heuristic(self, name: &'static str, heuristic: impl Heuristic<P> + Send + Sync + 'static) -> Self {
        self.named_heuristic(NamedHeuristic::new(name, heuristic).shareable())
    }

    /// As [`heuristic`](Self::heuristic), for one that has tables, overestimates, or is not `Send` and `Sync`.
    ///
    /// # Panics
    /// If the puzzle already has a heuristic of that name.
    pub fn named_heuristic<H: Heuristic<P> + 'static>(mut self, heuristic: NamedHeuristic<P, H>) -> Self {
        heuristic.add_threads.iter().for_each(|add| add(&mut self.definition));
        self.definition.strategies.add_heuristic(heuristic.estimate, Box::new(heuristic));
        self
    }

    /// Has every strategy that takes a dominance drop the states that `rule` makes needless. It adds the flags
    /// `--no-dominance` and, for `compare`, `--compare-dominance`. A second call replaces the first rule.
    pub fn dominance(mut self, rule: impl Dominance<P> + Send + Sync + 'static) -> Self {
        self.definition.strategies.set_dominance(std::sync::Arc::new(rule));
        self
    }

    /// Adds a strategy of your own, which `build` makes for each instance. It replaces any other of that name.
    pub fn strategy<S: SearchStrategy<P> + 'static>(
        mut self,
        name: &'static str,
        summary: &'static str,
        build: impl Fn(&P, &Setup<'_>) -> Result<S, Error> + 'static,
    ) -> Self {
        let build = move |parts: &Parts<'_, P>| Ok(Box::new(build(parts.problem, &parts.setup)?) as _);
        self.definition.strategies.add_strategy(name, summary, Box::new(build));
        self
    }

    /// Adds the strategies that search from both ends.
    pub fn reversible(mut self) -> Self
    where
        P: Reversible,
    {
        self.definition.strategies.builds.push((Family::Bidirectional, Box::new(build::bidirectional)));
        self.definition.strategies.catalogue.is_reversible = true;
        self
    }

    /// Lets `explore` forget all but the last layers.
    pub fn undirected(mut self) -> Self
    where
        P: Undirected,
    {
        self.definition.counter.add_undirected();
        self
    }

    /// Says that few routes lead to the same state, once [redundant](SearchProblem::undoes) moves are
    /// skipped. Iterative deepening then looks for no cycles, and `idastar` joins
    /// comparisons unasked.
    pub fn few_cycles(mut self) -> Self {
        self.definition.strategies.catalogue.has_few_cycles = true;
        self
    }

    /// Lets `bfs`, `astar`, `idastar` and `explore` take `--threads`, with the [`dominance`](Self::dominance) and each
    /// [`heuristic`](Self::heuristic). For a named heuristic, call [`NamedHeuristic::threads`] in place of this.
    pub fn threads(mut self) -> Self
    where
        P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
    {
        self.definition.add_threads();
        self
    }

    /// Lets `bfs`, `astar` and `explore` take `--peers`. `describe` gives all that defines an instance, however
    /// its file was written: processes refuse to work together if that differs.
    #[cfg(feature = "cluster")]
    pub fn cluster(
        mut self,
        codec: impl statewalk_cluster::Codec<P> + 'static,
        describe: impl Fn(&P) -> String + 'static,
    ) -> Self
    where
        P: SearchProblem<Cost: statewalk_cluster::PortableCost>,
    {
        self.definition.portable = Some(crate::cluster::peers::portable(codec, describe));
        self.definition.strategies.catalogue.is_clustered = true;
        self
    }

    /// Chooses for each instance whatever the user leaves open. Without it, the strategy is `astar`, or `dijkstra`
    /// if there is no heuristic.
    pub fn default_choice(mut self, choose: impl Fn(&P, &Situation<'_>) -> Choice + 'static) -> Self {
        self.definition.strategies.propose =
            Box::new(move |problem, situation| Some(choose(problem, situation)));
        self
    }

    /// Refuses a strategy on an instance, wherever `reason` gives a reason for the strategy's name.
    pub fn refuse(mut self, reason: impl Fn(&P, &str) -> Option<String> + 'static) -> Self {
        self.definition.strategies.refuse = Box::new(reason);
        self
    }

    /// The strategies to advise when memory runs out, in place of `idastar`, `weighted-astar` and `beam`. List the
    /// one that needs least last: when one of them runs out, only those after it are advised.
    pub fn low_memory_strategies(mut self, names: &'static [&'static str]) -> Self {
        self.definition.strategies.catalogue.low_memory = Some(names);
        self
    }

    /// The most `bytes` that such a strategy, given by its name, takes on an instance. It is not advised under a
    /// limit that leaves less.
    pub fn memory_needed(mut self, bytes: impl Fn(&P, &str) -> usize + 'static) -> Self {
        self.definition.strategies.memory_needed = Box::new(bytes);
        self
    }
}
