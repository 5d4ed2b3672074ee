use super::shape::Hull;
use crate::table::{Lazy, Table, columns};
use miniflow_base::{
    Data, Entity, Vec2,
    data::Sparse,
    math::{max, min},
};

/// Stands for a number that a body leaves to its scene's [`Settings`](super::Settings).
const INHERITED: f32 = -1.0;
/// The largest size, mass or factor, the same as for a position.
const MAX_VALUE: f32 = 1e12;
/// The least mass. Dividing by it must stay finite.
const MIN_MASS: f32 = 1e-6;

/// How an entity moves and collides.
///
/// Start from [`POINT`](Self::POINT), [`rect`](Self::rect) or [`circle`](Self::circle). A builder
/// refuses a number that is NaN, infinite or out of its range: the body stays as it was.
///
/// ```
/// use miniflow_core::physics::Body;
///
/// const HERO: Body = Body::rect(10.0, 6.0).drag(8.0);
/// const BALL: Body = Body::circle(4.0).bounciness(0.8).mass(0.2);
/// const LIFT: Body = Body::rect(48.0, 8.0).kinematic().one_way();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[must_use]
pub struct Body {
    pub(super) collider: Collider,
    pub(super) motion: Motion,
    pub(super) material: Material,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) enum Shape {
    #[default]
    Point,
    Rect,
    Circle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) enum Kind {
    #[default]
    Dynamic,
    Kinematic,
    Fixed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Collider {
    pub(super) half: Vec2,
    pub(super) shape: Shape,
    pub(super) layer: Option<u8>,
    pub(super) one_way: bool,
    pub(super) passes_walls: bool,
    pub(super) walker: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(super) struct Motion {
    pub(super) kind: Kind,
    pub(super) gravity_scale: f32,
    pub(super) drag: f32,
    pub(super) assists: Sparse<Assists>,
}

/// How far a body is moved aside to get past what is in its way, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Assists {
    pub(super) step_height: f32,
    pub(super) corner_slide: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(super) struct Material {
    pub(super) mass: f32,
    pub(super) friction: f32,
    pub(super) bounciness: f32,
    pub(super) stickiness: f32,
}

/// What a body stands on. The normal is zero while it stands on nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct GroundContact {
    pub(super) normal: Vec2,
    /// [`Entity::NONE`] for a wall.
    pub(super) body: Entity,
}

impl Default for Motion {
    fn default() -> Self {
        Body::POINT.motion
    }
}

impl Default for Material {
    fn default() -> Self {
        Body::POINT.material
    }
}

/// `new` if it is from `least` to `most`, and else `old`.
pub(super) const fn checked(new: f32, least: f32, most: f32, old: f32) -> f32 {
    if new >= least && new <= most { new } else { old }
}

/// A body's own number, or else the scene's.
#[inline]
pub(super) fn own_or(own: f32, scene: f32) -> f32 {
    checked(own, 0.0, MAX_VALUE, scene)
}

impl Body {
    /// A body that moves and hits nothing.
    pub const POINT: Self = Self {
        collider: Collider {
            half: Vec2::ZERO,
            shape: Shape::Point,
            layer: None,
            one_way: false,
            passes_walls: false,
            walker: false,
        },
        motion: Motion {
            kind: Kind::Dynamic,
            gravity_scale: 1.0,
            drag: INHERITED,
            assists: Sparse(Assists { step_height: 0.0, corner_slide: 0.0 }),
        },
        material: Material {
            mass: 1.0,
            friction: INHERITED,
            bounciness: INHERITED,
            stickiness: INHERITED,
        },
    };

    /// A box around the entity's position, in pixels.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::POINT.shaped(Shape::Rect, Vec2::new(width * 0.5, height * 0.5))
    }

    /// A circle around the entity's position. Scaled unevenly, it takes the larger factor.
    pub const fn circle(radius: f32) -> Self {
        Self::POINT.shaped(Shape::Circle, Vec2::splat(radius))
    }

    pub(super) const fn shaped(mut self, shape: Shape, half: Vec2) -> Self {
        if half.x >= 0.0 && half.y >= 0.0 && half.x <= MAX_VALUE && half.y <= MAX_VALUE {
            (self.collider.shape, self.collider.half) = (shape, half);
        }
        self
    }

    /// Makes it static: it stays where it is put, whatever its velocity.
    pub const fn fixed(mut self) -> Self {
        self.motion.kind = Kind::Fixed;
        self
    }

    /// Makes it moved by code, through its velocity, acceleration or position. It pushes and
    /// carries others; gravity, drag, forces, bodies and walls do nothing to it.
    pub const fn kinematic(mut self) -> Self {
        self.motion.kind = Kind::Kinematic;
        self.blocked_by_walls(false)
    }

    /// Makes it a platformer's character: on a slope it neither slides nor slows, it keeps to the
    /// ground on the way down, and it cannot climb what is too steep to stand on.
    pub const fn walker(mut self) -> Self {
        self.collider.walker = true;
        self
    }

    /// Has it step up onto walls that are up to so many pixels above the ground that it stands on.
    /// A [`walker`](Self::walker) also keeps to the ground down such steps.
    pub const fn step_height(mut self, pixels: f32) -> Self {
        let assists = &mut self.motion.assists.0;
        assists.step_height = checked(pixels, 0.0, MAX_VALUE, assists.step_height);
        self
    }

    /// Has it slide around the corner of a wall that it would clip by up to so many pixels: into a
    /// doorway, or past the edge of a ceiling. Under gravity it applies to ceilings only.
    pub const fn corner_slide(mut self, pixels: f32) -> Self {
        let assists = &mut self.motion.assists.0;
        assists.corner_slide = checked(pixels, 0.0, MAX_VALUE, assists.corner_slide);
        self
    }

    /// Makes it block only what comes down on it from above.
    pub const fn one_way(mut self) -> Self {
        self.collider.one_way = true;
        self
    }

    /// Whether walls stop it. They stop every dynamic body that has a shape, unless told not to.
    pub const fn blocked_by_walls(mut self, blocked: bool) -> Self {
        self.collider.passes_walls = !blocked;
        self
    }

    /// Puts it on a collision layer. It then meets the layers that
    /// [`Physics::declare_layers`](super::Physics::declare_layers) names, and not its class's
    /// pairs. If its class has any, that is a warning; `Me::set_layer` switches without one.
    pub const fn layer(mut self, layer: u8) -> Self {
        self.collider.layer = Some(layer);
        self
    }

    /// Its mass, above 0, in any unit. It starts at 1.
    pub const fn mass(mut self, mass: f32) -> Self {
        self.material.mass = checked(mass, MIN_MASS, MAX_VALUE, self.material.mass);
        self
    }

    /// How much of gravity it feels. It starts at 1; at 0 the body still answers to forces.
    pub const fn gravity_scale(mut self, scale: f32) -> Self {
        self.motion.gravity_scale =
            checked(scale, -MAX_VALUE, MAX_VALUE, self.motion.gravity_scale);
        self
    }

    /// Air resistance, from 0, a second. Its top speed is its acceleration divided by this.
    pub const fn drag(mut self, drag: f32) -> Self {
        self.motion.drag = checked(drag, 0.0, MAX_VALUE, self.motion.drag);
        self
    }

    /// How much it grips what it is pressed against, from 0. At 1 it holds on a slope of 45°.
    /// Two bodies grip by the geometric mean of theirs.
    pub const fn friction(mut self, friction: f32) -> Self {
        self.material.friction = checked(friction, 0.0, MAX_VALUE, self.material.friction);
        self
    }

    /// The share of its speed that it bounces back with, from 0 to 1. Of two bodies, the bouncier
    /// one counts.
    pub const fn bounciness(mut self, bounciness: f32) -> Self {
        self.material.bounciness = checked(bounciness, 0.0, 1.0, self.material.bounciness);
        self
    }

    /// The speed, in pixels a second, below which a bounce ends at rest.
    pub const fn stickiness(mut self, speed: f32) -> Self {
        self.material.stickiness = checked(speed, 0.0, MAX_VALUE, self.material.stickiness);
        self
    }

    /// Width and height before scaling. Zero for a point.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.collider.half * 2.0
    }

    /// Whether its shape is a circle.
    #[inline]
    pub fn is_circle(self) -> bool {
        self.collider.shape == Shape::Circle
    }

    /// Its collision layer, if it has one.
    #[doc(hidden)]
    pub const fn collision_layer(self) -> Option<u8> {
        self.collider.layer
    }

    /// The body with each number that is out of range put right, as one read from a file may be.
    pub(super) fn sanitized(self) -> Self {
        let Self { collider, motion, material } = self;
        let mut body = Self::POINT;
        body.collider = Collider { half: Vec2::ZERO, shape: Shape::Point, ..collider };
        body.motion.kind = motion.kind;
        body.shaped(collider.shape, collider.half)
            .gravity_scale(motion.gravity_scale)
            .drag(motion.drag)
            .step_height(motion.assists.0.step_height)
            .corner_slide(motion.assists.0.corner_slide)
            .mass(material.mass)
            .friction(material.friction)
            .bounciness(material.bounciness)
            .stickiness(material.stickiness)
    }
}

