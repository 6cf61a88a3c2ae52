//! What a step can cost: the integers, the floats, tuples of costs, and users' own types.

use std::time::Duration;

/// A quantity that is added up along a path, and of which less is better.
///
/// Valid costs must be totally ordered, and adding one must never make a sum smaller. Tuples compare by
/// their first member, then by the next: `(tolls, metres)` finds the shortest of the cheapest routes.
///
/// Floats tie within a relative tolerance, 1e-9 for `f64` and 1e-5 for `f32`, and "cheapest" means that the
/// whole plan is cheapest within it. An infinite cost counts as an overflow, so leave out a step that cannot
/// be taken.
///
/// In a tuple, floats that differ by rounding noise alone (5e-11 for `f64`, 1e-6 for `f32`) count as equal, so
/// that the next member decides. Each state at which it does may cost the float that much.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a step",
    note = "use an integer, a float or a tuple of them, or implement `Cost` for `{Self}`"
)]
pub trait Cost: Copy + PartialOrd + 'static {
    /// Whether this is a [`Reward`](crate::Reward), for code that words a result or cannot maximise.
    const IS_REWARD: bool = false;

    /// The cost of doing nothing.
    fn zero() -> Self;

    /// The sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether this can be a cost or an estimate: not negative, and not NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::zero()
    }

    /// Whether this comes before `other` in a search's order. That is `<`, except that the rounding noise in a
    /// tuple's float leaves the choice to its next member.
    #[inline]
    fn precedes(self, other: Self) -> bool {
        self < other
    }

    /// The cost as a whole number, if it is exactly one that fits.
    /// [`ZeroOneBfs`](crate::strategy::ZeroOneBfs) recognises 1 by it.
    #[inline]
    fn as_small_integer(self) -> Option<u32> {
        None
    }

    /// A number that never falls as a valid cost rises. Queues put costs in buckets by it, and compare
    /// only those that share one. The default puts all in one bucket, which is right but slower.
    #[inline]
    fn sort_key(self) -> u64 {
        0
    }

    /// Whether the two differ by no more than rounding error.
    #[inline]
    fn ties(self, other: Self) -> bool {
        self == other
    }

    /// The cost without its rounding error, so that a queue sees costs that tie as equal.
    /// The result must tie with `self`, and rounding must keep the order.
    #[inline]
    fn rounded(self) -> Self {
        self
    }

    /// The bound on the plans through a state of this cost, or `None` if all of them overflow.
    #[doc(hidden)]
    #[inline]
    fn with_estimate(self, estimate: Self) -> Option<Self> {
        self.checked_add(estimate)
    }

    /// Whether this is one of the standard floats, or a tuple that holds one.
    #[doc(hidden)]
    const HAS_FLOATS: bool = false;

    /// Whether its sums are those of the numbers from `as_small_integer`. A user's own need not be.
    #[doc(hidden)]
    const IS_INTEGER: bool = false;

    /// The way back from `as_small_integer`, if it `IS_INTEGER`.
    #[doc(hidden)]
    fn from_small_integer(_number: u32) -> Self {
        Self::zero()
    }

    /// Whether the two differ by so little of `scale` that it can be rounding noise. The share is well below
    /// the tolerance, which must also cover `rounded`.
    #[doc(hidden)]
    #[inline]
    fn is_near(self, other: Self, _scale: Self) -> bool {
        self == other
    }
}

/// A cost that is a single number, as gaps and charts need.
#[diagnostic::on_unimplemented(
    message = "the cost `{Self}` is not a single number",
    label = "this needs a cost that is a single number",
    note = "use an integer or a float as the cost, or implement `ScalarCost` for `{Self}`"
)]
pub trait ScalarCost: Cost {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// The cost times `factor`. Whole numbers round down, and stop at their largest value.
    fn scaled(self, factor: f64) -> Self;
}

/// A cost that a weight can multiply, as weighted and anytime A* need: a [`ScalarCost`], or a tuple of such costs. A
/// tuple's factor speaks of its first member.
#[diagnostic::on_unimplemented(
    message = "the cost `{Self}` cannot be scaled",
    label = "a weight must multiply it",
    note = "use an integer, a float or a tuple of them as the cost, or implement `ScalarCost` for `{Self}`"
)]
pub trait Scalable: Cost {
    /// The cost times `factor`, as by [`ScalarCost::scaled`].
    fn times(self, factor: f64) -> Self;

    /// The number of which a factor speaks.
    fn magnitude(self) -> f64;
}

#[diagnostic::do_not_recommend]
impl<C: ScalarCost> Scalable for C {
    #[inline]
    fn times(self, factor: f64) -> Self {
        self.scaled(factor)
    }

    fn magnitude(self) -> f64 {
        self.to_f64()
    }
}

/// Whether a state with this `total` of cost and estimate may lead to a plan below `ceiling`.
#[inline(always)]
pub(crate) fn is_below<C: Cost>(total: C, ceiling: Option<C>) -> bool {
    ceiling.is_none_or(|ceiling| total.rounded().precedes(ceiling.rounded()))
}

