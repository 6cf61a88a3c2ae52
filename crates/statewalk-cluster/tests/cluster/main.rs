//! Clusters on loopback: of threads where the answers are the point, and of processes where their fate is.

mod answers;
mod failures;
#[cfg(unix)]
mod processes;
mod relay;
mod support;
