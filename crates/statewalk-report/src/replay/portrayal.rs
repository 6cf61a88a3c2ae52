//! All that a program can tell the page of its problem and its strategies.

use std::fmt::{self, Debug};
use std::hash::BuildHasher;

use statewalk::ScalarCost;
use statewalk::prelude::*;

use super::fates::Order;
use crate::board::Board;

type State<P> = <P as SearchProblem>::State;
type Action<P> = <P as SearchProblem>::Action;
pub(super) type Emit<'e, P> = &'e mut dyn FnMut(Action<P>, State<P>, <P as SearchProblem>::Cost);
type OfState<'a, P, T> = Box<dyn Fn(&P, &State<P>) -> T + 'a>;
type Draw<'a, P> = Box<dyn Fn(&P, &State<P>, &mut Board<'_>) + 'a>;
type NameAction<'a, P> = Box<dyn Fn(&Action<P>) -> String + 'a>;
type Predecessors<P> = fn(&P, Option<&State<P>>, Emit<'_, P>, &mut Vec<State<P>>);
type Dominates<'a, P> = Box<dyn Fn(&P, &State<P>, &State<P>) -> bool + 'a>;

/// How the page shows a problem, for [`Replays::record`](crate::Replays::record). Every part is optional.
///
/// With a board or with names for the states, a reader can go through each search one expansion at a time. The other
/// methods tell what the expansions of a strategy do not show. They take the strategies' names in the comparison.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_report::{Page, Portrayal, Replays};
///
/// let problem = FnProblem::with_actions(1_u32, |&n| [("add 1", n + 1, 1), ("add 5", n + 5, 3)], |&n| n == 13);
/// let fifths = |_: &_, n: &u32| 13_u32.saturating_sub(*n) * 3 / 5;
/// let portrayal = Portrayal::debug().heuristic("fifths", fifths, ["astar", "greedy"]);
/// let (report, replays) = Replays::record(Comparison::informed(fifths), [("13", &problem)], portrayal);
/// assert!(Page::new(&report).replays(&replays).to_html().contains("add 5"));
/// ```
#[must_use]
pub struct Portrayal<'a, P: SearchProblem> {
    pub(super) number: fn(P::Cost) -> Option<f64>,
    pub(super) draw: Option<Draw<'a, P>>,
    pub(super) name_state: Option<OfState<'a, P, String>>,
    pub(super) name_action: Option<NameAction<'a, P>>,
    pub(super) heuristics: Vec<(String, Box<dyn Heuristic<P> + 'a>)>,
    /// A hash of a state's key, and the rule among states whose hashes are equal.
    pub(super) dominance: Option<(OfState<'a, P, u64>, Dominates<'a, P>)>,
    /// Lists the steps into a state, or without one the goals.
    pub(super) predecessors: Option<Predecessors<P>>,
    pub(super) methods: Methods,
}

/// What is known of one strategy.
#[derive(Clone, Copy, Default)]
pub(super) struct Method {
    pub(super) heuristic: Option<usize>,
    pub(super) order: Order,
    pub(super) prunes: bool,
    pub(super) is_bidirectional: bool,
}

#[derive(Default)]
pub(super) struct Methods(Vec<(String, Method)>);

impl Methods {
    pub(super) fn of(&self, strategy: &str) -> Method {
        self.0.iter().rfind(|(name, _)| name == strategy).map(|&(_, method)| method).unwrap_or_default()
    }

    fn change(&mut self, strategies: &mut dyn Iterator<Item = &str>, change: &dyn Fn(Method) -> Method) {
        strategies.for_each(|name| self.0.push((name.to_owned(), change(self.of(name)))));
    }
}

impl<'a, P: SearchProblem> Portrayal<'a, P> {
    /// Nothing is drawn or named yet.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self
    where
        P::Cost: ScalarCost,
    {
        Self { number: |cost| Some(cost.to_f64()), ..Self::of_any_cost() }
    }

    /// States and actions are named by their `Debug` forms.
    pub fn debug() -> Self
    where
        P: SearchProblem<State: Debug, Action: Debug, Cost: ScalarCost>,
    {
        let named = Self::new().name_states(|_, state| format!("{state:?}"));
        // An action such as `()` tells nothing.
        if size_of::<P::Action>() == 0 { named } else { named.name_actions(|action| format!("{action:?}")) }
    }

    pub(super) fn of_any_cost() -> Self {
        Self {
            number: |cost| cost.as_small_integer().map(f64::from),
            draw: None,
            name_state: None,
            name_action: None,
            heuristics: Vec::new(),
            dominance: None,
            predecessors: None,
            methods: Methods::default(),
        }
    }

    /// Puts a state on a [`Board`], which adds the replay of the plans and the searches.
    pub fn board(self, draw: impl Fn(&P, &P::State, &mut Board<'_>) + 'a) -> Self {
        Self { draw: Some(Box::new(draw)), ..self }
    }

    /// Names a state, in a few words or short lines.
    pub fn name_states(self, name: impl Fn(&P, &P::State) -> String + 'a) -> Self {
        Self { name_state: Some(Box::new(name)), ..self }
    }

    /// Names an action. Without this, a plan lists its states.
    pub fn name_actions(self, name: impl Fn(&P::Action) -> String + 'a) -> Self {
        Self { name_action: Some(Box::new(name)), ..self }
    }

    /// Shows the estimates of `heuristic` along the optimal plan, and in the steps of the `strategies` that it leads.
    pub fn heuristic<'s>(
        mut self,
        name: &str,
        heuristic: impl Heuristic<P> + 'a,
        strategies: impl IntoIterator<Item = &'s str>,
    ) -> Self {
        let index = Some(self.heuristics.len());
        self.heuristics.push((name.to_owned(), Box::new(heuristic)));
        self.methods.change(&mut strategies.into_iter(), &|it| Method { heuristic: index, ..it });
        self
    }

    /// Says that these `strategies` drop the states that `rule` makes needless.
    pub fn dominance<'s>(
        mut self,
        rule: impl Dominance<P> + Clone + 'a,
        strategies: impl IntoIterator<Item = &'s str>,
    ) -> Self {
        let (keys, hasher) = (rule.clone(), foldhash::quality::FixedState::default());
        let key = move |problem: &P, state: &P::State| hasher.hash_one(keys.key(problem, state));
        self.dominance = Some((Box::new(key), Box::new(move |problem, a, b| rule.dominates(problem, a, b))));
        self.methods.change(&mut strategies.into_iter(), &|it| Method { prunes: true, ..it });
        self
    }

    /// Says that these `strategies` store only their path, as IDA*, iterative deepening and branch and bound do.
    pub fn depth_first<'s>(mut self, strategies: impl IntoIterator<Item = &'s str>) -> Self {
        self.methods.change(&mut strategies.into_iter(), &|it| Method { order: Order::DepthFirst, ..it });
        self
    }

    /// Says that these `strategies` expand a part of each layer and drop the rest.
    pub fn beams<'s>(mut self, strategies: impl IntoIterator<Item = &'s str>) -> Self {
        self.methods.change(&mut strategies.into_iter(), &|it| Method { order: Order::Beam, ..it });
        self
    }

    /// Says that these `strategies` also search backwards from the goals.
    pub fn bidirectional<'s>(mut self, strategies: impl IntoIterator<Item = &'s str>) -> Self
    where
        P: Reversible,
    {
        self.predecessors = Some(|problem, state, emit, goals| match state {
            Some(state) => problem.predecessors(state, emit),
            None => problem.goals(|goal| goals.push(goal)),
        });
        self.methods.change(&mut strategies.into_iter(), &|it| Method { is_bidirectional: true, ..it });
        self
    }
}

impl<P: SearchProblem> Debug for Portrayal<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Portrayal").finish_non_exhaustive()
    }
}
