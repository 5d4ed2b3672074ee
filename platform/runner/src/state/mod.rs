//! A world that is exported by name: as bytes, and compared with another.

mod bytes;
mod difference;

pub(crate) use bytes::{from_bytes, to_bytes};
pub(crate) use difference::differences;
