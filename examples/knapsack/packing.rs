//! The 0-1 knapsack as a search: take or skip each item, the most profitable for its weight first.
//!
//! More room would dominate less, but thousands of states have the same items to come, and comparing them takes
//! longer than it saves.

use std::fmt;

use statewalk::Reward;
use statewalk::compare::text::grouped;
use statewalk::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Item {
    /// Its place in the input, from 1.
    number: usize,
    profit: u64,
    weight: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Knapsack {
    capacity: u64,
    /// By profit per weight, the highest first.
    items: Vec<Item>,
    /// For each count of items from the first, their profit and their weight.
    sums: Vec<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    decided: usize,
    room: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    Take(usize),
    Skip(usize),
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(number) => write!(f, "take {number}"),
            Self::Skip(number) => write!(f, "skip {number}"),
        }
    }
}

impl fmt::Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} decided, room for {}", grouped(self.decided), grouped(self.room))
    }
}

impl Knapsack {
    /// Each of `items` is a profit and a weight.
    pub(crate) fn new(capacity: u64, items: &[(u64, u64)]) -> Result<Self, &'static str> {
        let item = |(number, &(profit, weight))| Item { number, profit, weight };
        let mut items: Vec<Item> = (1..).zip(items).map(item).collect();
        // The ratios are compared exactly, since the bound is true only in their order. No weight comes first.
        let cross = |a: &Item, b: &Item| u128::from(a.profit) * u128::from(b.weight);
        items.sort_by(|a, b| (a.weight > 0).cmp(&(b.weight > 0)).then(cross(b, a).cmp(&cross(a, b))));
        let mut sums = vec![(0_u64, 0_u64)];
        for (count, item) in items.iter().enumerate() {
            let sum = sums[count].0.checked_add(item.profit).zip(sums[count].1.checked_add(item.weight));
            sums.push(sum.ok_or("the profits, and the weights, must each add up to less than 2^64")?);
        }
        Ok(Self { capacity, items, sums })
    }

    /// Dantzig's bound: fill the room with the next items, and with a part of the first that does not fit.
    pub(crate) fn dantzig(&self, &Packing { decided, room }: &Packing) -> Reward<u64> {
        let (profit_before, weight_before) = self.sums[decided];
        let fitting = self.sums[decided + 1..].partition_point(|sum| sum.1 - weight_before <= room);
        let (profit, weight) = self.sums[decided + fitting];
        let left = u128::from(room - (weight - weight_before));
        let part = |item: &Item| (left * u128::from(item.profit) / u128::from(item.weight)) as u64;
        Reward(profit - profit_before + self.items.get(decided + fitting).map_or(0, part))
    }
}

impl SearchProblem for Knapsack {
    type State = Packing;
    type Action = Decision;
    type Cost = Reward<u64>;

    fn start(&self) -> Packing {
        Packing { decided: 0, room: self.capacity }
    }

    fn is_goal(&self, packing: &Packing) -> bool {
        packing.decided == self.items.len()
    }

    fn successors(
        &self,
        &Packing { decided, room }: &Packing,
        mut emit: impl FnMut(Decision, Packing, Reward<u64>),
    ) {
        let Some(item) = self.items.get(decided) else { return };
        if let Some(room) = room.checked_sub(item.weight) {
            emit(Decision::Take(item.number), Packing { decided: decided + 1, room }, Reward(item.profit));
        }
        emit(Decision::Skip(item.number), Packing { decided: decided + 1, room }, Reward(0));
    }
}
