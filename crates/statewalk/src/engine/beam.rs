//! Beam search: breadth-first, keeping of each layer the states that an [`Order`] ranks first. It stores no others.

use crate::engine::{Fronts, Order, checked_estimate, expand_at, starts};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Halt, PathOf, SearchError, StopReason, refuse_rewards};
use crate::problem::{Cost, Dominance, SearchProblem, is_below, smaller};
use crate::store::{CycleTest, Id, Node, NodeStatus, OpenList, Place, Registry, Route};

pub(crate) struct BeamPass<P: SearchProblem, O, D> {
    pub(crate) width: usize,
    kept: Registry<P::State, Node<P::Cost>>,
    kept_fronts: Fronts<P::State, P::Cost>,
    /// What is left to expand of the current layer, with the most promising last.
    layer: Vec<Id>,
    next: Candidates<P, O, D>,
    stage: Stage,
    cycles: CycleTest,
    /// The cost of the best plan so far, from any beam.
    ceiling: Option<P::Cost>,
    /// The lowest priority among the states that were dropped for want of width.
    pub(crate) least_dropped: Option<P::Cost>,
    pub(crate) start_estimate: Option<P::Cost>,
    pub(crate) has_overflowed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Expanding,
    Selecting,
}

/// The states that may be in the next layer.
struct Candidates<P: SearchProblem, O, D> {
    order: O,
    all: Vec<Candidate<P>>,
    /// Positions in `all`. It is filled once the layer is expanded, and has taken `ranked` of them.
    ranking: OpenList<P::Cost>,
    ranked: usize,
    dominance: D,
    fronts: Fronts<P::State, P::Cost>,
    /// A goal that beats the ceiling.
    goal: Option<Candidate<P>>,
    has_overflowed: bool,
}

struct Candidate<P: SearchProblem> {
    state: P::State,
    route: Route<P::Cost>,
    node: Node<P::Cost>,
}

impl<P: SearchProblem, O: Order<P::Cost>, D: Dominance<P>> Candidates<P, O, D> {
    #[inline(always)]
    fn offer(
        &mut self,
        problem: &P,
        (state, route): (P::State, Route<P::Cost>),
        ceiling: Option<P::Cost>,
        estimate: impl FnOnce(&P::State) -> Option<P::Cost>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let Some(cost) = (if O::USES_COST { route.cost()? } else { Some(route.before) }) else {
            self.has_overflowed = true;
            return Ok(());
        };
        // Beside its estimate, it is asked whether it is a goal or a dead end.
        meter.add_work(2);
        if !self.fronts.admits(problem, &self.dominance, &state, cost, meter)? {
            return Ok(());
        }
        let Some(estimate) = checked_estimate(estimate(&state))? else { return Ok(()) };
        let node = Node { cost, estimate, status: NodeStatus::Open };
        if is_below(cost, self.goal.as_ref().map(|goal| goal.node.cost).or(ceiling))
            && problem.is_goal(&state)
        {
            self.goal = Some(Candidate { state: state.clone(), route, node });
        }
        match self.order.rank(node) {
            Ok((priority, _)) if is_below(priority, ceiling) && !problem.is_dead_end(&state) => {
                let heap_bytes = problem.heap_bytes(&state);
                meter.memory.push_owner(&mut self.all, Candidate { state, route, node }, heap_bytes)?;
            }
            rank => self.has_overflowed |= rank.is_err(),
        }
        Ok(())
    }

    fn rank(&mut self, meter: &mut Meter<'_, P::State>) -> Result<(), Halt> {
        while let Some(Candidate { node, .. }) = self.all.get(self.ranked) {
            let id = Id::try_from(self.ranked).map_err(|_| Halt::stop(StopReason::Capacity))?;
            if let Ok((priority, tie_break)) = self.order.rank(*node) {
                self.ranking.push(id, priority, tie_break, meter)?;
            }
            self.ranked += 1;
        }
        Ok(())
    }

    /// Keeps the first `len`. A halted listing takes back its own, since it will offer them again.
    fn truncate(&mut self, len: usize, problem: &P, meter: &mut Meter<'_, P::State>) {
        meter
            .release_bytes(self.all.drain(len..).map(|candidate| problem.heap_bytes(&candidate.state)).sum());
    }

    fn clear(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) {
        self.truncate(0, problem, meter);
        self.ranked = 0;
        self.ranking.clear();
        if D::PRUNES {
            self.fronts.clear(problem, &mut meter.memory);
        }
    }
}

impl<P: SearchProblem, O: Order<P::Cost>, D: Dominance<P>> BeamPass<P, O, D> {
    pub(crate) fn new(order: O, width: usize, dominance: D) -> Self {
        let (all, ranking) = Default::default();
        Self {
            width,
            kept: Registry::hashing(),
            kept_fronts: Fronts::default(),
            layer: Vec::new(),
            next: Candidates {
                order,
                all,
                ranking,
                ranked: 0,
                dominance,
                fronts: Fronts::default(),
                goal: None,
                has_overflowed: false,
            },
            stage: Stage::Starting,
            cycles: CycleTest::default(),
            ceiling: None,
            least_dropped: None,
            start_estimate: None,
            has_overflowed: false,
        }
    }

    /// From now on, it looks only for plans below `cost`.
    pub(crate) fn lower_ceiling(&mut self, cost: P::Cost) {
        (self.ceiling, self.next.goal) = (Some(cost), None);
    }

    /// Begins again, at twice the width.
    pub(crate) fn widen(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) {
        meter.release_bytes(self.kept.tree.states().iter().map(|state| problem.heap_bytes(state)).sum());
        self.kept.tree.clear();
        self.kept_fronts.clear(problem, &mut meter.memory);
        self.next.has_overflowed = false;
        (self.width, self.stage, self.least_dropped) = (self.width.saturating_mul(2), Stage::Starting, None);
    }

