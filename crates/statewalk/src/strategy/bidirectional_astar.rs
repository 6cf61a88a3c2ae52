//! Bidirectional heuristic search that meets in the middle: the algorithm MM of Holte, Felner, Sharon and
//! Sturtevant.

use std::sync::Arc;

use crate::engine::{
    BestFirst, BestFirstOf, Fate, Guide, Order, Rank, check_backward_part, check_both_sides, ignore_action,
    starts,
};
use crate::heuristic::{Heuristic, Zero, try_from_state};
use crate::meter::Meter;
use crate::outcome::{Found, Guarantee, Path, PathOf, Result, SearchError, Verdict};
use crate::problem::{Backward, Cost, Reversible, SearchProblem, larger, smaller};
use crate::run::{Search, SearchStrategy};
use crate::store::{Id, NO_PARENT, Node};

/// A* from the starts and from the goals, in which neither side goes past half of the cheapest cost.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest), for heuristics that never overestimate.
/// - **Time and memory:** it keeps every state that it reaches, and expands none beyond the midpoint.
/// - **Choose it** when heuristics are weak or missing, and the space grows quickly with depth. With a
///   strong heuristic, [`AStar`](super::AStar) expands fewer states.
///
/// ```
/// use statewalk::prelude::*;
///
/// // From 1 to 1000, by adding one or doubling.
/// let doubling = FnProblem::new(1_u32, |&n| [n + 1, n * 2], |&n| n == 1000)
///     .with_predecessors([1000], |&n| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)));
/// assert_eq!(BidirectionalAStar::without_heuristics().solve(&doubling)?.cost(), Some(14));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BidirectionalAStar<F, B> {
    heuristics: Arc<(F, B)>,
}

impl<F, B> BidirectionalAStar<F, B> {
    /// `to_goal` estimates the cost from a state to a goal, and `from_start` the cost from a start to a
    /// state. [`Zero`] serves for either.
    pub fn new(to_goal: F, from_start: B) -> Self {
        Self { heuristics: Arc::new((to_goal, from_start)) }
    }

    refuse_dominance!(PrunesFromBothEnds);
}

explain_misfit!(BidirectionalAStar<F, B>);

impl BidirectionalAStar<Zero, Zero> {
    /// Bidirectional Dijkstra.
    pub fn without_heuristics() -> Self {
        Self::new(Zero::new(), Zero::new())
    }
}

/// By cost plus estimate, or by twice the cost if that is more.
struct ByMidpoint;

impl<C: Cost> Order<C> for ByMidpoint {
    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        let total = node.cost.checked_add(larger(node.cost, node.estimate)).ok_or(Fate::Overflow)?;
        Ok((total.rounded(), node.tie_break()))
    }
}

/// Presents an estimate from the start as an estimate to the goal of the backward problem. It leaves out `estimate_child`,
/// which expects steps in the forward direction.
fn backwards<'a, P: Reversible>(
    problem: &'a P,
    from_start: &impl Heuristic<P>,
) -> impl Heuristic<Backward<'a, P>> {
    try_from_state(|state| from_start.try_estimate(problem, state))
}

impl<P: Reversible, F: Heuristic<P>, B: Heuristic<P>> SearchStrategy<P> for BidirectionalAStar<F, B> {
    type Search = BidirectionalAStarSearch<P, F, B>;

    fn begin(&self, problem: &P) -> Self::Search {
        BidirectionalAStarSearch {
            heuristics: Arc::clone(&self.heuristics),
            forward: BestFirst::new(problem),
            backward: BestFirst::new(problem),
            best: Meetings { cheapest: None, has_overflowed: false },
            lower_bound: None,
            is_checked: false,
        }
    }
}

pub struct BidirectionalAStarSearch<P: SearchProblem, F, B> {
    heuristics: Arc<(F, B)>,
    forward: BestFirstOf<P>,
    backward: BestFirstOf<P>,
    best: Meetings<P::Cost>,
    /// `None` until the sides are started.
    lower_bound: Option<P::Cost>,
    /// Whether the two sides have been checked against each other, which a later pause must not repeat.
    is_checked: bool,
}

struct Meetings<C> {
    /// A cost, and the forward and the backward state of the step that joins the sides.
    cheapest: Option<(C, Id, Id)>,
    has_overflowed: bool,
}

impl<C: Cost> Meetings<C> {
    fn offer(&mut self, cost: Option<C>, forward: Id, backward: Id) {
        match cost {
            Some(cost) if self.cheapest.is_none_or(|best| cost.precedes(best.0)) => {
                self.cheapest = Some((cost, forward, backward))
            }
            Some(_) => {}
            None => self.has_overflowed = true,
        }
    }
}

