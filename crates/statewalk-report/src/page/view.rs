//! Chooses the instances that a page shows one by one, and gathers the figures for its scripts.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::Serialize;
use statewalk::compare::Table;

use super::content::Content;
use super::growth::Growth;
use super::history::{Finishes, History, finishes, histories};
use super::instance::{Instance, Verdict};
use super::work::{Work, absences};
use crate::replay::pack::{Packed, Record, Replay};
use crate::replay::{Replays, spread};

/// A row of a table, with its note and its figures for the charts, takes under 700 bytes.
const MOST_ROWS: usize = 1200;
const MOST_TABLES: usize = 200;
/// In the charts of all anytime searches together. Each takes about 30 bytes.
const MOST_MILESTONES: usize = 15_000;

const NO_BOARD: &str = "The program that made this page does not draw the puzzle on a board.";
const NO_PLACE: &str = "Only the plans are played here, since a state has no one place on this board. The searches are under “Step by step”.";
const NO_ORDER: &str = "one that is interrupted, or runs on several threads, cannot be recorded.";

/// What `data.js` calls `Data`, and the words that go with it.
#[derive(Serialize)]
pub(super) struct View<'p> {
    pub(super) strategies: Vec<&'p str>,
    is_reward: bool,
    unit: Option<&'p str>,
    totals: Vec<Work<'p>>,
    finishes: Vec<Finishes<'p>>,
    pub(super) growth: Option<Growth<'p>>,
    pub(super) instances: Vec<InstanceView<'p>>,
    #[serde(skip)]
    pub(super) absences: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct InstanceView<'p> {
    /// Its place in the report.
    #[serde(skip)]
    pub(super) index: usize,
    #[serde(skip)]
    pub(super) table: &'p Table,
    work: Vec<Work<'p>>,
    absences: Vec<String>,
    #[serde(skip)]
    pub(super) packed: Option<&'p Packed>,
    replay: Option<&'p Replay>,
    recorded: Option<&'p Record>,
    histories: Vec<History<'p>>,
    /// For each strategy that has a panel.
    verdicts: Vec<(&'p str, &'p Verdict)>,
    /// What the replay lacks, and why.
    replay_notes: Vec<String>,
}

impl<'p> View<'p> {
    pub(super) fn of(content: &'p Content<'_>) -> Self {
        let all: Vec<&Instance> = content.instances.iter().collect();
        let strategies: IndexSet<&str> =
            all.iter().flat_map(|one| &one.runs).map(|run| &*run.strategy).collect();
        let most_tables = (MOST_ROWS / strategies.len().max(1)).clamp(1, MOST_TABLES);
        let replayed =
            content.replays.into_iter().flat_map(Replays::instances).filter(|&index| index < all.len());
        let shown: BTreeSet<usize> = spread(all.len(), most_tables).into_iter().chain(replayed).collect();
        let anytime = shown.iter().flat_map(|&index| &all[index].runs).filter(|run| !run.history.is_empty());
        let milestones = (MOST_MILESTONES / anytime.count().max(1)).clamp(8, 100);
        Self {
            strategies: strategies.into_iter().collect(),
            is_reward: content.is_reward,
            unit: content.unit.as_deref(),
            finishes: if all.len() > 1 { finishes(&content.instances) } else { Vec::new() },
            totals: Work::totals(&all),
            growth: (all.len() > 1).then(|| Growth::of(&content.instances, content.sizes())),
            instances: shown
                .into_iter()
                .map(|index| InstanceView::of(index, all[index], content.replays, milestones))
                .collect(),
            absences: absences(&all),
        }
    }
}

impl<'p> InstanceView<'p> {
    fn of(index: usize, instance: &'p Instance, replays: Option<&'p Replays>, milestones: usize) -> Self {
        let packed = match replays {
            Some(_) if instance.begun().next().is_none() => Err("No search began.".to_owned()),
            Some(replays) => replays.get(index),
            None => Err(NO_BOARD.to_owned()),
        };
        let replay = packed
            .clone()
            .and_then(|packed| packed.replay.as_ref().ok_or(NO_BOARD)?.as_ref().map_err(String::clone));
        let packed = packed.ok();
        let verdicts: Vec<_> =
            instance.begun().filter(|_| packed.is_some()).map(|run| (&*run.strategy, &run.verdict)).collect();
        let absences = absences(&[instance]);
        let replay_notes = match &replay {
            Ok(replay) => missing_searches(replay, &verdicts).into_iter().chain(absences.clone()).collect(),
            Err(reason) => vec![format!("There is no replay. {reason}")],
        };
        let (table, work) = (&instance.table, Work::totals(&[instance]));
        Self {
            index,
            table,
            work,
            absences,
            packed,
            replay: replay.ok(),
            recorded: packed.map(|packed| &packed.record),
            histories: histories(instance, milestones),
            verdicts,
            replay_notes,
        }
    }
}

fn missing_searches(replay: &Replay, panels: &[(&str, &Verdict)]) -> Option<String> {
    if !replay.has_searches {
        return Some(NO_PLACE.to_owned());
    }
    let missing = replay.runs.iter().filter(|run| run.search.is_none()).map(|run| &*run.strategy);
    let names: Vec<&str> =
        missing.filter(|strategy| panels.iter().any(|(name, _)| name == strategy)).collect();
    (!names.is_empty())
        .then(|| format!("There is no replay of the search by {}: {NO_ORDER}", names.join(", ")))
}
