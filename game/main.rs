//! Starts the RPG.

fn main() {}