/// Whether `cost` is below `other` by more than the tolerance. Ask it once about a plan, and never at each
/// step, where the differences would add up.
#[inline]
pub(crate) fn is_cheaper<C: Cost>(cost: C, other: C) -> bool {
    cost.precedes(other) && !cost.ties(other)
}

/// Whether the two could be the same sum, added up in another order.
#[inline]
pub(crate) fn is_same_sum<C: Cost>(a: C, b: C) -> bool {
    if C::HAS_FLOATS { a.is_near(b, if a < b { a } else { b }) } else { a.ties(b) }
}

/// Whether `cost` is below `other` by more than rounding noise.
#[inline(always)]
pub(crate) fn is_less<C: Cost>(cost: C, other: C) -> bool {
    cost.precedes(other) && !is_same_sum(cost, other)
}

#[inline]
pub(crate) fn larger<C: Cost>(a: C, b: C) -> C {
    if a.precedes(b) { b } else { a }
}

#[inline]
pub(crate) fn smaller<C: Cost>(a: C, b: C) -> C {
    if b.precedes(a) { b } else { a }
}

/// The first of the `items` with the least cost.
#[inline]
pub(crate) fn least<C: Cost, T>(items: impl Iterator<Item = (C, T)>) -> Option<(C, T)> {
    items.reduce(|best, other| if other.0.precedes(best.0) { other } else { best })
}

/// The sum, or the larger of the two where that overflows.
#[inline]
pub(crate) fn capped_sum<C: Cost>(a: C, b: C) -> C {
    a.with_estimate(b).unwrap_or_else(|| larger(a, b))
}

/// From here on, an `f64` no longer holds the halves between whole numbers.
const EXACT_IN_F64: f64 = (1_u64 << 52) as f64;

/// `number` times `factor`, and never more, for products that an `f64` would round up.
#[cold]
fn scaled_down(number: u128, factor: f64) -> u128 {
    let fraction = number as f64 * factor.fract() * (1.0 - 4.0 * f64::EPSILON);
    number.saturating_mul(factor as u128).saturating_add(fraction as u128)
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const IS_INTEGER: bool = true;

            #[inline]
            fn zero() -> Self {
                0
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn as_small_integer(self) -> Option<u32> {
                u32::try_from(self).ok()
            }

            #[inline]
            fn from_small_integer(number: u32) -> Self {
                number as Self
            }

            #[inline]
            fn sort_key(self) -> u64 {
                u64::try_from(self).unwrap_or(u64::MAX)
            }
        }

        impl ScalarCost for $integer {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn scaled(self, factor: f64) -> Self {
                let product = self as f64 * factor;
                match u128::try_from(self) {
                    Ok(number) if product.max(self as f64) >= EXACT_IN_F64 => {
                        scaled_down(number, factor).try_into().unwrap_or(Self::MAX)
                    }
                    _ => product as Self,
                }
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_cost {
    ($float:ty as $bits:ty, tolerance: $tolerance:expr, noise: $noise:expr, noisy_bits: $noisy_bits:expr) => {
        impl Cost for $float {
            #[inline]
            fn zero() -> Self {
                0.0
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum < <$float>::INFINITY)
            }

            #[inline]
            fn as_small_integer(self) -> Option<u32> {
                Some(self as u32).filter(|&whole| f64::from(whole) == f64::from(self))
            }

            #[inline]
            fn sort_key(self) -> u64 {
                // The bits of floats are in order, but for the sign of -0.
                (self.to_bits() << 1 >> 1).into()
            }

            #[inline]
            fn ties(self, other: Self) -> bool {
                self == other || (self - other).abs() <= $tolerance * self.abs().min(other.abs())
            }

            #[inline]
            fn rounded(self) -> Self {
                // Subnormal numbers add up exactly, and the largest would round to infinity.
                const LOWEST: $bits = <$float>::MIN_POSITIVE.to_bits();
                const HIGHEST: $bits = <$float>::MAX.to_bits() >> $noisy_bits << $noisy_bits;
                if !(LOWEST..HIGHEST).contains(&self.to_bits()) {
                    return self;
                }
                // To the nearest and not down, so that sums a little off a round number land together.
                <$float>::from_bits((self.to_bits() + (1 << ($noisy_bits - 1))) >> $noisy_bits << $noisy_bits)
            }

            const HAS_FLOATS: bool = true;

            #[inline]
            fn is_near(self, other: Self, scale: Self) -> bool {
                self == other || (self - other).abs() <= $noise * scale.abs()
            }
        }

        impl ScalarCost for $float {
            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            fn scaled(self, factor: f64) -> Self {
                (f64::from(self) * factor) as Self
            }
        }
    };
}

float_cost!(f32 as u32, tolerance: 1e-5, noise: 1e-6, noisy_bits: 6);
float_cost!(f64 as u64, tolerance: 1e-9, noise: 5e-11, noisy_bits: 22);

impl Cost for Duration {
    fn zero() -> Self {
        Duration::ZERO
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    fn sort_key(self) -> u64 {
        self.as_nanos().sort_key()
    }
}

impl ScalarCost for Duration {
    /// In seconds.
    fn to_f64(self) -> f64 {
        self.as_secs_f64()
    }

    fn scaled(self, factor: f64) -> Self {
        const NANOS: u128 = Duration::from_secs(1).as_nanos();
        let nanos = self.as_nanos().scaled(factor).min(Duration::MAX.as_nanos());
        Duration::new((nanos / NANOS) as u64, (nanos % NANOS) as u32)
    }
}

macro_rules! tuple_cost {
    ($($member:ident $position:tt),*; $last:ident $end:tt) => {
        impl<$($member: Scalable,)* $last: Scalable> Scalable for ($($member,)* $last) {
            fn times(self, factor: f64) -> Self {
                ($(self.$position.times(factor),)* self.$end.times(factor))
            }

            fn magnitude(self) -> f64 {
                self.0.magnitude()
            }
        }

        impl<$($member: Cost,)* $last: Cost> Cost for ($($member,)* $last) {
            fn zero() -> Self {
                ($($member::zero(),)* $last::zero())
            }

            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$position.checked_add(other.$position)?,)* self.$end.checked_add(other.$end)?))
            }

            fn is_valid(self) -> bool {
                // A reward in a tuple would pass for a cost.
                $(!$member::IS_REWARD && self.$position.is_valid() &&)* !$last::IS_REWARD && self.$end.is_valid()
            }

            fn precedes(self, other: Self) -> bool {
                $(if !is_same_sum(self.$position, other.$position) {
                    return self.$position.precedes(other.$position);
                })*
                self.$end.precedes(other.$end)
            }

            fn sort_key(self) -> u64 {
                // The edge of a bucket could part two floats that count as equal.
                if A::HAS_FLOATS { 0 } else { self.0.sort_key() }
            }

            fn ties(self, other: Self) -> bool {
                $(self.$position.ties(other.$position) &&)* self.$end.ties(other.$end)
            }

            fn rounded(self) -> Self {
                // Rounding an earlier member would hand real differences to the next.
                ($(self.$position,)* self.$end.rounded())
            }

            const HAS_FLOATS: bool = $($member::HAS_FLOATS ||)* $last::HAS_FLOATS;

            fn is_near(self, other: Self, scale: Self) -> bool {
                $(self.$position.is_near(other.$position, scale.$position) &&)*
                    self.$end.is_near(other.$end, scale.$end)
            }
        }
    };
}

