//! Drops ghost collisions: those with the hidden side or corner of a body that lies flush with
//! another.

use super::{DYNAMIC, Solver, setup::Bodies};
use crate::physics::contact::Impulses;
use crate::physics::ledge::HAIRLINE;
use crate::physics::narrow::row_at;
use crate::physics::settings::StepContext;
use crate::physics::shape::Plane;
use crate::table::Table;
use miniflow_base::{Bounds, Vec2, math::max};

/// The gap of a dropped constraint, which then neither acts nor touches.
const DROPPED: f32 = f32::MAX;
/// Two normals whose cosine is above this belong to one surface.
const SAME_SURFACE: f32 = 0.999_999;

impl Solver {
    /// Each pair of bodies is swept alone, so one that lands at the joint of two others is found
    /// to hit the side of the second, which the first keeps it from reaching.
    #[inline(never)]
    pub(super) fn drop_ghost_contacts(&mut self, tables: &[Table], context: &StepContext) {
        let mut list = core::mem::take(&mut self.against_immovable);
        list.clear();
        list.reserve(self.constraints.len());
        for (constraint, index) in self.constraints.iter().zip(0..) {
            match constraint.nodes.map(|node| self.flags[node as usize] & DYNAMIC != 0) {
                [true, false] => list.push((constraint.nodes[0], index)),
                [false, true] => list.push((constraint.nodes[1], index)),
                _ => {}
            }
        }
        list.sort_unstable();
        for of_node in list.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
            for &(node, index) in of_node {
                for &(_, other) in of_node {
                    self.smooth_joint(node, [index as usize, other as usize], tables, context);
                }
            }
            for &(node, index) in of_node {
                let hides = |&(_, other): &(u32, u32)| {
                    self.is_hidden(node, [index as usize, other as usize], tables, context)
                };
                if of_node.iter().any(hides) {
                    self.drop_constraint(index as usize);
                }
            }
        }
        self.against_immovable = list;
    }

    fn drop_constraint(&mut self, index: usize) {
        let (constraint, state) = (&mut self.constraints[index], &mut self.states[index]);
        constraint.min_speed = f32::MIN;
        constraint.normal_impulse = 0.0;
        constraint.tangent_impulse = 0.0;
        state.gap = DROPPED;
        state.rebound = 0.0;
        state.warm_start = Impulses::default();
    }

    /// Has a circle that would hit the corner at a joint hit the face there instead, once.
    fn smooth_joint(
        &mut self,
        node: u32,
        [index, other]: [usize; 2],
        tables: &[Table],
        context: &StepContext,
    ) {
        let (normal, obstacle) = self.toward(node, index);
        let closing = (self.velocities[obstacle] - self.velocities[node as usize]).dot(normal);
        if closing * context.dt <= self.states[index].gap {
            return;
        }
        let Some(face) = self.plane_over_joint(node, [index, other], tables) else { return };
        if self.toward(node, other).0 == face.normal && self.states[other].gap != DROPPED {
            self.drop_constraint(index);
        } else {
            self.replace_plane(node, index, face, context);
        }
    }

    /// The plane of the face that a constraint's box shares with that of `other`, if the node is a
    /// circle that would hit the corner between the two.
    fn plane_over_joint(
        &self,
        node: u32,
        [index, other]: [usize; 2],
        tables: &[Table],
    ) -> Option<Plane> {
        let (me, (normal, obstacle)) =
            (row_at(tables, self.places[node as usize]), self.toward(node, index));
        let neighbor = self.toward(node, other).1;
        if me.hull().radius == 0.0 || normal.x * normal.y == 0.0 || obstacle == neighbor {
            return None;
        }
        let (own, next) = (self.box_of(node, index, tables)?, self.box_of(node, other, tables)?);
        let reach = |it: Bounds, way: Vec2| {
            max((it.min - me.position()).dot(way), (it.max - me.position()).dot(way))
        };
        let axes = [Vec2::RIGHT * normal.x.signum(), Vec2::DOWN * normal.y.signum()];
        let is_joint = |[face, along]: &[Vec2; 2]| {
            let corner = reach(own, *along);
            (reach(own, *face) - reach(next, *face)).abs() <= HAIRLINE
                && -reach(next, -*along) <= corner + HAIRLINE
                && reach(next, *along) > corner + HAIRLINE
                && (self.velocities[obstacle] - self.velocities[neighbor]).dot(*face) == 0.0
        };
        let [face, _] = [axes, [axes[1], axes[0]]].into_iter().find(is_joint)?;
        Some(Plane { normal: face, gap: -reach(own, face) - me.hull().radius })
    }

    /// The bounds of a constraint's obstacle, if that is an upright box.
    fn box_of(&self, node: u32, index: usize, tables: &[Table]) -> Option<Bounds> {
        match index.checked_sub(self.between_bodies) {
            Some(wall) => self.wall_parts[wall].upright_box(),
            None => {
                let it = row_at(tables, self.places[self.toward(node, index).1]);
                (it.hull().radius == 0.0).then(|| it.bounds())
            }
        }
    }

    /// Sets a constraint up anew, with a plane that faces `node`.
    fn replace_plane(&mut self, node: u32, index: usize, plane: Plane, context: &StepContext) {
        let nodes = self.constraints[index].nodes;
        let [a, b] = nodes.map(|node| self.nodes[node as usize].surface);
        let surface = if index < self.between_bodies { a.against(b) } else { a };
        let normal = if nodes[0] == node { plane.normal } else { -plane.normal };
        let bodies = Bodies { nodes: &self.nodes, velocities: &self.velocities, context };
        (self.constraints[index], self.states[index]) =
            bodies.constraint(nodes, Plane { normal, ..plane }, surface, Impulses::default());
    }

    /// A constraint's normal toward one of its nodes, and its other node.
    fn toward(&self, node: u32, index: usize) -> (Vec2, usize) {
        let constraint = &self.constraints[index];
        let side = usize::from(constraint.nodes[0] == node);
        (constraint.normal * [-1.0, 1.0][side], constraint.nodes[side] as usize)
    }

    /// Whether a constraint would stop a node that another, the `cover`, has stopped already, though
    /// all of its obstacle is behind the cover's plane.
    fn is_hidden(
        &self,
        node: u32,
        [index, cover]: [usize; 2],
        tables: &[Table],
        context: &StepContext,
    ) -> bool {
        let ((normal, obstacle), (plane, covering)) =
            (self.toward(node, index), self.toward(node, cover));
        let travel = |node: usize| self.velocities[node] * context.dt;
        let closing = |other, normal| (travel(other) - travel(node as usize)).dot(normal);
        let stopped = max(closing(covering, plane) - self.states[cover].gap, 0.0);
        if closing(obstacle, normal) - stopped * plane.dot(normal) <= self.states[index].gap
            || self.states[cover].gap == DROPPED
            || normal.dot(plane) > SAME_SURFACE
            || (obstacle == 0 && covering == 0)
            || (travel(obstacle) - travel(covering)).dot(plane) > 0.0
        {
            return false;
        }
        // Where each is nearly behind the other, the one that is farther behind goes.
        let depth = self.depth_behind(node, [index, cover], tables);
        depth >= max(-HAIRLINE, self.depth_behind(node, [cover, index], tables))
    }

    /// How far a constraint's obstacle is behind the plane of another, in pixels.
    fn depth_behind(&self, node: u32, [index, cover]: [usize; 2], tables: &[Table]) -> f32 {
        let (me, plane) = (row_at(tables, self.places[node as usize]), self.toward(node, cover).0);
        let reach = match index.checked_sub(self.between_bodies) {
            Some(wall) => self.wall_parts[wall].reach(me.position(), plane),
            None => {
                let it = row_at(tables, self.places[self.toward(node, index).1]);
                (it.position() - me.position()).dot(plane) + it.hull().reach(plane)
            }
        };
        -reach - me.hull().reach(plane) - self.states[cover].gap
    }
}
