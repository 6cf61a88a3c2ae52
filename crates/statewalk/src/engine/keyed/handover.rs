//! The move of a BFS from its table to keys. A table is quicker for a small search, and records parents.

use std::any::Any;

use super::KeyedBfs;
use crate::engine::{BreadthFirst, BreadthFirstOf};
use crate::meter::Meter;
use crate::outcome::Found;
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::SearchProblem;
use crate::store::{LayerQueue, Link, NO_PARENT};

/// The most that a table takes before the move.
const TABLE_BYTES: usize = 128 << 20;
/// Under a lower limit the buffers for keys would cancel the gain, so the table may take all of it.
const LEAST_LIMIT: usize = 2 << 20;
/// Layers are thin if the current one has less than one state in this many. Keys would then be much slower.
const THIN: usize = 64;

/// Where a BFS of a problem with keys has its states.
#[derive(Default)]
pub(crate) enum Stage {
    #[default]
    SmallTable,
    /// Its layers are thin, so it stays in the table until that is full.
    Table,
    /// A `KeyedBfs`. With its type erased, a program with no keys need not compile the code that drops it.
    Keys(Box<dyn Any + Send + Sync>),
}

impl Stage {
    /// Searches with `in_table` for as long as that suits, and then on keys.
    pub(crate) fn advance<P: SearchProblem>(
        &mut self,
        problem: &P,
        tables: &mut BreadthFirstOf<P>,
        meter: &mut Meter<'_, P::State>,
        in_table: impl Fn(&mut BreadthFirstOf<P>, &mut Meter<'_, P::State>) -> Found<P>,
    ) -> Found<P> {
        loop {
            let limit = meter.memory.limit();
            let is_capped = match self {
                Self::Keys(search) => {
                    let search: &mut KeyedBfs = search.downcast_mut().expect("it is on keys");
                    return search.find_plan(problem, meter);
                }
                Self::SmallTable => limit >= LEAST_LIMIT,
                Self::Table => false,
            };
            meter.memory.set_limit(Some(if is_capped { TABLE_BYTES.min(limit / 2) } else { limit }));
            let found = in_table(tables, meter);
            meter.memory.set_limit(Some(limit));
            match found {
                Err(halt)
                    if matches!(halt.stop_reason(), Some(StopReason::Memory | StopReason::Capacity)) =>
                {
                    *self = Self::after_full_table(problem, tables, is_capped, meter)?;
                }
                found => return found,
            }
        }
    }

    #[cold]
    fn after_full_table<P: SearchProblem>(
        problem: &P,
        tables: &mut BreadthFirstOf<P>,
        is_capped: bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Self> {
        let of_tables = meter.memory;
        let moved = match &*tables.on_ranks {
            // With no memory left for the move, the search begins again.
            _ if !is_capped => Ok(Some(KeyedBfs::new(problem, None))),
            Some(ranks) if const { P::IS_RANKED } && ranks.is_started => {
                move_layers(problem, &ranks.queue, |&index| problem.dense_state(index as usize), meter)
            }
            _ => move_layers(problem, &tables.queue, |state| Some(state.clone()), meter),
        };
        if let Ok(Some(search)) = moved {
            *tables = BreadthFirst::new(problem);
            meter.memory.release_all(&of_tables);
            return Ok(Self::Keys(Box::new(search)));
        }
        meter.memory.return_to(&of_tables);
        moved.map(drop).or_else(Halt::unless_memory).map(|()| Self::Table)
    }
}

/// A search that has the whole layers of `queue`, unless they are thin. It will expand the last of them from its beginning.
fn move_layers<P: SearchProblem, S>(
    problem: &P,
    queue: &LayerQueue<S, Link>,
    real: impl Fn(&S) -> Option<P::State>,
    meter: &mut Meter<'_, P::State>,
) -> Result<Option<KeyedBfs>> {
    let (states, links) = (queue.table.states(), &queue.table.values()[..queue.layer.end]);
    let end_after =
        |end: usize| links.partition_point(|link| link.parent == NO_PARENT || (link.parent as usize) < end);
    let layers =
        || std::iter::successors(Some(0..end_after(0)), |layer| Some(layer.end..end_after(layer.end)));
    let layers = || layers().take_while(|layer| !layer.is_empty());
    if layers().last().is_none_or(|current| (states.len() - current.start) * THIN < states.len()) {
        return Ok(None);
    }
    let (mut search, mut done) = (KeyedBfs::new(problem, None), 0);
    for layer in layers() {
        search.add_layer(problem, &mut states[layer].iter().filter_map(&real), &mut done, meter)?;
    }
    Ok(Some(search))
}
