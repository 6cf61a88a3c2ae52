//! One plan as an SVG file of under a megabyte.

mod corners;
mod figure;
mod ground;
mod route;
mod steps;
mod strip;

use std::fmt::Display;

use horrorshow::{Raw, xml};
use statewalk::SearchProblem;

use self::figure::{CHARACTER_WIDTH, Figure, INK, MUTED};
use crate::board::Board;
use crate::board::motion::Steps;
use crate::board::scene::Scene;
use crate::text::shortened;

const MARGIN: f64 = 16.0;
const HEADER_HEIGHT: f64 = 48.0;
const MOST_TITLE_CHARACTERS: usize = 80;
const MOST_CAPTION_CHARACTERS: usize = 160;

/// A picture of one plan.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_report::{Board, Picture, Square};
///
/// let corridor = FnProblem::new(0, |&n| [n + 1], |&n| n == 4);
/// let solution = Bfs::new().solve(&corridor)?.into_solution().unwrap();
/// let picture = Picture::on_board(&corridor, solution.states(), |_, &n, board: &mut Board| {
///     board.squares(1, 5, |_, _| Square::Floor);
///     board.mover([(0, n)]);
/// });
/// let svg = picture.title("A corridor").caption(&solution.guarantee().to_string()).to_svg();
/// assert!(svg.starts_with("<svg") && svg.contains("fewest steps"));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    title: String,
    caption: String,
    figure: Figure,
}

impl Picture {
    /// The plan that passes through `states`, each of which `draw` puts on a [`Board`]. With no states it is
    /// the problem's start.
    ///
    /// A mover alone gets one board with its route. Pieces and tiles get a small board for each step.
    pub fn on_board<P: SearchProblem>(
        problem: &P,
        states: &[P::State],
        draw: impl Fn(&P, &P::State, &mut Board<'_>),
    ) -> Self {
        let start = [problem.start()];
        let states = if states.is_empty() { &start } else { states };
        Self::of_boards(states.len() - 1, &|step, board| draw(problem, &states[step], board))
    }

    /// A plan with no board, as a numbered chain of its `steps`: its actions, say.
    pub fn of_steps(steps: impl IntoIterator<Item = impl Display>) -> Self {
        Self::of(steps::draw(&steps.into_iter().map(|step| step.to_string()).collect::<Vec<_>>()))
    }

    fn of_boards(steps: usize, draw: Steps<'_>) -> Self {
        let figure = Scene::of(&|board| draw(0, board)).and_then(|scene| {
            if strip::suits(&scene) {
                strip::draw(&scene, steps, draw)
            } else {
                route::draw(&scene, steps, draw)
            }
        });
        Self::of(figure.unwrap_or_else(|fault| Figure::of_sentence(&fault)))
    }

    fn of(figure: Figure) -> Self {
        Self { title: String::new(), caption: String::new(), figure }
    }

    /// The first line above the picture, such as the instance's name.
    pub fn title(self, title: &str) -> Self {
        Self { title: shortened(title, MOST_TITLE_CHARACTERS), ..self }
    }

    /// The second line, such as the strategy and the cost.
    pub fn caption(self, caption: &str) -> Self {
        Self { caption: shortened(caption, MOST_CAPTION_CHARACTERS), ..self }
    }

    /// The whole file.
    pub fn to_svg(&self) -> String {
        let Self { title, caption, figure } = self;
        let lines: Vec<&str> =
            [title.as_str(), caption].into_iter().filter(|line| !line.is_empty()).collect();
        let header = if lines.is_empty() { 0.0 } else { HEADER_HEIGHT };
        let text_width = CHARACTER_WIDTH * title.chars().count().max(caption.chars().count()) as f64;
        let width = (figure.width.max(text_width) + 2.0 * MARGIN).ceil();
        let height = (figure.height + header + 2.0 * MARGIN).ceil();
        let svg = xml! {
            svg(xmlns = "http://www.w3.org/2000/svg", width = width, height = height,
                viewBox = format!("0 0 {width} {height}"), role = "img", font-family = "Helvetica, Arial, sans-serif") {
                : "\n"; title : lines.join(", ");
                : "\n"; rect(width = width, height = height, rx = 8, fill = "#fff");
                : "\n"; g(transform = format!("translate({MARGIN} {MARGIN})")) {
                    : "\n"; text(y = 14, font-size = 15, font-weight = "bold", fill = INK) : title;
                    : "\n"; text(y = 34, font-size = 14, fill = MUTED) : caption;
                    : "\n"; g(transform = format!("translate(0 {header})"), text-anchor = "middle") {
                        : "\n"; : Raw(&figure.elements);
                    }
                    : "\n";
                }
                : "\n";
            }
        };
        format!("{svg}\n")
    }
}
