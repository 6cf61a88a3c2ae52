//! One strategy's results over many instances.

use std::time::Duration;

use super::Row;
use super::written::MaybeScalar;
use crate::outcome::Status;

/// One strategy's results over all the instances of a [`Report`](super::Report).
///
/// Totals include the searches that were stopped, so they flatter a strategy that often is.
#[derive(Clone, Debug)]
pub struct Summary<'r, C> {
    pub(super) strategy: &'r str,
    pub(super) rows: Vec<&'r Row<C>>,
}

impl<'r, C: Clone> Summary<'r, C> {
    /// The strategy's name.
    pub fn strategy(&self) -> &'r str {
        self.strategy
    }

    /// Its row for each instance.
    pub fn rows(&self) -> &[&'r Row<C>] {
        &self.rows
    }

    /// How many instances it solved.
    pub fn solved(&self) -> usize {
        self.count(|row| row.status() == Some(Status::Solved))
    }

    /// How many it proved unsolvable.
    pub fn unsolvable(&self) -> usize {
        self.count(|row| row.status() == Some(Status::Unsolvable))
    }

    /// On how many it stopped before an answer.
    pub fn stopped(&self) -> usize {
        self.count(|row| matches!(row.status(), Some(Status::Stopped(_))))
    }

    /// On how many it could not run.
    pub fn errors(&self) -> usize {
        self.count(|row| row.error().is_some())
    }

    /// On how many another strategy [disproved its claim](Row::conflict).
    pub fn conflicts(&self) -> usize {
        self.count(|row| row.conflict().is_some())
    }

    /// On how many its cost [is the best](Row::is_best).
    pub fn best(&self) -> usize {
        self.count(Row::is_best)
    }

    /// Its expansions in all.
    pub fn expanded(&self) -> u64 {
        self.rows.iter().map(|row| row.stats().expanded()).sum()
    }

    /// The most memory that it held on any instance.
    pub fn peak_bytes(&self) -> u64 {
        self.rows.iter().map(|row| row.stats().peak_bytes()).max().unwrap_or(0)
    }

    /// The sum of its median times.
    pub fn elapsed(&self) -> Duration {
        self.rows.iter().map(|row| row.stats().elapsed()).sum()
    }

    fn count(&self, holds: impl Fn(&Row<C>) -> bool) -> usize {
        self.rows.iter().filter(|row| holds(row)).count()
    }
}

impl<C: MaybeScalar> Summary<'_, C> {
    /// The mean [`gap`](Row::gap), over the instances on which it has a solution.
    pub fn mean_gap(&self) -> Option<f64> {
        let gaps: Vec<f64> = self.rows.iter().filter_map(|row| row.gap()).collect();
        (!gaps.is_empty()).then(|| gaps.iter().sum::<f64>() / gaps.len() as f64)
    }
}
