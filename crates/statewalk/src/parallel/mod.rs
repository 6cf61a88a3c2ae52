//! Searches on several threads. Needs the `rayon` feature.
//!
//! [`ParallelBfs`], [`ParallelAStar`], [`ParallelWideningBeam`] and [`ParallelIdaStar`] are ordinary strategies, with the
//! costs and guarantees of their namesakes. The first three take a dominance, and then divide the states by its key.
//! [`Explorer::parallel_layers`](crate::explore::Explorer::parallel_layers)
//! counts layers. All of them run on a set of [`Threads`].
//!
//! ```
//! use statewalk::parallel::{ParallelBfs, Threads};
//! use statewalk::prelude::*;
//!
//! let threads = Threads::new(2)?;
//! let problem = FnProblem::new(1_u64, |&n| [n + 1, n * 2], |&n| n == 1000);
//! assert_eq!(ParallelBfs::new(&threads).solve(&problem)?.cost(), Some(14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The threads work in short rounds, and share nothing but the problem during one. So limits, cancelling and
//! [`Run`](crate::Run) work as on one thread, and a panic in the problem's code reaches the caller. What differs:
//!
//! - Among equally good plans another may be found, after another number of expansions, except by the beam.
//! - The strategies always hash their states. With a dense index and cheap steps, one thread is faster.
//! - [`Observer::on_expand`](crate::Observer::on_expand) is not called.

// The search types are reachable only as `SearchStrategy::Search`, and hold states that need not be `Debug`.
#![allow(missing_debug_implementations)]

mod astar;
mod astar_shard;
mod bfs;
mod idastar;
mod layers;
mod mail;
mod share;
mod table;
mod threads;
mod wave;
mod widening_beam;
mod workers;

pub use astar::ParallelAStar;
pub use bfs::ParallelBfs;
pub use idastar::ParallelIdaStar;
pub use threads::{Threads, ThreadsError};
pub use widening_beam::ParallelWideningBeam;
