//! Recording a run, playing it again, and a monkey that looks for faults.
//!
//! The platform does all of this for `--record`, `--replay` and `--monkey`. A game's part is to
//! state its invariants to a [`Watch`].

mod header;
mod log;
mod monkey;
mod navigation;
mod play;
mod record;

pub use crate::watch::Watch;
#[doc(hidden)]
pub use header::Header;
#[doc(hidden)]
pub use log::Log;
#[doc(hidden)]
pub use monkey::Monkey;
#[doc(hidden)]
pub use play::Cursor;
#[doc(hidden)]
pub use record::Ending;
