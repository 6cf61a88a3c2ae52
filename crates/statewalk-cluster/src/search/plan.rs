//! Following a goal's parents back to a start, across the processes that hold them.

use statewalk::toolkit::Id;
use statewalk::{Halt, Path, PathOf, SearchProblem};

use super::ending::Break;
use super::mail::{Place, put_state};
use super::part::Part;
use super::session::Session;
use super::space::Space;
use crate::codec::{Codec, PortableCost};

/// The path to the goal that `finder` holds. In each round one process tells all the others its stretch of it.
pub(super) fn follow<P: SearchProblem>(
    session: &mut Session<'_>,
    space: &Space<'_, P, impl Codec<P>>,
    part: &impl Part<P>,
    finder: usize,
) -> Result<PathOf<P>, Break> {
    let (mut states, mut scratch, mut sender) = (Vec::new(), Vec::new(), finder);
    let mut own = part.goal().filter(|_| finder == space.rank);
    let if_own =
        |place: Option<Place>| Some(part.link(place.filter(|at| usize::from(at.rank) == space.rank)?.id));
    loop {
        let mut stretch = Vec::new();
        while let Some((state, parent)) = own {
            put_state(&mut stretch, space.encode(state, &mut scratch));
            parent.map_or((0, Id::MAX), |Place { rank, id }| (rank, id)).encode(&mut stretch);
            own = if_own(parent);
        }
        let messages = session.tell_all(&stretch)?;
        let (mut bytes, mut next) = (&messages[sender].bytes[..], None);
        while let Some(state) = space.take(&mut bytes)? {
            states.try_reserve(1).map_err(Halt::from)?;
            states.push(state);
            let (rank, id) = PortableCost::decode(&mut bytes).ok_or(Break::BadCodec)?;
            next = (id != Id::MAX).then_some(Place { rank, id });
        }
        let Some(place) = next else { break };
        (sender, own) = (place.rank.into(), if_own(next));
    }
    states.reverse();
    Ok(part.check(space.problem, Path::through(space.problem, states)?)?)
}
