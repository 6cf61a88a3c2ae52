//! What is untrue of a problem, or cannot be done with it, is an error and never a count.

use statewalk::check::FaultKind;
use statewalk::prelude::*;

use crate::spaces::*;

#[test]
fn a_key_that_forgets_a_field_is_an_error() {
    let problem = pancakes(None).keyed_by(|&stack| u64::from_le_bytes(stack) | 7 << 56, u64::to_le_bytes);
    assert!(matches!(Explorer::new(&problem).layers(), Err(SearchError::FalseKey { .. })));
    assert_eq!(Checker::new(&problem).max_states(100).run().faults()[0].kind(), FaultKind::FalseKey);
}

#[test]
fn a_state_beyond_the_ranking_is_an_error() {
    let line = FnProblem::new(0, |&n: &usize| [n + 1], |_| false).indexed_by(0..100);
    assert!(matches!(Explorer::new(&line).layers(), Err(SearchError::FalseRanking { .. })));
}

#[test]
fn a_step_with_no_step_back_is_an_error() {
    let ring = BothEnds::new(scatter(1009, None), []);
    assert!(matches!(Explorer::new(&ring).undirected_layers(), Err(SearchError::OneWayStep { .. })));
}

#[test]
fn a_negative_cost_is_an_error() {
    let line = FnProblem::weighted(0, |&n: &usize| [((n + 1) % 9, 3 - n as i32)], |_| false).indexed_by(0..9);
    assert_eq!(Explorer::new(&line).layers().unwrap_err(), SearchError::InvalidCost);
}

#[test]
fn files_need_keys_and_the_options_of_layers_serve_nothing_else() {
    let (problem, folder) = (pancakes(None), tempfile::tempdir().unwrap());
    let errors = [
        Explorer::new(&problem).spill(folder.path(), "1").layers().err(),
        Bfs::new().spill(folder.path(), "1").solve(&problem).err(),
        Explorer::new(&problem).max_depth(2).distances().err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(SearchError::Unsuitable(_)))), "{errors:?}");
}
