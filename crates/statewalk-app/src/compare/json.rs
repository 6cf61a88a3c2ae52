//! Rows and summaries as JSON. A row is the record of `solve`, with more keys.

use std::fmt::Debug;

use serde::Serialize;
use statewalk::ScalarCost;
use statewalk::compare::{Conflict, Row, Summary};

use super::contest::Entry;
use crate::error::Result;
use crate::figure::Figure;
use crate::input::instance::Label;
use crate::objective::Keyed;
use crate::record::Record;
use crate::strategy::choice::Choice;
use crate::system::console;

#[derive(Serialize)]
struct Compared<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    #[serde(flatten)]
    best: Keyed,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a Conflict>,
    runs: usize,
    spread_seconds: f64,
}

#[derive(Serialize)]
struct Unsuited<'a> {
    puzzle: &'a str,
    instance: &'a str,
    #[serde(flatten)]
    choice: Choice,
    status: &'a str,
    error: Option<String>,
}

pub(super) fn print_row<C: ScalarCost + Debug>(
    puzzle: &'static str,
    label: &Label,
    row: &Row<C>,
    entry: &Entry<'_>,
) -> Result<()> {
    let Some(answer) = &entry.answer else {
        let (instance, error) = (row.instance(), row.error().map(ToString::to_string));
        return console::print_json(&Unsuited {
            puzzle,
            instance,
            choice: entry.choice,
            status: "error",
            error,
        });
    };
    console::print_json(&Compared {
        record: Record::new(puzzle, label, answer),
        best: Keyed(answer.objective.either("best_cost", "best_value"), row.best_cost().map(Figure::of)),
        gap: row.gap().filter(|gap| gap.is_finite()),
        conflict: row.conflict(),
        runs: row.runs(),
        spread_seconds: row.spread().as_secs_f64(),
    })
}

/// One strategy over all instances.
#[derive(Serialize)]
#[serde(bound = "")]
pub(super) struct Totals<'a, C: ScalarCost> {
    puzzle: &'a str,
    #[serde(flatten)]
    summary: &'a Summary<'a, C>,
    mean_gap: Option<f64>,
}

impl<'a, C: ScalarCost> Totals<'a, C> {
    pub(super) fn of(puzzle: &'a str, summary: &'a Summary<'a, C>) -> Self {
        Self { puzzle, summary, mean_gap: summary.mean_gap().filter(|gap| gap.is_finite()) }
    }
}
