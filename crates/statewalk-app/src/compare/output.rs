//! Prints each instance's results as soon as they are known, in the form that was asked for.

use std::io::{self, IsTerminal};

use statewalk::compare::{Report, Row, Table, WrittenCost};
use statewalk_report::{Csv, Settings, markdown, markdown_text};

use super::contest::{Entry, Round};
use super::json;
use super::lineup::marked;
use crate::error::{Error, Result};
use crate::input::instance::Label;
use crate::system::console::{self, BAD, FAINT, STRONG, paint};
use crate::{record, text};

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct FormFlags {
    /// Print a line of JSON for each instance and strategy
    #[arg(long, conflicts_with_all = ["csv", "markdown"])]
    pub(super) json: bool,
    /// Print CSV, with a row for each instance and strategy
    #[arg(long, conflicts_with = "markdown")]
    csv: bool,
    /// Print the tables as Markdown
    #[arg(long)]
    markdown: bool,
    /// Print only each strategy's summary over all instances, in any of these forms
    #[arg(long)]
    pub(super) summary: bool,
}

pub(super) struct Output {
    puzzle: &'static str,
    form: FormFlags,
    csv: Csv<WrittenCost>,
    has_begun: bool,
    has_verdict: bool,
    /// Whether the reader has gone, as `head` does.
    pub(super) is_closed: bool,
}

impl Output {
    pub(super) fn new(puzzle: &'static str, is_reward: bool, form: FormFlags) -> Self {
        let csv = Csv::of_written(puzzle, is_reward);
        Self { puzzle, form, csv, has_begun: false, has_verdict: false, is_closed: false }
    }

    /// The verdict comes first if this instance `is_alone`, and otherwise before the summary.
    pub(super) fn round(&mut self, instance: &Label, round: &Round<'_>, is_alone: bool) -> Result {
        let FormFlags { json, csv, summary, .. } = self.form;
        if json || csv || summary {
            for (row, conflict) in round.report.rows().filter_map(|row| Some((row, row.conflict()?))) {
                console::warn(format_args!("{}: {} {conflict}", instance.name, row.strategy()));
            }
        }
        let mut rows = round.report.rows().zip(&round.entries);
        match self.form {
            _ if summary => Ok(()),
            _ if json => rows.try_for_each(|(row, entry)| {
                self.printed(json::print_row(self.puzzle, instance, row, entry))
            }),
            _ if csv => {
                let lines: String =
                    rows.map(|(row, entry)| csv_line(&mut self.csv, instance, row, entry)).collect();
                self.print(&lines)
            }
            _ => {
                if is_alone {
                    self.print_verdict(&round.report)?;
                }
                round.report.written_tables().into_iter().try_for_each(|table| self.print_table(table))
            }
        }
    }

    /// Gives a bad instance a line in data, so that a program sees what is missing.
    pub(super) fn failure(&mut self, name: &str, error: &Error) -> Result {
        match self.form {
            FormFlags { summary: true, .. } => Ok(()),
            FormFlags { json: true, .. } => {
                self.printed(record::print_failure(self.puzzle, name, None, error))
            }
            FormFlags { csv: true, .. } => {
                let line = self.csv.failure(name, &error.to_string());
                self.print(&line)
            }
            _ => Ok(()),
        }
    }

    /// The summaries, and for people the `terms` on which the searches ran.
    pub(super) fn finish(&mut self, report: &Report<WrittenCost>, terms: &str) -> Result {
        let FormFlags { json, csv, summary, .. } = self.form;
        let summaries = report.summaries();
        let mut totals = summaries.iter().filter(|_| summary);
        if json {
            return totals.try_for_each(|totals| self.printed(json::print_summary(self.puzzle, totals)));
        } else if csv {
            let lines: String = totals.map(|totals| self.csv.summary(totals)).collect();
            return self.print(&lines);
        }
        if !self.has_verdict {
            self.print_verdict(report)?;
        }
        // The one table of one instance is its own summary.
        if summary || report.instances().len() > 1 {
            report.written_tables().pop().into_iter().try_for_each(|table| self.print_table(table))?;
        }
        let lines = text::wrapped(terms.split(' '), console::width());
        let style = if self.form.markdown { anstyle::Style::new() } else { FAINT };
        self.print(&format!("\n{}\n", paint(style, lines.join("\n"))))
    }

    fn print_verdict(&mut self, report: &Report<WrittenCost>) -> Result {
        self.has_verdict = true;
        let verdict = report.verdict().join(" ");
        let lines = text::wrapped(text::words(&verdict), console::width());
        self.print_part(&(if self.form.markdown { markdown_text(&verdict) } else { lines.join("\n") } + "\n"))
    }

    fn print_table(&mut self, table: Table) -> Result {
        self.print_part(&if self.form.markdown { markdown(&table) } else { aligned(table) })
    }

    /// An empty line parts it from the one before.
    fn print_part(&mut self, text: &str) -> Result {
        let gap = if std::mem::replace(&mut self.has_begun, true) { "\n" } else { "" };
        self.print(&format!("{gap}{text}"))
    }

    fn print(&mut self, text: &str) -> Result {
        self.printed(console::print(|out| out.write_all(text.as_bytes())))
    }

    /// A closed pipe is no error, since a page may still be wanted.
    fn printed(&mut self, result: Result) -> Result {
        match result {
            Err(error) if error.is_closed_pipe() => self.is_closed = true,
            result => result?,
        }
        Ok(())
    }
}

fn csv_line(
    csv: &mut Csv<WrittenCost>,
    instance: &Label,
    row: &Row<WrittenCost>,
    Entry { choice, setup, .. }: &Entry<'_>,
) -> String {
    let (name, options) = (marked(choice.strategy, choice), choice.options);
    let settings = Settings::new(&name).heuristic(choice.heuristic).threads(choice.threads).setup(*setup);
    csv.row(row, settings.instance(&instance.name).weight(options.weight).width(options.width))
}

fn aligned(table: Table) -> String {
    let table = if io::stdout().is_terminal() { table.narrowed(console::width()) } else { table };
    let painted = |(index, line): (usize, &str)| match index {
        0 => paint(STRONG, line),
        1 => paint(FAINT, line),
        _ if line.contains("(!)") => paint(BAD, line),
        _ => line.to_owned(),
    };
    table.to_string().lines().enumerate().map(|line| painted(line) + "\n").collect()
}
