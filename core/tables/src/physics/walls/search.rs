//! Finding the walls near a place, or along a move.

use super::Walls;
use super::part::{Form, Part, boxes_overlap, holds};
use crate::physics::shape::{Hit, Hull, Plane, skin};
use alloc::vec::Vec;
use miniflow_base::{
    Bounds, Vec2,
    math::{self, Segment, TAU, max, min},
};
use miniflow_frame::frame::Occluder;

/// The longest stretch of a move, in pixels, whose tiles are searched at once.
const STRIDE: f32 = 64.0;
/// The least extent of a body, in skins. A smaller one could slip between two walls' skins.
pub(in crate::physics) const MIN_EXTENT: f32 = 4.0;
/// The depth, in skins, beyond which a body is in a wall rather than pressed against it.
const EMBEDDED_DEPTH: f32 = 16.0;

/// What a search finds.
#[derive(Clone, Copy)]
enum Found {
    Part(Part),
    /// The point that the search was given is inside a polygon that blocks from all sides.
    Inside,
}

/// What a move runs into.
#[derive(Default)]
pub(in crate::physics) struct Cast {
    pub(in crate::physics) hit: Option<Hit>,
    /// What the hit is on.
    pub(in crate::physics) part: Part,
    /// Whether it starts deep in a wall.
    pub(in crate::physics) is_embedded: bool,
}

/// Passes on `parts[index]`, which is `offset` from where it is stored.
#[inline]
fn report(
    (parts, index): (&[Part], usize),
    (offset, one_way): (Vec2, bool),
    point: Vec2,
    visit: &mut impl FnMut(Found),
) {
    let part = Part { one_way: one_way | parts[index].one_way, ..parts[index].moved(offset) };
    if !matches!(part.form, Form::Inside(_)) {
        visit(Found::Part(part));
    } else if !part.one_way && holds(parts, index, point - offset) {
        visit(Found::Inside);
    }
}

impl Walls {
    /// Whether there is nothing but the edge, if that.
    #[inline]
    pub(in crate::physics) fn has_only_edge(&self) -> bool {
        self.layers.is_empty()
            && self.state.added.parts.is_empty()
            && self.map.as_ref().is_none_or(|map| map.objects.walls.parts.is_empty())
    }

    /// Searches all but the tiles.
    #[inline]
    fn search_outlines(&self, area: Bounds, point: Vec2, visit: &mut impl FnMut(Found)) {
        let (state, as_stored) = (&self.state, (Vec2::ZERO, false));
        if let Some(edge) = state.edge.filter(|edge| !edge.encloses(area)) {
            let beyond = outside(edge).into_iter().filter(|side| boxes_overlap(*side, area));
            beyond.for_each(|side| visit(Found::Part(Part::rect(side))));
        }
        state
            .added
            .search(area, |index| report((&state.added.parts, index), as_stored, point, visit));
        let Some(objects) = self.map.as_ref().map(|map| &map.objects) else { return };
        objects.walls.search(area, |index| {
            let id = objects.walls.parts[index].owner;
            let is_open = state.open_objects.binary_search(&id).is_ok()
                || !state.open_layers.is_empty()
                    && objects.layer(id).is_some_and(|it| state.is_open(it));
            if !is_open {
                report((&objects.walls.parts, index), as_stored, point, visit);
            }
        });
    }

    #[inline]
    fn search_tiles(&self, area: Bounds, point: Vec2, visit: &mut impl FnMut(Found)) {
        let Some(map) = &self.map else { return };
        for layer in self.layers.iter().filter(|it| !self.state.is_open(it.index)) {
            layer.search((&map.level, &map.shapes, &self.state.changes), area, |parts, corner| {
                for (index, part) in parts.iter().enumerate() {
                    if boxes_overlap(part.bounds().moved(corner), area) {
                        report((parts, index), (corner, layer.one_way), point, visit);
                    }
                }
            });
        }
    }

    #[inline]
    fn search(&self, area: Bounds, point: Vec2, mut visit: impl FnMut(Found)) {
        self.search_outlines(area, point, &mut visit);
        self.search_tiles(area, point, &mut visit);
    }

