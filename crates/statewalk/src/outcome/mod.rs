//! What a search gives back: outcomes, plans, statistics and errors. None of them borrows the problem.

mod answer;
mod error;
mod halt;
mod overestimate;
mod path;
#[cfg(feature = "serde")]
mod serialize;
mod solution;
mod stats;
mod stop_reason;
mod storage;
mod verify;

pub use answer::{Answer, Outcome, Status, Verdict};
pub use error::SearchError;
pub(crate) use error::refuse_rewards;
pub use halt::Halt;
pub(crate) use halt::Result;
pub use overestimate::Overestimate;
pub(crate) use path::{Found, cheapest_step};
pub use path::{Path, PathOf};
#[cfg(feature = "serde")]
pub(crate) use serialize::optional;
pub use solution::{Guarantee, Solution, SolutionOf};
pub(crate) use solution::{rounded_up, write_cost};
pub use stats::Stats;
pub use stop_reason::StopReason;
pub use storage::Storage;
pub use verify::{PlanError, verify};