    /// Searches on, until it has a plan below the ceiling or the beam is empty. It gives the same plan until the
    /// caller lowers the ceiling to it.
    pub(crate) fn find_better(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<PathOf<P>>, Halt> {
        loop {
            if let Some(goal) = &self.next.goal {
                let path =
                    self.kept.tree.path_beyond(problem, goal.route.parent, [&goal.state].into_iter())?;
                let stored = self.kept.tree.estimates(goal.route.parent);
                let stored = [(goal.node.cost, goal.node.estimate)].into_iter().chain(stored);
                return Ok(Some(if O::USES_COST { path.check_stored(problem, stored)? } else { path }));
            }
            match (self.stage, self.layer.last()) {
                (Stage::Starting, _) => self.start(problem, heuristic, meter)?,
                (Stage::Expanding, Some(&id)) => self.expand(problem, heuristic, id, meter)?,
                (Stage::Expanding, None) if self.next.all.is_empty() => {
                    self.next.clear(problem, meter);
                    self.has_overflowed = self.next.has_overflowed;
                    return Ok(None);
                }
                (Stage::Expanding | Stage::Selecting, _) => self.select(problem, meter)?,
            }
        }
    }

    /// The path to the kept state with the smallest estimate.
    pub(crate) fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        let estimates = (0..).zip(self.kept.tree.records().map(|node| node.estimate));
        let (nearest, _) =
            estimates.reduce(|best, other| if other.1.precedes(best.1) { other } else { best })?;
        self.kept.tree.path_to(problem, nearest).ok()
    }

    /// Whether it has kept any state.
    pub(crate) fn has_states(&self) -> bool {
        self.kept.tree.len() > 0
    }

    fn start(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        if !O::TAKES_REWARDS {
            refuse_rewards::<P::Cost>()?;
        }
        let mut least: Option<P::Cost> = None;
        starts(problem, meter, |start, meter| {
            let estimate = |start: &P::State| {
                let estimate = heuristic.try_estimate(problem, start);
                least = least.into_iter().chain(estimate).reduce(smaller);
                estimate
            };
            self.next.offer(problem, (start, Route::start()), self.ceiling, estimate, meter)
        })
        .inspect_err(|_| self.next.truncate(0, problem, meter))?;
        (self.start_estimate, self.stage) = (least, Stage::Expanding);
        Ok(())
    }

    #[inline]
    fn expand(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let (state, node) = (self.kept.tree.state(id), *self.kept.tree.record(id));
        if !is_below(node.priority(), self.ceiling) {
            meter.tick()?;
        } else {
            let earlier = self.next.all.len();
            expand_at(
                problem,
                (state, O::USES_COST.then_some(node.cost)),
                meter,
                |_| false,
                #[inline(always)]
                |action, next, step, meter| {
                    // Where costs do not matter, a known state cannot be wanted again.
                    if !O::USES_COST && self.kept.find(problem, &next)?.is_some() {
                        return Ok(());
                    }
                    let estimate = |next: &P::State| {
                        heuristic.estimate_child(problem, state, node.estimate, &action, next)
                    };
                    self.next.offer(
                        problem,
                        (next, Route::via(id, node.cost, step)),
                        self.ceiling,
                        estimate,
                        meter,
                    )
                },
            )
            .inspect_err(|_| self.next.truncate(earlier, problem, meter))?;
            // So that the first successor is the newest, which leaves first among equals.
            self.next.all[earlier..].reverse();
        }
        self.layer.pop();
        Ok(())
    }

    /// Makes the best of the candidates the current layer. After a halt, it goes on where it left off.
    fn select(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<(), Halt> {
        self.stage = Stage::Selecting;
        meter.set_stored(self.kept.tree.len() + self.next.all.len());
        self.next.rank(meter)?;
        while let Some(first) = self.next.ranking.first_live(|_| true, &mut meter.memory)?
            && is_below(first.priority, self.ceiling)
        {
            let Candidate { state, route: Route { parent, step, .. }, node } =
                &self.next.all[first.id as usize];
            let place = self.kept.locate(problem, state, &mut meter.memory)?;
            let improves = |known: P::Cost| node.cost.precedes(known) && !node.cost.is_near(known, *step);
            let is_needless = matches!(place, Place::Known(id) if !improves(self.kept.tree.record(id).cost))
                || self.next.fronts.is_superseded(problem, &self.next.dominance, state);
            if !is_needless {
                if self.layer.len() == self.width {
                    self.least_dropped = Some(
                        self.least_dropped.map_or(first.priority, |least| smaller(least, first.priority)),
                    );
                    break;
                }
                meter.reserve(&mut self.layer, 1)?;
                if self.kept_fronts.admits(problem, &self.next.dominance, state, node.cost, meter)? {
                    self.layer.push(match place {
                        Place::New(opening) => {
                            self.kept.insert(problem, opening, (state.clone(), *parent, *node), meter)?
                        }
                        Place::Known(id)
                            if P::Cost::IS_REWARD
                                && self.cycles.closes_one(
                                    &self.kept.tree,
                                    *parent,
                                    id,
                                    meter.stats.generated,
                                )? =>
                        {
                            return Err(SearchError::RewardCycle.into());
                        }
                        Place::Known(id) => {
                            self.kept.tree.relink(id, *parent, *node);
                            id
                        }
                    });
                }
            }
            self.next.ranking.pop(meter)?;
            meter.tick()?;
        }
        self.layer.reverse();
        self.next.clear(problem, meter);
        self.stage = Stage::Expanding;
        Ok(())
    }
}
