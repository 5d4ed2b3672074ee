//! How a camera keeps up with what it follows.

use miniflow_base::{Data, Entity, Vec2, math, setters};

/// How loosely a [`Camera`](super::Camera) follows its entity. A size or time that is negative
/// or not finite counts as 0.
///
/// ```
/// # use miniflow_core::{Vec2, frame::Tracking};
/// const PLATFORMER: Tracking = Tracking::EXACT
///     .dead_zone(Vec2::new(16.0, 48.0))
///     .look_ahead(Vec2::new(0.4, 0.0))
///     .smoothing(0.2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Tracking {
    /// From the entity to where the camera aims, as for showing more sky than ground.
    pub offset: Vec2,
    /// The width and height of the box, around the camera's position, in which the entity moves
    /// without the camera.
    pub dead_zone: Vec2,
    /// Along each axis, the camera aims where the entity will be in so many seconds.
    pub look_ahead: Vec2,
    /// The seconds in which the camera covers 63% of the way to where it aims.
    pub smoothing: f32,
}

impl Tracking {
    /// The entity is always in the middle.
    pub const EXACT: Self =
        Self { offset: Vec2::ZERO, dead_zone: Vec2::ZERO, look_ahead: Vec2::ZERO, smoothing: 0.0 };

    setters!(offset: Vec2, dead_zone: Vec2, look_ahead: Vec2, smoothing: f32);

    /// Where a camera at `position`, which shows `size` pixels, is after a tick of `dt` seconds in
    /// which its entity goes `from` one point `to` another.
    pub(super) fn step(
        self,
        position: Vec2,
        size: Vec2,
        (from, to): (Vec2, Vec2),
        dt: f32,
    ) -> Vec2 {
        /// A share of the view. Looking farther ahead would lose sight of the entity.
        const MAX_LEAD: f32 = 0.35;
        if dt <= 0.0 {
            return position;
        }
        let valid = |number: f32| if number.is_finite() { math::max(number, 0.0) } else { 0.0 };
        let [half, ahead] =
            [self.dead_zone * 0.5, self.look_ahead].map(|it| Vec2::new(valid(it.x), valid(it.y)));
        let lead = ((to - from) / dt * ahead).clamp(size * -MAX_LEAD, size * MAX_LEAD);
        let aim = to + self.offset + lead;
        let wanted = position.clamp(aim - half, aim + half);
        let next = position.lerp(wanted, 1.0 - math::exp(-dt / valid(self.smoothing).abs()));
        if next.is_finite() { next } else { to }
    }
}

/// A camera's tracking, and where it last saw its entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Tracker {
    pub(super) tracking: Tracking,
    pub(super) last_seen: Option<(Entity, Vec2)>,
}
