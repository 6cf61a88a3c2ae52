//! A meter on its way to another thread. The meter itself cannot go, for its callback.

use crate::meter::{Memory, Meter, Watch};
use crate::outcome::Stats;

#[derive(Clone, Copy)]
pub(super) struct Share<'a> {
    stats: Stats,
    memory: Memory,
    pub(super) watch: Watch<'a>,
    pub(super) last_expansion: u64,
    safe_len: usize,
}

impl<'a> Share<'a> {
    /// All of `meter`.
    pub(super) fn of<S>(meter: &Meter<'a, S>) -> Self {
        let Meter { stats, memory, watch, last_expansion, safe_len, .. } = *meter;
        Self { stats, memory, watch, last_expansion, safe_len }
    }

    /// Hands back what `of` took.
    pub(super) fn return_to<S>(self, meter: &mut Meter<'_, S>) {
        (meter.stats, meter.memory, meter.safe_len) = (self.stats, self.memory, self.safe_len);
    }

    /// One of `parts` shares of `meter`, which counts from zero and is allowed no expansion yet.
    pub(super) fn part_of<S>(meter: &Meter<'a, S>, parts: usize) -> Self {
        let memory = meter.memory.share(parts);
        Self { stats: Stats::default(), memory, last_expansion: 0, ..Self::of(meter) }
    }

    /// Adds the work of `parts` to `meter`, which must not have changed meanwhile.
    pub(super) fn join_parts<S>(meter: &mut Meter<'_, S>, parts: impl Iterator<Item = Self> + Clone) {
        meter.memory.rejoin(parts.clone().map(|part| part.memory));
        meter.stats.stored = meter.stats.stored.max(parts.clone().map(|part| part.stats.stored).sum());
        for part in parts {
            meter.stats.expanded += part.stats.expanded;
            meter.stats.generated += part.stats.generated;
            meter.safe_len = meter.safe_len.max(part.safe_len);
        }
    }

    pub(super) fn run<S, T>(&mut self, work: impl FnOnce(&mut Meter<'_, S>) -> T) -> T {
        let mut meter = Meter::new(self.watch, None);
        self.return_to(&mut meter);
        meter.last_expansion = self.last_expansion;
        let result = work(&mut meter);
        (self.stats, self.memory, self.safe_len) = (meter.stats, meter.memory, meter.safe_len);
        result
    }
}
