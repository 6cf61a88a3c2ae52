//! A cost of any type, as the number that is printed.

use std::fmt;

use statewalk::ScalarCost;
use statewalk::compare::WrittenCost;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Figure {
    Whole(u128),
    Negative(i128),
    Real(f64),
}

impl Figure {
    /// A number's own digits are kept, since `to_f64` would round a large integer and lengthen an `f32`.
    pub(crate) fn of(cost: impl ScalarCost + fmt::Debug) -> Self {
        Self::of_written(WrittenCost::of(cost))
    }

    pub(crate) fn of_written(cost: WrittenCost) -> Self {
        let digits = cost.exact();
        let whole = digits.parse().map(Self::Whole).or_else(|_| digits.parse().map(Self::Negative));
        whole.unwrap_or_else(|_| Self::Real(digits.parse().ok().or(cost.number()).unwrap_or(f64::NAN)))
    }

    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Negative(number) => number as f64,
            Self::Real(number) => number,
        }
    }
}

/// With every digit.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Negative(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_kind_of_cost_keeps_its_digits() {
        let figures = [
            Figure::of(u64::MAX),
            Figure::of(0.1_f32),
            Figure::of(3.0),
            Figure::of(Duration::from_millis(1500)),
        ];
        assert_eq!(serde_json::to_string(&figures).unwrap(), "[18446744073709551615,0.1,3.0,1.5]");
    }

    #[test]
    fn a_loss_keeps_its_sign() {
        let figures = [Figure::of(statewalk::Reward(-1234)), Figure::of(statewalk::Reward(-2.0))];
        assert_eq!(serde_json::to_string(&figures).unwrap(), "[-1234,-2.0]");
        assert_eq!(figures.map(crate::text::cost), ["-1,234", "-2"]);
    }
}
