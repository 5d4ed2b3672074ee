//! The structs that the GPU reads as bytes, and all of the crate's `unsafe`.
#![allow(unsafe_code)]

use crate::backend::{InstanceData, UNIFORM_BYTES};
use crate::tiles::Strip;
use crate::uniforms::Uniforms;

// bytemuck's derive would add a procedural macro to each game's first build.
macro_rules! pod {
    ($($name:ty: $bytes:expr,)*) => {$(
        const _: () = assert!(size_of::<$name>() == $bytes, "change the WGSL too");
        // SAFETY: it is `repr(C)`, and holds only integers and floats.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: likewise, and each field's size is a multiple of four, so it has no padding.
        unsafe impl bytemuck::Pod for $name {}
    )*};
}

pod! {
    Strip: size_of::<InstanceData>(),
    Uniforms: UNIFORM_BYTES,
}
