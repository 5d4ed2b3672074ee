//! Motion and collision.
