//! Pattern databases: sort pancakes by flipping the top of the stack, guided by tables that each follow half of
//! the pancakes.

use statewalk::heuristic::Max;
use statewalk::index::Permutations;
use statewalk::prelude::*;
use statewalk::table::{DistanceTable, FnAbstraction};

/// The sizes, from the top.
type Stack = [u8; 10];

const SORTED: Stack = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

struct Pancakes {
    start: Stack,
}

impl SearchProblem for Pancakes {
    type State = Stack;
    /// How many are flipped.
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Stack {
        self.start
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        *stack == SORTED
    }

    fn successors(&self, stack: &Stack, mut emit: impl FnMut(usize, Stack, u32)) {
        for count in 2..=stack.len() {
            let mut flipped = *stack;
            flipped[..count].reverse();
            emit(count, flipped, 1);
        }
    }
}

impl Reversible for Pancakes {
    fn goals(&self, mut emit: impl FnMut(Stack)) {
        emit(SORTED);
    }

    /// A flip undoes itself.
    fn predecessors(&self, stack: &Stack, emit: impl FnMut(usize, Stack, u32)) {
        self.successors(stack, emit);
    }
}

/// The flips that it takes to bring just the pancakes of `pattern` into place.
fn flips_for(pattern: [u8; 5]) -> Result<impl Heuristic<Pancakes>, Box<dyn std::error::Error>> {
    let places_in = move |stack: &Stack| {
        pattern.map(|size| stack.iter().take_while(|&&other| other != size).count() as u8)
    };
    let flips = |places: [u8; 5]| {
        (2..=10).map(move |count| places.map(|at| if at < count { count - 1 - at } else { at }))
    };
    // The abstraction knows only where these five are: 30,240 states in place of 3,628,800.
    let five = FnAbstraction::new("five-pancakes", Permutations::new(10)?, [places_in(&SORTED)], flips);
    Ok(DistanceTable::build(&five.undirected())?.heuristic(move |_, stack| places_in(stack)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // One flip moves pancakes of both patterns, so their `Sum` would overestimate.
    let informed = AStar::new(Max::new(flips_for([1, 2, 3, 4, 5])?, flips_for([6, 7, 8, 9, 10])?));

    for start in
        [[3, 7, 1, 9, 5, 10, 2, 8, 4, 6], [2, 4, 6, 8, 10, 1, 3, 5, 7, 9], [9, 1, 8, 3, 10, 6, 4, 7, 2, 5]]
    {
        let pancakes = Pancakes { start };
        let (outcome, blind) = (informed.solve(&pancakes)?, BidirectionalBfs::new().solve(&pancakes)?);
        println!("{start:?}: flip {:?}", outcome.solution().ok_or("no plan")?.actions());
        println!(
            "  A* expanded {}, bidirectional BFS {}",
            outcome.stats().expanded(),
            blind.stats().expanded()
        );
        assert_eq!(outcome.cost(), blind.cost());
    }
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
