//! The toolkit keeps its promises to a strategy of one's own.

use statewalk::prelude::*;
use statewalk::toolkit::{Id, Node, Route, StateTable, drive};
use statewalk::{Halt, Meter, Search, Verdict};

#[derive(Clone, Copy, Debug)]
enum Method {
    OpenStarts,
    Reach,
    Expand,
}

/// Opens the states 1 to 3 by one method of a table, with a queue that fails once.
struct FailingQueue {
    method: Method,
    table: StateTable<u32, (), u32>,
    calls_until_failure: i32,
    queued: Vec<Id>,
}

impl<P: SearchProblem<State = u32, Action = (), Cost = u32>> Search<P> for FailingQueue {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, u32>) -> Result<Verdict<P>, Halt> {
        let (table, zero) = (&mut self.table, heuristic::Zero::new());
        if matches!(self.method, Method::Expand) && self.calls_until_failure > 0 {
            table.reach(problem, &zero, &[(0, Route::start())], meter, |_, _, _| Ok(()))?;
        }
        let queue = |id, _: Node<u32>, _: &mut Meter<'_, u32>| {
            self.calls_until_failure -= 1;
            if self.calls_until_failure == 0 {
                return Err(Halt::pause());
            }
            self.queued.push(id);
            Ok(())
        };
        match self.method {
            Method::OpenStarts => table.open_starts(problem, &zero, meter, queue)?,
            Method::Reach => {
                table.reach(problem, &zero, &[1, 2, 3].map(|it| (it, Route::start())), meter, queue)?
            }
            Method::Expand => table.expand(problem, &zero, 0, meter, queue)?,
        }
        Ok(Verdict::Incomplete)
    }
}

#[test]
fn a_state_on_which_the_queue_fails_is_offered_again() {
    let problem = FnProblem::new(0_u32, |_| [1, 2, 3], |_| false).with_starts([1, 2, 3]);
    for method in [Method::OpenStarts, Method::Reach, Method::Expand] {
        for failing_call in 1..=3 {
            let table = StateTable::new(&problem);
            let mut search =
                FailingQueue { method, table, calls_until_failure: failing_call, queued: Vec::new() };
            let outcome = drive(&mut search, &problem, &Limits::new(), &mut Observer::new()).unwrap();
            assert_eq!(outcome.stop_reason(), Some(StopReason::Incomplete));

            let mut queued: Vec<u32> = search.queued.iter().map(|&id| *search.table.state(id)).collect();
            queued.sort_unstable();
            assert_eq!(queued, [1, 2, 3], "{method:?}, failing on call {failing_call}");
        }
    }
}
