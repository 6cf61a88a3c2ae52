//! The rotating snake on the command line.

use statewalk_app::{App, Error, Files, Instance, NamedHeuristic, Recipe, Source, clap};
use statewalk_puzzles::Cell;
use statewalk_puzzles::snake::{Move, Pose, Snake};

use crate::flags::{Density, expensive_step, step_cost, zero_one_refusal};
use crate::{draw, read};

#[derive(clap::Args)]
struct Flags {
    /// snake: the cost of a rotation, where a shift costs 1
    #[arg(long, value_name = "COST", default_value_t = 1, value_parser = step_cost, allow_hyphen_values = true)]
    rotation_cost: u32,
}

pub(crate) fn app() -> App<Snake> {
    let manhattan = NamedHeuristic::new("manhattan", Snake::manhattan)
        .about("The tail's distance, and a rotation if upright")
        .backward(|_| Snake::manhattan_from_start);
    let app = App::with_reader("snake", load)
        .about("A snake of two cells slides and turns from corner to corner")
        .generator_with_flags(generate)
        .named_heuristic(manhattan.threads())
        .reversible()
        .refuse(|snake, strategy| {
            zero_one_refusal(strategy, expensive_step("--rotation-cost", snake.rotation_cost()))
        })
        .low_memory_strategies(&["greedy", "dfs", "beam"])
        .board(draw::snake)
        .name_actions(Move::to_string)
        .name_states(describe)
        .signs(sign)
        .why_unsolvable(wall_on_target);
    #[cfg(feature = "cluster")]
    let app = app.cluster(crate::codec::Bytes, |snake| format!("{}\n{snake}", snake.rotation_cost()));
    app
}

fn load(files: &Files, flags: &Flags) -> Result<Vec<Instance<Snake>>, Error> {
    let with_cost = |snake: Snake| snake.with_rotation_cost(flags.rotation_cost);
    let read = |source: &Source| source.instance(read::parse(source, Snake::parse).map(with_cost));
    Ok(files.sources().iter().map(read).collect())
}

fn generate(recipe: &Recipe, flags: &Density) -> Result<String, Error> {
    let (height, width) = recipe.shape();
    if width < 2 {
        return Err(Error::new("the snake needs a board of at least 2 columns"));
    }
    Ok(Snake::generate(height, width, flags.density, recipe.seed()).map_err(Error::new)?.to_string())
}

fn describe(snake: &Snake, pose: &Pose) -> String {
    format!("{}\n{}", snake.cells(*pose)[0], if pose.is_upright() { "upright" } else { "flat" })
}

fn sign(action: &Move) -> Option<(char, &'static str)> {
    match action {
        Move::Clockwise => Some(('↻', "stands up")),
        Move::Counterclockwise => Some(('↺', "lies down")),
        _ => None,
    }
}

fn wall_on_target(snake: &Snake) -> Option<String> {
    let (walls, width) = (snake.walls(), snake.walls().width());
    let mut target = (width - 2..width).map(|column| Cell::new(walls.height() - 1, column));
    target.find(|&cell| walls.get(cell) == Some(&true)).map(|wall| format!("the target has a wall at {wall}"))
}
