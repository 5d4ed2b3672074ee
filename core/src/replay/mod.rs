//! Recording a run, playing it again, and a monkey that looks for faults.

mod watch;

pub use watch::Watch;
