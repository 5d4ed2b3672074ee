//! Lists the colliders of a group from their tables.

use super::body::{Collider, shared_collider};
use super::broad::typical_size;
use super::collide::{CONTACT_MARGIN, Proxy};
use super::contact::Group;
use super::occupancy::OccupancyFilter;
use super::plan::{Moves, StepInput};
use super::walls::boxes_overlap;
use crate::table::{Place, Table};
use alloc::vec::Vec;
use core::{cell::Cell, ops::Range};
use miniflow_base::{Bounds, Vec2, math::simd, sort::reserve_total};

/// A table of fixed bodies is searched through a grid if it has so many rows for each search, and
/// for a few more.
const ROWS_PER_SEARCH: usize = 64;

/// Where colliders are and how they move.
#[derive(Clone, Copy)]
pub(super) struct ProxySource<'a> {
    pub(super) input: &'a StepInput<'a>,
    pub(super) moves: &'a [Moves],
    /// For each component that is in a pair, the rows in play that have it.
    pub(super) members: &'a [Vec<Place>],
    /// 1 if the moves are still to be made, and -1 if they have been.
    pub(super) direction: f32,
}

impl<'a> ProxySource<'a> {
    /// At least as many as the group has. Ranges of a group count up to this.
    #[inline]
    pub(super) fn count(self, group: Group) -> usize {
        let tables = self.input.tables;
        match group {
            Group::Table(index) => tables.get(index).map_or(0, |table| table.active),
            Group::Layer(_) => tables.iter().map(|table| table.active).sum(),
            Group::Component(id) => self.members.get(id).map_or(0, Vec::len),
        }
    }

    #[inline]
    fn table(self, index: usize) -> (&'a Table, &'a [Vec2]) {
        (&self.input.tables[index], &self.moves[index].travel)
    }

    /// Any row's proxy, and its collider.
    #[inline(always)]
    fn proxy(self, index: usize, row: usize) -> (Proxy, Collider) {
        let (table, travels) = self.table(index);
        let me = table.row(row);
        let collider = me.columns().collider.get(row);
        let way = [me.position(), travels.get(row).map_or(Vec2::ZERO, |it| *it * self.direction)];
        (Proxy::new(collider, me.hull(), way, Place::new(index, row), me.entity()), collider)
    }

    /// A size that most boxes of a table stay under.
    pub(super) fn typical_size(self, index: usize) -> f32 {
        typical_size(self.table(index).0.active, |row| self.proxy(index, row).0.bounds())
    }

    /// Adds the colliders of a range of a group that reach into `area`, and perhaps a few more.
    pub(super) fn gather(
        self,
        (group, range): (Group, Range<usize>),
        area: Option<Bounds>,
        proxies: &mut Vec<Proxy>,
    ) {
        match group {
            Group::Table(index) => self.gather_table((index, range), None, area, proxies),
            Group::Layer(layer) => {
                let mut first = 0;
                for (index, table) in self.input.tables.iter().enumerate() {
                    let [start, end] = [range.start, range.end]
                        .map(|it| it.saturating_sub(first).min(table.active));
                    self.gather_table((index, start..end), Some(layer), area, proxies);
                    first += table.active;
                }
            }
            Group::Component(id) => {
                for place in &self.members[id][range] {
                    let (proxy, collider) = self.proxy(place.table(), place.row());
                    if collider.has_shape()
                        && area.is_none_or(|it| boxes_overlap(it, proxy.bounds()))
                    {
                        proxies.push(proxy);
                    }
                }
            }
        }
    }

    /// Adds the colliders of a group that may meet some others. Returns `false`, and adds none,
    /// unless it is a large table of fixed bodies that have mostly stayed where they were.
    #[inline]
    pub(super) fn gather_resting(
        self,
        group: Group,
        others: &[Proxy],
        proxies: &mut Vec<Proxy>,
    ) -> bool {
        let Group::Table(index) = group else { return false };
        let (table, travels) = self.table(index);
        if !travels.is_empty()
            || table.active < (others.len() + 4) * ROWS_PER_SEARCH
            || !table.rest.body.are_all_fixed()
        {
            return false;
        }
        let areas = others.iter().map(|other| other.bounds().grow(CONTACT_MARGIN));
        let mut resting = table.rest.index.resting();
        let Some(rows) = resting.search((table, table.rest.index.revision()), areas) else {
            return false;
        };
        let all = rows.iter().map(|row| self.proxy(index, *row as usize));
        proxies.extend(all.filter(|(_, it)| it.has_shape() && it.layer.is_none()).map(|it| it.0));
        true
    }

