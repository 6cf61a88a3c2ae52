//! One part of a beam: the states whose keys hash to it. It needs nothing from the others during a round.

use std::cmp::Ordering;

use super::candidates::{Arrival, Candidate, Candidates, Member, free_all};
use crate::engine::{ByTotalCost, Guide, Order, checked_estimate, expand_at, starts};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter, hardware};
use crate::outcome::Result;
use crate::problem::{Cost, Dominance, SearchProblem, is_below, smaller};
use crate::store::{Id, NO_PARENT, Node, NodeStatus, Route, hash};

/// The successors that a shard posts in a round: enough to repay the round, and few enough to stay in the cache.
const MIN_POSTED: usize = 64;
const MAX_POSTED: usize = 2048;
/// How many states ahead a loop prefetches.
const LOOKAHEAD: usize = 8;
/// Mail comes from the cache of another core, which may be slower to reach than memory.
const MAIL_LOOKAHEAD: usize = 32;

/// A priority, a tie-break, and a position that decides the rest.
type Ranked<C> = (C, C, Id);

/// What every shard is to do next, and what all of them go by.
pub(crate) struct Round<'a, P: SearchProblem, H, D> {
    pub(super) problem: &'a P,
    pub(super) guide: &'a Guide<ByTotalCost, H, D>,
    pub(super) terms: Terms<P::Cost>,
    /// The costs of the steps of the plan that the beam keeps close to, if it does. They are sorted.
    pub(super) favoured: &'a [P::Cost],
}

#[derive(Clone, Copy)]
pub(super) struct Terms<C> {
    pub(super) stage: Stage,
    /// Whether it ranks by the estimate alone. All steps then count as free.
    pub(super) is_greedy: bool,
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
    /// Each shard takes in what was posted to it, expands some of its layer, and posts the successors to their owners.
    Expand,
    /// Each shard takes in the last of a layer's successors, and selects its next.
    Select,
}

/// The alignment keeps what one thread writes off the cache lines of the others.
#[repr(align(128))]
pub(crate) struct Shard<P: SearchProblem> {
    /// Whether its part of the round is still to be done.
    pub(crate) is_busy: bool,
    pub(super) layer: Vec<Candidate<P>>,
    /// The position of its first state in the whole layer.
    pub(super) offset: Id,
    /// What is left to expand of `layer`, with the more promising last.
    pub(super) unexpanded: Vec<Id>,
    pub(super) outbox: Outbox<P>,
    pub(super) next: Candidates<P>,
    /// The best rank that `next` has dropped for want of width. It accepts none that is as bad.
    pub(super) cutoff: Option<(P::Cost, P::Cost)>,
    /// Once `next` is selected: a lower bound on its keys, and how many of its states have been closed.
    pub(super) selected: Option<(usize, usize)>,
    /// The states of earlier layers, where the beam stores them.
    pub(super) closed: Candidates<P, ()>,
    /// Whether a key has come up in two layers.
    pub(super) has_revisited: bool,
}

pub(super) struct Outbox<P: SearchProblem> {
    /// The successors for each shard, and after the exchange those from each. Each has the cost of its last step, beside
    /// which a gain may be rounding noise.
    pub(super) mail: Vec<Vec<(Candidate<P>, P::Cost)>>,
    /// Whether `mail` is still what the exchange brought.
    pub(super) is_incoming: bool,
    /// The successors of this round's finished expansions.
    posted: usize,
    /// A goal that beats the ceiling.
    pub(super) goal: Option<Candidate<P>>,
    pub(super) start_estimate: Option<P::Cost>,
    pub(super) has_overflowed: bool,
}

