use super::body::{Material, checked, own_or};
use crate::{table::Me, workers::Workers};
use miniflow_base::{
    Data, Vec2,
    math::{self, max},
};

/// A scene's gravity, and the numbers that its bodies have unless they name their own.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Settings {
    /// In pixels a second, each second. It starts at zero, as seen from above.
    pub gravity: Vec2,
    /// See [`Body::drag`](super::Body::drag). It starts at 0.
    pub drag: f32,
    /// See [`Body::friction`](super::Body::friction). It starts at 0, so bodies slide along walls.
    pub friction: f32,
    /// See [`Body::bounciness`](super::Body::bounciness). It starts at 0.
    pub bounciness: f32,
    /// See [`Body::stickiness`](super::Body::stickiness). It starts at 10.
    pub stickiness: f32,
    /// The steepest slope that counts as ground, in radians, up to 1.5. It starts at 50°.
    pub max_slope: f32,
    /// How many cells a search for a path may look at before it gives up. It starts at 16,384.
    pub path_cells: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec2::ZERO,
            drag: 0.0,
            friction: 0.0,
            bounciness: 0.0,
            stickiness: 10.0,
            max_slope: 50f32.to_radians(),
            path_cells: 1 << 14,
        }
    }
}

impl Settings {
    /// These, with the numbers of `old` wherever one is out of range.
    pub(super) fn or(self, old: Self) -> Self {
        Self {
            gravity: if Me::accepts_vector(self.gravity) { self.gravity } else { old.gravity },
            drag: own_or(self.drag, old.drag),
            friction: own_or(self.friction, old.friction),
            bounciness: checked(self.bounciness, 0.0, 1.0, old.bounciness),
            stickiness: own_or(self.stickiness, old.stickiness),
            max_slope: checked(self.max_slope, 0.0, 1.5, old.max_slope),
            path_cells: self.path_cells,
        }
    }
}

/// The settings of one step, with what follows from them.
pub(super) struct StepContext {
    pub(super) settings: Settings,
    /// Seconds.
    pub(super) dt: f32,
    /// Steps a second, or 0 if time stands still.
    pub(super) inverse_dt: f32,
    /// Against gravity, or zero.
    pub(super) up: Vec2,
    /// The cosine of the steepest ground.
    pub(super) min_ground_cosine: f32,
    pub(super) use_vector: bool,
    pub(super) workers: Workers,
}

impl StepContext {
    pub(super) fn new(settings: Settings, dt: f32, use_vector: bool, workers: Workers) -> Self {
        let (up, min_ground_cosine) = match settings.gravity {
            Vec2::ZERO => (Vec2::ZERO, 1.0),
            // The allowance lets a limit of exactly 45° take in a slope of exactly 45°.
            gravity => (-gravity.normalize(), math::cos(settings.max_slope) - 1e-4),
        };
        Self {
            settings,
            dt,
            inverse_dt: if dt > 0.0 { 1.0 / dt } else { 0.0 },
            up,
            min_ground_cosine,
            use_vector,
            workers,
        }
    }

    #[inline]
    pub(super) fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.min_ground_cosine
    }

    #[inline]
    pub(super) fn surface(&self, material: Material) -> Surface {
        Surface {
            friction: own_or(material.friction, self.settings.friction),
            bounciness: own_or(material.bounciness, self.settings.bounciness),
            stickiness: own_or(material.stickiness, self.settings.stickiness),
        }
    }
}

/// How a body, or a pair of them, responds to a hit.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub(super) friction: f32,
    pub(super) bounciness: f32,
    stickiness: f32,
}

impl Surface {
    #[inline]
    pub(super) fn against(self, other: Self) -> Self {
        let order = |surface: Self| (surface.bounciness, surface.stickiness);
        let bouncier = if order(self) >= order(other) { self } else { other };
        if self.friction == other.friction {
            return bouncier;
        }
        Self { friction: math::sqrt(self.friction * other.friction), ..bouncier }
    }

    /// The speed with which to leave a surface, or 0 to rest on it.
    ///
    /// `speed` is toward the surface and includes `velocity_gain` from this step's acceleration.
    /// `needed` is the speed that would just have closed the gap. A stored velocity is the mean
    /// over a step, so the speed at the moment of the hit is found first: without that, bounces
    /// gain or lose height, and a resting body hops.
    #[inline]
    pub(super) fn rebound(self, speed: f32, velocity_gain: f32, needed: f32) -> f32 {
        if self.bounciness == 0.0 || speed <= 0.0 {
            return 0.0;
        }
        self.bounce(speed, velocity_gain, needed)
    }

    /// The same for a bouncy surface and a speed toward it.
    #[inline(always)]
    pub(super) fn bounce(self, speed: f32, velocity_gain: f32, needed: f32) -> f32 {
        let at_hit = math::sqrt(max(speed * speed + velocity_gain * (2.0 * needed - speed), 0.0));
        let out = at_hit * self.bounciness;
        if out > max(self.stickiness, velocity_gain) { out + velocity_gain * 0.5 } else { 0.0 }
    }
}
