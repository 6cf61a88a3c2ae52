//! Ctrl-C and SIGTERM. Each test waits for a sign from the program, and never for a time.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use crate::run::{HOPELESS, Ran, after_shell, command};

fn start(arguments: &str, input: &str) -> Child {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Reads no further than the line's end.
fn await_line(stream: impl Read) -> String {
    BufReader::with_capacity(1, stream).lines().next().unwrap().unwrap()
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn interrupt(child: Child) -> Ran {
    send("INT", &child);
    let output = child.wait_with_output().unwrap();
    // Only then does a shell end the loop that ran the program.
    assert_eq!(output.status.signal(), Some(signal_hook::consts::SIGINT));
    output.into()
}

#[test]
fn sigterm_keeps_the_best_plan_too_and_an_ignored_signal_stays_ignored() {
    // The status tells which signal was the first to count.
    for (script, signals, status) in [
        ("true", &["TERM"][..], 143),
        ("trap '' INT", &["INT", "TERM"], 143),
        ("trap '' TERM", &["TERM", "INT"], 130),
    ] {
        let arguments = "solve tiles -s anytime-astar --weight 5 --heuristic manhattan --json";
        let mut child = after_shell(script, arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(HOPELESS.as_bytes()).unwrap();
        assert!(await_line(child.stderr.as_mut().unwrap()).contains("a plan of cost"));
        signals.iter().for_each(|signal| send(signal, &child));
        let record = Ran::from(child.wait_with_output().unwrap()).record(status);
        assert_eq!(record["reason"], "cancelled");
        assert_eq!(record["actions"].as_array().unwrap().len(), record["cost"]);
    }
}

#[test]
fn an_interrupted_search_prints_its_statistics_and_best_plan() {
    let mut child = start("solve tiles -s anytime-astar --weight 5 --heuristic manhattan --json", HOPELESS);
    assert!(await_line(child.stderr.as_mut().unwrap()).contains("a plan of cost"));
    let record = interrupt(child).record(130);
    assert!(record["status"] == "stopped" && record["reason"] == "cancelled", "{record}");
    assert_eq!(record["actions"].as_array().unwrap().len(), record["cost"]);
    assert!(record["stats"]["expanded"].as_u64() > Some(0));
}

#[test]
fn an_interrupt_ends_the_building_of_tables_and_the_batch_but_keeps_the_summary() {
    let hard = HOPELESS.replace('\n', " ");
    let mut child =
        start("solve tiles -s idastar --heuristic pdb", &format!("123456708\n{hard}\n123456708\n"));
    assert!(await_line(child.stdout.as_mut().unwrap()).ends_with("result"));
    let ran = interrupt(child);
    ran.assert_prints(130, "1 solved");
    ran.assert_prints(130, "not begun");
}

#[test]
fn an_interrupt_ends_the_wait_for_input() {
    let mut child = command("solve snake").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so that the program is reading when this returns.
    input.write_all(&vec![b'\n'; 2 << 20]).unwrap();
    let ran = interrupt(child);
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (130, "", ""));
}

#[test]
fn an_interrupted_comparison_keeps_what_is_done_and_writes_its_page() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let arguments = format!("compare tiles -s iddfs --time-limit 1h --html {}", page.display());
    let mut child = start(&arguments, &format!("123456708\n{}\n", HOPELESS.replace('\n', " ")));
    assert_eq!(await_line(child.stdout.as_mut().unwrap()), "stdin:1");
    interrupt(child).assert_prints(130, "Each search had at most 1h.");
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("<td>solved</td>") && page.to_lowercase().contains("interrupted"));
}
