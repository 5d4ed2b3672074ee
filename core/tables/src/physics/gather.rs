//! Lists the colliders of a group from their tables.

use super::body::{Collider, shared_collider};
use super::broad::usual_size;
use super::contact::Group;
use super::meeting::{FLUSH, Solid};
use super::plan::Moves;
use super::sieve::Sieve;
use super::walls::meet;
use crate::table::{Place, Table};
use alloc::vec::Vec;
use core::cell::Cell;
use miniflow_base::{Bounds, Vec2, math::simd, sort::make_room};

/// Where colliders are and how they move.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) tables: &'a [Table],
    pub(super) moves: &'a [Moves],
    /// 1 if the moves are still to be made, and -1 if they have been.
    pub(super) direction: f32,
    /// With gravity, for bodies that block.
    pub(super) down: Vec2,
    pub(super) use_vector: bool,
}

impl Scene<'_> {
    /// At least as many as the group has.
    #[inline]
    pub(super) fn count(self, group: Group) -> usize {
        match group {
            Group::Table(index) => self.tables.get(index).map_or(0, |table| table.active),
            Group::Layer(_) => self.tables.iter().map(|table| table.active).sum(),
        }
    }

    /// Lists the colliders of a group, leaving out most that do not reach into `area`.
    pub(super) fn gather(self, group: Group, area: Option<Bounds>, solids: &mut Vec<Solid>) {
        solids.clear();
        match group {
            Group::Table(index) => self.gather_table(index, None, area, solids),
            Group::Layer(layer) => {
                (0..self.tables.len())
                    .for_each(|it| self.gather_table(it, Some(layer), area, solids));
            }
        }
    }

    /// Lists the colliders of a table that may meet some others, straight from its columns. Returns
    /// `false`, and lists none, unless its rows are many, move, and have one collider.
    pub(super) fn gather_sifted(
        self,
        group: Group,
        others: &[Solid],
        sieve: &mut Sieve,
        solids: &mut Vec<Solid>,
    ) -> bool {
        let Group::Table(index) = group else { return false };
        let (table, travels) = (&self.tables[index], &self.moves[index].travel[..]);
        let Some((collider, hull)) = shared_collider(table) else { return false };
        if collider.layer.is_some() || !Sieve::pays(others.len(), travels.len()) {
            return false;
        }
        let positions = &table.core.position[..travels.len()];
        let at = move |position: &Cell<Vec2>, travel: &Vec2, row| {
            Solid::new(
                collider,
                hull,
                [position.get(), *travel * self.direction],
                Place::new(index, row),
            )
        };
        let solid = |row: usize| at(&positions[row], &travels[row], row);
        let search_size = usual_size(travels.len(), |row| solid(row).bounds());
        let areas = positions
            .iter()
            .zip(travels)
            .map(move |(position, travel)| at(position, travel, 0).bounds());
        let rows = simd::run(
            self.use_vector,
            #[inline(always)]
            || Sieve::sift(sieve, (others, Solid::bounds), areas, search_size),
        );
        solids.clear();
        make_room(solids, rows.len());
        solids.extend(rows.iter().map(|row| solid(*row as usize)));
        true
    }

    fn gather_table(
        self,
        index: usize,
        layer: Option<u8>,
        area: Option<Bounds>,
        solids: &mut Vec<Solid>,
    ) {
        /// Rows that are passed over at once if none of them is near.
        const RUN: usize = 64;
        let (table, travels) = (&self.tables[index], &self.moves[index].travel[..]);
        let (colliders, scales) = (&table.rest.body.collider, &table.rest.look.scale);
        let belongs = |collider: Collider| collider.has_shape() && collider.layer == layer;
        let positions = &table.core.position[..table.active];
        let way = |row: usize| {
            [positions[row].get(), travels.get(row).map_or(Vec2::ZERO, |it| *it * self.direction)]
        };
        if colliders.varied().is_none() && !belongs(colliders.default_value()) {
            return;
        }
        if area.is_none() && layer.is_none() {
            make_room(solids, table.active);
        }
        let Some((collider, hull)) = shared_collider(table) else {
            for row in 0..table.active {
                let collider = colliders.get(row);
                let hull = collider.hull(scales.get(row));
                let solid = Solid::new(collider, hull, way(row), Place::new(index, row));
                if belongs(collider) && area.is_none_or(|area| meet(area, solid.bounds())) {
                    solids.push(solid);
                }
            }
            return;
        };
        let reach = hull.extent() + Vec2::splat(FLUSH);
        let area = area.map(|area| Bounds::new(area.min - reach, area.max + reach));
        for first in (0..table.active).step_by(RUN) {
            let rows = first..table.active.min(first + RUN);
            let (positions, travels) = (&positions[rows.clone()], travels.get(rows.clone()));
            if area.is_none_or(|area| self.any_near(positions, travels, area)) {
                solids.extend(
                    rows.map(|row| Solid::new(collider, hull, way(row), Place::new(index, row))),
                );
            }
        }
    }

    #[inline]
    fn any_near(self, positions: &[Cell<Vec2>], travels: Option<&[Vec2]>, area: Bounds) -> bool {
        let points = positions.iter().map(Cell::get);
        simd::run(
            self.use_vector,
            #[inline(always)]
            || match travels {
                None => points.fold(false, |any, point| any | area.contains(point)),
                Some(travels) => points.zip(travels).fold(false, |any, (from, travel)| {
                    let to = from + *travel * self.direction;
                    any | meet(area, Bounds::new(from.min(to), from.max(to)))
                }),
            },
        )
    }
}