impl<P: SearchProblem> Outbox<P> {
    #[inline(always)]
    fn post(
        &mut self,
        round: &Round<'_, P, impl Heuristic<P>, impl Dominance<P>>,
        (state, route, ranked_before): (P::State, Route<P::Cost>, P::Cost),
        estimate: Option<P::Cost>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        let Round { problem, guide, terms, favoured } = round;
        // Beside its estimate, it is asked whether it is a goal or a dead end.
        meter.add_work(2);
        let Some(estimate) = checked_estimate(estimate)? else { return Ok(()) };
        let Some(cost) = route.cost()? else {
            self.has_overflowed = true;
            return Ok(());
        };
        let (node, rule) = (Node { cost, estimate, status: NodeStatus::Open }, (*problem, &guide.dominance));
        let mut arrival = Arrival { estimate, ranked_cost: cost, parent: route.parent };
        if problem.is_goal(&state)
            && is_below(cost, self.goal.as_ref().map(|goal| goal.cost).or(terms.ceiling))
        {
            self.goal = Some(Candidate::new(rule, state.clone(), cost, arrival));
        }
        let Ok(rank) = guide.order.rank(node) else {
            self.has_overflowed = true;
            return Ok(());
        };
        let mut ranked = rank;
        if !favoured.is_empty() {
            // Such a beam proves nothing, so it may lose a state to an overflow.
            let Some(ranked_cost) = round.ranked_cost(ranked_before, route.step) else { return Ok(()) };
            arrival.ranked_cost = ranked_cost;
            ranked = round.rank(&arrival);
        }
        if terms.cutoff.is_none_or(|cutoff| ranked < cutoff)
            && is_below(rank.0, terms.ceiling)
            && terms.only.is_none_or(|only| hash(&state) == only)
            && !problem.is_dead_end(&state)
        {
            let (heap_bytes, candidate) =
                (problem.heap_bytes(&state), Candidate::new(rule, state, cost, arrival));
            let owner = (u64::from(candidate.hash) * self.mail.len() as u64) >> 32;
            meter.memory.push_owner(&mut self.mail[owner as usize], (candidate, route.step), heap_bytes)?;
            self.posted += 1;
        }
        Ok(())
    }

    /// Takes back the successors of a halted expansion, which will post them again.
    #[cold]
    fn withdraw(&mut self, problem: &P, parent: Id, memory: &mut Memory) {
        for mail in &mut self.mail {
            while let Some((child, _)) = mail.pop_if(|(child, _)| child.data.parent == parent) {
                memory.release(problem.heap_bytes(&child.state));
                self.posted -= 1;
            }
        }
        self.goal = None;
    }
}

impl<P: SearchProblem> Shard<P> {
    pub(super) fn new(shards: usize) -> Self {
        let (mail, goal, start_estimate) = ((0..shards).map(|_| Vec::new()).collect(), None, None);
        Self {
            is_busy: false,
            layer: Vec::new(),
            offset: 0,
            unexpanded: Vec::new(),
            outbox: Outbox {
                mail,
                is_incoming: false,
                posted: 0,
                goal,
                start_estimate,
                has_overflowed: false,
            },
            next: Candidates::new(),
            cutoff: None,
            selected: None,
            closed: Candidates::new(),
            has_revisited: false,
        }
    }

