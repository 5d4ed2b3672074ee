//! Children that take more than their position from their parents.

use crate::sprite::Sprites;
use crate::{Data, Me, Name, PlacedSlice, Vec2};

/// What a child takes from its parent, for [`Cx::set_parent_with`](crate::Cx::set_parent_with).
///
/// ```
/// # use miniflow_core::{Follow, Vec2};
/// let sword = Follow::ALL.slice("hand");
/// let moon = Follow::POSITION.rotation().offset(Vec2::new(40.0, 0.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[must_use]
pub struct Follow {
    rotation: bool,
    scale: bool,
    flip: bool,
    pub(super) slice: Option<Name>,
    pub(super) offset: Vec2,
}

impl Follow {
    /// The parent's position alone.
    pub const POSITION: Self =
        Self { rotation: false, scale: false, flip: false, slice: None, offset: Vec2::ZERO };
    /// Its position, rotation, scale and flip.
    pub const ALL: Self =
        Self { rotation: true, scale: true, flip: true, slice: None, offset: Vec2::ZERO };

    /// Also its rotation, which carries the child around it.
    pub fn rotation(self) -> Self {
        Self { rotation: true, ..self }
    }

    /// Also its scale, which scales the offset too.
    pub fn scale(self) -> Self {
        Self { scale: true, ..self }
    }

    /// Also its flip, which mirrors the offset and the child's own rotation too.
    pub fn flip(self) -> Self {
        Self { flip: true, ..self }
    }

    /// Holds the child to the pivot of a slice of the parent's frame, in place of its position. On
    /// frames that lack the slice it stays where that last was.
    pub fn slice(self, name: &str) -> Self {
        Self { slice: Some(name.into()), ..self }
    }

    /// Where the child is from that point, before the parent is turned, scaled or flipped.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
struct Pose {
    rotation: f32,
    scale: Vec2,
    flip: (bool, bool),
}

impl Pose {
    fn of(me: Me) -> Self {
        Self { rotation: me.rotation(), scale: me.scale(), flip: me.flip() }
    }

    /// The scale, negative along each axis that is flipped.
    fn signed_scale(self) -> Vec2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        self.scale * Vec2::new(sign(self.flip.0), sign(self.flip.1))
    }
}

/// A [`Follow`] at work.
#[derive(Clone, Default, PartialEq, Data)]
pub(super) struct Follower {
    follow: Follow,
    /// The child's, relative to its parent's.
    local: Pose,
    /// What the child was last given. Where it differs from that, it has changed by itself.
    placed: Pose,
    /// From the parent to the slice, when it last had it.
    anchor: Vec2,
}

/// `value` over `scale`, or `old` along an axis that is scaled to nothing.
fn unscaled(value: Vec2, scale: Vec2, old: Vec2) -> Vec2 {
    let axis = |value: f32, scale: f32, old| if scale == 0.0 { old } else { value / scale };
    Vec2::new(axis(value.x, scale.x, old.x), axis(value.y, scale.y, old.y))
}

impl Follower {
    pub(super) fn new(follow: Follow, child: Me) -> Self {
        Self { follow, local: Pose::of(child), placed: Pose::of(child), anchor: Vec2::ZERO }
    }

    /// Takes a move in the world, of the child against its parent, into the offset.
    pub(super) fn shift(&mut self, by: Vec2, parent: Me) {
        let frame = self.frame(parent);
        self.follow.offset +=
            unscaled(by.rotate(-frame.rotation), frame.signed_scale(), Vec2::ZERO);
    }

    /// As much of the parent's pose as is followed.
    fn frame(&self, parent: Me) -> Pose {
        let (follow, pose) = (&self.follow, Pose::of(parent));
        Pose {
            rotation: if follow.rotation { pose.rotation } else { 0.0 },
            scale: if follow.scale { pose.scale } else { Vec2::ONE },
            flip: if follow.flip { pose.flip } else { (false, false) },
        }
    }

    /// Gives the child its pose, and returns how far from the parent it belongs.
    pub(super) fn place(&mut self, child: Me, parent: Me, sprites: &Sprites, now: u32) -> Vec2 {
        let (frame, own) = (self.frame(parent), Pose::of(child));
        let (local, placed, factors) = (&mut self.local, self.placed, frame.signed_scale());
        // In a mirror, turns go the other way.
        let handedness = if factors.x * factors.y < 0.0 { -1.0 } else { 1.0 };
        local.rotation += (own.rotation - placed.rotation) * handedness;
        if own.scale != placed.scale {
            local.scale = unscaled(own.scale, frame.scale, local.scale);
        }
        local.flip.0 ^= own.flip.0 != placed.flip.0;
        local.flip.1 ^= own.flip.1 != placed.flip.1;
        child.set_rotation(frame.rotation + local.rotation * handedness);
        child.set_scale(frame.scale * local.scale);
        child.set_flip(frame.flip.0 ^ local.flip.0, frame.flip.1 ^ local.flip.1);
        self.placed = Pose::of(child);
        let slice = |name: &Name| PlacedSlice::relative(parent, name, sprites, now);
        self.anchor = self.follow.slice.as_ref().and_then(slice).map_or(self.anchor, |it| it.pivot);
        self.anchor + (self.follow.offset * factors).rotate(frame.rotation)
    }
}
