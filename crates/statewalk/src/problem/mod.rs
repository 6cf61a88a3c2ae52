//! What a user says about a problem: the traits, costs, closures, adapters, dominances and indices.

#[macro_use]
mod adapter;
mod both_ends;
mod closures;
mod cost;
pub mod dominance;
mod hashed_fields;
pub mod index;
mod keyed_by;
mod reward;
mod scratch;
mod symmetry;
mod traits;

pub use adapter::{Adapter, Inner};
pub(crate) use adapter::{Backward, UnitCosts};
pub use both_ends::BothEnds;
pub use closures::FnProblem;
pub use cost::{Cost, Scalable, ScalarCost};
pub(crate) use cost::{capped_sum, is_below, is_cheaper, is_less, is_same_sum, larger, least, smaller};
pub use dominance::Dominance;
pub(crate) use dominance::NoDominance;
pub(crate) use hashed_fields::{estimate_heap_bytes, name_of};
pub(crate) use keyed_by::key_bound;
pub use keyed_by::{Key, KeyedBy};
pub use reward::Reward;
pub(crate) use scratch::locked;
pub use scratch::{Scratch, fn_mut};
pub use symmetry::UpToSymmetry;
pub(crate) use traits::{Fits, Over, StepOf, cheapest_match, starts_of};
pub use traits::{Reversible, SearchProblem, Undirected};
