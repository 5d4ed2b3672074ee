//! Getting content from files to where it is used.

mod loader;
mod residency;

pub(crate) use loader::{Decoded, Job, Loader};
pub(crate) use residency::Residency;
