//! Starts threads so that the end of one, by an error or a panic, ends the game.

use miniflow_core::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

/// Whether the game should end, and why. All threads share one.
#[derive(Default)]
pub(crate) struct Status {
    is_ending: AtomicBool,
    has_panicked: AtomicBool,
    error: OnceLock<Error>,
}

impl Status {
    pub fn end(&self) {
        self.is_ending.store(true, Ordering::Relaxed);
    }

    /// Only the first error is kept, as later ones follow from it.
    pub fn fail(&self, error: Error) {
        _ = self.error.set(error);
        self.end();
    }

    pub fn is_ending(&self) -> bool {
        self.is_ending.load(Ordering::Relaxed)
    }

    pub fn has_panicked(&self) -> bool {
        self.has_panicked.load(Ordering::Relaxed)
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.get()
    }
}

struct PanicGuard(Arc<Status>);

impl Drop for PanicGuard {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.has_panicked.store(true, Ordering::Relaxed);
            self.0.end();
        }
    }
}

/// Bytes: what a main thread has on Linux, so that a game runs the same with and without a window.
const STACK: usize = 8 << 20;

pub(crate) fn spawn(
    name: &str,
    status: &Arc<Status>,
    work: impl FnOnce() + Send + 'static,
) -> Result<JoinHandle<()>, Error> {
    let guard = PanicGuard(Arc::clone(status));
    let thread = thread::Builder::new().name(name.into()).stack_size(STACK).spawn(move || {
        let _guard = guard;
        crate::tracy::name_thread(thread::current().name().unwrap_or_default());
        work();
    });
    thread.map_err(|error| Error::new(format_args!("cannot start the {name} thread: {error}")))
}
