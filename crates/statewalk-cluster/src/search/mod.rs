//! One process's part of a search. All processes work in lockstep rounds: each stores the states that were
//! posted to it, expands some of its own, and posts their successors to their owners.

mod agreement;
mod astar;
mod ending;
mod mail;
mod part;
mod plan;
mod rounds;
mod run;
mod session;
mod space;
mod wave;

pub(crate) use astar::BestFirst;
pub(crate) use mail::Place;
pub(crate) use run::run;
pub(crate) use wave::Wave;
