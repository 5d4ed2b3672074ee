//! The names of globals that come in families.

use miniflow_core::Name;
use miniflow_core::text::TextBuffer;

/// The name of a global such as `:likes.odile`, made without allocating.
pub fn global(family: &str, id: &str) -> Name {
    Name::from(&*TextBuffer::of(format_args!("{family}.{id}")))
}
