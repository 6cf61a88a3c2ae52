//! `--peers`: two real processes on loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Child;

use crate::run::{HOPELESS, Ran, command, finish, run};

const SECRET: &str = "STATEWALK_CLUSTER_SECRET";

/// Two addresses that were free a moment ago.
fn addresses() -> [String; 2] {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.each_ref().map(|listener| listener.local_addr().unwrap().to_string())
}

fn start(addresses: &[String; 2], rank: usize, arguments: &str, input: &str) -> Child {
    let arguments = format!("{arguments} --json --peers {} --rank {rank}", addresses.join(","));
    let mut child = command(&arguments).env(SECRET, "known to the tests alone").spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn ended(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// What rank 0 printed. Rank 1 must end with the same status, and print no result.
#[track_caller]
fn together(arguments: [&str; 2]) -> Ran {
    let addresses = addresses();
    let [first, second] = [0, 1].map(|rank| start(&addresses, rank, arguments[rank], "")).map(ended);
    assert_eq!((second.code, second.out.as_str()), (first.code, ""), "{}{}", first.err, second.err);
    first
}

#[test]
fn every_puzzle_gets_the_answers_of_one_process() {
    for (search, key) in [
        ("solve snake snake.txt --strategy bfs", "cost"),
        ("solve robot robot.txt --strategy astar --clean-cost 3", "cost"),
        ("solve tiles tiles-batch.txt --strategy astar", "cost"),
        ("solve grid grid.map --scenario grid.map.scen --strategy bfs", "guarantee"),
        ("explore snake snake.txt", "layers"),
        ("explore grid grid.map --scenario grid.map.scen", "layers"),
    ] {
        let values =
            |ran: Ran| ran.records(0).iter().map(|record| record[key].to_string()).collect::<Vec<_>>();
        assert_eq!(values(together([search; 2])), values(run(&format!("{search} --json"))), "{search}");
    }
}

#[test]
fn a_limit_on_one_process_stops_both() {
    let search = "solve tiles tiles.txt --strategy bfs";
    assert_eq!(together([search, &format!("{search} --max-expanded 100")]).record(3)["reason"], "expansions");
}

#[test]
fn processes_with_different_options_give_no_result() {
    for other in ["--clean-cost 2", "--heuristic manhattan", "--strategy bfs", "robot.txt"] {
        let ran = together(["solve robot robot.txt", &format!("solve robot robot.txt {other}")]);
        assert!(
            ran.code == 4 && ran.out.is_empty() && ran.err.contains("rank 1 does not match"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_missing_peer_is_named() {
    let ran = ended(start(&addresses(), 0, "explore snake snake.txt --connect-timeout 50ms", ""));
    assert!(ran.code == 4 && ran.out.is_empty() && ran.err.contains("rank 1 at 127.0.0.1"), "{}", ran.err);
}

#[test]
fn what_a_cluster_cannot_do_is_refused_before_connecting() {
    let search = format!("solve snake snake.txt --peers {}", addresses().join(","));
    for (flags, words) in [
        ("", "--rank"),
        ("--rank 2", "no rank 2"),
        ("--rank 0 -s dfs", "bfs or astar"),
        ("--rank 0 --threads 2", "--threads"),
    ] {
        finish(command(&format!("{search} {flags}")).env(SECRET, "known to the tests alone"), "")
            .assert_refused(words);
    }
    finish(command(&format!("{search} --rank 0")).env(SECRET, "x"), "").assert_refused("at least 16 bytes");
    finish(command(&format!("{search} --rank 0")).env_remove(SECRET), "").assert_refused(SECRET);
}

/// Two processes that have solved an easy board, and gone on to a hopeless one.
fn in_mid_search() -> [Child; 2] {
    let (addresses, easy) = (addresses(), (1..25).map(|tile| format!("{tile} ")).collect::<String>() + "0\n");
    let boards = easy + &HOPELESS.replace('\n', " ");
    let mut children = [0, 1].map(|rank| start(&addresses, rank, "solve tiles --strategy bfs", &boards));
    let output = children[0].stdout.as_mut().unwrap();
    let mut byte = [0];
    while byte != *b"\n" {
        output.read_exact(&mut byte).unwrap();
    }
    children
}

#[test]
fn a_killed_peer_gives_status_4_and_no_result() {
    let [first, mut second] = in_mid_search();
    second.kill().and_then(|()| second.wait()).unwrap();
    let ran = ended(first);
    assert_eq!((ran.code, ran.out.as_str()), (4, ""), "{}", ran.err);
    assert!(ran.err.contains("rank 1 was lost") && !ran.err.contains("panicked"), "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn interrupting_one_process_interrupts_both() {
    let [first, second] = in_mid_search();
    let interrupt = format!("kill -INT {}", second.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!((ended(first).record(130)["reason"].as_str(), ended(second).code), (Some("cancelled"), 130));
}
