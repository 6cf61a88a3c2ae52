//! The cleaning robot on the command line.

use std::time::Duration;

use statewalk_app::{App, Choice, Error, Files, Instance, NamedHeuristic, Recipe, Source, clap};
use statewalk_puzzles::robot::{Command, DirtToDirt, Robot, SpanningTree, Square, Tour};

use crate::flags::{Density, expensive_step, step_cost, zero_one_refusal};
use crate::{draw, read};

/// About the longest that `dirt-to-dirt` takes of its own accord. A longer time limit asks for more.
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
struct Flags {
    /// robot: the cost of cleaning a cell, where a move costs 1
    #[arg(long, value_name = "COST", default_value_t = 1, value_parser = step_cost, allow_hyphen_values = true)]
    clean_cost: u32,
}

pub(crate) fn app() -> App<Robot> {
    let app = with_searches(App::with_reader("robot", load))
        .about("A robot cleans every dirty cell of a floor")
        .generator_with_flags(generate)
        .board(draw::robot)
        .name_actions(Command::to_string)
        .name_states(|_, state| format!("{}\n{} dirty", state.cell(), state.dirt_left()))
        .signs(|command| (*command == Command::Clean).then_some(('●', "cleaned")))
        .why_unsolvable(|robot| {
            robot.unreachable_dirt().map(|cell| format!("walls keep the robot from the dirt at {cell}"))
        });
    #[cfg(feature = "cluster")]
    let app = app.cluster(crate::codec::Bytes, |robot| format!("{}\n{robot}", robot.clean_cost()));
    app
}

fn with_searches(app: App<Robot>) -> App<Robot> {
    let spanning_tree = NamedHeuristic::built("spanning-tree", |_, _| Ok(SpanningTree::to_goal()))
        .about("The way to the nearest dirt, and a spanning tree of the dirt")
        .backward(|_| SpanningTree::from_start());
    let manhattan = NamedHeuristic::new("manhattan", Robot::manhattan)
        .about("The distance to the nearest dirt, and a move to each other")
        .backward(|_| Robot::manhattan_from_start);
    let dirt_first = NamedHeuristic::new("dirt-first", Robot::dirt_first)
        .about("The dirt left, then the way to the next; for greedy and beam only");
    app.named_heuristic(spanning_tree.threads())
        .named_heuristic(manhattan.threads())
        .named_heuristic(dirt_first.overestimates())
        .strategy("dirt-to-dirt", "Cheapest up to 40 dirty cells, and close to it beyond", |_, setup| {
            Ok(DirtToDirt::new().thorough(setup.time_limit() > Some(USUAL_TIME)))
        })
        .strategy("nearest", "A tour: always the closest dirt", |_, _| Ok(Tour::nearest()))
        .strategy("bfs-sweep", "A tour: the dirt in the order of a queue", |_, _| Ok(Tour::bfs_sweep()))
        .strategy("dfs-sweep", "A tour: the dirt in the order of a stack", |_, _| Ok(Tour::dfs_sweep()))
        .reversible()
        .default_choice(|_, situation| match situation.strategy() {
            Some(greedy @ "greedy") => Choice::new(greedy).heuristic("dirt-first"),
            _ => Choice::new("dirt-to-dirt"),
        })
        .refuse(|robot, strategy| {
            zero_one_refusal(strategy, expensive_step("--clean-cost", robot.clean_cost()))
        })
        .low_memory_strategies(&["dirt-to-dirt", "nearest"])
        // Beside its tables, `dirt-to-dirt` holds two plans at a time.
        .memory_needed(|robot, strategy| {
            tour_bytes(robot).saturating_mul(if strategy == "nearest" { 1 } else { 3 })
        })
}

/// What `nearest` takes at most. Its plan has a state for each step, and a set of dirt for each cleaning.
fn tour_bytes(robot: &Robot) -> usize {
    let cells = robot.floor().cells();
    let dirt = cells.iter().filter(|&&square| square == Square::Dirty).count();
    // Round walls, a tour may pass every cell twice.
    let steps =
        if cells.contains(&Square::Wall) { 2 * cells.len() } else { 2 * cells.len().isqrt() * dirt.isqrt() };
    [(cells.len(), 8), (steps, 24), (dirt, 600)]
        .into_iter()
        .fold(0, |sum, (count, bytes)| count.saturating_mul(bytes).saturating_add(sum))
}

fn load(files: &Files, flags: &Flags) -> Result<Vec<Instance<Robot>>, Error> {
    let with_cost = |robot: Robot| robot.with_clean_cost(flags.clean_cost);
    let read = |source: &Source| {
        source.instance(read::parse_needing(source, Robot::parse, floor_bytes).map(with_cost))
    };
    Ok(files.sources().iter().map(read).collect())
}

/// A floor with walls keeps routes round them, and any floor a list of its dirt.
fn floor_bytes(text: &str) -> usize {
    let dirt = text.bytes().filter(|byte| byte.eq_ignore_ascii_case(&b'd')).count();
    text.len().saturating_mul(if text.contains('#') { 13 } else { 2 }).saturating_add(dirt * 8)
}

fn generate(recipe: &Recipe, flags: &Density) -> Result<String, Error> {
    let (height, width) = recipe.shape();
    Ok(Robot::generate(height, width, flags.density, recipe.seed()).map_err(Error::new)?.to_string())
}
