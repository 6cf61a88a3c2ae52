//! Says which strategy to choose: the fastest that proves its answer, the smallest, and what giving up the proof buys.

use std::time::Duration;

use indexmap::IndexMap;

use super::text::{bytes, counted, grouped, listed, printable, time};
use super::{Report, WrittenCost};
use crate::outcome::{Guarantee, Status, StopReason};

type Row = super::Row<WrittenCost>;

/// Fewer runs than this have no spread to speak of, so their time counts as uncertain by `LONE_RUN_DOUBT` of itself.
const ENOUGH_RUNS: usize = 4;
const LONE_RUN_DOUBT: f64 = 0.1;
/// Runs in a row can agree more closely than the same search does from one minute to the next.
const LEAST_DOUBT: f64 = 0.02;
const MOST_NAMES: usize = 5;

impl Report<WrittenCost> {
    /// The conclusion in a few sentences: the fastest strategy that proves its answer, the one of those that needs the
    /// least memory, what giving up the proof would buy, and what was stopped. Times that are within their spreads of each
    /// other count as equal. It is text for people, and is empty for a report with no rows.
    pub fn verdict(&self) -> Vec<String> {
        let instances: Vec<&[Row]> = self.instances().collect();
        let strategies: Vec<&str> = self.summaries().iter().map(|summary| summary.strategy()).collect();
        let mut sentences = match Proved::most(&instances, &strategies) {
            Some(proved) => proved.sentences(&strategies),
            None => Vec::from_iter(unproved(&instances)),
        };
        sentences.extend(stops(&instances));
        let is_disproved =
            |name: &&str| self.rows().any(|it| it.strategy() == *name && it.conflict().is_some());
        let disproved: Vec<&str> = strategies.iter().copied().filter(is_disproved).collect();
        if !disproved.is_empty() {
            sentences.push(format!("Another plan disproves the claim of {}.", names(&disproved)));
        }
        sentences.iter().map(|sentence| printable(sentence).into_owned()).collect()
    }
}

/// What a strategy must show to count as proving its answer. The second counts only where none shows the first.
#[derive(Clone, Copy, PartialEq)]
enum Proof {
    Optimal,
    FewestSteps,
}

impl Proof {
    fn is_in(self, row: &Row) -> bool {
        let holds = |guarantee: Guarantee| match self {
            Self::Optimal => guarantee.is_optimal(),
            Self::FewestSteps => guarantee == Guarantee::FewestSteps,
        };
        row.conflict().is_none()
            && (row.status() == Some(Status::Unsolvable) || row.guarantee().is_some_and(holds))
    }
}

/// The instances of the strategy that proved the most. Strategies are compared on these alone, so that no stopped search
/// is in a total.
struct Proved<'r> {
    proof: Proof,
    instances: Vec<&'r [Row]>,
    out_of: usize,
}

/// One strategy's work on those instances.
struct Effort<'r> {
    strategy: &'r str,
    rows: Vec<&'r Row>,
    seconds: f64,
    doubt: f64,
    peak_bytes: u64,
}

impl<'r> Effort<'r> {
    /// `None` unless it ran to its end on all of `instances`.
    fn of(strategy: &'r str, instances: &[&'r [Row]]) -> Option<Self> {
        let has_ended = |row: &&Row| {
            matches!(row.status(), Some(Status::Solved | Status::Unsolvable)) && row.conflict().is_none()
        };
        let rows: Vec<&Row> =
            instances.iter().map(|rows| row_of(rows, strategy).filter(has_ended)).collect::<Option<_>>()?;
        let seconds = |row: &&Row| row.stats().elapsed().as_secs_f64();
        let doubt = |row: &&Row| {
            let share = if row.runs() < ENOUGH_RUNS { LONE_RUN_DOUBT } else { LEAST_DOUBT };
            row.spread().as_secs_f64().max(share * seconds(row))
        };
        Some(Self {
            strategy,
            seconds: rows.iter().map(seconds).sum(),
            doubt: rows.iter().map(doubt).sum(),
            peak_bytes: rows.iter().map(|row| row.stats().peak_bytes()).max()?,
            rows,
        })
    }

    fn is_surely_faster_than(&self, other: &Self) -> bool {
        self.seconds + self.doubt < other.seconds - other.doubt
    }

    fn ties_the_best(&self) -> bool {
        self.rows.iter().all(|row| row.is_best() || row.cost().is_none())
    }

    /// As `greedy is 3.2 times as fast, at a cost 4.1% higher`.
    fn against(&self, prover: &Self) -> String {
        let (ratio, is_reward) = (prover.seconds / self.seconds.max(1e-9), self.rows[0].is_reward());
        let decimals = usize::from(ratio < 9.95) + usize::from(ratio < 1.1);
        let ratio = grouped(format!("{ratio:.decimals$}"));
        let (total, worse) = if is_reward { ("value", "lower") } else { ("cost", "higher") };
        let gaps: Vec<f64> = self.rows.iter().filter_map(|row| row.gap()).collect();
        let mean = if gaps.len() > 1 { " on average" } else { "" };
        let price = match 100.0 * gaps.iter().sum::<f64>() / gaps.len() as f64 {
            _ if self.ties_the_best() => format!("the same {total}"),
            ..0.05 => format!("a {total} under 0.1% {worse}{mean}"),
            percent if percent.is_finite() => {
                format!("a {total} {}% {worse}{mean}", grouped(format!("{percent:.1}")))
            }
            _ => format!("a {worse} {total}"),
        };
        let speed = format!("{} is {ratio} times as fast", self.strategy);
        if self.rows.iter().any(|row| row.cost().is_some()) { format!("{speed}, at {price}") } else { speed }
    }
}

