//! Hands the newest value from one thread to another, and neither ever waits.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Set in `spare` while that slot holds a value that the reader has not taken.
const FRESH: usize = 4;

/// The writer holds one slot, the reader another, and they swap theirs for the spare one.
/// No two threads ever hold the same slot, so the mutexes are never contended: they only
/// spare this file any `unsafe`.
struct Shared<T> {
    slots: [Mutex<T>; 3],
    spare: AtomicUsize,
}

struct End<T> {
    shared: Arc<Shared<T>>,
    slot: usize,
}

impl<T> End<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.shared.slots[self.slot].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn swap(&mut self, flag: usize) {
        self.slot = self.shared.spare.swap(self.slot | flag, Ordering::AcqRel) & !FRESH;
    }
}

pub(crate) struct Writer<T>(End<T>);
pub(crate) struct Reader<T>(End<T>);

pub(crate) fn triple_buffer<T: Default>() -> (Writer<T>, Reader<T>) {
    let shared = Arc::new(Shared { slots: Default::default(), spare: AtomicUsize::new(2) });
    (Writer(End { shared: Arc::clone(&shared), slot: 0 }), Reader(End { shared, slot: 1 }))
}

impl<T> Writer<T> {
    /// Lets `write` change an old value, whose memory it may reuse, and makes that the newest.
    pub fn publish(&mut self, write: impl FnOnce(&mut T)) {
        write(&mut self.0.lock());
        self.0.swap(FRESH);
    }
}

impl<T> Reader<T> {
    /// Moves on to the newest value, and says whether there was a newer one.
    pub fn refresh(&mut self) -> bool {
        let is_fresh = self.0.shared.spare.load(Ordering::Relaxed) & FRESH != 0;
        if is_fresh {
            self.0.swap(0);
        }
        is_fresh
    }

    pub fn current(&mut self) -> MutexGuard<'_, T> {
        self.0.lock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_goes_on_while_the_reader_holds_a_value() {
        let (mut writer, mut reader) = triple_buffer();
        let held = reader.current();
        (1..=10).for_each(|number| writer.publish(|slot| *slot = number));
        assert_eq!(*held, 0);
        drop(held);
        assert!(reader.refresh() && !reader.refresh());
        assert_eq!(*reader.current(), 10);
    }

    #[test]
    fn values_never_go_back() {
        const LAST: u32 = 50_000;
        let (mut writer, mut reader) = triple_buffer();
        std::thread::spawn(move || (1..=LAST).for_each(|n| writer.publish(|slot| *slot = n)));
        let mut last = 0;
        while last < LAST {
            let is_fresh = reader.refresh();
            let value = *reader.current();
            assert!(if is_fresh { value > last } else { value == last });
            last = value;
        }
    }
}
