//! Getting content from files to where it is used.

mod catalog;
mod loader;
mod residency;

pub(crate) use catalog::{read_fonts, read_sprites};
pub(crate) use loader::{Decoded, Job, Loader, read_level};
pub(crate) use residency::Residency;
