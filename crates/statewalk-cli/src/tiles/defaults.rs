//! What runs on a board when the user does not say. It is decided by counts and by the limits, never
//! by the clock or by what is in the cache, so that a command always gives the same plan.

use std::time::Duration;

use statewalk_app::{Choice, Situation};
use statewalk_puzzles::tiles::PatternSize;

use super::board::Size;
use super::tables::PatternCache;

const WITHOUT_TABLES: &str = "linear-conflict";

/// From this many 15-puzzles on, the large tables save more time than they take to build.
const BATCH_FOR_LARGE_TABLES: usize = 400;

/// The widths of a beam from the widest, each with what it needs on 5×5.
const BEAMS: [(usize, Need); 3] = [(10_000, need(1000, 64)), (1000, need(100, 8)), (100, need(0, 0))];

/// The expansions that a board gets to be proved before a beam takes it: a few hundredths of the beam's time.
const TRIAL_BEFORE_BEAM: u64 = 100_000;

/// The time and the bytes that some work is expected to take.
type Need = (Duration, usize);

const fn need(milliseconds: u64, mebibytes: usize) -> Need {
    (Duration::from_millis(milliseconds), mebibytes << 20)
}

pub(super) fn choose(size: Size, cache: &PatternCache, situation: &Situation<'_>) -> Choice {
    let usual = if size.0 * size.1 <= 16 { "idastar" } else { "beam" };
    let strategy = situation.strategy().unwrap_or(usual);
    let mut heuristic = best_heuristic(size, strategy, situation.batch());
    let is_too_dear = |outlay: &Outlay| !situation.affords_tables(outlay.need.0, outlay.need.1);
    while let Some(outlay) = outlay(size, heuristic, cache).filter(is_too_dear) {
        heuristic = outlay.lighter;
    }
    let choice = Choice::new(strategy).heuristic(heuristic);
    let (choice, trial) = match strategy {
        // Tables are rented before they are bought: a batch does without them until that has cost too much.
        "idastar" => {
            let rent = outlay(size, heuristic, cache).map_or(0, |outlay| outlay.expansions);
            (choice, rent.saturating_sub(situation.tried()))
        }
        "beam" if usual == strategy => {
            let affordable =
                BEAMS.into_iter().find(|&(_, (time, bytes))| situation.affords_search(time, bytes));
            let (width, _) = affordable.unwrap_or(BEAMS[2]);
            (choice.width(width), TRIAL_BEFORE_BEAM * width as u64 / BEAMS[0].0 as u64)
        }
        _ => (choice, 0),
    };
    choice.after_trial("idastar", WITHOUT_TABLES, trial)
}

fn best_heuristic((height, width): Size, strategy: &str, batch: usize) -> &'static str {
    let seeks_cheapest = !matches!(strategy, "greedy" | "weighted-astar" | "beam");
    match height * width {
        16 if seeks_cheapest && batch >= BATCH_FOR_LARGE_TABLES => "pdb",
        10.. if seeks_cheapest => "pdb-small",
        _ => WITHOUT_TABLES,
    }
}

/// Tables that are yet to be built.
struct Outlay {
    /// About twice what building takes, so that there is something left to search with.
    need: Need,
    /// The heuristic to take if that is too much.
    lighter: &'static str,
    /// The expansions without tables that take a good part of the time of building them.
    expansions: u64,
}

fn outlay(size: Size, heuristic: &str, cache: &PatternCache) -> Option<Outlay> {
    let (patterns, need, lighter, expansions) = match (heuristic, size.0 * size.1) {
        ("pdb", _) => (PatternSize::Large, need(5000, 128), "pdb-small", 5_000_000),
        ("pdb-small", ..=12) => (PatternSize::Small, need(20, 2), WITHOUT_TABLES, 50_000),
        ("pdb-small", _) => (PatternSize::Small, need(500, 16), WITHOUT_TABLES, 1_000_000),
        _ => return None,
    };
    (!cache.has(size, patterns)).then_some(Outlay { need, lighter, expansions })
}
