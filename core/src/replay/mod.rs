//! Recording a run, playing it again, and a monkey that looks for faults.
//!
//! The platform does all of this for `--record`, `--replay` and `--monkey`. These are its parts,
//! for tests and for an owner of a world that has no platform.
//!
//! ```
//! use miniflow_core::replay::{Cursor, Log, Monkey};
//! use miniflow_core::prelude::*;
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Tally(u32);
//!
//!     impl Game for Tally {
//!         fn after_update(cx: &mut Cx) {
//!             cx.state.0 += u32::from(cx.input.pressed("fire"));
//!         }
//!     }
//! }
//!
//! let (mut world, mut log) = (World::default(), Log::default());
//! let mut monkey = Monkey::new::<Tally>(7, ["+fire".parse()?]);
//! for _ in 0..500 {
//!     for command in monkey.act(&world).collect::<Vec<_>>() {
//!         log.run(&mut world, &command)?;
//!     }
//!     log.tick(&mut world);
//! }
//!
//! let (mut again, mut cursor) = (World::default(), Cursor::default());
//! while log.play(&mut cursor, &mut again, &mut |_| Err(Error::new("there are no maps")))? {}
//! assert_eq!(again.hash(), world.hash());
//! # Ok::<(), Error>(())
//! ```

mod errand;
mod header;
mod log;
mod monkey;
mod play;
mod record;
mod watch;

pub use header::Header;
pub use log::Log;
pub use monkey::Monkey;
pub use play::Cursor;
pub use record::Ending;
pub use watch::Watch;
