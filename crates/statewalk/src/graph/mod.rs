//! To and from [`petgraph`]: any of its graphs as a problem, and an explored space as a graph or as DOT.

mod explored;
mod matrix;
mod problem;

pub use explored::{StateGraph, to_dot};
pub use problem::GraphProblem;
