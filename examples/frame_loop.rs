//! A game loop: a guard's search gets a small share of each frame, on a map that changes, and a crowd follows a flow
//! field.

use std::sync::Arc;

use statewalk::prelude::*;

type Square = (i32, i32);

const SIDE: i32 = 60;

#[derive(Clone)]
struct Map {
    walls: Vec<Square>,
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

struct Game {
    map: Arc<Map>,
    searcher: Searcher<AStar<Manhattan>, Square, char, u32>,
}

impl Game {
    /// Where the guard gets to. A real game would set a limit on time, and draw between the steps.
    fn send_guard(&mut self, from: Square, to: Square) -> Result<Square, SearchError> {
        let (one_frame, mut frames) = (Limits::new().expanded(200), 1);
        let mut run = self.searcher.begin(Box::new(Query { map: Arc::clone(&self.map), from, to }));
        let outcome = loop {
            match run.step(&one_frame)? {
                Some(outcome) => break outcome,
                None => frames += 1,
            }
        };
        self.searcher.recycle(run);
        let route = outcome.solution().map(Solution::path).or(outcome.nearest_path());
        let end = route.map_or(from, |route| *route.end());
        println!("After {frames} frames, {outcome}. The guard walks to {end:?}.");
        Ok(end)
    }
}

fn main() -> Result<(), SearchError> {
    let (door, treasure) = ((30, 55), (50, 10));
    let walls = (0..SIDE).map(|y| (30, y)).filter(|&square| square != door).collect();
    let mut game = Game { map: Arc::new(Map { walls }), searcher: Searcher::new(AStar::new(Manhattan)) };
    assert_eq!(game.send_guard((5, 5), treasure)?, treasure);

    let to_treasure =
        BothEnds::new(Query { map: Arc::clone(&game.map), from: treasure, to: treasure }, [treasure]);
    let field = Explorer::new(&to_treasure).flow_field()?.into_found();
    for thief in [(28, 52), (29, 59), (47, 12)] {
        let arrows: String = field.steps_from(&thief).map(|(arrow, _)| arrow).take(8).collect();
        println!("The thief at {thief:?} sets out: {arrows}");
    }

    Arc::make_mut(&mut game.map).walls.push(door);
    assert_eq!(game.send_guard((5, 5), treasure)?, (29, 10));
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
