//! Rows as CSV that is safe to open in a spreadsheet. Released columns keep their names and places.

use std::fmt::Debug;
use std::time::Duration;

use serde::Serialize;
use statewalk::compare::{Report, Row, Summary, WrittenCost};
use statewalk::{Cost, Guarantee, ScalarCost, Status, StopReason};

use crate::text::printable;

/// Writes one CSV file, whole or a line at a time. `C` is the problem's cost.
///
/// The first line that it gives has the header before it. Rows and failures share their columns, and
/// summaries have others, so give those a `Csv` of their own. For a [`Reward`](statewalk::Reward), the columns
/// `cost`, `best_cost` and `lower_bound` are called `value`, `best_value` and `upper_bound`.
///
/// ```
/// # use statewalk::{compare::Comparison, prelude::*};
/// # let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 100);
/// let report = Comparison::new().strategy("bfs", Bfs::new()).run_all([("to 100", &problem)]);
/// let csv = statewalk_report::Csv::new("doubling").report(&report);
/// assert!(csv.starts_with("puzzle,instance,strategy,") && csv.contains("\ndoubling,to 100,bfs,"));
/// ```
#[derive(Debug)]
pub struct Csv<C> {
    puzzle: String,
    cost: fn(C) -> String,
    gap: fn(&Row<C>) -> Option<f64>,
    mean_gap: fn(&Summary<'_, C>) -> Option<f64>,
    is_reward: bool,
    has_begun: bool,
}

/// How a row's strategy was set up, which a report does not know. Each has a column of the [`Csv`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Settings<'a> {
    strategy: &'a str,
    heuristic: Option<&'a str>,
    weight: Option<f64>,
    width: Option<usize>,
    threads: Option<usize>,
    setup: Option<Duration>,
}

impl<'a> Settings<'a> {
    /// The strategy's name, and nothing else known.
    pub fn new(strategy: &'a str) -> Self {
        Self { strategy, heuristic: None, weight: None, width: None, threads: None, setup: None }
    }

    /// The heuristic's name.
    pub fn heuristic(self, heuristic: Option<&'a str>) -> Self {
        Self { heuristic, ..self }
    }

    /// The weight on the heuristic.
    pub fn weight(self, weight: Option<f64>) -> Self {
        Self { weight, ..self }
    }

    /// The width of a beam.
    pub fn width(self, width: Option<usize>) -> Self {
        Self { width, ..self }
    }

    /// The threads that it ran on.
    pub fn threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// The time that it took to build, in place of the row's own [`setup`](Row::setup).
    pub fn setup(self, setup: Duration) -> Self {
        Self { setup: Some(setup), ..self }
    }
}

#[derive(Default, Serialize)]
struct RowLine {
    puzzle: String,
    instance: String,
    strategy: Option<String>,
    heuristic: Option<String>,
    weight: Option<f64>,
    width: Option<usize>,
    threads: Option<usize>,
    status: &'static str,
    reason: Option<&'static str>,
    guarantee: Option<&'static str>,
    factor: Option<f64>,
    cost: Option<String>,
    best_cost: Option<String>,
    gap: Option<f64>,
    lower_bound: Option<String>,
    steps: Option<usize>,
    expanded: Option<u64>,
    generated: Option<u64>,
    stored: Option<u64>,
    peak_bytes: Option<u64>,
    seconds: Option<f64>,
    spread_seconds: Option<f64>,
    runs: usize,
    setup_seconds: Option<f64>,
    conflict: Option<String>,
    error: Option<String>,
}

#[derive(Serialize)]
struct SummaryLine {
    puzzle: String,
    strategy: String,
    instances: usize,
    solved: usize,
    unsolvable: usize,
    stopped: usize,
    errors: usize,
    conflicts: usize,
    best: usize,
    mean_gap: Option<f64>,
    expanded: u64,
    peak_bytes: u64,
    seconds: f64,
}

impl<C: ScalarCost + Debug> Csv<C> {
    /// A file whose first column says `puzzle` on every line.
    pub fn new(puzzle: &str) -> Self {
        let csv = Self::with_costs(puzzle, |cost| format!("{cost:?}"));
        Self { gap: Row::gap, mean_gap: |summary| summary.mean_gap(), ..csv }
    }
}

impl<C: Cost> Csv<C> {
    /// As [`new`](Self::new), for any cost: `cost` writes one, and there are no gaps.
    pub fn with_costs(puzzle: &str, cost: fn(C) -> String) -> Self {
        Self::without_gaps(puzzle, cost, C::IS_REWARD)
    }
}

