//! Forces to acceleration to velocity to position, by semi-implicit Euler.

use super::body::{Kind, Motion, own_or};
use super::settings::StepContext;
use crate::table::Me;
use crate::table::Table;
use core::{cell::Cell, ops::Range};
use miniflow_base::{
    Vec2,
    math::{select, simd},
};

/// The speed in pixels a second at which drag stops a coasting body. Without it the speed would
/// never reach zero, and would sink to subnormal numbers, which are slow.
const STOP_SPEED: f32 = 0.01;

/// What one step does to the velocity of a body that can move.
#[derive(Clone, Copy)]
struct Integrator {
    gravity: Vec2,
    /// The share of the velocity that drag leaves.
    damping: f32,
    dt: f32,
}

impl Integrator {
    #[inline]
    fn new(motion: Motion, context: &StepContext) -> Self {
        let (settings, dt) = (&context.settings, context.dt);
        if motion.kind != Kind::Dynamic {
            return Self { gravity: Vec2::ZERO, damping: 1.0, dt };
        }
        // This form is stable at any drag, and its top speed is exactly acceleration over drag.
        let damping = 1.0 / (1.0 + own_or(motion.drag, settings.drag) * dt);
        Self { gravity: settings.gravity * motion.gravity_scale, damping, dt }
    }

    /// The integrator of a table whose rows all move, and all alike.
    #[inline]
    fn shared(table: &Table, context: &StepContext) -> Option<Self> {
        let body = &table.rest.body;
        let alike = body.motion.varied().is_none() && body.applied_acceleration.varied().is_none();
        let motion = body.motion.default_value();
        (alike && motion.kind != Kind::Fixed).then(|| Self::new(motion, context))
    }

    #[inline(always)]
    fn has_drag(self) -> bool {
        self.damping < 1.0
    }

    #[inline(always)]
    fn next_on_axis(self, velocity: f32, acceleration: f32, has_drag: bool) -> f32 {
        let velocity = velocity + acceleration * self.dt;
        if !has_drag {
            return velocity;
        }
        select((acceleration == 0.0) & (velocity.abs() < STOP_SPEED), 0.0, velocity * self.damping)
    }

    #[inline(always)]
    fn next(self, velocity: Vec2, acceleration: Vec2, has_drag: bool) -> Vec2 {
        let Vec2 { x, y } = acceleration + self.gravity;
        Vec2::new(
            self.next_on_axis(velocity.x, x, has_drag),
            self.next_on_axis(velocity.y, y, has_drag),
        )
    }
}

#[inline]
fn own_acceleration(me: Me) -> Vec2 {
    match me.columns().applied_acceleration.get(me.row) {
        Vec2::ZERO => me.acceleration(),
        push => me.acceleration() + push,
    }
}

/// The velocity that a body has after this step unless it hits something. `None` if it is fixed.
#[inline]
fn next_velocity(me: Me, context: &StepContext) -> Option<Vec2> {
    let motion = me.columns().motion.get(me.row);
    let integrator = Integrator::new(motion, context);
    (motion.kind != Kind::Fixed)
        .then(|| integrator.next(me.velocity(), own_acceleration(me), integrator.has_drag()))
}

/// How much of this step's velocity comes from this step's acceleration.
#[inline(always)]
pub(super) fn velocity_gain(me: Me, context: &StepContext) -> Vec2 {
    let motion = me.columns().motion.get(me.row);
    let gravity = match motion.kind {
        Kind::Fixed => return Vec2::ZERO,
        Kind::Kinematic => Vec2::ZERO,
        Kind::Dynamic => context.settings.gravity * motion.gravity_scale,
    };
    (own_acceleration(me) + gravity) * context.dt
}

/// Moves some rows in play, with nothing in their way.
#[inline(never)]
pub(super) fn advance(table: &Table, rows: Range<usize>, context: &StepContext) {
    let Some(integrator) = Integrator::shared(table, context) else {
        for me in rows.map(|row| table.row(row)) {
            if let Some(velocity) = next_velocity(me, context) {
                table.core.velocity[me.row].set(velocity);
                table.core.position[me.row].set(me.position() + velocity * context.dt);
            }
        }
        return;
    };
    let core = &table.core;
    let columns = [&core.position, &core.velocity, &core.acceleration].map(|it| &it[rows.clone()]);
    simd::run(
        context.use_vector,
        #[inline(always)]
        || match integrator.has_drag() {
            true => advance_columns::<true>(columns, integrator),
            false => advance_columns::<false>(columns, integrator),
        },
    );
}

#[inline(always)]
fn advance_columns<const DRAG: bool>(columns: [&[Cell<Vec2>]; 3], integrator: Integrator) {
    let [positions, velocities, accelerations] = columns;
    // A vector that straddles two cache lines costs double, and columns tend to be aligned alike.
    let head = positions.as_ptr().align_offset(32).min(3).min(positions.len());
    let (p, v, a) = (&positions[head..], &velocities[head..], &accelerations[head..]);
    let (p, v, a) = (p.as_chunks().0, v.as_chunks().0, a.as_chunks().0);
    for ((p, v), a) in p.iter().zip(v).zip(a) {
        advance_lanes::<DRAG>(simd::lanes(p), simd::lanes(v), simd::lanes(a).get(), integrator);
        // Each iteration is one vector already. Without this the compiler vectorises across
        // iterations, and the shuffling takes twice as long as the work.
        core::hint::black_box(());
    }
    for row in (0..head).chain(head + p.len() * 4..positions.len()) {
        let velocity = integrator.next(velocities[row].get(), accelerations[row].get(), DRAG);
        velocities[row].set(velocity);
        positions[row].set(positions[row].get() + velocity * integrator.dt);
    }
}

/// Four rows, with x and y interleaved.
#[inline(always)]
fn advance_lanes<const DRAG: bool>(
    positions: &Cell<[f32; 8]>,
    velocities: &Cell<[f32; 8]>,
    accelerations: [f32; 8],
    integrator: Integrator,
) {
    let (mut moved, mut next) = (positions.get(), velocities.get());
    let Vec2 { x, y } = integrator.gravity;
    let gravity = [x, y, x, y, x, y, x, y];
    for lane in 0..8 {
        next[lane] = integrator.next_on_axis(next[lane], accelerations[lane] + gravity[lane], DRAG);
        moved[lane] += next[lane] * integrator.dt;
    }
    velocities.set(next);
    positions.set(moved);
}

/// Gives `write` the next velocity of some rows in play, each with its `slot`. It is zero for a
/// fixed body.
#[inline(always)]
pub(super) fn predict_velocities<T>(
    (table, rows): (&Table, Range<usize>),
    context: &StepContext,
    slots: impl Iterator<Item = T>,
    write: impl Fn(T, Vec2),
) {
    let Some(integrator) = Integrator::shared(table, context) else {
        for (row, slot) in rows.zip(slots) {
            write(slot, next_velocity(table.row(row), context).unwrap_or_default());
        }
        return;
    };
    let rows =
        table.core.velocity[rows.clone()].iter().zip(&table.core.acceleration[rows]).zip(slots);
    simd::run(
        context.use_vector,
        #[inline(always)]
        || {
            for ((velocity, acceleration), slot) in rows {
                write(
                    slot,
                    integrator.next(velocity.get(), acceleration.get(), integrator.has_drag()),
                );
            }
        },
    );
}
