//! The checker catches a planted fault of each kind, and passes the same problem without it.

use std::hash::{Hash, Hasher};

use statewalk::check::{Checker, FaultKind, Gap, Report};
use statewalk::{dominance, prelude::*};

use crate::graphs::Graph;

/// A walk on 0..=9 towards 9, with at most one fault, which is at 5.
struct Line(Option<FaultKind>);

/// `came_from_left` is no part of the state's identity, unless a fault lets it into the hash or the index.
#[derive(Clone, Copy, Debug)]
struct Place {
    at: i32,
    came_from_left: bool,
    hashes_history: bool,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.hashes_history && self.came_from_left).hash(hasher);
    }
}

impl Line {
    fn has(&self, kind: FaultKind, at: i32) -> bool {
        self.0 == Some(kind) && at == 5
    }

    fn place(&self, at: i32, came_from_left: bool) -> Place {
        Place { at, came_from_left, hashes_history: self.has(FaultKind::HashDisagreesWithEq, at) }
    }

    fn step_cost(&self, from: i32, step: i32) -> i32 {
        match self.0.filter(|_| (from, step) == (5, -1)) {
            Some(FaultKind::InvalidCost) => -1,
            _ => 2,
        }
    }
}

impl SearchProblem for Line {
    type State = Place;
    type Action = i32;
    type Cost = i32;

    fn start(&self) -> Place {
        self.place(0, false)
    }

    fn is_goal(&self, place: &Place) -> bool {
        place.at == 9
    }

    fn successors(&self, place: &Place, mut emit: impl FnMut(i32, Place, i32)) {
        for step in [1, -1].into_iter().filter(|step| (0..=9).contains(&(place.at + step))) {
            emit(step, self.place(place.at + step, step == 1), self.step_cost(place.at, step));
        }
    }

    fn dense_len(&self) -> Option<usize> {
        Some(11)
    }

    fn dense_index(&self, place: &Place) -> usize {
        match self.0.filter(|_| place.at == 5) {
            Some(FaultKind::DenseIndexOutOfRange) => 11,
            Some(FaultKind::DenseIndexCollision) => 4,
            Some(FaultKind::DenseIndexDisagreesWithEq) if place.came_from_left => 10,
            _ => place.at as usize,
        }
    }

    fn is_dead_end(&self, place: &Place) -> bool {
        self.has(FaultKind::FalseDeadEnd, place.at)
    }

    fn undoes(&self, step: &i32, previous: &i32) -> bool {
        *step == -previous || self.0 == Some(FaultKind::FalseRedundancy)
    }
}

impl Reversible for Line {
    fn goals(&self, mut emit: impl FnMut(Place)) {
        emit(self.place(if self.0 == Some(FaultKind::GoalsDisagree) { 5 } else { 9 }, true));
    }

    fn predecessors(&self, place: &Place, mut emit: impl FnMut(i32, Place, i32)) {
        for (step, from) in [(1, place.at - 1), (-1, place.at + 1)] {
            if (0..=9).contains(&from) && !self.has(FaultKind::MissingPredecessor, from) {
                emit(step, self.place(from, true), self.step_cost(from, step));
            }
        }
        if self.has(FaultKind::FalsePredecessor, place.at) {
            emit(1, self.start(), 2);
        }
    }
}

impl Undirected for Line {}

struct StepsLeft;

impl Heuristic<Line> for StepsLeft {
    fn estimate(&self, line: &Line, place: &Place) -> i32 {
        match (line.0, place.at) {
            (Some(FaultKind::InvalidEstimate), 5) => -1,
            (Some(FaultKind::Overestimate), 5) => 9,
            (Some(FaultKind::Inconsistent), 5) => 7,
            (Some(FaultKind::NonZeroAtGoal), 9) => 1,
            (_, at) => 9 - at,
        }
    }

    fn estimate_child(&self, line: &Line, parent: &Place, _: i32, _: &i32, child: &Place) -> Option<i32> {
        Some(self.estimate(line, child) + i32::from(line.has(FaultKind::IncrementalMismatch, parent.at)))
    }
}

fn check(fault: Option<FaultKind>) -> Report<Line> {
    Checker::new(&Line(fault)).heuristic(StepsLeft).reversible().undirected().run()
}

#[test]
fn a_sound_problem_passes_in_full() {
    let report = check(None);
    report.assert_ok();
    assert_eq!((report.is_complete(), report.states()), (true, 10));
}

#[test]
fn each_planted_fault_is_found_with_its_state_and_the_path_to_it() {
    use FaultKind::*;
    let at_five = [
        InvalidCost,
        HashDisagreesWithEq,
        DenseIndexOutOfRange,
        DenseIndexCollision,
        DenseIndexDisagreesWithEq,
        FalseDeadEnd,
        InvalidEstimate,
        Overestimate,
        Inconsistent,
        IncrementalMismatch,
        GoalsDisagree,
        MissingPredecessor,
        FalsePredecessor,
    ];
    for (kind, at) in
        at_five.map(|kind| (kind, 5)).into_iter().chain([(FalseRedundancy, 2), (NonZeroAtGoal, 9)])
    {
        let report = check(Some(kind));
        let fault = report.fault(kind).unwrap_or_else(|| panic!("{kind:?} was missed: {report}"));
        assert_eq!(
            (fault.state().at, fault.path().unwrap().actions()),
            (at, &vec![1; at as usize][..]),
            "{kind:?}"
        );
    }
}

