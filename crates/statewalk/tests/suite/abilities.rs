//! Every strategy with every ability that it takes, on random problems, against `pathfinding`.

use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use proptest::prelude::*;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;

use crate::graphs::seeded;

/// A truck's town and its fuel.
type Truck = (u8, u8);
type Trucks = [Truck; 2];

/// Two trucks that are alike must both reach the last town. More fuel is better.
#[derive(Clone, Debug)]
struct Convoy {
    /// From, to, cost and fuel.
    roads: Vec<(u8, u8, u32, u8)>,
    start: Trucks,
}

const TOWNS: u8 = 4;
const TANK: u8 = 3;

impl Convoy {
    fn steps(&self, trucks: &Trucks) -> Vec<(Trucks, u32)> {
        let mut steps = Vec::new();
        self.successors(trucks, |_, next, cost| steps.push((next, cost)));
        steps
    }

    /// The least cost, and the fewest steps.
    fn optimum(&self) -> Option<(u32, usize)> {
        let is_goal = |trucks: &Trucks| self.is_goal(trucks);
        let (_, cost) = pathfinding::prelude::dijkstra(&self.start, |it| self.steps(it), is_goal)?;
        let neighbours = |it: &Trucks| self.steps(it).into_iter().map(|step| step.0);
        Some((cost, pathfinding::prelude::bfs(&self.start, neighbours, is_goal)?.len() - 1))
    }

    fn assert_right(&self, outcome: Outcome<Self>, cell: &str) {
        let Some((cost, steps)) = self.optimum() else { return assert!(!outcome.is_solved(), "{cell}") };
        let solution = outcome.solution().unwrap_or_else(|| panic!("{cell}: {outcome}"));
        let replay = verify(self, solution.actions()).unwrap();
        assert_eq!((replay.states(), replay.cost()), (solution.states(), solution.cost()), "{cell}");
        let holds = match solution.guarantee() {
            Guarantee::Cheapest => solution.cost() == cost,
            Guarantee::FewestSteps => solution.actions().len() == steps,
            Guarantee::Bounded(factor) => f64::from(solution.cost()) <= factor * f64::from(cost),
            _ => true,
        };
        assert!(holds && solution.overestimate().is_none(), "{cell}: {outcome}");
    }
}

impl SearchProblem for Convoy {
    type State = Trucks;
    /// A truck and a road.
    type Action = (usize, usize);
    type Cost = u32;

    fn start(&self) -> Trucks {
        self.start
    }

    fn is_goal(&self, trucks: &Trucks) -> bool {
        trucks.iter().all(|truck| truck.0 == TOWNS - 1)
    }

    fn successors(&self, trucks: &Trucks, mut emit: impl FnMut((usize, usize), Trucks, u32)) {
        for (truck, &(town, fuel)) in trucks.iter().enumerate() {
            for (road, &(from, to, cost, burnt)) in self.roads.iter().enumerate() {
                if from == town && burnt <= fuel {
                    let mut next = *trucks;
                    next[truck] = (to, fuel - burnt);
                    emit((truck, road), next, cost);
                }
            }
        }
    }
}

impl Reversible for Convoy {
    fn goals(&self, mut emit: impl FnMut(Trucks)) {
        (0..=TANK).for_each(|a| (0..=TANK).for_each(|b| emit([(TOWNS - 1, a), (TOWNS - 1, b)])));
    }

    fn predecessors(&self, trucks: &Trucks, mut emit: impl FnMut((usize, usize), Trucks, u32)) {
        for (truck, &(town, fuel)) in trucks.iter().enumerate() {
            for (road, &(from, to, cost, burnt)) in self.roads.iter().enumerate() {
                if to == town && fuel + burnt <= TANK {
                    let mut before = *trucks;
                    before[truck] = (from, fuel + burnt);
                    emit((truck, road), before, cost);
                }
            }
        }
    }
}

type Canonical = fn(&Trucks) -> Trucks;
type Space<'a> = statewalk::UpToSymmetry<&'a Convoy, Canonical>;

fn sorted(&[a, b]: &Trucks) -> Trucks {
    [a.min(b), a.max(b)]
}

