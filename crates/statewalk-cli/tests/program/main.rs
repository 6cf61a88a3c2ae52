//! Runs the built program as its users do.

mod advice;
mod batches;
#[cfg(feature = "cluster")]
mod cluster;
mod compare;
#[cfg(unix)]
mod completion;
mod defaults;
mod encodings;
mod explore;
mod grid;
mod json;
mod limits;
mod output;
mod pictures;
mod reports;
mod run;
#[cfg(unix)]
mod signals;
mod start_from;
mod strategies;
mod tables;
mod threads;
mod usage;
