//! The counters that a search keeps for the driver, and by which the driver ends a slice.

use std::any::Any;

use crate::meter::{Memory, Watch};
use crate::outcome::{Halt, Result, Stats};
use crate::problem::Cost;

/// The work of taking a state, on top of 1 for each of its steps: the user's code is asked whether the state is
/// a goal, and whether it is a dead end.
const STATE_WORK: i64 = 2;

/// Counts a search's work, and tells it when to pause.
///
/// A strategy that calls [`expand`](Self::expand) before each expansion, and passes the error on, gets the
/// limits, cancelling, progress, pausing and replay for nothing. The [`toolkit`](crate::toolkit) does that for
/// it. `S` is the problem's state.
pub struct Meter<'a, S> {
    pub(crate) stats: Stats,
    pub(crate) memory: Memory,
    pub(crate) watch: Watch<'a>,
    /// The count of expansions at which the search must pause.
    pub(crate) last_expansion: u64,
    /// Work that cannot pause is not given up before this many items.
    pub(crate) safe_len: usize,
    /// Why the listing of steps that is under way has failed.
    pub(crate) failure: Option<Halt>,
    /// Whether the end of a listing needs attention: it has failed, or there is a token to poll.
    pub(crate) checks_expansions: bool,
    /// The work that is left before the next poll. Whatever else needs attention lowers it, so that an
    /// expansion makes one test.
    until_poll: i64,
    on_expand: Option<&'a mut OnExpand<'a, S>>,
}

/// Hears of each expansion, with the state's cost if the strategy knows it. A meter does not name the cost's type.
pub(crate) type OnExpand<'a, S> = dyn FnMut(&S, Option<&dyn Any>) + 'a;

impl<'a, S> Meter<'a, S> {
    #[inline]
    pub(crate) fn new(watch: Watch<'a>, on_expand: Option<&'a mut OnExpand<'a, S>>) -> Self {
        let (stats, memory, checks_expansions) = (Stats::default(), Memory::default(), watch.has_token());
        let (last_expansion, safe_len, until_poll) = (u64::MAX, 0, 0);
        Self {
            stats,
            memory,
            watch,
            last_expansion,
            safe_len,
            failure: None,
            checks_expansions,
            until_poll,
            on_expand,
        }
    }

    /// A meter with no limits, for work that the caller paces.
    #[inline]
    pub(crate) fn unlimited() -> Self {
        Self::new(Watch::new(None, None), None)
    }

    /// From now on it polls `watch`, and pauses after so many more `expansions`.
    #[inline]
    pub(crate) fn poll_by(&mut self, watch: Watch<'a>, expansions: Option<u64>) {
        (self.watch, self.checks_expansions) = (watch, watch.has_token());
        self.last_expansion = self.stats.expanded.saturating_add(expansions.unwrap_or(u64::MAX));
    }

    /// For a meter that has no limit to poll and no observer.
    #[inline]
    pub(crate) fn never_poll(&mut self) {
        self.until_poll = i64::MAX / 2;
    }

