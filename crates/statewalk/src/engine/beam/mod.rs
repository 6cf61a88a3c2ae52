//! Beam search: breadth-first, keeping of each layer the states with the lowest cost plus estimate, or the lowest estimate.
//!
//! - A wide beam is divided into [shards](shard) by hash, and each keeps the best of its own [`candidates`]. They work
//!   in rounds. Their number does not depend on the threads, so neither does the plan.
//! - Of the earlier layers it needs only the [`ancestors`] of the current one. It stores the others as closed states,
//!   unless narrower beams have shown that no state comes up in two layers.

mod ancestors;
mod candidates;
mod shard;

use std::collections::HashMap;

pub(crate) use shard::{Round, Shard, nth, sort};

use crate::engine::{ByTotalCost, Guide, finish};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::{Found, Path, PathOf, Result, SearchError, cheapest_step};
use crate::problem::{Cost, Dominance, SearchProblem, capped_sum, is_less, larger, least, smaller};
use crate::store::{Id, hash};
use ancestors::Ancestors;
use shard::{Stage, Terms};

/// A shard is at least this wide, so that the best of each are nearly the best of all.
const MIN_SHARD_WIDTH: usize = 256;
/// Each shard has a buffer for every other. With this many states for each buffer, those take little of the memory.
const STATES_PER_BUFFER: usize = 128;
const MAX_SHARDS: usize = 32;
/// Beams up to this width store all their layers, which shows whether wider ones must.
const PROBING_WIDTH: usize = 16;

pub(crate) struct BeamPass<P: SearchProblem, H, D> {
    pub(crate) guide: Guide<ByTotalCost, H, D>,
    pub(crate) width: usize,
    pub(crate) run_round: RunRound<P, H, D>,
    terms: Terms<P::Cost>,
    shards: Vec<Shard<P>>,
    ancestors: Ancestors<P>,
    /// The number of layers so far.
    pub(crate) depth: usize,
    /// The hashes of the states that every path must begin with.
    prefix: Vec<u32>,
    /// The sorted costs of the steps to favour.
    favoured: Vec<P::Cost>,
    /// The number of states in the layers so far, and the part of that in layers that have dropped some.
    pub(crate) kept: (usize, usize),
    /// The lowest priority among the states that were dropped for want of width.
    pub(crate) least_dropped: Option<P::Cost>,
    shape: Shape,
}

/// What the beams so far have learnt about the problem.
#[derive(Default)]
struct Shape {
    /// The most layers of a beam before this one. Deeper layers are always closed, so that a cycle ends.
    depth: usize,
    has_revisits: bool,
    /// A lower bound on the most keys in a layer. States of one key cannot be divided among shards.
    keys: usize,
}

