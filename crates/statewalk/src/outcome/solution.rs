//! A path to a goal, and what it is known to be worth.

use std::fmt;
use std::hash::Hash;

use crate::outcome::{Overestimate, Path};
use crate::problem::{Cost, Reward, ScalarCost, SearchProblem, is_cheaper};

/// What a strategy promises about its solution. A promise that rests on a heuristic holds if that heuristic never
/// overestimates. If the plan shows that it does, there is no promise: see [`Solution::overestimate`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution costs less.
    Cheapest,
    /// No solution has fewer actions.
    FewestSteps,
    /// It costs at most this factor times the cheapest.
    Bounded(f64),
    /// It is a solution, and no more is known.
    None,
    /// No solution earns more: [`Cheapest`](Self::Cheapest), for a [`Reward`](crate::Reward).
    Best,
}

impl Guarantee {
    /// The name in data: `cheapest`, `fewest-steps`, `bounded`, `none` or `best`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cheapest => "cheapest",
            Self::FewestSteps => "fewest-steps",
            Self::Bounded(_) => "bounded",
            Self::None => "none",
            Self::Best => "best",
        }
    }

    /// Whether it is [`Cheapest`](Self::Cheapest) or [`Best`](Self::Best).
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::Cheapest | Self::Best)
    }

    /// The factor of a [`Bounded`](Self::Bounded) guarantee.
    pub fn factor(self) -> Option<f64> {
        if let Self::Bounded(factor) = self { Some(factor) } else { None }
    }
}

/// In words, as "proved cheapest".
impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cheapest => f.write_str("proved cheapest"),
            Self::Best => f.write_str("proved best"),
            Self::FewestSteps => f.write_str("proved to have the fewest steps"),
            Self::Bounded(factor) => {
                write!(f, "at most {} times the cheapest", rounded_up(*factor, 1000.0))
            }
            Self::None => f.write_str("not proved optimal"),
        }
    }
}

/// `factor` in so many `parts` of one, rounded up so that a guarantee stays true. `ceil` would make 1.101 of 1.1.
pub(crate) fn rounded_up(factor: f64, parts: f64) -> f64 {
    let nearest = (factor * parts).round();
    (if nearest / parts < factor { nearest + 1.0 } else { nearest }) / parts
}

/// A path from a start to a goal, with its [`Guarantee`]. `S`, `A` and `C` are the problem's state, action and cost.
#[derive(Clone, Debug)]
pub struct Solution<S, A, C> {
    pub(crate) path: Path<S, A, C>,
    pub(crate) guarantee: Guarantee,
}

/// The [`Solution`] of problem `P`.
pub type SolutionOf<P> =
    Solution<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

impl<S, A, C: Cost> Solution<S, A, C> {
    /// For strategies: declares that `path` leads from a start to a goal. For rewards, `Cheapest` becomes `Best`.
    pub fn new(path: Path<S, A, C>, guarantee: Guarantee) -> Self {
        let is_best = C::IS_REWARD && guarantee == Guarantee::Cheapest;
        let guarantee = if is_best { Guarantee::Best } else { guarantee };
        Self { guarantee: if path.overestimate.is_some() { Guarantee::None } else { guarantee }, path }
    }

    /// A state whose estimate this plan, or an earlier one of the same search, has shown to be too high.
    pub fn overestimate(&self) -> Option<&Overestimate<S, C>> {
        self.path.overestimate.as_deref()
    }

    /// Takes the place of the `best` solution of the same search, unless that is better. An overestimate in either counts.
    #[inline]
    pub(crate) fn join(self, best: &mut Option<Self>) -> &Self {
        let Some(kept) = best else { return best.insert(self) };
        let other = if is_cheaper(kept.cost(), self.cost()) { self } else { std::mem::replace(kept, self) };
        if kept.path.overestimate.is_none() {
            kept.path.overestimate = other.path.overestimate;
        }
        if kept.path.overestimate.is_some() {
            kept.guarantee = Guarantee::None;
        }
        kept
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.path.cost()
    }

    /// The plan.
    pub fn actions(&self) -> &[A] {
        self.path.actions()
    }

    /// The states from the start to the goal: one more than there are actions.
    pub fn states(&self) -> &[S] {
        self.path.states()
    }

    /// What the solution is known to be worth.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The path alone.
    pub fn path(&self) -> &Path<S, A, C> {
        &self.path
    }

    /// The path alone, without a copy.
    pub fn into_path(self) -> Path<S, A, C> {
        self.path
    }
}

impl<S, A, T: ScalarCost> Solution<S, A, Reward<T>> {
    /// The sum of the steps' rewards.
    pub fn value(&self) -> T {
        self.cost().0
    }
}

/// As "cost 8 in 8 steps, proved cheapest". A precision applies to the cost.
impl<S: Hash, A, C: Cost + fmt::Debug> fmt::Display for Solution<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overestimate = self.path.overestimate.as_deref().map(|it| it as _);
        write_solution((&self.cost(), C::IS_REWARD), self.actions().len(), self.guarantee, overestimate, f)
    }
}

/// It is not generic, so that it is compiled once.
fn write_solution(
    (cost, is_reward): (&dyn fmt::Debug, bool),
    steps: usize,
    guarantee: Guarantee,
    overestimate: Option<&dyn fmt::Display>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str(if is_reward { "value " } else { "cost " })?;
    write_cost(cost, f)?;
    write!(f, " in {steps} {}, {guarantee}", if steps == 1 { "step" } else { "steps" })?;
    overestimate.map_or(Ok(()), |overestimate| write!(f, ": {overestimate}"))
}

/// By `Debug`, since tuples and durations have no `Display`.
pub(crate) fn write_cost(cost: &dyn fmt::Debug, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match f.precision() {
        Some(digits) => write!(f, "{cost:.digits$?}"),
        None => write!(f, "{cost:?}"),
    }
}
