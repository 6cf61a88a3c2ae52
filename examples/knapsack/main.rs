//! The 0-1 knapsack as a whole program: the most profit that fits.
//!
//! ```text
//! cargo run --release --example knapsack -- solve examples/knapsack/hike.txt
//! cargo run --release --example knapsack -- compare examples/knapsack/hike.txt --html page.html
//! ```

mod packing;
mod parse;

use std::process::ExitCode;

use statewalk_app::{App, Choice, Error, Files, Instance, NamedHeuristic, clap};

use crate::packing::{Decision, Knapsack};
use crate::parse::Columns;

#[derive(clap::Args)]
struct Flags {
    /// The order of an item's two numbers [default: as the file names them, or profit-weight]
    #[arg(long, value_name = "ORDER")]
    columns: Option<Columns>,
}

fn main() -> ExitCode {
    let dantzig =
        NamedHeuristic::new("dantzig", Knapsack::dantzig).about("The most profit if an item could be cut");
    App::with_reader("knapsack", read)
        .about("Choose the items that fit and earn the most")
        .named_heuristic(dantzig)
        // A* needs fewer expansions, but has no plan to show if a limit stops it.
        .default_choice(|_, _| Choice::new("widening-beam"))
        .name_states(|_, packing| packing.to_string())
        .name_actions(Decision::to_string)
        .run()
}

/// Two columns of numbers do not show which is which, so a note says how they were taken.
fn read(files: &Files, flags: &Flags) -> Result<Vec<Instance<Knapsack>>, Error> {
    Ok(files.parse_with_source(|source, text| {
        let (knapsack, columns) = parse::knapsack(text, flags.columns)?;
        source.note(match columns {
            Columns::ProfitWeight => {
                "read each item as its profit and then its weight; --columns weight-profit swaps them"
            }
            Columns::WeightProfit => {
                "read each item as its weight and then its profit; --columns profit-weight swaps them"
            }
        });
        Ok::<_, Error>(knapsack)
    }))
}

#[cfg(test)]
mod tests {
    use statewalk::check::Checker;
    use statewalk::prelude::*;
    use statewalk::strategy::WideningBeam;

    use super::*;

    #[test]
    fn the_bound_holds_and_gives_the_best_of_all_subsets() {
        // Among these are items with no profit, no weight, or neither.
        for seed in 0..60_u64 {
            let items: Vec<_> =
                (1..=8).map(|n| ((seed + 3) * n * n % 13, (seed * n + seed / 7) % 11)).collect();
            let sums = |set: usize| {
                let taken = (0..8).filter(|index| set >> index & 1 == 1).map(|index| items[index]);
                taken.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1))
            };
            let best = (0..256).map(sums).filter(|sum| sum.1 <= seed / 2).map(|sum| sum.0).max();

            let knapsack = Knapsack::new(seed / 2, &items).unwrap();
            Checker::new(&knapsack).heuristic(Knapsack::dantzig).run().assert_ok();
            let outcome = WideningBeam::new(Knapsack::dantzig).solve(&knapsack).unwrap();
            assert_eq!(outcome.value(), best);
        }
    }

    #[test]
    fn items_keep_their_numbers_from_the_file() {
        let knapsack = parse::knapsack("3 5\n1 5\n9 3\n4 2", None).unwrap().0;
        let solution = AStar::new(Knapsack::dantzig).solve(&knapsack).unwrap().into_solution().unwrap();
        let actions: Vec<_> = solution.actions().iter().map(Decision::to_string).collect();
        assert_eq!(actions, ["take 2", "take 3", "skip 1"]);
    }
}
