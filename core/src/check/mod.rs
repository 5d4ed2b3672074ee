//! Finds mistakes in a game's content without playing it.

mod conditions;
mod goals;
mod maps;
mod previews;
mod reach;
mod references;
mod run;
mod saves;

pub use run::check_content;

use crate::checker::{Check, References, Site};