impl<'r> Proved<'r> {
    fn most(instances: &[&'r [Row]], strategies: &[&str]) -> Option<Self> {
        let by = |proof: Proof| {
            let proved_by = |strategy: &&str| -> Vec<&[Row]> {
                let is_proved = |rows: &&[Row]| row_of(rows, strategy).is_some_and(|row| proof.is_in(row));
                instances.iter().copied().filter(is_proved).collect()
            };
            let most = strategies.iter().rev().map(proved_by).max_by_key(Vec::len)?;
            (!most.is_empty()).then_some(Self { proof, instances: most, out_of: instances.len() })
        };
        let has_plans = |proved: &Self| proved.instances.iter().any(|rows| rows[0].best_cost().is_some());
        by(Proof::Optimal).filter(has_plans).or_else(|| by(Proof::FewestSteps))
    }

    fn sentences(&self, strategies: &[&'r str]) -> Vec<String> {
        let mut efforts: Vec<_> =
            strategies.iter().filter_map(|name| Effort::of(name, &self.instances)).collect();
        efforts.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (provers, others): (Vec<_>, Vec<_>) =
            efforts.iter().partition(|it| it.rows.iter().all(|row| self.proof.is_in(row)));
        let Some(&fastest) = provers.first() else { return Vec::new() };
        let mut sentences = vec![self.of_provers(&provers)];
        let faster: Vec<_> = others.iter().filter(|other| other.is_surely_faster_than(fastest)).collect();
        if let Some(quickest) = faster.first() {
            let as_good = faster.iter().find(|it| it.ties_the_best()).filter(|_| !quickest.ties_the_best());
            let second = as_good.map(|it| format!("; {}", it.against(fastest))).unwrap_or_default();
            sentences.push(format!("Without that proof, {}{second}.", quickest.against(fastest)));
        } else if !others.is_empty() {
            sentences.push("Giving up the proof saves no time beyond the spread.".to_owned());
        }
        sentences
    }

    /// `provers` has the fastest first.
    fn of_provers(&self, provers: &[&Effort<'_>]) -> String {
        let (first, claim) = (provers[0], self.claim(provers[0].rows[0]));
        let seconds = self.time(first.seconds);
        let least = provers.iter().map(|it| it.peak_bytes).min().unwrap_or(0);
        if provers.len() == 1 {
            return format!("Only {} proves {claim}, in {seconds} and {}.", first.strategy, bytes(least));
        }
        let those = |test: &dyn Fn(&Effort<'_>) -> bool| {
            Vec::from_iter(provers.iter().filter(|it| test(it)).map(|it| it.strategy))
        };
        let (fastest, smallest) =
            (those(&|it| !first.is_surely_faster_than(it)), those(&|it| it.peak_bytes == least));
        let speed = match fastest[..] {
            [only] => format!("{only} is the fastest to prove {claim}, in {seconds}"),
            _ => {
                let tied = provers.iter().filter(|it| fastest.contains(&it.strategy));
                let to = self.time(tied.map(|it| it.seconds).fold(0.0, f64::max));
                let (tied, from) = (names(&fastest), time(Duration::from_secs_f64(first.seconds)));
                format!("{tied} prove {claim} fastest, in {from} to {to}, a difference within their spread")
            }
        };
        let (least, named) = (bytes(least), names(&smallest));
        match smallest.len() {
            count if count == provers.len() => format!("{speed}; all that prove it need {least}."),
            1 if smallest == fastest => format!("{speed}, and does so in the least memory, {least}."),
            1 => format!("{speed}; {named} does so in the least memory, {least}."),
            _ => format!("{speed}; {named} do so in the least memory, {least}."),
        }
    }

    fn time(&self, seconds: f64) -> String {
        time(Duration::from_secs_f64(seconds)) + if self.instances.len() > 1 { " in all" } else { "" }
    }

    /// What is proved, as in `the cheapest plan (cost 19)`. `row` proves it on the first instance.
    fn claim(&self, row: &Row) -> String {
        let (best, total) = if row.is_reward() { ("best", "value") } else { ("cheapest", "cost") };
        let all = counted(self.out_of, "instance");
        let share = format!("{} of the {all}", grouped(self.instances.len()));
        let scope = if self.instances.len() == self.out_of { format!("all {all}") } else { share };
        let has_plans = self.instances.iter().any(|rows| rows[0].best_cost().is_some());
        let is_unsolvable = |rows: &&[Row]| rows.iter().any(|row| row.status() == Some(Status::Unsolvable));
        let or_none =
            if self.instances.iter().any(is_unsolvable) { ", or that there is no plan," } else { "" };
        match (self.proof, row.cost().zip(row.steps())) {
            _ if self.out_of > 1 && !has_plans => format!("that there is no plan on {scope}"),
            (Proof::Optimal, _) if self.out_of > 1 => format!("the {best} plan{or_none} on {scope}"),
            (Proof::FewestSteps, _) if self.out_of > 1 => format!("the fewest steps{or_none} on {scope}"),
            (_, None) => "that there is no plan".to_owned(),
            (Proof::Optimal, Some((cost, _))) => format!("the {best} plan ({total} {cost})"),
            (Proof::FewestSteps, Some((_, steps))) => format!("the fewest steps ({})", grouped(steps)),
        }
    }
}

fn row_of<'r>(rows: &'r [Row], strategy: &str) -> Option<&'r Row> {
    rows.iter().find(|row| row.strategy() == strategy)
}

/// What is known where nothing is proved.
fn unproved(instances: &[&[Row]]) -> Option<String> {
    let first = instances.first()?.first()?;
    let mut wins = IndexMap::<&str, usize>::new();
    for row in instances.iter().copied().flatten().filter(|row| row.is_best()) {
        *wins.entry(row.strategy()).or_default() += 1;
    }
    let Some(&most) = wins.values().max() else { return Some("No strategy found a plan.".to_owned()) };
    let winners =
        names(&Vec::from_iter(wins.iter().filter(|&(_, &count)| count == most).map(|(&name, _)| name)));
    let (total, limit) = if first.is_reward() { ("value", "earns more") } else { ("cost", "costs less") };
    let found = match (instances, first.best_cost()) {
        ([rows], Some(best)) => {
            let bound = tightest_bound(rows).map(|bound| format!(", and no plan {limit} than {bound}"));
            format!("of {total} {best}, from {winners}{}", bound.unwrap_or_default())
        }
        _ => {
            format!("that of {winners} on {} of the {}", grouped(most), counted(instances.len(), "instance"))
        }
    };
    Some(format!("No strategy proved its answer. The best plan found is {found}."))
}

fn tightest_bound(rows: &[Row]) -> Option<WrittenCost> {
    let sign = if rows[0].is_reward() { -1.0 } else { 1.0 };
    let bounds = rows.iter().filter(|row| row.conflict().is_none()).filter_map(Row::informative_bound);
    let numbered = bounds.filter_map(|bound| Some((sign * bound.number()?, bound)));
    numbered.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bound)| bound)
}

