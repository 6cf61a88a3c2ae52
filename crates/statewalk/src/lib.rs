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
//! | Number its states, and build large pattern databases | [`SearchProblem::indexed_by`], [`index`], [`table`] |
//! | Search billions of states | [`SearchProblem::keyed_by`], [`Explorer::layers`](explore::Explorer::layers), [`Storage`] |
//! | Maximise; drop worse or symmetric states | [`Reward`]; [`dominance`], [`SearchProblem::up_to_symmetry`] |
//! | Improve on a known plan; trade two costs off | [`strategy::WarmStart`]; [`explore::ParetoFront`] |
//! | Bound, cancel, watch or pause a search | [`Limits`], [`Observer`], [`Run`] |
//! | Answer many queries quickly, as a game does | [`Searcher`], [`Outcome::nearest_path`], [`explore::FlowField`] |
//! | Test a problem and its heuristic | [`check`], [`verify`] |
//! | Set strategies side by side | [`compare`] |
//! | List or count states, or the best or all paths | [`explore`] |
//! | Write a strategy | [`SearchStrategy`], [`Search`], and the [`toolkit`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | Saving and loading a [`DistanceTable`](table::DistanceTable), and layers in files |
//! | `petgraph` | The module `graph`: a petgraph graph as a problem, and an explored space as a graph or DOT |
//! | `rayon` | The module `parallel`: searches on several threads |
//! | `serde` | `Serialize` for outcomes, paths, [`Stats`] and comparisons |

/// Implements `Debug` for a type that holds states or closures, which need not be `Debug`. It shows the fields in braces.
macro_rules! opaque_debug {
    ($name:ident<$($argument:tt),*> $({ $($field:ident),* })? for $($generics:tt)*) => {
        impl<$($generics)*> std::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))$($(.field(stringify!($field), &self.$field))*)?.finish_non_exhaustive()
            }
        }
    };
}

/// Evaluates a search's inner loop by [`SearchProblem::run_beside`].
macro_rules! beside {
    ($problem:ident, $work:expr) => {
        $problem.run_beside(
            $problem,
            #[inline(always)]
            |$problem| $work,
        )
    };
}

// The layers, from the bottom. Each imports only from those before it.
mod problem;

pub mod heuristic;

mod outcome;

mod meter;

mod store;

mod engine;

#[macro_use]
mod run;

#[macro_use]
pub mod strategy;

// The tools that are built on them.
pub mod check;
pub mod compare;
pub mod explore;
#[cfg(feature = "petgraph")]
pub mod graph;
#[cfg(feature = "rayon")]
pub mod parallel;
pub mod table;
pub mod toolkit;

mod precompiled;

pub use heuristic::Heuristic;
pub use meter::{CancelToken, Limits, Meter};
pub use outcome::{
    Answer, Guarantee, Halt, Outcome, Overestimate, Path, PathOf, PlanError, SearchError, Solution,
    SolutionOf, Stats, Status, StopReason, Storage, Verdict, verify,
};
pub use problem::{
    Adapter, BothEnds, Cost, Dominance, FnProblem, Inner, Key, KeyedBy, Reversible, Reward, Scalable,
    ScalarCost, Scratch, SearchProblem, Undirected, UpToSymmetry, dominance, fn_mut, index,
};
pub use run::{
    BeginBoxed, ErrorTrap, Holder, Known, Observer, Progress, Run, Search, SearchStrategy, Searcher, Tables,
    TablesOf, try_search,
};

/// All that it takes to describe a problem, check it, solve it and read the answer.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        BothEnds, CancelToken, Cost, Dominance, FnProblem, Guarantee, Heuristic, Inner, Limits, Observer,
        Outcome, Reversible, Reward, Run, Scratch, SearchError, SearchProblem, SearchStrategy, Searcher,
        Solution, SolutionOf, Status, StopReason, Undirected,
        check::Checker,
        compare::Comparison,
        dominance,
        explore::{self, Explorer, PathCount},
        fn_mut,
        heuristic::{self, Max, Sum},
        index::{self, Fields, Permutations},
        strategy::*,
        table::{DistanceTable, FnAbstraction},
        try_search, verify,
    };
}
