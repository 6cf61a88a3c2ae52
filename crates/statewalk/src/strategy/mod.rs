//! The strategies. Each runs on any [`SearchProblem`](crate::SearchProblem) through
//! [`SearchStrategy`](crate::SearchStrategy).
//!
//! | Strategy | Guarantee | Needs | Choose it when |
//! |---|---|---|---|
//! | [`Bfs`] | Fewest steps | | Every step costs the same |
//! | [`BidirectionalBfs`] | Fewest steps | [`Reversible`](crate::Reversible) | The same, and the space grows quickly with depth |
//! | [`ZeroOneBfs`] | Cheapest | Costs of 0 and 1 | Some steps are free |
//! | [`Dijkstra`] | Cheapest | | Costs vary, and there is no heuristic |
//! | [`AStar`] | Cheapest | A heuristic | There is one, and the states fit in memory |
//! | [`BidirectionalAStar`] | Cheapest | `Reversible` | Heuristics are weak or missing |
//! | [`IdaStar`] | Cheapest | A heuristic | A* runs out of memory, and few paths lead to each state |
//! | [`Iddfs`] | Fewest steps | | BFS runs out of memory, and plans are short |
//! | [`WeightedAStar`] | Within a factor | A heuristic | Nearly cheapest will do |
//! | [`AnytimeAStar`] | Within a factor, then cheapest | A heuristic | There is a deadline |
//! | [`WideningBeam`] | Better and better, then cheapest | A heuristic | Each step makes one more decision, as in a schedule |
//! | [`BranchAndBound`] | Better and better, then cheapest | A heuristic | The same, and few paths lead to each state |
//! | [`Greedy`] | None | A heuristic | Any plan will do, soon |
//! | [`Beam`] | None, and it may miss a plan | A heuristic | Nothing else fits in memory |
//! | [`Dfs`] | None | | Any plan will do, and there is no heuristic |
//!
//! [`WarmStart`] starts any of them from a plan or a bound that is already known.

// The search types are reachable only as `SearchStrategy::Search`, and hold states that need not be `Debug`.
#![allow(missing_debug_implementations)]

/// Adds `pruned_by` to a strategy that has a field `dominance`, and these others. One with a heuristic also explains a misfit.
macro_rules! pruned_by {
    ($strategy:ident<$($heuristic:ident)?> { $($field:ident),* }) => {
        impl<$($heuristic)?> $strategy<$($heuristic)?> {
            /// Drops the states that `dominance` makes needless, and keeps the guarantee. See [`dominance`](crate::dominance).
            pub fn pruned_by<D>(self, dominance: D) -> $strategy<$($heuristic,)? std::sync::Arc<D>> {
                $strategy { dominance: dominance.into(), $($field: self.$field),* }
            }
        }

        $(explain_misfit!($strategy<$heuristic, D>);)?
    };
}

/// The constructors of a strategy whose only option is a dominance.
macro_rules! uninformed {
    ($strategy:ident) => {
        impl $strategy {
            /// The strategy.
            pub fn new() -> Self {
                Self { dominance: NoDominance }
            }
        }

        impl Default for $strategy {
            fn default() -> Self {
                Self::new()
            }
        }

        pruned_by!($strategy<> {});
    };
}

/// The options of a depth-first strategy with a heuristic. It has a field `checks_cycles`, and these others.
macro_rules! depth_first_options {
    ($strategy:ident { $($field:ident),* }) => {
        impl<H, const CARRIES: bool> $strategy<H, CARRIES> {
            /// Whether to skip a step that returns to a state on the current path. It is on by default.
            ///
            /// Without it a search is two or more times as fast, and its solutions are still cheapest. But it may run
            /// until a limit on a problem with a cycle: IDA* only if that cycle costs nothing, or there is no plan.
            #[must_use]
            pub fn check_cycles(self, checks_cycles: bool) -> Self {
                Self { checks_cycles, ..self }
            }

            /// Hands the data of a [`Carrying`](crate::heuristic::Carrying) heuristic from each state to its children.
            #[must_use]
            pub fn carrying(self) -> $strategy<H, true> {
                $strategy { checks_cycles: self.checks_cycles, $($field: self.$field),* }
            }

            refuse_dominance!(PrunesWithoutStoring);
        }

        explain_misfit!($strategy<H>);
    };
}

#[macro_use]
pub(crate) mod misfit;

mod anytime_astar;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional_astar;
mod bidirectional_bfs;
mod branch_and_bound;
mod dfs;
mod dijkstra;
mod greedy;
mod idastar;
mod iddfs;
#[cfg(feature = "files")]
mod spilled_bfs;
mod warm_start;
mod weighted_astar;
mod weighted_order;
pub(crate) mod widening_beam;
mod zero_one_bfs;

pub use anytime_astar::AnytimeAStar;
pub use astar::AStar;
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional_astar::BidirectionalAStar;
pub use bidirectional_bfs::BidirectionalBfs;
pub use branch_and_bound::BranchAndBound;
pub use dfs::Dfs;
pub use dijkstra::Dijkstra;
pub use greedy::Greedy;
pub use idastar::IdaStar;
pub use iddfs::Iddfs;
#[cfg(feature = "files")]
pub use spilled_bfs::SpilledBfs;
pub use warm_start::WarmStart;
pub use weighted_astar::WeightedAStar;
pub use widening_beam::WideningBeam;
pub use zero_one_bfs::ZeroOneBfs;
