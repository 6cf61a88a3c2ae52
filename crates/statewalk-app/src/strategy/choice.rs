//! A strategy by name, with its heuristic and options.

use std::fmt;

use super::options::Options;

/// What runs on an instance, as [`App::default_choice`](crate::App::default_choice) proposes it. The names are
/// those of the `list` command.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[must_use]
pub struct Choice {
    pub(crate) strategy: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) heuristic: Option<&'static str>,
    #[serde(flatten)]
    pub(crate) options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) threads: Option<usize>,
    /// Whether it prunes, if the puzzle has a dominance that the strategy takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) dominance: Option<bool>,
    #[serde(skip)]
    pub(crate) trial: Option<Trial>,
}

/// A short search that needs no preparation, and that settles an easy instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    pub(crate) strategy: &'static str,
    pub(crate) heuristic: &'static str,
    pub(crate) expansions: u64,
}

impl Choice {
    /// `strategy`, with the first heuristic that suits it and the default options.
    pub fn new(strategy: &'static str) -> Self {
        let options = Options::default();
        Self { strategy, heuristic: None, options, threads: None, dominance: None, trial: None }
    }

    /// The heuristic, for a strategy that takes one. For a strategy of your own, it is the name to report.
    pub fn heuristic(self, heuristic: &'static str) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// The weight, for `weighted-astar` and `anytime-astar`.
    pub fn weight(mut self, weight: f64) -> Self {
        self.options.weight = Some(weight);
        self
    }

    /// The width, for `beam`.
    pub fn width(mut self, width: usize) -> Self {
        self.options.width = Some(width);
        self
    }

    /// Has `solve` first try `strategy` with `heuristic` for so many `expansions`. That spares an easy instance
    /// the building of tables, or gets it a proof.
    pub fn after_trial(self, strategy: &'static str, heuristic: &'static str, expansions: u64) -> Self {
        Self { trial: (expansions > 0).then_some(Trial { strategy, heuristic, expansions }), ..self }
    }
}

/// As `weighted-astar with manhattan, weight 2`.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.strategy)?;
        self.heuristic.iter().try_for_each(|heuristic| write!(f, " with {heuristic}"))?;
        self.options.settings().try_for_each(|(_, words)| write!(f, ", {words}"))?;
        f.write_str(match self.dominance {
            Some(true) => ", pruned by dominance",
            Some(false) => ", no dominance",
            None => "",
        })?;
        self.threads.iter().try_for_each(|threads| write!(f, ", on {threads} threads"))
    }
}
