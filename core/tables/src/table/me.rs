use super::{Place, Table, status};
use core::{cell::Cell, fmt};
use miniflow_base::{Entity, Vec2};

/// The largest size of a coordinate, speed or factor that a body takes. Sums and products of
/// such numbers stay finite for longer than any game runs.
const LIMIT: f32 = 1e12;

/// One entity's engine columns: where it is, how it moves and how it looks.
///
/// It is a small `Copy` view that lasts as long as the hook that has it. To remember an entity
/// for longer, keep its [`Entity`].
///
/// Setters take effect at once. They refuse a number that is NaN, infinite or beyond ±10¹²:
/// the old value stays.
#[derive(Clone, Copy)]
pub struct Me<'a> {
    #[doc(hidden)]
    pub table: &'a Table,
    #[doc(hidden)]
    pub row: usize,
}

impl Me<'_> {
    /// Whether a body may be given this number.
    #[inline(always)]
    #[doc(hidden)]
    pub fn accepts(number: f32) -> bool {
        number.abs() <= LIMIT
    }

    #[inline(always)]
    pub(crate) fn accepts_vector(vector: Vec2) -> bool {
        Self::accepts(vector.x) & Self::accepts(vector.y)
    }

    /// Always stores, since a branch would keep a hook from vectorising.
    #[inline(always)]
    fn store(cell: &Cell<Vec2>, value: Vec2) {
        let (old, good) = (cell.get(), Self::accepts_vector(value));
        let pick = |new, old| core::hint::select_unpredictable(good, new, old);
        cell.set(Vec2::new(pick(value.x, old.x), pick(value.y, old.y)));
    }

    #[inline]
    #[doc(hidden)]
    pub fn place(self) -> Place {
        Place::new(self.table.index(), self.table.start.row() + self.row)
    }

    /// Whether loops run on it.
    #[inline]
    #[doc(hidden)]
    pub fn is_in_play(self) -> bool {
        self.row < self.table.active
    }

    /// The handle, which can be kept.
    #[inline]
    pub fn entity(self) -> Entity {
        self.table.core.entity[self.row].get()
    }

    /// The centre of the body, in pixels.
    #[inline]
    pub fn position(self) -> Vec2 {
        self.table.core.position[self.row].get()
    }

    /// Puts the body somewhere, whatever is in the way. Its children follow.
    #[inline]
    pub fn set_position(self, position: Vec2) {
        // A position is mostly made from the old one. This form then vectorises as well as `store`
        // does, and elsewhere it spares the write its wait for the test.
        let old = self.position();
        self.table.core.position[self.row].set(if Self::accepts_vector(position) {
            position
        } else {
            core::hint::cold_path();
            old
        });
        self.table.rest.index.note_move();
    }

    /// As [`set_position`](Self::set_position), and the sprite is never drawn on the way there.
    pub fn teleport(self, position: Vec2) {
        self.set_position(position);
        self.table.rest.look.previous.set(self.row, None);
        self.forget_motion();
    }

    /// In pixels a second.
    #[inline]
    pub fn velocity(self) -> Vec2 {
        self.table.core.velocity[self.row].get()
    }

    /// Sets the velocity, in pixels a second.
    #[inline]
    pub fn set_velocity(self, velocity: Vec2) {
        Self::store(&self.table.core.velocity[self.row], velocity);
    }

    /// In pixels a second, each second.
    #[inline]
    pub fn acceleration(self) -> Vec2 {
        self.table.core.acceleration[self.row].get()
    }

    /// Sets the acceleration, which holds until it is set again.
    #[inline]
    pub fn set_acceleration(self, acceleration: Vec2) {
        Self::store(&self.table.core.acceleration[self.row], acceleration);
    }

    /// How far the sprite is turned, in radians, clockwise.
    #[inline]
    pub fn rotation(self) -> f32 {
        self.table.rest.look.rotation.get(self.row)
    }

    /// Turns the sprite. The collider never turns.
    #[inline]
    pub fn set_rotation(self, radians: f32) {
        if Self::accepts(radians) {
            self.table.rest.look.rotation.set(self.row, radians);
        }
    }

    /// The size of sprite and collider, as factors. It starts at (1, 1).
    #[inline]
    pub fn scale(self) -> Vec2 {
        self.table.rest.look.scale.get(self.row)
    }

    /// Scales sprite and collider together.
    #[inline]
    pub fn set_scale(self, scale: Vec2) {
        if Self::accepts_vector(scale) {
            if scale.abs() != self.scale().abs() {
                self.table.rest.index.invalidate();
            }
            self.table.rest.look.scale.set(self.row, scale);
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn has_status(self, bits: u8) -> bool {
        self.table.core.status[self.row].get() & bits != 0
    }

    #[inline]
    #[doc(hidden)]
    pub fn set_status(self, bit: u8, on: bool) {
        let cell = &self.table.core.status[self.row];
        if (cell.get() & bit != 0) != on {
            cell.set(cell.get() ^ bit);
            self.table.rest.status_changed.set(true);
        }
    }

    /// Destroys the entity and its children. It leaves play when the running loop ends, and its
    /// handle finds it until the dead are removed, near the end of the tick.
    #[inline]
    pub fn destroy(self) {
        self.set_status(status::DESTROYED, true);
    }

    /// Whether the entity has been destroyed in this tick.
    #[inline]
    pub fn is_destroyed(self) -> bool {
        self.has_status(status::DESTROYED)
    }

    /// Whether the entity and all its ancestors are enabled.
    #[inline]
    pub fn is_enabled(self) -> bool {
        !self.has_status(status::DISABLED | status::PARENT_DISABLED)
    }

    /// From the end of the running loop, a disabled entity and its children are not updated,
    /// moved, hit or drawn. They keep their state, and their handles still find them.
    #[inline]
    pub fn set_enabled(self, enabled: bool) {
        self.set_status(status::DISABLED, !enabled);
    }
}

impl From<Me<'_>> for Entity {
    #[inline]
    fn from(me: Me<'_>) -> Self {
        me.entity()
    }
}

impl fmt::Debug for Me<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.entity(), self.position())
    }
}
