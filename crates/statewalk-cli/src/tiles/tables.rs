//! The pattern databases that the boards of a batch share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use statewalk_app::{Error, Setup};
use statewalk_puzzles::tiles::{Packing, PatternSize, Patterns, Tiles};

use super::board::{Size, size};

type Tables = HashMap<(Size, PatternSize), Result<Patterns, Error>>;

/// The tables of a batch, which has one goal, by the size of the board and of the patterns. A failure is kept
/// too, since it would only be repeated. Clones share the tables.
#[derive(Clone, Debug, Default)]
pub(super) struct PatternCache(Rc<RefCell<Tables>>);

impl PatternCache {
    pub(super) fn get<W: Packing>(
        &self,
        tiles: &Tiles<W>,
        patterns: PatternSize,
        setup: &Setup<'_>,
    ) -> Result<Patterns, Error> {
        let build = || {
            setup.build_tables(|limits| Patterns::build_with(tiles, patterns, limits, |it| setup.table(it)))
        };
        self.0.borrow_mut().entry((size(tiles), patterns)).or_insert_with(build).clone()
    }

    /// Whether the tables of these `patterns` are ready for boards of this `size`.
    pub(super) fn has(&self, size: Size, patterns: PatternSize) -> bool {
        self.0.borrow().get(&(size, patterns)).is_some_and(Result::is_ok)
    }
}
