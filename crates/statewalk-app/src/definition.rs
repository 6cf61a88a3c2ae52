//! All that the commands need to search a puzzle and show it.

use statewalk::SearchProblem;

use crate::appearance::Appearance;
use crate::counting::Counter;
use crate::portable::Portable;
use crate::puzzle::Puzzle;
use crate::strategy::build;
use crate::strategy::catalogue::Catalogue;
use crate::strategy::strategies::{Family, Strategies};

pub(crate) struct Definition<P: Puzzle> {
    pub(crate) strategies: Strategies<P>,
    pub(crate) appearance: Appearance<P>,
    pub(crate) counter: Counter<P>,
    pub(crate) portable: Option<Portable<P>>,
}

impl<P: Puzzle> Definition<P> {
    pub(crate) fn new(name: &'static str) -> Self {
        let strategies = Strategies::new(name);
        Self { strategies, appearance: Appearance::new(), counter: Counter::PLAIN, portable: None }
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.strategies.catalogue
    }

    pub(crate) fn add_threads(&mut self)
    where
        P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send + Sync> + Sync,
    {
        self.strategies.builds.push((Family::Threaded, Box::new(build::threaded)));
        self.strategies.catalogue.is_threaded = true;
        self.counter.add_threads();
    }
}