    /// Whether a wall may be in the area. A large one is not searched.
    #[inline]
    pub(in crate::physics) fn may_be_in(&self, area: Bounds) -> bool {
        let mut found = max(area.size().x, area.size().y) > 2.0 * STRIDE;
        if !found {
            self.search(area, area.min, |_| found = true);
        }
        found
    }

    /// The first wall that a body meets on a move.
    pub(in crate::physics) fn cast(&self, hull: Hull, from: Vec2, travel: Vec2) -> Cast {
        let (skin, mut cast) = (skin(from), Cast::default());
        let hull = hull.at_least(skin * MIN_EXTENT);
        let test = |cast: &mut Cast, found| match found {
            Found::Inside => cast.is_embedded = true,
            Found::Part(part) => {
                let hit = part.sweep(hull, from, travel, skin);
                if let Some(hit) = hit.filter(|hit| cast.hit.is_none_or(|it| hit.time < it.time)) {
                    cast.is_embedded |= hit.plane.gap < -skin * EMBEDDED_DEPTH;
                    cast.hit = Some(hit);
                    cast.part = part;
                }
            }
        };
        let area = hull.swept(from, travel).grow(skin);
        self.search_outlines(area, from, &mut |found| test(&mut cast, found));
        let length = max(travel.x.abs(), travel.y.abs());
        if length <= STRIDE {
            self.search_tiles(area, from, &mut |found| test(&mut cast, found));
            return cast;
        }
        let (first, last) = self.clip_to_tiles(hull, from, travel);
        let strides = math::ceil((last - first) * length / STRIDE) as u32;
        for stride in 0..strides {
            let start = first + stride as f32 * STRIDE / length;
            if cast.hit.is_some_and(|hit| hit.time < start) {
                break;
            }
            let area =
                hull.swept(from + travel * start, travel * (STRIDE / length)).grow(1.0 + skin);
            self.search_tiles(area, from, &mut |found| test(&mut cast, found));
        }
        cast
    }

    /// The shares of a move between which it may meet a tile.
    fn clip_to_tiles(&self, hull: Hull, from: Vec2, travel: Vec2) -> (f32, f32) {
        let all = |level| self.layers.iter().map(|it| it.bounds(level)).reduce(Bounds::union);
        let Some(tiles) = self.level().and_then(|level| all(level)) else { return (0.0, 0.0) };
        let margin = hull.extent() + Vec2::ONE;
        let (a, b) = ((tiles.min - margin - from) / travel, (tiles.max + margin - from) / travel);
        let (enter, exit) = (a.min(b), a.max(b));
        (max(max(enter.x, enter.y), 0.0), min(min(exit.x, exit.y), 1.0))
    }

    /// The shortest way out of the wall that a body is deepest in. Its normal is zero if the body
    /// is inside a polygon. One-way walls do not count.
    fn deepest(&self, hull: Hull, position: Vec2) -> Option<Plane> {
        let (skin, mut deepest) = (skin(position), None::<Plane>);
        let hull = hull.at_least(skin * MIN_EXTENT);
        self.search(hull.bounds(position), position, |found| {
            let plane = match found {
                Found::Inside => Plane { normal: Vec2::ZERO, gap: f32::MIN },
                Found::Part(part) if part.one_way => return,
                Found::Part(part) => part.separation(hull, position),
            };
            if plane.gap < deepest.map_or(-skin, |it| it.gap) {
                deepest = Some(plane);
            }
        });
        deepest
    }

    pub(in crate::physics) fn fits(&self, hull: Hull, position: Vec2) -> bool {
        self.deepest(hull, position).is_none()
    }

    pub(in crate::physics) fn holds(&self, point: Vec2) -> bool {
        let mut held = false;
        self.search(Bounds::new(point, point), point, |found| match found {
            Found::Inside => held = true,
            Found::Part(part) => held |= part.form == Form::Rect && !part.one_way,
        });
        held
    }

    /// Where a few pushes out of the walls leave a body, if that is a place where it fits.
    pub(in crate::physics) fn depenetrate(&self, hull: Hull, mut position: Vec2) -> Option<Vec2> {
        /// Two sides of a corner, and one to spare.
        const PUSHES: usize = 3;
        for _ in 0..=PUSHES {
            let Some(plane) = self.deepest(hull, position) else { return Some(position) };
            position -= plane.normal * plane.gap;
        }
        None
    }

