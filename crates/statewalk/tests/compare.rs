//! Comparing strategies through the library.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use statewalk::compare::{Comparison, ConflictKind, Report, Row};
use statewalk::prelude::*;
use statewalk::{CancelToken, Halt, Meter, PathOf, Search, Verdict};

/// Edges from `S` to `G`. It is neither `Send` nor `Debug`, and nor are its states.
struct Roads<C>(Rc<[(char, char, C)]>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Town(Rc<char>);

impl<C: Cost> SearchProblem for Roads<C> {
    type State = Town;
    type Action = char;
    type Cost = C;

    fn start(&self) -> Town {
        Town(Rc::new('S'))
    }

    fn is_goal(&self, town: &Town) -> bool {
        *town.0 == 'G'
    }

    fn successors(&self, town: &Town, mut emit: impl FnMut(char, Town, C)) {
        for &(_, to, cost) in self.0.iter().filter(|road| road.0 == *town.0) {
            emit(to, Town(Rc::new(to)), cost);
        }
    }
}

/// A direct road, and a detour of two steps.
fn fork<C: Cost>(direct: C, first: C, second: C) -> Roads<C> {
    Roads(Rc::new([('S', 'G', direct), ('S', 'A', first), ('A', 'G', second)]))
}

fn blind<'a, C: Cost + 'a>() -> Comparison<'a, Roads<C>> {
    Comparison::new()
        .strategy("bfs", Bfs::new())
        .strategy("dijkstra", Dijkstra::new())
        .repeat_for(Duration::ZERO)
}

fn column<C: Cost, T>(report: &Report<C>, cell: impl Fn(&Row<C>) -> T) -> Vec<T> {
    report.rows().map(cell).collect()
}

fn conflicts(report: &Report<u32>) -> Vec<(&str, ConflictKind, &str)> {
    report
        .rows()
        .filter_map(|row| row.conflict().map(|c| (row.strategy(), c.kind(), c.disproved_by())))
        .collect()
}

fn fear_of_the_detour(_: &Roads<u32>, town: &Town) -> u32 {
    if *town.0 == 'A' { 100 } else { 0 }
}

/// A faulty strategy whose verdict is a function of the problem.
#[derive(Clone, Copy)]
struct Claims(fn(&Roads<u32>) -> Verdict<Roads<u32>>);

impl SearchStrategy<Roads<u32>> for Claims {
    type Search = Self;

    fn begin(&self, _: &Roads<u32>) -> Self {
        *self
    }
}

impl Search<Roads<u32>> for Claims {
    fn advance(&mut self, roads: &Roads<u32>, _: &mut Meter<'_, Town>) -> Result<Verdict<Roads<u32>>, Halt> {
        Ok(self.0(roads))
    }
}

fn cheapest_path(roads: &Roads<u32>) -> PathOf<Roads<u32>> {
    Dijkstra::new().solve(roads).unwrap().into_solution().unwrap().into_path()
}

#[test]
fn each_row_has_its_cost_steps_work_and_gap_to_the_best() {
    let roads = fork(5_u32, 2, 2);
    let report = blind().run(&roads);
    assert_eq!(column(&report, Row::cost), [Some(5), Some(4)]);
    assert_eq!(column(&report, Row::steps), [Some(1), Some(2)]);
    assert_eq!(column(&report, Row::gap), [Some(0.25), Some(0.0)]);
    assert_eq!(column(&report, Row::runs), [1, 1]);
    let alone = Dijkstra::new().solve(&roads).unwrap().stats();
    assert_eq!(column(&report, |row| row.stats().generated())[1], alone.generated());
    assert!(!report.has_conflicts());
}

#[test]
fn an_unsuitable_or_stopped_strategy_is_a_row_and_the_rest_go_on() {
    let report = Comparison::new()
        .strategy("zero-one-bfs", ZeroOneBfs::new())
        .strategy("dijkstra", Dijkstra::new())
        .strategy_for("refused", |_| Err::<Bfs, _>(SearchError::Unsuitable("not today".into())))
        .strategy("bfs", Bfs::new())
        .limits(Limits::new().expanded(1))
        .run(&fork(5_u32, 2, 2));
    assert_eq!(column(&report, Row::status_name), ["error", "stopped", "error", "solved"]);
    let text = report.to_string();
    assert!(text.contains("stopped: expansions") && text.ends_with("refused: not today"), "{text}");
}

