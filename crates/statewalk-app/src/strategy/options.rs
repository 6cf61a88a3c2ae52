//! The options of the general strategies.
//!
//! A new one is a field of [`Options`], and a line in `settings` and in `completed`. The rows of `general` say which
//! strategies take it. Flags, refusals, JSON and the text for people follow from that.

use super::catalogue::Strategy;
use crate::{text, values};

pub(super) const DEFAULT_WEIGHT: f64 = 2.0;
pub(super) const DEFAULT_WIDTH: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args, serde::Serialize)]
pub(crate) struct Options {
    /// For weighted-astar and anytime-astar: how far above the cheapest a plan may be [default: 2]
    #[arg(long, value_name = "FACTOR", value_parser = values::weight, allow_hyphen_values = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) weight: Option<f64>,
    /// For beam: the states kept of each layer [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::width, allow_hyphen_values = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) width: Option<usize>,
    /// For weighted-astar: expand no state twice; the guarantee then needs a consistent heuristic
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) no_reopen: bool,
}

impl Options {
    pub(crate) fn has_flag(id: &str) -> bool {
        <Self as clap::Args>::augment_args(clap::Command::new(""))
            .get_arguments()
            .any(|flag| flag.get_id() == id)
    }

    /// Each option that is set: its flag without the dashes, and its words, such as `weight 2`.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let weight = self.weight.map(|weight| ("weight", format!("weight {weight}")));
        let width = self.width.map(|width| ("width", format!("width {}", text::grouped(width))));
        let reopening = self.no_reopen.then(|| ("no-reopen", "no reopening".to_owned()));
        [weight, width, reopening].into_iter().flatten()
    }

    /// The options that `strategy` takes and no others: these, or else the `usual` ones, or else the defaults.
    pub(super) fn completed(self, usual: Self, strategy: &Strategy) -> Self {
        let takes = |flag| strategy.takes(flag);
        Self {
            weight: takes("weight").then(|| self.weight.or(usual.weight).unwrap_or(DEFAULT_WEIGHT)),
            width: takes("width").then(|| self.width.or(usual.width).unwrap_or(DEFAULT_WIDTH)),
            no_reopen: takes("no-reopen") && self.no_reopen,
        }
    }
}
