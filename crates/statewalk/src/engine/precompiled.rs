//! Has this crate compile what depends on the cost alone, for the common costs. rustc links a user's crate to these copies
//! of the functions that are `inline(never)`, in place of compiling them again.

use crate::engine::{BestFirst, BreadthFirst, StateTable};
use crate::meter::Meter;
use crate::outcome::Halt;
use crate::problem::Cost;
use crate::store::Entry;

/// Uses an open list, and drops the tables of both engines.
fn use_tables<C: Cost>(
    mut tables: BestFirst<(), (), C>,
    _: BreadthFirst<(), (), C>,
    meter: &mut Meter<'_, ()>,
) -> Result<(), Halt> {
    tables.open.clear();
    tables.open.push_rarely(Entry { priority: C::zero(), tie_break: C::zero(), id: 0 }, &mut meter.memory)?;
    tables.open.pop(meter).map(drop)
}

macro_rules! precompile {
    ($($cost:ty),+) => {$(
        impl StateTable<(), (), $cost> {
            /// It is public only so that it is compiled.
            #[doc(hidden)]
            #[inline(never)]
            pub fn precompiled() -> usize {
                use_tables::<$cost> as fn(_, _, &mut Meter<'_, ()>) -> _ as usize
            }
        }
    )+};
}

precompile!(u32, u64, usize, i32, i64, f64);
