//! Jump point search against Dijkstra, on maps that are edited between queries.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Run, verify};
use statewalk_puzzles::grid::{Grid, Jps, Map, Moves, Terrain};
use statewalk_puzzles::{Board, Cell, PuzzleError};

/// A cell of any map.
type Spot = (usize, usize);

fn cell_on(map: &Map, (row, column): Spot) -> Cell {
    Cell::new(row % map.terrain().height(), column % map.terrain().width())
}

/// From open to crowded. Some sides lie beside a machine word's.
fn any_map() -> impl Strategy<Value = Map> {
    let side = || prop_oneof![4 => 1..24_usize, 1 => 63..=65_usize, 1 => Just(130)];
    let shares = (
        prop::sample::select(&[0.0, 0.01, 0.05, 0.2, 0.35][..]),
        prop::sample::select(&[0.0, 0.05, 0.9][..]),
    );
    (side(), side(), shares, any::<u32>()).prop_map(|(height, width, (walls, water), seed)| {
        let scattered = |share, seed| Map::generate(height, width, share, seed).unwrap();
        let (walls, water) = (scattered(walls, seed.into()), scattered(water, u64::from(seed) + 1));
        let terrain = |cell| match (walls.cost(cell), water.cost(cell)) {
            (None, _) => Terrain::Blocked,
            (_, None) => Terrain::Water,
            _ => Terrain::Ground,
        };
        Map::new(Board::from_fn(height, width, terrain).unwrap())
    })
}

fn any_edits(most: usize) -> impl Strategy<Value = Vec<(Spot, Terrain)>> {
    let terrain =
        prop::sample::select(&[Terrain::Ground, Terrain::Blocked, Terrain::Blocked, Terrain::Water][..]);
    prop::collection::vec((any::<Spot>(), terrain), 0..most)
}

fn assert_cheapest(grid: &Grid, outcome: &Outcome<Grid>) {
    // On a fresh map, so that a fault of the edits cannot cancel out.
    let fresh = Map::new(grid.map().terrain().clone());
    let fresh = Grid::new(&fresh, grid.origin(), grid.destination()).unwrap().with_moves(grid.moves());
    let Some(cheapest) = Dijkstra::new().solve(&fresh).unwrap().cost() else {
        return assert!(outcome.is_unsolvable(), "{grid:?}");
    };
    let solution = outcome.solution().unwrap_or_else(|| panic!("no route in {grid:?}"));
    let replayed = verify(&fresh, solution.actions()).unwrap();
    assert_eq!((replayed.states(), replayed.cost()), (solution.states(), solution.cost()));
    assert!(solution.cost().ties(cheapest), "{} and not {cheapest} in {grid:?}", solution.cost());
    assert_eq!(solution.guarantee(), Guarantee::Cheapest);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn routes_are_cheapest_through_edits_and_changes_of_moves(
        mut map in any_map(),
        rounds in prop::collection::vec((any_edits(6), any::<bool>(), any::<[[Spot; 2]; 4]>()), 3),
    ) {
        let mut searcher = Searcher::new(Jps::new());
        for (edits, is_four_way, queries) in rounds {
            for (spot, terrain) in edits {
                map.set_terrain(cell_on(&map, spot), terrain)?;
            }
            for [from, to] in queries {
                let Ok(grid) = Grid::towards(&map, cell_on(&map, from), cell_on(&map, to)) else { continue };
                let grid = grid.with_moves(if is_four_way { Moves::Four } else { Moves::Eight });
                let (cold, warm) = (Jps::new().solve(&grid)?, searcher.solve(&grid)?);
                assert_cheapest(&grid, &cold);
                prop_assert_eq!(warm.solution().map(Solution::actions), cold.solution().map(Solution::actions));
            }
        }
    }

    #[test]
    fn a_search_goes_on_after_each_pause(map in any_map(), ends in any::<[Spot; 2]>()) {
        let Ok(grid) = Grid::new(&map, cell_on(&map, ends[0]), cell_on(&map, ends[1])) else { return Ok(()) };
        let cheapest = AStar::new(Grid::octile).solve(&grid)?.cost().unwrap_or(f64::INFINITY);
        let mut run = Run::new(&Jps::new(), &grid);
        let outcome = loop {
            let outcome = run.resume(&Limits::new().expanded(7))?;
            if outcome.stop_reason().is_none() {
                break outcome;
            }
            prop_assert!(outcome.lower_bound().unwrap() <= cheapest + 1e-6);
            let partial = outcome.partial_path().unwrap();
            let so_far = Grid::new(&map, grid.origin(), partial.end().cell())?;
            prop_assert_eq!(verify(&so_far, partial.actions())?.cost(), partial.cost());
        };
        assert_cheapest(&grid, &outcome);
    }
}

#[test]
fn an_edit_leaves_earlier_queries_and_clones_as_they_were() {
    let mut map: Map = "...\n.@.\n...".parse().unwrap();
    let across = |map: &Map| Grid::new(map, Cell::new(1, 0), Cell::new(1, 2)).unwrap();
    let cost = |grid: &Grid| Jps::new().solve(grid).unwrap().cost();
    let (before, copy) = (across(&map), map.clone());
    assert_eq!(cost(&before), Some(4.0));
    map.set_terrain(Cell::new(1, 1), Terrain::Ground).unwrap();
    assert_eq!([cost(&across(&map)), cost(&before), cost(&across(&copy))], [Some(2.0), Some(4.0), Some(4.0)]);
}

#[test]
fn costs_are_refused_until_the_last_is_gone() {
    let (mut map, middle): (Map, _) = (".9.".parse().unwrap(), Cell::new(0, 1));
    let solve = |map: &Map| Jps::new().solve(&Grid::new(map, Cell::new(0, 0), Cell::new(0, 2)).unwrap());
    assert!(matches!(solve(&map), Err(SearchError::Unsuitable(_))));
    map.set_terrain(middle, Terrain::Ground).unwrap();
    assert_eq!(solve(&map).unwrap().cost(), Some(2.0));
    assert_eq!(map, "...".parse().unwrap());
}

#[test]
fn a_bad_edit_is_an_error_and_changes_nothing() {
    let mut map: Map = ".@".parse().unwrap();
    let off = Cell::new(0, 2);
    assert_eq!(map.set_terrain(off, Terrain::Ground), Err(PuzzleError::OffBoard(off)));
    for cost in [0, 10] {
        assert!(map.set_ground(Cell::new(0, 1), cost).unwrap_err().to_string().contains("from 1 to 9"));
    }
    assert_eq!(map, ".@".parse().unwrap());
}

#[test]
fn the_marks_of_a_large_map_count_against_the_memory_limit() {
    let mut map = Map::generate(1000, 1000, 0.0, 0).unwrap();
    map.set_terrain(Cell::new(0, 1), Terrain::Blocked).unwrap();
    let grid = Grid::new(&map, Cell::new(0, 0), Cell::new(0, 2)).unwrap();
    let within = |bytes| Jps::new().solve_within(&grid, &Limits::new().memory(bytes)).unwrap();
    assert_eq!(within(100_000).stop_reason(), Some(StopReason::Memory));
    assert_eq!(within(1_000_000).cost(), Some(4.0));
}
