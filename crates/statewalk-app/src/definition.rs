//! All that the commands need to search a puzzle and show it.

use crate::appearance::Appearance;
use crate::counting::Counter;
use crate::puzzle::Puzzle;
use crate::strategy::catalogue::Catalogue;
use crate::strategy::strategies::Strategies;

pub(crate) struct Definition<P: Puzzle> {
    pub(crate) strategies: Strategies<P>,
    pub(crate) appearance: Appearance<P>,
    pub(crate) counter: Counter<P>,
    #[cfg(feature = "cluster")]
    pub(crate) portable: Option<Box<dyn crate::portable::Portable<P>>>,
}

impl<P: Puzzle> Definition<P> {
    pub(crate) fn new(name: &'static str) -> Self {
        Self {
            strategies: Strategies::new(name),
            appearance: Appearance::new(),
            counter: Counter::PLAIN,
            #[cfg(feature = "cluster")]
            portable: None,
        }
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.strategies.catalogue
    }
}
