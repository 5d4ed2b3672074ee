//! All of the engine's JSON: reading with errors that say where and why, and writing.
//!
//! ```
//! use miniflow_core::json;
//!
//! let text = "{\n  \"items\": [\"rope\", 0.1]\n}";
//! let value = json::parse(text)?;
//! assert_eq!(json::write(&value), r#"{"items":["rope",0.1]}"#);
//!
//! let error = json::parse("[1, 2,]").unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 6: a comma before `]`; remove it");
//! # Ok::<(), miniflow_core::Error>(())
//! ```

#[cfg(test)]
mod tests;
mod text;
mod tree;
mod walk;
mod write;

#[doc(hidden)]
pub use text::Position;
#[doc(hidden)]
pub use text::decode;
#[doc(hidden)]
pub use tree::Tree;
#[doc(hidden)]
pub use walk::{Outline, Step, locate};
pub use write::{write, write_pretty};

use crate::{Error, Value};

/// The most lists and objects that may be open at once. Code that walks a value recurses, so
/// this is what bounds its stack.
pub(crate) const MAX_DEPTH: usize = 128;

/// Parses JSON text. Floats are exact, and a key that is there twice is an error.
///
/// # Errors
/// The error has a line and column, and no file: add it with [`Error::in_file`].
pub fn parse(text: &str) -> Result<Value, Error> {
    Tree::parse(text).map(Tree::into_value)
}

/// As [`parse`], for the bytes of a file in UTF-8 or UTF-16.
///
/// # Errors
/// Also if the bytes are neither.
pub fn read(bytes: &[u8]) -> Result<Value, Error> {
    parse(&decode(bytes)?)
}
