//! The travelling salesman with time windows: leave the depot when it opens, visit each customer within its window,
//! wait if early, and return. The cost is the travel time, without the waiting.

use statewalk::Dominance;
use statewalk::prelude::*;

const WORDS: usize = 4;
const MAX_NODES: usize = 64 * WORDS;
/// A sum of decimal times can pass a deadline that it meets exactly.
const LATENESS: f64 = 1e-7;

/// A set of stops.
type Set = [u64; WORDS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visit {
    unvisited: Set,
    stop: u8,
    /// The bits of an `f64`, which cannot be hashed itself. For times, they are in the same order.
    time: u64,
}

/// Stop 0 is the depot. The others are numbered by their deadlines, so that the most urgent come first in a set.
pub(crate) struct Tours {
    stops: Vec<Stop>,
    /// For each byte of a set and each value of it, the sums of its stops' cheapest edges in and out.
    edge_sums: Vec<[[f64; 2]; 256]>,
}

struct Stop {
    /// Its number in the input.
    node: usize,
    earliest: f64,
    latest: f64,
    /// By stop, the time of the edge to it.
    travel: Vec<f64>,
    /// By stop, the last time at which to leave here and still be there in time, by any way.
    leave_by: Vec<f64>,
    /// The longest of those ways.
    farthest: f64,
    /// The stops whose windows open before this one's closes. No other can come before it.
    may_precede: Set,
    /// In and out.
    cheapest_edges: [f64; 2],
}

impl Tours {
    /// `travel[from][to]` is an edge's time, and a window is the earliest and the latest time of a visit.
    pub(crate) fn new(travel: Vec<Vec<f64>>, windows: Vec<(f64, f64)>) -> Result<Self, String> {
        let len = windows.len();
        if !(1..=MAX_NODES).contains(&len) {
            return Err(format!("a tour has 1 to {MAX_NODES} nodes, not {len}"));
        }
        if travel.len() != len || travel.iter().any(|row| row.len() != len) {
            return Err(format!("{len} nodes need {len} rows of {len} travel times"));
        }
        let mut times =
            travel.iter().flatten().copied().chain(windows.iter().flat_map(|&(from, to)| [from, to]));
        if let Some(time) = times.find(|time| !(0.0..f64::INFINITY).contains(time)) {
            return Err(format!("a time must be finite and not negative, but one is {time}"));
        }
        if let Some(node) = windows.iter().position(|(earliest, latest)| earliest > latest) {
            return Err(format!("the window of node {node} closes before it opens"));
        }

        let mut nodes: Vec<usize> = (0..len).collect();
        nodes[1..].sort_by(|&a, &b| windows[a].1.total_cmp(&windows[b].1));
        let shortest = shortest_ways(travel.clone());
        let usable = |from: usize, to: usize| {
            Some(travel[from][to])
                .filter(|time| from != to && windows[from].0 + time <= windows[to].1 + LATENESS)
        };
        let least =
            |edge: &dyn Fn(usize) -> Option<f64>| (0..len).filter_map(edge).reduce(f64::min).unwrap_or(0.0);
        let stop = |&node: &usize| Stop {
            node,
            earliest: windows[node].0,
            latest: windows[node].1 + LATENESS,
            travel: nodes.iter().map(|&to| travel[node][to]).collect(),
            leave_by: nodes.iter().map(|&to| windows[to].1 + LATENESS - shortest[node][to]).collect(),
            farthest: shortest[node].iter().copied().fold(0.0, f64::max),
            may_precede: set_of(
                (0..len).filter(|&other| windows[nodes[other]].0 <= windows[node].1 + LATENESS),
            ),
            cheapest_edges: [least(&|from| usable(from, node)), least(&|to| usable(node, to))],
        };
        let stops: Vec<Stop> = nodes.iter().map(stop).collect();
        let sums = |eight: &[Stop], byte: usize| {
            let members = || eight.iter().enumerate().filter(|(bit, _)| byte >> bit & 1 == 1);
            [0, 1].map(|way| members().map(|(_, stop)| stop.cheapest_edges[way]).sum())
        };
        let edge_sums = stops.chunks(8).map(|eight| std::array::from_fn(|byte| sums(eight, byte))).collect();
        Ok(Self { stops, edge_sums })
    }

    /// Whether each of `unvisited` can still be reached in time from `stop`.
    #[inline]
    fn leaves_time_for(&self, stop: &Stop, time: f64, unvisited: Set) -> bool {
        let mut urgent =
            members(unvisited).take_while(|&other| self.stops[other].latest < time + stop.farthest);
        urgent.all(|other| time <= stop.leave_by[other])
    }
}

/// By the method of Floyd and Warshall, since travel times need not obey the triangle inequality.
fn shortest_ways(mut times: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for via in 0..times.len() {
        let onwards = times[via].clone();
        for row in &mut times {
            let there = row[via];
            row.iter_mut().zip(&onwards).for_each(|(time, onward)| *time = time.min(there + onward));
        }
    }
    times
}

fn set_of(stops: impl Iterator<Item = usize>) -> Set {
    let mut set = Set::default();
    stops.for_each(|stop| set[stop / 64] |= 1 << (stop % 64));
    set
}

#[inline]
fn members(mut set: Set) -> impl Iterator<Item = usize> {
    let mut word = 0;
    std::iter::from_fn(move || {
        while *set.get(word)? == 0 {
            word += 1;
        }
        let bit = set[word].trailing_zeros() as usize;
        set[word] &= set[word] - 1;
        Some(64 * word + bit)
    })
}

impl SearchProblem for Tours {
    type State = Visit;
    /// The node to go to.
    type Action = usize;
    type Cost = f64;

    fn start(&self) -> Visit {
        // Adding zero makes 0 of -0, whose bits are out of order.
        Visit {
            unvisited: set_of(1..self.stops.len()),
            stop: 0,
            time: (self.stops[0].earliest + 0.0).to_bits(),
        }
    }

    #[inline]
    fn is_goal(&self, visit: &Visit) -> bool {
        visit.stop == 0 && visit.unvisited == Set::default()
    }

    #[inline]
    fn successors(&self, visit: &Visit, mut emit: impl FnMut(usize, Visit, f64)) {
        let (here, now) = (&self.stops[usize::from(visit.stop)], f64::from_bits(visit.time));
        let Some(urgent) = members(visit.unvisited).next() else {
            if visit.stop != 0 && now + here.travel[0] <= self.stops[0].latest {
                emit(0, Visit { stop: 0, time: (now + here.travel[0]).to_bits(), ..*visit }, here.travel[0]);
            }
            return;
        };
        let urgent = &self.stops[urgent];
        for next in members(std::array::from_fn(|word| visit.unvisited[word] & urgent.may_precede[word])) {
            let stop = &self.stops[next];
            let time = stop.earliest.max(now + here.travel[next]);
            // No stop is left after the earliest deadline, and this quick test rules out most.
            if time <= urgent.latest {
                // Made anew, since to change one word and then copy them all stalls the processor.
                let bit = |word| u64::from(word == next / 64) << (next % 64);
                let unvisited = std::array::from_fn(|word| visit.unvisited[word] ^ bit(word));
                if self.leaves_time_for(stop, time, unvisited) {
                    emit(
                        stop.node,
                        Visit { unvisited, stop: next as u8, time: (time + 0.0).to_bits() },
                        here.travel[next],
                    );
                }
            }
        }
    }
}

/// Each stop that is left must be entered, and left, by some edge. The bound is the larger of the two sums.
#[derive(Clone, Copy)]
pub(crate) struct CheapestEdges;

impl Heuristic<Tours> for CheapestEdges {
    #[inline]
    fn estimate(&self, tours: &Tours, visit: &Visit) -> f64 {
        if tours.is_goal(visit) {
            return 0.0;
        }
        let mut sums =
            [tours.stops[0].cheapest_edges[0], tours.stops[usize::from(visit.stop)].cheapest_edges[1]];
        for (byte, by_value) in tours.edge_sums.iter().enumerate() {
            let [into, out] = by_value[usize::from((visit.unvisited[byte / 8] >> (byte % 8 * 8)) as u8)];
            sums = [sums[0] + into, sums[1] + out];
        }
        sums[0].max(sums[1])
    }
}

/// At one stop with the same stops left, to be there earlier is never worse, since one can wait.
#[derive(Clone, Copy)]
pub(crate) struct EarlierTime;

impl Dominance<Tours> for EarlierTime {
    type Key = (Set, u8);

    #[inline]
    fn key(&self, _: &Tours, visit: &Visit) -> (Set, u8) {
        (visit.unvisited, visit.stop)
    }

    #[inline]
    fn dominates(&self, _: &Tours, visit: &Visit, other: &Visit) -> bool {
        visit.time <= other.time
    }
}
