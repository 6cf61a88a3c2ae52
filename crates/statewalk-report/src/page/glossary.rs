//! What the columns of the tables mean.

use statewalk::compare::Table;

type Meanings = &'static [(&'static str, &'static str)];

pub(super) const OF_AN_INSTANCE: Meanings = &[
    (
        "guarantee",
        "What the strategy promises of its plan: that it is the cheapest, that it has the fewest steps, that its \
         cost is within a factor of the cheapest, or none of these.",
    ),
    ("value", "What the plan earns. Higher is better."),
    ("bound", "What a stopped search has proved: no plan costs less."),
    (
        "gap",
        "How far the cost is above the lowest that any strategy found, which need not be the cheapest there is.",
    ),
    ("expanded", "The states whose successors were listed."),
    ("generated", "The successors that were listed."),
    ("memory", "The search's peak, without the puzzle or the heuristic's tables."),
    ("time", "A short search is repeated, and this is the median."),
    ("spread", "How much those times varied: their interquartile range, as a share of the median."),
    ("setup", "The time to build the strategy, which is no part of the search's time."),
];

pub(super) const OF_THE_SUMMARY: Meanings = &[
    ("stopped", "The instances on which it ended with no final answer, as at a limit."),
    ("conflicts", "The instances on which another strategy's plan disproved its claim."),
    (
        "best",
        "The instances on which no strategy found a lower cost. That cost need not be the cheapest there is.",
    ),
    ("mean gap", "How far its cost was above the lowest found, on average, where it had a plan."),
    ("expanded", "The total, as is the time. Both flatter a strategy that was often stopped."),
    ("memory", "The highest peak."),
];

/// Where a reward is maximised, these take the place of the meanings above.
const OF_REWARDS: Meanings = &[
    ("bound", "What a stopped search has proved: no plan earns more."),
    (
        "guarantee",
        "What the strategy promises of its plan: that it is the best, that it has the fewest steps, or neither.",
    ),
    (
        "gap",
        "How far the value is below the highest that any strategy found, which need not be the best there is.",
    ),
    (
        "best",
        "The instances on which no strategy found a higher value. That value need not be the best there is.",
    ),
    ("mean gap", "How far its value was below the highest found, on average, where it had a plan."),
];

/// Those of `meanings` whose column is in any of `tables`.
pub(super) fn used(
    meanings: Meanings,
    tables: &[&Table],
    is_reward: bool,
) -> Vec<(&'static str, &'static str)> {
    let is_used =
        |heading| tables.iter().flat_map(|table| table.columns()).any(|column| column.heading() == heading);
    let reworded = |usual: &(&'static str, &'static str)| {
        *OF_REWARDS.iter().find(|other| is_reward && other.0 == usual.0).unwrap_or(usual)
    };
    meanings.iter().filter(|&&(heading, _)| is_used(heading)).map(reworded).collect()
}
