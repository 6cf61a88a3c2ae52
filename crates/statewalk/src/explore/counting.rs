//! What the forms of a layer count share, on one thread or on several: the limit on depth, and the farthest states.

use std::mem::take;

use super::{Exploration, Explorer, Layers};
use crate::engine::finish;
use crate::engine::keyed::{KeyedSearch, Trace, leads_to};
use crate::meter::Meter;
use crate::outcome::{Path, PathOf, Result, SearchError, StopReason};
use crate::problem::SearchProblem;
use crate::store::layers::Spill;

/// The whole layers of a count that stores its states in tables.
#[derive(Default)]
pub(crate) struct Tally {
    counts: Vec<u64>,
    max_depth: Option<usize>,
    needs_paths: bool,
    /// For each layer in turn, where it ends in each table.
    pub(crate) ends: Vec<usize>,
}

impl Tally {
    pub(crate) fn is_deep_enough(&self) -> bool {
        self.max_depth.is_some_and(|depth| self.counts.len() > depth)
    }

    /// Adds a layer of `count` states, with which the tables have these `lens`.
    pub(crate) fn add<S>(
        &mut self,
        count: usize,
        lens: impl IntoIterator<Item = usize>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        meter.memory.push(&mut self.counts, count as u64)?;
        lens.into_iter()
            .take_while(|_| self.needs_paths)
            .try_for_each(|len| meter.memory.push(&mut self.ends, len))
    }
}

impl<P: SearchProblem> Explorer<'_, P> {
    /// Whether a table needs only the last three layers.
    pub(crate) fn may_forget(&self) -> bool {
        self.task.is_undirected && self.task.farthest == 0
    }

    /// Counts a problem that has no keys. `advance` ends with the states on the paths to the farthest.
    pub(crate) fn count_states(
        mut self,
        mut advance: impl FnMut(&mut Tally, &mut Meter<'_, P::State>) -> Result<Vec<Vec<P::State>>>,
    ) -> Result<Exploration<Layers>, SearchError> {
        let (problem, task, mut report) = (self.problem, take(&mut self.task), self.on_farthest.take());
        if task.spill.is_some() {
            return Err(Spill::needs_keys());
        }
        let tally = Tally { max_depth: task.max_depth, needs_paths: task.farthest > 0, ..Tally::default() };
        let exploration = self.run(tally, |tally, meter| {
            advance(tally, meter)?.into_iter().try_for_each(|path| report_path(problem, path, &mut report))
        })?;
        let is_cut = exploration.found.is_deep_enough();
        Ok(cut_if(is_cut, exploration.map(|tally| Layers::new(tally.counts))))
    }

    /// Counts a problem that has keys, in so many `lanes`. `pass` is as for [`KeyedSearch::advance`].
    pub(crate) fn count_keys(
        mut self,
        lanes: usize,
        mut pass: impl FnMut(&KeyedSearch, &mut Meter<'_, P::State>) -> Result,
    ) -> Result<Exploration<Layers>, SearchError> {
        let (problem, mut report) = (self.problem, self.on_farthest.take());
        let (search, mut trace) = (KeyedSearch::new(problem, take(&mut self.task), lanes), None);
        let exploration = self.run(search, |search, meter| {
            search.advance(problem, meter, &mut pass)?;
            while let Some(&key) = search.farthest.last() {
                let under_way = trace.get_or_insert_with(|| Trace::new(vec![key], search.depth()));
                report_path(problem, under_way.states(problem, &search.store, meter)?, &mut report)?;
                (trace, _) = (None, search.farthest.pop());
            }
            if search.is_exhausted() { search.store.remove_files() } else { Ok(()) }
        })?;
        let is_cut = !exploration.found.is_exhausted();
        let counted = exploration.map(KeyedSearch::into_counts);
        Ok(cut_if(is_cut, counted.map(|(counts, resumed_from)| Layers { counts, resumed_from })))
    }
}

fn cut_if(is_cut: bool, mut exploration: Exploration<Layers>) -> Exploration<Layers> {
    exploration.stop_reason = exploration.stop_reason.or(is_cut.then_some(StopReason::Depth));
    exploration
}

pub(super) type OnFarthest<'a, P> = Option<Box<dyn FnMut(PathOf<P>) + 'a>>;

fn report_path<P: SearchProblem>(problem: &P, path: Vec<P::State>, report: &mut OnFarthest<'_, P>) -> Result {
    match (Path::through(problem, path), report) {
        (Err(halt), _) if halt.fault() != Some(&SearchError::CostOverflow) => return Err(halt),
        (Ok(path), Some(report)) => report(path.into_real(problem)?),
        _ => {}
    }
    Ok(())
}

/// The states on the paths to `count` states of the last layer. `ends` is a [`Tally`]'s. Each parent is found by expanding
/// the layer before again.
pub(crate) fn farthest_in_tables<P: SearchProblem>(
    problem: &P,
    tables: &[&[P::State]],
    ends: &[usize],
    count: usize,
    meter: &mut Meter<'_, P::State>,
) -> Result<Vec<Vec<P::State>>> {
    let Some(last) = (ends.len() / tables.len()).checked_sub(1) else { return Ok(Vec::new()) };
    let layer = |depth: usize| {
        (depth * tables.len()..).zip(tables).flat_map(|(at, table)| {
            &table[at.checked_sub(tables.len()).map_or(0, |before| ends[before])..ends[at]]
        })
    };
    let (mut paths, mut done) = (Vec::new(), 0);
    for farthest in layer(last).take(count) {
        let mut states = vec![farthest.clone()];
        for depth in (0..last).rev() {
            let mut candidates = layer(depth);
            let parent = loop {
                let Some(state) = candidates.next() else {
                    return finish(meter).and(Err(SearchError::BrokenPath.into()));
                };
                done += 1;
                meter.keep_watch(done)?;
                if leads_to(problem, state, &states[states.len() - 1]) {
                    break state;
                }
            };
            states.push(parent.clone());
        }
        states.reverse();
        paths.push(states);
    }
    Ok(paths)
}
