use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use statewalk::check::Checker;
use statewalk::prelude::*;
use statewalk_puzzles::grid::{Grid, Map, Moves, Terrain};
use statewalk_puzzles::{Board, Cell};

const STEPS: [(&str, isize, isize); 8] = [
    ("N", -1, 0),
    ("NE", -1, 1),
    ("E", 0, 1),
    ("SE", 1, 1),
    ("S", 1, 0),
    ("SW", 1, -1),
    ("W", 0, -1),
    ("NW", -1, -1),
];
/// The oracle needs whole costs, so it counts in these parts of a step.
const UNIT: f64 = 1e12;

fn moved(grid: &Grid, from: Cell, (_, down, right): (&str, isize, isize)) -> Option<(Cell, u64)> {
    let map = grid.map();
    let beside = |down, right| {
        Cell::new(from.row().wrapping_add_signed(down), from.column().wrapping_add_signed(right))
    };
    let swept = [beside(down, right), beside(down, 0), beside(0, right)];
    let cost = if down != 0 && right != 0 { SQRT_2 } else { 1.0 };
    let is_legal = swept.iter().all(|&cell| map.terrain().get(cell) == map.terrain().get(from));
    let is_allowed = grid.moves() == Moves::Eight || cost == 1.0;
    (is_legal && is_allowed).then_some((swept[0], (cost * UNIT) as u64 * u64::from(map.cost(swept[0])?)))
}

fn any_query() -> impl Strategy<Value = Grid> {
    let terrain =
        prop_oneof![14 => Just(Terrain::Ground), 1 => Just(Terrain::Water), 3 => Just(Terrain::Blocked)];
    let cells = prop::collection::vec(terrain, 900);
    let costs = prop_oneof![Just(Vec::new()), prop::collection::vec((0..900_usize, 1..=9_u8), 0..200)];
    let moves = prop_oneof![Just(Moves::Four), Just(Moves::Eight)];
    (1..30_usize, 1..30_usize, cells, costs, moves, any::<[usize; 4]>()).prop_filter_map(
        "blocked start",
        |(height, width, cells, costs, moves, ends)| {
            let mut map = Map::new(Board::new(height, width, cells[..height * width].to_vec()).unwrap());
            for (index, cost) in costs {
                map.set_ground(Cell::new(index / 30 % height, index % width), cost).unwrap();
            }
            let [from, to] = [0, 2].map(|end| Cell::new(ends[end] % height, ends[end + 1] % width));
            Some(Grid::new(&map, from, to).ok()?.with_moves(moves))
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn the_optimal_strategies_agree_with_the_oracle(grid in any_query()) {
        let steps = |&cell: &Cell| STEPS.map(|step| moved(&grid, cell, step)).into_iter().flatten();
        let cheapest = pathfinding::prelude::dijkstra(&grid.origin(), steps, |&cell| cell == grid.destination());
        let strategies: [&dyn SearchStrategy<Grid>; 4] = [
            &Dijkstra::new(),
            &AStar::new(Grid::octile),
            &AnytimeAStar::new(Grid::octile, 2.0),
            &BidirectionalAStar::new(Grid::octile, Grid::octile_from_start),
        ];
        for strategy in strategies {
            let outcome = strategy.solve(&grid)?;
            prop_assert_eq!(outcome.is_unsolvable(), cheapest.is_none());
            let (Some(solution), Some((_, cheapest))) = (outcome.solution(), &cheapest) else { continue };
            let replayed = solution.actions().iter().try_fold((grid.origin(), 0), |(cell, total), action| {
                let step = STEPS.into_iter().find(|step| step.0 == action.to_string())?;
                moved(&grid, cell, step).map(|(next, cost)| (next, total + cost))
            });
            prop_assert_eq!(replayed, Some((grid.destination(), *cheapest)));
            prop_assert!(solution.cost().ties(*cheapest as f64 / UNIT));
        }
    }

    #[test]
    fn the_checker_finds_no_fault(grid in any_query()) {
        let checker = Checker::new(&grid).heuristic(Grid::octile).reversible();
        if grid.map().has_costs() { checker } else { checker.undirected() }.run().assert_ok();
    }
}

#[test]
fn a_query_towards_a_wall_ends_beside_it() {
    let map: Map = "....@\n.....".parse().unwrap();
    let grid = Grid::towards(&map, Cell::new(0, 0), Cell::new(0, 4)).unwrap();
    let outcome = AStar::new(Grid::octile).solve(&grid).unwrap();
    assert!(outcome.is_unsolvable());
    assert_eq!(outcome.nearest_path().unwrap().end().cell(), Cell::new(0, 3));
}

#[test]
fn a_short_query_on_a_large_map_takes_little_memory() {
    let map = Map::generate(2000, 2000, 0.0, 0).unwrap();
    let grid = Grid::new(&map, Cell::new(1000, 1000), Cell::new(1010, 1020)).unwrap();
    let stats = AStar::new(Grid::octile).solve(&grid).unwrap().stats();
    assert!(stats.expanded() == 20 && stats.peak_bytes() < 40_000, "{stats:?}");
}

#[test]
fn a_flow_field_leads_each_cell_to_the_goal_that_is_cheapest_over_the_terrain() {
    let maze: statewalk_puzzles::grid::Maze = "1911#1\n191191\n1#9191\n111111".parse().unwrap();
    let (goals, query) =
        ([Cell::new(0, 2), Cell::new(0, 5)], |from, to| Grid::new(maze.map(), from, to).ok());
    let grid = query(goals[0], goals[0]).unwrap();
    let field = Explorer::new(&grid.to_any_of(goals).unwrap()).flow_field().unwrap().into_found();
    for cell in (0..24).map(|index| Cell::new(index / 6, index % 6)) {
        let costs =
            goals.iter().filter_map(|&goal| Dijkstra::new().solve(&query(cell, goal)?).unwrap().cost());
        let (expected, found) = (costs.reduce(f64::min), field.cost(&grid.point(cell).unwrap()));
        assert!(expected.zip(found).map_or(expected == found, |(a, b)| a.ties(b)), "{cell:?}: {found:?}");
    }
    assert!(grid.to_any_of([Cell::new(4, 0)]).is_err());
}