/// Each strategy, also with a dominance if it takes one. Costs are 0 or 1, so that 0-1 BFS has its row.
fn rows<'a>() -> Vec<(&'static str, Box<dyn SearchStrategy<Space<'a>> + 'a>)> {
    let more_fuel =
        dominance::by(|it: &Trucks| it.map(|truck| truck.0), |a, b| a[0].1 >= b[0].1 && a[1].1 >= b[1].1);
    let zero = Zero::new;
    let mut rows: Vec<(_, Box<dyn SearchStrategy<_>>)> = Vec::new();
    macro_rules! add {
        (pruned: $($strategy:expr),+) => { $(add!($strategy, $strategy.pruned_by(more_fuel));)+ };
        ($($strategy:expr),+) => { $(rows.push((stringify!($strategy), Box::new($strategy)));)+ };
    }
    add!(pruned: Bfs::new(), ZeroOneBfs::new(), Dfs::new(), Dijkstra::new(), Greedy::new(zero()), AStar::new(zero()));
    add!(pruned: WeightedAStar::new(zero(), 2.0), AnytimeAStar::new(zero(), 2.0));
    add!(pruned: Beam::new(zero(), 1000), WideningBeam::new(zero()));
    add!(Iddfs::new(), IdaStar::new(zero()), BranchAndBound::new(zero()));
    add!(BidirectionalBfs::new(), BidirectionalAStar::new(zero(), zero()));
    #[cfg(feature = "rayon")]
    {
        use statewalk::parallel::{
            ParallelAStar, ParallelBfs, ParallelIdaStar, ParallelWideningBeam, Threads,
        };
        let threads = &Threads::new(2).unwrap();
        add!(pruned: ParallelBfs::new(threads), ParallelAStar::new(zero(), threads));
        add!(pruned: ParallelWideningBeam::new(zero(), threads));
        add!(ParallelIdaStar::new(zero(), threads));
    }
    rows
}

fn convoy() -> impl Strategy<Value = Convoy> {
    let roads = prop::collection::vec((0..TOWNS, 0..TOWNS, 0..2_u32, 1..3_u8), 3..10);
    (roads, [(0..2_u8, 2..=TANK), (0..2_u8, 2..=TANK)]).prop_map(|(roads, start)| Convoy { roads, start })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_cell_agrees_with_the_oracle(convoys in [convoy(), convoy()]) {
        let forms: [Canonical; 2] = [|&it| it, sorted];
        let spaces: Vec<_> = convoys.iter().flat_map(|convoy| forms.map(|form| (convoy, convoy.up_to_symmetry(form)))).collect();
        for (name, strategy) in rows() {
            for (convoy, space) in &spaces {
                convoy.assert_right(strategy.solve(space)?, name);
            }
            let mut searcher = Searcher::new(strategy);
            for (convoy, space) in &spaces {
                convoy.assert_right(searcher.solve(space)?, &format!("{name}, reused"));
                let (mut run, frame) = (searcher.begin(space), Limits::new().expanded(2));
                let outcome = std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap();
                convoy.assert_right(outcome, &format!("{name}, reused and paused"));
                searcher.recycle(run);
            }
        }
    }

    #[test]
    fn every_cell_starts_from_a_plan_or_a_bound(convoy in convoy()) {
        let Some(plan) = Dfs::new().solve(&convoy)?.into_solution() else { return Ok(()) };
        let space = (&convoy).up_to_symmetry(sorted as Canonical);
        for ((name, first), (_, second)) in rows().into_iter().zip(rows()) {
            for strategy in [WarmStart::from_plan(first, plan.path().clone()), WarmStart::from_bound(second, 99)] {
                let mut searcher = Searcher::new(strategy);
                convoy.assert_right(searcher.solve(&space)?, name);
                let (mut run, frame) = (searcher.begin(&space), Limits::new().expanded(2));
                let outcome = std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap();
                convoy.assert_right(outcome, &format!("{name}, reused and paused"));
            }
        }
    }

    #[test]
    fn pointers_to_a_problem_are_problems(convoy in convoy()) {
        fn cost(problem: impl SearchProblem<Cost: Debug + Into<u32>>) -> Option<u32> {
            Dijkstra::new().solve(&problem).unwrap().cost().map(Into::into)
        }
        let costs = [cost(&convoy), cost(Box::new(&convoy)), cost(Rc::new(&convoy)), cost(Arc::new(&convoy))];
        prop_assert_eq!(costs, [convoy.optimum().map(|it| it.0); 4]);
    }
}

#[test]
fn an_observer_sees_the_cost_from_the_nearest_start() {
    let line = FnProblem::weighted(0, |&n: &u32| [(n + 1, 2_u32)], |&n| n == 12).with_starts([0, 10]);
    let mut seen = Vec::new();
    let mut observer = Observer::new().on_expand_with_cost(|&n, cost| seen.push((n, cost)));
    let outcome = Dijkstra::new().solve_observed(&line, &Limits::new(), &mut observer).unwrap();
    drop(observer);
    assert_eq!(outcome.solution().unwrap().states(), [10, 11, 12]);
    assert!(seen.contains(&(11, Some(2))) && seen.contains(&(0, Some(0))), "{seen:?}");
}

#[test]
fn weighted_astar_takes_a_tuple_of_costs() {
    let line = FnProblem::weighted(0, |&n: &u32| [(n + 1, (1_u32, 5_u32)), (n + 2, (2, 1))], |&n| n == 4);
    assert_eq!(WeightedAStar::new(Zero::new(), 1.0).solve(&line).unwrap().cost(), Some((4, 2)));
}

#[test]
fn a_plan_that_shows_a_symmetry_to_be_false_is_an_error() {
    let line = FnProblem::new(-1, |&n: &i32| [n + 1], |&n| n == 2).up_to_symmetry(|n| n.abs());
    assert!(matches!(Bfs::new().solve(&line), Err(SearchError::FalseSymmetry { .. })));
}
