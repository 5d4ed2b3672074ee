//! The time, as the runner counts it.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

/// Since the first call.
pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub(crate) fn sleep_until(time: Duration) {
    std::thread::sleep(time.saturating_sub(now()));
}

pub(crate) fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
