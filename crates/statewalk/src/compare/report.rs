//! The rows of a comparison, by instance.

use std::fmt::Debug;

use indexmap::IndexMap;

use super::{Conflict, Row, Summary, WrittenCost};
use crate::problem::{Cost, ScalarCost, smaller};

/// The result of a [`Comparison`](super::Comparison). `C` is the problem's cost.
///
/// It prints as its [`verdict`](Self::verdict) and its [`tables`](Self::tables) if the cost is a number or a tuple. For any other cost there
/// is [`tables_with`](Self::tables_with). With the feature `serde` it serialises as a list of its rows.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<C> {
    instances: Vec<Vec<Row<C>>>,
}

impl<C: Clone> Report<C> {
    /// A report with no rows, to [`append`](Self::append) others to.
    pub fn new() -> Self {
        Self { instances: Vec::new() }
    }

    /// Adds the instances of `other`. This way each instance can be made, compared and dropped in turn.
    pub fn append(&mut self, other: Self) {
        self.instances.extend(other.instances);
    }

    /// Every row, by instance and then by strategy, in the order given.
    pub fn rows(&self) -> impl Iterator<Item = &Row<C>> {
        self.instances.iter().flatten()
    }

    /// The rows of each instance. No slice is empty.
    pub fn instances(&self) -> impl ExactSizeIterator<Item = &[Row<C>]> {
        self.instances.iter().map(Vec::as_slice)
    }

    /// Whether any row has a [`Conflict`].
    pub fn has_conflicts(&self) -> bool {
        self.rows().any(|row| row.conflict().is_some())
    }

    /// Each strategy's results over all instances, in the order given.
    pub fn summaries(&self) -> Vec<Summary<'_, C>> {
        let mut by_strategy = IndexMap::<_, Vec<_>>::new();
        for row in self.rows() {
            by_strategy.entry(row.strategy()).or_default().push(row);
        }
        by_strategy.into_iter().map(|(strategy, rows)| Summary { strategy, rows }).collect()
    }
}

impl<C: Cost> Report<C> {
    /// Adds the rows of one instance, and sets them against each other.
    #[inline(never)]
    pub(crate) fn add_instance(&mut self, mut rows: Vec<Row<C>>) {
        let best_cost = rows.iter().filter_map(Row::cost).reduce(smaller);
        for index in 0..rows.len() {
            rows[index].facts.conflict = Conflict::find(&rows[index], &rows);
            rows[index].best_cost = best_cost;
            rows[index].facts.is_best =
                rows[index].cost().zip(best_cost).is_some_and(|(cost, best)| cost.ties(best));
        }
        if !rows.is_empty() {
            self.instances.push(rows);
        }
    }

    /// As [`written`](Self::written), for any cost: `cost` writes one, and there are no gaps.
    pub fn written_with(&self, cost: impl Fn(C) -> String) -> Report<WrittenCost> {
        self.written_by(&|one| WrittenCost::of_text(cost(one)))
    }

    #[inline(never)]
    pub(crate) fn written_by(&self, write: &dyn Fn(C) -> WrittenCost) -> Report<WrittenCost> {
        let mut report = Report::new();
        for rows in &self.instances {
            report.instances.push(rows.iter().map(|row| row.written(write)).collect());
        }
        report
    }
}

impl<C: ScalarCost + Debug> Report<C> {
    /// The same report with its costs written out, for code that shows reports of any cost.
    pub fn written(&self) -> Report<WrittenCost> {
        self.written_by(&WrittenCost::of)
    }
}

impl<C: Clone> Default for Report<C> {
    fn default() -> Self {
        Self::new()
    }
}
