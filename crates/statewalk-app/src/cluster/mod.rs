//! `--peers`: a search shared with other processes. Without the `cluster` feature, only its flags exist.

pub(crate) mod flags;
#[cfg_attr(not(feature = "cluster"), path = "absent.rs")]
pub(crate) mod member;
