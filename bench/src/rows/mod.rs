//! One file for each kind of work.

mod add_remove;
mod build;
mod churn;
mod circles;
mod dev;
mod gpu;
mod growth;
mod homing;
mod idle;
mod integrate;
mod lookup;
mod maps;
mod pile;
mod room;
mod scale;
mod sensors;
mod sprites;
mod swarm;
mod think;
mod web;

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
    homing::ROW,
    swarm::ROW,
    swarm::GRID,
    // Whole programs and files.
    sprites::CPU,
    sprites::FRAME,
    sprites::FRAME_VARIED,
    sprites::STARTUP,
    maps::LOAD,
    maps::LOAD_WARM,
    maps::MEMORY,
    web::ROW,
    build::CLEAN,
    build::FIRST,
    // With no peer.
    room::ROW,
    room::PASSIVE,
    scale::TICK_10K,
    scale::TICK_100K,
    scale::TICK_1M,
    scale::THREADS,
    scale::MEMORY_10K,
    scale::MEMORY_100K,
    scale::MEMORY_1M,
    scale::SNAPSHOT,
    maps::HUGE,
    growth::ROW,
    gpu::ROW,
    idle::PAUSED,
    idle::MINIMIZED,
    build::EDIT,
    build::EDIT_FIELD,
    dev::CHANGE,
    dev::AWAY,
];
