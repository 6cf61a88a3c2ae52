//! A program with a dominance, on threads and in a cluster. With `PROGRAM` in its environment, this is that program.

use std::net::TcpListener;
use std::process::{Child, Command, ExitCode, Stdio};

use serde_json::Value;
use statewalk::prelude::*;
use statewalk_app::App;
use statewalk_cluster::Codec;

/// A state is a place and the fuel that is left. A stride of two places burns three times as much as one of one.
struct Trip(u8);

impl SearchProblem for Trip {
    type State = [u8; 2];
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> [u8; 2] {
        [0, 99]
    }

    fn is_goal(&self, &[place, _]: &[u8; 2]) -> bool {
        place == self.0
    }

    fn successors(&self, &[place, fuel]: &[u8; 2], mut emit: impl FnMut(u8, [u8; 2], u32)) {
        for (stride, burn) in [(1, 1), (2, 3), (0, 2)].into_iter().filter(|&(_, burn)| burn <= fuel) {
            emit(stride, [place + stride, fuel - burn], 1);
        }
    }
}

struct Bytes;

impl Codec<Trip> for Bytes {
    fn encode(&self, _: &Trip, state: &[u8; 2], out: &mut Vec<u8>) {
        out.extend(state);
    }

    fn decode(&self, _: &Trip, bytes: &[u8]) -> Option<[u8; 2]> {
        bytes.try_into().ok()
    }
}

fn main() -> ExitCode {
    if std::env::var_os("PROGRAM").is_some() {
        return App::new("trip", |text| text.trim().parse().map(Trip))
            .threads()
            .heuristic("strides", |trip: &Trip, state: &[u8; 2]| {
                u32::from(trip.0.saturating_sub(state[0]) / 3)
            })
            .dominance(dominance::by(|state: &[u8; 2]| state[0], |a, b| a[1] >= b[1]))
            .cluster(Bytes, |trip| trip.0.to_string())
            .run();
    }
    a_dominance_saves_work_at_the_same_cost_on_threads_and_in_a_cluster();
    one_call_gives_threads_to_a_heuristic_that_comes_after_it();
    ExitCode::SUCCESS
}

fn start(goal: &str, flags: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["solve", "--json"]).args(flags.split(' ')).env("PROGRAM", "1");
    command.env("STATEWALK_CLUSTER_SECRET", "known to the tests alone");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), goal.as_bytes()).unwrap();
    child
}

fn record(child: Child) -> Value {
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

fn on_threads(flags: &str) -> Value {
    let record = record(start("60", &format!("{flags} --threads 2")));
    assert_eq!(record["threads"], 2, "{record}");
    record
}

fn in_cluster(flags: &str) -> Value {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let peers = listeners.map(|listener| listener.local_addr().unwrap().to_string()).join(",");
    let [first, mut second] =
        [0, 1].map(|rank| start("60", &format!("{flags} --peers {peers} --rank {rank}")));
    assert!(second.wait().unwrap().success());
    record(first)
}

fn a_dominance_saves_work_at_the_same_cost_on_threads_and_in_a_cluster() {
    for (run, strategy) in [on_threads, in_cluster].into_iter().flat_map(|run| [(run, "bfs"), (run, "astar")])
    {
        let [pruned, plain] = ["", " --no-dominance"].map(|flag| run(&format!("-s {strategy}{flag}")));
        let expanded = |record: &Value| record["stats"]["expanded"].as_u64().unwrap();
        assert_eq!([&pruned["cost"], &plain["cost"]], [30, 30], "{pruned} {plain}");
        assert!(pruned["dominance"] == true && 2 * expanded(&pruned) < expanded(&plain), "{pruned} {plain}");
    }
}

fn one_call_gives_threads_to_a_heuristic_that_comes_after_it() {
    let record = record(start("6", "-s idastar --threads 2"));
    assert_eq!([&record["cost"], &record["threads"]], [3, 2], "{record}");
}
