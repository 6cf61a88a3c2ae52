//! Works out a search's frontier, and what became of each successor, from the order of its expansions.
//!
//! The engines report only the state that they expand, so that an unwatched search pays nothing. Some fates are known only
//! later, as when a depth-first search backtracks past a child, and are then corrected.

use std::collections::HashMap;

use serde::Serialize;

/// A state's index among those of one recording.
pub(super) type StateId = usize;

/// How a strategy deals with the states that it does not expand at once.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Order {
    /// It stores them all.
    #[default]
    Stored,
    Beam,
    DepthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fate {
    New,
    Improved,
    Seen,
    DeadEnd,
    Redundant,
    Dominated,
    BeyondBound,
    OutsideBeam,
    /// The search began again without expanding it.
    PassedOver,
}

/// A step from the state that is expanded.
pub(super) struct Edge {
    pub(super) state: StateId,
    pub(super) cost: Option<f64>,
    /// Why the search drops it, if the problem or the heuristic says so.
    pub(super) pruned: Option<Fate>,
}

/// One arrival at a state: a start, a goal of a backward search, or a successor.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    pub(super) state: StateId,
    /// The number of the expansion that listed it, from 1, or 0 for a start or a goal.
    pub(super) listed: usize,
    pub(super) cost: Option<f64>,
    pub(super) fate: Fate,
    /// The number of the expansion by which it has left the frontier, unless it stays there.
    pub(super) left: Option<usize>,
    /// Whether that expansion is its own.
    pub(super) is_expanded: bool,
    pub(super) is_backward: bool,
    depth: usize,
}

pub(super) struct Expansion {
    pub(super) state: StateId,
    pub(super) cost: Option<f64>,
    pub(super) is_backward: bool,
    pub(super) begins_again: bool,
    /// The index of the arrival that it takes from the frontier.
    pub(super) arrival: Option<usize>,
}

/// Whether the first state is at least as good as the second.
pub(super) type Dominates<'a> = &'a dyn Fn(StateId, StateId) -> bool;

#[derive(Default)]
pub(super) struct Fates {
    pub(super) expansions: Vec<Expansion>,
    pub(super) arrivals: Vec<Arrival>,
    /// Whether it has expanded a state that no listed step leads to, as jump point search does.
    pub(super) has_jumped: bool,
    order: Order,
    is_reward: bool,
    /// Whether the strategy adds up costs, so that a cheaper route matters to it.
    counts_costs: bool,
    roots: usize,
    /// For each direction and state, the arrival that counts in this pass.
    best: HashMap<(bool, StateId), usize>,
    /// The same for the latest arrival, whatever became of it.
    latest: HashMap<(bool, StateId), usize>,
    /// The arrivals that are in the frontier, in order, among some that have left it.
    open: Vec<usize>,
    /// The states on a depth-first search's path.
    path: Vec<StateId>,
}

impl Fates {
    pub(super) fn new(order: Order, is_reward: bool, starts: &[StateId], goals: &[StateId]) -> Self {
        let mut fates = Self { order, is_reward, roots: starts.len() + goals.len(), ..Self::default() };
        for (is_backward, roots) in [(false, starts), (true, goals)] {
            for &state in roots {
                let (cost, fate) = (Some(0.0), Fate::New);
                fates.add(Arrival {
                    state,
                    listed: 0,
                    cost,
                    fate,
                    left: None,
                    is_expanded: false,
                    is_backward,
                    depth: 0,
                });
            }
        }
        fates
    }

    /// Notes the next expansion. Its `cost` is the one that the strategy reports, if any.
    pub(super) fn expand(&mut self, state: StateId, cost: Option<f64>) -> &Expansion {
        let number = self.expansions.len() + 1;
        self.counts_costs |= cost.is_some();
        let mut found = self.in_frontier(state, cost);
        let root = (0..self.roots).find(|&index| self.arrivals[index].state == state);
        let begins_again = found.is_none() && root.is_some() && !self.has_jumped;
        if begins_again {
            self.prune_open(self.lost_fate(), &|_| true);
            self.best.clear();
            self.best.extend(root.map(|index| ((false, state), index)));
            found = root;
        }
        // A state that seemed to be dropped or done with is expanded after all.
        let found =
            found.or_else(|| [false, true].iter().find_map(|&way| self.latest.get(&(way, state)).copied()));
        self.has_jumped |= found.is_none();
        if let Some(arrival) = found.map(|index| &mut self.arrivals[index]).filter(|it| !it.is_expanded) {
            (arrival.left, arrival.is_expanded) = (Some(number), true);
            if !matches!(arrival.fate, Fate::Improved | Fate::Seen) {
                arrival.fate = Fate::New;
            }
        }
        let arrival = found.map(|index| self.arrivals[index].clone());
        if let Some(Arrival { depth, .. }) = arrival {
            match self.order {
                Order::Stored => {}
                Order::Beam => self.prune_open(Fate::OutsideBeam, &|other| other.depth < depth),
                Order::DepthFirst => {
                    self.prune_open(Fate::BeyondBound, &|other| other.depth > depth);
                    self.path.truncate(depth);
                    self.path.push(state);
                }
            }
        }
        let (cost, is_backward) =
            (cost.or(arrival.as_ref().and_then(|it| it.cost)), arrival.is_some_and(|it| it.is_backward));
        self.expansions.push(Expansion { state, cost, is_backward, begins_again, arrival: found });
        &self.expansions[number - 1]
    }