impl Collider {
    #[inline]
    pub(super) fn has_shape(self) -> bool {
        self.shape != Shape::Point
    }

    #[inline]
    pub(super) fn hits_walls(self) -> bool {
        self.has_shape() && !self.passes_walls
    }

    #[inline]
    pub(super) fn hull(self, scale: Vec2) -> Hull {
        let extent = self.half * scale.abs();
        if self.shape == Shape::Circle {
            Hull::circle(min(max(extent.x, extent.y), MAX_VALUE))
        } else {
            Hull::rect(extent.min(Vec2::splat(MAX_VALUE)))
        }
    }
}

columns! {
    /// A [`Body`], split by which loop reads it, and what the last step found.
    pub(crate) struct BodyColumns {
        pub(super) collider: Lazy<Collider>,
        pub(super) motion: Lazy<Motion>,
        pub(super) material: Lazy<Material>,
        /// The forces on the body since the last step, over its mass.
        pub(super) applied_acceleration: Lazy<Vec2>,
        /// The normal of the wall that it hit, or zero.
        pub(super) wall_normal: Lazy<Vec2>,
        pub(super) ground: Lazy<GroundContact>,
        /// Where the last step left a kinematic body, which shows how far code has moved it.
        pub(super) last_position: Lazy<Option<Vec2>>,
        /// Seconds off the ground, for the rows that have been asked.
        pub(super) air_time: Lazy<Option<f32>, true>,
    }
}

