use super::body::{Body, Collider, any_may_match};
use super::index::Candidates;
use super::region::Region;
use super::shape::{Hull, Obstacle, Plane, RoundedBox, skin};
use super::walls::boxes_overlap;
use super::{Contact, Physics, Walls};
use crate::table::Me;
use crate::table::{Slots, Table, find};
use alloc::vec::Vec;
use miniflow_base::{
    Bounds, Entity, Vec2,
    math::{max, min},
};

/// Answers questions about where bodies and walls are now.
///
/// It sees the entities in play that have a shape, whatever pairs are declared. Bodies come class
/// by class, in the order of their rows. `Cx::query` asks the same with filters, and its results
/// leave `cx` free.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    tables: &'a [Table],
    slots: &'a Slots,
    physics: &'a Physics,
    walls: &'a Walls,
}

/// How two bodies overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The shortest way out for the first body, with length 1.
    pub normal: Vec2,
    /// How far that is, in pixels.
    pub depth: f32,
    /// What the boxes around the two have in common.
    pub bounds: Bounds,
}

/// The first thing on a ray, or in the way of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// Where the ray meets it.
    pub point: Vec2,
    /// Which way its surface faces there.
    pub normal: Vec2,
    /// Pixels from the ray's start.
    pub distance: f32,
    /// The body, or `None` for a wall.
    pub entity: Option<Entity>,
}

impl RayHit {
    fn new(from: Vec2, way: Vec2, Plane { normal, gap }: Plane, entity: Option<Entity>) -> Self {
        let share = if gap > 0.0 { min(gap / -normal.dot(way), 1.0) } else { 0.0 };
        Self { point: from + way * share, normal, distance: way.length() * share, entity }
    }
}

fn separation(me: Me, hull: Hull, position: Vec2) -> Plane {
    RoundedBox::of_bodies(me.position() - position, hull, me.hull()).separation()
}

fn has_shape(me: &Me) -> bool {
    me.columns().collider.get(me.row).has_shape()
}

impl<'a> Space<'a> {
    #[inline]
    #[doc(hidden)]
    pub fn new(
        tables: &'a [Table],
        slots: &'a Slots,
        physics: &'a Physics,
        walls: &'a Walls,
    ) -> Self {
        Self { tables, slots, physics, walls }
    }

