//! What the players press.