    pub(super) fn free(self, problem: &P, memory: &mut Memory) {
        for mail in self.outbox.mail {
            memory.release(mail.iter().map(|(child, _)| problem.heap_bytes(&child.state)).sum());
            memory.free(mail);
        }
        free_all(self.layer, problem, memory);
        self.next.free(problem, memory);
        self.closed.free(problem, memory);
        memory.free(self.unexpanded);
    }
}

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> Round<'_, P, H, D> {
    /// Has every busy shard do its part, on the calling thread.
    pub(crate) fn in_turn(&self, shards: &mut [Shard<P>], meter: &mut Meter<'_, P::State>) -> Result {
        shards.iter_mut().filter(|shard| shard.is_busy).try_for_each(|shard| self.work(shard, meter))
    }

    /// Does the part of `shard`. After a halt, it goes on where it left off.
    pub(crate) fn work(&self, shard: &mut Shard<P>, meter: &mut Meter<'_, P::State>) -> Result {
        if shard.outbox.is_incoming {
            for mail in &shard.outbox.mail {
                for position in mail.len().saturating_sub(MAIL_LOOKAHEAD)..mail.len() {
                    hardware::prefetch(mail, position);
                }
            }
            (0..shard.outbox.mail.len()).try_for_each(|sender| self.admit(shard, sender, meter))?;
            shard.outbox.is_incoming = false;
        }
        match self.terms.stage {
            Stage::Start => self.start(shard, meter)?,
            Stage::Expand => self.expand(shard, meter)?,
            Stage::Select => self.select(shard, meter)?,
        }
        // It is taken from the end, and among equals the first successor should win.
        shard.outbox.mail.iter_mut().for_each(|mail| mail.reverse());
        (shard.is_busy, shard.outbox.posted) = (false, 0);
        Ok(())
    }

    fn start(&self, shard: &mut Shard<P>, meter: &mut Meter<'_, P::State>) -> Result {
        let mut least = None;
        starts(self.problem, meter, |start, meter| {
            let estimate = self.guide.heuristic.try_estimate(self.problem, &start);
            least = least.into_iter().chain(estimate).reduce(smaller);
            shard.outbox.post(self, (start, Route::start(), P::Cost::zero()), estimate, meter)
        })
        .inspect_err(|_| shard.outbox.withdraw(self.problem, NO_PARENT, &mut meter.memory))?;
        shard.outbox.start_estimate = least;
        Ok(())
    }

    /// It ends early at a goal, so that the ceiling falls at once.
    #[inline(never)]
    fn expand(&self, shard: &mut Shard<P>, meter: &mut Meter<'_, P::State>) -> Result {
        let Shard { layer, offset, unexpanded, outbox, closed, .. } = shard;
        let (problem, heuristic) = (self.problem, &self.guide.heuristic);
        let (rule, is_greedy) = ((problem, &self.guide.dominance), self.terms.is_greedy);
        // The mail takes memory beside the layers, so it is kept to a small part of one. Shards that must meet after each
        // round post more.
        let scale = outbox.mail.len().min(2);
        let least = (MIN_POSTED * scale * scale).min(self.terms.width.div_ceil(2).saturating_mul(scale));
        let quota = (layer.len() * scale / 6).clamp(least, MAX_POSTED);
        while let Some(&position) = unexpanded.last()
            && outbox.posted < quota
            && outbox.goal.is_none()
        {
            unexpanded.iter().nth_back(2).into_iter().for_each(|&it| hardware::prefetch(layer, it as usize));
            let (parent @ Member { state, data, .. }, id) = (&layer[position as usize], *offset + position);
            let (total, _) = self.rank(&Arrival { ranked_cost: parent.cost, ..*data });
            if is_below(total, self.terms.ceiling) {
                expand_at(
                    problem,
                    (state, (!is_greedy).then_some(parent.cost)),
                    meter,
                    |_| false,
                    #[inline(always)]
                    |action, mut next, mut step, meter| {
                        // A beam that ignores costs has one shard, and so can spare a closed state its estimate.
                        if is_greedy {
                            let child = Member::new(rule, next, parent.cost, ());
                            if closed.rules_out((&child, step), rule) == Some(true) {
                                return Ok(());
                            }
                            (next, step) = (child.state, P::Cost::zero());
                        }
                        let estimate =
                            heuristic.estimate_child(problem, state, data.estimate, &action, &next);
                        let route = Route::via(id, parent.cost, step);
                        outbox.post(self, (next, route, data.ranked_cost), estimate, meter)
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
    fn admit(&self, shard: &mut Shard<P>, sender: usize, meter: &mut Meter<'_, P::State>) -> Result {
        let width = self.terms.width;
        let (rule, capacity) =
            ((self.problem, &self.guide.dominance), width.saturating_add(width.div_ceil(4)));
        if self.terms.will_fill && shard.next.members.is_empty() {
            shard.next.reserve(capacity, &mut meter.memory)?;
        }
        while !shard.outbox.mail[sender].is_empty() {
            meter.tick()?;
            if shard.next.members.len() >= capacity {
                self.trim(shard, width, &mut meter.memory)?;
                shard.next.link_all();
            }
            shard.next.reserve(1, &mut meter.memory)?;
            let mail = &mut shard.outbox.mail[sender];
            hardware::prefetch(mail, mail.len().saturating_sub(MAIL_LOOKAHEAD));
            if let Some((later, _)) = mail.iter().nth_back(LOOKAHEAD) {
                shard.next.prefetch(later.hash);
                shard.closed.prefetch(later.hash);
            }
            let Some((new, step)) = mail.pop() else { break };
            let is_closed =
                if self.terms.is_greedy { None } else { shard.closed.rules_out((&new, step), rule) };
            shard.has_revisited |= is_closed.is_some();
            if is_closed != Some(true) && shard.cutoff.is_none_or(|cutoff| self.rank(&new.data) < cutoff) {
                shard.next.insert(new, rule, meter);
            } else {
                meter.release_bytes(self.problem.heap_bytes(&new.state));
            }
        }
        Ok(())
    }

    /// Keeps the best `width` candidates. Returns what [`Candidates::retain`] does.
    #[inline(never)]
    fn trim(&self, shard: &mut Shard<P>, width: usize, memory: &mut Memory) -> Result<usize> {
        let mut first_dropped = None;
        if shard.next.members.len() > width {
            let mut ranks = self.rank_all(&shard.next, memory)?;
            first_dropped = (ranks.len() > width).then(|| nth(&mut ranks, width));
            memory.free(ranks);
        }
        shard.cutoff = first_dropped.map(|(priority, tie_break, _)| (priority, tie_break)).or(shard.cutoff);
        Ok(shard.next.retain(self.problem, memory, |position, member| {
            let (priority, tie_break) = self.rank(&member.data);
            first_dropped.is_none_or(|first| (priority, tie_break, position) < first)
        }))
    }

    fn select(&self, shard: &mut Shard<P>, meter: &mut Meter<'_, P::State>) -> Result {
        if shard.selected.is_none() {
            // Shards are uneven, and a beam that drops a state cannot prove. So one that has had room for all keeps all.
            let keeps_all = shard.cutoff.is_none() && shard.outbox.mail.len() > 1;
            let width = if keeps_all { usize::MAX } else { self.terms.width };
            shard.selected = Some((self.trim(shard, width, &mut meter.memory)?, 0));
        }
        while let Some((_, closed)) = &mut shard.selected
            && let Some(member) = shard.next.members.get(*closed).filter(|_| self.terms.closes)
        {
            meter.tick()?;
            shard.closed.reserve(1, &mut meter.memory)?;
            meter.reserve_bytes(self.problem.heap_bytes(&member.state))?;
            shard.closed.insert(member.to_closed(), (self.problem, &self.guide.dominance), meter);
            *closed += 1;
        }
        meter.reserve(&mut shard.unexpanded, shard.next.members.len())?;
        let mut ranks = self.rank_all(&shard.next, &mut meter.memory)?;
        // With the best parents first, the next layer's cutoff falls early and spares most successors the hashing. A
        // rough order does that, and a layer that had room for all needs none.
        let mut better = if shard.cutoff.is_some() { ranks.len() } else { 0 };
        while better > 1 {
            nth(&mut ranks[..better], better / 2);
            better /= 2;
        }
        shard.unexpanded.extend(ranks.iter().rev().map(|rank| rank.2));
        meter.memory.free(ranks);
        Ok(())
    }

    /// Only states that have a rank are posted.
    #[inline(always)]
    fn rank(&self, &Arrival { ranked_cost: cost, estimate, .. }: &Arrival<P::Cost>) -> (P::Cost, P::Cost) {
        self.guide.order.rank(Node { cost, estimate, status: NodeStatus::Open }).unwrap_or((cost, cost))
    }

    /// A step counts twice if that favours the plan: one that costs and is not the plan's, or one that earns and is. Actions
    /// cannot be compared, so a step is known by its cost.
    #[inline(always)]
    fn ranked_cost(&self, before: P::Cost, step: P::Cost) -> Option<P::Cost> {
        let is_favoured = self.favoured.binary_search_by(|cost| compare(cost, &step)).is_ok();
        let again = if is_favoured == step.precedes(Cost::zero()) { step } else { Cost::zero() };
        before.checked_add(step)?.checked_add(again)
    }

    fn rank_all(&self, candidates: &Candidates<P>, memory: &mut Memory) -> Result<Vec<Ranked<P::Cost>>> {
        let mut ranks = Vec::new();
        memory.reserve(&mut ranks, candidates.members.len())?;
        ranks.extend(candidates.live().map(|(position, member)| {
            let (priority, tie_break) = self.rank(&member.data);
            (priority, tie_break, position)
        }));
        Ok(ranks)
    }
}

/// By `partial_cmp`, which is a total order as sorting needs. `precedes` need not be one.
#[inline(always)]
fn compare<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

/// Puts the `n` best ranks first, and returns the next. This and `sort` are compiled in advance for the common costs.
#[inline(never)]
pub(crate) fn nth<C: Cost>(ranks: &mut [Ranked<C>], n: usize) -> Ranked<C> {
    *ranks.select_nth_unstable_by(n, compare).1
}

#[inline(never)]
pub(crate) fn sort<C: Cost>(costs: &mut [C]) {
    costs.sort_unstable_by(compare);
}