#[test]
fn both_ends_need_a_step_back_at_the_same_cost() {
    for (back, kind) in [(None, FaultKind::NotUndirected), (Some(3_u32), FaultKind::MissingPredecessor)] {
        let step = move |&at: &u8| if at == 0 { Some((1, 2)) } else { back.map(|cost| (0, cost)) };
        let slope = statewalk::BothEnds::new(FnProblem::weighted(0, step, |&at| at == 1), [1]);
        let report = Checker::new(&slope).reversible().undirected().run();
        assert!(report.fault(kind).is_some(), "{report}");
    }
}

#[test]
fn an_inconsistent_heuristic_can_be_allowed() {
    Checker::new(&Line(Some(FaultKind::Inconsistent)))
        .heuristic(StepsLeft)
        .allow_inconsistent()
        .run()
        .assert_ok();
}

#[test]
fn a_heuristic_that_wrongly_gives_up_overestimates() {
    struct Hopeless;

    impl Heuristic<Line> for Hopeless {
        fn estimate(&self, _: &Line, _: &Place) -> i32 {
            0
        }

        fn try_estimate(&self, _: &Line, place: &Place) -> Option<i32> {
            (place.at != 5).then_some(0)
        }
    }

    let report = Checker::new(&Line(None)).heuristic(Hopeless).run();
    assert_eq!(report.fault(FaultKind::Overestimate).unwrap().expected(), Some(8));
}

#[test]
fn a_report_says_what_it_did_not_cover() {
    let report = Checker::new(&Line(None)).max_states(4).run();
    assert!(!report.is_complete());
    assert!(
        report.to_string().starts_with("No faults in the first 4 states; there are more. None was a goal")
    );
}

#[test]
fn a_check_with_no_evidence_fails_and_says_what_to_do() {
    let line = Line(None);
    let first = |states| Checker::new(&line).max_states(states);
    let further = || dominance::by(|_: &Place| (), |a: &Place, b: &Place| a.at >= b.at);
    for (report, gap) in [
        (first(0).run(), Gap::States),
        (first(9).heuristic(StepsLeft).run(), Gap::Heuristic),
        (first(9).heuristic(|_: &_, _: &_| 1000).allow_inconsistent().run(), Gap::Heuristic),
        (first(9).dominance(further()).run(), Gap::Dominance),
        (first(1).symmetry(Place::clone).run(), Gap::Symmetry),
    ] {
        assert_eq!((report.is_ok(), report.faults().len(), report.gaps()), (false, 0, &[gap][..]));
        assert!(report.to_string().contains("`max_states`"), "{report}");
    }
    first(3).reversible().undirected().run().assert_ok();
    first(10).heuristic(StepsLeft).dominance(further()).run().assert_ok();

    let islands = Graph::<u32> { starts: vec![0, 1], goals: Vec::new(), ..Graph::parse("") };
    assert_eq!(Checker::new(&islands).max_states(1).reversible().run().gaps(), [Gap::Goals, Gap::Steps]);
}

#[test]
fn a_goal_that_no_step_leads_to_is_no_evidence_and_a_whole_space_needs_none() {
    let tenfold = |_: &_, n: &u32| 10 * n;
    let away = FnProblem::new(0_u32, |&n| [(n + 1) % 100], |&n| n == 0);
    assert_eq!(Checker::new(&away).max_states(50).heuristic(tenfold).run().gaps(), [Gap::Heuristic]);
    let unsolvable = FnProblem::new(0_u32, |&n| [(n + 1) % 100], |_| false);
    Checker::new(&unsolvable).heuristic(|_: &_, _: &u32| 7).run().assert_ok();
}

#[test]
fn a_hash_that_many_states_share_is_found_at_once() {
    /// Its hash covers only the remainder of the first number by the second.
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Blurred(u32, u32);

    impl Hash for Blurred {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0 % self.1).hash(hasher);
        }
    }

    for (states, hashes, is_weak, seen) in
        [(10, 1, true, 10), (1 << 30, 1, true, 100), (1 << 30, 3, true, 298), (90, 9, false, 90)]
    {
        let ring = FnProblem::new(Blurred(0, hashes), |it| [Blurred((it.0 + 1) % states, hashes)], |_| false);
        let report = Checker::new(&ring).run();
        assert_eq!((report.fault(FaultKind::WeakHash).is_some(), report.states()), (is_weak, seen));
    }
}

#[test]
#[should_panic(expected = "the heuristic overestimates")]
fn asserting_a_faulty_report_panics_with_the_counterexample() {
    check(Some(FaultKind::Overestimate)).assert_ok();
}

#[test]
fn a_buffer_that_is_not_cleared_is_found() {
    let buffer = std::cell::RefCell::new(Vec::new());
    let next = |&n: &u8| {
        buffer.borrow_mut().push((n + 1) % 5);
        buffer.borrow().clone()
    };
    let problem = FnProblem::new(0, next, |&n| n == 4);
    assert_eq!(*Checker::new(&problem).run().fault(FaultKind::UnstableSuccessors).unwrap().state(), 0);
}

#[test]
#[should_panic = "borrowed"]
fn scratch_space_that_the_heuristic_shares_with_successors_panics_in_the_check() {
    let scratch = std::cell::RefCell::new(0);
    let next = |&n: &u8| {
        let held = scratch.borrow_mut();
        std::iter::once((n + 1) % 5).inspect(move |_| assert_eq!(*held, 0))
    };
    let _ = Checker::new(&FnProblem::new(0, next, |&n| n == 4))
        .heuristic(|_: &_, _: &u8| *scratch.borrow())
        .run();
}
