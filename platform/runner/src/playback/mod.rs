//! The log of a run, and snapshots to go back to.

mod journal;
mod timeline;

pub(crate) use journal::Journal;
pub(crate) use timeline::Timeline;
