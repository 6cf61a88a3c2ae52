//! Repeats a short search, and reduces its times to a median and a spread.

use std::time::Duration;

use crate::meter::Instant;
use crate::outcome::{Answer, SearchError, StopReason};
use crate::problem::Cost;

const MOST_RUNS: usize = 101;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timing {
    pub(super) runs: usize,
    pub(super) median: Duration,
    /// The interquartile range, which one cold or interrupted run does not move.
    pub(super) spread: Duration,
}

impl Timing {
    /// Times more runs like `first` for about `budget`.
    pub(super) fn repeat<S, A, C: Cost>(
        first: &Answer<S, A, C>,
        budget: Duration,
        mut again: impl FnMut() -> Result<Answer<S, A, C>, SearchError>,
    ) -> Self {
        let began = Instant::now();
        let mut times = vec![first.stats().elapsed()];
        let is_repeatable = !matches!(first.stop_reason(), Some(StopReason::Time | StopReason::Cancelled));
        while is_repeatable && times.len() < MOST_RUNS && began.elapsed() < budget {
            match again() {
                Ok(outcome) if outcome.status() == first.status() => times.push(outcome.stats().elapsed()),
                // It did other work, as when cancelled, so its time says nothing about the first.
                _ => break,
            }
        }
        Self::of(times)
    }

    fn of(mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        let last = times.len() - 1;
        let median = (times[last / 2] + times[last.div_ceil(2)]) / 2;
        Self { runs: times.len(), median, spread: times[last - last / 4] - times[last / 4] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn median_and_spread(millis: &[u64]) -> (u128, u128) {
        let timing = Timing::of(millis.iter().copied().map(Duration::from_millis).collect());
        (timing.median.as_millis(), timing.spread.as_millis())
    }

    #[test]
    fn one_slow_run_moves_neither_the_median_nor_the_spread() {
        assert_eq!(median_and_spread(&[900, 12, 10, 11, 13]), (12, 2));
    }

    #[test]
    fn one_or_two_runs_are_enough() {
        assert_eq!(median_and_spread(&[7]), (7, 0));
        assert_eq!(median_and_spread(&[20, 10]), (15, 10));
    }
}
