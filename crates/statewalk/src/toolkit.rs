//! The parts that the library's strategies are made of, so that yours can be as fast, and keep the same limits.
//!
//! | Part | Job |
//! |---|---|
//! | [`expand`], [`starts`] | List a problem's steps or starts: counted, checked, and within the limits |
//! | [`StateTable`] | Store each state once, with its cheapest cost so far, and say which are open |
//! | [`Fronts`] | Drop the states that a dominance makes needless |
//! | [`OpenList`] | Order the open states |
//! | [`LayerQueue`] | Store states in breadth-first order |
//!
//! This is A*. `examples/focal_search.rs` is a strategy that the library lacks.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::toolkit::{Node, OpenList, StateTable};
//! use statewalk::{Halt, Meter, Search, Verdict};
//!
//! struct MyAStar<H>(H);
//!
//! struct MySearch<P: SearchProblem, H> {
//!     heuristic: H,
//!     table: StateTable<P::State, P::Action, P::Cost>,
//!     open: OpenList<P::Cost>,
//!     is_started: bool,
//! }
//!
//! impl<P: SearchProblem, H: Heuristic<P> + Clone> SearchStrategy<P> for MyAStar<H> {
//!     type Search = MySearch<P, H>;
//!
//!     fn begin(&self, problem: &P) -> Self::Search {
//!         let (table, open) = (StateTable::new(problem), OpenList::new());
//!         MySearch { heuristic: self.0.clone(), table, open, is_started: false }
//!     }
//! }
//!
//! impl<P: SearchProblem, H: Heuristic<P>> Search<P> for MySearch<P, H> {
//!     fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
//!         let Self { heuristic, table, open, is_started } = self;
//!         let queue = |open: &mut OpenList<_>, id, node: Node<_>, meter: &mut Meter<'_, _>| {
//!             open.push(id, node.priority(), node.tie_break(), meter)
//!         };
//!         if !*is_started {
//!             table.open_starts(problem, heuristic, meter, |id, node, meter| queue(open, id, node, meter))?;
//!             *is_started = true;
//!         }
//!         // A state stays first until it is closed, so the search can go on after any halt.
//!         while let Some((id, _)) = table.first_open(open, meter)? {
//!             if problem.is_goal(table.state(id)) {
//!                 return Ok(Verdict::Solved(Solution::new(table.path_to(problem, id)?, Guarantee::Cheapest)));
//!             }
//!             table.expand(problem, heuristic, id, meter, |id, node, meter| queue(open, id, node, meter))?;
//!             table.close(id);
//!         }
//!         if table.has_overflowed() { Err(SearchError::CostOverflow.into()) } else { Ok(Verdict::Unsolvable) }
//!     }
//! }
//!
//! let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 5], |&n| n == 13);
//! assert_eq!(MyAStar(|_: &_, n: &i32| n.abs_diff(13) / 5).solve(&problem)?.cost(), Some(5));
//! # Ok::<(), SearchError>(())
//! ```

pub use crate::engine::{Fronts, StateTable, expand, starts};
pub use crate::run::drive;
pub use crate::store::{Id, LayerQueue, Node, OpenList, Route};
