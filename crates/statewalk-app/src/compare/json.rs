//! Rows and summaries as JSON. A row is the record of `solve`, with more keys.

use serde::Serialize;
use statewalk::compare::{Conflict, Row, Summary, WrittenCost};

use super::contest::Entry;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::input::instance::Label;
use crate::objective::Keyed;
use crate::record::{self, Record};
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

pub(super) fn print_row(
    puzzle: &'static str,
    label: &Label,
    row: &Row<WrittenCost>,
    entry: &Entry<'_>,
) -> Result {
    let Some(answer) = &entry.answer else {
        let error = Error::new(row.error().expect("a row with no answer has an error"));
        return record::print_failure(puzzle, &label.name, Some(entry.choice), &error);
    };
    let key = answer.objective.either("best_cost", "best_value");
    console::print_json(&Compared {
        record: Record::new(puzzle, label, answer),
        best: Keyed(key, row.best_cost().map(Figure::of_written)),
        gap: row.gap().filter(|gap| gap.is_finite()),
        conflict: row.conflict(),
        runs: row.runs(),
        spread_seconds: row.spread().as_secs_f64(),
    })
}

/// One strategy over all instances.
pub(super) fn print_summary(puzzle: &str, summary: &Summary<'_, WrittenCost>) -> Result {
    #[derive(Serialize)]
    struct Totals<'a> {
        puzzle: &'a str,
        #[serde(flatten)]
        summary: &'a Summary<'a, WrittenCost>,
        mean_gap: Option<f64>,
    }
    let mean_gap = summary.mean_gap().filter(|gap| gap.is_finite());
    console::print_json(&Totals { puzzle, summary, mean_gap })
}
