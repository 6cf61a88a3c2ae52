//! The figures behind the charts: a strategy's work on one instance, or its total or median on several.

use indexmap::IndexMap;
use serde::Serialize;
use statewalk::Stats;

use super::instance::{Instance, Run};
use crate::text::counted;

/// Makes one figure of at least one.
type Combine = fn(Vec<f64>) -> f64;

/// What `data.js` calls `Work`.
#[derive(Serialize)]
pub(super) struct Work<'p> {
    strategy: &'p str,
    expanded: f64,
    seconds: f64,
    peak_bytes: f64,
    stopped: bool,
    ran: usize,
    instances: usize,
}

impl<'p> Work<'p> {
    /// Memory does not add up, so it is the highest peak.
    pub(super) fn totals(instances: &[&'p Instance]) -> Vec<Self> {
        Self::by_strategy(
            instances,
            |figures| figures.iter().sum(),
            |peaks| peaks.into_iter().fold(0.0, f64::max),
        )
    }

    pub(super) fn medians(instances: &[&'p Instance]) -> Vec<Self> {
        Self::by_strategy(instances, median, median)
    }

    /// The work of each strategy that began.
    fn by_strategy(instances: &[&'p Instance], combine: Combine, combine_peaks: Combine) -> Vec<Self> {
        let mut groups = IndexMap::<&str, Vec<(&Run, Stats)>>::new();
        for run in instances.iter().flat_map(|instance| &instance.runs) {
            if let Ok(stats) = run.work {
                groups.entry(&run.strategy).or_default().push((run, stats));
            }
        }
        let work = |(strategy, runs): (_, Vec<(&Run, Stats)>)| Self {
            strategy,
            expanded: combine(runs.iter().map(|(_, stats)| stats.expanded() as f64).collect()),
            seconds: combine(runs.iter().map(|(_, stats)| stats.elapsed().as_secs_f64()).collect()),
            peak_bytes: combine_peaks(runs.iter().map(|(_, stats)| stats.peak_bytes() as f64).collect()),
            stopped: runs.iter().any(|(run, _)| run.stop_reason.is_some()),
            ran: runs.len(),
            instances: instances.len(),
        };
        groups.into_iter().map(work).collect()
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

/// A sentence for each strategy and reason that keeps searches out of the charts of `instances`.
pub(super) fn absences(instances: &[&Instance]) -> Vec<String> {
    let mut counts = IndexMap::<_, usize>::new();
    for run in instances.iter().flat_map(|instance| &instance.runs) {
        if let Err(reason) = &run.work {
            *counts.entry((&run.strategy, reason)).or_default() += 1;
        }
    }
    let sentence = |((strategy, reason), count)| match instances.len() {
        1 => format!("{strategy} is left out: {reason}."),
        _ => format!("{strategy} is left out on {}: {reason}.", counted(count, "instance")),
    };
    counts.into_iter().map(sentence).collect()
}
