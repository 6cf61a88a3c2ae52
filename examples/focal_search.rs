//! A fast strategy of one's own, from the parts in `statewalk::toolkit`: the focal search of Pearl and Kim.
//!
//! Of the open states whose cost plus estimate is within a factor of the lowest, it expands the one that looks
//! nearest to a goal. So it heads for a goal as greedy search does, and its plan is still within that factor.

use statewalk::compare::Comparison;
use statewalk::prelude::*;
use statewalk::toolkit::{Id, Node, OpenList, StateTable};
use statewalk::{Halt, Meter, ScalarCost, Search, Verdict};
use statewalk_puzzles::tiles::{Goal, Layout, Manhattan, Tiles};

struct Focal<H> {
    heuristic: H,
    /// At least 1.
    factor: f64,
}

struct FocalSearch<P: SearchProblem, H> {
    heuristic: H,
    factor: f64,
    table: StateTable<P::State, P::Action, P::Cost>,
    lists: Lists<P::Cost>,
    /// A cost that no solution is below, once the starts are open.
    lower_bound: Option<P::Cost>,
}

/// Every open state is in `by_total`, and in one of the other two.
struct Lists<C> {
    by_total: OpenList<C>,
    /// By estimate, those whose total is at most `threshold`.
    focal: OpenList<C>,
    /// By total, the others.
    waiting: OpenList<C>,
    threshold: C,
}

impl<C: Cost> Lists<C> {
    fn queue<S>(&mut self, id: Id, node: Node<C>, meter: &mut Meter<'_, S>) -> Result<(), Halt> {
        self.by_total.push(id, node.priority(), node.estimate(), meter)?;
        if node.priority() <= self.threshold {
            self.focal.push(id, node.estimate(), node.priority(), meter)
        } else {
            self.waiting.push(id, node.priority(), node.estimate(), meter)
        }
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P> + Clone> SearchStrategy<P> for Focal<H> {
    type Search = FocalSearch<P, H>;

    fn begin(&self, problem: &P) -> Self::Search {
        let [by_total, focal, waiting] = Default::default();
        FocalSearch {
            heuristic: self.heuristic.clone(),
            factor: self.factor,
            table: StateTable::new(problem),
            lists: Lists { by_total, focal, waiting, threshold: Cost::zero() },
            lower_bound: None,
        }
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> FocalSearch<P, H> {
    /// The state to expand. It stays the first until it is closed, so the search can go on after any halt.
    fn first(&mut self, meter: &mut Meter<'_, P::State>) -> Result<Option<Id>, Halt> {
        let Self { table, lists, .. } = self;
        let Some((_, lowest)) = table.first_open(&mut lists.by_total, meter)? else { return Ok(None) };
        if self.lower_bound < Some(lowest) {
            (self.lower_bound, lists.threshold) = (Some(lowest), lowest.scaled(self.factor));
        }
        while let Some((id, total)) = table.first_open(&mut lists.waiting, meter)?
            && total <= lists.threshold
        {
            lists.focal.push(id, table.node(id).estimate(), total, meter)?;
            lists.waiting.pop(meter)?;
        }
        Ok(table.first_open(&mut lists.focal, meter)?.map(|(id, _)| id))
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> Search<P> for FocalSearch<P, H> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        if self.lower_bound.is_none() {
            self.table.open_starts(problem, &self.heuristic, meter, |id, node, meter| {
                self.lists.queue(id, node, meter)
            })?;
            self.lower_bound = Some(Cost::zero());
        }
        while let Some(id) = self.first(meter)? {
            let Self { heuristic, table, lists, .. } = self;
            if problem.is_goal(table.state(id)) {
                let path = table.path_to(problem, id)?;
                return Ok(Verdict::Solved(Solution::new(path, Guarantee::Bounded(self.factor))));
            }
            if problem.is_dead_end(table.state(id)) {
                meter.tick()?;
            } else {
                table
                    .expand(problem, heuristic, id, meter, |id, node, meter| lists.queue(id, node, meter))?;
            }
            table.close(id);
        }
        if self.table.has_overflowed() {
            Err(SearchError::CostOverflow.into())
        } else {
            Ok(Verdict::Unsolvable)
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.lower_bound
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tiles: Tiles = Tiles::new(&Layout::generate(3, 4, Goal::BlankLast, 1)?, Goal::BlankLast)?;
    let manhattan = Manhattan::to_goal(&tiles);
    let focal = |factor| Focal { heuristic: manhattan.clone(), factor };
    let report = Comparison::new()
        .strategy("astar", AStar::new(manhattan.clone()))
        .strategy("focal:1", focal(1.0))
        .strategy("weighted-astar:1.5", WeightedAStar::new(manhattan.clone(), 1.5))
        .strategy("focal:1.5", focal(1.5))
        .run(&tiles);
    println!("{report}");

    // The comparison checks each promise against the other answers.
    assert!(report.rows().all(|row| row.cost().is_some() && row.conflict().is_none()));
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}

#[test]
fn it_keeps_its_bound_with_an_inconsistent_heuristic_and_a_rising_memory_limit() {
    let steps = |&n: &u32| {
        [(n + 1, 3 + n % 3), (n + 2, 9 - n % 4), (n + 7, 30)].into_iter().filter(|step| step.0 <= 900)
    };
    let road = FnProblem::weighted(0, steps, |&n| n == 900);
    let cheapest = Dijkstra::new().solve(&road).unwrap().cost().unwrap();
    for factor in [1.0, 1.1] {
        let mut run = Run::new(&Focal { heuristic: |_: &_, &n: &u32| (900 - n) * (n % 4), factor }, &road);
        let mut outcomes = (0..).map(|step| run.resume(&Limits::new().memory(step * 100)).unwrap());
        let outcome = outcomes.find(|outcome| outcome.stop_reason().is_none()).unwrap();
        assert!(
            outcome.lower_bound() <= Some(cheapest) && outcome.cost().unwrap() <= cheapest.scaled(factor)
        );
    }
}
