//! Chooses the columns of a report's tables, and words their cells.

use std::fmt::{self, Debug};
use std::time::Duration;

use super::{Column, Report, Row, Summary, Table};
use crate::outcome::{Guarantee, Status, rounded_up};
use crate::problem::{Cost, ScalarCost};

/// A shorter setup is lost in the cost of measuring it.
const NOTABLE_SETUP: Duration = Duration::from_micros(100);

/// All that a table needs and that not every cost has.
struct Layout<'a, C> {
    cost: &'a dyn Fn(C) -> String,
    gap: fn(&Row<C>) -> Option<f64>,
    mean_gap: fn(&Summary<'_, C>) -> Option<f64>,
}

impl<C: ScalarCost + Debug> Report<C> {
    /// A table for each instance, and then, if there are several, one of the summaries.
    pub fn tables(&self) -> Vec<Table> {
        Layout { cost: &short_cost, gap: Row::gap, mean_gap: |summary| summary.mean_gap() }.tables(self)
    }
}

impl<C: Cost> Report<C> {
    /// As [`tables`](Self::tables), for any cost: `cost` writes one, and there are no gaps.
    pub fn tables_with(&self, cost: impl Fn(C) -> String) -> Vec<Table> {
        Layout { cost: &cost, gap: |_| None, mean_gap: |_| None }.tables(self)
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

impl<C: Cost> Layout<'_, C> {
    fn tables(&self, report: &Report<C>) -> Vec<Table> {
        let summary = (report.instances().len() > 1).then(|| self.summary_table(report));
        report.instances().map(|rows| self.instance_table(rows)).chain(summary).collect()
    }

    fn instance_table(&self, rows: &[Row<C>]) -> Table {
        let work = |heading, cell: fn(&Row<C>) -> String| {
            figures(heading, rows, |row| (row.runs() > 0).then(|| cell(row)))
        };
        let columns = vec![
            words("strategy", rows, |row| Some(row.strategy().to_owned())),
            words("status", rows, |row| Some(status(row))),
            words("guarantee", rows, |row| row.guarantee().map(guarantee)),
            figures(if C::IS_REWARD { "value" } else { "cost" }, rows, |row| row.cost().map(self.cost)),
            figures("gap", rows, |row| (self.gap)(row).map(gap::<C>)),
            figures("steps", rows, |row| row.steps().map(|steps| grouped(steps as u64))),
            work("expanded", |row| grouped(row.stats().expanded())),
            work("generated", |row| grouped(row.stats().generated())),
            work("memory", |row| bytes(row.stats().peak_bytes())),
            work("time", |row| time(row.stats().elapsed())),
            figures("spread", rows, spread),
            figures("setup", rows, |row| (row.setup() >= NOTABLE_SETUP).then(|| time(row.setup()))),
        ];
        Table::new(rows[0].instance(), columns, &rows.iter().filter_map(note).collect::<Vec<_>>())
    }

    fn summary_table(&self, report: &Report<C>) -> Table {
        let all = &report.summaries()[..];
        let unless_zero = |count: usize| (count > 0).then(|| count.to_string());
        let work = |heading, cell: fn(&Summary<'_, C>) -> String| {
            figures(heading, all, |summary| {
                summary.rows().iter().any(|row| row.runs() > 0).then(|| cell(summary))
            })
        };
        let columns = vec![
            words("strategy", all, |summary| Some(summary.strategy().to_owned())),
            figures("solved", all, |summary| Some(format!("{}/{}", summary.solved(), summary.rows().len()))),
            figures("unsolvable", all, |summary| unless_zero(summary.unsolvable())),
            figures("stopped", all, |summary| unless_zero(summary.stopped())),
            figures("errors", all, |summary| unless_zero(summary.errors())),
            figures("conflicts", all, |summary| unless_zero(summary.conflicts())),
            figures("best", all, |summary| Some(summary.best().to_string())),
            figures("mean gap", all, |summary| (self.mean_gap)(summary).map(gap::<C>)),
            work("expanded", |summary| grouped(summary.expanded())),
            work("memory", |summary| bytes(summary.peak_bytes())),
            work("time", |summary| time(summary.elapsed())),
        ];
        Table::new(&format!("All {} instances", report.instances().len()), columns, &[])
    }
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

fn status<C: Cost>(row: &Row<C>) -> String {
    let flag = if row.conflict().is_some() { " (!)" } else { "" };
    match row.status() {
        Some(Status::Stopped(reason)) => format!("stopped: {}{flag}", reason.name()),
        _ => format!("{}{flag}", row.status_name()),
    }
}

fn note<C: Cost>(row: &Row<C>) -> Option<String> {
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

/// Cuts the long tail of a float, unless that is where its digits are.
fn short_cost<C: ScalarCost + Debug>(cost: C) -> String {
    let (full, cut) = (format!("{cost:?}"), format!("{cost:.5?}"));
    if cut.len() < full.len() && cost.to_f64().abs() >= 0.1 { cut } else { full }
}

fn gap<C: Cost>(gap: f64) -> String {
    let sign = if C::IS_REWARD { '-' } else { '+' };
    match gap * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        percent @ ..999.95 => format!("{sign}{percent:.1}%"),
        f64::INFINITY => "infinite".to_owned(),
        percent => format!("{sign}{}%", grouped(percent.round() as u64)),
    }
}

fn spread<C: Cost>(row: &Row<C>) -> Option<String> {
    let median = row.stats().elapsed();
    (row.runs() > 1 && !median.is_zero())
        .then(|| format!("{:.0}%", 100.0 * row.spread().div_duration_f64(median)))
}

fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

fn bytes(count: u64) -> String {
    scaled(count as f64, 1024.0, ["B", "KiB", "MiB", "GiB"])
}

fn time(duration: Duration) -> String {
    scaled(duration.as_nanos() as f64, 1000.0, ["ns", "µs", "ms", "s"])
}

/// About three digits, in the first of `units` that needs no more. Each is `step` times the one before.
fn scaled(mut value: f64, step: f64, units: [&str; 4]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = if unit == 0 { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    format!("{value:.decimals$} {}", units[unit])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_keep_their_size() {
        assert_eq!([999, 1000, 12_003_004].map(grouped), ["999", "1,000", "12,003,004"]);
        assert_eq!([0, 1536, 200 << 20].map(bytes), ["0 B", "1.50 KiB", "200 MiB"]);
        let times = [12_340, 999_999, 5_000_000_000_000].map(Duration::from_nanos);
        assert_eq!(times.map(time), ["12.3 µs", "1.00 ms", "5000 s"]);
    }

    #[test]
    fn a_small_gap_or_cost_is_never_shown_as_zero() {
        assert_eq!([0.0, 1e-6, 0.1].map(gap::<u32>), ["0%", "<0.1%", "+10.0%"]);
        assert_eq!([2106.25, f64::INFINITY].map(gap::<u32>), ["+210,625%", "infinite"]);
        assert_eq!([2.0, 2.0_f64.sqrt(), 1.25e-7].map(short_cost), ["2.0", "1.41421", "1.25e-7"]);
    }
}
