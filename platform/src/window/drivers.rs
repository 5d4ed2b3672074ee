//! Loads the GPU's drivers while the content is read and the window opens.

use miniflow_core::Error;
use miniflow_vk::{Drivers, Options};
use std::thread::{Builder, JoinHandle};

pub(crate) struct LoadingDrivers {
    options: Options,
    /// `None` if no thread could be started.
    thread: Option<JoinHandle<Result<Drivers, Error>>>,
    /// If it has failed to start, the window tries again and says why.
    _sdl: Option<sdl2::Sdl>,
}

impl LoadingDrivers {
    pub fn start(options: Options) -> Self {
        // SDL loads a library as it starts, and the dynamic linker would make it wait for the drivers.
        let _sdl = sdl2::init().ok();
        Self { options, thread: Builder::new().spawn(move || Drivers::load(options)).ok(), _sdl }
    }

    pub(super) fn wait(mut self) -> Result<Drivers, Error> {
        let loaded = self.thread.take().and_then(|thread| thread.join().ok());
        loaded.unwrap_or_else(|| Drivers::load(self.options))
    }
}

impl Drop for LoadingDrivers {
    /// A driver may crash if the program exits while it loads.
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}
