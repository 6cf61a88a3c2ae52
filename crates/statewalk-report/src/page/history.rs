//! The figures behind the charts over time: an anytime search's plans, and the instances that a strategy has settled.

use indexmap::IndexMap;
use serde::Serialize;
use statewalk::compare::WrittenCost;

use super::instance::Instance;
use crate::replay::spread;

const MOST_FINISHES: usize = 100;

/// What `data.js` calls `AnytimeHistory`.
#[derive(Serialize)]
pub(super) struct History<'p> {
    strategy: &'p str,
    /// The seconds, the best cost and the bound.
    milestones: Vec<(f64, Option<f64>, Option<f64>)>,
}

/// What `data.js` calls `Finishes`.
#[derive(Serialize)]
pub(super) struct Finishes<'p> {
    strategy: &'p str,
    /// So many seconds, and the instances that each took no longer.
    counts: Vec<(f64, usize)>,
}

/// Of each anytime search, at `most` so many milestones.
pub(super) fn histories(instance: &Instance, most: usize) -> Vec<History<'_>> {
    let number = |cost: Option<WrittenCost>| cost?.number();
    let anytime = instance.runs.iter().filter(|run| run.history.iter().any(|it| number(it.cost()).is_some()));
    let histories = anytime.map(|run| {
        let sample = spread(run.history.len(), most).into_iter().map(|index| &run.history[index]);
        let milestones =
            sample.map(|it| (it.elapsed().as_secs_f64(), number(it.cost()), number(it.lower_bound())));
        History { strategy: &run.strategy, milestones: milestones.collect() }
    });
    histories.collect()
}

pub(super) fn finishes(instances: &[Instance]) -> Vec<Finishes<'_>> {
    let mut times = IndexMap::<&str, Vec<f64>>::new();
    for run in instances.iter().flat_map(Instance::begun) {
        let ended = run.work.as_ref().ok().filter(|_| run.stop_reason.is_none());
        times.entry(&run.strategy).or_default().extend(ended.map(|stats| stats.elapsed().as_secs_f64()));
    }
    let counted = |(strategy, mut times): (_, Vec<f64>)| {
        times.sort_by(f64::total_cmp);
        let sample = spread(times.len(), MOST_FINISHES).into_iter();
        Finishes { strategy, counts: sample.map(|index| (times[index], index + 1)).collect() }
    };
    times.into_iter().map(counted).collect()
}
