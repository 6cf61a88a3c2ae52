//! Many instances for people: a line for each, and a summary.

use std::io::{self, Write};
use std::time::Duration;

use indexmap::IndexMap;
use statewalk::Status;
use unicode_width::UnicodeWidthStr;

use super::report::NOTABLE_SETUP;
use crate::answer::Answer;
use crate::error::Result;
use crate::input::instance::Label;
use crate::objective::Objective;
use crate::system::console::{self, BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::system::fields::field;
use crate::text;

/// The columns of a batch's lines, and the totals so far.
#[derive(Debug, Default)]
pub(super) struct Batch {
    objective: Objective,
    total: u64,
    /// The bytes at the front of every name that the lines leave out: the one file, or the folder of all.
    shared: usize,
    heading: &'static str,
    name_width: usize,
    has_published: bool,
    has_heading: bool,
    solved: u64,
    unsolvable: u64,
    stopped: u64,
    errors: u64,
    matching: u64,
    contradicting: u64,
    /// Each with the number of instances that it ran on.
    choices: IndexMap<String, u64>,
    expanded: u64,
    generated: u64,
    peak_bytes: u64,
    elapsed: Duration,
    setup: Duration,
}

impl Batch {
    pub(super) fn new(instances: &[&Label], objective: Objective) -> Self {
        let names = || instances.iter().map(|instance| instance.name.as_str());
        let shared_up_to = |end: fn(char) -> bool| {
            let first = &instances[0].name;
            first.rfind(end).map(|at| at + 1).filter(|&at| names().all(|name| name.starts_with(&first[..at])))
        };
        let file =
            shared_up_to(|c| c == ':').filter(|&at| names().all(|name| name[at..].parse::<u64>().is_ok()));
        let shared = file.or_else(|| shared_up_to(std::path::is_separator)).unwrap_or(0);
        let heading = if file.is_some() { "line" } else { "instance" };
        let widths = names().map(|name| text::printable(&name[shared..]).width());
        Self {
            objective,
            total: instances.len() as u64,
            shared,
            heading,
            name_width: widths.fold(heading.len(), usize::max),
            has_published: instances.iter().any(|instance| instance.published.is_some()),
            ..Self::default()
        }
    }

    pub(super) fn count(&mut self, instance: &Label, answer: &Result<Answer<'_>>) {
        let Ok(answer) = answer else { return self.errors += 1 };
        match answer.status {
            Status::Solved => self.solved += 1,
            Status::Unsolvable => self.unsolvable += 1,
            _ => self.stopped += 1,
        }
        if let Some(published) = instance.published {
            self.matching += u64::from(answer.matches(published));
            self.contradicting += u64::from(answer.contradicts(published));
        }
        *self.choices.entry(answer.choice.to_string()).or_default() += 1;
        self.expanded += answer.stats.expanded();
        self.generated += answer.stats.generated();
        self.peak_bytes = self.peak_bytes.max(answer.stats.peak_bytes());
        self.elapsed += answer.stats.elapsed();
        self.setup += answer.setup;
    }

    pub(super) fn write_line(
        &mut self,
        out: &mut dyn Write,
        instance: &Label,
        answer: &Result<Answer<'_>>,
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_heading, true) {
            let columns =
                self.columns(self.heading, [self.objective.total(), "published", "expanded", "time"]);
            writeln!(out, "{}", paint(FAINT, format_args!("{columns}  result")))?;
        }
        let name = text::printable(&instance.name[self.shared..]);
        let Ok(answer) = answer else {
            return writeln!(out, "{}  {}", self.columns(&name, [""; 4]), paint(BAD, "error"));
        };
        let figures = [
            answer.cost().map(text::cost).unwrap_or_default(),
            instance.published.map(|published| text::cost(published.cost)).unwrap_or_default(),
            text::grouped(answer.stats.expanded()),
            text::time(answer.stats.elapsed()),
        ];
        let title = instance.title.as_ref().map(|it| paint(FAINT, format_args!("  {}", text::printable(it))));
        let title = title.unwrap_or_default();
        let is_doubtful = instance.published.is_some_and(|published| answer.contradicts(published));
        let doubt = if is_doubtful { paint(BAD, ", not as published") } else { String::new() };
        let columns = self.columns(&name, figures.each_ref().map(String::as_str));
        writeln!(out, "{columns}  {}{doubt}{title}", result(answer))
    }

    fn columns(&self, name: &str, [cost, published, expanded, time]: [&str; 4]) -> String {
        let published = if self.has_published { format!(" {published:>10}") } else { String::new() };
        format!("{} {cost:>10}{published} {expanded:>14} {time:>9}", text::padded(name, self.name_width))
    }

    pub(super) fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_heading {
            writeln!(out)?;
        }
        let endings = [
            (self.solved, "solved"),
            (self.unsolvable, "unsolvable"),
            (self.stopped, "stopped"),
            (self.errors, "refused"),
            (self.total - self.done(), "not begun"),
        ];
        field(out, "Instances", &tally(&endings))?;
        if self.has_published {
            field(out, "Published", &self.against_published())?;
        }
        for (choice, count) in &self.choices {
            let share = (self.choices.len() > 1).then(|| format!(", on {}", text::grouped(count)));
            field(out, "Strategy", &format!("{choice}{}", share.unwrap_or_default()))?;
        }
        if self.setup >= NOTABLE_SETUP {
            field(out, "Setup", &text::time(self.setup))?;
        }
        let (expanded, generated) = (text::grouped(self.expanded), text::grouped(self.generated));
        let (bytes, time) = (text::bytes(self.peak_bytes), text::time(self.elapsed));
        field(out, "Work", &format!("{expanded} expanded, {generated} generated, at most {bytes}, {time}"))
    }

    /// The check against a scenario's lengths, where standard output has no place for it.
    pub(super) fn note_published(&self) {
        if self.has_published {
            console::note(self.against_published());
        }
    }

    fn done(&self) -> u64 {
        self.solved + self.unsolvable + self.stopped + self.errors
    }

    fn against_published(&self) -> String {
        let rest = self.done() - self.errors - self.matching - self.contradicting;
        let worse = self.objective.either("longer or not found", "lower or not found");
        let others = tally(&[
            (self.contradicting, "in conflict"),
            (rest, worse),
            (self.errors, "refused"),
            (self.total - self.done(), "not begun"),
        ]);
        let (matching, total) = (text::grouped(self.matching), text::grouped(self.total));
        let (what, joint) =
            (self.objective.either("lengths", "values"), if others.is_empty() { "" } else { "; " });
        format!("{matching} of {total} {what} are as published{joint}{others}")
    }
}

/// As `3 solved, 1 stopped`, without the zeros.
fn tally(counts: &[(u64, &str)]) -> String {
    let parts = counts.iter().filter(|(count, _)| *count > 0);
    parts.map(|(count, what)| format!("{} {what}", text::grouped(*count))).collect::<Vec<_>>().join(", ")
}

fn result(answer: &Answer<'_>) -> String {
    match (answer.status, answer.plan.map(|(_, guarantee)| guarantee)) {
        (Status::Stopped(reason), _) => paint(DOUBTFUL, format_args!("stopped: {}", reason.name())),
        (_, Some(proof)) if proof.is_optimal() => paint(GOOD.effects(anstyle::Effects::new()), proof),
        (_, Some(guarantee)) => match &answer.overestimate {
            Some(overestimate) => {
                paint(DOUBTFUL, format_args!("{guarantee}: {}", text::printable(overestimate)))
            }
            None => guarantee.to_string(),
        },
        (_, None) => paint(BAD, "unsolvable"),
    }
}
