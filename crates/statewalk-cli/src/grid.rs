//! Grid maps and their scenarios on the command line.

use std::path::PathBuf;

use statewalk_app::{App, Error, Files, Instance, NamedHeuristic, Recipe, Source, clap};
use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::{Grid, Map, Query, Scenario, Terrain};
use statewalk_puzzles::input::Entry;

use crate::flags::{Density, zero_one_refusal};
use crate::{draw, read};

#[derive(clap::Args)]
struct Flags {
    /// grid: the start's column and row, from 0 [default: the top left corner]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// grid: the goal's column and row [default: the bottom right corner]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// grid: the queries of a .scen file, each checked against its published length
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,
}

pub(crate) fn app() -> App<Grid> {
    let octile = NamedHeuristic::new("octile", Grid::octile)
        .about("The distance if nothing were in the way")
        .backward(|_| Grid::octile_from_start);
    let app = App::with_reader("grid", load)
        .about("Routes in eight directions on Moving AI maps")
        .generator_with_flags(generate)
        .named_heuristic(octile.threads())
        .reversible()
        .undirected()
        .threads()
        .refuse(|_, strategy| zero_one_refusal(strategy, Some("a diagonal costs √2".to_owned())))
        .frugal_strategies(&["weighted-astar", "greedy", "beam"])
        .board(draw::grid)
        .name_actions(ToString::to_string)
        .name_states(|_, point| x_y(point.cell()))
        .why_unsolvable(why_unsolvable);
    #[cfg(feature = "cluster")]
    let app = app.cluster(crate::codec::Bytes, |grid| {
        format!("{} to {}\n{}", grid.origin(), grid.destination(), grid.map())
    });
    app
}

fn load(files: &Files, flags: &Flags) -> Result<Vec<Instance<Grid>>, Error> {
    let Some(path) = &flags.scenario else {
        let read = |source: &Source| {
            source.instance(read::parse(source, Map::parse).and_then(|map| by_flags(&map, flags)))
        };
        return Ok(files.sources().iter().map(read).collect());
    };
    match (files.sources(), Source::file(path)) {
        ([map], scenario) if map.is_stdin() && scenario.is_stdin() => {
            Err(Error::new("the map and the scenario cannot both come from standard input"))
        }
        ([map], scenario) => queries(map, &scenario),
        _ => Err(Error::new("--scenario goes with exactly one map")),
    }
}

fn by_flags(map: &Map, flags: &Flags) -> Result<Grid, Error> {
    let last = Cell::new(map.terrain().height() - 1, map.terrain().width() - 1);
    let grid = between(map, flags.from.unwrap_or(Cell::new(0, 0)), flags.to.unwrap_or(last));
    grid.map_err(|error| match flags.from {
        Some(_) => error,
        None => Error::new(format!("{error}; give --from X,Y and --to X,Y, or --scenario FILE")),
    })
}

fn queries(map: &Source, source: &Source) -> Result<Vec<Instance<Grid>>, Error> {
    let map = read::parse(map, Map::parse).map_err(|error| map.error(error))?;
    let scenario = read::parse_needing(source, Scenario::parse, read::batch_bytes);
    let scenario = scenario.map_err(|error| source.error(error))?;
    let grid = |entry: &Entry<Query>| {
        let query = entry.value().map_err(Error::new)?;
        by_query(&map, query).map_err(|error| Error::new(format!("line {}: {error}", entry.line())))
    };
    // The wrong map is one mistake, and not one for each query.
    if !scenario.queries().iter().flat_map(Entry::value).any(|query| fits(&map, query)) {
        grid(&scenario.queries()[0]).map_err(|error| source.error(error))?;
    }
    let instance = |entry: &Entry<Query>| {
        let instance = source.instance_on_line(entry.line(), grid(entry));
        entry.value().into_iter().fold(instance, |it, query| it.published(query.length(), tolerance(query)))
    };
    Ok(scenario.queries().iter().map(instance).collect())
}

fn fits(map: &Map, query: &Query) -> bool {
    (query.map_width(), query.map_height()) == (map.terrain().width(), map.terrain().height())
}

fn by_query(map: &Map, query: &Query) -> Result<Grid, Error> {
    if !fits(map, query) {
        let (width, height) = (query.map_width(), query.map_height());
        return Err(Error::new(format!(
            "the query is for a map {width} wide and {height} high, {}",
            but(map)
        )));
    }
    between(map, query.origin(), query.destination())
}

/// As `Grid::new`, with errors in the map's own terms of X and Y.
fn between(map: &Map, from: Cell, to: Cell) -> Result<Grid, Error> {
    for (end, cell) in [("start", from), ("goal", to)] {
        if map.terrain().get(cell).is_none() {
            return Err(Error::new(format!("the {end} is at {}, {}", x_y(cell), but(map))));
        }
    }
    Grid::new(map, from, to).map_err(|_| Error::new(format!("the start at {} is blocked", x_y(from))))
}

fn but(map: &Map) -> String {
    format!("but the map is {} wide and {} high", map.terrain().width(), map.terrain().height())
}

fn x_y(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}

/// `X,Y`, where X is the column.
fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text
        .split_once(',')
        .and_then(|(x, y)| Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
    cell.ok_or("expected X,Y: the column and the row, from 0,0 at the top left")
}

/// How far a right answer can be from the published length, which was rounded.
fn tolerance(query: &Query) -> f64 {
    // A whole number is exact, or has lost only zeros.
    let decimals = if query.decimals() == 0 { 2 } else { query.decimals().min(15) };
    // Some files were made with √2 in single precision.
    let drift = query.length() * 1e-6;
    0.5 * 0.1_f64.powi(decimals as i32) + drift
}

fn generate(recipe: &Recipe, flags: &Density) -> Result<String, Error> {
    let (height, width) = recipe.shape();
    Ok(Map::generate(height, width, flags.density, recipe.seed()).map_err(Error::new)?.to_string())
}

fn why_unsolvable(grid: &Grid) -> Option<String> {
    let terrain = |cell| grid.map().terrain().get(cell);
    match terrain(grid.destination()) {
        to @ Some(Terrain::Ground | Terrain::Water) => {
            (terrain(grid.origin()) != to).then(|| "water connects to water only".to_owned())
        }
        _ => Some(format!("the goal at {} is blocked", x_y(grid.destination()))),
    }
}
