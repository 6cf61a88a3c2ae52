//! Strategies and heuristics by name: what a puzzle has, what the user asks for, and the building of it.

pub(crate) mod build;
pub(crate) mod catalogue;
pub(crate) mod choice;
pub(crate) mod context;
pub(crate) mod erased;
mod general;
pub(crate) mod names;
pub(crate) mod options;
pub(crate) mod request;
pub(crate) mod strategies;
