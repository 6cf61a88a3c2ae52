//! The library's clock. The standard one panics on `wasm32-unknown-unknown`, so `clippy.toml` refuses it elsewhere.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[allow(clippy::disallowed_types)]
pub(crate) type Instant = std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) type Instant = web_time::Instant;