    /// Notes a step from the state that was expanded last.
    pub(super) fn reach(&mut self, edge: Edge, dominates: Option<Dominates<'_>>) {
        let (listed, from) =
            (self.expansions.len(), self.expansions.last().expect("a state is being expanded"));
        let mut arrival = Arrival {
            state: edge.state,
            listed,
            cost: from.cost.zip(edge.cost).map(|(before, step)| before + step),
            fate: Fate::New,
            left: None,
            is_expanded: false,
            is_backward: from.is_backward,
            depth: from.arrival.map_or(0, |index| self.arrivals[index].depth + 1),
        };
        let known = self.best.get(&(arrival.is_backward, edge.state)).copied();
        let rivals =
            || self.best.values().map(|&index| &self.arrivals[index]).filter(|it| it.state != edge.state);
        let is_dominated = |rule: Dominates<'_>| {
            rivals().any(|it| self.is_no_worse(it, &arrival) && rule(it.state, edge.state))
        };
        arrival.fate = match (edge.pruned, known) {
            (Some(fate), _) => fate,
            (_, Some(known)) if !self.counts_costs || self.is_no_worse(&self.arrivals[known], &arrival) => {
                Fate::Seen
            }
            _ if dominates.is_some_and(is_dominated) => Fate::Dominated,
            (_, Some(_)) => Fate::Improved,
            (_, None) => Fate::New,
        };
        let is_depth_first = self.order == Order::DepthFirst;
        let joins = match arrival.fate {
            Fate::New | Fate::Improved => true,
            Fate::Seen => is_depth_first && !self.path.contains(&edge.state),
            _ => false,
        };
        if !joins {
            arrival.left = Some(listed);
        } else if !is_depth_first {
            let is_displaced = |&index: &usize| {
                let other = &self.arrivals[index];
                let is_beaten =
                    |rule: Dominates<'_>| self.is_no_worse(&arrival, other) && rule(edge.state, other.state);
                other.left.is_none() && dominates.is_some_and(is_beaten)
            };
            let beaten: Vec<usize> = self
                .open
                .iter()
                .copied()
                .filter(|index| dominates.is_some() && is_displaced(index))
                .collect();
            for index in beaten.into_iter().chain(known) {
                self.arrivals[index].left.get_or_insert(listed);
            }
        }
        self.add(arrival);
    }

    /// Ends a whole search that proved the `optimum`. A depth-first one never backtracked from its last path, but it
    /// pruned each child there whose cost and estimate are worse.
    pub(super) fn conclude(&mut self, optimum: f64, estimates: &[Option<f64>]) {
        let is_reward = self.is_reward;
        let is_worse = |sum: f64| !is_near(sum, optimum) && (sum > optimum) != is_reward;
        if self.order == Order::DepthFirst {
            self.prune_open(Fate::BeyondBound, &|it| {
                it.cost.zip(estimates[it.state]).is_some_and(|(a, b)| is_worse(a + b))
            });
        }
    }

    fn add(&mut self, arrival: Arrival) {
        let (index, key) = (self.arrivals.len(), (arrival.is_backward, arrival.state));
        if matches!(arrival.fate, Fate::New | Fate::Improved) {
            self.best.insert(key, index);
        }
        self.latest.insert(key, index);
        self.open.extend(arrival.left.is_none().then_some(index));
        self.arrivals.push(arrival);
    }

    /// The arrival at `state` that waits in the frontier. Of several, one at this `cost` is preferred.
    fn in_frontier(&self, state: StateId, cost: Option<f64>) -> Option<usize> {
        let has_cost =
            |&index: &usize| cost.zip(self.arrivals[index].cost).is_none_or(|(a, b)| is_near(a, b));
        let is_waiting =
            |&index: &usize| self.arrivals[index].left.is_none() && self.arrivals[index].state == state;
        if self.order == Order::DepthFirst {
            return self.open.iter().copied().rfind(|index| is_waiting(index) && has_cost(index));
        }
        let waiting = || {
            [false, true]
                .into_iter()
                .filter_map(|way| self.best.get(&(way, state)).copied())
                .filter(is_waiting)
        };
        waiting().find(has_cost).or_else(|| waiting().next())
    }

    /// Takes the successors that pass `test` out of the frontier, as if they had never been in it.
    fn prune_open(&mut self, fate: Fate, test: &dyn Fn(&Arrival) -> bool) {
        let Self { open, arrivals, best, order, .. } = self;
        open.retain(|&index| {
            let arrival = &mut arrivals[index];
            if arrival.left.is_none() && arrival.listed > 0 && test(arrival) {
                (arrival.fate, arrival.left) = (fate, Some(arrival.listed));
                if *order == Order::Beam {
                    best.remove(&(false, arrival.state));
                }
            }
            arrival.left.is_none()
        });
    }

    fn lost_fate(&self) -> Fate {
        if self.order == Order::DepthFirst { Fate::BeyondBound } else { Fate::PassedOver }
    }

    /// By cost, or by steps for a strategy that counts no costs.
    fn is_no_worse(&self, arrival: &Arrival, other: &Arrival) -> bool {
        match arrival.cost.zip(other.cost).filter(|_| self.counts_costs) {
            Some((cost, other)) => is_near(cost, other) || (cost < other) != self.is_reward,
            None => arrival.depth <= other.depth,
        }
    }
}

