//! The simulation half of Miniflow: tables, physics, time, commands, levels and the Frame.
//! It is `no_std`, and has no I/O, threads or clock.
//!
//! Its goals, in order:
//!
//! 1. **The same run every time.** A seed and the commands decide every bit, on every machine.
//! 2. **Speed.** State is plain data in columns, and a hook is inlined into a loop over them.
//! 3. **Plain Rust.** A game is structs and `impl`s, from which a generator writes its [`World`].
//!
//! ```
//! use miniflow_core::prelude::*;
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Stroll;
//!
//!     impl Game for Stroll {
//!         fn start(cx: &mut Cx) {
//!             let walker = cx.spawn(Walker, Vec2::ZERO);
//!             cx.set_name(walker, "player");
//!         }
//!     }
//!
//!     #[derive(Clone, Default, Data)]
//!     struct Walker;
//!
//!     impl Class for Walker {
//!         fn think(&mut self, me: Me, cx: &mut Cx) {
//!             me.set_velocity(cx.input.direction() * 50.0);
//!         }
//!     }
//! }
//!
//! let mut world = World::default();
//! world.push("+right".parse()?);
//! for _ in 0..50 {
//!     world.tick();
//! }
//! world.run(&"expect player.x eq 50".parse()?)?;
//! # Ok::<(), Error>(())
//! ```
//!
//! # Stability
//!
//! What these pages show is a promise. What they hide is for the engine's other crates and for
//! generated code, and may change in any release. [`Bundle`], [`Destination`], [`RandomRange`],
//! [`SpriteName`] and [`Startable`] have hidden methods, so only the engine implements them.
#![no_std]

extern crate alloc;
extern crate self as miniflow_core;
#[cfg(test)]
extern crate std;

#[cfg(doctest)]
#[doc = include_str!("../../docs/classes.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/how-to.md")]
struct HowTo;

mod animation;
mod check;
mod checker;
mod class;
mod component;
mod cx;
mod event;
mod game;
mod hierarchy;
mod names;
mod query;
mod scene;
mod signal;
mod source;
mod sprite_name;
mod task;
mod time;
mod variables;
mod visuals;
mod watch;
mod world;
mod world_text;

#[doc(hidden)]
pub mod condition;
pub mod content;
pub mod dialogue;
pub mod gui;
pub mod input;
pub mod prelude;
pub mod probe;
pub mod replay;
pub mod save;
#[doc(hidden)]
pub mod schema;
pub mod sound;
pub mod strings;

pub use animation::{Animation, PlacedSlice};
#[doc(hidden)]
pub use check::check_content;
pub use checker::Check;
pub use class::{Class, Touches, TouchesAny};
pub use component::{Bundle, Component};
pub use content::{Catalog, Content};
pub use cx::Cx;
pub use event::{Event, Owner};
pub use game::{Config, Game, Motion};
pub use hierarchy::Follow;
pub use miniflow_derive::{Data, command, rule, system};
pub use query::{Found, Query};
pub use scene::{Destination, Map, Scene};
pub use signal::{Handles, Signal, Subscription};
pub use sprite_name::SpriteName;
pub use task::{Ease, Next, Routine, Sequence, Startable, Task, Tween};
pub use time::Time;
pub use variables::Variables;
#[doc(hidden)]
pub use world::Change;
pub use world::{Brush, Loaded, Reload, Request, Setup, Spawn, Tick, World};

// The layers below, at the paths that games use.
#[doc(inline)]
pub use miniflow_base::data::{Data, Value};
#[doc(hidden)]
pub use miniflow_base::sort;
#[doc(inline)]
pub use miniflow_base::{Bounds, Color, Entity, Error, Name, RandomRange, Rng, Vec2};
#[doc(inline)]
pub use miniflow_base::{command, data, json, math};
#[doc(inline)]
pub use miniflow_frame::{frame, text};
#[doc(inline)]
pub use miniflow_level::{level, sprite};
use miniflow_tables::table;
#[doc(inline)]
pub use miniflow_tables::table::{Bodies, Look, Me, Seen};
#[doc(inline)]
pub use miniflow_tables::{physics, workers};
