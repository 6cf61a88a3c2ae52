//! One part of a beam: the states whose keys hash to it. It needs nothing from the others during a round.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::candidates::{Arrival, Candidate, Candidates, Member, free_all};
use crate::engine::{Guide, Order, checked_estimate, expand_at, starts};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter, hardware};
use crate::outcome::Halt;
use crate::problem::{Cost, Dominance, SearchProblem, is_below, smaller};
use crate::store::{Id, NO_PARENT, Node, NodeStatus, Route, hash};

/// The most successors that a shard posts in a round, so that they stay in the cache.
const MAX_POSTED: usize = 2048;
/// How many states ahead a loop prefetches.
const LOOKAHEAD: usize = 8;

/// A priority, a tie-break, and a position that decides the rest.
type Ranked<C> = (C, C, Id);

/// What every shard is to do next, and what all of them go by.
pub(crate) struct Round<'a, P: SearchProblem, O, H, D> {
    pub(super) problem: &'a P,
    pub(super) guide: &'a Guide<O, H, D>,
    pub(super) terms: Terms<P::Cost>,
}

#[derive(Clone, Copy)]
pub(super) struct Terms<C> {
    pub(super) stage: Stage,
    /// The width of one shard.
    pub(super) width: usize,
    /// Whether the layers are expected to fill that width.
    pub(super) will_fill: bool,
    /// The cost of the best plan so far, from any beam.
    pub(super) ceiling: Option<C>,
    /// A rank that no shard accepts any more in this layer.
    pub(super) cutoff: Option<(C, C)>,
    /// The hash of the only state that the next layer may hold, while the beam follows a given path.
    pub(super) only: Option<u32>,
    /// Whether the next layer joins the closed states.
    pub(super) closes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// One shard posts the starts.
    Start,
    /// Each shard expands some of its layer, and posts the successors to their owners.
    Expand,
    /// Each shard takes in what was posted to it.
    Admit,
    /// The same for the last time in a layer, after which each shard selects its next.
    Select,
}

/// The alignment keeps what one thread writes off the cache lines of the others.
#[repr(align(128))]
pub(crate) struct Shard<S, C> {
    /// Whether its part of the round is still to be done.
    pub(crate) is_busy: bool,
    pub(super) layer: Vec<Candidate<S, C>>,
    /// The position of its first state in the whole layer.
    pub(super) offset: Id,
    /// What is left to expand of `layer`, with the more promising last.
    pub(super) unexpanded: Vec<Ranked<C>>,
    pub(super) outbox: Outbox<S, C>,
    pub(super) next: Candidates<S, C>,
    /// The best rank that `next` has dropped for want of width. It accepts none that is as bad.
    pub(super) cutoff: Option<(C, C)>,
    ranking: Vec<Ranked<C>>,
    /// Once `next` is selected: a lower bound on its keys, and how many of its states have been closed.
    pub(super) selected: Option<(usize, usize)>,
    /// The states of earlier layers, where the beam stores them.
    pub(super) closed: Candidates<S, C, ()>,
    /// Whether a key has come up in two layers.
    pub(super) has_revisited: bool,
}

