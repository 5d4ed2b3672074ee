//! Replays as files, going back in time, and what a monkey's failure is put through.

mod devices;
mod journal;
mod maps;
mod panics;
mod sandbox;
mod shrink;
mod timeline;

pub(crate) use devices::Devices;
pub(crate) use journal::{Journal, read};
pub(crate) use maps::Maps;
pub(crate) use panics::catch;
pub(crate) use sandbox::{DRAW_EVERY, Failure, Sandbox, Search};
pub(crate) use shrink::shrink;
pub(crate) use timeline::Timeline;
