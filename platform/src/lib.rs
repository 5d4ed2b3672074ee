//! Runs a Miniflow game.
