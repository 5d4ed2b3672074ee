//! Miniflow's images, glyphs and sound: bytes in, pixels and samples out.
//!
//! Its goals, in order:
//!
//! 1. **Every host gets the same result.** It has no device, thread, clock or file of its own.
//! 2. **A bad file is a clear error**, never a panic.
//! 3. **A game builds only the decoders that it wants.** All but PNG and WAV are features.
//!
//! It is a part of `miniflow-platform`, which is the crate that games use. Its own API may change
//! in any release.
//!
//! ```
//! use miniflow_core::frame::Pixels;
//! use miniflow_media::image;
//!
//! let (pixels, mut file) = (Pixels { width: 1, height: 1, rgba: vec![1, 2, 3, 4] }, Vec::new());
//! image::encode_png(&pixels, &mut file)?;
//! assert_eq!(image::decode(&file)?.rgba, pixels.rgba);
//! # Ok::<(), miniflow_core::Error>(())
//! ```

#[cfg(feature = "aseprite")]
mod aseprite;
pub mod fonts;
pub mod image;
pub mod sound;

#[cfg(not(all(
    feature = "aseprite",
    feature = "flac",
    feature = "jpeg",
    feature = "mp3",
    feature = "ogg"
)))]
fn needs_feature(format: &str, feature: &str, instead: &str) -> miniflow_core::Error {
    miniflow_core::Error::new(format_args!(
        "this is {format}, which needs the `{feature}` feature of miniflow-platform; \
         turn that on, or save it as {instead}"
    ))
}

/// A clone made without Git LFS has a few lines of text in place of each large file.
fn refuse_lfs_pointer(file: &[u8]) -> Result<(), miniflow_core::Error> {
    if file.starts_with(b"version https://git-lfs") {
        return Err(miniflow_core::Error::new("this is a Git LFS pointer; run `git lfs pull`"));
    }
    Ok(())
}
