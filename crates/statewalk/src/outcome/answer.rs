//! How a search ended.

use std::fmt;
use std::hash::Hash;

use crate::outcome::{
    Guarantee, Overestimate, Path, PathOf, Solution, SolutionOf, Stats, StopReason, Storage, write_cost,
};
use crate::problem::{Cost, Reward, ScalarCost, SearchProblem};

/// The three ways in which a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// The search ended without an answer. Only its [bound](Answer::lower_bound) is proved.
    Stopped(StopReason),
}

impl Status {
    /// The name in data: `solved`, `unsolvable` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped(_) => "stopped",
        }
    }

    /// Why the search stopped, if it did.
    pub fn stop_reason(self) -> Option<StopReason> {
        if let Self::Stopped(reason) = self { Some(reason) } else { None }
    }

    /// Whether only the share of a frame is used up, so that the next can go on.
    pub(crate) fn is_pause(self) -> bool {
        matches!(self, Self::Stopped(StopReason::Expansions | StopReason::Time))
    }
}

/// The [`Answer`] for problem `P`. It borrows nothing, even where `P` does.
pub type Outcome<P> =
    Answer<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// What a search found, and the work that it took. `S`, `A` and `C` are the problem's state, action and cost.
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer<S, A, C> {
    pub(crate) status: Status,
    pub(crate) solution: Option<Solution<S, A, C>>,
    /// The nearest that the search came to a goal, if it has no solution.
    pub(crate) nearest_path: Option<Path<S, A, C>>,
    pub(crate) lower_bound: Option<C>,
    pub(crate) proof_needs_memory: bool,
    pub(crate) stats: Stats,
}

impl<S, A, C> Answer<S, A, C> {
    /// For the driver to fill in.
    #[inline(always)]
    pub(crate) fn blank() -> Self {
        let (status, stats) = (Status::Stopped(StopReason::Incomplete), Stats::default());
        let (solution, nearest_path, lower_bound) = (None, None, None);
        Self { status, solution, nearest_path, lower_bound, proof_needs_memory: false, stats }
    }
}

impl<S, A, C: Cost> Answer<S, A, C> {
    /// The outcome of a search that ran elsewhere, such as on several machines, and found `solution`.
    pub fn solved(solution: Solution<S, A, C>, stats: Stats) -> Self {
        let lower_bound = solution.guarantee().is_optimal().then(|| solution.cost());
        Self { status: Status::Solved, solution: Some(solution), lower_bound, ..Self::unsolvable(stats) }
    }

    /// As [`solved`](Self::solved), for a search that proved that there is no solution.
    pub fn unsolvable(stats: Stats) -> Self {
        Self { status: Status::Unsolvable, stats, ..Self::blank() }
    }

    /// As [`solved`](Self::solved), for a search that stopped with no solution.
    pub fn stopped(reason: StopReason, lower_bound: Option<C>, stats: Stats) -> Self {
        Self { status: Status::Stopped(reason), lower_bound, ..Self::unsolvable(stats) }
    }

    /// Solved, unsolvable or stopped.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the search ran to its end and found a solution.
    pub fn is_solved(&self) -> bool {
        self.status == Status::Solved
    }

    /// Whether it is proved that there is no solution. A search that was cut short never says so.
    pub fn is_unsolvable(&self) -> bool {
        self.status == Status::Unsolvable
    }

