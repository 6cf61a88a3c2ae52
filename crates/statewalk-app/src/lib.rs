//! Turns a search problem and its parser into a program, with the commands `solve`, `compare`, `explore`, `list`
//! and `completions`. It has limits, batches, progress, Ctrl-C, JSON, CSV and an HTML page.
//!
//! ```no_run
//! use statewalk::FnProblem;
//! use statewalk_app::{App, Error};
//!
//! fn main() -> std::process::ExitCode {
//!     // Each line is a number to reach from 1, by adding one or doubling.
//!     App::batch("reach", |text| text.lines().collect(), |line| {
//!         let goal: u32 = line.trim().parse().map_err(|_| Error::at(line, "expected a number"))?;
//!         let next = move |&n: &u32| [n.saturating_add(1), n.saturating_mul(2)].into_iter().filter(move |&n| n <= goal);
//!         Ok::<_, Error>(FnProblem::new(1, next, move |&n| n == goal))
//!     })
//!     .run()
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read files | [`App::new`], [`App::batch`], and [`Error::at`] for a fault's line and column |
//! | Take flags of your own | [`App::with_reader`] |
//! | Add strategies | [`App::heuristic`], [`App::reversible`], [`App::strategy`] |
//! | Drop needless states | [`App::dominance`] |
//! | Build tables, and keep them between runs | [`NamedHeuristic::shared`], [`Setup::table`] |
//! | Maximise | A [`Reward`](statewalk::Reward) as the cost, and an upper bound as the heuristic |
//! | Pick the strategy for each instance | [`App::default_choice`] |
//! | Draw | [`App::board`] |
//! | Make random instances | [`App::generator`] |
//! | Use threads | [`App::threads`] |
//! | Use several machines | `App::cluster`, with the feature `cluster` |
//! | Put several puzzles in one program | [`Program`] |

// From the bottom up. Plumbing: `text`, `values`, `error`, `system`, `figure`, `objective`, `limits`, `threads`,
// `tables`.
// The parts of a puzzle: `puzzle`, `input`, `strategy`, `sketch`, `appearance`, `counting`, `portable`, and
// `definition`, which holds them. What commands share: `answer`, `record`, `cluster`.
// The commands: `solve`, `compare`, `explore`, `generate`, `list`. The builders: `app`, `program`.
mod answer;
mod app;
mod appearance;
mod cluster;
mod compare;
mod counting;
mod definition;
mod error;
mod explore;
mod figure;
mod generate;
mod input;
mod limits;
mod list;
mod objective;
mod portable;
mod program;
mod puzzle;
mod record;
mod sketch;
mod solve;
mod strategy;
mod system;
mod tables;
mod text;
mod threads;
mod values;

pub use app::heuristic::NamedHeuristic;
pub use app::reading::App;
/// The parser of command lines. After `use statewalk_app::clap;`, a struct of flags can derive `clap::Args`.
pub use clap;
pub use error::Error;
pub use input::files::Files;
pub use input::instance::Instance;
pub use input::recipe::Recipe;
pub use input::source::Source;
pub use program::Program;
pub use puzzle::Puzzle;
#[doc(no_inline)]
pub use statewalk_report::{Board, Square};
pub use strategy::choice::Choice;
pub use strategy::context::{Setup, Situation};
