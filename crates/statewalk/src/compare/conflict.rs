//! Finds claims that another strategy's solution disproves.

use std::fmt;

use super::Row;
use super::row::Measures;
use crate::outcome::{Guarantee, Status};
use crate::problem::{Cost, is_cheaper};

/// The claim that was disproved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConflictKind {
    /// That there is no solution.
    Unsolvable,
    /// That its solution is the cheapest.
    Cheapest,
    /// That its solution has the fewest steps.
    FewestSteps,
    /// That its solution is within a factor of the cheapest.
    Bounded,
    /// That no solution is below its [lower bound](Row::lower_bound).
    LowerBound,
    /// That its heuristic never overestimates. Its own plan refutes that, and another's is better.
    Admissible,
}

impl ConflictKind {
    /// The name in data: `unsolvable`, `cheapest`, `fewest-steps`, `bounded`, `lower-bound` or `admissible`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Cheapest => "cheapest",
            Self::FewestSteps => "fewest-steps",
            Self::Bounded => "bounded",
            Self::LowerBound => "lower-bound",
            Self::Admissible => "admissible",
        }
    }
}

/// A row's claim, and the strategy whose solution disproves it.
///
/// The usual cause is a heuristic that overestimates. Others are predecessors that do not mirror the
/// successors, and a fault in a strategy of your own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    kind: ConflictKind,
    disproved_by: String,
    is_reward: bool,
}

impl Conflict {
    /// What was claimed.
    pub fn kind(&self) -> ConflictKind {
        self.kind
    }

    /// The name of the strategy that disproves it.
    pub fn disproved_by(&self) -> &str {
        &self.disproved_by
    }

    /// The first of `rivals`, the rows of the same instance, that disproves `row`.
    pub(super) fn find<C: Cost>(row: &Row<C>, rivals: &[Row<C>]) -> Option<Self> {
        rivals.iter().find_map(|rival| {
            let kind = disproved_claim(row, (rival.cost()?, rival.steps()?))?;
            Some(Self { kind, disproved_by: rival.strategy().to_owned(), is_reward: C::IS_REWARD })
        })
    }
}

fn disproved_claim<C: Cost>(row: &Row<C>, (rival, rival_steps): (C, usize)) -> Option<ConflictKind> {
    let by_bound =
        row.lower_bound().filter(|&bound| is_cheaper(rival, bound)).map(|_| ConflictKind::LowerBound);
    let Some((cost, Measures { steps, guarantee, is_refuted })) = row.cost().zip(row.facts.measures) else {
        return (row.status() == Some(Status::Unsolvable)).then_some(ConflictKind::Unsolvable).or(by_bound);
    };
    match guarantee {
        Guarantee::Cheapest | Guarantee::Best if is_cheaper(rival, cost) => Some(ConflictKind::Cheapest),
        Guarantee::FewestSteps if rival_steps < steps => Some(ConflictKind::FewestSteps),
        Guarantee::Bounded(factor) if exceeds(cost, factor, rival) => Some(ConflictKind::Bounded),
        _ if is_refuted && is_cheaper(rival, cost) => Some(ConflictKind::Admissible),
        _ => by_bound,
    }
}

/// Whether `cost` is surely above `factor` times `rival`. Not every cost can be scaled, but all can be
/// added, so this rounds the factor up to the finest fraction whose multiples fit the type.
fn exceeds<C: Cost>(cost: C, factor: f64, rival: C) -> bool {
    let by_fraction = |denominator: u64| {
        let numerator = Some((factor * denominator as f64).ceil()).filter(|&n| n < u64::MAX as f64)?;
        Some(is_cheaper(times(rival, numerator as u64)?, times(cost, denominator)?))
    };
    [1024, 32, 2, 1].into_iter().find_map(by_fraction).unwrap_or(false)
}

fn times<C: Cost>(cost: C, count: u64) -> Option<C> {
    (0..u64::BITS).rev().try_fold(C::zero(), |sum, bit| {
        sum.checked_add(sum)?.checked_add(if count >> bit & 1 == 1 { cost } else { C::zero() })
    })
}

/// In words that follow the strategy's name, as "claims the cheapest plan, but dijkstra found a cheaper one".
impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, proof) = match self.kind {
            ConflictKind::Unsolvable => ("claims that there is no plan, but", "one"),
            ConflictKind::Cheapest if self.is_reward => ("claims the best plan, but", "a better one"),
            ConflictKind::Cheapest => ("claims the cheapest plan, but", "a cheaper one"),
            ConflictKind::FewestSteps => ("claims the fewest steps, but", "fewer"),
            ConflictKind::Bounded => {
                ("claims to be within a factor of the cheapest, but", "a plan that is cheaper by more")
            }
            ConflictKind::LowerBound if self.is_reward => {
                ("claims an upper bound on the value, but", "a plan above it")
            }
            ConflictKind::LowerBound => ("claims a lower bound on the cost, but", "a plan below it"),
            ConflictKind::Admissible => ("has a heuristic that overestimates, and", "a better plan"),
        };
        write!(f, "{fault} {} found {proof}", self.disproved_by)
    }
}