/// A way to have every busy shard do its part of a round, such as [`Round::in_turn`].
type RunRound<P, H, D> =
    fn(&Round<'_, P, H, D>, &mut [Shard<P>], &mut Meter<'_, <P as SearchProblem>::State>) -> Result;

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> BeamPass<P, H, D> {
    pub(crate) fn new(heuristic: H, dominance: D, width: usize, is_greedy: bool) -> Self {
        let (stage, ceiling, cutoff, only) = (Stage::Start, None, None, None);
        let mut shard = Shard::new(1);
        shard.is_busy = true;
        Self {
            guide: Guide { order: ByTotalCost, heuristic, dominance },
            width,
            run_round: |round, shards, meter| round.in_turn(shards, meter),
            terms: Terms { stage, is_greedy, width, will_fill: false, ceiling, cutoff, only, closes: true },
            shards: vec![shard],
            ancestors: Ancestors::new(),
            depth: 0,
            prefix: Vec::new(),
            favoured: Vec::new(),
            kept: (0, 0),
            least_dropped: None,
            shape: Shape::default(),
        }
    }

    /// Begins again from the starts.
    pub(crate) fn restart(&mut self, problem: &P, width: usize, memory: &mut Memory) {
        self.shards.drain(..).for_each(|shard| shard.free(problem, memory));
        std::mem::replace(&mut self.ancestors, Ancestors::new()).free(problem, memory);
        let divisible = width.min(2 * self.shape.keys);
        let most = (divisible / MIN_SHARD_WIDTH).min((divisible / STATES_PER_BUFFER).isqrt());
        let shards = 1 << most.clamp(1, MAX_SHARDS).ilog2();
        self.shards.extend((0..shards).map(|_| Shard::new(shards)));
        self.shards[0].is_busy = true;
        self.shape.depth = self.shape.depth.max(self.depth);
        (self.prefix, self.favoured, self.kept) = (Vec::new(), Vec::new(), (0, 0));
        (self.width, self.depth, self.least_dropped) = (width, 0, None);
        self.terms =
            Terms { stage: Stage::Start, width: width.div_ceil(shards), will_fill: true, ..self.terms };
        self.begin_layer();
    }

    /// After `restart`, allows only the paths that begin with `prefix`, and favours the steps of the path through `favoured`.
    pub(crate) fn follow(&mut self, problem: &P, prefix: &[P::State], favoured: &[P::State]) {
        let steps = favoured.windows(2).flat_map(|pair| cheapest_step(problem, &pair[0], &pair[1]));
        (self.prefix, self.favoured) =
            (prefix.iter().map(hash).collect(), steps.map(|step| step.2).collect());
        sort(&mut self.favoured);
        self.begin_layer();
    }

    /// Whether it considers all paths, as a bound or a proof needs.
    pub(crate) fn is_from_starts(&self) -> bool {
        self.prefix.is_empty()
    }

    pub(crate) fn ceiling(&self) -> Option<P::Cost> {
        self.terms.ceiling
    }

    /// From now on, it looks only for plans below `cost`.
    pub(crate) fn lower_ceiling(&mut self, cost: P::Cost) {
        self.terms.ceiling = Some(cost);
        self.shards.iter_mut().for_each(|shard| shard.outbox.goal = None);
    }

    /// The smallest estimate of a start.
    pub(crate) fn start_estimate(&self) -> Option<P::Cost> {
        self.shards[0].outbox.start_estimate
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.shards.iter().any(|shard| shard.outbox.has_overflowed)
    }

    /// Searches on, until it has a plan below the ceiling or the beam is empty. It gives the same plan until the
    /// caller lowers the ceiling to it.
    pub(crate) fn find_better(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Found<P> {
        loop {
            let round = Round { problem, guide: &self.guide, terms: self.terms, favoured: &self.favoured };
            (self.run_round)(&round, &mut self.shards, meter)?;
            let goals = self.shards.iter().filter_map(|shard| shard.outbox.goal.as_ref());
            if let Some((_, goal)) = least(goals.map(|goal| (goal.cost, goal))) {
                let mut plan = self.path_to(problem, Some(&goal.state), goal.data.parent)?;
                if !self.terms.is_greedy {
                    plan = plan.check_heuristic(problem, &self.guide.heuristic)?;
                }
                return finish(meter).map(|()| Some(plan));
            }
            let stored = |it: &Shard<P>| it.layer.len() + it.next.members.len() + it.closed.members.len();
            meter.set_stored(self.ancestors.len() + self.shards.iter().map(stored).sum::<usize>());
            let stage = self.terms.stage;
            self.terms.stage = match stage {
                Stage::Start | Stage::Expand => {
                    self.exchange_mail();
                    let mut cutoffs = self.shards.iter().map(|shard| shard.cutoff);
                    let first = cutoffs.next().flatten();
                    self.terms.cutoff = cutoffs.fold(first, |worst, other| Some(larger(worst?, other?)));
                    let is_expanded = self.shards.iter().all(|shard| shard.unexpanded.is_empty());
                    if is_expanded { Stage::Select } else { Stage::Expand }
                }
                Stage::Select if self.advance(problem, &mut meter.memory)? => Stage::Expand,
                Stage::Select => return Ok(None),
            };
            self.shards.iter_mut().for_each(|shard| shard.is_busy = true);
        }
    }

    fn exchange_mail(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.outbox.is_incoming = true);
        for reader in 1..self.shards.len() {
            let (earlier, rest) = self.shards.split_at_mut(reader);
            for (sender, shard) in earlier.iter_mut().enumerate() {
                std::mem::swap(&mut shard.outbox.mail[reader], &mut rest[0].outbox.mail[sender]);
            }
        }
    }

    /// Makes the selected candidates the current layer, unless there are none.
    fn advance(&mut self, problem: &P, memory: &mut Memory) -> Result<bool> {
        let dropped = self.shards.iter().filter_map(|shard| Some(shard.cutoff?.0)).reduce(smaller);
        self.least_dropped = dropped.into_iter().chain(self.least_dropped).reduce(smaller);
        self.shape.has_revisits |= self.shards.iter().any(|shard| shard.has_revisited);
        let keys = self.shards.iter().filter_map(|shard| Some(shard.selected?.0)).sum();
        self.shape.keys = self.shape.keys.max(keys);
        let Some(first) = self.shards.iter().find_map(|shard| shard.next.members.first()) else {
            return Ok(false);
        };
        if P::Cost::IS_REWARD && self.depth.is_power_of_two() {
            self.path_to(problem, Some(&first.state), first.data.parent)?;
        }
        // Growing by steps would leave holes in the heap that nothing else fills.
        let expected = if self.terms.will_fill { self.width.saturating_mul(2) } else { 0 };
        let len = self.shards.iter().map(|shard| shard.next.members.len()).sum();
        self.ancestors.reserve(len, expected, memory)?;
        for shard in &self.shards {
            self.ancestors.mark(shard.next.members.iter().map(|member| member.data.parent));
        }
        // Once there is a plan, nobody asks for a partial path.
        let nearest = self.terms.ceiling.is_none().then(|| self.nearest()).flatten();
        let (nearer, mut offset) = (nearest.and_then(|nearest| self.ancestors.mark_nearest(nearest)), 0);
        for shard in &mut self.shards {
            self.ancestors.take(problem, &mut shard.layer, shard.offset, memory);
            std::mem::swap(&mut shard.next.members, &mut shard.layer);
            (shard.offset, shard.cutoff, shard.selected) = (offset, None, None);
            offset += shard.layer.len() as Id;
        }
        self.ancestors.advance(problem, nearer, memory);
        self.depth += 1;
        self.kept = (self.kept.0 + offset as usize, self.kept.1 + dropped.map_or(0, |_| offset as usize));
        self.begin_layer();
        Ok(true)
    }

    fn begin_layer(&mut self) {
        (self.terms.cutoff, self.terms.only) = (None, self.prefix.get(self.depth).copied());
        self.terms.closes =
            self.shape.has_revisits || self.width <= PROBING_WIDTH || self.depth >= self.shape.depth;
    }

    /// The smallest estimate in the current layer, and its position.
    fn nearest(&self) -> Option<(P::Cost, Id)> {
        let estimates = self.shards.iter().flat_map(|shard| &shard.layer).map(|member| member.data.estimate);
        least(estimates.zip(0..))
    }

    /// The path to `position` of the current layer, and on to `last`.
    ///
    /// It fails if the path earns something between two visits of a state. A beam that goes round such a cycle never ends,
    /// so beside its plans it is enough to ask about one path each time that the depth has doubled.
    fn path_to(&self, problem: &P, last: Option<&P::State>, position: Id) -> Result<PathOf<P>> {
        let shard = self.shards.iter().rfind(|shard| shard.offset <= position);
        let member = shard.and_then(|shard| shard.layer.get((position - shard.offset) as usize));
        let own = last.into_iter().chain(member.map(|it| &it.state));
        let path = Path::back_through(problem, own.chain(self.ancestors.of(position)))?;
        if const { P::Cost::IS_REWARD } {
            let (mut earlier, mut cost) = (HashMap::new(), P::Cost::zero());
            for pair in path.states().windows(2) {
                earlier.entry(&pair[0]).or_insert(cost);
                cost = capped_sum(cost, cheapest_step(problem, &pair[0], &pair[1])?.2);
                if earlier.get(&pair[1]).is_some_and(|&it| is_less(cost, it)) {
                    return Err(SearchError::RewardCycle.into());
                }
            }
        }
        Ok(path)
    }

    /// The path to the state with the smallest estimate in any layer.
    pub(crate) fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        let least = self.ancestors.least_estimate;
        match self.nearest().filter(|nearest| least.is_none_or(|least| nearest.0.precedes(least))) {
            Some((_, position)) => self.path_to(problem, None, position).ok(),
            None => Path::back_through(problem, self.ancestors.nearest()).ok(),
        }
    }
}
