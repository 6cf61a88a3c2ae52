//! Reports in which higher is better.

use statewalk::Reward;
use statewalk::compare::{Comparison, Report};
use statewalk::prelude::*;
use statewalk::strategy::BranchAndBound;
use statewalk_report::{Board, Csv, Page, Replays, Square, markdown};

/// Along a corridor, one step earns 3, and a jump over a cell loses 2. The best is 6, and the shortest -2.
fn compared(has_proof: bool) -> (Report<Reward<i32>>, String) {
    let steps = |&n: &usize| [(n + 1, Reward(3)), (n + 2, Reward(-2))].into_iter().filter(|step| step.0 <= 2);
    let corridor = FnProblem::weighted(0, steps, |&n| n == 2);
    let mut comparison = Comparison::new().strategy("bfs", Bfs::new());
    if has_proof {
        let bound = |_: &_, n: &usize| Reward(3 * (2 - *n as i32));
        comparison = comparison.strategy("dive", BranchAndBound::new(bound));
    }
    let draw = |_: &_, &n: &usize, board: &mut Board<'_>| {
        board.squares(1, 3, |_, _| Square::Floor);
        board.mover([(0, n)]);
    };
    let (report, replays) = Replays::run(comparison, [("corridor", &corridor)], draw);
    let html = Page::new(&report).replays(&replays).to_html();
    (report, html)
}

#[test]
fn the_page_says_that_higher_is_better_and_marks_only_a_proved_best() {
    let (proved, unproved) = (compared(true).1, compared(false).1);
    assert!(proved.contains(r#""result":"value 6","remark":"proved best","standing":"optimal""#));
    assert!(proved.contains(r#""result":"value -2","remark":"133.3% below the best","standing":"plain""#));
    assert!(proved.contains("Higher is better") && !proved.contains("cheapest"));
    assert!(unproved.contains(r#""remark":"fewest steps, not proved best","standing":"plain""#));
}

#[test]
fn data_names_values_and_keeps_a_loss_a_number() {
    let (report, _) = compared(true);
    let csv = Csv::new("cost").report(&report);
    assert!(csv.contains(",factor,value,best_value,gap,upper_bound,"), "{csv}");
    assert!(csv.contains("\ncost,corridor,bfs,,,,,solved,,fewest-steps,,-2,6,"), "{csv}");
    assert!(markdown(&report.tables()[0]).contains("| guarantee | value |"));
}
