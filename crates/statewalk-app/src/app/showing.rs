//! How an [`App`] shows its puzzle.

use statewalk_report::Board;

use super::reading::App;
use crate::puzzle::Puzzle;

/// Showing.
impl<P: Puzzle> App<P> {
    /// Puts a state on a board. That adds the picture in the terminal and in `--svg`, and the replays of `--html`.
    pub fn board(mut self, draw: impl Fn(&P, &P::State, &mut Board<'_>) + 'static) -> Self {
        self.definition.appearance.board = Some(Box::new(draw));
        self
    }

    /// Names the actions of a plan, as `Action::to_string` does. The default is their `Debug` form; if the action
    /// is `()`, a plan lists its states.
    pub fn name_actions(mut self, name: impl Fn(&P::Action) -> String + 'static) -> Self {
        self.definition.appearance.name_action = Some(Box::new(name));
        self
    }

    /// Names the states of `explore --dot` and of the page, in a few words or short lines. The default is their `Debug` form.
    pub fn name_states(mut self, name: impl Fn(&P, &P::State) -> String + 'static) -> Self {
        self.definition.appearance.name_state = Box::new(name);
        self
    }

    /// Says what the cost or the value counts, as a plural such as "pushes".
    pub fn cost_unit(mut self, unit: &'static str) -> Self {
        self.definition.appearance.cost_unit = Some(unit);
        self
    }

    /// Gives an instance a title, which people see before its file and line. JSON has it as `title`.
    pub fn name_instances(mut self, title: impl Fn(&P) -> Option<String> + 'static) -> Self {
        self.definition.appearance.name_instance = Box::new(title);
        self
    }

    /// For an action that is not a step along the route: its sign on the terminal's board, and the sign's meaning.
    pub fn signs(mut self, sign: impl Fn(&P::Action) -> Option<(char, &'static str)> + 'static) -> Self {
        self.definition.appearance.sign = Box::new(sign);
        self
    }

    /// Shows an instance in the terminal as lines of your own, in place of the board.
    pub fn sketch(mut self, lines: impl Fn(&P) -> String + 'static) -> Self {
        self.definition.appearance.sketch = Some(Box::new(lines));
        self
    }

    /// Explains an instance that has no plan, where that takes no search to see.
    pub fn why_unsolvable(mut self, cause: impl Fn(&P) -> Option<String> + 'static) -> Self {
        self.definition.appearance.why_unsolvable = Box::new(cause);
        self
    }
}
