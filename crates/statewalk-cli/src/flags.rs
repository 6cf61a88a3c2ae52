//! What the flags of several puzzles share.

use statewalk_app::clap;

#[derive(clap::Args)]
pub(crate) struct Density {
    /// The share of cells that are walls, or for the robot dirty
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = share, allow_hyphen_values = true)]
    pub(crate) density: f64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.2")
}

pub(crate) fn step_cost(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u32::MAX))
}

/// The refusal of 0-1 BFS, unless every step is within its costs. `expensive_step` says which is not.
pub(crate) fn zero_one_refusal(strategy: &str, expensive_step: Option<String>) -> Option<String> {
    let expensive_step = expensive_step.filter(|_| strategy == "zero-one-bfs")?;
    Some(format!("{strategy} needs every step to cost 0 or 1, but {expensive_step}; dijkstra takes any cost"))
}

/// For [`zero_one_refusal`], where `flag` sets a step's `cost`.
pub(crate) fn expensive_step(flag: &str, cost: u32) -> Option<String> {
    (cost > 1).then(|| format!("{flag} is {cost}"))
}
