//! `solve --start-from`, with the JSON of an earlier run.

use crate::run::{run, run_on};

#[test]
fn a_plan_of_an_earlier_run_is_kept_improved_and_proved() {
    let earlier = run("solve robot robot.txt -s dfs --json");
    let (first, optimum) = (earlier.record(0), run("solve robot robot.txt --json").record(0));
    assert!(first["cost"].as_u64() > optimum["cost"].as_u64());
    let from = |json: &str, flags: &str| {
        run_on(json, &format!("solve robot robot.txt --json --start-from - {flags}"))
    };

    assert_eq!(from(&earlier.out, "-s astar --max-expanded 1").record(3)["actions"], first["actions"]);
    assert_eq!(from(&earlier.out, "-s widening-beam --threads 2").record(0)["cost"], optimum["cost"]);
    // Of several plans the best counts, and the search only has to prove it.
    let proved = from(&format!("{first}\n{optimum:#}"), "-s dijkstra").record(0);
    assert_eq!((&proved["actions"], &proved["guarantee"]), (&optimum["actions"], &"cheapest".into()));
}

#[test]
fn each_instance_of_a_batch_gets_its_own_plan() {
    let earlier = run("solve tiles tiles-batch.txt -s greedy --heuristic manhattan --json");
    let flags = "-s astar --heuristic manhattan --max-expanded 1 --json --start-from -";
    let later = run_on(&earlier.out, &format!("solve tiles tiles-batch.txt {flags}"));
    let plans = |out: &str| -> Vec<_> {
        out.lines()
            .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["actions"].clone())
            .collect()
    };
    assert!(plans(&earlier.out).len() > 1);
    assert_eq!(plans(&later.out), plans(&earlier.out));
}

#[test]
fn a_file_that_holds_no_working_plan_is_refused_with_its_fault() {
    let from = |json: &str| run_on(json, "solve snake snake.txt --start-from -");
    let line = |rest: &str| format!(r#"{{"puzzle":"snake","instance":"other.txt"{rest}}}"#);
    from("cost 19").assert_refused("not what --json prints");
    from(&line("").replace("snake", "tiles")).assert_refused("from tiles, not snake");
    from(&line(r#","actions":["FLY"]"#)).assert_refused("action 1, FLY, is not legal");
    from(&line(r#","actions":[]"#)).assert_refused("does not end in a goal");
    from(&(line("") + &line("").replace("other", "third"))).assert_refused("no line for an instance");
    assert!(from(&line("")).err.contains("starts afresh"));
}
