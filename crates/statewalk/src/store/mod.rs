//! Where searches keep their states and queues. Nothing here generates successors or calls a heuristic.
//!
//! A state is stored once, and all else refers to it by a 32-bit id.
//!
//! - [`Table`] is the one hashed table: states in order of arrival, each with a value. In a [`Tree`], the value
//!   holds the state's parent.
//! - [`LayerQueue`] makes it the queue of a breadth-first search, which asks only "have we seen it?".
//! - [`Registry`] asks "which id has it?", for searches that come back to a state.
//! - [`RankTree`] holds no states at all, for a problem whose ranking gives them back.
//! - [`OpenList`] and [`Ring`] order the ids of a best-first search.
//! - [`layers`] stores the keys of a large breadth-first search, and neither states nor ids.
//!
//! For a problem with a dense index, an array replaces hashing once it repays its time and its memory.

mod apart;
mod chains;
pub(crate) mod codes;

mod dense;
mod hash_index;
mod layer_queue;
pub(crate) mod layers;
mod marks;
mod next_layer;
mod node;
mod open_list;
mod pages;
mod rank_tree;
mod registry;
mod table;
mod tree;

pub(crate) use apart::{Apart, boxed_in};
pub(crate) use chains::Chains;

pub(crate) use dense::{
    allowed_from, array_index, check_new_states, check_rank, check_unowned, checked_index, collision,
    hash_for, index_of, out_of_range, repaid_from, state_at,
};
pub(crate) use hash_index::{Vacancy, hash};
pub use layer_queue::LayerQueue;
pub(crate) use layer_queue::{Batch, Unexpanded};
pub(crate) use marks::Owners;
pub(crate) use next_layer::{Arrival, NextLayer};
pub(crate) use node::NodeStatus;
pub use node::{Node, Route};
pub use open_list::OpenList;
pub(crate) use open_list::{Entry, RankQueue, Ring, is_wide};
pub(crate) use pages::PagedIds;
pub(crate) use rank_tree::{FLAT, HASHED, Layout, PAGED, RankTree, UNSEEN, fits_ranks};
pub(crate) use registry::{CACHED, Place, Registry};
pub use table::Id;
pub(crate) use table::Table;
pub(crate) use tree::{CycleTest, Link, NO_PARENT, Tree};
