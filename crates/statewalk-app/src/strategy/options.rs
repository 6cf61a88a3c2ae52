//! The options of the general strategies.
//!
//! A new one is a variant of [`Tunable`], a field of [`Options`], and a line in `id`, `settings` and `completed`. The
//! rows of `general` say which strategies take it. Flags, refusals, JSON and the text for people follow from that.

use crate::{text, values};

pub(super) const DEFAULT_WEIGHT: f64 = 2.0;
pub(super) const DEFAULT_WIDTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tunable {
    Weight,
    Width,
    Reopening,
}

impl Tunable {
    /// The name of its field in [`Options`].
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Weight => "weight",
            Self::Width => "width",
            Self::Reopening => "no_reopen",
        }
    }
}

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

/// An option that is set.
pub(crate) struct Setting {
    pub(crate) tunable: Tunable,
    /// Its flag, without the dashes.
    pub(crate) name: &'static str,
    /// As `weight 2`.
    pub(crate) words: String,
}

impl Options {
    pub(crate) fn has_flag(id: &str) -> bool {
        <Self as clap::Args>::augment_args(clap::Command::new(""))
            .get_arguments()
            .any(|flag| flag.get_id() == id)
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = Setting> + use<> {
        let width = self.width.map(|width| format!("width {}", text::grouped(width as u64)));
        let all = [
            (Tunable::Weight, "weight", self.weight.map(|weight| format!("weight {weight}"))),
            (Tunable::Width, "width", width),
            (Tunable::Reopening, "no-reopen", self.no_reopen.then(|| "no reopening".to_owned())),
        ];
        all.into_iter().filter_map(|(tunable, name, words)| Some(Setting { tunable, name, words: words? }))
    }

    /// The options that a strategy `takes` and no others: these, or else the `usual` ones, or else the defaults.
    pub(super) fn completed(self, usual: Self, takes: &[Tunable]) -> Self {
        let takes = |tunable| takes.contains(&tunable);
        Self {
            weight: takes(Tunable::Weight).then(|| self.weight.or(usual.weight).unwrap_or(DEFAULT_WEIGHT)),
            width: takes(Tunable::Width).then(|| self.width.or(usual.width).unwrap_or(DEFAULT_WIDTH)),
            no_reopen: takes(Tunable::Reopening) && self.no_reopen,
        }
    }
}