    /// Every body that has a shape, class by class.
    pub fn bodies(self) -> impl Iterator<Item = Me<'a>> {
        let tables = self
            .tables
            .iter()
            .filter(|it| any_may_match(&it.rest.body.collider, Collider::has_shape));
        let rows = tables.flat_map(|table| (0..table.active).map(|row| table.row(row)));
        rows.filter(|me| me.has_live_shape())
    }

    fn bodies_of(self, region: Region) -> impl Iterator<Item = Me<'a>> {
        self.tables.iter().flat_map(move |table| region.bodies_of(table))
    }

    /// The bodies that hold a point, inside or on their edge.
    pub fn bodies_at(self, point: Vec2) -> impl Iterator<Item = Me<'a>> {
        self.bodies_of(Region::Point(point))
    }

    /// The bodies that overlap a box.
    pub fn bodies_in(self, area: Bounds) -> impl Iterator<Item = Me<'a>> {
        self.bodies_of(Region::Box(area))
    }

    /// The bodies that overlap a circle.
    pub fn bodies_within(self, center: Vec2, radius: f32) -> impl Iterator<Item = Me<'a>> {
        self.bodies_of(Region::Circle(center, radius))
    }

    /// How two entities overlap, if both exist, have a shape and do.
    pub fn overlap(self, first: impl Into<Entity>, second: impl Into<Entity>) -> Option<Overlap> {
        let body = |entity| find(self.tables, self.slots, entity).filter(has_shape);
        let (first, second) = (body(first.into())?, body(second.into())?);
        let Plane { normal, gap } = separation(second, first.hull(), first.position());
        let bounds = first.bounds().intersection(second.bounds())?;
        (gap < 0.0).then_some(Overlap { normal, depth: -gap, bounds })
    }

    /// Whether an entity overlaps the shape of the level's object with this id. An entity that
    /// has no shape counts as its position.
    #[doc(hidden)]
    pub fn overlaps_object(self, me: Me, id: u32) -> bool {
        self.walls.object_overlaps(id, me.hull(), me.position())
    }

    /// The contacts of the last step, pair by pair in the order of their declaration.
    pub fn contacts(self) -> impl Iterator<Item = &'a Contact> {
        self.physics.state.pairs.iter().flat_map(|pair| &pair.contacts)
    }

    /// The contacts of the last step for a pair of collision layers, named as it was declared.
    pub fn layer_contacts(self, active: u8, passive: u8) -> &'a [Contact] {
        self.physics.layer_pair(active, passive).map_or(&[], |pair| self.physics.contacts(pair))
    }

    /// The walls.
    #[inline]
    pub fn walls(self) -> &'a Walls {
        self.walls
    }

    /// Whether a point is in a wall or beyond the edge. One-way walls do not count.
    pub fn is_wall(self, point: Vec2) -> bool {
        point.is_finite() && self.walls.holds(point)
    }

    /// Whether such a body at this position is clear of walls. One-way walls do not count.
    pub fn fits(self, body: Body, position: Vec2) -> bool {
        Me::accepts_vector(position) && self.walls.fits(body.collider.hull(Vec2::ONE), position)
    }

    /// The position nearest to `near` where such a body [fits](Self::fits), within `reach` pixels.
    /// The search thins out with distance, so far away it may pass a tight gap by.
    pub fn free_spot(self, body: Body, near: Vec2, reach: f32) -> Option<Vec2> {
        let hull = body.collider.hull(Vec2::ONE);
        Me::accepts_vector(near).then(|| self.walls.free_spot(hull, near, min(1e6, reach)))?
    }

    /// The first wall on the way from one point to another. One-way walls stop it from above.
    pub fn ray_to_walls(self, from: Vec2, to: Vec2) -> Option<RayHit> {
        if !Me::accepts_vector(from) || !Me::accepts_vector(to) {
            return None;
        }
        let (way, tip) =
            (to - from, Hull::rect(Vec2::splat(skin(from) * super::walls::MIN_EXTENT)));
        let mut cast = self.walls.cast(tip, from, way);
        if cast.is_embedded {
            return Some(RayHit::new(
                from,
                way,
                Plane { normal: -way.normalize(), gap: 0.0 },
                None,
            ));
        }
        // A ray that starts on a surface and leads away from it has not hit it.
        let mut start = from;
        while let Some(hit) = cast.hit.filter(|it| it.time < 0.0 && it.plane.normal.dot(way) >= 0.0)
            && start.distance(from) < tip.extent().x * 4.0
        {
            start -= hit.plane.normal * hit.plane.gap;
            cast = self.walls.cast(tip, start, way);
        }
        let Plane { normal, gap } = cast.hit?.plane;
        let gap = gap + tip.reach(normal) + normal.dot(from - start);
        Some(RayHit::new(from, way, Plane { normal, gap }, None))
    }

    /// The first wall or `wanted` body on the way from one point to another. Bodies that the ray
    /// starts in are passed over, so an entity can look out from its own position.
    pub fn ray(self, from: Vec2, to: Vec2, wanted: impl FnMut(Me<'a>) -> bool) -> Option<RayHit> {
        self.sweep(Hull::default(), [from, to], self.ray_to_walls(from, to), wanted)
    }

    /// A shape cast: the first wall or `wanted` body that such a body would meet on the way from
    /// one position to another. The hit's `point` is where its center then is.
    ///
    /// Bodies that it starts in are passed over, and so are walls if the body
    /// [passes them](Body::blocked_by_walls).
    pub fn cast(
        self,
        body: Body,
        from: Vec2,
        to: Vec2,
        wanted: impl FnMut(Me<'a>) -> bool,
    ) -> Option<RayHit> {
        if !Me::accepts_vector(from) || !Me::accepts_vector(to) {
            return None;
        }
        let (hull, way) = (body.collider.hull(Vec2::ONE), to - from);
        let wall = if body.collider.passes_walls {
            None
        } else if body.collider.has_shape() {
            let cast = self.walls.cast(hull, from, way);
            let inside = cast.is_embedded.then(|| Plane { normal: -way.normalize(), gap: 0.0 });
            inside.or(cast.hit.map(|hit| hit.plane)).map(|it| RayHit::new(from, way, it, None))
        } else {
            self.ray_to_walls(from, to)
        };
        self.sweep(hull, [from, to], wall, wanted)
    }

    /// The first `wanted` body in a hull's way, if that comes before the `first` hit so far.
    fn sweep(
        self,
        hull: Hull,
        [from, to]: [Vec2; 2],
        mut first: Option<RayHit>,
        mut wanted: impl FnMut(Me<'a>) -> bool,
    ) -> Option<RayHit> {
        let (way, extent) = (to - from, hull.extent());
        let area = Bounds::new(from.min(to) - extent, from.max(to) + extent);
        let near = self.tables.iter().flat_map(|table| Candidates::new(table, area));
        for me in near
            .filter(|me| way.is_finite() && boxes_overlap(me.bounds(), area) && me.has_live_shape())
        {
            let obstacle = RoundedBox::of_bodies(me.position() - from, hull, me.hull());
            let hit = obstacle.enter(way, 0.0).filter(|hit| (0.0..=1.0).contains(&hit.time));
            let plane = hit.map(|hit| Plane { gap: max(hit.plane.gap, 0.0), ..hit.plane });
            if let Some(hit) = plane.map(|plane| RayHit::new(from, way, plane, Some(me.entity())))
                && first.is_none_or(|first| hit.distance < first.distance)
                && wanted(me)
            {
                first = Some(hit);
            }
        }
        first
    }

    /// Finds a shortest way over the level's cells that such a body can walk, around walls but not
    /// bodies. Without a level, cells are 16 pixels square.
    ///
    /// It fills `path` with the points to walk to in order, the last being `to` or the nearest
    /// place where the body fits. If there is no way it leaves `path` empty and returns false.
    /// Once `path` and the search have grown large enough, it does not allocate.
    pub fn find_path(self, body: Body, from: Vec2, to: Vec2, path: &mut Vec<Vec2>) -> bool {
        path.clear();
        let (hull, limit) = (body.collider.hull(Vec2::ONE), self.physics.settings().path_cells);
        if Me::accepts_vector(from) && Me::accepts_vector(to) {
            self.physics.paths.borrow_mut().find(self.walls, hull, [from, to], limit, path);
        }
        !path.is_empty()
    }
}
