//! The macros of Miniflow.
