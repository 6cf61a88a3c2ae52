//! The travelling salesman with time windows as a whole program: the least travel that is nowhere late.
//!
//! ```text
//! cargo run --release --example tsptw -- solve examples/tsptw/deliveries.txt
//! cargo run --release --example tsptw -- compare examples/tsptw/deliveries.txt --compare-dominance
//! ```

mod parse;
mod tours;

use std::process::ExitCode;

use statewalk_app::{App, Choice, NamedHeuristic};

use crate::tours::{CheapestEdges, EarlierTime};

fn main() -> ExitCode {
    let edges = NamedHeuristic::new("cheapest-edges", CheapestEdges)
        .about("The cheapest edge into each node that is left, or out of it");
    App::new("tsptw", parse::tours)
        .about("Visit each customer within its time window and return, with the least travel")
        .named_heuristic(edges.threads())
        .dominance(EarlierTime)
        .default_choice(|_, _| Choice::new("widening-beam"))
        .run()
}

#[cfg(test)]
mod tests {
    use statewalk::check::Checker;
    use statewalk::prelude::*;
    use statewalk::strategy::WideningBeam;

    use super::*;

    #[test]
    fn the_bound_and_the_dominance_hold_and_give_the_cheapest_of_all_orders() {
        let tours = parse::tours(include_str!("deliveries.txt")).unwrap();
        Checker::new(&tours).heuristic(CheapestEdges).dominance(EarlierTime).run().assert_ok();
        let outcome = WideningBeam::new(CheapestEdges).pruned_by(EarlierTime).solve(&tours).unwrap();
        assert_eq!(outcome.cost(), Some(157.0));
    }

    #[test]
    fn windows_that_exclude_each_other_leave_no_tour() {
        let tours = parse::tours("3\n0 5 5\n5 0 5\n5 5 0\n0 99\n0 6\n0 6").unwrap();
        assert!(
            WideningBeam::new(CheapestEdges).pruned_by(EarlierTime).solve(&tours).unwrap().is_unsolvable()
        );
    }
}
