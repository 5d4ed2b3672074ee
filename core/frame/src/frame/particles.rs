use super::{Blend, Instance};
use core::f32::consts::TAU;
use miniflow_base::{Color, Vec2, setters};
use miniflow_level::sprite::Picture;

/// Describes a burst or a stream of particles, for [`Canvas::particles`](super::Canvas::particles).
///
/// A particle's place is a formula of its number and its age, so particles have no state.
///
/// ```
/// # use miniflow_core::frame::{Blend, Emitter};
/// const SPARKS: Emitter = Emitter::BURST.count(40).drag(3.0).blend(Blend::Add);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    /// How many are alive at once.
    pub count: u32,
    /// Whether they are born one after another for ever, or all at the start.
    pub continuous: bool,
    /// The longest life in seconds. Each lives between half of it and all of it.
    pub life: f32,
    /// The size of the box that they are born in.
    pub area: Vec2,
    /// Where they fly, in radians clockwise from the right.
    pub direction: f32,
    /// The width of the fan around that direction, in radians.
    pub spread: f32,
    /// The least and the greatest speed at birth, in pixels a second.
    pub speed: [f32; 2],
    /// Acceleration, in pixels a second squared.
    pub gravity: Vec2,
    /// How fast their own speed dies away: after `1 / drag` seconds 37% is left.
    pub drag: f32,
    /// The fastest turn either way, in radians a second.
    pub spin: f32,
    /// At birth and at death: a picture's scale, or a square's side in pixels.
    pub size: [f32; 2],
    /// At birth and at death.
    pub color: [Color; 2],
    /// What each looks like. Without one it is a square.
    pub picture: Option<Picture>,
    /// How they meet what is beneath.
    pub blend: Blend,
}

impl Emitter {
    /// A puff of small white squares in all directions.
    pub const BURST: Self = Self {
        count: 16,
        continuous: false,
        life: 0.5,
        area: Vec2::ZERO,
        direction: 0.0,
        spread: TAU,
        speed: [20.0, 60.0],
        gravity: Vec2::ZERO,
        drag: 0.0,
        spin: 0.0,
        size: [2.0, 1.0],
        color: [Color::WHITE, Color::WHITE.with_alpha(0.0)],
        picture: None,
        blend: Blend::Normal,
    };

    setters!(count: u32, continuous: bool, life: f32, area: Vec2, direction: f32, spread: f32);
    setters!(speed: [f32; 2], gravity: Vec2, drag: f32, spin: f32, size: [f32; 2]);
    setters!(color: [Color; 2], blend: Blend);

    /// Sets [`picture`](#structfield.picture).
    #[must_use]
    pub const fn picture(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }

    pub(super) fn particles(
        &self,
        at: Vec2,
        seed: u32,
        age: f32,
        tick: f32,
    ) -> impl Iterator<Item = Instance> {
        (0..self.count).filter_map(move |number| {
            let (mut age, mut generation) = (age, 0.0);
            if self.continuous {
                age -= self.life * number as f32 / self.count as f32;
                generation = libm::floorf(age / self.life).max(0.0);
                age -= generation * self.life;
            }
            let key = hash(hash(hash(seed) ^ number) ^ generation as u32);
            self.particle(at, key, age, tick)
        })
    }

    fn particle(&self, at: Vec2, key: u32, age: f32, tick: f32) -> Option<Instance> {
        let random = |which: u32| signed_unit(key.wrapping_add(which));
        let lerp = |[a, b]: [f32; 2], share: f32| a + (b - a) * share;
        let life = self.life * (0.75 + 0.25 * random(0));
        let share = age / life;
        if !(0.0..1.0).contains(&share) {
            return None;
        }
        let birth = at + self.area * Vec2::new(random(1), random(2)) * 0.5;
        let (sin, cos) = libm::sincosf(self.direction + self.spread * 0.5 * random(3));
        let velocity = Vec2::new(cos, sin) * lerp(self.speed, 0.5 + 0.5 * random(4));
        let position = |t: f32| {
            let drift = if self.drag > 0.0 { -libm::expm1f(-self.drag * t) / self.drag } else { t };
            birth + velocity * drift + self.gravity * (0.5 * t * t)
        };
        let shape = match self.picture {
            Some(picture) => Instance::sprite(picture, position(age)),
            None => Instance::rect(position(age), Vec2::ONE),
        };
        Some(
            shape
                .moving_to(position(age + tick))
                .scaled(Vec2::splat(lerp(self.size, share)))
                .growing(Vec2::splat((self.size[1] - self.size[0]) * tick / life))
                .with_rotation(self.spin * random(5) * age)
                .spinning(self.spin * random(5) * tick)
                .with_tint(self.color[0].lerp(self.color[1], share))
                .with_blend(self.blend),
        )
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::BURST
    }
}

/// An integer hash: each bit of the number changes about half of the result.
fn hash(number: u32) -> u32 {
    const GOLDEN: u32 = 0x9e37_79b9;
    (0..3).fold(number.wrapping_add(GOLDEN), |x, _| (x ^ x >> 15).wrapping_mul(GOLDEN))
}

/// A number from -1 to 1 that looks random, but is always the same for one `key`.
pub(super) fn signed_unit(key: u32) -> f32 {
    hash(key) as i32 as f32 / -(i32::MIN as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    const TICK: f32 = 1.0 / 64.0;

    fn at_age(emitter: &Emitter, seed: u32, age: f32) -> Vec<Instance> {
        emitter.particles(Vec2::ZERO, seed, age, TICK).collect()
    }

    #[test]
    fn a_burst_is_a_function_of_seed_and_age_and_ends() {
        let burst = Emitter::BURST.drag(2.0).gravity(Vec2::DOWN * 50.0);
        let now = at_age(&burst, 1, 0.125);
        assert_eq!(now.len(), 16);
        assert_eq!(now, at_age(&burst, 1, 0.125));
        assert_ne!(now, at_age(&burst, 2, 0.125));
        let next = at_age(&burst, 1, 0.125 + TICK);
        assert!(now.iter().zip(&next).all(|(now, next)| now.to == next.from));
        assert_eq!(at_age(&burst, 1, burst.life), []);
        assert_eq!(at_age(&burst, 1, -0.1), []);
    }

    #[test]
    fn a_stream_builds_up_and_goes_on() {
        let stream = Emitter::BURST.continuous(true).count(200);
        assert_eq!(at_age(&stream, 0, 0.0).len(), 1);
        assert!((130..170).contains(&at_age(&stream, 0, 600.3).len()));
    }
}