/// Sums of the same steps in another order can differ in their last digits.
fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

#[cfg(test)]
mod tests {
    use super::Fate::*;
    use super::*;

    /// Each expansion is a state, its cost, and its steps with theirs.
    type Script<'a> = &'a [(StateId, f64, &'a [(StateId, f64)])];

    fn played(order: Order, dominates: Option<Dominates<'_>>, script: Script<'_>) -> Fates {
        let mut fates = Fates::new(order, false, &[0], &[]);
        for &(state, cost, steps) in script {
            fates.expand(state, Some(cost));
            steps.iter().for_each(|&(state, cost)| {
                fates.reach(Edge { state, cost: Some(cost), pruned: None }, dominates)
            });
        }
        fates
    }

    fn of_successors(fates: &Fates) -> Vec<Fate> {
        fates.arrivals[1..].iter().map(|arrival| arrival.fate).collect()
    }

    #[test]
    fn a_cheaper_route_takes_the_place_of_the_first_in_the_frontier() {
        let fates = played(
            Order::Stored,
            None,
            &[(0, 0.0, &[(1, 5.0), (2, 1.0)]), (2, 1.0, &[(1, 1.0), (0, 1.0)]), (1, 2.0, &[])],
        );
        assert_eq!(of_successors(&fates), [New, New, Improved, Seen]);
        let leaving: Vec<_> = fates.arrivals[1..4].iter().map(|it| (it.left, it.is_expanded)).collect();
        assert_eq!(leaving, [(Some(2), false), (Some(2), true), (Some(3), true)]);
    }

    #[test]
    fn a_child_that_is_left_behind_was_pruned() {
        let script: Script<'_> =
            &[(0, 0.0, &[(1, 1.0), (2, 1.0)]), (1, 1.0, &[(3, 1.0)]), (2, 1.0, &[(4, 1.0)]), (0, 0.0, &[])];
        let fates = played(Order::DepthFirst, None, script);
        assert_eq!(of_successors(&fates), [New, New, BeyondBound, BeyondBound]);
        assert!(fates.expansions[3].begins_again);
        let beam = played(
            Order::Beam,
            None,
            &[(0, 0.0, &[(1, 1.0), (2, 1.0)]), (1, 1.0, &[(3, 1.0)]), (3, 2.0, &[])],
        );
        assert_eq!(of_successors(&beam), [New, OutsideBeam, New]);
    }

    #[test]
    fn a_dominated_state_is_pruned_and_an_unlisted_one_is_a_jump() {
        let fates = played(Order::Stored, Some(&|a, b| (a, b) == (1, 2)), &[(0, 0.0, &[(1, 1.0), (2, 1.0)])]);
        assert_eq!((of_successors(&fates), fates.has_jumped), (vec![New, Dominated], false));
        assert!(played(Order::Stored, None, &[(0, 0.0, &[(1, 1.0)]), (7, 3.0, &[])]).has_jumped);
    }
}
