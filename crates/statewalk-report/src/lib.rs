//! A comparison as an HTML page, CSV or Markdown, and a plan as SVG.
//!
//! Any [`Report`](statewalk::compare::Report) gives a page of tables and charts, as
//! `Page::new(&report).to_html()`. One function that puts a state on a [`Board`] adds a replay of the plans
//! and the searches:
//!
//! ```
//! use statewalk::{compare::Comparison, prelude::*};
//! use statewalk_report::{Board, Page, Replays, Square};
//!
//! const MAZE: [&[u8]; 3] = [b"...#.", b".#...", b"...#."];
//! let is_open = |&(row, column): &(usize, usize)| row < 3 && MAZE[row].get(column) == Some(&b'.');
//! let neighbours = |&(row, column): &(usize, usize)| {
//!     let around = [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column)];
//!     around.into_iter().filter(is_open)
//! };
//! let maze = FnProblem::new((0, 0), neighbours, |&cell| cell == (2, 4));
//!
//! let comparison = Comparison::new().strategy("bfs", Bfs::new()).strategy("dfs", Dfs::new());
//! let (report, replays) = Replays::run(comparison, [("maze", &maze)], |_, &cell, board: &mut Board| {
//!     board.squares(3, 5, |row, column| if is_open(&(row, column)) { Square::Floor } else { Square::Wall });
//!     board.goal([(2, 4)]);
//!     board.mover([cell]);
//! });
//! let html = Page::new(&report).subject("a maze").replays(&replays).to_html();
//! assert!(html.contains("2 strategies on a maze"));
//! ```
//!
//! | To make | Use |
//! |---|---|
//! | One HTML file that needs no other | [`Page`], and [`Replays`] for its replay |
//! | Searches to step through, with names and estimates | A [`Portrayal`], for [`Replays::record`] |
//! | A picture of one plan | [`Picture`] |
//! | Data for a spreadsheet | [`Csv`] |
//! | A table for a document | [`markdown()`] |
//! | A board in a form of your own | [`Sketch`] |
//!
//! Names and notes may be anyone's text: they stay text in every form.

mod board;
mod csv;
mod markdown;
mod page;
mod picture;
mod replay;
mod text;

pub use board::sketch::Sketch;
pub use board::{Board, Colour, Square};
pub use csv::{Csv, Settings};
pub use markdown::{markdown, markdown_text};
pub use page::Page;
pub use picture::Picture;
pub use replay::Replays;
pub use replay::portrayal::Portrayal;
pub use replay::recorder::Recorder;
