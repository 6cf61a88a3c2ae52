//! The loops that several strategies and explorations share. A strategy configures one, and gives its
//! result a meaning.

mod beam;
mod best_first;
mod breadth_first;
mod deepening;
mod depth_first;
mod incumbent;
mod order;

pub(crate) use beam::BeamPass;
pub(crate) use best_first::BestFirst;
pub(crate) use breadth_first::Wavefront;
#[cfg(feature = "rayon")]
pub(crate) use breadth_first::{Kept, expand_layer};
pub(crate) use deepening::{ByCost, BySteps, Deepening, Estimator, Redundancy};
pub(crate) use depth_first::DepthFirst;
pub(crate) use incumbent::{Incumbent, is_below};
#[cfg(feature = "rayon")]
pub(crate) use order::Ranked;
pub(crate) use order::{ByCostAlone, ByEstimate, ByTotalCost, Keyed, Order, Rank};
