//! All the ways in which one puzzle can be searched, and the building of the chosen one.

use std::sync::Arc;

use statewalk::Dominance;

use super::build::{self, Guide, Parts};
use super::catalogue::{Catalogue, Estimate, Strategy, Trait};
use super::choice::Choice;
use super::context::{Setup, Situation};
use super::erased::{AnyDominance, Boxed, any_dominance};
use super::general;
use super::request::Request;
use crate::error::{Error, Result};
use crate::limits::Budget;
use crate::objective::Objective;
use crate::puzzle::Puzzle;

type Build<P> = Box<dyn Fn(&Parts<'_, P>) -> Result<Boxed<P>>>;
type Propose<P> = Box<dyn Fn(&P, &Situation<'_>) -> Option<Choice>>;
type OfStrategy<P, T> = Box<dyn Fn(&P, &str) -> T>;

/// The strategies that one function builds.
#[derive(PartialEq)]
pub(crate) enum Family {
    Blind,
    Informed,
    Bidirectional,
    Pruned,
    Threaded,
    Own(&'static str),
}

pub(crate) struct Strategies<P: Puzzle> {
    pub(crate) catalogue: Catalogue,
    /// Of two for one family, the later counts.
    pub(crate) builds: Vec<(Family, Build<P>)>,
    /// One for each of the catalogue's heuristics.
    guides: Vec<Box<dyn Guide<P>>>,
    pub(crate) dominance: Option<AnyDominance<P>>,
    pub(crate) propose: Propose<P>,
    pub(crate) refuse: OfStrategy<P, Option<String>>,
    pub(crate) memory_needed: OfStrategy<P, usize>,
}

impl<P: Puzzle> Strategies<P> {
    pub(crate) fn new(puzzle: &'static str) -> Self {
        let objective = Objective::of::<P::Cost>();
        let all_strategies = general::all(objective);
        Self {
            catalogue: Catalogue { puzzle, all_strategies, objective, ..Catalogue::default() },
            builds: vec![(Family::Blind, Box::new(build::blind))],
            guides: Vec::new(),
            dominance: None,
            propose: Box::new(|_, _| None),
            refuse: Box::new(|_, _| None),
            memory_needed: Box::new(|_, _| 0),
        }
    }

    pub(crate) fn add_heuristic(&mut self, estimate: Estimate, guide: Box<dyn Guide<P>>) {
        self.catalogue.add_heuristic(estimate);
        self.guides.push(guide);
        self.builds.push((Family::Informed, Box::new(build::informed)));
    }

    pub(crate) fn set_dominance(&mut self, rule: Arc<impl Dominance<P> + Send + Sync + 'static>) {
        self.dominance = Some(any_dominance(Arc::clone(&rule)));
        self.builds.push((Family::Pruned, Box::new(move |parts| build::pruned(parts, Arc::clone(&rule)))));
        self.catalogue.has_dominance = true;
    }

    pub(crate) fn add_strategy(&mut self, name: &'static str, summary: &'static str, build: Build<P>) {
        // So that a program goes on working when a later release adds a strategy of the same name.
        self.catalogue.all_strategies.retain(|it| !it.name.eq_ignore_ascii_case(name));
        self.catalogue.all_strategies.push(Strategy { name, summary, traits: &[Trait::Own] });
        self.builds.push((Family::Own(name), build));
    }

    pub(crate) fn on<'a>(&'a self, problem: &'a P) -> impl OnInstance + 'a {
        (self, problem)
    }

    /// The strategy of `choice`, for `problem`.
    pub(crate) fn build(&self, problem: &P, choice: &Choice, budget: &Budget) -> Result<Boxed<P>> {
        if let Some(reason) = (self.refuse)(problem, choice.strategy) {
            return Err(Error::new(reason));
        }
        let (parts, family) = (self.parts(problem, choice, budget), family(&self.catalogue, choice));
        let (_, build) = self.builds.iter().rfind(|it| it.0 == family).expect("the catalogue offers it");
        let guide = parts.guide.filter(|_| matches!(family, Family::Informed | Family::Threaded));
        let built = guide.and_then(|guide| guide.specialised(&parts)).unwrap_or_else(|| build(&parts));
        budget.end_setup();
        built
    }

    pub(crate) fn parts<'a>(
        &'a self,
        problem: &'a P,
        choice: &'a Choice,
        budget: &'a Budget,
    ) -> Parts<'a, P> {
        let heuristic = self.catalogue.heuristics.iter().position(|it| Some(it.name) == choice.heuristic);
        Parts {
            problem,
            choice,
            guide: heuristic.map(|index| &*self.guides[index]),
            dominance: self.dominance.clone().filter(|_| choice.dominance == Some(true)),
            checks_cycles: !self.catalogue.has_few_cycles,
            setup: Setup { budget, puzzle: self.catalogue.puzzle, sees_input: true },
        }
    }
}

fn family(catalogue: &Catalogue, choice: &Choice) -> Family {
    match () {
        _ if catalogue.is(choice.strategy, Trait::Own) => Family::Own(choice.strategy),
        _ if choice.threads.is_some() => Family::Threaded,
        _ if choice.dominance == Some(true) => Family::Pruned,
        _ if catalogue.is(choice.strategy, Trait::Backward) => Family::Bidirectional,
        _ if choice.heuristic.is_some() => Family::Informed,
        _ => Family::Blind,
    }
}

/// What a puzzle says of its strategies on one instance. It hides the puzzle's types, so that its users are compiled once.
pub(crate) trait OnInstance {
    fn catalogue(&self) -> &Catalogue;

    /// Fills in what `request` leaves open.
    fn choose(&self, request: &Request, situation: Situation<'_>) -> Result<Choice>;

    fn refuses(&self, strategy: &str) -> bool;

    fn memory_needed(&self, strategy: &str) -> usize;
}

impl<P: Puzzle> OnInstance for (&Strategies<P>, &P) {
    fn catalogue(&self) -> &Catalogue {
        &self.0.catalogue
    }

    fn choose(&self, request: &Request, situation: Situation<'_>) -> Result<Choice> {
        let situation = Situation { strategy: request.strategy.map(|it| it.name), ..situation };
        request.complete(self.catalogue(), (self.0.propose)(self.1, &situation))
    }

    fn refuses(&self, strategy: &str) -> bool {
        (self.0.refuse)(self.1, strategy).is_some()
    }

    fn memory_needed(&self, strategy: &str) -> usize {
        (self.0.memory_needed)(self.1, strategy)
    }
}
