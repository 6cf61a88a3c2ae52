//! The sliding tiles on the command line.

mod board;
mod defaults;
mod goal;
mod tables;

use statewalk::SearchProblem;
use statewalk_app::{App, Error, Files, Instance, NamedHeuristic, Recipe, Source, clap};
use statewalk_puzzles::tiles::{Goal, Layout, LinearConflict, Manhattan, Packing, PatternSize, Tiles};

use self::goal::{GoalFlag, GoalParser};
use self::tables::PatternCache;
use crate::{draw, read};

#[derive(clap::Args)]
struct Flags {
    /// tiles: blank-last (1 2 … 0), blank-first (0 1 2 …), spiral, or any tiles in reading order, as 1,2,3,8,0,4,7,6,5
    #[arg(long, value_name = "ORDER", default_value = "blank-last", value_parser = GoalParser, hide_possible_values = true)]
    goal: GoalFlag,
}

/// A board is read as the wide type, which holds any.
pub(crate) fn app() -> App<Tiles<u128>> {
    complete(App::with_reader("tiles", load)).generator_with_flags(generate)
}

/// The narrow type searches faster, and holds up to 16 cells.
pub(crate) fn narrowed(wide: &Tiles<u128>) -> Option<Tiles<u64>> {
    let narrow = Tiles::new(&board::unpacked(wide, wide.start()), Goal::default()).ok()?;
    narrow.with_goal(&board::goal_of(wide)).ok()
}

/// All that the two types share.
pub(crate) fn complete<W: Packing>(app: App<Tiles<W>>) -> App<Tiles<W>> {
    let cache = PatternCache::default();
    let manhattan = NamedHeuristic::built("manhattan", |tiles, _| Ok(Manhattan::to_goal(tiles)))
        .about("The sum of each tile's distance from its place")
        .backward(Manhattan::from_start);
    let linear_conflict =
        NamedHeuristic::built("linear-conflict", |tiles, _| Ok(LinearConflict::to_goal(tiles)))
            .about("The same, and two moves for each tile that must step aside")
            .backward(LinearConflict::from_start);
    let patterns = |name, size, summary| {
        let cache = cache.clone();
        let heuristic = NamedHeuristic::built(name, move |tiles, setup| cache.get(tiles, size, setup));
        heuristic.about(summary).backward(LinearConflict::from_start).carrying()
    };
    let app = app
        .about("Sliding tiles up to 5×5, such as the 15-puzzle")
        .named_heuristic(manhattan.threads())
        .named_heuristic(linear_conflict.threads())
        .named_heuristic(patterns(
            "pdb-small",
            PatternSize::Small,
            "Pattern databases that are built in a moment",
        ))
        .named_heuristic(patterns(
            "pdb",
            PatternSize::Large,
            "Pattern databases that take seconds, and repay it on a batch",
        ))
        .reversible()
        .undirected()
        // The shortest cycle has twelve moves, so looking for cycles costs more than it saves.
        .few_cycles()
        .default_choice(move |tiles, situation| defaults::choose(board::size(tiles), &cache, situation))
        .board(draw::tiles)
        .sketch(board::start_beside_goal)
        .name_actions(ToString::to_string)
        .name_states(|tiles, &position| board::rows(&board::unpacked(tiles, position), "_").join("\n"))
        .why_unsolvable(board::why_unsolvable);
    #[cfg(feature = "cluster")]
    let app = app.cluster(crate::codec::Bytes, board::start_beside_goal);
    app
}

fn load(files: &Files, flags: &Flags) -> Result<Vec<Instance<Tiles<u128>>>, Error> {
    Ok(files.sources().iter().flat_map(|source| boards(source, &flags.goal)).collect())
}

fn boards(source: &Source, goal: &GoalFlag) -> Vec<Instance<Tiles<u128>>> {
    let entries = match read::parse_needing(source, Layout::parse_all, read::batch_bytes) {
        Ok(entries) => entries,
        Err(error) => return vec![source.instance(Err(error))],
    };
    let is_alone = entries.len() == 1;
    let instances = entries.into_iter().map(|entry| {
        let tiles = entry.value().map_err(Error::new).and_then(|layout| puzzle(layout, goal));
        if is_alone { source.instance(tiles) } else { source.instance_on_line(entry.line(), tiles) }
    });
    instances.collect()
}

fn puzzle(start: &Layout, goal: &GoalFlag) -> Result<Tiles<u128>, Error> {
    let goal = goal.layout(start.board().height(), start.board().width())?;
    Tiles::wide(start, Goal::default()).with_goal(&goal).map_err(Error::new)
}

fn generate(recipe: &Recipe, flags: &Flags) -> Result<String, Error> {
    let (height, width) = recipe.shape();
    Ok(flags.goal.layout(height, width)?.shuffled(recipe.seed()).to_string())
}
