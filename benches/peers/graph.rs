//! Dijkstra on petgraph graphs of a million nodes. The hint is the node index as dense index.

use std::hint::black_box;

use petgraph::graph::{NodeIndex, UnGraph};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::graph::GraphProblem;
use statewalk::prelude::*;
use statewalk_benches::WithoutHints;

use crate::race::{Track, answer, cost};

const SIDE: u32 = 1000;
const NODES: u32 = SIDE * SIDE;

pub fn race(track: &Track) {
    race_on(track, "petgraph Dijkstra, lattice", |node, _| {
        [(node % SIDE + 1 < SIDE).then_some(node + 1), (node + SIDE < NODES).then_some(node + SIDE)]
    });
    race_on(track, "petgraph Dijkstra, random edges", |node, rng| {
        [Some((node + 1) % NODES), Some(rng.random_range(0..NODES))]
    });
}

/// From the first node to the one farthest from it.
fn race_on(track: &Track, work: &str, neighbours: fn(u32, &mut ChaCha8Rng) -> [Option<u32>; 2]) {
    if !track.wants(work) {
        return;
    }
    let (mut rng, mut edges) = (ChaCha8Rng::seed_from_u64(3), Vec::new());
    for node in 0..NODES {
        let others = neighbours(node, &mut rng).into_iter().flatten();
        edges.extend(others.map(|other| (node, other, rng.random_range(1..=1000))));
    }
    let (graph, start) = (UnGraph::<(), u32>::from_edges(edges), NodeIndex::new(0));
    let distances = petgraph::algo::dijkstra(&graph, start, None, |edge| *edge.weight());
    let (_, goal) = distances.into_iter().map(|(node, cost)| (cost, node)).max().expect("it has nodes");

    let problem = || GraphProblem::new(&graph, start, goal, |edge| *edge.weight()).expect("both are nodes");
    let astar = || petgraph::algo::astar(&graph, start, |node| node == goal, |edge| *edge.weight(), |_| 0);
    track.race(
        work,
        ("`petgraph::algo::astar`", &|| answer(black_box(astar()).map(|(cost, _)| cost))),
        &|| cost(&Dijkstra::new(), &problem()),
        Some(&|| cost(&Dijkstra::new(), &WithoutHints(&problem()))),
    );
}
