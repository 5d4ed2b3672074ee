//! Tells a profiler where a world's time goes. Core has no clock, so the profiler brings its own.
//!
//! ```
//! use miniflow_core::{prelude::*, probe::Probe};
//! use std::sync::Mutex;
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Pond;
//!     impl Game for Pond {}
//!
//!     #[derive(Clone, Default, Data)]
//!     struct Frog;
//!     impl Class for Frog {
//!         fn think(&mut self, me: Me, _: &mut Cx) {
//!             me.set_velocity(Vec2::UP);
//!         }
//!     }
//! }
//!
//! static CLASSES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
//!
//! let mut world = World::default();
//! world.with(|cx| _ = cx.spawn(Frog, Vec2::ZERO));
//! world.set_probe(Some(Probe::new(|zone| CLASSES.lock().unwrap().extend(zone.class), || {})));
//! world.tick();
//! assert_eq!(*CLASSES.lock().unwrap(), ["Frog"]);
//! ```

/// A stage of a tick or of writing a frame, or one loop over a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// The stage or the hook, for people to read. Releases may rename it.
    pub name: &'static str,
    /// The class whose hooks run. For a pair it is the active one.
    pub class: Option<&'static str>,
}

/// What a world calls around each [`Zone`]. Zones nest. A probe is no part of the state.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    begin: fn(Zone),
    end: fn(),
}

impl Probe {
    /// `end` ends the last zone that has begun and not ended.
    pub const fn new(begin: fn(Zone), end: fn()) -> Self {
        Self { begin, end }
    }
}

/// A place for a probe. While it is empty, a zone costs two tests of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Zones(pub(crate) Option<Probe>);

impl Zones {
    #[inline]
    pub(crate) fn begin(self, name: &'static str) {
        self.0.inspect(|probe| (probe.begin)(Zone { name, class: None }));
    }

    #[inline]
    pub(crate) fn begin_class(self, name: &'static str, class: &'static str) {
        self.0.inspect(|probe| (probe.begin)(Zone { name, class: Some(class) }));
    }

    #[inline]
    pub(crate) fn end(self) {
        self.0.inspect(|probe| (probe.end)());
    }

    /// Ends one stage and begins another.
    #[inline]
    pub(crate) fn next(self, name: &'static str) {
        self.end();
        self.begin(name);
    }
}
