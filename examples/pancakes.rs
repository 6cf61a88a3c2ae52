//! Billions of states: count the stacks of pancakes by the flips that it takes to sort them.
//!
//! `cargo run --release --example pancakes -- 12` counts 479 million stacks. A folder as a second argument gets the layers,
//! so that the same command goes on after a kill.

use std::error::Error;

use statewalk::parallel::Threads;
use statewalk::prelude::*;

fn count<const N: usize>(folder: Option<String>) -> Result<u64, Box<dyn Error>> {
    // A state is the place of each pancake, from the top.
    let sorted: [u8; N] = std::array::from_fn(|size| size as u8);
    let flip = |places: [u8; N], count| places.map(|at| if at < count { count - 1 - at } else { at });
    let flips = move |&places: &[u8; N]| (2..=N as u8).map(move |count| (count, flip(places, count), 1_u32));
    let pancakes = FnProblem::with_actions(sorted, flips, |&places| places == sorted);

    // Two facts: a flip undoes itself, and the states are permutations. The library picks the storage from them.
    let pancakes = BothEnds::new(pancakes, [sorted]).indexed_by(Permutations::<N>::new(N)?);

    let mut explorer = Explorer::new(&pancakes)
        .on_farthest(1, |path| println!("{:?} takes the flips {:?}", path.end(), path.actions()));
    if let Some(folder) = folder {
        explorer = explorer.spill(folder, "pancakes, version 1");
    }
    let exploration = explorer.parallel_undirected_layers(&Threads::per_core()?)?;
    println!("{:?}\n{exploration}", exploration.found().counts());
    Ok(exploration.found().states())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let count = match arguments.next().as_deref() {
        None | Some("8") => count::<8>,
        Some("12") => count::<12>,
        Some("13") => count::<13>,
        Some(other) => return Err(format!("expected 8, 12 or 13 pancakes, not {other}").into()),
    };
    count(arguments.next()).map(drop)
}

#[test]
fn every_stack_can_be_sorted() {
    assert_eq!(count::<8>(None).unwrap(), 40_320);
}
