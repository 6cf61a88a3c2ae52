//! Has this crate compile what depends on the cost alone, for the common costs. rustc links a user's crate to these copies
//! of the functions that are `inline(never)`, in place of compiling them again.

use crate::compare::{History, Report, Row, WrittenCost};
use crate::engine::{
    BestFirst, BreadthFirst, ByCostAlone, ByTotalCost, StateTable, is_open, nearest_from, nth, queue_all,
    queue_open, sort,
};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::Cost;
use crate::store::Ring;

/// It is never run. It sorts as a beam does, makes a report, and uses and drops the tables of both engines.
fn use_tables<C: Cost>(
    mut tables: BestFirst<(), (), C>,
    mut layers: BreadthFirst<(), (), C>,
    meter: &mut Meter<'_, ()>,
) -> Result {
    let (mut report, mut row) = (Report::<C>::new(), Row::not_begun("", ""));
    History::<C>::new().note(row.setup(), None, None);
    row.record_times(Vec::new());
    report.add_instance(vec![row]);
    drop(report.written_by(&|_| WrittenCost::of(0)));
    sort::<C>(&mut []);
    nth::<C>(&mut [], 0);
    tables.table.registry.tree.reserve(1, &mut meter.memory)?;
    layers.queue.table.reserve(1, &mut meter.memory)?;
    nearest_from(tables.table.tree().values(), 0, None);
    queue_all(&mut Ring::new(), tables.table.tree().values(), true, &mut meter.memory)?;
    queue_open(&mut tables.open, tables.table.tree().values(), &ByCostAlone, &mut meter.memory)?;
    queue_open(&mut tables.open, tables.table.tree().values(), &ByTotalCost, &mut meter.memory)?;
    tables.open.sort_next(is_open(tables.table.tree().values()), &mut meter.memory)?;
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