#[test]
fn an_overestimating_heuristic_is_flagged_and_the_honest_rows_are_not() {
    let report = blind()
        .strategy("astar", AStar::new(fear_of_the_detour))
        .strategy("weighted", WeightedAStar::new(fear_of_the_detour, 2.0))
        .strategy("greedy", Greedy::new(fear_of_the_detour))
        .run(&fork(50, 2, 2));
    let expected =
        [("astar", ConflictKind::Cheapest, "dijkstra"), ("weighted", ConflictKind::Bounded, "dijkstra")];
    assert_eq!(conflicts(&report), expected);
    assert!(report.to_string().contains("astar claims the cheapest plan, but dijkstra found a cheaper one"));
}

#[test]
fn a_factor_is_flagged_only_once_it_is_passed() {
    let is_flagged = |direct| {
        blind()
            .strategy("weighted", WeightedAStar::new(fear_of_the_detour, 1.5))
            .run(&fork(direct, 10, 10))
            .has_conflicts()
    };
    assert_eq!([30, 31].map(is_flagged), [false, true]);
}

#[test]
fn a_lower_bound_above_a_known_plan_is_flagged_even_if_the_search_stopped() {
    let gloomy = AStar::new(|_: &Roads<u32>, _: &Town| 100);
    let report = blind().strategy("astar", gloomy).limits(Limits::new().expanded(1)).run(&fork(5, 2, 2));
    assert_eq!(conflicts(&report), [("astar", ConflictKind::LowerBound, "bfs")]);
}

#[test]
fn false_claims_of_no_plan_and_of_the_fewest_steps_are_flagged() {
    let report = blind()
        .strategy("quitter", Claims(|_| Verdict::Unsolvable))
        .strategy("modest", Claims(|_| Verdict::Incomplete))
        .strategy(
            "boaster",
            Claims(|roads| Verdict::Solved(Solution::new(cheapest_path(roads), Guarantee::FewestSteps))),
        )
        .run(&fork(5, 2, 2));
    let expected =
        [("quitter", ConflictKind::Unsolvable, "bfs"), ("boaster", ConflictKind::FewestSteps, "bfs")];
    assert_eq!(conflicts(&report), expected);
}

#[test]
fn costs_that_differ_by_rounding_error_are_both_the_best() {
    let report = blind().run(&fork(0.1 + 0.2, 0.15, 0.15));
    assert_eq!(column(&report, Row::gap), [Some(0.0), Some(0.0)]);
    assert!(!report.has_conflicts());
}

#[test]
fn a_best_cost_of_zero_gives_a_gap_that_is_zero_or_infinite() {
    assert_eq!(column(&blind().run(&fork(1_u32, 0, 0)), Row::gap), [Some(f64::INFINITY), Some(0.0)]);
}

#[test]
fn tuple_costs_compare_and_print_without_a_gap() {
    let report = blind().run(&fork((1_u8, 1_u32), (0, 7), (0, 7)));
    assert_eq!(column(&report, Row::is_best), [false, true]);
    let text = report.to_string();
    assert!(text.contains("(0, 14)") && !text.contains("gap"), "{text}");
}

#[test]
fn a_short_search_is_repeated_but_built_and_reported_once_for_each_instance() {
    let (built, mut plans) = (Cell::new(0), Vec::new());
    let report = Comparison::new()
        .strategy_for("dijkstra", |_| {
            built.set(built.get() + 1);
            Ok(Dijkstra::new())
        })
        .repeat_for(Duration::MAX)
        .on_outcome(|_, outcome| plans.push(String::from_iter(outcome.solution().unwrap().actions())))
        .run_all([("detour", &fork(5_u32, 2, 2)), ("direct", &fork(3, 2, 2))]);
    assert_eq!(column(&report, Row::runs), [101, 101]);
    assert_eq!((built.get(), plans), (2, vec!["AG".to_owned(), "G".to_owned()]));
}

#[test]
fn each_expansion_is_reported_once_however_often_the_search_is_timed() {
    let mut expanded = Vec::new();
    let report = blind()
        .repeat_for(Duration::MAX)
        .on_expand(|name, town| expanded.push(format!("{name} {}", town.0)))
        .run(&fork(5_u32, 2, 2));
    assert_eq!(column(&report, |row| row.stats().expanded()), [1, 2]);
    assert_eq!(expanded, ["bfs S", "dijkstra S", "dijkstra A"]);
}

#[test]
fn cancelling_keeps_the_finished_rows_and_stops_the_rest() {
    let token = CancelToken::new();
    let report = Comparison::new()
        .strategy("bfs", Bfs::new())
        .strategy_for("costly", |_| -> Result<Bfs, _> { panic!("built after the cancellation") })
        .limits(Limits::new().cancel_token(&token))
        .on_outcome(|_, _| token.cancel())
        .run(&fork(5_u32, 2, 2));
    assert_eq!(
        column(&report, Row::status),
        [Some(Status::Solved), Some(Status::Stopped(StopReason::Cancelled))]
    );
}

