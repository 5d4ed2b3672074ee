//! One file for each kind of work.

mod add_remove;
mod churn;
mod circles;
mod integrate;
mod lookup;
mod pile;
mod room;
mod sensors;
mod think;

use crate::measure::Row;

/// In the order of the table.
pub const ALL: &[Row] = &[
    integrate::SMALL,
    integrate::LARGE,
    think::ROW,
    churn::ROW,
    add_remove::ROW,
    lookup::ROW,
    // Physics.
    circles::ROW,
    sensors::ROW,
    pile::ROW,
    // With no peer.
    room::ROW,
    room::PASSIVE,
];
