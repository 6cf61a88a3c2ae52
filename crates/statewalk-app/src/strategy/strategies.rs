//! All the ways in which one puzzle can be searched, and the building of the chosen one.

use std::sync::Arc;

use statewalk::dominance::Dominance;
use statewalk::{Heuristic, SearchStrategy};

use super::catalogue::{Catalogue, Guidance, Strategy, Trait};
use super::choice::Choice;
use super::context::{Setup, Situation};
use super::general::{self, Abilities, Build, Parts, Row};
use super::heuristic::{Guide, NamedHeuristic};
use super::pruning::Prune;
use super::request::Request;
use crate::error::{Error, Result};
use crate::limits::Budget;
use crate::objective::Objective;
use crate::puzzle::{Boxed, Puzzle};
use crate::threads;

type Propose<P> = Box<dyn Fn(&P, &Situation<'_>) -> Choice>;
type Refuse<P> = Box<dyn Fn(&P, &str) -> Option<String>>;
type MemoryNeed<P> = Box<dyn Fn(&P, &str) -> usize>;

pub(crate) struct Strategies<P: Puzzle> {
    pub(crate) catalogue: Catalogue,
    /// One for each of the catalogue's strategies.
    builds: Vec<Build<P>>,
    /// One for each of its heuristics.
    guides: Vec<Box<dyn Guide<P>>>,
    dominance: Option<Box<dyn Prune<P>>>,
    pub(crate) abilities: Abilities<P>,
    pub(crate) propose: Option<Propose<P>>,
    pub(crate) refuse: Refuse<P>,
    pub(crate) memory_need: MemoryNeed<P>,
}

impl<P: Puzzle> Strategies<P> {
    pub(crate) fn new(puzzle: &'static str) -> Self {
        let (all_strategies, builds) =
            general::all().into_iter().map(|Row { strategy, build }| (strategy, build)).unzip();
        let objective = Objective::of::<P::Cost>();
        Self {
            catalogue: Catalogue { puzzle, all_strategies, objective, ..Catalogue::default() },
            builds,
            guides: Vec::new(),
            dominance: None,
            abilities: Abilities::NONE,
            propose: None,
            refuse: Box::new(|_, _| None),
            memory_need: Box::new(|_, _| 0),
        }
    }

    pub(crate) fn add_heuristic<H: Heuristic<P> + 'static>(&mut self, heuristic: NamedHeuristic<P, H>) {
        let (known, name) = (&mut self.catalogue.heuristics, heuristic.estimate.name);
        assert!(
            !known.iter().any(|it| it.name.eq_ignore_ascii_case(name)),
            "two heuristics are called {name}"
        );
        known.push(heuristic.estimate);
        self.guides.push(Box::new(heuristic));
    }

    pub(crate) fn set_dominance(&mut self, rule: impl Dominance<P> + 'static) {
        self.dominance = Some(Box::new(Arc::new(rule)));
        self.catalogue.has_dominance = true;
    }

    pub(crate) fn add_strategy<S: SearchStrategy<P> + 'static>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        build: impl Fn(&P, &Setup<'_>) -> Result<S> + 'static,
    ) {
        let strategy =
            Strategy { name, summary, guidance: Guidance::None, takes: &[], traits: &[Trait::Own] };
        let build: Build<P> = Box::new(move |parts| general::boxed(build(parts.problem, &parts.setup)?));
        let known = &mut self.catalogue.all_strategies;
        // So that a program goes on working when a later release adds a strategy of the same name.
        if let Some(index) = known.iter().position(|it| it.name.eq_ignore_ascii_case(name)) {
            known.remove(index);
            drop(self.builds.remove(index));
        }
        known.push(strategy);
        self.builds.push(build);
    }

    /// Fills in what `request` leaves open, for `problem`.
    pub(crate) fn choose(&self, request: &Request, problem: &P, situation: Situation<'_>) -> Result<Choice> {
        let propose = |strategy| Some(self.propose.as_ref()?(problem, &Situation { strategy, ..situation }));
        request.complete(&self.catalogue, &propose)
    }

    /// The strategy of `choice`, for `problem`.
    pub(crate) fn build(&self, problem: &P, choice: &Choice, budget: &Budget) -> Result<Boxed<P>> {
        if let Some(reason) = (self.refuse)(problem, choice.strategy) {
            return Err(Error::new(reason));
        }
        let index = self.catalogue.all_strategies.iter().position(|known| known.name == choice.strategy);
        let built = self.builds[index.expect("a choice is from the catalogue")](&Parts {
            problem,
            options: choice.options,
            guide: self.guide(choice),
            dominance: self.dominance.as_deref().filter(|_| choice.dominance == Some(true)),
            threads: choice.threads.and(threads::pool()),
            checks_cycles: !self.catalogue.has_few_cycles,
            abilities: &self.abilities,
            setup: self.setup(budget),
        });
        budget.end_setup();
        built
    }

    /// The heuristic of `choice` alone, if it has one.
    #[cfg(feature = "cluster")]
    pub(crate) fn heuristic(
        &self,
        problem: &P,
        choice: &Choice,
        budget: &Budget,
    ) -> Option<Result<super::heuristic::Erased<P>>> {
        let built = self.guide(choice).map(|guide| guide.forward(problem, &self.setup(budget)));
        budget.end_setup();
        built
    }

    fn setup<'a>(&self, budget: &'a Budget) -> Setup<'a> {
        Setup { budget, puzzle: self.catalogue.puzzle, sees_input: true }
    }

    fn guide(&self, choice: &Choice) -> Option<&dyn Guide<P>> {
        let index =
            self.catalogue.heuristics.iter().position(|known| Some(known.name) == choice.heuristic)?;
        Some(&*self.guides[index])
    }
}
