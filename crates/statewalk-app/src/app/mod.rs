//! The builder that describes one puzzle, with a module for each of its jobs.

pub(crate) mod heuristic;
pub(crate) mod reading;
mod searching;
mod showing;
