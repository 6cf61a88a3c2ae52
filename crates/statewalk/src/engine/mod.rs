//! Expansion, relaxation, dominance, and the loops that several strategies and explorations share. A strategy
//! configures a loop, and gives its result a meaning.

// Some types here are reachable as part of a `SearchStrategy::Search`, and hold states that need not be `Debug`.
#![allow(missing_debug_implementations)]

mod beam;
mod best_first;
mod breadth_first;
mod deepening;
mod depth_first;
mod expansion;
mod fronts;
mod incumbent;
mod index_check;
pub(crate) mod keyed;
mod order;
mod paths;

mod ranked;
mod reversal;
mod state_table;
mod stored_steps;

pub(crate) use beam::{BeamPass, nth, sort};
#[cfg(feature = "rayon")]
pub(crate) use beam::{Round, Shard};
pub(crate) use best_first::{
    BestFirst, BestFirstOf, Flood, Guide, is_open, nearest_from, queue_all, queue_open,
};
#[cfg(feature = "rayon")]
pub(crate) use breadth_first::expand_layer;
pub(crate) use breadth_first::{BreadthFirst, BreadthFirstOf, ParentLink, Wavefront};
pub(crate) use deepening::{Deepening, Estimator};
pub(crate) use depth_first::DepthFirstWalk;
pub(crate) use expansion::{
    Child, Front, append_steps, collect, expand_at, finish, keep_all, sift, take_lowest,
};
pub use expansion::{expand, starts};
pub use fronts::Fronts;
pub(crate) use incumbent::Incumbent;
pub(crate) use index_check::check_marked;
pub(crate) use order::{ByCostAlone, ByTotalCost, Fate, Order, Rank};

pub(crate) use ranked::{RankedSearch, Ranks};
pub(crate) use reversal::{StepSample, check_backward_part, check_both_sides, one_way};
pub use state_table::StateTable;
pub(crate) use state_table::{checked_estimate, ignore_action};
pub(crate) use stored_steps::StoredSteps;
