//! All that a page has been given, and what it must say of that first.

use indexmap::IndexMap;
use statewalk::StopReason;
use statewalk::compare::Table;

use super::instance::Instance;
use crate::replay::Replays;
use crate::text::{counted, grouped, shortened};

#[derive(Debug, Default)]
pub(super) struct Content<'a> {
    pub(super) instances: Vec<Instance>,
    pub(super) is_reward: bool,
    /// Only several instances have one.
    pub(super) summary: Option<Table>,
    pub(super) replays: Option<&'a Replays>,
    pub(super) subject: Option<String>,
    pub(super) verdict: Vec<String>,
    /// What the cost counts.
    pub(super) unit: Option<String>,
    pub(super) terms: String,
    pub(super) notes: Vec<String>,
    pub(super) omissions: Vec<String>,
    /// How many instances an interrupted comparison was to have.
    pub(super) planned: Option<usize>,
    pub(super) sizes: Option<(String, Vec<usize>)>,
}

impl Content<'_> {
    /// The axis of growth, and each instance's place on it.
    pub(super) fn sizes(&self) -> Option<(&str, &[usize])> {
        let given = self.sizes.as_ref().map(|(axis, sizes)| (axis.as_str(), &sizes[..]));
        given.or(self.replays.map(|replays| ("cells on the longer side", replays.sides())))
    }

    /// How far an interrupted comparison came.
    pub(super) fn interruption(&self) -> Option<String> {
        let is_cut_short = |instance: &&Instance| {
            instance.runs.iter().any(|run| run.stop_reason == Some(StopReason::Cancelled))
        };
        let (all, cut_short) = (self.instances.len(), self.instances.iter().filter(is_cut_short).count());
        let planned = self.planned.or((cut_short > 0).then_some(all))?.max(all);
        let parts = [(all - cut_short, "finished"), (cut_short, "cut short"), (planned - all, "never begun")];
        let parts = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, how)| format!("{} {how}", grouped(*count)));
        Some(format!("Of {}: {}.", counted(planned, "instance"), parts.collect::<Vec<_>>().join(", ")))
    }

    /// The heading of the summary, which must not call a part of the instances all of them.
    pub(super) fn coverage(&self) -> String {
        let (compared, given) = (self.instances.len(), self.planned.unwrap_or(0).max(self.instances.len()));
        match given + self.omissions.len() {
            all if all > compared => format!("{} of {}", grouped(compared), counted(all, "instance")),
            all => format!("All {}", counted(all, "instance")),
        }
    }

    /// Each note once, with how often it was made.
    pub(super) fn distinct_notes(&self) -> Vec<String> {
        let mut counts = IndexMap::<&str, usize>::new();
        self.notes.iter().for_each(|note| *counts.entry(note).or_default() += 1);
        let line = |(note, count): (&str, usize)| match count {
            1 => note.to_owned(),
            _ => format!("{note} ({})", counted(count, "time")),
        };
        counts.into_iter().map(line).collect()
    }

    pub(super) fn conflicts(&self) -> Vec<String> {
        let conflicts = self.instances.iter().flat_map(|instance| {
            instance.runs.iter().filter_map(|run| {
                let claim = format!("{} {}", run.strategy, run.conflict.as_ref()?);
                Some(match instance.table.title() {
                    "" => claim,
                    name => format!("{}: {claim}", shortened(name, 80)),
                })
            })
        });
        conflicts.collect()
    }
}
