//! The words and the figures of the page.

use std::cell::Cell;

use serde_json::{Value, json};
use statewalk::CancelToken;
use statewalk::compare::Comparison;
use statewalk::prelude::*;
use statewalk_report::{Board, Page, Portrayal, Replays, Square};

use crate::shed::{Shed, comparison};

fn data(html: &str) -> Value {
    let (_, rest) = html.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// The page of sheds that are named by their rows.
fn page_of(comparison: Comparison<'static, Shed>, rows: &[&str]) -> String {
    let sheds: Vec<&Shed> = rows.iter().map(|rows| &*Box::leak(Box::new(Shed::new(rows)))).collect();
    let (report, replays) = Replays::run(comparison, rows.iter().copied().zip(sheds), Shed::draw);
    Page::new(&report).replays(&replays).to_html()
}

#[test]
fn a_report_alone_has_tables_and_charts_and_says_why_it_has_no_replay() {
    let html = Page::new(&comparison().run(&Shed::new("@$-."))).to_html();
    assert!(
        html.contains("<th>dijkstra</th><td>solved</td><td>cheapest</td>") && html.contains("<dt>gap</dt>")
    );
    let instance = &data(&html)["instances"][0];
    assert_eq!(column(&instance["work"], "strategy"), json!(["bfs", "dijkstra"]));
    assert!(instance["replay_notes"][0].as_str().unwrap().contains("does not draw the puzzle"));
}

#[test]
fn any_cost_and_an_empty_report_make_a_page() {
    let problem = FnProblem::weighted(0, |&n| [(n + 1, (1_u32, 2_u32))], |&n| n == 2);
    let report = Comparison::new().strategy("dijkstra", Dijkstra::new()).run(&problem);
    assert!(Page::with_costs(&report, |(a, b)| format!("{a} and {b}")).to_html().contains(">2 and 4</td>"));
    assert!(page_of(Comparison::new(), &["@"]).contains("0 strategies compared"));
}

#[test]
fn a_repeated_note_is_counted_and_the_page_opens_on_a_plan() {
    let report = comparison().run(&Shed::new("@"));
    let html = Page::new(&report).notes(["slow", "odd", "slow"]).to_html();
    assert!(html.contains("<li>slow (2 times)</li><li>odd</li></ul>"));
    assert!(page_of(comparison(), &["@o", "@-o", "@#o"]).contains("<option selected>2. "));
}

#[test]
fn every_text_stays_text() {
    let text = "</script><img src=x>\x07<!--";
    let comparison = Comparison::new().strategy(text, Bfs::new());
    let shed = Shed::new("@");
    let (report, replays) =
        Replays::run(comparison, [(text, &shed), (text, &shed)], |_, _, board: &mut Board| {
            board.squares(1, 1, |_, _| Square::Item(text));
        });
    let page = Page::new(&report).replays(&replays).subject(text).terms(text).notes([text]).omissions([text]);
    let html = page.sizes(text, [1, 2]).to_html();
    assert!(!html.contains("<img") && !html.contains("<!--") && !html.contains('\x07'));
    assert_eq!(data(&html)["strategies"], json!([r"</script><img src=x>\u{7}<!--"]));
}

#[test]
fn answers_that_disagree_are_flagged_at_the_top_and_neither_proves_a_length() {
    let fork = FnProblem::weighted(0, |&n| [(n + 1, 1_u32), (2, 5)], |&n| n == 2);
    let report = Comparison::new()
        .strategy("greedy", Greedy::new(|_: &_, &n: &i32| u32::from(n == 2)))
        .strategy("astar", AStar::new(|_: &_, &n: &i32| if n == 1 { 100 } else { 0 }))
        .strategy("dfs", Dfs::new())
        .run_all([("fork", &fork), ("again", &fork)]);
    let html = Page::new(&report).to_html();
    let (header, rest) = html.split_once("</header>").unwrap();
    assert!(header.contains("<li>fork: astar claims the cheapest plan, but"));
    assert!(rest.contains("Kept apart: 2 instances with no proved length"));
}

#[test]
fn growth_is_by_size_and_keeps_unsolvable_instances_apart() {
    let html = page_of(comparison(), &["@$.", "@$-.", "@.-$-"]);
    let growth = &data(&html)["growth"];
    assert_eq!(
        (&growth["axis"], column(&growth["points"], "least")),
        (&json!("cells on the longer side"), json!([3, 4]))
    );
    assert!(html.contains("of 2 of the 3 instances") && html.contains("Kept apart: 1 instance with no plan"));
}

#[test]
fn among_boards_of_one_size_growth_is_by_proved_lengths_only() {
    let limited = comparison().strategy("dfs", Dfs::new()).limits(Limits::new().expanded(4));
    let html = page_of(limited, &["@o-------", "@-o------", "@-------o"]);
    let growth = &data(&html)["growth"];
    assert_eq!(
        (&growth["axis"], column(&growth["points"], "least")),
        (&json!("steps in the cheapest plan"), json!([1, 2]))
    );
    assert!(html.contains("1 instance with no proved length") && html.contains("the medians of @-------o."));
}

#[test]
fn pooled_sizes_are_labelled_with_their_range() {
    let shed = Shed::new("@");
    let report = comparison().run_all((0..30).map(|_| ("", &shed)));
    let html = Page::new(&report).sizes("crates", 1..=30).to_html();
    let first = &data(&html)["growth"]["points"][0];
    assert_eq!((&first["least"], &first["most"]), (&json!(1), &json!(2)));
    assert!(html.contains("pooled"));
    assert!(Page::new(&report).sizes("crates", [1]).to_html().contains("given 1 size for 30 instances"));
}

#[test]
fn a_cancelled_comparison_says_so_and_charts_no_search_that_never_began() {
    let token = CancelToken::new();
    let mut comparison =
        comparison().limits(Limits::new().cancel_token(&token)).on_outcome(|_, _| token.cancel());
    let report = comparison.run_all([("a", &Shed::new("@o")), ("b", &Shed::new("@o"))]);
    let html = Page::new(&report).to_html();
    assert!(html.contains("was interrupted") && html.contains("Of 2 instances: 2 cut short."));
    assert!(html.contains("dijkstra is left out on 2 instances: it never began"));
    assert_eq!(column(&data(&html)["totals"], "ran"), json!([1]));
    let planned = Page::new(&report).interrupted(15).to_html();
    assert!(planned.contains("<h2>2 of 15 instances</h2>") && planned.contains("13 never begun"));
}

#[test]
fn only_a_cost_that_is_proved_cheapest_stands_as_optimal() {
    let standings = |comparison| {
        let verdicts = data(&page_of(comparison, &["o--@o"]))["instances"][0]["verdicts"].take();
        verdicts.as_array().unwrap().iter().map(|entry| entry[1]["standing"].clone()).collect::<Value>()
    };
    assert_eq!(standings(comparison()), json!(["optimal", "optimal"]));
    assert_eq!(standings(Comparison::new().strategy("bfs", Bfs::new())), json!(["plain"]));
    assert_eq!(standings(comparison().limits(Limits::new().expanded(1))), json!(["stopped", "stopped"]));
}

#[test]
fn a_large_batch_keeps_its_order_and_draws_only_the_instances_that_it_replays() {
    let (shed, drawings) = (Shed::new("@$."), Cell::new(0));
    let instances = (0..3000).map(|number| (number.to_string(), &shed));
    let (report, replays) = Replays::run(comparison(), instances, |shed, state, board: &mut Board| {
        drawings.set(drawings.get() + 1);
        shed.draw(state, board);
    });
    assert!(report.instances().enumerate().all(|(index, rows)| rows[0].instance() == index.to_string()));
    let html = Page::new(&report).replays(&replays).to_html();
    assert_eq!(
        column(&data(&html)["instances"], "replay")
            .as_array()
            .unwrap()
            .iter()
            .filter(|r| !r.is_null())
            .count(),
        12
    );
    assert!(drawings.get() < 3500 && html.len() < 1_000_000, "{} and {}", drawings.get(), html.len());
    assert!(
        html.contains("of the 3,000 instances, evenly spread")
            && html.contains("at most 12 instances have one")
    );
}

#[test]
fn a_drawing_that_leaves_its_board_costs_the_replay_and_not_the_report() {
    let line = FnProblem::new(0, |&n| [n + 1], |&n| n == 5);
    let comparison = Comparison::new().strategy("bfs", Bfs::new());
    let (report, replays) = Replays::run(comparison, [("line", &line)], |_, &n, board: &mut Board| {
        board.squares(1, 3, |_, _| Square::Floor);
        board.mover([(0, n)]);
    });
    assert_eq!(report.rows().next().unwrap().cost(), Some(5));
    assert!(
        Page::new(&report)
            .replays(&replays)
            .to_html()
            .contains("no replay. Something is drawn at row 0 and column 3")
    );
}

#[test]
fn replays_go_to_the_instances_that_have_something_to_show() {
    let rows: Vec<&str> =
        (0..36).map(|index| if index % 3 == 1 && index > 3 { "@-o" } else { "@#o" }).collect();
    let instances = data(&page_of(comparison(), &rows))["instances"].take();
    let replayed = (0..36).filter(|&index| !instances[index]["replay"].is_null());
    assert_eq!(Vec::from_iter(replayed), Vec::from_iter((4..36).step_by(3)));
}

#[test]
fn equal_plans_are_recorded_once_and_a_problem_with_no_board_has_its_plan_and_its_estimates() {
    let problem =
        FnProblem::with_actions(0_u32, |&n| [("<hop>", n + 1, 2_u32), ("leap", n + 3, 7)], |&n| n == 3);
    let left = |_: &_, n: &u32| 3_u32.saturating_sub(*n);
    let portrayal = Portrayal::debug().name_actions(|action: &&str| (*action).to_owned()).heuristic(
        "left",
        left,
        ["astar"],
    );
    let comparison = Comparison::new().strategy("bfs", Bfs::new()).strategy("dijkstra", Dijkstra::new());
    let (report, replays) =
        Replays::record(comparison.strategy("astar", AStar::new(left)), [("hops", &problem)], portrayal);
    let html = Page::new(&report).replays(&replays).cost_unit("<joules>").to_html();
    let recorded = &data(&html)["instances"][0]["recorded"];
    assert_eq!(column(&recorded["runs"], "plan"), json!([0, 1, 1]));
    assert_eq!(column(&recorded["listings"], "runs"), json!([[["leap", 1, 7.0]], [["<hop>", 3, 6.0]]]));
    assert_eq!(recorded["estimates"]["remaining"], json!([6.0, 4.0, 2.0, 0.0]));
    assert_eq!(recorded["estimates"]["heuristics"], json!([["left", [3.0, 2.0, 1.0, 0.0]]]));
    assert!(html.contains("cost (&lt;joules&gt;)") && !html.contains("<hop>") && !html.contains("<joules>"));
}
