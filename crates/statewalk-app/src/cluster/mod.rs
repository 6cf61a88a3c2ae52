//! `--peers`: a search shared with other processes. Without the `cluster` feature, its flags are refused.

pub(crate) mod flags;
pub(crate) mod member;
#[cfg(feature = "cluster")]
pub(crate) mod peers;
