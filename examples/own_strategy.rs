//! A strategy of one's own: hill climbing. By reporting to the meter, it gets limits, cancelling, pausing
//! and statistics, and runs wherever the library's strategies do.

use statewalk::prelude::*;
use statewalk::{Halt, Meter, Path, PathOf, Search, Verdict};
use statewalk_puzzles::snake::Snake;

/// Always steps to the successor with the smallest estimate, and gives up when none is better.
struct HillClimbing<H>(H);

/// All that the search must remember between two slices of work.
struct Climb<P: SearchProblem, H> {
    heuristic: H,
    path: PathOf<P>,
}

impl<P: SearchProblem, H: Heuristic<P> + Clone> SearchStrategy<P> for HillClimbing<H> {
    type Search = Climb<P, H>;

    fn begin(&self, problem: &P) -> Climb<P, H> {
        Climb { heuristic: self.0.clone(), path: Path::new(problem.start()) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Search<P> for Climb<P, H> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        while !problem.is_goal(self.path.end()) {
            // Returns when the slice is over. Nothing has changed yet, so the next call can go on from here.
            meter.expand(self.path.end())?;
            let (mut lowest, mut best) = (self.heuristic.estimate(problem, self.path.end()), None);
            problem.successors(self.path.end(), |action, state, cost| {
                meter.add_generated(1);
                let estimate = self.heuristic.estimate(problem, &state);
                if estimate < lowest {
                    (lowest, best) = (estimate, Some((action, state, cost)));
                }
            });
            // Being stuck proves nothing, so this is not `Unsolvable`.
            let Some((action, state, cost)) = best else { return Ok(Verdict::Incomplete) };
            self.path.push(action, state, cost)?;
            meter.set_stored(self.path.states().len());
        }
        Ok(Verdict::Solved(Solution::new(self.path.clone(), Guarantee::None)))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let strategy = HillClimbing(Snake::manhattan);
    let open = Snake::from_rows(&[[0; 20]; 20])?;
    let narrow = Snake::from_rows(&[[0, 0, 0], [0, 0, 0], [1, 0, 1], [1, 0, 0], [1, 0, 0]])?;

    let statuses = [
        strategy.solve(&open)?.status(),
        strategy.solve_within(&open, &Limits::new().expanded(5))?.status(),
        strategy.solve(&narrow)?.status(),
    ];
    for (case, status) in
        ["An open board", "With five expansions", "A board that needs a turn"].iter().zip(statuses)
    {
        println!("{case}: {status:?}");
    }
    let stopped = [StopReason::Expansions, StopReason::Incomplete].map(Status::Stopped);
    assert_eq!(statuses, [Status::Solved, stopped[0], stopped[1]]);
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