    /// The place where a body fits that is nearest to a point, within `reach` pixels of it or of
    /// the edge that it is beyond. It tries rings of growing size, and settles toward the point.
    pub(in crate::physics) fn free_spot(&self, hull: Hull, near: Vec2, reach: f32) -> Option<Vec2> {
        /// Places tried on each ring.
        const SPOKES: u8 = 16;
        /// How much larger each ring is than the last, beyond the first 2 pixels.
        const GROWTH: f32 = 1.15;
        let inside = |edge: Bounds| near.clamp(edge.min + hull.extent(), edge.max - hull.extent());
        let near = self.state.edge.map_or(near, inside);
        let mut best = self.depenetrate(hull, near).filter(|spot| spot.distance(near) <= reach);
        let mut radius = 2.0;
        while radius <= best.map_or(reach, |spot| spot.distance(near)) {
            for spoke in 0..SPOKES {
                let out = Vec2::from_angle(f32::from(spoke) * TAU / f32::from(SPOKES)) * radius;
                if self.fits(hull, near + out) {
                    let stop = self.cast(hull, near + out, -out).hit;
                    let share = stop.map_or(1.0, |it| it.plane.gap / it.plane.normal.dot(out));
                    let spot = near + out * (1.0 - min(max(share, 0.0), 1.0));
                    best =
                        best.filter(|it| it.distance(near) <= spot.distance(near)).or(Some(spot));
                }
            }
            radius = radius * GROWTH + 2.0;
        }
        best
    }

    /// Whether a body overlaps the shape of the level's object with this id.
    pub(in crate::physics) fn object_overlaps(&self, id: u32, hull: Hull, position: Vec2) -> bool {
        let parts = self.map.as_ref().map_or(&[][..], |map| map.objects.outline(id));
        let area = hull.bounds(position);
        parts.iter().enumerate().filter(|(_, part)| boxes_overlap(part.bounds(), area)).any(
            |(index, part)| match part.form {
                Form::Inside(_) => holds(parts, index, position),
                _ => part.separation(hull, position).gap < 0.0,
            },
        )
    }

    /// Adds the walls in an area that block light: all but the edge, and those that are one-way.
    #[doc(hidden)]
    pub fn list_occluders(&self, area: Bounds, list: &mut Vec<Occluder>) {
        self.search(area, area.min, |found| match found {
            Found::Part(part) if !part.one_way && part.bounds().size().length() < FAR => match part
                .form
            {
                Form::Rect => list.push(Occluder::Box(part.bounds())),
                Form::Line => list.extend([[part.a, part.b], [part.b, part.a]].map(Occluder::Side)),
                _ => list.push(Occluder::Side([part.a, part.b])),
            },
            _ => {}
        });
    }

    /// Gives `visit` the sides of the walls in an area, to draw them.
    #[doc(hidden)]
    pub fn outlines(&self, area: Bounds, mut visit: impl FnMut(Segment)) {
        let limit =
            self.state.edge.map(|edge| edge.grow(STRIDE)).filter(|it| boxes_overlap(*it, area));
        self.search(area, area.min, |found| match (found, limit) {
            (Found::Part(part), Some(limit)) if part.bounds().size().x >= FAR => {
                Part::rect(part.bounds().intersection(limit).unwrap_or(limit)).segments(&mut visit);
            }
            (Found::Part(part), _) => part.segments(&mut visit),
            (Found::Inside, _) => {}
        });
    }
}

/// Pixels. Beyond where any body can be put.
const FAR: f32 = 1e15;

/// The four boxes that make up all that is outside one.
fn outside(edge: Bounds) -> [Bounds; 4] {
    let (least, most) = (Vec2::splat(-FAR), Vec2::splat(FAR));
    [
        Bounds::new(least, Vec2::new(edge.min.x, FAR)),
        Bounds::new(least, Vec2::new(FAR, edge.min.y)),
        Bounds::new(Vec2::new(edge.max.x, -FAR), most),
        Bounds::new(Vec2::new(-FAR, edge.max.y), most),
    ]
}
