//! A report's rows as the page needs them: in words and plain numbers, whatever the type of their cost.

use serde::Serialize;
use statewalk::compare::{Table, WrittenCost};
use statewalk::{Guarantee, Stats, Status, StopReason};

use crate::text::printable;

type Row = statewalk::compare::Row<WrittenCost>;

/// One instance, with a run for each row of its table.
#[derive(Debug)]
pub(super) struct Instance {
    pub(super) table: Table,
    pub(super) runs: Vec<Run>,
    /// Whether it was proved to have no plan.
    pub(super) is_unsolvable: bool,
    /// The steps in a plan that was proved cheapest, best or shortest, and which it was.
    pub(super) proved_steps: Option<(usize, Guarantee)>,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) strategy: String,
    /// Its work, or why the search never began.
    pub(super) work: Result<Stats, String>,
    pub(super) stop_reason: Option<StopReason>,
    pub(super) conflict: Option<String>,
    pub(super) verdict: Verdict,
}

/// What a panel says when it has finished.
#[derive(Debug, Serialize)]
pub(super) struct Verdict {
    result: String,
    remark: String,
    standing: Standing,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    /// The plan is known to be optimal.
    Optimal,
    Plain,
    Stopped,
    Disproved,
}

/// The words that differ between a cost and a reward.
struct Words {
    total: &'static str,
    optimal: &'static str,
    worse: &'static str,
}

impl Words {
    fn of(row: &Row) -> Self {
        if row.is_reward() {
            Self { total: "value", optimal: "best", worse: "below" }
        } else {
            Self { total: "cost", optimal: "cheapest", worse: "above" }
        }
    }
}

impl Instance {
    pub(super) fn new(rows: &[Row], table: Table) -> Self {
        let sound = || rows.iter().filter(|row| row.conflict().is_none());
        let proof = |guarantee| {
            let proved = sound().filter(|row| row.guarantee() == Some(guarantee));
            Some((proved.filter_map(Row::steps).min()?, guarantee))
        };
        let optimum = proof(Guarantee::Cheapest).or(proof(Guarantee::Best));
        let run = |(row, cells): (&Row, &[String])| {
            // Figures come from the table, so that each is written in one way throughout the page.
            let cell = |heading| {
                let column = table.columns().iter().position(|column| column.heading() == heading);
                column.map_or("", |column| &cells[column])
            };
            Run {
                strategy: printable(row.strategy()),
                work: work(row),
                stop_reason: row.status().and_then(Status::stop_reason),
                conflict: row.conflict().map(|conflict| printable(&conflict.to_string())),
                verdict: Verdict::new(row, cell(Words::of(row).total), cell("gap"), optimum.is_some()),
            }
        };
        Self {
            runs: rows.iter().zip(table.rows()).map(run).collect(),
            is_unsolvable: sound().any(|row| row.status() == Some(Status::Unsolvable)),
            proved_steps: optimum.or(proof(Guarantee::FewestSteps)),
            table,
        }
    }

    /// The runs whose search began.
    pub(super) fn begun(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.work.is_ok())
    }
}

/// A search that was stopped before it did anything has no work, which is not the same as very little.
fn work(row: &Row) -> Result<Stats, String> {
    match row.status() {
        None => Err("it could not run".to_owned()),
        Some(Status::Stopped(reason)) if row.stats().expanded() == 0 && row.cost().is_none() => {
            Err(format!("it never began, because {}", stop_in_words(reason)))
        }
        Some(_) => Ok(row.stats()),
    }
}

fn stop_in_words(reason: StopReason) -> String {
    match reason {
        StopReason::Cancelled => "the comparison was interrupted".to_owned(),
        _ => reason.to_string(),
    }
}

impl Verdict {
    /// `has_optimum` is whether any row of the instance has a plan that is proved optimal.
    fn new(row: &Row, cost: &str, gap: &str, has_optimum: bool) -> Self {
        let stop_reason = row.status().and_then(Status::stop_reason);
        let Words { total, optimal, worse } = Words::of(row);
        let result = match (row.cost(), stop_reason) {
            (Some(_), None) => format!("{total} {cost}"),
            (Some(_), Some(_)) => format!("stopped at {total} {cost}"),
            (None, Some(_)) => "stopped with no plan".to_owned(),
            (None, None) => row.status_name().to_owned(),
        };
        let reference = if has_optimum { optimal } else { "best found" };
        let (standing, remark) = match (row.conflict(), stop_reason, row.guarantee()) {
            (Some(conflict), ..) => (Standing::Disproved, printable(&conflict.to_string())),
            (_, Some(reason), _) => (Standing::Stopped, stop_in_words(reason)),
            (.., None) => (Standing::Plain, String::new()),
            (.., Some(proof)) if proof.is_optimal() => (Standing::Optimal, proof.to_string()),
            _ if row.is_best() && has_optimum => (Standing::Optimal, format!("ties the proved {optimal}")),
            (.., Some(Guarantee::FewestSteps)) if row.is_best() => {
                (Standing::Plain, format!("fewest steps, not proved {optimal}"))
            }
            _ if row.is_best() && row.is_reward() => {
                (Standing::Plain, "highest found, not proved best".to_owned())
            }
            _ if row.is_best() => (Standing::Plain, "best found, not proved cheapest".to_owned()),
            _ => (
                Standing::Plain,
                format!("{} {worse} the {reference}", gap.trim_start_matches(['+', '-'])).trim().to_owned(),
            ),
        };
        Self { result, remark, standing }
    }
}
