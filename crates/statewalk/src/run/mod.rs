//! The ways to run a search, each written once for all strategies: to its end, within limits, paused, or in the tables
//! of an earlier one.

mod conclusion;
mod driver;
mod fallible;
mod known;
mod observer;
mod paused;
#[macro_use]
mod search;
mod searcher;
mod strategy;
mod tables;

pub use conclusion::drive;
pub(crate) use driver::{Driver, Ending};
pub use fallible::{ErrorTrap, try_search};
pub use known::Known;
pub use observer::{Observer, Progress};
pub use paused::{Holder, Run};
pub(crate) use search::Running;
pub use search::Search;
pub use searcher::Searcher;
pub use strategy::{BeginBoxed, SearchStrategy};

pub use tables::{Tables, TablesOf};
