//! Searches, limits and a comparison, as `.ci/wasm` runs them under Node.js. All of them read the clock.

use std::time::Duration;

use statewalk::compare::Comparison;
use statewalk::explore::Explorer;
use statewalk::prelude::*;
use statewalk::{CancelToken, Observer, Searcher};
use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::{Grid, Jps, Map};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = Map::generate(60, 60, 0.2, 1)?;
    let grid = Grid::new(&map, Cell::new(0, 0), Cell::new(59, 59))?;
    let cheapest = Dijkstra::new().solve(&grid)?.cost().ok_or("no route")?;
    assert!(
        Searcher::new(AStar::new(Grid::octile)).solve(&grid)?.cost().is_some_and(|cost| cost.ties(cheapest))
    );
    let field = Explorer::new(&grid).flow_field()?.into_found();
    assert!(field.cost(&grid.start()).is_some_and(|cost| cost.ties(cheapest)));

    let report = Comparison::new()
        .strategy("bidirectional-bfs", BidirectionalBfs::new())
        .strategy("astar", AStar::new(Grid::octile))
        .strategy("jps", Jps::new())
        .repeat_for(Duration::from_millis(20))
        .run(&grid);
    assert!(!report.has_conflicts() && report.rows().all(|row| row.cost().is_some()), "{report}");
    assert!(report.to_string().contains("astar"));

    let (endless, token) = (FnProblem::new(0_u64, |&n| [n + 1], |_| false), CancelToken::new());
    let moment = Duration::from_millis(20);
    let outcome = Bfs::new().solve_within(&endless, &Limits::new().time(moment))?;
    assert!(outcome.stop_reason() == Some(StopReason::Time) && outcome.stats().elapsed() >= moment);
    let outcome = Dijkstra::new().solve_within(&endless, &Limits::new().memory(1 << 20))?;
    assert_eq!(outcome.stop_reason(), Some(StopReason::Memory));
    let mut observer = Observer::new().on_progress(|_| token.cancel());
    let outcome = Dfs::new().solve_observed(&endless, &Limits::new().cancel_token(&token), &mut observer)?;
    assert_eq!(outcome.stop_reason(), Some(StopReason::Cancelled));
    Ok(())
}
