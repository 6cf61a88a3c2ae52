//! CSV and Markdown.

use std::time::Duration;

use statewalk::compare::Comparison;
use statewalk::prelude::*;
use statewalk_report::{Csv, Settings, markdown};

use crate::shed::{Shed, comparison};

#[test]
fn csv_has_one_header_and_the_settings_of_each_row() {
    let report = comparison().run_all([("one", &Shed::new("@$."))]);
    let mut csv = Csv::new("shed");
    let settings =
        Settings::new("beam").heuristic(Some("near")).weight(Some(2.0)).width(Some(9)).threads(Some(4));
    let first = csv.row(report.rows().next().unwrap(), settings.setup(Duration::from_millis(1500)));
    let (header, line) = first.split_once('\n').unwrap();
    assert_eq!(
        header,
        "puzzle,instance,strategy,heuristic,weight,width,threads,status,reason,guarantee,factor,cost,best_cost,gap,\
         lower_bound,steps,expanded,generated,stored,peak_bytes,seconds,spread_seconds,runs,setup_seconds,conflict,error"
    );
    assert!(line.starts_with("shed,one,beam,near,2.0,9,4,solved,,fewest-steps,,1,1,0.0,"), "{line}");
    assert!(line.ends_with(",1,1.5,,\n"), "{line}");
    assert_eq!(csv.failure("two", "no, keeper"), "shed,two,,,,,,error,,,,,,,,,,,,,,,0,,,\"no, keeper\"\n");
}

#[test]
fn no_name_begins_a_formula_or_a_line() {
    let report = Comparison::new().strategy("+s", Bfs::new()).run_all([("=a;@b\n", &Shed::new("@"))]);
    assert!(Csv::new("-p").report(&report).contains("\n'-p,'=a;'@b\\n,'+s,"));
    assert!(Csv::new("p").summary(&report.summaries()[0]).contains("\np,'+s,1,1,0,0,0,0,1,0.0,"));
}

#[test]
fn a_cost_that_is_no_number_is_written_by_the_user_and_has_no_gap() {
    let problem = FnProblem::weighted(0, |&n| [(n + 1, (1_u32, 2_u32))], |&n| n == 2);
    let report = Comparison::new().strategy("dijkstra", Dijkstra::new()).run(&problem);
    let csv = Csv::with_costs("pairs", |(a, b)| format!("{a} and {b}")).report(&report);
    assert!(csv.contains(",cheapest,,2 and 4,2 and 4,,"), "{csv}");
}

#[test]
fn markdown_escapes_names_and_has_no_empty_heading() {
    let named = markdown(&comparison().run_all([("a|*b*", &Shed::new("@$."))]).tables()[0]);
    assert!(named.starts_with("### a\\|\\*b\\*\n\n| strategy | status | guarantee | cost |"), "{named}");
    assert!(named.contains("|\n| --- | --- | --- | --: |") && named.ends_with(" |\n"), "{named}");
    assert!(markdown(&comparison().run(&Shed::new("@")).tables()[0]).starts_with("| strategy |"));
}
