//! The check of a rule for redundant moves: the best paths to each state, with the rule and without it.

use super::FaultKind;
use super::distances::to_goals;
use super::fault::Details;
use super::sample::{Graph, Sample, Step};
use crate::problem::{Cost, SearchProblem, is_cheaper, smaller, starts_of};

pub(super) fn check<P: SearchProblem>(problem: &P, sample: &mut Sample<P>) {
    let Sample { graph, faults, .. } = sample;
    let skips_after = |previous: &Step<P>| {
        graph.steps_from(previous.to).iter().any(|step| problem.undoes(&step.action, &previous.action))
    };
    if !graph.steps.iter().any(skips_after) {
        return;
    }
    let paths = Paths::new(problem, graph);
    let by_cost = match P::Cost::IS_REWARD {
        true => paths.lost(|cost| cost),
        // With the fewest steps among the cheapest, since a search may also skip a cycle that costs nothing.
        false => (paths.lost(|cost| (cost, 1_u64)).into_iter())
            .map(|loss| loss.map(|(kept, best)| (kept.map(|kept| kept.0), best.0)))
            .collect(),
    };
    for ((state, by_cost), by_steps) in graph.states.iter().zip(by_cost).zip(paths.lost(|_| 1_u64)) {
        let details = by_cost.map(|(kept, best)| Details::values(kept, Some(best)));
        if let Some(details) = details.or(by_steps.map(|_| Details::none())) {
            faults.add(graph, FaultKind::FalseRedundancy, state, details);
        }
    }
}

/// The best path to a state that the rule keeps, if any, and the best of all.
type Loss<C> = (Option<C>, C);

fn is_lost<C: Cost>(&(kept, best): &Loss<C>) -> bool {
    kept.is_none_or(|kept| is_cheaper(best, kept))
}

struct Paths<'a, P: SearchProblem> {
    problem: &'a P,
    graph: &'a Graph<P>,
    starts: Vec<usize>,
    /// Whether a start lies outside the sample.
    lacks_starts: bool,
}

impl<'a, P: SearchProblem> Paths<'a, P> {
    fn new(problem: &'a P, graph: &'a Graph<P>) -> Self {
        let all = starts_of(problem);
        let starts: Vec<_> = all.iter().filter_map(|start| graph.states.get_index_of(start)).collect();
        Self { problem, graph, lacks_starts: starts.len() < all.len(), starts }
    }

    /// For each state, what the rule is certain to lose, with steps that count as `measure` says.
    fn lost<C: Cost>(&self, measure: impl Fn(P::Cost) -> C) -> Vec<Option<Loss<C>>> {
        let (len, steps) = (self.graph.states.len(), &self.graph.steps);
        // Turned round, the steps lead to the starts.
        let turned = steps.iter().map(|step| (step.to, step.from, measure(step.cost)));
        let (Ok(best), Ok(kept)) = (to_goals(len, turned, self.starts.clone()), self.kept(&measure)) else {
            return vec![None; len];
        };
        // A path that leaves the sample may come back, though no better than it left, unless it earns rewards.
        let exit = self.cheapest_exit(&best, &measure);
        let is_beyond_doubt = |best: C| exit.is_none_or(|exit| !C::IS_REWARD && is_cheaper(best, exit));
        let paths = kept.into_iter().zip(best).map(|(kept, best)| Some((kept, best?)));
        paths.map(|path| path.filter(|path| is_lost(path) && is_beyond_doubt(path.1))).collect()
    }

    /// For each state, the best path to it within the sample in which no step is skipped. Since the rule looks at the
    /// last step, the nodes of this search are the steps, and one more for having taken none.
    fn kept<C: Cost>(&self, measure: impl Fn(P::Cost) -> C) -> Result<Vec<Option<C>>, usize> {
        let Self { problem, graph, .. } = *self;
        let (root, from) =
            (graph.steps.len(), |state| graph.numbers_from(state).map(|it| (it, &graph.steps[it])));
        let first = self.starts.iter().flat_map(|&start| from(start)).map(|step| (step, root));
        let later = graph.steps.iter().enumerate().flat_map(|(number, previous)| {
            let is_kept =
                move |(_, step): &(usize, &Step<P>)| !problem.undoes(&step.action, &previous.action);
            from(previous.to).filter(is_kept).map(move |step| (step, number))
        });
        let turned =
            first.chain(later).map(|((number, step), previous)| (number, previous, measure(step.cost)));
        let mut kept = vec![None; graph.states.len()];
        let by_steps = graph.steps.iter().map(|step| step.to).zip(to_goals(root + 1, turned, vec![root])?);
        for (state, cost) in by_steps.chain(self.starts.iter().map(|&start| (start, Some(C::zero())))) {
            kept[state] = kept[state].into_iter().chain(cost).reduce(smaller);
        }
        Ok(kept)
    }

    /// The least that it takes to get out of the sample, if there is a way.
    fn cheapest_exit<C: Cost>(&self, best: &[Option<C>], measure: impl Fn(P::Cost) -> C) -> Option<C> {
        let mut exit = self.lacks_starts.then(C::zero);
        for (state, &best) in self.graph.states.iter().zip(best) {
            self.problem.successors(state, |_, next, cost| {
                if cost.is_valid() && !self.graph.states.contains(&next) {
                    let total = best.and_then(|best| best.checked_add(measure(cost)));
                    exit = exit.into_iter().chain(total).reduce(smaller);
                }
            });
        }
        exit
    }
}
