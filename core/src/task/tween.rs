use crate::{Color, Data, Me, Time, Vec2, math};

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Goes a little too far, and comes back.
    Overshoot,
    /// Arrives, and bounces twice.
    Bounce,
}

impl Ease {
    /// How much of the change is done at a share of its time, from 0 to 1.
    pub fn at(self, share: f32) -> f32 {
        let (t, left) = (share.clamp(0.0, 1.0), 1.0 - share.clamp(0.0, 1.0));
        let hop = |start: f32, end: f32| 1.0 - (t - start) * (end - t) * 4.0;
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Overshoot => 1.0 + left * left * (1.75 - 2.75 * left),
            Self::Bounce if t < 0.5 => 4.0 * t * t,
            Self::Bounce if t < 0.85 => hop(0.5, 0.85),
            Self::Bounce => hop(0.85, 1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
enum Target {
    #[default]
    Nothing,
    Position(Vec2),
    Shift(Vec2),
    Scale(Vec2),
    Rotation(f32),
    Tint(Color),
}

/// A smooth change of an entity, from what it has when the tween begins. It ends exactly on its
/// goal. Give it to [`Cx::start`](crate::Cx::start), or make it a step of a
/// [`Sequence`](super::Sequence).
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Tween {
    to: Target,
    seconds: f32,
    ease: Ease,
}

impl Tween {
    const fn new(to: Target, seconds: f32) -> Self {
        Self { to, seconds, ease: Ease::Linear }
    }

    /// Moves to a point, whatever is in the way.
    pub const fn move_to(position: Vec2, seconds: f32) -> Self {
        Self::new(Target::Position(position), seconds)
    }

    /// Moves by a distance, whatever is in the way.
    pub const fn move_by(shift: Vec2, seconds: f32) -> Self {
        Self::new(Target::Shift(shift), seconds)
    }

    /// Grows or shrinks to a scale.
    pub const fn scale_to(scale: Vec2, seconds: f32) -> Self {
        Self::new(Target::Scale(scale), seconds)
    }

    /// Turns to an angle, in radians.
    pub const fn rotate_to(radians: f32, seconds: f32) -> Self {
        Self::new(Target::Rotation(radians), seconds)
    }

    /// Changes to a tint. One with no alpha fades the entity out.
    pub const fn tint_to(tint: Color, seconds: f32) -> Self {
        Self::new(Target::Tint(tint), seconds)
    }

    /// Sets how it speeds up and slows down.
    #[must_use]
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    pub(super) fn begin(self, me: Me) -> Tweening {
        let (from, to) = match self.to {
            Target::Shift(by) => {
                (Target::Position(me.position()), Target::Position(me.position() + by))
            }
            Target::Position(_) => (Target::Position(me.position()), self.to),
            Target::Scale(_) => (Target::Scale(me.scale()), self.to),
            Target::Rotation(_) => (Target::Rotation(me.rotation()), self.to),
            Target::Tint(_) => (Target::Tint(me.tint()), self.to),
            Target::Nothing => (self.to, self.to),
        };
        Tweening { tween: Self { to, ..self }, from, steps: 0 }
    }
}

/// A tween under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Tweening {
    tween: Tween,
    from: Target,
    /// Of the scene's clock, so far.
    steps: u64,
}

impl Tweening {
    fn at(&self, steps: u64, time: &Time) -> Target {
        let length = time.to_steps(self.tween.seconds);
        let t = self.tween.ease.at(steps as f32 / length.max(1) as f32);
        match (self.from, self.tween.to) {
            _ if steps >= length => self.tween.to,
            (Target::Position(from), Target::Position(to)) => Target::Position(from.lerp(to, t)),
            (Target::Scale(from), Target::Scale(to)) => Target::Scale(from.lerp(to, t)),
            (Target::Rotation(from), Target::Rotation(to)) => {
                Target::Rotation(math::lerp(from, to, t))
            }
            (Target::Tint(from), Target::Tint(to)) => Target::Tint(from.lerp(to, t)),
            _ => Target::Nothing,
        }
    }

    /// Lets a tick pass, and says whether the tween has ended.
    pub(super) fn advance(&mut self, me: Me, time: &Time) -> bool {
        self.steps += time.steps();
        match self.at(self.steps, time) {
            Target::Position(position) => me.set_position(position),
            Target::Scale(scale) => me.set_scale(scale),
            Target::Rotation(radians) => me.set_rotation(radians),
            Target::Tint(tint) => me.set_tint(tint),
            Target::Shift(_) | Target::Nothing => {}
        }
        self.steps >= time.to_steps(self.tween.seconds)
    }

    pub(super) fn next_move(&self, time: &Time) -> Option<Vec2> {
        match (self.at(self.steps, time), self.at(self.steps + u64::from(time.next().0), time)) {
            (Target::Position(now), Target::Position(next)) => {
                Some(next - now).filter(|it| it.is_finite())
            }
            _ => None,
        }
    }
}
