//! Plain state.

mod value;

pub use value::Value;