#[test]
fn a_summary_adds_up_each_strategy_even_over_instances_of_one_name() {
    let mut report = blind().run_all([("same", &fork(6_u32, 2, 2)), ("same", &fork(1, 2, 2))]);
    report.append(blind().run(&Roads(Rc::new([]))));
    let summaries = report.summaries();
    let counts = summaries.iter().map(|s| (s.strategy(), s.solved(), s.unsolvable(), s.best(), s.mean_gap()));
    assert_eq!(counts.collect::<Vec<_>>(), [("bfs", 2, 1, 1, Some(0.25)), ("dijkstra", 2, 1, 2, Some(0.0))]);
    assert_eq!(summaries[0].expanded(), 3);
    assert_eq!(report.tables().last().unwrap().title(), "All 3 instances");
}

#[test]
fn the_table_is_aligned_and_escapes_control_characters() {
    let text = blind().strategy("a\nb", Dfs::new()).run_all([("\x1b[2J", &fork(5_u32, 2, 2))]).to_string();
    let lines: Vec<&str> = text.split_once("\n\n").unwrap().1.lines().collect();
    assert_eq!(lines[0], r"\u{1b}[2J");
    assert!(lines[4].starts_with(r"a\nb      solved"), "{text}");
    assert!(lines[1..].iter().all(|line| line.chars().count() == lines[1].len()), "{text}");
}

#[test]
fn wide_and_combining_characters_keep_the_columns_aligned() {
    let named = |name| blind().strategy(name, Dfs::new()).run(&fork(5_u32, 2, 2)).tables()[0].to_string();
    assert!(named("深さ優先探索").starts_with("strategy      status"));
    assert!(named("深さ").contains("\n深さ      solved"));
    assert!(named("e\u{301}").contains("\ne\u{301}         solved"));
}

#[test]
fn a_narrow_table_gives_up_its_lesser_columns_only_as_needed() {
    let table = blind().run(&fork(5_u32, 2, 2)).tables().remove(0);
    let headings = |width| {
        let narrowed = table.clone().narrowed(width);
        narrowed.columns().iter().map(|column| column.heading()).collect::<Vec<_>>().join(" ")
    };
    let full = table.to_string().lines().next().unwrap().len();
    assert_eq!(headings(full), "strategy status guarantee cost gap steps expanded generated memory time");
    assert_eq!(headings(full - 1), "strategy status guarantee cost gap steps expanded memory time");
    assert_eq!(headings(0), "strategy status cost gap expanded time");
}

#[test]
fn no_strategies_give_an_empty_report() {
    assert_eq!(Comparison::new().run(&fork(5_u32, 2, 2)).to_string(), "");
}

#[cfg(feature = "serde")]
#[test]
fn rows_serialise_with_only_the_keys_that_apply() {
    let mut comparison =
        blind().strategy("astar", AStar::new(fear_of_the_detour)).strategy("zero-one-bfs", ZeroOneBfs::new());
    let report = comparison.run_all([("fork", &fork(5, 2, 2))]);
    let rows = serde_json::to_value(&report).unwrap();
    assert_eq!((&rows[0]["instance"], &rows[0]["guarantee"]), (&"fork".into(), &"fewest-steps".into()));
    assert_eq!([&rows[0]["cost"], &rows[0]["best_cost"], &rows[0]["stats"]["expanded"]], [5, 4, 1]);
    assert_eq!(rows[2]["conflict"], serde_json::json!({"kind": "cheapest", "disproved_by": "dijkstra"}));
    assert_eq!((&rows[3]["status"], rows[3].get("cost")), (&"error".into(), None));
    assert_eq!(serde_json::to_value(report.summaries()).unwrap()[3]["errors"], 1);
}

/// A strategy that pauses before it gives the answer of another, so that its time is far beyond any spread.
struct Slow<S>(S);

impl<S: SearchStrategy<Roads<u32>>> SearchStrategy<Roads<u32>> for Slow<S> {
    type Search = Slow<S::Search>;

    fn begin(&self, roads: &Roads<u32>) -> Self::Search {
        Slow(self.0.begin(roads))
    }
}

impl<S: Search<Roads<u32>>> Search<Roads<u32>> for Slow<S> {
    fn advance(
        &mut self,
        roads: &Roads<u32>,
        meter: &mut Meter<'_, Town>,
    ) -> Result<Verdict<Roads<u32>>, Halt> {
        if meter.stats().elapsed().is_zero() {
            std::thread::sleep(Duration::from_millis(200));
        }
        self.0.advance(roads, meter)
    }
}

