//! Comparing strategies on a puzzle of your own: sort a stack of pancakes by flipping the top few.

use statewalk::prelude::*;

/// The sizes of the pancakes, from the top.
type Stack = [u8; 8];

struct Pancakes(Stack);

impl SearchProblem for Pancakes {
    type State = Stack;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Stack {
        self.0
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }

    fn successors(&self, stack: &Stack, mut emit: impl FnMut(usize, Stack, u32)) {
        for count in 2..=stack.len() {
            let mut flipped = *stack;
            flipped[..count].reverse();
            emit(count, flipped, 1);
        }
    }
}

impl Pancakes {
    /// Neighbours that must be parted. A flip parts one pair, so this never overestimates.
    fn gaps(&self, stack: &Stack) -> u32 {
        stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32
    }

    /// Pancakes out of place. It looks as sound, but one flip can put many right.
    fn misplaced(&self, stack: &Stack) -> u32 {
        (1..).zip(stack).filter(|&(place, &size)| size != place).count() as u32
    }
}

fn main() {
    let report = Comparison::new()
        .strategy("bfs", Bfs::new())
        .strategy("dfs", Dfs::new())
        .strategy("greedy", Greedy::new(Pancakes::gaps))
        .strategy("astar:gaps", AStar::new(Pancakes::gaps))
        .strategy("astar:misplaced", AStar::new(Pancakes::misplaced))
        .run(&Pancakes([3, 7, 5, 1, 8, 2, 6, 4]));
    println!("{report}");

    // The comparison catches the heuristic that overestimates.
    let flagged = report.rows().filter(|row| row.conflict().is_some()).map(|row| row.strategy());
    assert_eq!(flagged.collect::<Vec<_>>(), ["astar:misplaced"]);
}

#[test]
fn the_example_runs() {
    main();
}