    /// Why the search stopped, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.status.stop_reason()
    }

    /// The solution. For a stopped search it is the best so far, if the strategy has one.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        self.solution.as_ref()
    }

    /// As [`solution`](Self::solution), without a copy.
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        self.solution
    }

    /// The cost of the [`solution`](Self::solution).
    pub fn cost(&self) -> Option<C> {
        self.solution().map(Solution::cost)
    }

    /// The state at which a plan has shown the heuristic to overestimate. There is then no guarantee and no bound.
    pub fn overestimate(&self) -> Option<&Overestimate<S, C>> {
        self.solution()?.overestimate()
    }

    /// For an informed search that stopped with no solution, the path to the state with the smallest
    /// estimate. It is **not a solution**, and may lead where no goal can be reached.
    pub fn partial_path(&self) -> Option<&Path<S, A, C>> {
        self.nearest_path().filter(|_| !self.is_unsolvable())
    }

    /// The path to the state nearest to a goal, where there is no solution: for a unit that is sent into a wall.
    ///
    /// If the problem is unsolvable, it leads to the reachable state with the smallest estimate. A* gives the cheapest
    /// path to the cheapest such state; weighted A*, anytime A* and greedy search give some path, and the other
    /// strategies none. No search goes beyond a [dead end](SearchProblem::is_dead_end), or to a state that has no
    /// estimate. If the search stopped, it is the [`partial_path`](Self::partial_path).
    ///
    /// ```
    /// use statewalk::{heuristic, prelude::*};
    ///
    /// let walled = FnProblem::new(0, |&n| [n - 1, n + 1].into_iter().filter(|n| (-5..=5).contains(n)), |&n| n == 9);
    /// let outcome = AStar::new(heuristic::from_state(|n: &i32| n.abs_diff(9))).solve(&walled)?;
    /// assert!(outcome.is_unsolvable());
    /// assert_eq!(outcome.nearest_path().unwrap().end(), &5);
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn nearest_path(&self) -> Option<&Path<S, A, C>> {
        self.nearest_path.as_ref()
    }

    /// A cost that no solution is below, if the strategy knows one.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }

    /// Whether a stopped search had met the memory limit and gone on without hope of a proof, as the
    /// [`WideningBeam`](crate::strategy::WideningBeam) does. More time may give a better plan, but a proof needs more memory.
    pub fn proof_needs_memory(&self) -> bool {
        self.proof_needs_memory
    }

    /// The work done since the search began.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<S, A, T: ScalarCost> Answer<S, A, Reward<T>> {
    /// The value of the [`solution`](Self::solution).
    pub fn value(&self) -> Option<T> {
        self.solution().map(Solution::value)
    }

    /// A value that no solution is above, if the strategy knows one.
    pub fn upper_bound(&self) -> Option<T> {
        self.lower_bound().map(|bound| bound.0)
    }
}

/// One line for people, as "solved: cost 8 in 8 steps, proved cheapest (52 expanded)". A precision applies to
/// the costs.
impl<S: Hash, A, C: Cost + fmt::Debug> fmt::Display for Answer<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solution = self.solution.as_ref().map(|it| it as _);
        let bound = self.lower_bound.as_ref().map(|it| (it as _, C::IS_REWARD));
        write_answer(self.status, solution, bound, (self.proof_needs_memory, &self.stats), f)
    }
}

/// It is not generic, so that it is compiled once. A `bound` comes with whether it is a reward.
fn write_answer(
    status: Status,
    solution: Option<&dyn fmt::Display>,
    bound: Option<(&dyn fmt::Debug, bool)>,
    (proof_needs_memory, stats): (bool, &Stats),
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str(status.name())?;
    if let Some(reason) = status.stop_reason() {
        write!(f, ": {reason}")?;
        if reason == StopReason::Memory && stats.storage != Storage::Table {
            write!(f, "; {}", stats.storage.remedy())?;
        }
    }
    if let Some(solution) = solution {
        f.write_str(if status == Status::Solved { ": " } else { "; best so far: " })?;
        solution.fmt(f)?;
    }
    if let Some((bound, is_reward)) = bound.filter(|_| status != Status::Solved) {
        f.write_str(if is_reward { "; no plan earns more than " } else { "; no plan costs less than " })?;
        write_cost(bound, f)?;
    }
    if proof_needs_memory {
        f.write_str("; a proof needs more memory")?;
    }
    write!(f, " ({} expanded)", stats.expanded)
}

/// What a [`Search`](crate::Search) has found.
#[non_exhaustive]
pub enum Verdict<P: SearchProblem> {
    /// Its final answer.
    Solved(SolutionOf<P>),
    /// A solution better than any before. The search goes on, and the driver keeps this one in case it stops.
    Improved(SolutionOf<P>),
    /// It has proved that there is no solution.
    Unsolvable,
    /// It has nothing left to try, and has proved nothing.
    Incomplete,
    /// It has proved that no plan beats the bound that it was given.
    NoneBetter,
}

impl<P: SearchProblem> Verdict<P> {
    #[inline]
    pub(crate) fn solved(plan: PathOf<P>, guarantee: Guarantee) -> Self {
        Self::Solved(Solution::new(plan, guarantee))
    }

    /// For a search that has found a plan with this `guarantee`, or has proved that there is none.
    #[inline]
    pub(crate) fn of(plan: Option<PathOf<P>>, guarantee: Guarantee) -> Self {
        if let Some(plan) = plan { Self::solved(plan, guarantee) } else { Self::Unsolvable }
    }

    /// The status of a search that ends with this.
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Solved(_) | Self::Improved(_) => Status::Solved,
            Self::Unsolvable => Status::Unsolvable,
            Self::Incomplete => Status::Stopped(StopReason::Incomplete),
            Self::NoneBetter => Status::Stopped(StopReason::Bound),
        }
    }
}

opaque_debug!(Verdict<P> for P: SearchProblem);
