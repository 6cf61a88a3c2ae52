//! Chooses the columns of a report's tables, and words their cells.

use std::fmt::{self, Debug};
use std::time::Duration;

use super::text::{self, bytes, grouped, time};
use super::{Column, Report, Summary, Table, WrittenCost};
use crate::outcome::{Guarantee, Status, rounded_up};
use crate::problem::{Cost, ScalarCost};

type Row = super::Row<WrittenCost>;

/// A shorter setup is lost in the cost of measuring it.
const NOTABLE_SETUP: Duration = Duration::from_micros(100);

impl<C: ScalarCost + Debug> Report<C> {
    /// A table for each instance, and then, if there are several, one of the summaries.
    pub fn tables(&self) -> Vec<Table> {
        self.written().written_tables()
    }
}

impl<C: Cost> Report<C> {
    /// As [`tables`](Self::tables), for any cost: `cost` writes one, and there are no gaps.
    pub fn tables_with(&self, cost: impl Fn(C) -> String) -> Vec<Table> {
        self.written_with(cost).written_tables()
    }
}

impl<C: ScalarCost + Debug> fmt::Display for Report<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tables(&self.tables(), f)
    }
}

impl<A: Cost + Debug, B: Cost + Debug> fmt::Display for Report<(A, B)> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tables(&self.tables_with(|cost| format!("{cost:?}")), f)
    }
}

impl<A: Cost + Debug, B: Cost + Debug, C: Cost + Debug> fmt::Display for Report<(A, B, C)> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tables(&self.tables_with(|cost| format!("{cost:?}")), f)
    }
}

fn write_tables(tables: &[Table], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&tables.iter().map(Table::to_string).collect::<Vec<_>>().join("\n\n"))
}

impl Report<WrittenCost> {
    /// The [`tables`](Self::tables) of the report that this was written from.
    pub fn written_tables(&self) -> Vec<Table> {
        let summary = (self.instances().len() > 1).then(|| summary_table(self));
        self.instances().map(instance_table).chain(summary).collect()
    }
}

fn instance_table(rows: &[Row]) -> Table {
    let is_reward = rows[0].is_reward();
    let work =
        |heading, cell: fn(&Row) -> String| figures(heading, rows, |row| (row.runs() > 0).then(|| cell(row)));
    let columns = vec![
        words("strategy", rows, |row| Some(row.strategy().to_owned())),
        words("status", rows, |row| Some(status(row))),
        words("guarantee", rows, |row| row.guarantee().map(guarantee)),
        figures(if is_reward { "value" } else { "cost" }, rows, |row| {
            row.cost().map(|cost| cost.to_string())
        }),
        figures("gap", rows, |row| row.gap().map(|share| gap(share, is_reward))),
        figures("steps", rows, |row| row.steps().map(grouped)),
        work("expanded", |row| grouped(row.stats().expanded())),
        work("generated", |row| grouped(row.stats().generated())),
        work("memory", |row| bytes(row.stats().peak_bytes())),
        work("time", |row| time(row.stats().elapsed())),
        figures("spread", rows, spread),
        figures("setup", rows, |row| (row.setup() >= NOTABLE_SETUP).then(|| time(row.setup()))),
    ];
    Table::new(rows[0].instance(), columns, &rows.iter().filter_map(note).collect::<Vec<_>>())
}

fn summary_table(report: &Report<WrittenCost>) -> Table {
    let is_reward = report.rows().any(Row::is_reward);
    let all = &report.summaries()[..];
    let unless_zero = |count: usize| (count > 0).then(|| grouped(count));
    let work = |heading, cell: fn(&Summary<'_, WrittenCost>) -> String| {
        figures(heading, all, |summary| {
            summary.rows().iter().any(|row| row.runs() > 0).then(|| cell(summary))
        })
    };
    let columns = vec![
        words("strategy", all, |summary| Some(summary.strategy().to_owned())),
        figures("solved", all, |summary| {
            Some(format!("{}/{}", grouped(summary.solved()), grouped(summary.rows().len())))
        }),
        figures("unsolvable", all, |summary| unless_zero(summary.unsolvable())),
        figures("stopped", all, |summary| unless_zero(summary.stopped())),
        figures("errors", all, |summary| unless_zero(summary.errors())),
        figures("conflicts", all, |summary| unless_zero(summary.conflicts())),
        figures("best", all, |summary| Some(grouped(summary.best()))),
        figures("mean gap", all, |summary| summary.mean_gap().map(|share| gap(share, is_reward))),
        work("expanded", |summary| grouped(summary.expanded())),
        work("memory", |summary| bytes(summary.peak_bytes())),
        work("time", |summary| time(summary.elapsed())),
    ];
    Table::new(&format!("All {}", text::counted(report.instances().len(), "instance")), columns, &[])
}

fn figures<T>(
    heading: &'static str,
    items: &[T],
    cell: impl Fn(&T) -> Option<String>,
) -> (Column, Vec<String>) {
    (Column { heading, is_numeric: true }, items.iter().map(|item| cell(item).unwrap_or_default()).collect())
}

fn words<T>(
    heading: &'static str,
    items: &[T],
    cell: impl Fn(&T) -> Option<String>,
) -> (Column, Vec<String>) {
    (Column { heading, is_numeric: false }, figures(heading, items, cell).1)
}

fn status(row: &Row) -> String {
    let flag = if row.conflict().is_some() { " (!)" } else { "" };
    match row.status() {
        Some(Status::Stopped(reason)) => format!("stopped: {}{flag}", reason.name()),
        _ => format!("{}{flag}", row.status_name()),
    }
}

fn note(row: &Row) -> Option<String> {
    let conflict = row.conflict().map(|conflict| format!("(!) {} {conflict}", row.strategy()));
    let name = row.strategy();
    let named = |error: String| {
        if error.starts_with(&format!("{name} ")) { error } else { format!("{name}: {error}") }
    };
    conflict.or_else(|| row.error().map(ToString::to_string).map(named))
}

fn guarantee(guarantee: Guarantee) -> String {
    match guarantee.factor() {
        Some(factor) => format!("within {}x", rounded_up(factor, 100.0)),
        None => guarantee.name().to_owned(),
    }
}

fn gap(gap: f64, is_reward: bool) -> String {
    let sign = if is_reward { '-' } else { '+' };
    match gap * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        percent @ ..999.95 => format!("{sign}{percent:.1}%"),
        f64::INFINITY => "infinite".to_owned(),
        percent => format!("{sign}{}%", grouped(percent.round())),
    }
}

fn spread(row: &Row) -> Option<String> {
    let median = row.stats().elapsed();
    (row.runs() > 1 && !median.is_zero())
        .then(|| format!("{:.0}%", 100.0 * row.spread().div_duration_f64(median)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_gap_is_never_shown_as_zero() {
        let gaps = [0.0, 1e-6, 0.1, 2106.25, f64::INFINITY].map(|share| gap(share, false));
        assert_eq!(gaps, ["0%", "<0.1%", "+10.0%", "+210,625%", "infinite"]);
    }
}
