//! The ways to run a search, each written once for all strategies: to its end, within limits, paused, or in the tables
//! of an earlier one.

mod driver;
mod fallible;
mod known;
mod observer;
mod paused;
mod search;
mod searcher;
mod strategy;
mod tables;

pub(crate) use driver::Driver;
pub use driver::drive;
pub use fallible::{ErrorTrap, try_search};
pub use known::Known;
pub use observer::{Observer, Progress};
pub use paused::{Holder, Run};
pub use search::Search;
pub use searcher::Searcher;
pub use strategy::{BeginBoxed, SearchStrategy};
pub(crate) use tables::Lent;
pub use tables::{Tables, TablesOf};
