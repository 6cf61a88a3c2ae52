//! The expansion step: the one place where a problem's steps are listed, counted and checked.

mod children;
mod front;

pub(crate) use children::{Child, keep_all};
pub(crate) use front::Front;

use crate::meter::{LONG_WORK, Meter};
use crate::outcome::{Halt, Result, SearchError, StopReason};
use crate::problem::{Cost, SearchProblem, StepOf};

/// Counts an expansion of `state`, and gives `visit` the action, the next state and the cost of each step from it.
///
/// A problem cannot be stopped while it lists its steps, so `visit` may get a few more after it has failed.
///
/// # Errors
/// If the slice is over, a cost is invalid, or `visit` fails. Some steps may have been visited by then. The search
/// must expand `state` again when it goes on, so seeing a step twice must do it no harm.
#[inline(always)]
pub fn expand<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    meter: &mut Meter<'_, P::State>,
    visit: impl FnMut(P::Action, P::State, P::Cost, &mut Meter<'_, P::State>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    expand_at(problem, (state, None), meter, |_| false, visit)
}

/// As [`expand`], for a state whose `cost` an observer is told. Steps whose action `is_pointless` are neither counted nor
/// visited.
#[inline(always)]
pub(crate) fn expand_at<P: SearchProblem>(
    problem: &P,
    (state, cost): (&P::State, Option<P::Cost>),
    meter: &mut Meter<'_, P::State>,
    is_pointless: impl Fn(&P::Action) -> bool,
    visit: impl FnMut(P::Action, P::State, P::Cost, &mut Meter<'_, P::State>) -> Result,
) -> Result {
    meter.expand_at(state, cost)?;
    let listed = list(problem, state, meter, is_pointless, visit);
    meter.add_generated(listed);
    finish(meter)
}

/// As [`expand`], but it only adds them to `steps`, and leaves their costs unchecked. With so little
/// to do in `emit`, the compiler can unroll the problem's own loop, whose branches are then predicted better.
#[inline(always)]
pub(crate) fn collect<P: SearchProblem>(
    problem: &P,
    (state, cost): (&P::State, Option<P::Cost>),
    meter: &mut Meter<'_, P::State>,
    steps: &mut Vec<StepOf<P>>,
) -> Result {
    meter.expand_at(state, cost)?;
    let before = steps.len();
    append_steps(problem, state, meter, steps);
    meter.add_generated(steps.len() - before);
    finish(meter)
}

/// As [`collect`], but it keeps only the steps that pass a `screen`, and has no branch on that. It writes them after the
/// first `kept` of `slots`, and returns their new number. That is `None` if they do not fit, or `screen` gave up on one.
#[inline(always)]
pub(crate) fn sift<P: SearchProblem, T>(
    problem: &P,
    (state, cost): (&P::State, Option<P::Cost>),
    meter: &mut Meter<'_, P::State>,
    (slots, mut kept): (&mut [T], usize),
    mut screen: impl FnMut(P::Action, P::State, P::Cost) -> Option<(T, bool)>,
) -> Result<Option<usize>> {
    meter.expand_at(state, cost)?;
    let mut generated = 0;
    problem.successors(
        state,
        #[inline(always)]
        |action, next, cost| {
            generated += 1;
            match (screen(action, next, cost), slots.get_mut(kept)) {
                (Some((step, passes)), Some(slot)) => (*slot, kept) = (step, kept + usize::from(passes)),
                _ => kept = given_up(),
            }
        },
    );
    meter.add_generated(generated);
    finish(meter).map(|()| Some(kept).filter(|&kept| kept != usize::MAX))
}

/// It tells the compiler that this is rare.
#[cold]
#[inline]
fn given_up() -> usize {
    usize::MAX
}

/// Counts nothing. A failure is left in the meter.
#[inline(always)]
pub(crate) fn append_steps<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    meter: &mut Meter<'_, P::State>,
    steps: &mut Vec<StepOf<P>>,
) {
    problem.successors(
        state,
        #[inline(always)]
        move |action, next, cost| {
            if steps.len() == steps.capacity() {
                push_and_grow(steps, (action, next, cost), meter);
            } else {
                steps.push((action, next, cost));
            }
        },
    );
}