impl<P: Reversible, F: Heuristic<P>, B: Heuristic<P>> Search<P> for BidirectionalAStarSearch<P, F, B> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if self.lower_bound.is_none() {
            // The backward side may have the lower priorities for a long time, and it knows no dead ends.
            let mut has_live_start = false;
            starts(problem, meter, |start, _| {
                has_live_start = has_live_start || !problem.is_dead_end(&start);
                Ok(())
            })?;
            if !has_live_start {
                return Ok(Verdict::Unsolvable);
            }
            self.start(problem, meter)?;
        }
        loop {
            let ahead = self.forward.peek::<ByMidpoint>(&mut meter.memory)?;
            let (goes_forward, first) = match (ahead, self.backward.peek::<ByMidpoint>(&mut meter.memory)?) {
                (Some(forward), Some(back)) if back.priority.precedes(forward.priority) => (false, back),
                (Some(forward), Some(_)) => (true, forward),
                // An empty side has seen every path, unless it dropped states whose priority overflowed.
                (Some(forward), None) if self.backward.table.has_overflowed() => (true, forward),
                (None, Some(backward)) if self.forward.table.has_overflowed() => (false, backward),
                _ => break,
            };
            if self.best.cheapest.is_some_and(|(cost, ..)| !first.priority.precedes(cost.rounded())) {
                break;
            }
            self.lower_bound = self.lower_bound.map(|bound| larger(bound, first.priority));
            let (Self { heuristics, forward, backward, best, .. }, id) = (&mut *self, first.id);
            if !goes_forward {
                let (problem, heuristic) = (&Backward(problem), &backwards(problem, &heuristics.1));
                let meet = |cost, met| best.offer(cost, met, id);
                expand_towards((backward, forward), problem, heuristic, id, meter, meet)?;
            } else if problem.is_dead_end(forward.table.state(id)) {
                meter.tick().map(|()| forward.close(id))?;
            } else {
                let meet = |cost, met| best.offer(cost, id, met);
                expand_towards((forward, backward), problem, &heuristics.0, id, meter, meet)?;
            }
            meter.set_stored(self.forward.tree().len() + self.backward.tree().len());
        }
        let sides = [self.forward.tree().states(), self.backward.tree().states()];
        if !self.is_checked {
            check_both_sides(problem, sides, true, meter)?;
            self.is_checked = true;
        }
        if let Some(path) = self.best_path(problem)? {
            return Ok(Verdict::solved(path, Guarantee::Cheapest));
        }
        let Self { forward, backward, best, .. } = self;
        if best.has_overflowed || (forward.table.has_overflowed() && backward.table.has_overflowed()) {
            return Err(SearchError::CostOverflow.into());
        }
        match forward.peek::<ByMidpoint>(&mut meter.memory)? {
            None => forward.table.registry.check_closed(problem, meter)?,
            Some(_) => backward.table.registry.check_closed(&Backward(problem), meter)?,
        }
        Ok(Verdict::Unsolvable)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.lower_bound.map(|bound| self.best.cheapest.map_or(bound, |(cost, ..)| smaller(bound, cost)))
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.forward.nearest_path(problem, false)
    }
}

impl<P: Reversible, F: Heuristic<P>, B: Heuristic<P>> BidirectionalAStarSearch<P, F, B> {
    fn start(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        self.forward.start(problem, &mut Guide::new(ByMidpoint, self.heuristics.0.by_ref()), meter)?;
        let from_start = backwards(problem, &self.heuristics.1);
        self.backward.start(&Backward(problem), &mut Guide::new(ByMidpoint, from_start), meter)?;
        for start in self.forward.tree().states() {
            if let Some(goal) = self.backward.table.registry.find(problem, start)? {
                self.best.offer(Some(Cost::zero()), NO_PARENT, goal);
            }
        }
        self.lower_bound = Some(Cost::zero());
        Ok(())
    }

    fn best_path(&self, problem: &P) -> Found<P> {
        let Some((_, from, to)) = self.best.cheapest else { return Ok(None) };
        let backward_part = self.backward.tree().ancestry(to);
        let forward_part = self.forward.tree().ancestry(from);
        check_backward_part(problem, forward_part.clone().take(1).chain(backward_part.clone()), true)?;
        let states = Vec::from_iter(backward_part).into_iter().rev().chain(forward_part);
        let mut path = Path::back_through(problem, states)?;
        path.check_estimates(problem, true, &mut |state| self.heuristics.1.try_estimate(problem, state))?;
        path.check_heuristic(problem, &self.heuristics.0).map(Some)
    }
}

/// Expands and closes `id`. `meet` gets each successor that the other side knows, with the cost of the whole path.
fn expand_towards<P: SearchProblem>(
    (side, other): (&mut BestFirstOf<P>, &BestFirstOf<P>),
    problem: &P,
    heuristic: &impl Heuristic<P>,
    id: Id,
    meter: &mut Meter<'_, P::State>,
    mut meet: impl FnMut(Option<P::Cost>, Id),
) -> Result {
    let here = side.table.node(id).cost;
    let meet_across = |state: &P::State, step, _: &mut Meter<'_, P::State>| {
        if let Some(met) = other.table.registry.find(problem, state)? {
            meet(here.checked_add(step).and_then(|cost| cost.checked_add(other.table.node(met).cost)), met);
        }
        Ok(true)
    };
    let queue = (Some(&mut *side.open), &mut ByMidpoint);
    side.table.expand_by(problem, heuristic, id, meter, (meet_across, ignore_action), queue)?;
    side.close(id);
    Ok(())
}
