//! The evidence that a plan gives against a heuristic.

use std::fmt;
use std::hash::Hash;

use crate::problem::{Cost, name_of};

/// A state on a plan whose estimate is above what the plan itself costs from there. The heuristic is then not
/// admissible, so the search has proved nothing. For [rewards](crate::Reward), the estimate is below what the plan earns.
#[derive(Clone, Debug, PartialEq)]
pub struct Overestimate<S, C> {
    pub(crate) state: S,
    pub(crate) estimate: Option<C>,
    pub(crate) actual: C,
    /// Whether it is the estimate from the start, of a bidirectional search.
    pub(crate) is_backward: bool,
}

impl<S, C: Cost> Overestimate<S, C> {
    /// The state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Its estimate, or `None` if the heuristic said that no plan passes through it.
    pub fn estimate(&self) -> Option<C> {
        self.estimate
    }

    /// The cost of the part of the plan that the heuristic estimated.
    pub fn actual(&self) -> C {
        self.actual
    }

    /// The sentence that `Display` prints, with `name` for the state.
    pub fn describe(&self, name: impl fmt::Display) -> String
    where
        C: fmt::Debug,
    {
        let estimate = self.estimate.as_ref().map(|it| it as _);
        sentence(&name, estimate, &self.actual, (C::IS_REWARD, self.is_backward))
    }
}

/// It is not generic, so that it is compiled once.
fn sentence(
    name: &dyn fmt::Display,
    estimate: Option<&dyn fmt::Debug>,
    actual: &dyn fmt::Debug,
    (is_reward, is_backward): (bool, bool),
) -> String {
    let claim = estimate.map_or("rules out".into(), |it| format!("gives {it:?} for"));
    let direction = if is_backward { "to" } else { "from" };
    let total = if is_reward { "earns" } else { "costs only" };
    format!("the heuristic {claim} the state {name}, but a plan {total} {actual:?} {direction} there")
}

/// Names the state by the fields that it hashes, since it need not be `Debug`.
impl<S: Hash, C: Cost + fmt::Debug> fmt::Display for Overestimate<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(name_of(&self.state)))
    }
}