fn verdict(report: &Report<u32>) -> String {
    report.written().verdict().join(" ")
}

#[test]
fn the_verdict_names_the_fastest_proof_and_the_price_of_going_without() {
    let once = || Comparison::new().repeat_for(Duration::ZERO).strategy("slow", Slow(Dijkstra::new()));
    let both = verdict(&once().strategy("quick", Dijkstra::new()).run(&fork(5, 2, 2)));
    assert!(both.starts_with("quick is the fastest to prove the cheapest plan (cost 4)"), "{both}");
    let report = once().strategy("bfs", Bfs::new()).run(&fork(5, 2, 2));
    let text = verdict(&report);
    assert!(text.starts_with("Only slow proves") && text.contains("Without that proof, bfs is "), "{text}");
    assert!(text.ends_with("times as fast, at a cost 25.0% higher."), "{text}");
    assert!(report.to_string().starts_with("Only slow proves"));
}

#[test]
fn the_verdict_says_what_was_stopped_and_compares_only_what_was_proved() {
    let (near, far) = (Roads(Rc::new([('S', 'G', 1)])), fork(5, 2, 2));
    let mut limited = blind().limits(Limits::new().expanded(1));
    let text = verdict(&limited.run_all([("near", &near), ("far", &far)]));
    assert!(text.starts_with("Only dijkstra proves the cheapest plan on 1 of the 2 instances"), "{text}");
    assert!(text.ends_with("The limit on expansions stopped dijkstra on 1 instance."), "{text}");
    assert!(verdict(&limited.run(&far)).starts_with("Only bfs proves the fewest steps (1)"));
    assert!(verdict(&blind().run(&Roads(Rc::new([])))).contains("that there is no plan"));
}

#[test]
fn a_disproved_claim_wins_no_verdict() {
    let text = verdict(&blind().strategy("astar", AStar::new(fear_of_the_detour)).run(&fork(50, 2, 2)));
    assert!(text.starts_with("Only dijkstra proves") && text.ends_with("the claim of astar."), "{text}");
}

#[test]
fn an_anytime_search_has_a_history_and_a_stopped_one_shows_its_bound() {
    let half = |_: &Roads<u32>, town: &Town| if *town.0 == 'G' { 0 } else { 2 };
    let anytime = || Comparison::new().strategy("anytime", AnytimeAStar::new(half, 9.0));
    let report = anytime().strategy("astar", AStar::new(half)).run(&fork(5, 2, 2));
    let [improving, plain] = report.instances().next().unwrap() else { panic!("two rows") };
    let mut history: Vec<_> = improving.history().iter().map(|it| (it.cost(), it.lower_bound())).collect();
    history.dedup();
    assert_eq!(history, [(Some(5), Some(4)), (Some(4), Some(4))]);
    assert!(improving.history().is_sorted_by_key(|it| it.elapsed()) && plain.history().is_empty());

    let stopped = anytime().limits(Limits::new().expanded(1)).run(&fork(5, 2, 2));
    let table = stopped.tables().remove(0);
    let bound = table.columns().iter().position(|column| column.heading() == "bound").unwrap();
    assert_eq!([bound - 1, bound].map(|column| table.number(0, column)), [Some(5.0), Some(4.0)]);
    assert!(verdict(&stopped).contains("cost 5, from anytime, and no plan costs less than 4"), "{stopped}");
}

#[test]
fn the_usual_strategies_are_those_that_suit() {
    fn names<C: Cost>(report: Report<C>) -> String {
        column(&report, |row| row.strategy().to_owned()).join(" ")
    }
    assert_eq!(names(Comparison::uninformed().run(&fork(1_u32, 0, 0))), "bfs zero-one-bfs dfs dijkstra");
    let informed = Comparison::informed(heuristic::Zero::new()).run(&fork(5_u32, 2, 2));
    assert_eq!(names(informed), "bfs dfs dijkstra astar greedy weighted-astar anytime-astar beam");
    let bound = |_: &Roads<Reward<u32>>, town: &Town| Reward(if *town.0 == 'G' { 0 } else { 9 });
    let rewards = Comparison::informed(bound).run(&fork(Reward(1), Reward(2), Reward(2)));
    assert_eq!(rewards.rows().last().unwrap().cost(), Some(Reward(4)));
    assert_eq!(names(rewards), "bfs dfs astar branch-and-bound widening-beam");
}
