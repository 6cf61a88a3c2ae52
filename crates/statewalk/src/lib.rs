//! State-space search: describe a problem once, and run any strategy on it.
//!
//! ```
//! use statewalk::prelude::*;
//!
//! // From 1 to 100, by adding one or doubling.
//! let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 100);
//!
//! let outcome = Bfs::new().solve(&problem)?;
//! let solution = outcome.solution().expect("100 can be reached");
//! assert_eq!(solution.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//! assert_eq!(solution.guarantee(), Guarantee::FewestSteps);
//! # Ok::<(), SearchError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Describe a problem | [`SearchProblem`], or [`FnProblem`] for closures |
//! | Give it a cache, errors of its own, or a way back | [`Scratch`] or [`fn_mut`], [`try_search`], [`BothEnds`] |
//! | Solve it | A [`strategy`], perhaps with a [`heuristic`]; the answer is an [`Outcome`] |
//! | Number its states, and build large pattern databases | [`index`], [`table`] |
//! | Maximise; drop worse or symmetric states | [`Reward`]; [`dominance`] |
//! | Bound, cancel, watch or pause a search | [`Limits`], [`Observer`], [`Run`] |
//! | Answer many queries quickly, as a game does | [`Searcher`], [`Outcome::nearest_path`], [`explore::FlowField`] |
//! | Test a problem and its heuristic | [`check`], [`verify`] |
//! | Set strategies side by side | [`compare`] |
//! | List or count states, or the best or all paths | [`explore`] |
//! | Write a strategy | [`SearchStrategy`], [`Search`], and the [`toolkit`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | Saving and loading a [`DistanceTable`](table::DistanceTable) |
//! | `petgraph` | The module `graph`: a petgraph graph as a problem, and an explored space as a graph or DOT |
//! | `rayon` | The module `parallel`: searches on several threads |
//! | `serde` | `Serialize` for outcomes, paths, [`Stats`] and comparisons |

mod both_ends;
mod cancel;
pub mod check;
mod clock;
pub mod compare;
mod cost;
mod detached;
pub mod dominance;
mod driver;
mod engine;
mod error;
mod expansion;
pub mod explore;
mod fallible;
mod fn_problem;
#[cfg(feature = "petgraph")]
pub mod graph;
mod halt;
mod hardware;
mod hashed_fields;
pub mod heuristic;
pub mod index;
mod limits;
mod memory;
mod meter;
mod misfit;
mod open_list;
mod outcome;
mod overestimate;
#[cfg(feature = "rayon")]
pub mod parallel;
mod path;
mod problem;
mod reversal;
mod reward;
mod run;
mod scratch;
mod search;
mod search_strategy;
mod searcher;
#[cfg(feature = "serde")]
mod serialize;
mod solution;
mod stats;
mod stop_reason;
mod store;
pub mod strategy;
pub mod table;
pub mod toolkit;
mod watch;

pub use both_ends::BothEnds;
pub use cancel::CancelToken;
pub use cost::{Cost, ScalarCost};
pub use detached::Detached;
pub use dominance::Dominance;
pub use driver::{Observer, Progress};
pub use error::SearchError;
pub use fallible::{ErrorTrap, try_search};
pub use fn_problem::FnProblem;
pub use halt::Halt;
pub use heuristic::Heuristic;
pub use limits::Limits;
pub use meter::Meter;
pub use outcome::{Outcome, Status};
pub use overestimate::Overestimate;
pub use path::{Path, PlanError, verify};
pub use problem::{Reversible, SearchProblem, Undirected};
pub use reward::Reward;
pub use run::Run;
pub use scratch::{Scratch, fn_mut};
pub use search::{Search, Verdict};
pub use search_strategy::{BeginBoxed, SearchStrategy};
pub use searcher::Searcher;
pub use solution::{Guarantee, Solution};
pub use stats::Stats;
pub use stop_reason::StopReason;

/// What it takes to describe a problem, solve it and read the answer.
///
/// It gains no names, since a new one could clash with a program's own glob imports.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::strategy::{
        AStar, AnytimeAStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs, Dfs, Dijkstra, Greedy, IdaStar,
        Iddfs, WeightedAStar, ZeroOneBfs,
    };
    #[doc(no_inline)]
    pub use crate::{
        Cost, FnProblem, Guarantee, Heuristic, Limits, Outcome, Reversible, Run, SearchError, SearchProblem,
        SearchStrategy, Solution, Status, StopReason, Undirected,
    };
}