impl BodyColumns {
    pub(crate) fn new(_table: usize, body: &Body) -> Self {
        Self {
            collider: Lazy::new(body.collider),
            motion: Lazy::new(body.motion),
            material: Lazy::new(body.material),
            applied_acceleration: Lazy::new(Vec2::ZERO),
            wall_normal: Lazy::new(Vec2::ZERO),
            ground: Lazy::new(GroundContact::default()),
            last_position: Lazy::new(None),
            air_time: Lazy::new(None),
        }
    }

    /// Whether every row is known to have its class's size before scaling.
    pub(crate) fn is_one_size(&self) -> bool {
        self.collider.varied().is_none()
    }

    /// Whether every row is known to be static.
    #[inline]
    pub(super) fn are_all_fixed(&self) -> bool {
        !any_may_match(&self.motion, |motion| motion.kind != Kind::Fixed)
    }

    #[inline]
    pub(super) fn may_be_kinematic(&self) -> bool {
        any_may_match(&self.motion, |motion| motion.kind == Kind::Kinematic)
    }

    /// Whether every row is known to have its class's motion and material, and no force on it.
    #[inline]
    pub(super) fn are_moved_alike(&self) -> bool {
        self.motion.varied().is_none()
            && self.material.varied().is_none()
            && self.applied_acceleration.varied().is_none()
    }
}

/// Whether some row of a table might be on a layer, without looking at the rows.
#[inline]
#[doc(hidden)]
pub fn may_have_layer(table: &Table, layer: u8) -> bool {
    any_may_match(&table.rest.body.collider, |collider| collider.layer == Some(layer))
}

/// The collider of every row and its hull, unless rows may differ in them.
#[inline]
pub(super) fn shared_collider(table: &Table) -> Option<(Collider, Hull)> {
    let (body, scales) = (&table.rest.body, &table.rest.look.scale);
    let collider = body.collider.default_value();
    let is_alike = body.is_one_size() && scales.varied().is_none();
    is_alike.then(|| (collider, collider.hull(scales.default_value())))
}

/// Whether some row of a column might pass a test, without looking at the rows.
#[inline]
pub(super) fn any_may_match<T: Copy + PartialEq>(
    column: &Lazy<T>,
    test: impl FnOnce(T) -> bool,
) -> bool {
    column.varied().is_some() || test(column.default_value())
}
