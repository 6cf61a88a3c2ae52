//! How the best plan and the bound of an anytime search moved over time.

use std::time::Duration;

/// A longer history is thinned.
const MOST_MILESTONES: usize = 256;

/// What an anytime search knew at one moment. `C` is the problem's cost.
#[derive(Clone, Debug)]
pub struct Milestone<C> {
    pub(super) elapsed: Duration,
    pub(super) cost: Option<C>,
    pub(super) lower_bound: Option<C>,
}

impl<C: Clone> Milestone<C> {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The cost of the best plan so far.
    pub fn cost(&self) -> Option<C> {
        self.cost.clone()
    }

    /// A cost that no plan is below.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound.clone()
    }
}

/// The milestones of one run.
pub(crate) struct History<C> {
    pub(super) milestones: Vec<Milestone<C>>,
    pub(super) solutions: usize,
    /// The time of the whole run.
    pub(super) elapsed: Duration,
}

impl<C: Copy> History<C> {
    pub(crate) fn new() -> Self {
        Self { milestones: Vec::new(), solutions: 0, elapsed: Duration::ZERO }
    }

    /// What is not given stays as it was.
    #[inline(never)]
    pub(crate) fn note(&mut self, elapsed: Duration, cost: Option<C>, lower_bound: Option<C>) {
        if self.milestones.len() == MOST_MILESTONES {
            let mut index = 0;
            self.milestones.retain(|_| {
                index += 1;
                index == 1 || index % 2 == 0
            });
        }
        let last = self.milestones.last();
        let cost = cost.or(last.and_then(Milestone::cost));
        let lower_bound = lower_bound.or(last.and_then(Milestone::lower_bound));
        self.milestones.push(Milestone { elapsed, cost, lower_bound });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_keeps_its_first_and_last_plan_in_bounded_space() {
        let mut history = History::new();
        (0..10_000).for_each(|step| history.note(Duration::from_secs(step), Some(10_000 - step), None));
        let costs: Vec<_> = history.milestones.iter().filter_map(Milestone::cost).collect();
        assert!(costs.len() <= MOST_MILESTONES && costs.is_sorted_by(|a, b| a > b));
        assert_eq!((costs[0], costs[costs.len() - 1]), (10_000, 1));
    }
}
