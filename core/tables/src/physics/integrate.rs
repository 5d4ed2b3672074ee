//! Forces to acceleration to velocity to position, by semi-implicit Euler.

use super::body::{Kind, Motion, own_or};
use super::settings::Rules;
use crate::table::Me;
use crate::table::Table;
use core::cell::Cell;
use miniflow_base::{
    Vec2,
    math::{select, simd},
};

/// The speed in pixels a second at which drag stops a coasting body. Without it the speed would
/// never reach zero, and would sink to subnormal numbers, which are slow.
const CRAWL: f32 = 0.01;

/// What one step does to the velocity of a body that can move.
#[derive(Clone, Copy)]
struct Drift {
    gravity: Vec2,
    /// The share of the velocity that drag leaves.
    kept: f32,
    dt: f32,
}

impl Drift {
    #[inline]
    fn new(motion: Motion, rules: &Rules) -> Self {
        let (settings, dt) = (&rules.settings, rules.dt);
        if motion.kind != Kind::Dynamic {
            return Self { gravity: Vec2::ZERO, kept: 1.0, dt };
        }
        // This form is stable at any drag, and its top speed is exactly acceleration over drag.
        let kept = 1.0 / (1.0 + own_or(motion.drag, settings.drag) * dt);
        Self { gravity: settings.gravity * motion.gravity_scale, kept, dt }
    }

    /// The drift of a table whose rows all move, and all alike.
    #[inline]
    fn shared(table: &Table, rules: &Rules) -> Option<Self> {
        let body = &table.rest.body;
        let alike = body.motion.varied().is_none() && body.push.varied().is_none();
        let motion = body.motion.default_value();
        (alike && motion.kind != Kind::Fixed).then(|| Self::new(motion, rules))
    }

    #[inline(always)]
    fn has_drag(self) -> bool {
        self.kept < 1.0
    }

    #[inline(always)]
    fn along(self, velocity: f32, acceleration: f32, has_drag: bool) -> f32 {
        let velocity = velocity + acceleration * self.dt;
        if !has_drag {
            return velocity;
        }
        select((acceleration == 0.0) & (velocity.abs() < CRAWL), 0.0, velocity * self.kept)
    }

    #[inline(always)]
    fn next(self, velocity: Vec2, acceleration: Vec2, has_drag: bool) -> Vec2 {
        let Vec2 { x, y } = acceleration + self.gravity;
        Vec2::new(self.along(velocity.x, x, has_drag), self.along(velocity.y, y, has_drag))
    }
}

#[inline]
fn own_acceleration(me: Me) -> Vec2 {
    match me.columns().push.get(me.row) {
        Vec2::ZERO => me.acceleration(),
        push => me.acceleration() + push,
    }
}

/// The velocity that a body has after this step unless it hits something. `None` if it is fixed.
#[inline]
fn next_velocity(me: Me, rules: &Rules) -> Option<Vec2> {
    let motion = me.columns().motion.get(me.row);
    let drift = Drift::new(motion, rules);
    (motion.kind != Kind::Fixed)
        .then(|| drift.next(me.velocity(), own_acceleration(me), drift.has_drag()))
}

/// How much of this step's velocity comes from this step's acceleration.
#[inline(always)]
pub(super) fn gained(me: Me, rules: &Rules) -> Vec2 {
    let motion = me.columns().motion.get(me.row);
    let gravity = match motion.kind {
        Kind::Fixed => return Vec2::ZERO,
        Kind::Kinematic => Vec2::ZERO,
        Kind::Dynamic => rules.settings.gravity * motion.gravity_scale,
    };
    (own_acceleration(me) + gravity) * rules.dt
}