#[cold]
#[inline(never)]
fn push_and_grow<T, S>(steps: &mut Vec<T>, step: T, meter: &mut Meter<'_, S>) {
    if meter.failure.is_none()
        && let Err(halt) = meter.memory.push(steps, step)
    {
        fail(meter, halt);
    }
}

/// Clears the lowest of `bits`, and gives the item at its position. A loop that first sets a bit for each step that
/// matters has one branch on all of them, which is mispredicted less often than one on each.
#[inline(always)]
pub(crate) fn take_lowest<'a, T>(bits: &mut u64, items: &'a [T]) -> Option<&'a T> {
    let item = items.get(bits.trailing_zeros() as usize);
    *bits &= bits.wrapping_sub(1);
    item
}

/// Returns the number of steps. A failure is left in the meter.
#[inline(always)]
fn list<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    meter: &mut Meter<'_, P::State>,
    is_pointless: impl Fn(&P::Action) -> bool,
    mut visit: impl FnMut(P::Action, P::State, P::Cost, &mut Meter<'_, P::State>) -> Result,
) -> usize {
    let (mut count, mut skipped_count) = (0, 0);
    // The closures own what they capture. Where `successors` is not inlined, each reference would cost a load.
    let (listed, skipped) = (&mut count, &mut skipped_count);
    problem.successors(
        state,
        #[inline(always)]
        move |action, next, cost| {
            *listed += 1;
            if is_pointless(&action) {
                *skipped += 1;
            } else if !cost.is_valid() {
                fail(meter, SearchError::InvalidCost.into());
            } else if (*listed < LONG_WORK || goes_on(meter, *listed - *skipped))
                && let Err(halt) = visit(action, next, cost, meter)
            {
                fail(meter, halt);
            }
        },
    );
    count - skipped_count
}

/// Gives `visit` each of the problem's starts, however many there are, within the limits.
///
/// # Errors
/// As [`expand`]: the search must ask for the starts again when it goes on.
pub fn starts<P: SearchProblem>(
    problem: &P,
    meter: &mut Meter<'_, P::State>,
    mut visit: impl FnMut(P::State, &mut Meter<'_, P::State>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut listed = 0;
    problem.starts(
        #[inline(always)]
        |start| {
            listed += 1;
            if (listed < LONG_WORK || goes_on(meter, listed))
                && let Err(halt) = visit(start, meter)
            {
                fail(meter, halt);
            }
        },
    );
    meter.add_work(listed);
    finish(meter)
}

/// Whether a long listing may visit another item.
#[cold]
#[inline(never)]
fn goes_on<S>(meter: &mut Meter<'_, S>, listed: usize) -> bool {
    if meter.failure.is_none()
        && let Err(halt) = meter.keep_watch(listed - 1)
    {
        fail(meter, halt);
    }
    meter.failure.is_none()
}

#[cold]
#[inline(never)]
fn fail<S>(meter: &mut Meter<'_, S>, halt: Halt) {
    meter.failure = Some(halt.or_worse(meter.failure.take()));
    meter.checks_expansions = true;
    meter.poll_soon();
}

/// A problem may give up listing once it sees the token cancelled, so such a listing counts as unfinished.
#[inline(always)]
pub(crate) fn finish<S>(meter: &mut Meter<'_, S>) -> Result {
    if meter.checks_expansions && (meter.failure.is_some() || meter.watch.is_cancelled()) {
        Err(take_failure(meter))
    } else {
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn take_failure<S>(meter: &mut Meter<'_, S>) -> Halt {
    meter.failure.take().unwrap_or(Halt::stop(StopReason::Cancelled))
}
