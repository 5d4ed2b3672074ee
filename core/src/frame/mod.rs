//! The picture of one tick.
