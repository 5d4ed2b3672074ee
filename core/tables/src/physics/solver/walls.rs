//! Finds the walls that bodies with contacts may be pushed into.

use super::nodes::Node;
use crate::physics::body::shared_collider;
use crate::physics::ledge::Blocked;
use crate::physics::plan::StepInput;
use crate::physics::shape::{Hull, Plane};
use crate::physics::walls::Part;
use crate::table::{Me, Place};
use alloc::vec::Vec;
use miniflow_base::{Vec2, math::max};

/// How far around a body walls are looked for that others may push it into, in pixels.
const WALL_PROBE: f32 = 1.0;
/// About 2.6°. Walls whose normals are closer than this share one constraint.
const SAME_WALL_COSINE: f32 = 0.999;

pub(super) struct WallContact {
    pub(super) node: u32,
    pub(super) plane: Plane,
    pub(super) part: Part,
}

/// Adds the walls of some nodes of one table, which are numbered from `first`.
#[inline(never)]
pub(super) fn find(
    input: &StepInput,
    (first, places): (usize, &[Place]),
    (nodes, velocities): (&[Node], &[Vec2]),
    found: &mut Vec<WallContact>,
) {
    let StepInput { walls, context, .. } = *input;
    let has_only_edge = walls.has_only_edge();
    if has_only_edge && walls.edge().is_none() {
        return;
    }
    let open = walls.edge().filter(|_| has_only_edge);
    let table = &input.tables[places[0].table()];
    let shared = shared_collider(table).map(|(_, hull)| hull);
    for (index, (place, velocity)) in places.iter().zip(velocities).enumerate() {
        let (me, travel) = (table.row(place.row()), *velocity * context.dt);
        let hull = shared.unwrap_or_else(|| me.hull());
        let area = hull.swept(me.position(), travel).grow(WALL_PROBE);
        if !open.is_some_and(|edge| edge.encloses(area))
            && nodes[index].is_dynamic()
            && me.columns().collider.get(me.row).hits_walls()
            && walls.may_be_in(area)
        {
            probe(input, (me, (first + index) as u32), travel, found);
        }
    }
}

/// Adds the wall in a body's way and those right beside it. Casts find them, since they alone see
/// a row of tiles as one surface.
#[inline(never)]
fn probe(input: &StepInput, (me, node): (Me, u32), travel: Vec2, found: &mut Vec<WallContact>) {
    let StepInput { walls, context, .. } = *input;
    let (hull, first) = (me.hull(), found.len());
    let [down, left, right, up] =
        [Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT, Vec2::UP].map(|way| way * WALL_PROBE);
    for way in [travel, down, left, right, up] {
        let cast = walls.cast(hull, me.position(), way);
        let Some(mut plane) = cast.hit.filter(|_| !cast.is_embedded).map(|it| it.plane) else {
            continue;
        };
        if blocked_at(me, hull, plane, cast.part).bypass(walls, travel, context).is_some() {
            continue;
        }
        if me.columns().collider.get(me.row).walker && context.is_ground(plane.normal) {
            plane = Plane { normal: context.up, gap: plane.gap / plane.normal.dot(context.up) };
        }
        if found[first..].iter().all(|it| it.plane.normal.dot(plane.normal) < SAME_WALL_COSINE) {
            found.push(WallContact { node, plane, part: cast.part });
        }
    }
}

/// A body as it will be when it has closed its gap to a wall.
#[inline]
fn blocked_at(me: Me, hull: Hull, Plane { normal, gap }: Plane, part: Part) -> Blocked {
    let assists = me.columns().motion.get(me.row).assists.0;
    let position = me.position() - normal * max(gap, 0.0);
    Blocked { hull, position, normal, part, assists, is_on_ground: me.is_on_ground() }
}
