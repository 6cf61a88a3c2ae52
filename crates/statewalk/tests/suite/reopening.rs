//! Weighted and anytime A* where many ways lead to each state.

use proptest::prelude::*;
use statewalk::Observer;
use statewalk::prelude::*;

use crate::graphs::{Graph, mix, seeded};
use crate::oracle::{cheapest, informed};

const SIDE: i32 = 250;

/// Hills of cost 1 to 9, with a wall before the goal that makes a greedy search fill the map.
fn hills() -> impl SearchProblem<State = (i32, i32), Cost = u32> {
    let steps = |&(x, y): &(i32, i32)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        let free = around
            .filter(|&(x, y)| (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && (x != SIDE - 2 || y == 0));
        free.map(|(x, y)| ((x, y), 4 + (mix((x * SIDE + y) as u64) % 3) as u32))
    };
    FnProblem::weighted((0, 0), steps, |&cell| cell == (SIDE - 1, SIDE - 1))
}

fn manhattan<P>(_: &P, &(x, y): &(i32, i32)) -> u32 {
    4 * (2 * SIDE - 2 - x - y).unsigned_abs()
}

#[test]
fn anytime_astar_proves_in_a_few_expansions_for_each_state() {
    let (plain, anytime) = (
        AStar::new(manhattan).solve(&hills()).unwrap(),
        AnytimeAStar::new(manhattan, 5.0).solve(&hills()).unwrap(),
    );
    assert_eq!(anytime.cost(), plain.cost());
    assert!(anytime.stats().expanded() <= 3 * anytime.stats().stored() + 10, "{:?}", anytime.stats());
}

#[test]
fn without_reopening_no_state_is_expanded_twice_and_the_bound_holds() {
    let cheapest = AStar::new(manhattan).solve(&hills()).unwrap().cost().unwrap();
    let limits = Limits::new().expanded(2 * (SIDE * SIDE) as u64);
    let solve =
        |reopens| WeightedAStar::new(manhattan, 1.5).reopen(reopens).solve_within(&hills(), &limits).unwrap();
    let (with, without) = (solve(true), solve(false));
    assert!(with.stats().expanded() > with.stats().stored(), "the map does not make it reopen");
    assert!(without.stats().expanded() <= without.stats().stored());
    assert!(without.cost().unwrap() * 2 <= cheapest * 3);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_anytime_solution_is_better_and_keeps_its_promise(graph in informed(30, 150, 20), weight in 1.0..6.0) {
        let (best, mut seen) = (cheapest(&graph, |step| step), Vec::new());
        let mut observer = Observer::new().on_solution(|found| seen.push((found.cost(), found.guarantee())));
        let outcome = AnytimeAStar::new(Graph::estimate, weight).solve_observed(&graph, &Limits::new(), &mut observer);
        prop_assert_eq!(outcome.unwrap().cost(), best);
        drop(observer);
        for pair in seen.windows(2) {
            let (cost, factor) = (pair[0].0, pair[0].1.factor().unwrap());
            prop_assert!(factor <= weight && cost as f64 <= factor * best.unwrap() as f64 + 1e-9);
            prop_assert!(pair[1].0 < cost || pair[1] == (cost, Guarantee::Cheapest));
        }
    }
}
