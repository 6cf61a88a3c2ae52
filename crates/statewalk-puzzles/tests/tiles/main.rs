//! The sliding tiles and their heuristics. One binary, so that it links once.

mod heuristics;
mod keys;
mod oracle;

use statewalk_puzzles::tiles::Goal;

const GOALS: [Goal; 2] = [Goal::BlankLast, Goal::BlankFirst];