pub(super) struct Outbox<S, C> {
    /// The successors for each shard, and after the exchange those from each.
    pub(super) mail: Vec<Vec<Candidate<S, C>>>,
    /// The successors of this round's finished expansions.
    posted: usize,
    /// A goal that beats the ceiling.
    pub(super) goal: Option<Candidate<S, C>>,
    pub(super) start_estimate: Option<C>,
    pub(super) has_overflowed: bool,
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Outbox<S, C> {
    #[inline(always)]
    fn post<P: SearchProblem<State = S, Cost = C>, O: Order<C>>(
        &mut self,
        Round { problem, guide, terms }: &Round<'_, P, O, impl Heuristic<P>, impl Dominance<P>>,
        (state, route): (S, Route<C>),
        estimate: Option<C>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        // Beside its estimate, it is asked whether it is a goal or a dead end.
        meter.add_work(2);
        let Some(estimate) = checked_estimate(estimate)? else { return Ok(()) };
        let Some(cost) = (if O::USES_COST { route.cost()? } else { Some(route.before) }) else {
            self.has_overflowed = true;
            return Ok(());
        };
        let (node, rule) = (Node { cost, estimate, status: NodeStatus::Open }, (*problem, &guide.dominance));
        let arrival = Arrival { estimate, step: route.step, parent: route.parent };
        if problem.is_goal(&state)
            && is_below(cost, self.goal.as_ref().map(|goal| goal.cost).or(terms.ceiling))
        {
            self.goal = Some(Candidate::new(rule, state.clone(), cost, arrival));
        }
        let Ok(rank) = guide.order.rank(node) else {
            self.has_overflowed = true;
            return Ok(());
        };
        if terms.cutoff.is_none_or(|cutoff| rank < cutoff)
            && is_below(rank.0, terms.ceiling)
            && terms.only.is_none_or(|only| hash(&state) == only)
            && !problem.is_dead_end(&state)
        {
            let (heap_bytes, candidate) =
                (problem.heap_bytes(&state), Candidate::new(rule, state, cost, arrival));
            let owner = (u64::from(candidate.hash) * self.mail.len() as u64) >> 32;
            meter.memory.push_owner(&mut self.mail[owner as usize], candidate, heap_bytes)?;
            self.posted += 1;
        }
        Ok(())
    }

    /// Takes back the successors of a halted expansion, which will post them again.
    #[cold]
    fn withdraw(&mut self, problem: &impl SearchProblem<State = S>, parent: Id, memory: &mut Memory) {
        for mail in &mut self.mail {
            while let Some(child) = mail.pop_if(|child| child.data.parent == parent) {
                memory.release(problem.heap_bytes(&child.state));
                self.posted -= 1;
            }
        }
        self.goal = None;
    }
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Shard<S, C> {
    pub(super) fn new(shards: usize) -> Self {
        let mail = (0..shards).map(|_| Vec::new()).collect();
        Self {
            is_busy: false,
            layer: Vec::new(),
            offset: 0,
            unexpanded: Vec::new(),
            outbox: Outbox { mail, posted: 0, goal: None, start_estimate: None, has_overflowed: false },
            next: Candidates::new(),
            cutoff: None,
            ranking: Vec::new(),
            selected: None,
            closed: Candidates::new(),
            has_revisited: false,
        }
    }

    /// Does its part of `round`. After a halt, it goes on where it left off.
    pub(crate) fn work<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P, impl Order<C>, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        match round.terms.stage {
            Stage::Start => self.start(round, meter)?,
            Stage::Expand => self.expand(round, meter)?,
            Stage::Admit | Stage::Select => {
                for sender in 0..self.outbox.mail.len() {
                    let mut mail = VecDeque::from(std::mem::take(&mut self.outbox.mail[sender]));
                    let result = self.admit(&mut mail, round, meter);
                    self.outbox.mail[sender] = mail.into();
                    result?;
                }
                if round.terms.stage == Stage::Select {
                    self.select(round, meter)?;
                }
            }
        }
        (self.is_busy, self.outbox.posted) = (false, 0);
        Ok(())
    }

    fn start<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P, impl Order<C>, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let mut least = None;
        starts(round.problem, meter, |start, meter| {
            let estimate = round.guide.heuristic.try_estimate(round.problem, &start);
            least = least.into_iter().chain(estimate).reduce(smaller);
            self.outbox.post(round, (start, Route::start()), estimate, meter)
        })
        .inspect_err(|_| self.outbox.withdraw(round.problem, NO_PARENT, &mut meter.memory))?;
        self.outbox.start_estimate = least;
        Ok(())
    }

    /// It ends early at a goal, so that the ceiling falls at once.
    #[inline(never)]
    fn expand<P: SearchProblem<State = S, Cost = C>, O: Order<C>>(
        &mut self,
        round: &Round<'_, P, O, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let Self { layer, offset, unexpanded, outbox, closed, .. } = self;
        let (problem, heuristic) = (round.problem, &round.guide.heuristic);
        let rule = (problem, &round.guide.dominance);
        let quota = (round.terms.width / 4).clamp(LOOKAHEAD, MAX_POSTED);
        while let Some(&(priority, _, position)) = unexpanded.last()
            && outbox.posted < quota
            && outbox.goal.is_none()
        {
            unexpanded.iter().nth_back(2).into_iter().for_each(|it| hardware::prefetch(layer, it.2 as usize));
            let (parent, id) = (&layer[position as usize], *offset + position);
            if is_below(priority, round.terms.ceiling) {
                expand_at(
                    problem,
                    (&parent.state, O::USES_COST.then_some(parent.cost)),
                    meter,
                    |_| false,
                    #[inline(always)]
                    |action, mut next, step, meter| {
                        // A beam that ignores costs has one shard, and so can spare a closed state its estimate.
                        if !O::USES_COST {
                            let child = Member::new(rule, next, parent.cost, ());
                            if closed.rules_out((&child, step), rule) == Some(true) {
                                return Ok(());
                            }
                            next = child.state;
                        }
                        let estimate = heuristic.estimate_child(
                            problem,
                            &parent.state,
                            parent.data.estimate,
                            &action,
                            &next,
                        );
                        outbox.post(round, (next, Route::via(id, parent.cost, step)), estimate, meter)
                    },
                )
                .inspect_err(|_| outbox.withdraw(problem, id, &mut meter.memory))?;
            }
            unexpanded.pop();
        }
        Ok(())
    }

