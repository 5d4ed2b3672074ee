//! An [`Instance`] as bytes, and all of the crate's `unsafe`.
#![allow(unsafe_code)]

use super::Instance;

const _: () = assert!(size_of::<Instance>() == 48, "an instance has no padding");
// SAFETY: it is `repr(C)`, and holds only integers and floats.
#[doc(hidden)]
unsafe impl bytemuck::Zeroable for Instance {}
// SAFETY: likewise, and its fields' sizes add up to its own.
#[doc(hidden)]
unsafe impl bytemuck::Pod for Instance {}