/// Moves the rows in play, with nothing in their way.
pub(super) fn advance(table: &Table, rules: &Rules, backward: bool) {
    let Some(drift) = Drift::shared(table, rules) else {
        for me in (0..table.active).map(|row| table.row(row)) {
            if let Some(velocity) = next_velocity(me, rules) {
                table.core.velocity[me.row].set(velocity);
                table.core.position[me.row].set(me.position() + velocity * rules.dt);
            }
        }
        return;
    };
    let core = &table.core;
    let columns =
        [&core.position, &core.velocity, &core.acceleration].map(|it| &it[..table.active]);
    simd::run(
        rules.use_vector,
        #[inline(always)]
        || match drift.has_drag() {
            true => advance_blocks::<true>(columns, drift, backward),
            false => advance_blocks::<false>(columns, drift, backward),
        },
    );
}

/// A pass that starts where the last one ended finds those rows still in the cache, so passes
/// take turns in their direction. Within a block they go forward, which prefetchers like best.
#[inline(always)]
fn advance_blocks<const DRAG: bool>(columns: [&[Cell<Vec2>]; 3], drift: Drift, backward: bool) {
    /// Vectors in a block: 96 KiB of the three columns, a small part of a second-level cache.
    const BLOCK: usize = 1024;
    let [positions, velocities, accelerations] = columns;
    // A vector that straddles two cache lines costs double, and columns tend to be aligned alike.
    let head = positions.as_ptr().align_offset(32).min(3).min(positions.len());
    let (p, v, a) = (&positions[head..], &velocities[head..], &accelerations[head..]);
    let (p, v, a) = (p.as_chunks().0, v.as_chunks().0, a.as_chunks().0);
    let blocks = p.len().div_ceil(BLOCK);
    for turn in 0..blocks {
        let first = if backward { blocks - 1 - turn } else { turn } * BLOCK;
        for ((p, v), a) in p[first..].iter().zip(&v[first..]).zip(&a[first..]).take(BLOCK) {
            advance_lanes::<DRAG>(simd::lanes(p), simd::lanes(v), simd::lanes(a).get(), drift);
            // Each turn is one vector already. Without this the compiler vectorises across
            // turns, and the shuffling takes twice as long as the work.
            core::hint::black_box(());
        }
    }
    for row in (0..head).chain(head + p.len() * 4..positions.len()) {
        let velocity = drift.next(velocities[row].get(), accelerations[row].get(), DRAG);
        velocities[row].set(velocity);
        positions[row].set(positions[row].get() + velocity * drift.dt);
    }
}

/// Four rows, with x and y taking turns.
#[inline(always)]
fn advance_lanes<const DRAG: bool>(
    positions: &Cell<[f32; 8]>,
    velocities: &Cell<[f32; 8]>,
    accelerations: [f32; 8],
    drift: Drift,
) {
    let (mut moved, mut next) = (positions.get(), velocities.get());
    let Vec2 { x, y } = drift.gravity;
    let gravity = [x, y, x, y, x, y, x, y];
    for lane in 0..8 {
        next[lane] = drift.along(next[lane], accelerations[lane] + gravity[lane], DRAG);
        moved[lane] += next[lane] * drift.dt;
    }
    velocities.set(next);
    positions.set(moved);
}

/// Gives `write` the next velocity of each row in play, with that row's `slot`. It is zero for a
/// fixed body.
#[inline(always)]
pub(super) fn look_ahead<T>(
    table: &Table,
    rules: &Rules,
    slots: impl Iterator<Item = T>,
    write: impl Fn(T, Vec2),
) {
    let Some(drift) = Drift::shared(table, rules) else {
        for (row, slot) in (0..table.active).zip(slots) {
            write(slot, next_velocity(table.row(row), rules).unwrap_or_default());
        }
        return;
    };
    let rows = table.core.velocity[..table.active].iter().zip(&*table.core.acceleration).zip(slots);
    simd::run(
        rules.use_vector,
        #[inline(always)]
        || {
            for ((velocity, acceleration), slot) in rows {
                write(slot, drift.next(velocity.get(), acceleration.get(), drift.has_drag()));
            }
        },
    );
}
