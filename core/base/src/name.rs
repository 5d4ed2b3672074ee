#![allow(unsafe_code)]

use alloc::sync::Arc;
use core::{fmt, ops::Deref};

/// Bytes held inline. With the length and the tag they fill 48, which fits any ordinary name.
const INLINE: usize = 46;

/// Immutable text that never allocates when cloned, nor when made from 46 bytes or fewer.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Storage);

/// Text that fits is always inline and padded with zeros, so equal text has equal storage.
#[derive(Clone, PartialEq, Eq)]
enum Storage {
    Inline(u8, [u8; INLINE]),
    Shared(Arc<str>),
}

impl Name {
    /// The parts, joined with nothing between them.
    #[doc(hidden)]
    pub fn concat(parts: &[&str]) -> Self {
        if parts.iter().map(|part| part.len()).sum::<usize>() > INLINE {
            return Self(Storage::Shared(parts.concat().into()));
        }
        let (mut length, mut bytes) = (0, [0; INLINE]);
        for part in parts {
            bytes[length..length + part.len()].copy_from_slice(part.as_bytes());
            length += part.len();
        }
        Self(Storage::Inline(length as u8, bytes))
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        // SAFETY: only `concat` makes a `Storage`, from whole `str`s, and nothing changes one.
        unsafe { core::str::from_utf8_unchecked(self.bytes()) }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline(length, bytes) => &bytes[..usize::from(*length)],
            Storage::Shared(text) => text.as_bytes(),
        }
    }
}

impl Default for Name {
    #[inline]
    fn default() -> Self {
        Self::concat(&[])
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::concat(&[text])
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<str> for Name {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.bytes() == other.as_bytes()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
