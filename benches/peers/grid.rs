//! A* and jump point search on grid maps, with float costs. The hint of A* is the dense index.
//!
//! `STATEWALK_MAPS=a.map:b.map` adds Moving AI maps, each with its scenario in `a.map.scen`.

use std::cell::RefCell;
use std::path::Path;

use ordered_float::OrderedFloat;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;
use statewalk_benches::{WithoutHints, peer};
use statewalk_puzzles::grid::{Grid, Jps, Map, Point, Scenario, Terrain};
use statewalk_puzzles::{Board, Cell};

use crate::race::{Track, answer, cost};

const SIDE: usize = 512;
const ROOM: usize = 32;
/// A short query's ends are fewer cells apart than this.
const SHORT: usize = 40;

#[derive(Clone, Copy)]
enum Length {
    Long,
    Short,
}

pub fn race(track: &Track) {
    let scattered = || Map::generate(SIDE, SIDE, 0.1, 1).expect("the size is valid");
    race_on(track, "scattered walls", &|length| random_queries(&scattered(), length));
    race_on(track, "rooms", &|length| random_queries(&rooms(), length));
    race_jumps(track, "scattered walls", &|| random_queries(&scattered(), Length::Long));
    race_jumps(track, "rooms", &|| random_queries(&rooms(), Length::Long));
    race_through_edits(track);
    for path in std::env::var_os("STATEWALK_MAPS").iter().flat_map(std::env::split_paths) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        race_on(track, &name, &|length| published_queries(&path, length));
        race_jumps(track, &name, &|| published_queries(&path, Length::Long));
    }
}

fn race_on(track: &Track, map: &str, make: &dyn Fn(Length) -> Vec<Grid>) {
    for (name, length) in [("long", Length::Long), ("short", Length::Short)] {
        let work = format!("Grid A*, {map}, {name} queries");
        let Some(queries) = track.wants(&work).then(|| make(length)) else { continue };
        let total = |solve: &dyn Fn(&Grid) -> f64| queries.iter().map(solve).sum();
        let octile = |grid: &WithoutHints<Grid>, point: &Point| grid.0.octile(point);
        track.race(
            &work,
            ("`pathfinding::astar`", &|| total(&peer_cost)),
            &|| total(&|grid| cost(&AStar::new(Grid::octile), grid)),
            Some(&|| total(&|grid| cost(&AStar::new(octile), &WithoutHints(grid)))),
        );
    }
}

fn peer_cost(grid: &Grid) -> f64 {
    answer(peer::astar::<8, _, _>(grid, |point| grid.octile(point), OrderedFloat).map(|cost| cost.0))
}

/// Each query begins a search of its own, so none gains from the repeats.
fn race_jumps(track: &Track, map: &str, make: &dyn Fn() -> Vec<Grid>) {
    let work = format!("Grid JPS, {map}, long queries");
    let Some(queries) = track.wants(&work).then(make) else { return };
    let total = |solve: &dyn Fn(&Grid) -> f64| queries.iter().map(solve).sum();
    track.race(
        &work,
        ("`pathfinding::astar`", &|| total(&peer_cost)),
        &|| total(&|grid| cost(&Jps::new(), grid)),
        None,
    );
}

/// As in a game: a wall goes up in the middle of a room before each query, and comes down after it.
fn race_through_edits(track: &Track) {
    let work = "Grid JPS, rooms, an edit before each long query";
    let Some(map) = track.wants(work).then(rooms) else { return };
    let ends: Vec<_> =
        random_queries(&map, Length::Long).iter().map(|it| (it.origin(), it.destination())).collect();
    let (map, searcher) = (RefCell::new(map), RefCell::new(Searcher::new(Jps::new())));
    let total = |solve: &dyn Fn(&Grid) -> f64| {
        let map = &mut *map.borrow_mut();
        let query = |&(from, to): &(Cell, Cell)| {
            let wall = Cell::new(from.row() / ROOM * ROOM + ROOM / 2, to.column() / ROOM * ROOM + ROOM / 2);
            map.set_terrain(wall, Terrain::Blocked).expect("the cell is on the map");
            let cost = solve(&Grid::new(map, from, to).expect("no query starts in the middle of a room"));
            map.set_terrain(wall, Terrain::Ground).expect("the cell is on the map");
            cost
        };
        ends.iter().map(query).sum()
    };
    let ours =
        || total(&|grid| answer(searcher.borrow_mut().solve(grid).expect("the map has no costs").cost()));
    track.race(work, ("`pathfinding::astar`", &|| total(&peer_cost)), &ours, None);
}

/// Square rooms, with a door at a random place in each wall.
fn rooms() -> Map {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let doors: Vec<[usize; 2]> =
        (0..(SIDE / ROOM).pow(2)).map(|_| [(); 2].map(|()| rng.random_range(1..ROOM))).collect();
    let terrain = Board::from_fn(SIDE, SIDE, |cell| {
        let [across, down] = doors[cell.row() / ROOM * (SIDE / ROOM) + cell.column() / ROOM];
        let (row, column) = (cell.row() % ROOM, cell.column() % ROOM);
        let is_wall = (row == 0 && column != across) || (column == 0 && row != down);
        if is_wall { Terrain::Blocked } else { Terrain::Ground }
    });
    Map::new(terrain.expect("the size is valid"))
}

/// The short ones are many, so that the processor cannot learn their branches by heart.
fn random_queries(map: &Map, length: Length) -> Vec<Grid> {
    let (apart, count) = match length {
        Length::Long => (SIDE / 2..SIDE, 20),
        Length::Short => (1..SHORT, 200),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let query = |_| {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.random_range(0..SIDE), rng.random_range(0..SIDE)));
        let distance = from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column()));
        Grid::new(map, from, to).ok().filter(|_| apart.contains(&distance))
    };
    let is_solvable =
        |grid: &Grid| Greedy::new(Grid::octile).solve(grid).is_ok_and(|found| found.is_solved());
    (0..).filter_map(query).filter(is_solvable).take(count).collect()
}

/// The scenario's 40 longest queries, or all whose routes are short.
fn published_queries(path: &Path, length: Length) -> Vec<Grid> {
    let text = |path: &Path| std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{path:?}: {e}"));
    let map: Map = text(path).parse().expect("the map is valid");
    let scenario = Scenario::parse(&text(&path.with_extension("map.scen"))).expect("the scenario is valid");
    let mut queries: Vec<_> =
        scenario.value().queries().iter().filter_map(|entry| entry.value().ok()).collect();
    queries.sort_by(|a, b| b.length().total_cmp(&a.length()));
    match length {
        Length::Long => queries.truncate(40),
        Length::Short => queries.retain(|query| query.length() < SHORT as f64),
    }
    queries.iter().filter_map(|query| Grid::new(&map, query.origin(), query.destination()).ok()).collect()
}
