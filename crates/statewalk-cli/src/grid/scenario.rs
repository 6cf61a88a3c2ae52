//! The queries of a scenario as a batch of instances, each checked against the map.

use std::cmp::Reverse;

use statewalk_app::{Error, Instance, Source};
use statewalk_puzzles::grid::{Grid, Legend, Map, Maze, Moves, Query, Scenario};
use statewalk_puzzles::input::Entry;

use super::ends::{between, but};
use crate::read;

pub(super) fn instances(
    map_file: &Source,
    legend: &Legend,
    source: &Source,
    moves: Moves,
) -> Result<Vec<Instance<Grid>>, Error> {
    let maze = read::parse(map_file, |text| Maze::parse_with(text, legend));
    let map = maze.map_err(|error| map_file.error(error))?.map().clone();
    let scenario = read::parse_needing(source, Scenario::parse, read::batch_bytes);
    let scenario = scenario.map_err(|error| source.error(error))?;
    let name = |query: &Query| scenario.map_names()[query.map_index()].as_str();
    let fitting = scenario.queries().iter().flat_map(Entry::value).filter(|query| fits(&map, query));
    let own_name = own_name(map_file.name(), fitting.map(name)).map_err(|error| source.error(error))?;
    let by_query = |query: &Query| match own_name {
        Some(own) if !is_same_map(own, name(query)) => {
            Err(Error::new(format!("the query is for the map {}, and not for {own}", name(query))))
        }
        _ if !fits(&map, query) => {
            let (width, height) = (query.map_width(), query.map_height());
            Err(Error::new(format!("the query is for a map {width} wide and {height} high, {}", but(&map))))
        }
        _ => Ok(between(&map, query.origin(), query.destination())?.with_moves(moves)),
    };
    let grid = |entry: &Entry<Query>| {
        let query = entry.value().map_err(Error::new)?;
        by_query(query).map_err(|error| Error::new(format!("line {}: {error}", entry.line())))
    };
    // The wrong map is one mistake, and not one for each query.
    if own_name.is_none() {
        grid(&scenario.queries()[0]).map_err(|error| source.error(error))?;
    }
    if moves != Moves::Eight {
        source.note("the published lengths are for eight directions, so they are not checked");
    }
    let instance = |entry: &Entry<Query>| {
        let instance = source.instance_on_line(entry.line(), grid(entry));
        let checked = entry.value().into_iter().filter(|_| moves == Moves::Eight);
        checked.fold(instance, |it, query| it.published(query.length(), tolerance(query)))
    };
    Ok(scenario.queries().iter().map(instance).collect())
}

fn fits(map: &Map, query: &Query) -> bool {
    [(0, 0), (map.terrain().width(), map.terrain().height())]
        .contains(&(query.map_width(), query.map_height()))
}

/// Which of `names` stands for the map in `file`. A lone name does, whatever the file is called.
fn own_name<'a>(file: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<Option<&'a str>, String> {
    let Some(own) = names.clone().min_by_key(|name| Reverse((shared_parts(file, name), name.len()))) else {
        return Ok(None);
    };
    match names
        .into_iter()
        .find(|name| shared_parts(file, name) == shared_parts(file, own) && !is_same_map(own, name))
    {
        None => Ok(Some(own)),
        Some(other) => Err(format!(
            "the scenario names two maps, {own} and {other}, and it is not clear which is {file}; \
             give the map its name in the scenario, or keep one map to a scenario"
        )),
    }
}

/// The folders and the file of a map's path, from the last.
fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.strip_suffix(".map")
        .unwrap_or(path)
        .rsplit(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."))
}

/// How many parts two paths share at their ends.
fn shared_parts(one: &str, other: &str) -> usize {
    parts(one).zip(parts(other)).take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count()
}

/// Whether one path only leaves out folders of the other.
fn is_same_map(one: &str, other: &str) -> bool {
    one == other || shared_parts(one, other) == parts(one).count().min(parts(other).count())
}

/// How far a right answer can be from the published length, which was rounded.
fn tolerance(query: &Query) -> f64 {
    // A whole number is exact, or has lost only zeros.
    let decimals = if query.decimals() == 0 { 2 } else { query.decimals().min(15) };
    // Some files were made with √2 in single precision.
    let drift = query.length() * 1e-6;
    0.5 * 0.1_f64.powi(decimals as i32) + drift
}
