//! One of our problems, with its bound and its dominance, as `rpid` takes it.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use rpid::solvers::{self, CabsParameters, SearchParameters};
use statewalk::prelude::*;

use super::{Course, Solver};

/// A problem that both sides can run on threads.
pub trait Model:
    SearchProblem<State: Send, Action = usize, Cost: statewalk::ScalarCost + Send + Sync> + Sync + Sized
{
    /// The cost in a type that is `Ord`.
    type Ordered: Ord
        + Copy
        + Default
        + num_traits::Signed
        + std::fmt::Display
        + Send
        + Sync
        + From<Self::Cost>;
    type Bound: Heuristic<Self> + Copy + Send + Sync;
    type Rule: Dominance<Self> + Copy + Send + Sync;

    const BOUND: Self::Bound;
    const RULE: Self::Rule;
    /// False if the rule only finds duplicates, which our searches do without one.
    const PRUNES: bool;

    fn to_f64(cost: Self::Ordered) -> f64;
}

pub fn run<M: Model>(model: &M, solver: Solver, time: Option<Duration>, expansions: Option<u64>) -> Course {
    let parameters = SearchParameters {
        quiet: true,
        time_limit: time.map(|limit| limit.as_secs_f64()),
        expansion_limit: expansions.map(|count| count as usize),
        ..Default::default()
    };
    let (peer, beam, began) = (Peer(model), CabsParameters::default(), Instant::now());
    let mut search = match solver {
        Solver::AStar => solvers::create_astar(peer, parameters),
        Solver::Beam => solvers::create_cabs(peer, parameters, beam),
        Solver::BeamOnTwoThreads => solvers::create_parallel_cabs(peer, parameters, beam, 2),
    };
    let mut plans = Vec::new();
    loop {
        let (solution, has_ended) = search.search_next();
        plans.extend(solution.cost.map(|cost| (began.elapsed(), M::to_f64(cost))));
        if has_ended {
            return Course { plans, proved_in: solution.is_optimal.then(|| began.elapsed()) };
        }
    }
}

struct Peer<'a, M>(&'a M);

impl<M> Clone for Peer<'_, M> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

/// The form of the trait that fills a buffer, so that an expansion allocates nothing.
impl<M: Model> rpid::DpMut for Peer<'_, M> {
    type State = M::State;
    type CostType = M::Ordered;
    type Label = usize;

    fn get_target(&self) -> M::State {
        self.0.start()
    }

    fn get_successors(&mut self, state: &M::State, out: &mut Vec<(M::State, M::Ordered, usize)>) {
        self.0.successors(state, |action, next, cost| out.push((next, cost.into(), action)));
    }

    fn get_base_cost(&mut self, state: &M::State) -> Option<M::Ordered> {
        self.0.is_goal(state).then(|| M::Cost::zero().into())
    }
}

impl<M: Model> rpid::Dominance for Peer<'_, M> {
    type State = M::State;
    type Key = <M::Rule as Dominance<M>>::Key;

    fn get_key(&self, state: &M::State) -> Self::Key {
        M::RULE.key(self.0, state)
    }

    /// In both models, any two states of one key can be compared.
    fn compare(&self, a: &M::State, b: &M::State) -> Option<Ordering> {
        Some(M::RULE.dominates(self.0, a, b).cmp(&M::RULE.dominates(self.0, b, a)))
    }
}

impl<M: Model> rpid::BoundMut for Peer<'_, M> {
    type State = M::State;
    type CostType = M::Ordered;

    fn get_dual_bound(&mut self, state: &M::State) -> Option<M::Ordered> {
        Some(M::BOUND.estimate(self.0, state).into())
    }
}
