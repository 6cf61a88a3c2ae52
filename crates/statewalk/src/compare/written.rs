//! A cost of any type as text, so that the code which shows a report is compiled once for all of them.

use std::fmt::{self, Debug};

use super::text;
use crate::problem::ScalarCost;

/// A cost that has been written out, from [`Report::written`](super::Report::written). It displays as tables show it.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenCost {
    exact: String,
    short: String,
    number: Option<f64>,
}

impl WrittenCost {
    /// A cost that is one number.
    pub fn of(cost: impl ScalarCost + Debug) -> Self {
        Self::of_number(&cost, cost.to_f64())
    }

    fn of_number(cost: &dyn Debug, number: f64) -> Self {
        let exact = format!("{cost:?}");
        // A cost with a unit, such as a `Duration`, rounds itself.
        let rounded =
            Some(format!("{cost:.3?}")).filter(|it| it.len() < exact.len() && it.parse::<f64>().is_err());
        Self { short: rounded.unwrap_or_else(|| text::cost(&exact)), exact, number: Some(number) }
    }

    pub(super) fn of_text(text: String) -> Self {
        Self { short: text.clone(), exact: text, number: None }
    }

    /// The text with every digit, for data.
    pub fn exact(&self) -> &str {
        &self.exact
    }

    /// Its value, if the cost is one number.
    pub fn number(&self) -> Option<f64> {
        self.number
    }
}

impl fmt::Display for WrittenCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.short)
    }
}

/// A cost that may be one number: a [`ScalarCost`], or a [`WrittenCost`].
pub trait MaybeScalar: Clone {
    fn as_number(&self) -> Option<f64>;
}

impl<C: ScalarCost> MaybeScalar for C {
    fn as_number(&self) -> Option<f64> {
        Some(self.to_f64())
    }
}

impl MaybeScalar for WrittenCost {
    fn as_number(&self) -> Option<f64> {
        self.number
    }
}
