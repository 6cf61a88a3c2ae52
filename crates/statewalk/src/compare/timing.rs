//! Reduces the times of a repeated search to a median and a spread.

use std::time::Duration;

/// The spread is the interquartile range, which one cold or interrupted run does not move. There must be some `times`.
pub(super) fn median_and_spread(mut times: Vec<Duration>) -> (Duration, Duration) {
    times.sort_unstable();
    let last = times.len() - 1;
    ((times[last / 2] + times[last.div_ceil(2)]) / 2, times[last - last / 4] - times[last / 4])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn median_and_spread(millis: &[u64]) -> (u128, u128) {
        let (median, spread) =
            super::median_and_spread(millis.iter().copied().map(Duration::from_millis).collect());
        (median.as_millis(), spread.as_millis())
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
