use core::{fmt, ops::Deref};
use smallvec::SmallVec;

/// Bytes that fit without allocating: a full screen of dialogue, in Cyrillic too.
const INLINE: usize = 1024;

/// Formatted text on the stack. It allocates only beyond 1,024 bytes.
///
/// ```
/// # use miniflow_core::text::TextBuffer;
/// let clock = TextBuffer::of(format_args!("{}:{:02}", 3, 7));
/// assert_eq!(&*clock, "3:07");
/// ```
#[derive(Clone, Default)]
pub struct TextBuffer(SmallVec<[u8; INLINE]>);

impl TextBuffer {
    /// Holds what `text` displays as.
    pub fn of(text: impl fmt::Display) -> Self {
        let mut buffer = Self::default();
        _ = fmt::write(&mut buffer, format_args!("{text}"));
        buffer
    }
}

impl fmt::Write for TextBuffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

impl Deref for TextBuffer {
    type Target = str;

    fn deref(&self) -> &str {
        core::str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl fmt::Display for TextBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

impl fmt::Debug for TextBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