impl Csv<WrittenCost> {
    /// As [`new`](Self::new), for a report that is [written](Report::written).
    pub fn of_written(puzzle: &str, is_reward: bool) -> Self {
        let csv = Self::without_gaps(puzzle, |cost| cost.exact().to_owned(), is_reward);
        Self { gap: Row::gap, mean_gap: |summary| summary.mean_gap(), ..csv }
    }
}

impl<C: Clone> Csv<C> {
    fn without_gaps(puzzle: &str, cost: fn(C) -> String, is_reward: bool) -> Self {
        Self { puzzle: inert(puzzle), cost, gap: |_| None, mean_gap: |_| None, is_reward, has_begun: false }
    }

    /// A line for each instance and strategy.
    pub fn report(&mut self, report: &Report<C>) -> String {
        report.rows().map(|row| self.row(row, Settings::new(row.strategy()))).collect()
    }

    /// The line of one strategy on one instance.
    pub fn row(&mut self, row: &Row<C>, settings: Settings<'_>) -> String {
        let stats = (row.runs() > 0).then(|| row.stats());
        let written = |cost: C| {
            let text = (self.cost)(cost);
            // A negative number is no formula, and must stay a number.
            if text.parse().is_ok_and(f64::is_finite) { text } else { inert(&text) }
        };
        self.line(RowLine {
            puzzle: self.puzzle.clone(),
            instance: inert(row.instance()),
            strategy: Some(inert(settings.strategy)),
            heuristic: settings.heuristic.map(inert),
            weight: settings.weight,
            width: settings.width,
            threads: settings.threads,
            status: row.status_name(),
            reason: row.status().and_then(Status::stop_reason).map(StopReason::name),
            guarantee: row.guarantee().map(Guarantee::name),
            factor: row.guarantee().and_then(Guarantee::factor),
            cost: row.cost().map(written),
            best_cost: row.best_cost().map(written),
            gap: (self.gap)(row).filter(|gap| gap.is_finite()),
            lower_bound: row.lower_bound().map(written),
            steps: row.steps(),
            expanded: stats.map(|stats| stats.expanded()),
            generated: stats.map(|stats| stats.generated()),
            stored: stats.map(|stats| stats.stored()),
            peak_bytes: stats.map(|stats| stats.peak_bytes()),
            seconds: stats.map(|stats| stats.elapsed().as_secs_f64()),
            spread_seconds: stats.map(|_| row.spread().as_secs_f64()),
            runs: row.runs(),
            setup_seconds: stats.map(|_| settings.setup.unwrap_or(row.setup()).as_secs_f64()),
            conflict: row.conflict().map(|conflict| inert(&conflict.to_string())),
            error: row.error().map(|error| inert(&error.to_string())),
        })
    }

    /// The line of an instance that no strategy ran on, such as a bad file.
    pub fn failure(&mut self, instance: &str, error: &str) -> String {
        let (puzzle, instance, error) = (self.puzzle.clone(), inert(instance), Some(inert(error)));
        self.line(RowLine { puzzle, instance, status: "error", error, ..RowLine::default() })
    }

    /// The line of one strategy over all instances.
    pub fn summary(&mut self, summary: &Summary<'_, C>) -> String {
        self.line(SummaryLine {
            puzzle: self.puzzle.clone(),
            strategy: inert(summary.strategy()),
            instances: summary.rows().len(),
            solved: summary.solved(),
            unsolvable: summary.unsolvable(),
            stopped: summary.stopped(),
            errors: summary.errors(),
            conflicts: summary.conflicts(),
            best: summary.best(),
            mean_gap: (self.mean_gap)(summary).filter(|gap| gap.is_finite()),
            expanded: summary.expanded(),
            peak_bytes: summary.peak_bytes(),
            seconds: summary.elapsed().as_secs_f64(),
        })
    }

    fn line(&mut self, line: impl Serialize) -> String {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let mut writer = csv::WriterBuilder::new().has_headers(is_first).from_writer(Vec::new());
        writer.serialize(line).expect("a line is flat");
        let bytes = writer.into_inner().expect("it is written to memory");
        let text = String::from_utf8(bytes).expect("its fields are text");
        match text.split_once('\n').filter(|_| is_first && self.is_reward) {
            Some((header, line)) => {
                format!("{}\n{line}", header.replace("cost", "value").replace("lower_bound", "upper_bound"))
            }
            None => text,
        }
    }
}

/// The user's `text` on one line, with an apostrophe wherever a spreadsheet could begin a formula: at the
/// start, and after a semicolon, at which some locales split fields.
fn inert(text: &str) -> String {
    let is_formula = |part: &str| {
        let part = part.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        part.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let guarded = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    printable(text).split_inclusive(';').map(guarded).collect()
}
