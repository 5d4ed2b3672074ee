//! Snapshots to run forward from.

use crate::game::AnyWorld;
use miniflow_core::replay::Cursor;

/// Bytes for all snapshots, by `World::size`.
const MEMORY: usize = 256 << 20;
/// Enough for one a second over the last minute, and ever fewer before that.
const MOST: usize = 200;

/// Snapshots by rising tick. The first is always kept, so every tick since can be reached.
pub(crate) struct Timeline {
    snapshots: Vec<Snapshot>,
    /// Whether there are any after the first.
    is_dense: bool,
}

struct Snapshot {
    world: Box<dyn AnyWorld>,
    cursor: Cursor,
    size: usize,
}

impl Timeline {
    pub fn new(is_dense: bool) -> Self {
        Self { snapshots: Vec::new(), is_dense }
    }

    /// Keeps the world, which is at rest at this place in its log, if a snapshot is due.
    pub fn offer(&mut self, world: &dyn AnyWorld, cursor: Cursor) {
        let (tick, second) = (cursor.tick(), u64::from(world.time().rate()));
        let index = self.snapshots.partition_point(|it| it.cursor.tick() <= tick);
        if self.snapshots[..index]
            .last()
            .is_some_and(|it| !self.is_dense || tick < it.cursor.tick() + second)
        {
            return;
        }
        self.snapshots
            .insert(index, Snapshot { world: world.snapshot(), cursor, size: world.size() });
        loop {
            let kept: Vec<_> =
                self.snapshots.iter().map(|it| (it.cursor.tick(), it.size)).collect();
            let Some(index) = surplus(&kept, tick) else { return };
            self.snapshots.remove(index);
        }
    }

    /// The last snapshot that is not after a tick, or else the first.
    pub fn before(&self, tick: u64) -> Option<(&dyn AnyWorld, Cursor)> {
        let index = self.snapshots.partition_point(|it| it.cursor.tick() <= tick);
        self.snapshots.get(index.saturating_sub(1)).map(|it| (&*it.world, it.cursor))
    }

    /// The snapshots that are not after a tick, the newest first.
    pub fn back_from(&self, tick: u64) -> impl Iterator<Item = (&dyn AnyWorld, Cursor)> {
        let earlier = self.snapshots.iter().rev().filter(move |it| it.cursor.tick() <= tick);
        earlier.map(|it| (&*it.world, it.cursor))
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.snapshots.retain(|it| it.cursor.tick() <= tick);
    }

    pub fn clear(&mut self) {
        self.snapshots.clear();
    }
}

/// Of snapshots with these ticks and sizes, the one to drop if they are too many or too large:
/// that which leaves the smallest gap for its distance from `now`.
fn surplus(kept: &[(u64, usize)], now: u64) -> Option<usize> {
    if kept.len() <= MOST && kept.iter().map(|(_, size)| size).sum::<usize>() <= MEMORY {
        return None;
    }
    let loss = |index: usize| {
        let next = kept.get(index + 1).map_or(now.max(kept[index].0), |next| next.0);
        (next - kept[index - 1].0) as f64 / (1 + kept[index].0.abs_diff(now)) as f64
    };
    (1..kept.len()).min_by(|a, b| loss(*a).total_cmp(&loss(*b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_an_hour(size: usize) -> Vec<u64> {
        let mut kept = Vec::new();
        for second in 0..=3600 {
            kept.push((second, size));
            while let Some(index) = surplus(&kept, second) {
                kept.remove(index);
            }
        }
        kept.into_iter().map(|(second, _)| second).collect()
    }

    #[test]
    fn the_last_minute_stays_dense_and_the_start_is_kept() {
        let kept = after_an_hour(1000);
        assert_eq!((kept.len(), kept[0]), (MOST, 0));
        assert!(kept.windows(2).all(|pair| pair[0] < 3540 || pair[1] - pair[0] <= 2), "{kept:?}");
    }

    #[test]
    fn large_worlds_keep_to_the_memory_cap() {
        assert_eq!(after_an_hour(MEMORY / 10).len(), 10);
        assert_eq!(after_an_hour(2 * MEMORY), [0]);
    }
}
