//! Grid maps, mazes and scenarios on the command line.

mod ends;
mod jumps;
mod scenario;

use std::path::PathBuf;

use statewalk_app::{App, Error, Files, Instance, NamedHeuristic, Recipe, Source, clap};
use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::{Grid, Legend, Map, Maze, Moves, Terrain};
use statewalk_puzzles::input::InputError;

use self::ends::{between, cell, x_y};
use self::jumps::SharedJps;
use crate::flags::{Density, zero_one_refusal};
use crate::{draw, read};

#[derive(clap::Args)]
struct Flags {
    /// grid: the start's column and row, from 0 [default: S, or the top left corner]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// grid: the goal's column and row [default: G or E, or the bottom right corner]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// grid: the queries of a .scen file, each checked against its published length
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,
    /// grid: the characters that are walls; all others are floor [default: # and @, or the maze's one symbol]
    #[arg(long, value_name = "CHARS", value_parser = walls, allow_hyphen_values = true)]
    walls: Option<String>,
    /// grid: the two characters that mark the start and the goal [default: S and G or E, or A and B]
    #[arg(long, value_name = "AB", value_parser = marks, allow_hyphen_values = true)]
    ends: Option<[char; 2]>,
    /// grid: the directions of a step, without or with diagonals
    #[arg(long, value_name = "4|8", default_value = "8", value_parser = moves, allow_hyphen_values = true)]
    moves: Moves,
}

pub(crate) fn app() -> App<Grid> {
    let octile = NamedHeuristic::new("octile", Grid::octile)
        .about("The distance if all were plain ground; with --moves 4, the Manhattan distance")
        .backward(|_| Grid::octile_from_start);
    let jps = SharedJps::default();
    let app = App::with_reader("grid", load)
        .about("Routes through text mazes and Moving AI maps")
        .generator_with_flags(generate)
        .named_heuristic(octile.threads())
        .strategy(
            jumps::NAME,
            "Jump point search: cheapest, and the fastest where all cells cost 1",
            move |_, _| Ok(jps.clone()),
        )
        .default_choice(jumps::choose)
        .reversible()
        .undirected()
        .refuse(refusal)
        .low_memory_strategies(&["weighted-astar", "greedy", "beam"])
        .board(draw::grid)
        .name_actions(ToString::to_string)
        .name_states(|_, point| x_y(point.cell()))
        .why_unsolvable(why_unsolvable);
    #[cfg(feature = "cluster")]
    let app = app.cluster(crate::codec::Bytes, |grid| {
        format!("{} to {}, {:?}\n{}", grid.origin(), grid.destination(), grid.moves(), grid.map())
    });
    app
}

fn load(files: &Files, flags: &Flags) -> Result<Vec<Instance<Grid>>, Error> {
    let legend = legend(flags)?;
    let Some(path) = &flags.scenario else {
        let read = |source: &Source| {
            source.instance(by_flags(source, flags, &legend).map(|grid| grid.with_moves(flags.moves)))
        };
        return Ok(files.sources().iter().map(read).collect());
    };
    match (files.sources(), Source::file(path)) {
        ([map], scenario) if map.is_stdin() && scenario.is_stdin() => {
            Err(Error::new("the map and the scenario cannot both come from standard input"))
        }
        ([map], scenario) => scenario::instances(map, &legend, &scenario, flags.moves),
        _ => Err(Error::new("--scenario goes with exactly one map")),
    }
}

/// The query from the ends that the flags give, or else the text.
fn by_flags(source: &Source, flags: &Flags, legend: &Legend) -> Result<Grid, Error> {
    let maze = read::parse(source, |text| Maze::parse_with(text, legend))?;
    let end = |given: Option<Cell>, marked: Result<Cell, InputError>, flag: &str| {
        given
            .map_or(marked, Ok)
            .map_err(|error| Error::new(format!("{error}; mark one, or give --ends or {flag} X,Y")))
    };
    let (from, to) = (end(flags.from, maze.origin(), "--from")?, end(flags.to, maze.destination(), "--to")?);
    between(maze.map(), from, to).map_err(|error| match maze.map().cost(from) {
        None if flags.from.is_none() => Error::new(format!(
            "{error}; give --from X,Y and --to X,Y, or --scenario FILE, or mark a maze's ends with S and G, or with the characters of --ends"
        )),
        _ => error,
    })
}

fn legend(flags: &Flags) -> Result<Legend, Error> {
    let legend = flags.walls.iter().fold(Legend::new(), |legend, walls| legend.walls(walls));
    match flags.ends {
        Some(ends) if flags.walls.as_ref().is_some_and(|walls| walls.contains(ends)) => {
            Err(Error::new("a character cannot be in both --walls and --ends"))
        }
        Some([start, goal]) => Ok(legend.ends(start, goal)),
        None => Ok(legend),
    }
}

fn walls(text: &str) -> Result<String, &'static str> {
    let is_visible = !text.is_empty() && !text.contains(char::is_whitespace);
    is_visible
        .then(|| text.to_owned())
        .ok_or("expected one or more characters and no spaces, such as 1 or '#*'")
}

fn marks(text: &str) -> Result<[char; 2], &'static str> {
    match text.chars().collect::<Vec<_>>()[..] {
        [start, goal] if start != goal && !text.contains(char::is_whitespace) => Ok([start, goal]),
        _ => Err("expected two different characters, the start's and the goal's, such as AB"),
    }
}

fn moves(text: &str) -> Result<Moves, &'static str> {
    match text {
        "4" => Ok(Moves::Four),
        "8" => Ok(Moves::Eight),
        _ => Err("expected 4 for straight steps alone, or 8 for diagonals too"),
    }
}

fn refusal(grid: &Grid, strategy: &str) -> Option<String> {
    let has_costs = grid.map().has_costs().then_some("some cells of this map cost more");
    if strategy == jumps::NAME {
        return has_costs
            .map(|cause| format!("jps needs every cell to cost 1, but {cause}; astar takes any cost"));
    }
    let has_diagonals = (grid.moves() == Moves::Eight).then_some("a diagonal costs √2");
    zero_one_refusal(strategy, has_diagonals.or(has_costs).map(str::to_owned))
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
