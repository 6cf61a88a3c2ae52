//! One puzzle of the input, with its name.

use crate::error::{Error, Result};

/// One puzzle of the input, from [`Source::instance`](crate::Source::instance). A bad one is an instance too,
/// so that it loses none of the others.
#[derive(Debug)]
pub struct Instance<P> {
    pub(crate) label: Label,
    /// An error names its place in the input.
    pub(crate) problem: Result<P>,
}

/// What is known of an instance besides its problem.
#[derive(Debug)]
pub(crate) struct Label {
    /// The file's name, and `:LINE` if it holds several. It is the user's text.
    pub(crate) name: String,
    /// What the puzzle calls it.
    pub(crate) title: Option<String>,
    pub(crate) published: Option<Published>,
}

/// Instances without their problems, each with its fault if it has one.
pub(crate) type Inputs<'a> = &'a [(&'a Label, Option<&'a Error>)];

/// The cheapest cost, as a benchmark's makers give it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Published {
    pub(crate) cost: f64,
    tolerance: f64,
}

impl<P> Instance<P> {
    /// Has `solve` check its answer against the cheapest `cost` that a benchmark publishes. A right answer can be
    /// up to `tolerance` from that, since it was rounded.
    #[must_use]
    pub fn published(mut self, cost: f64, tolerance: f64) -> Self {
        self.label.published = Some(Published { cost, tolerance });
        self
    }

    pub(crate) fn problem(&self) -> Result<&P> {
        self.problem.as_ref().map_err(Error::clone)
    }
}

impl Label {
    pub(crate) fn for_people(&self) -> String {
        self.title.as_ref().map_or_else(|| self.name.clone(), |title| format!("{title} ({})", self.name))
    }
}

impl Published {
    pub(crate) fn matches(self, cost: f64) -> bool {
        (cost - self.cost).abs() <= self.tolerance
    }
}
