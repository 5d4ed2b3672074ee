//! Writes the World of a Miniflow game.