    /// Adds the colliders of some rows that pass a filter, straight from their columns. Returns
    /// `false`, and adds none, unless the rows move and have one collider.
    pub(super) fn gather_filtered(
        self,
        (index, rows): (usize, Range<usize>),
        (occupancy, passed): (&OccupancyFilter, &mut Vec<u32>),
        proxies: &mut Vec<Proxy>,
    ) -> bool {
        let (table, travels) = self.table(index);
        let shared = shared_collider(table).filter(|(it, _)| it.layer.is_none());
        let (Some((collider, hull)), Some(travels)) = (shared, travels.get(rows.clone())) else {
            return false;
        };
        let (positions, entities) =
            (&table.core.position[rows.clone()], &table.core.entity[rows.clone()]);
        let at = move |position: &Cell<Vec2>, travel: &Vec2, place, entity| {
            Proxy::new(collider, hull, [position.get(), *travel * self.direction], place, entity)
        };
        let areas = positions.iter().zip(travels).map(move |(position, travel)| {
            at(position, travel, Default::default(), Default::default()).bounds()
        });
        let passed = simd::run(
            self.input.context.use_vector,
            #[inline(always)]
            || OccupancyFilter::filter(occupancy, areas, passed),
        );
        reserve_total(proxies, passed.len());
        proxies.extend(passed.iter().map(|it| *it as usize).map(|it| {
            at(&positions[it], &travels[it], Place::new(index, rows.start + it), entities[it].get())
        }));
        true
    }

    fn gather_table(
        self,
        (index, rows): (usize, Range<usize>),
        layer: Option<u8>,
        area: Option<Bounds>,
        proxies: &mut Vec<Proxy>,
    ) {
        /// Rows that are passed over at once if none of them is near.
        const RUN: usize = 64;
        const SHORT_RUN: usize = 4;
        let (table, travels) = self.table(index);
        let colliders = &table.rest.body.collider;
        let belongs = |collider: Collider| collider.has_shape() && collider.layer == layer;
        if colliders.varied().is_none() && !belongs(colliders.default_value()) {
            return;
        }
        if area.is_none() && layer.is_none() {
            reserve_total(proxies, proxies.len() + rows.len());
        }
        let is_near = |proxy: &Proxy| area.is_none_or(|area| boxes_overlap(area, proxy.bounds()));
        let Some((collider, hull)) = shared_collider(table) else {
            let all = rows.map(|row| self.proxy(index, row));
            return proxies.extend(all.filter(|it| belongs(it.1) && is_near(&it.0)).map(|it| it.0));
        };
        let (positions, entities) = (&table.core.position[..], &table.core.entity[..]);
        let at = |row: usize, position: &Cell<Vec2>, travel: Vec2, entity: &Cell<_>| {
            Proxy::new(
                collider,
                hull,
                [position.get(), travel],
                Place::new(index, row),
                entity.get(),
            )
        };
        let proxy = |row: usize| {
            let travel = travels.get(row).map_or(Vec2::ZERO, |it| *it * self.direction);
            at(row, &positions[row], travel, &entities[row])
        };
        let Some(area) = area else {
            let Some(travels) = travels.get(rows.clone()) else {
                return proxies.extend(rows.map(proxy));
            };
            let columns = positions[rows.clone()].iter().zip(travels).zip(&entities[rows.clone()]);
            return proxies.extend(columns.zip(rows).map(|(((position, travel), entity), row)| {
                at(row, position, *travel * self.direction, entity)
            }));
        };
        let reach = hull.extent() + Vec2::splat(CONTACT_MARGIN);
        let way = (self.direction, Bounds::new(area.min - reach, area.max + reach));
        for first in rows.clone().step_by(RUN) {
            let run = first..rows.end.min(first + RUN);
            let is_run_near = simd::run(
                self.input.context.use_vector,
                #[inline(always)]
                || any_near(&positions[run.clone()], travels.get(run.clone()), way),
            );
            if is_run_near {
                proxies.reserve(run.len());
                for first in run.clone().step_by(SHORT_RUN) {
                    let rows = first..run.end.min(first + SHORT_RUN);
                    if any_near(&positions[rows.clone()], travels.get(rows.clone()), way) {
                        proxies.extend(rows.map(proxy).filter(is_near));
                    }
                }
            }
        }
    }
}

/// Whether any of some centres passes through an area, with its travel in this direction.
#[inline(always)]
fn any_near(
    positions: &[Cell<Vec2>],
    travels: Option<&[Vec2]>,
    (direction, area): (f32, Bounds),
) -> bool {
    let points = positions.iter().map(Cell::get);
    match travels {
        None => points.fold(false, |any, point| any | area.contains(point)),
        Some(travels) => points.zip(travels).fold(false, |any, (from, travel)| {
            let to = from + *travel * direction;
            any | boxes_overlap(area, Bounds::new(from.min(to), from.max(to)))
        }),
    }
}