tuple_cost!(A 0; B 1);
tuple_cost!(A 0, B 1; C 2);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_that_differ_by_rounding_error_tie_and_round_together() {
        let (a, b) = (0.1 + 0.2, 0.3_f64);
        assert!(a != b && a.ties(b));
        assert_eq!(a.rounded(), b.rounded());
        assert!(!1.0_f64.ties(1.0 + 1e-8));
        assert!(!1.0_f64.ties(f64::INFINITY));
    }

    #[test]
    fn rounding_stays_within_the_tolerance() {
        for cost in [0.0, 5e-324, 3e-320, 1e-300, 1.0 + 4e-10, std::f64::consts::SQRT_2, 1e300, f64::MAX] {
            assert!(cost.rounded().ties(cost), "{cost}");
        }
        for cost in [0.0, 1e-45, 1e-41, 1.000_003, std::f32::consts::SQRT_2, f32::MAX] {
            assert!(cost.rounded().ties(cost), "{cost}");
        }
    }

    #[test]
    fn whole_numbers_are_never_scaled_too_high() {
        assert_eq!(
            [1.0, 2.0, 9.0].map(|factor| ((1_u64 << 61) - 1).scaled(factor)),
            [(1 << 61) - 1, (1 << 62) - 2, u64::MAX]
        );
        assert!((((1 << 60) - 2000)..1 << 60).contains(&((1_u64 << 61) - 1).scaled(0.5)));
        assert_eq!((5_u8.scaled(1.2), (-7).scaled(2.0), 200_u8.scaled(2.0)), (6, -14, 255));
        assert_eq!(Duration::from_nanos(3).scaled(0.5), Duration::from_nanos(1));
        assert_eq!(Duration::from_secs(1).scaled(f64::INFINITY), Duration::MAX);
    }

    #[test]
    fn only_whole_numbers_are_small_integers() {
        assert_eq!([2.0, 2.5, -1.0, 1e10].map(f64::as_small_integer), [Some(2), None, None, None]);
        assert_eq!([-1, 7].map(i64::as_small_integer), [None, Some(7)]);
    }

    #[test]
    fn sort_keys_never_fall() {
        assert!([0.0, -0.0, 1e-300, 0.5, 1.0, 1e300].map(f64::sort_key).is_sorted());
        assert!([0, 1, 1 << 63, 1 << 64, u128::MAX].map(u128::sort_key).is_sorted());
        assert!([(0, 9), (1, 0), (1, 1)].map(Cost::sort_key).is_sorted());
    }

    #[test]
    fn negative_and_nan_costs_are_invalid() {
        assert!(!(-1).is_valid() && !f64::NAN.is_valid() && !(1, -1).is_valid());
        assert!((-0.0_f64).is_valid());
    }
}
