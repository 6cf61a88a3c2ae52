//! How states and costs become bytes.

use std::time::Duration;

use statewalk::{Cost, SearchProblem};

/// Turns the states of `P` into bytes and back. The [crate](crate)'s example has one.
///
/// The bytes decide which process owns a state, and are what is sent to it. So states must have **the same bytes
/// exactly when they are equal**, on every machine.
pub trait Codec<P: SearchProblem> {
    /// Appends the bytes of `state` to `out`.
    fn encode(&self, problem: &P, state: &P::State, out: &mut Vec<u8>);

    /// The state whose bytes are all of `bytes`, or `None` if there is none.
    fn decode(&self, problem: &P, bytes: &[u8]) -> Option<P::State>;
}

/// A cost that can travel between machines, as A* needs. Every cost that statewalk provides is one.
pub trait PortableCost: Cost {
    /// Appends the cost's bytes to `out`.
    fn encode(self, out: &mut Vec<u8>);

    /// Takes one cost off the front of `bytes`.
    fn decode(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! portable_numbers {
    ($($number:ty as $sent:ty),*) => {$(
        impl PortableCost for $number {
            #[inline]
            fn encode(self, out: &mut Vec<u8>) {
                out.extend_from_slice(&(self as $sent).to_le_bytes());
            }

            #[inline]
            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                let (front, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                <$sent>::from_le_bytes(*front).try_into().ok()
            }
        }
    )*};
}

portable_numbers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64, f32 as f32);
portable_numbers!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64, f64 as f64);

impl PortableCost for Duration {
    fn encode(self, out: &mut Vec<u8>) {
        (self.as_secs(), self.subsec_nanos()).encode(out);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let (seconds, nanos) = <(u64, u32)>::decode(bytes)?;
        Self::from_secs(seconds).checked_add(Self::from_nanos(nanos.into()))
    }
}

macro_rules! portable_tuple {
    ($($member:ident $position:tt),*) => {
        impl<$($member: PortableCost),*> PortableCost for ($($member,)*) {
            #[inline]
            fn encode(self, out: &mut Vec<u8>) {
                $(self.$position.encode(out);)*
            }

            #[inline]
            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($member::decode(bytes)?,)*))
            }
        }
    };
}

portable_tuple!(A 0, B 1);
portable_tuple!(A 0, B 1, C 2);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_come_back_as_they_were_sent_and_not_from_too_few_bytes() {
        type Mixed = (isize, f32, (Duration, u8));
        let (cost, mut bytes): (Mixed, _) = ((7, 0.1, (Duration::new(3, 999_999_999), 255)), Vec::new());
        cost.encode(&mut bytes);
        assert_eq!(Mixed::decode(&mut &bytes[..]), Some(cost));
        assert_eq!(Mixed::decode(&mut &bytes[1..]), None);
    }
}
