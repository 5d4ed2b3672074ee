use super::body::{Body, BodyColumns, Kind, Shape};
use super::shape::Hull;
use crate::table::Me;
use miniflow_base::{Bounds, Entity, Vec2};

impl<'a> Me<'a> {
    #[inline]
    pub(super) fn columns(self) -> &'a BodyColumns {
        &self.table.rest.body
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        self.columns().motion.get(self.row).kind
    }

    #[inline]
    pub(super) fn hull(self) -> Hull {
        self.columns().collider.get(self.row).hull(self.scale())
    }

    /// Whether queries find it.
    #[inline]
    pub(super) fn has_live_shape(self) -> bool {
        self.columns().collider.get(self.row).has_shape() && !self.is_destroyed()
    }

    /// Makes the next step take the body's position as a jump, which carries and pushes nothing.
    #[inline]
    pub(crate) fn forget_motion(self) {
        self.columns().last_position.set(self.row, None);
    }

    /// How it moves and collides.
    #[inline]
    pub fn body(self) -> Body {
        let (columns, row) = (self.columns(), self.row);
        Body {
            collider: columns.collider.get(row),
            motion: columns.motion.get(row),
            material: columns.material.get(row),
        }
    }

    /// Gives this entity a body other than its class's: `me.set_body(me.body().mass(3.0))`.
    pub fn set_body(self, body: Body) {
        if body.collider.layer.is_some() && self.layer().is_none() {
            self.table.rest.gained_layer.set(true);
        }
        self.store_body(body);
    }

    fn store_body(self, body: Body) {
        let (columns, row, body) = (self.columns(), self.row, body.sanitized());
        let old = columns.collider.get(row);
        if (old.shape, old.half) != (body.collider.shape, body.collider.half) {
            self.table.rest.index.invalidate();
        }
        columns.collider.set(row, body.collider);
        columns.motion.set(row, body.motion);
        columns.material.set(row, body.material);
        if body.motion.kind != Kind::Kinematic || !body.collider.has_shape() {
            self.forget_motion();
        }
        if body.motion.kind == Kind::Fixed || !body.collider.has_shape() {
            columns.wall_normal.set(row, Vec2::ZERO);
            columns.ground.set(row, Default::default());
        }
    }

    /// The collider's width and height, scaled. Zero if it has none.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.hull().extent() * 2.0
    }

    /// Sets the collider's size before scaling. A point becomes a box; a circle stays one.
    pub fn set_size(self, size: Vec2) {
        let body = self.body();
        let shape = if body.is_circle() { Shape::Circle } else { Shape::Rect };
        self.set_body(body.shaped(shape, size * 0.5));
    }

    /// The box around the collider.
    #[inline]
    pub fn bounds(self) -> Bounds {
        self.hull().bounds(self.position())
    }

    /// Its collision layer, if it has one.
    #[inline]
    pub fn layer(self) -> Option<u8> {
        self.columns().collider.get(self.row).layer
    }

    /// Puts it on a collision layer (see [`Body::layer`]), or with `None` back among its class.
    pub fn set_layer(self, layer: impl Into<Option<u8>>) {
        let mut body = self.body();
        body.collider.layer = layer.into();
        self.store_body(body);
    }

    /// Its mass.
    #[inline]
    pub fn mass(self) -> f32 {
        self.columns().material.get(self.row).mass
    }

    /// Pushes a dynamic body for this tick. Forces add up, and accelerate it by force over mass.
    #[inline]
    pub fn add_force(self, force: Vec2) {
        let push = self.columns().applied_acceleration.get(self.row) + force / self.mass();
        if self.kind() == Kind::Dynamic && Self::accepts_vector(push) {
            self.columns().applied_acceleration.set(self.row, push);
        }
    }

    /// Kicks a dynamic body: its velocity changes at once, by the impulse over its mass.
    #[inline]
    pub fn add_impulse(self, impulse: Vec2) {
        if self.kind() == Kind::Dynamic {
            self.set_velocity(self.velocity() + impulse / self.mass());
        }
    }

    /// Whether the last step left it standing on a wall or a body. Without gravity it never is.
    #[inline]
    pub fn is_on_ground(self) -> bool {
        self.ground_normal().is_some()
    }

    /// Seconds since it last stood on the ground, for coyote time: 0 while it does, and infinite
    /// if it never has.
    ///
    /// Only entities that are asked keep count, from the first call on. So ask in every tick.
    pub fn air_time(self) -> f32 {
        let column = &self.columns().air_time;
        if column.get(self.row).is_none() {
            column.set(self.row, Some(if self.is_on_ground() { 0.0 } else { f32::INFINITY }));
        }
        column.get(self.row).unwrap_or_default()
    }

    /// Which way the ground that it stands on faces.
    #[inline]
    pub fn ground_normal(self) -> Option<Vec2> {
        Some(self.columns().ground.get(self.row).normal).filter(|normal| *normal != Vec2::ZERO)
    }

    /// The entity that it stands on, if the ground is not a wall.
    pub fn ground_entity(self) -> Option<Entity> {
        Some(self.columns().ground.get(self.row).body).filter(|body| *body != Entity::NONE)
    }

    /// Which way the wall faces that stopped it in the last step. Floors count as walls, but
    /// where it ran into both, this is the wall.
    #[inline]
    pub fn wall_normal(self) -> Option<Vec2> {
        Some(self.columns().wall_normal.get(self.row)).filter(|normal| *normal != Vec2::ZERO)
    }
}
