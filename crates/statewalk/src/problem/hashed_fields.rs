//! What can be learnt of a state from the values that its `Hash` writes. A state need not be `Debug`, and cannot
//! tell its own size, so this is all that the library knows of one.

use std::fmt::Write;
use std::hash::{Hash, Hasher};

/// An allocator's header and its rounding, with the pointer, length and capacity of a nested vector.
const ALLOCATION_BYTES: usize = 32;
/// A longer name is cut short.
const NAME_BYTES: usize = 160;

/// About the bytes that `state` owns on the heap: twice those that it hashes, which allows for a vector's spare
/// capacity and for a set's half-empty nodes.
#[inline]
pub(crate) fn estimate_heap_bytes<S: Hash>(state: &S) -> usize {
    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    let mut counter = ByteCounter(ALLOCATION_BYTES);
    state.hash(&mut counter);
    // Visibly not zero, so that the compiler drops the tests for states that own nothing.
    counter.0 | 1
}

/// The fields of `state` for a message, as `(3, 0, "ab")`. A list begins with its length.
#[cold]
pub(crate) fn name_of<S: Hash>(state: &S) -> String {
    let mut printer = Printer(String::new());
    state.hash(&mut printer);
    printer.finish_name()
}

struct ByteCounter(usize);
struct Printer(String);

impl Printer {
    fn push(&mut self, field: &dyn std::fmt::Debug) {
        if self.0.len() <= NAME_BYTES {
            let separator = if self.0.is_empty() { "" } else { ", " };
            let _ = write!(self.0, "{separator}{field:?}");
        }
    }

    fn push_integer(&mut self, number: &dyn std::fmt::Debug, bytes: &[u8]) {
        // A string ends with a byte that is no part of it.
        if !(self.0.ends_with('"') && bytes == [0xff]) {
            self.push(number);
        }
    }

    fn finish_name(self) -> String {
        match self.0.char_indices().nth(NAME_BYTES) {
            Some((end, _)) => format!("({}…)", &self.0[..end]),
            None => format!("({})", self.0),
        }
    }
}

/// The methods of `Hasher` for each integer type, all with one body.
macro_rules! on_integers {
    (|$this:ident, $number:ident| $body:expr) => {
        on_integers!(|$this, $number| $body; write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128,
            write_usize usize, write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_i128 i128, write_isize isize);
    };
    (|$this:ident, $number:ident| $body:expr; $($method:ident $integer:ty),*) => {
        $(#[inline]
        fn $method(&mut self, $number: $integer) {
            let $this = self;
            $body
        })*

        fn finish(&self) -> u64 {
            0
        }
    };
}

impl Hasher for ByteCounter {
    on_integers!(|counter, number| counter.0 += 2 * size_of_val(&number));

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += 2 * bytes.len() + ALLOCATION_BYTES;
    }
}

impl Hasher for Printer {
    on_integers!(|printer, number| printer.push_integer(&number, &number.to_ne_bytes()));

    fn write(&mut self, bytes: &[u8]) {
        match std::str::from_utf8(bytes) {
            Ok(text) if !text.is_empty() && !text.contains(char::is_control) => self.push(&text),
            _ => self.push(&&bytes[..bytes.len().min(NAME_BYTES)]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_lists_the_fields_and_stays_short() {
        assert_eq!(name_of(&(-3_i32, true, "ab", [1_u8, 2])), r#"(-3, 1, "ab", 2, [1, 2])"#);
        assert!(name_of(&vec![(7_u8, 7_u8); 9000]).ends_with("…)"));
    }
}
