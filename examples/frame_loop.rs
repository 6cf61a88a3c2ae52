//! A game loop on a map that keeps changing. Many guards share one budget for searching in each frame, and a crowd follows
//! a flow field.
//!
//! Each search runs to its end on the snapshot that it began with, and its plan is then checked against the map as it is.
//! Starting again at every change would leave a long search with no answer at all.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use statewalk::prelude::*;

type Square = (i32, i32);

const SIDE: i32 = 60;
/// The expansions that all searches share in a frame. A real game might set a limit on time.
const BUDGET: u64 = 600;

#[derive(Clone)]
struct Map {
    walls: HashSet<Square>,
}

/// It shares a snapshot of the map, so an edit cannot reach a search that is under way.
struct Query {
    map: Arc<Map>,
    from: Square,
    to: Square,
}

impl SearchProblem for Query {
    type State = Square;
    type Action = char;
    type Cost = u32;

    fn start(&self) -> Square {
        self.from
    }

    fn is_goal(&self, &square: &Square) -> bool {
        square == self.to
    }

    fn successors(&self, &(x, y): &Square, mut emit: impl FnMut(char, Square, u32)) {
        for (arrow, next) in [('→', (x + 1, y)), ('↓', (x, y + 1)), ('←', (x - 1, y)), ('↑', (x, y - 1))]
        {
            if (0..SIDE).contains(&next.0) && (0..SIDE).contains(&next.1) && !self.map.walls.contains(&next) {
                emit(arrow, next, 1);
            }
        }
    }
}

/// A type, so that the game can name its searcher.
struct Manhattan;

impl Heuristic<Query> for Manhattan {
    fn estimate(&self, query: &Query, &(x, y): &Square) -> u32 {
        x.abs_diff(query.to.0) + y.abs_diff(query.to.1)
    }
}

type Search = Run<Box<Query>, AStar<Manhattan>>;

struct Guard {
    at: Square,
    post: Square,
    /// The steps that are left of its plan.
    route: VecDeque<char>,
    is_searching: bool,
}

struct Game {
    map: Arc<Map>,
    guards: Vec<Guard>,
    searcher: Searcher<AStar<Manhattan>, Square, char, u32>,
    /// Each with its guard. The oldest is finished first, so that its snapshot is not stale for long.
    searches: VecDeque<(usize, Search)>,
    plans: usize,
    cut_short: usize,
}

impl Game {
    fn query(&self, guard: usize) -> Query {
        Query { map: Arc::clone(&self.map), from: self.guards[guard].at, to: self.guards[guard].post }
    }

    /// Spends the frame's budget on the searches that are under way.
    fn think(&mut self) -> Result<(), SearchError> {
        let mut left = BUDGET;
        while left > 0
            && let Some((guard, mut run)) = self.searches.pop_front()
        {
            let before = run.stats().expanded();
            let outcome = run.step(&Limits::new().expanded(left))?;
            left -= run.stats().expanded() - before;
            let Some(outcome) = outcome else {
                self.searches.push_front((guard, run));
                break;
            };
            self.searcher.recycle(run);
            // If the post cannot be reached, the guard gets as near as it can.
            let path = outcome.solution().map(Solution::path).or(outcome.nearest_path());
            self.guards[guard].route = path.iter().flat_map(|path| path.actions()).copied().collect();
            self.guards[guard].is_searching = false;
            self.plans += 1;
        }
        Ok(())
    }

    /// Moves a guard one step, if the map still allows that. With no route left, it asks for another.
    fn walk(&mut self, number: usize) {
        let query = self.query(number);
        let (guard, mut next) = (&mut self.guards[number], None);
        if let Some(planned) = guard.route.pop_front() {
            query.successors(&guard.at, |arrow, square, _| {
                next = next.or((arrow == planned).then_some(square))
            });
            self.cut_short += usize::from(next.is_none());
        }
        if let Some(square) = next {
            guard.at = square;
        } else if guard.at != guard.post && !guard.is_searching {
            (guard.route, guard.is_searching) = (VecDeque::new(), true);
            self.searches.push_back((number, self.searcher.begin(Box::new(query))));
        }
    }
}

fn main() -> Result<(), SearchError> {
    let (doors, treasure) = ([(30, 5), (30, 55)], (50, 10));
    let walls = (0..SIDE).map(|y| (30, y)).filter(|square| !doors.contains(square)).collect();
    let guards = (0..12).map(|n| Guard {
        at: (n, 5 * n),
        post: (55, 59 - 5 * n),
        route: VecDeque::new(),
        is_searching: false,
    });
    let (map, searcher) = (Arc::new(Map { walls }), Searcher::new(AStar::new(Manhattan)));
    let mut game =
        Game { map, guards: guards.collect(), searcher, searches: VecDeque::new(), plans: 0, cut_short: 0 };

    let to_treasure =
        BothEnds::new(Query { map: Arc::clone(&game.map), from: treasure, to: treasure }, [treasure]);
    let field = Explorer::new(&to_treasure).flow_field()?.into_found();
    for thief in [(28, 52), (29, 59), (47, 12)] {
        let arrows: String = field.steps_from(&thief).map(|(arrow, _)| arrow).take(8).collect();
        println!("The thief at {thief:?} sets out: {arrows}");
    }

    let mut frame = 0;
    while game.guards.iter().any(|guard| guard.at != guard.post) {
        // A cart moves in every frame, and once a door shuts. The map is copied only while a search holds it.
        let walls = &mut Arc::make_mut(&mut game.map).walls;
        walls.remove(&(40, frame % SIDE));
        walls.extend([(40, (frame + 1) % SIDE)].into_iter().chain((frame == 20).then_some(doors[0])));
        game.think()?;
        (0..game.guards.len()).for_each(|guard| game.walk(guard));
        frame += 1;
        assert!(frame < 1000, "the guards are stuck");
    }
    println!(
        "All guards are at their posts after {frame} frames. Of {} plans, the map cut {} short.",
        game.plans, game.cut_short
    );
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