    /// Does `work` on this meter, with states that stand for its own. An observer sees what `real` makes of each.
    pub(crate) fn for_stand_ins<T, R>(
        &mut self,
        real: impl Fn(&T) -> Option<S>,
        work: impl FnOnce(&mut Meter<'_, T>) -> R,
    ) -> R {
        let mut on_expand = self.on_expand.as_mut().map(|on_expand| {
            move |state: &T, cost: Option<&dyn Any>| {
                real(state).iter().for_each(|state| on_expand(state, cost))
            }
        });
        let Self { stats, memory, watch, last_expansion, safe_len, .. } = *self;
        let on_expand = on_expand.as_mut().map(|on_expand| on_expand as &mut OnExpand<'_, T>);
        let mut meter = Meter { stats, memory, last_expansion, safe_len, ..Meter::new(watch, on_expand) };
        let result = work(&mut meter);
        (self.stats, self.memory, self.safe_len) = (meter.stats, meter.memory, meter.safe_len);
        result
    }

    /// Takes back the count of an expansion with so many `steps`, which will be made again.
    pub(crate) fn take_back(&mut self, steps: usize) {
        self.stats.expanded -= 1;
        self.stats.generated -= steps as u64;
    }

    /// Counts the expansion of `state`.
    ///
    /// # Errors
    /// If the slice is over. Nothing is counted then, and the search must try `state` again on its next
    /// [`advance`](crate::Search::advance).
    #[inline(always)]
    pub fn expand(&mut self, state: &S) -> Result<(), Halt> {
        self.until_poll -= STATE_WORK;
        if self.until_poll < 0 {
            self.poll_before(state, None)?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// As `expand`, for a state at `cost`. An observer sees copies, so that plain values can stay in registers.
    #[inline(always)]
    pub(crate) fn expand_at<C: Cost>(&mut self, state: &S, cost: Option<C>) -> Result
    where
        S: Clone,
    {
        self.until_poll -= STATE_WORK;
        if self.until_poll < 0 {
            let (copy, cost) =
                (if const { std::mem::needs_drop::<S>() } { None } else { Some(state.clone()) }, cost);
            self.poll_before(
                copy.as_ref().unwrap_or(state),
                if let Some(cost) = &cost { Some(cost) } else { None },
            )?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn poll_before(&mut self, state: &S, cost: Option<&dyn Any>) -> Result {
        if self.expansions_left() == 0 {
            return Err(Halt::pause());
        }
        self.poll()?;
        if let Some(on_expand) = &mut self.on_expand {
            on_expand(state, cost);
        }
        Ok(())
    }

    /// For a loop that counts by itself: how many states it may take, while the meter `allows` their steps.
    #[inline]
    pub(crate) fn grant(&mut self) -> Result<usize> {
        if self.until_poll >= STATE_WORK {
            self.until_poll -= STATE_WORK;
        } else if self.expansions_left() == 0 {
            return Err(Halt::pause());
        } else {
            self.poll()?;
        }
        Ok(1 + self.work_until_poll() / (2 * STATE_WORK as usize))
    }

    /// The calls of the user's code that are left before the next poll.
    #[inline]
    pub(crate) fn work_until_poll(&self) -> usize {
        if self.until_poll < 0 { 0 } else { (self.until_poll as u64).min(usize::MAX as u64) as usize }
    }

    /// Whether such a loop may go on after so many `steps`.
    #[inline(always)]
    pub(crate) fn allows(&self, steps: usize) -> bool {
        steps as i64 <= self.until_poll
    }

    /// Ends such a loop after the current state.
    #[cold]
    #[inline(never)]
    pub(crate) fn poll_soon(&mut self) {
        self.until_poll = -1;
    }

    /// Counts the states that such a loop has `taken`, all of which but `skipped` it has expanded.
    #[inline(always)]
    pub(crate) fn add_expanded(&mut self, taken: &[S], skipped: usize) {
        self.stats.expanded += (taken.len() - skipped) as u64;
        self.add_work(taken.len() * STATE_WORK as usize);
        // With an observer, the loop is granted one state at a time.
        if let (Some(on_expand), [state], 0) = (&mut self.on_expand, taken, skipped) {
            on_expand(state, None);
        }
    }

    /// Counts a call or two of the user's code outside an expansion, as for a dead end. A run of those would
    /// otherwise hide the clock and cancelling.
    ///
    /// # Errors
    /// If the slice is over.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Halt> {
        self.until_poll -= STATE_WORK;
        if self.until_poll < 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn poll(&mut self) -> Result {
        let stride = self.watch.poll()?;
        let unseen = if self.on_expand.is_some() { 0 } else { self.expansions_left().saturating_sub(1) };
        self.until_poll = stride.min(unseen.min(1 << 60) as i64 * STATE_WORK);
        Ok(())
    }

    /// Polls the limits now and then in long work that cannot pause, of which `done` items are done.
    ///
    /// Such work begins again after a stop. It then gets twice as far before it can be stopped, so that a
    /// search that only ever gets short slices still ends.
    #[inline(always)]
    pub(crate) fn keep_watch(&mut self, done: usize) -> Result {
        self.watch.keep(done, &mut self.safe_len)
    }

    #[inline(always)]
    pub(crate) fn expansions_left(&self) -> u64 {
        self.last_expansion.saturating_sub(self.stats.expanded)
    }

    /// Counts `count` more generated steps.
    #[inline(always)]
    pub fn add_generated(&mut self, count: usize) {
        self.stats.generated += count as u64;
        self.add_work(count);
    }

    /// Brings the next poll nearer, for `count` calls of the user's code.
    #[inline(always)]
    pub(crate) fn add_work(&mut self, count: usize) {
        self.until_poll = self.until_poll.wrapping_sub(count as i64);
    }

    /// Reports how many states the search holds now. The meter keeps the peak.
    #[inline(always)]
    pub fn set_stored(&mut self, count: usize) {
        self.stats.stored = self.stats.stored.max(count as u64);
    }

    /// Counts `bytes` that the search is about to allocate.
    ///
    /// # Errors
    /// If they would pass the memory limit, or the system has little left. Nothing is counted then.
    #[inline]
    pub fn reserve_bytes(&mut self, bytes: usize) -> Result<(), Halt> {
        self.memory.take_for_states(bytes)
    }

    /// Counts `bytes` that the search has freed.
    #[inline]
    pub fn release_bytes(&mut self, bytes: usize) {
        self.memory.release(bytes);
    }

    /// Reserves capacity in `items` for `additional` more, and counts what that takes.
    ///
    /// # Errors
    /// If it would pass the memory limit, or the system refuses.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Halt> {
        self.memory.reserve(items, additional)
    }

    /// The work so far. Its time is that of the last slice's end.
    pub fn stats(&self) -> Stats {
        Stats { peak_bytes: self.memory.peak() as u64, ..self.stats }
    }
}

opaque_debug!(Meter<'_, S> { stats } for S);
