//! Lists the colliders of a group from their tables.

use super::body::{Collider, shared_collider};
use super::broad::typical_size;
use super::collide::{CONTACT_MARGIN, Proxy};
use super::contact::Group;
use super::occupancy::OccupancyFilter;
use super::plan::Moves;
use super::walls::boxes_overlap;
use crate::table::{Place, Table};
use alloc::vec::Vec;
use core::cell::Cell;
use miniflow_base::{Bounds, Vec2, math::simd, sort::reserve_total};

/// Where colliders are and how they move.
#[derive(Clone, Copy)]
pub(super) struct ProxySource<'a> {
    pub(super) tables: &'a [Table],
    pub(super) moves: &'a [Moves],
    /// For each component that is in a pair, the rows in play that have it.
    pub(super) members: &'a [Vec<Place>],
    /// 1 if the moves are still to be made, and -1 if they have been.
    pub(super) direction: f32,
    /// With gravity, for bodies that block.
    pub(super) down: Vec2,
    pub(super) use_vector: bool,
}

impl ProxySource<'_> {
    /// At least as many as the group has.
    #[inline]
    pub(super) fn count(self, group: Group) -> usize {
        match group {
            Group::Table(index) => self.tables.get(index).map_or(0, |table| table.active),
            Group::Layer(_) => self.tables.iter().map(|table| table.active).sum(),
            Group::Component(id) => self.members.get(id).map_or(0, Vec::len),
        }
    }

    /// Lists the colliders of a group, leaving out most that do not reach into `area`.
    pub(super) fn gather(self, group: Group, area: Option<Bounds>, proxies: &mut Vec<Proxy>) {
        proxies.clear();
        match group {
            Group::Table(index) => self.gather_table(index, None, area, proxies),
            Group::Layer(layer) => {
                (0..self.tables.len())
                    .for_each(|it| self.gather_table(it, Some(layer), area, proxies));
            }
            Group::Component(id) => {
                for &place in self.members.get(id).into_iter().flatten() {
                    let me = self.tables[place.table()].row(place.row());
                    let collider = me.columns().collider.get(me.row);
                    let travel = self.moves[place.table()].travel.get(me.row);
                    let way = [me.position(), travel.map_or(Vec2::ZERO, |it| *it * self.direction)];
                    let proxy = Proxy::new(collider, me.hull(), way, place);
                    if collider.has_shape()
                        && area.is_none_or(|it| boxes_overlap(it, proxy.bounds()))
                    {
                        proxies.push(proxy);
                    }
                }
            }
        }
    }

    /// Lists the colliders of a table that may meet some others, straight from its columns. Returns
    /// `false`, and lists none, unless its rows are many, move, and have one collider.
    pub(super) fn gather_filtered(
        self,
        group: Group,
        others: &[Proxy],
        occupancy: &mut OccupancyFilter,
        proxies: &mut Vec<Proxy>,
    ) -> bool {
        let Group::Table(index) = group else { return false };
        let (table, travels) = (&self.tables[index], &self.moves[index].travel[..]);
        let Some((collider, hull)) = shared_collider(table) else { return false };
        if collider.layer.is_some() || !OccupancyFilter::is_worthwhile(others.len(), travels.len())
        {
            return false;
        }
        let positions = &table.core.position[..travels.len()];
        let at = move |position: &Cell<Vec2>, travel: &Vec2, row| {
            Proxy::new(
                collider,
                hull,
                [position.get(), *travel * self.direction],
                Place::new(index, row),
            )
        };
        let proxy = |row: usize| at(&positions[row], &travels[row], row);
        let search_size = typical_size(travels.len(), |row| proxy(row).bounds());
        let areas = positions
            .iter()
            .zip(travels)
            .map(move |(position, travel)| at(position, travel, 0).bounds());
        let rows = simd::run(
            self.use_vector,
            #[inline(always)]
            || OccupancyFilter::filter(occupancy, (others, Proxy::bounds), areas, search_size),
        );
        proxies.clear();
        reserve_total(proxies, rows.len());
        proxies.extend(rows.iter().map(|row| proxy(*row as usize)));
        true
    }

    fn gather_table(
        self,
        index: usize,
        layer: Option<u8>,
        area: Option<Bounds>,
        proxies: &mut Vec<Proxy>,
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
            reserve_total(proxies, table.active);
        }
        let Some((collider, hull)) = shared_collider(table) else {
            for row in 0..table.active {
                let collider = colliders.get(row);
                let hull = collider.hull(scales.get(row));
                let proxy = Proxy::new(collider, hull, way(row), Place::new(index, row));
                if belongs(collider) && area.is_none_or(|area| boxes_overlap(area, proxy.bounds()))
                {
                    proxies.push(proxy);
                }
            }
            return;
        };
        let reach = hull.extent() + Vec2::splat(CONTACT_MARGIN);
        let area = area.map(|area| Bounds::new(area.min - reach, area.max + reach));
        for first in (0..table.active).step_by(RUN) {
            let rows = first..table.active.min(first + RUN);
            let (positions, travels) = (&positions[rows.clone()], travels.get(rows.clone()));
            if area.is_none_or(|area| self.any_near(positions, travels, area)) {
                proxies.extend(
                    rows.map(|row| Proxy::new(collider, hull, way(row), Place::new(index, row))),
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
                    any | boxes_overlap(area, Bounds::new(from.min(to), from.max(to)))
                }),
            },
        )
    }
}
