//! The check of a rule for redundant moves: the best paths to each state, with the rule and without it.

use super::FaultKind;
use super::distances::{Distances, to_goals};

use super::sample::{Sample, Step};
use crate::problem::{Cost, SearchProblem, is_cheaper, smaller, starts_of};

pub(super) fn check<P: SearchProblem>(sample: &Sample<'_, P>) {
    let skips_after = |previous: &Step<P>| {
        let mut steps = sample.steps_from(previous.to).iter();
        steps.any(|step| sample.problem.undoes(&step.action, &previous.action))
    };
    if !sample.steps.iter().any(skips_after) {
        return;
    }

    let by_cost = match P::Cost::IS_REWARD {
        true => sample.lost(|cost| cost),
        // With the fewest steps among the cheapest, since a search may also skip a cycle that costs nothing.
        false => (sample.lost(|cost| (cost, 1_u64)).into_iter())
            .map(|loss| loss.map(|(kept, best)| (kept.map(|kept| kept.0), best.0)))
            .collect(),
    };
    for ((state, by_cost), by_steps) in sample.states.iter().zip(by_cost).zip(sample.lost(|_| 1_u64)) {
        if by_cost.is_some() || by_steps.is_some() {
            let costs = by_cost.map_or([None; 2], |(kept, best)| [kept, Some(best)]);
            sample.add_costs(FaultKind::FalseRedundancy, state, None, costs);
        }
    }
}

/// The best path to a state that the rule keeps, if any, and the best of all.
type Loss<C> = (Option<C>, C);

fn is_lost<C: Cost>(&(kept, best): &Loss<C>) -> bool {
    kept.is_none_or(|kept| is_cheaper(best, kept))
}

impl<P: SearchProblem> Sample<'_, P> {
    /// For each state, what the rule is certain to lose, with steps that count as `measure` says.
    fn lost<C: Cost>(&self, measure: impl Fn(P::Cost) -> C) -> Vec<Option<Loss<C>>> {
        let (len, steps, all_starts) = (self.states.len(), &self.steps, starts_of(self.problem));
        let starts: Vec<_> = all_starts.iter().filter_map(|start| self.states.get_index_of(start)).collect();
        // Turned round, the steps lead to the starts.
        let turned = steps.iter().map(|step| (step.to, step.from, measure(step.cost)));
        let (Ok(best), Ok(kept)) = (to_goals(len, turned, starts.clone()), self.kept(&starts, &measure))
        else {
            return vec![None; len];
        };
        // A path that leaves the sample may come back, though no better than it left, unless it earns rewards.
        let lacks_starts = starts.len() < all_starts.len();
        let exit = if lacks_starts { Some(C::zero()) } else { self.cheapest_exit(&best, &measure) };
        let is_beyond_doubt = |best: C| exit.is_none_or(|exit| !C::IS_REWARD && is_cheaper(best, exit));
        let paths = kept.into_iter().zip(best).map(|(kept, best)| Some((kept, best?)));
        paths.map(|path| path.filter(|path| is_lost(path) && is_beyond_doubt(path.1))).collect()
    }

    /// For each state, the best path to it within the sample in which no step is skipped. Since the rule looks at the
    /// last step, the nodes of this search are the steps, and one more for having taken none.
    fn kept<C: Cost>(&self, starts: &[usize], measure: impl Fn(P::Cost) -> C) -> Distances<C> {
        let (root, from) =
            (self.steps.len(), |state| self.numbers_from(state).map(|it| (it, &self.steps[it])));
        let first = starts.iter().flat_map(|&start| from(start)).map(|step| (step, root));
        let later = self.steps.iter().enumerate().flat_map(|(number, previous)| {
            let is_kept =
                move |(_, step): &(usize, &Step<P>)| !self.problem.undoes(&step.action, &previous.action);
            from(previous.to).filter(is_kept).map(move |step| (step, number))
        });
        let turned =
            first.chain(later).map(|((number, step), previous)| (number, previous, measure(step.cost)));
        let mut kept = vec![None; self.states.len()];
        let by_steps = self.steps.iter().map(|step| step.to).zip(to_goals(root + 1, turned, vec![root])?);
        for (state, cost) in by_steps.chain(starts.iter().map(|&start| (start, Some(C::zero())))) {
            kept[state] = kept[state].into_iter().chain(cost).reduce(smaller);
        }
        Ok(kept)
    }

    /// The least that it takes to get out of the sample, if there is a way.
    fn cheapest_exit<C: Cost>(&self, best: &[Option<C>], measure: impl Fn(P::Cost) -> C) -> Option<C> {
        let mut exit = None;
        for (state, &best) in self.states.iter().zip(best) {
            self.problem.successors(state, |_, next, cost| {
                if cost.is_valid() && !self.states.contains(&next) {
                    let total = best.and_then(|best| best.checked_add(measure(cost)));
                    exit = exit.into_iter().chain(total).reduce(smaller);
                }
            });
        }
        exit
    }
}