/// A sentence for each reason that stopped a search.
fn stops(instances: &[&[Row]]) -> Vec<String> {
    let mut stops = IndexMap::<StopReason, IndexMap<&str, usize>>::new();
    for row in instances.iter().copied().flatten() {
        if let Some(reason) = row.status().and_then(Status::stop_reason) {
            *stops.entry(reason).or_default().entry(row.strategy()).or_default() += 1;
        }
    }
    let sentence = |(reason, counts): (StopReason, IndexMap<&str, usize>)| {
        let mut by_count = IndexMap::<usize, Vec<&str>>::new();
        counts.into_iter().for_each(|(name, count)| by_count.entry(count).or_default().push(name));
        let group = |(count, names): (usize, Vec<&str>)| match instances.len() {
            1 => listed(names, "and"),
            _ => format!("{} on {}", listed(names, "and"), counted(count, "instance")),
        };
        let stopped = by_count.into_iter().map(group).collect::<Vec<_>>().join("; ");
        match reason {
            StopReason::Expansions => format!("The limit on expansions stopped {stopped}."),
            StopReason::Time => format!("The time limit stopped {stopped}."),
            StopReason::Memory | StopReason::Capacity => format!("A lack of memory stopped {stopped}."),
            StopReason::Cancelled => format!("An interrupt stopped {stopped}."),
            StopReason::Incomplete => format!("Skipping states left {stopped} without an answer."),
            StopReason::Depth => format!("The limit on depth stopped {stopped}."),
            StopReason::Bound => format!("No plan beat the given bound under {stopped}."),
        }
    };
    stops.into_iter().map(sentence).collect()
}

fn names(all: &[&str]) -> String {
    let rest = (all.len() > MOST_NAMES).then(|| counted(all.len() - MOST_NAMES + 1, "other"));
    let shown = if rest.is_some() { MOST_NAMES - 1 } else { all.len() };
    listed(all[..shown].iter().copied().chain(rest.as_deref()), "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_within_their_spreads_are_not_told_apart() {
        let effort =
            |strategy, seconds| Effort { strategy, rows: Vec::new(), seconds, doubt: 0.1, peak_bytes: 0 };
        let [first, near, far] = [effort("first", 1.0), effort("near", 1.15), effort("far", 1.25)];
        assert!(!first.is_surely_faster_than(&near) && first.is_surely_faster_than(&far));
    }
}
