//! Where searches keep their states. A state is stored once, and all else refers to it by a 32-bit id.
//!
//! - [`Table`] is the one hashed table: states in order of arrival, each with a value. In a [`Tree`], the value
//!   holds the state's parent.
//! - [`LayerQueue`] makes it the queue of a breadth-first search, which asks only "have we seen it?".
//! - [`Registry`] asks "which id has it?", for searches that come back to a state.
//! - [`StateTable`] adds costs to a registry, and the rule for a state that is new, cheaper or reopened.
//! - [`CostMarks`] takes over from the registry in 0-1 BFS, for a problem with a dense index.
//!
//! For a problem with a dense index, an array replaces hashing once it repays its time and its memory.

mod cost_marks;
mod dense;
mod hash_index;
mod kept_steps;
mod layer_queue;
mod marks;
mod next_layer;
mod node;
mod paged_ids;
mod policy;
mod registry;
mod state_table;
mod table;
mod tree;

pub(crate) use cost_marks::CostMarks;
pub(crate) use dense::{check_new_states, checked_index, hash_for};
pub(crate) use hash_index::hash;
pub(crate) use kept_steps::KeptSteps;
pub(crate) use layer_queue::Batch;
pub use layer_queue::LayerQueue;
#[cfg(feature = "rayon")]
pub(crate) use next_layer::Arrival;
pub(crate) use next_layer::NextLayer;
pub(crate) use node::Status;
pub use node::{Node, Route};
pub(crate) use policy::{Fate, Policy};
pub(crate) use registry::{CACHED, Child, Place, Registry, keep_all};
pub use state_table::StateTable;
pub(crate) use state_table::checked_estimate;
pub use table::Id;
pub(crate) use table::Table;
pub(crate) use tree::{CycleTest, Link, NO_PARENT, Tree};
