//! The rounds of a job, as a search that the library's driver runs.

use statewalk::{Halt, Meter, Search, SearchProblem, Solution, Verdict};

use super::ending::Break;
use super::mail::Outbox;
use super::part::Part;
use super::plan;
use super::session::Session;
use super::space::Space;
use crate::codec::Codec;
use crate::net::Message;

pub(super) struct Rounds<'a, 's, P: SearchProblem, C, T> {
    session: &'a mut Session<'s>,
    space: &'a Space<'a, P, C>,
    part: &'a mut T,
    stage: Stage,
    outbox: Outbox,
    /// What ended the rounds, if the driver cannot be told.
    pub(super) failure: Option<Break>,
}

enum Stage {
    Starting,
    Reading(Vec<Message>),
    Sending,
}

impl<'a, 's, P: SearchProblem, C: Codec<P>, T: Part<P>> Rounds<'a, 's, P, C, T> {
    pub(super) fn new(session: &'a mut Session<'s>, space: &'a Space<'a, P, C>, part: &'a mut T) -> Self {
        Self { session, space, part, stage: Stage::Starting, outbox: Outbox::new(space.ranks), failure: None }
    }

    /// Plays one round, and pauses for the driver unless it was the last.
    fn play(&mut self, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Break> {
        let Self { session, space, part, stage, outbox, .. } = self;
        match std::mem::replace(stage, Stage::Sending) {
            Stage::Starting => part.start(space, meter)?,
            Stage::Reading(inbox) => {
                for (sender, message) in inbox.into_iter().enumerate() {
                    part.admit(space, (sender, &message.bytes), meter)?;
                }
                // The driver pauses this ten times a second, and the round then ends. So the others see that
                // this process lives, however slow its problem is.
                part.expand(space, outbox, meter)?;
            }
            Stage::Sending => {}
        }
        let mut status = part.status(space.problem, meter)?;
        status.is_busy |= !outbox.is_empty();
        status.has_goal = part.goal().is_some();
        session.own_work = meter.stats();
        let inbox = session.round(status, outbox.take(meter).into_iter())?;
        if let Some(finder) = inbox.iter().position(|message| message.status.has_goal) {
            return Ok(Verdict::Solved(Solution::new(
                plan::follow(session, space, &**part, finder)?,
                T::GUARANTEE,
            )));
        }
        if !inbox.iter().any(|message| message.status.is_busy)
            && !part.advance(space.problem, &inbox, meter)?
        {
            return Ok(Verdict::Unsolvable);
        }
        *stage = Stage::Reading(inbox);
        Err(Halt::pause().into())
    }
}

impl<P: SearchProblem, C: Codec<P>, T: Part<P>> Search<P> for Rounds<'_, '_, P, C, T> {
    fn advance(&mut self, _: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.play(meter).or_else(|failure| match failure {
            Break::Halt(halt) => Err(halt),
            _ => {
                self.failure = Some(failure);
                Ok(Verdict::Incomplete)
            }
        })
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.part.lower_bound()
    }
}
