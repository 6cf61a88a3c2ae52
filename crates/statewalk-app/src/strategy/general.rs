//! The one list of the general strategies: each name, and what the commands know of it. `build` makes them.

use super::catalogue::Strategy;
use super::catalogue::Trait::*;
use crate::objective::Objective;

/// The strategies that run on every puzzle which has what they need.
pub(super) fn all(objective: Objective) -> Vec<Strategy> {
    let row = |name, summary, traits| Strategy { name, summary, traits };
    let astar = objective.either("Cheapest, led by a heuristic", "Best, led by an upper bound");
    vec![
        row("bfs", "Fewest steps, layer by layer", &[Core, Prunable, Threaded, Clustered]),
        row("zero-one-bfs", "Cheapest, where every step costs 0 or 1", &[Core, Minimising, Prunable]),
        row("bidirectional-bfs", "Fewest steps, from both ends", &[Core, Backward]),
        row("astar", astar, &[Admissible, Core, Default, Prunable, Threaded, Clustered]),
        row("dfs", "Any plan, deepest first", &[Core, Prunable]),
        row("greedy", "Any plan, by the heuristic alone", &[AnyHeuristic, Core, Minimising, Prunable]),
        row("dijkstra", "Cheapest, at any costs", &[Core, Default, Minimising, Prunable]),
        row("iddfs", "Fewest steps in almost no memory, but slowly", &[Deepening]),
        row(
            "idastar",
            "Cheapest in almost no memory, led by a heuristic",
            &[Admissible, Deepening, LowMemory, Minimising, Threaded],
        ),
        row(
            "weighted-astar",
            "At most --weight times the cheapest, and sooner",
            &[Admissible, LowMemory, Minimising, Prunable, Takes("weight"), Takes("no-reopen")],
        ),
        row(
            "anytime-astar",
            "A quick plan, then better ones up to the cheapest",
            &[Admissible, Anytime, Minimising, Prunable, Takes("weight")],
        ),
        row(
            "beam",
            "Any plan, or none: keeps --width states of each layer",
            &[AnyHeuristic, LowMemory, Minimising, Prunable, Takes("width")],
        ),
        row("bidirectional-astar", "Cheapest, led from both ends", &[Admissible, Backward, Minimising]),
        row(
            "branch-and-bound",
            "Better and better plans up to a proof, deepest first",
            &[Admissible, Anytime, LowMemory, Optimising],
        ),
        row(
            "widening-beam",
            "Better and better plans up to a proof, from ever wider beams",
            &[Admissible, Anytime, Optimising, Prunable],
        ),
    ]
}
