//! Errors of the user's own, from inside a search.

use statewalk::explore::Explorer;
use statewalk::heuristic::from_state;
use statewalk::prelude::*;
use statewalk::{BothEnds, CancelToken, ErrorTrap, try_search};

use crate::strategies::{no_estimate, with_threads};

/// An endless line from 0, with its goal at 20, whose steps fail where `look` does.
fn line(
    trap: ErrorTrap<i32>,
    look: impl Fn(i32) -> Result<(), i32> + Sync,
) -> impl Reversible<State = i32, Action = (), Cost = u32> + Sync {
    let next = move |&n: &i32| {
        trap.catch(look(n)).map(|()| [n + 1, n - 1]).into_iter().flatten().filter(|&n| n >= 0)
    };
    BothEnds::new(FnProblem::new(0, next, |&n| n == 20), [20])
}

type Ending = (Status, Option<u32>);

/// How each strategy ends on the line. `look` is given the token that is in the caller's limits.
fn endings(
    limits: &Limits,
    look: fn(i32, &CancelToken) -> Result<(), i32>,
) -> Vec<(Result<Ending, i32>, bool)> {
    let run = |index: usize| {
        let token = CancelToken::new();
        let result = try_search(&limits.clone().cancel_token(&token), |trap, limits| {
            let problem = line(trap, |n| look(n, &token));
            let outcome =
                with_threads(&[], no_estimate).get(index)?.1.solve_within(&problem, limits).unwrap();
            Some((outcome.status(), outcome.cost()))
        });
        Some((result.transpose()?, token.is_cancelled()))
    };
    let endings: Vec<_> = (0..).map_while(run).collect();
    assert!(endings.len() >= 13);
    endings
}

#[test]
fn the_error_comes_back_from_every_strategy_and_the_callers_token_stays_clear() {
    for ending in endings(&Limits::new(), |n, _| if n == 3 { Err(n) } else { Ok(()) }) {
        assert_eq!(ending, (Err(3), false));
    }
}

#[test]
fn without_an_error_the_outcome_comes_back() {
    for ending in endings(&Limits::new(), |_, _| Ok(())) {
        assert_eq!(ending, (Ok((Status::Solved, Some(20))), false));
    }
}

#[test]
fn the_callers_limits_and_token_still_stop_the_search() {
    for (ending, _) in endings(&Limits::new().expanded(5), |_, _| Ok(())) {
        assert_eq!(ending, Ok((Status::Stopped(StopReason::Expansions), None)));
    }
    let cancel_at_3 = |n, token: &CancelToken| {
        if n == 3 {
            token.cancel();
        }
        Ok(())
    };
    for (ending, _) in endings(&Limits::new(), cancel_at_3) {
        assert_eq!(ending.unwrap().0, Status::Stopped(StopReason::Cancelled));
    }
}

#[test]
fn the_first_error_of_a_heuristic_or_in_an_exploration_ends_an_endless_search() {
    let endless = FnProblem::new(0, |&n| [n + 1], |_| false);
    let below_7 = |n: u32| if n < 7 { Ok(0) } else { Err(n) };
    let searched = try_search(&Limits::new(), |trap, limits| {
        AStar::new(from_state(|&n| trap.catch(below_7(n)).unwrap_or(0))).solve_within(&endless, limits)
    });
    assert_eq!(searched.unwrap_err(), 7);

    let explored = try_search(&Limits::new(), |trap, limits| {
        let problem = FnProblem::new(0, |&n| [n + 1 + trap.catch(below_7(n)).unwrap_or(0)], |_| false);
        Explorer::new(&problem).limits(limits.clone()).layers()
    });
    assert_eq!(explored.unwrap_err(), 7);
}

#[test]
fn a_token_is_heeded_through_two_traps() {
    let token = CancelToken::new();
    let endless = FnProblem::new(
        0,
        |&n| [n + 1],
        |&n| {
            if n == 9 {
                token.cancel();
            }
            false
        },
    );
    let result =
        try_search(&Limits::new().expanded(10_000).cancel_token(&token), |_: ErrorTrap<()>, limits| {
            try_search(limits, |_: ErrorTrap<()>, limits| Dfs::new().solve_within(&endless, limits))
        });
    assert_eq!(result.unwrap().unwrap().unwrap().stop_reason(), Some(StopReason::Cancelled));
}
