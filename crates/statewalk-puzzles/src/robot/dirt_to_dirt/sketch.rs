//! A first order of cleaning, after Christofides: walk a spanning tree out and back, and go round a loop wherever
//! that saves coming back. Local search seldom finds such savings, since in a maze they span many stops.

use super::leg::Leg;

/// How many branches may be looked at, in all, to find loops that pay.
const MAX_WORK: usize = 30_000_000;

/// The way from a stop towards the start.
#[derive(Clone, Copy, Default)]
struct Branch {
    parent: usize,
    depth: usize,
    /// Its length if it is walked twice, and minus that if once: what changing between the two saves.
    saving: i64,
}

/// A walk along every branch of a tree, once or twice, and along some other legs once.
struct Sketch {
    branches: Vec<Branch>,
    top_down: Vec<usize>,
    end: usize,
}

/// The dirt in order, from a `tree` that spans it and stop `start`, and other `legs` that may close loops.
pub(super) fn order(tree: &[Leg], legs: &[Leg], start: usize) -> Vec<u32> {
    let mut sketch = Sketch::out_and_back(tree, start);
    let mut is_taken = vec![false; legs.len()];
    let (mut work, mut has_saved) = (0, true);
    while has_saved && work < MAX_WORK {
        has_saved = sketch.move_end();
        for (leg, is_taken) in legs.iter().zip(&mut is_taken) {
            if work >= MAX_WORK {
                break;
            }
            let way = sketch.way(leg.ends.0 as usize, leg.ends.1 as usize);
            let cost = if *is_taken { -i64::from(leg.length) } else { i64::from(leg.length) };
            work += way.len() + 1;
            if way.iter().map(|&stop| sketch.branches[stop].saving).sum::<i64>() > cost {
                sketch.change(&way);
                (*is_taken, has_saved) = (!*is_taken, true);
            }
        }
    }
    let taken = legs
        .iter()
        .zip(is_taken)
        .filter(|leg| leg.1)
        .map(|(leg, _)| (leg.ends.0 as usize, leg.ends.1 as usize));
    let branches = sketch.branches[..start].iter().enumerate();
    let walked = branches.flat_map(|(stop, branch)| {
        std::iter::repeat_n((stop, branch.parent), 1 + usize::from(branch.saving > 0))
    });
    euler_order(walked.chain(taken), start)
}

impl Sketch {
    fn out_and_back(tree: &[Leg], start: usize) -> Self {
        let mut joined = vec![Vec::new(); start + 1];
        for &Leg { ends: (a, b), length } in tree {
            joined[a as usize].push((b as usize, length));
            joined[b as usize].push((a as usize, length));
        }
        let (mut branches, mut top_down) = (vec![Branch::default(); start + 1], vec![start]);
        branches[start].parent = start;
        for index in 0..=tree.len() {
            let parent = top_down[index];
            let above = branches[parent];
            for &(stop, length) in joined[parent].iter().filter(|&&(stop, _)| stop != above.parent) {
                // The leg to dirt under the start has length 0, which could hold no sign.
                branches[stop] = Branch { parent, depth: above.depth + 1, saving: i64::from(length).max(1) };
                top_down.push(stop);
            }
        }
        Self { branches, top_down, end: start }
    }

    /// The stops whose branches join `a` to `b`.
    fn way(&self, mut a: usize, mut b: usize) -> Vec<usize> {
        let mut way = Vec::new();
        while a != b {
            let deeper = if self.branches[a].depth > self.branches[b].depth { &mut a } else { &mut b };
            way.push(*deeper);
            *deeper = self.branches[*deeper].parent;
        }
        way
    }

    fn change(&mut self, way: &[usize]) {
        way.iter().for_each(|&stop| self.branches[stop].saving *= -1);
    }

    /// Ends the walk where that saves most, and says whether it does.
    fn move_end(&mut self) -> bool {
        // With the end back at the start, each stop's saving is the sum along its way up.
        let (start, before) = (self.top_down[0], self.end);
        self.change(&self.way(start, before));
        let mut savings = vec![0; self.branches.len()];
        for &stop in &self.top_down[1..] {
            savings[stop] = savings[self.branches[stop].parent] + self.branches[stop].saving;
        }
        self.end = (0..savings.len()).max_by_key(|&stop| (savings[stop], stop == before)).unwrap_or(before);
        self.change(&self.way(start, self.end));
        self.end != before
    }
}

/// The stops below `start`, in the order in which a walk from there along all `legs` first meets them.
pub(super) fn euler_order(legs: impl Iterator<Item = (usize, usize)>, start: usize) -> Vec<u32> {
    let (mut exits, mut is_used) = (vec![Vec::new(); start + 1], Vec::new());
    for (a, b) in legs {
        exits[a].push((b, is_used.len()));
        exits[b].push((a, is_used.len()));
        is_used.push(false);
    }
    // Hierholzer's algorithm, which yields the walk backwards.
    let (mut trail, mut walk) = (vec![start], Vec::new());
    while let Some(&here) = trail.last() {
        match exits[here].pop() {
            Some((next, leg)) => trail.extend((!std::mem::replace(&mut is_used[leg], true)).then_some(next)),
            None => walk.extend(trail.pop()),
        }
    }
    let mut is_met = vec![false; start];
    let is_new = |&stop: &usize| stop < start && !std::mem::replace(&mut is_met[stop], true);
    walk.into_iter().rev().filter(is_new).map(|stop| stop as u32).collect()
}
