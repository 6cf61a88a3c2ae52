//! A comparison as one HTML page that needs no other file.
//!
//! The tables and the words are written here, so they can be read without scripts. The scripts in `assets`
//! draw the charts and replays from JSON in the page. Each part has a budget, and together they stay under 5 MB.

mod content;
mod glossary;
mod growth;
mod html;
mod instance;
mod picker;
mod view;
mod work;

use std::fmt::Debug;

use statewalk::compare::{Report, WrittenCost};
use statewalk::{Cost, ScalarCost};

use self::content::Content;
use self::instance::Instance;
use self::view::View;
use crate::replay::Replays;
use crate::text::{counted, printable, shortened};

const MOST_NOTE_CHARACTERS: usize = 400;

/// A comparison as one HTML file, which works offline, in light and dark, by keyboard and on a phone.
///
/// ```
/// # use statewalk::{compare::Comparison, prelude::*};
/// # let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 100);
/// let report = Comparison::new().strategy("bfs", Bfs::new()).strategy("iddfs", Iddfs::new()).run(&problem);
/// let html = statewalk_report::Page::new(&report).subject("doubling").to_html();
/// assert!(html.contains("<h1>2 strategies on doubling</h1>"));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Page<'a>(Content<'a>);

impl<'a> Page<'a> {
    /// The tables and charts of `report`.
    pub fn new<C: ScalarCost + Debug>(report: &Report<C>) -> Self {
        Self::of_written(&report.written())
    }

    /// As [`new`](Self::new), for any cost: `cost` writes one, and there are no gaps.
    pub fn with_costs<C: Cost>(report: &Report<C>, cost: impl Fn(C) -> String) -> Self {
        Self::of_written(&report.written_with(cost))
    }

    /// As [`new`](Self::new), for a report that is [written](Report::written).
    pub fn of_written(report: &Report<WrittenCost>) -> Self {
        let mut tables = report.written_tables().into_iter();
        let instances = report.instances().zip(&mut tables).map(|(rows, table)| Instance::new(rows, table));
        let instances = instances.collect();
        Self(Content {
            instances,
            is_reward: report.rows().any(|row| row.is_reward()),
            summary: tables.next(),
            ..Content::default()
        })
    }

    /// Plays the plans and the searches that were recorded while the report was made.
    pub fn replays(mut self, replays: &'a Replays) -> Self {
        self.0.replays = Some(replays);
        self
    }

    /// What was searched, to end the title: "7 strategies on `subject`".
    pub fn subject(mut self, subject: &str) -> Self {
        self.0.subject = Some(printable(subject));
        self
    }

    /// The limits and options of the searches, in sentences.
    pub fn terms(mut self, terms: &str) -> Self {
        self.0.terms = printable(terms);
        self
    }

    /// Adds remarks on the whole comparison.
    pub fn notes(mut self, notes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0.notes.extend(notes.into_iter().map(|note| shortened(note.as_ref(), MOST_NOTE_CHARACTERS)));
        self
    }

    /// Adds the errors of instances that are not in the report, such as bad files.
    pub fn omissions(mut self, errors: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0
            .omissions
            .extend(errors.into_iter().map(|error| shortened(error.as_ref(), MOST_NOTE_CHARACTERS)));
        self
    }

    /// Says that the comparison was interrupted, and was to have had `planned` instances. A report with a
    /// cancelled search says so by itself.
    pub fn interrupted(mut self, planned: usize) -> Self {
        self.0.planned = Some(planned);
        self
    }

    /// Draws the growth of work against a size for each instance, on an `axis` such as "cities".
    ///
    /// Without this the size is the board's longer side. If those are all the same, or there is no board,
    /// it is the length of a proved plan. More or fewer sizes than instances are not used, and the page says so.
    pub fn sizes(mut self, axis: &str, sizes: impl IntoIterator<Item = usize>) -> Self {
        let sizes: Vec<usize> = sizes.into_iter().collect();
        if sizes.len() != self.0.instances.len() {
            let (sizes, instances) =
                (counted(sizes.len(), "size"), counted(self.0.instances.len(), "instance"));
            return self
                .notes([format!("Growth is not by {axis}: the page was given {sizes} for {instances}.")]);
        }
        self.0.sizes = Some((printable(axis), sizes));
        self
    }

    /// The whole file.
    pub fn to_html(&self) -> String {
        html::page(&self.0, &View::of(&self.0))
    }
}