    /// It holds a quarter more than its width, so that one selection serves for many candidates.
    #[inline(never)]
    fn admit<P: SearchProblem<State = S, Cost = C>, O: Order<C>>(
        &mut self,
        mail: &mut VecDeque<Candidate<S, C>>,
        round: &Round<'_, P, O, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let width = round.terms.width;
        let (rule, capacity) =
            ((round.problem, &round.guide.dominance), width.saturating_add(width.div_ceil(4)));
        if round.terms.will_fill && self.next.members().is_empty() {
            self.next.reserve(capacity, &mut meter.memory)?;
        }
        while !mail.is_empty() {
            meter.tick()?;
            if self.next.members().len() >= capacity {
                self.trim(round, &mut meter.memory)?;
                self.next.link_all();
            }
            self.next.reserve(1, &mut meter.memory)?;
            if let Some(later) = mail.get(LOOKAHEAD) {
                self.next.prefetch(later.hash);
                self.closed.prefetch(later.hash);
            }
            let Some(new) = mail.pop_front() else { break };
            let is_closed =
                if O::USES_COST { self.closed.rules_out((&new, new.data.step), rule) } else { None };
            self.has_revisited |= is_closed.is_some();
            if is_closed != Some(true) && self.cutoff.is_none_or(|cutoff| round.rank(&new) < cutoff) {
                self.next.insert(new, rule, meter);
            } else {
                meter.release_bytes(round.problem.heap_bytes(&new.state));
            }
        }
        Ok(())
    }

    /// Keeps the best candidates that the width allows. Returns what [`Candidates::retain`] does.
    #[inline(never)]
    fn trim<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P, impl Order<C>, impl Heuristic<P>, impl Dominance<P>>,
        memory: &mut Memory,
    ) -> Result<usize, Halt> {
        let (width, mut first_dropped) = (round.terms.width, None);
        if self.next.members().len() > width {
            round.rank_all(&self.next, &mut self.ranking, memory)?;
            first_dropped =
                (self.ranking.len() > width).then(|| *self.ranking.select_nth_unstable_by(width, compare).1);
        }
        self.cutoff = first_dropped.map(|(priority, tie_break, _)| (priority, tie_break)).or(self.cutoff);
        Ok(self.next.retain(round.problem, memory, |position, member| {
            let (priority, tie_break) = round.rank(member);
            first_dropped.is_none_or(|first| (priority, tie_break, position) < first)
        }))
    }

    fn select<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P, impl Order<C>, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        if self.selected.is_none() {
            self.selected = Some((self.trim(round, &mut meter.memory)?, 0));
        }
        while let Some((_, closed)) = &mut self.selected
            && let Some(member) = self.next.members().get(*closed).filter(|_| round.terms.closes)
        {
            meter.tick()?;
            self.closed.reserve(1, &mut meter.memory)?;
            meter.reserve_bytes(round.problem.heap_bytes(&member.state))?;
            self.closed.insert(member.to_closed(), (round.problem, &round.guide.dominance), meter);
            *closed += 1;
        }
        round.rank_all(&self.next, &mut self.unexpanded, &mut meter.memory)?;
        // With the best parents first, the next layer's cutoff falls early and spares most successors the hashing. A
        // rough order does that, and a layer that had room for all needs none.
        let mut better = if self.cutoff.is_some() { &mut self.unexpanded[..] } else { &mut [] };
        while better.len() > 1 {
            better = better.select_nth_unstable_by((better.len() - 1) / 2, |a, b| compare(b, a)).2;
        }
        Ok(())
    }

    pub(super) fn free(self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) {
        self.outbox.mail.into_iter().chain([self.layer]).for_each(|all| free_all(all, problem, memory));
        self.next.free(problem, memory);
        self.closed.free(problem, memory);
        [self.unexpanded, self.ranking].into_iter().for_each(|ranks| memory.free(ranks));
    }
}

impl<P: SearchProblem, O: Order<P::Cost>, H, D> Round<'_, P, O, H, D> {
    /// Only states that have a rank are posted.
    #[inline(always)]
    fn rank(&self, candidate: &Candidate<P::State, P::Cost>) -> (P::Cost, P::Cost) {
        self.guide.order.rank(candidate.node()).unwrap_or((candidate.cost, candidate.cost))
    }

    fn rank_all(
        &self,
        candidates: &Candidates<P::State, P::Cost>,
        ranks: &mut Vec<Ranked<P::Cost>>,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        ranks.clear();
        memory.reserve(ranks, candidates.members().len())?;
        ranks.extend(candidates.live().map(|(position, member)| {
            let (priority, tie_break) = self.rank(member);
            (priority, tie_break, position)
        }));
        Ok(())
    }
}

/// By `partial_cmp`, which is a total order as sorting needs. `precedes` need not be one.
#[inline(always)]
fn compare<C: Cost>(a: &Ranked<C>, b: &Ranked<C>) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
