//! One file for each kind of work.

mod circles;
mod integrate;
mod pile;
mod room;
mod sensors;

use crate::measure::Row;

/// In the order of the table.
pub const ALL: &[Row] = &[
    integrate::SMALL,
    integrate::LARGE,
    // Physics.
    circles::ROW,
    sensors::ROW,
    pile::ROW,
    // With no peer.
    room::ROW,
    room::PASSIVE,
];
