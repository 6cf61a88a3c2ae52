//! From a list of addresses to rounds of messages: our own encrypted sockets, handed to timely.

mod cipher;
mod connect;
mod exchange;
mod handshake;
mod link;

pub(crate) use connect::connect;
pub(crate) use exchange::{Ending, Exchange, Message, Status};
