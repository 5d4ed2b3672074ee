//! Lists the entities that are in view.
//!
//! Rows go in runs that fit the first-level cache. A run is culled by its positions, each of its
//! instances starts as that of the class, and only the columns that vary are then laid over these.
//! All runs are culled before any is written, so each has its place, and workers can share them.

use super::trends::TableTrends;
use crate::frame::{Catalogs, Depth, Entities, Instance, MaterialTable};
use crate::sprite::Sprites;
use crate::table::{Shown, Slots, Table};
use crate::visuals::SceneVisuals;
use crate::workers::Workers;
use crate::{Bounds, Me, Motion, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

const RUN: usize = Workers::RUN;
const _: () = assert!(RUN == u128::BITS as usize);

/// Where an entity is drawn at the start of the tick, and at its end.
#[inline]
pub(super) fn ends(at: Vec2, travel: Vec2, motion: Motion) -> [Vec2; 2] {
    match motion {
        Motion::Predict => [at, at + travel],
        Motion::Blend => [at - travel, at],
    }
}

/// The box of a picture of this size around an entity's position, before rotation.
#[inline(always)]
fn picture_box(me: Me, size: Vec2) -> Bounds {
    let (origin, scale) = (me.table.rest.look.style.get(me.row).origin, me.scale());
    let [a, b] = [-origin, Vec2::ONE - origin].map(|corner| corner * size * scale);
    Bounds::new(a.min(b), a.max(b))
}

/// How far from its position a picture of this size can reach, at any rotation.
#[inline(always)]
fn reach(me: Me, size: Vec2) -> f32 {
    let area = picture_box(me, size);
    let far = area.min.abs().max(area.max.abs());
    far.x + far.y
}

/// The size of an entity's picture, if one is drawn.
#[inline(always)]
fn picture_size(me: Me, sprites: &Sprites, now: u32) -> Option<Vec2> {
    let shown = me.table.rest.look.shown.get(me.row).instance(sprites, now);
    shown.filter(|_| me.is_visible()).map(|(_, size)| size)
}

/// From an entity's position down to where it sorts.
#[inline(always)]
fn foot(me: Me, collider_height: f32, picture_size: Vec2) -> f32 {
    let given = me.table.rest.look.style.get(me.row).foot;
    given.unwrap_or(if collider_height > 0.0 {
        collider_height * 0.5
    } else {
        picture_box(me, picture_size).max.y
    })
}

/// Where an entity is in the drawing order.
pub(super) fn depth(me: Me, sprites: &Sprites, now: u32) -> Depth {
    let height = me.size().y;
    let foot = picture_size(me, sprites, now).map_or(height * 0.5, |size| foot(me, height, size));
    Depth::new(me.z(), me.position().y + foot)
}

/// An entity's depth, if its picture or collider is at this point.
pub(super) fn depth_at(me: Me, point: Vec2, sprites: &Sprites, now: u32) -> Option<Depth> {
    let local = (point - me.position()).rotate(-me.rotation());
    let on_picture =
        picture_size(me, sprites, now).is_some_and(|size| picture_box(me, size).contains(local));
    (on_picture || (me.is_visible() && me.bounds().contains(point)))
        .then(|| depth(me, sprites, now))
}

/// What has been listed so far.
pub(super) struct Listing<'a> {
    /// Beyond `count`, they are those of an earlier frame.
    pub(super) entities: &'a mut Entities,
    pub(super) ages: &'a mut Vec<u32>,
    pub(super) materials: &'a mut MaterialTable,
    /// Scratch: for each run of a table, a bit for each row that is drawn.
    pub(super) masks: &'a mut Vec<u128>,
    pub(super) count: usize,
}

impl Listing<'_> {
    pub(super) fn finish(self) {
        let Entities { instances, distances, feet, .. } = self.entities;
        instances.truncate(self.count);
        distances.truncate(self.count);
        feet.truncate(self.count);
    }
}

/// The places in the frame of some entities.
struct Places<'a> {
    instances: &'a mut [Instance],
    distances: &'a mut [i16],
    feet: &'a mut [f32],
    ages: &'a mut [u32],
}

impl<'a> Places<'a> {
    #[inline]
    fn take(&mut self, count: usize) -> Self {
        Self {
            instances: self.instances.split_off_mut(..count).unwrap_or_default(),
            distances: self.distances.split_off_mut(..count).unwrap_or_default(),
            feet: self.feet.split_off_mut(..count).unwrap_or_default(),
            ages: self.ages.split_off_mut(..count).unwrap_or_default(),
        }
    }
}

/// A part of a list, which grows if it is too short.
fn part<T: Clone>(list: &mut Vec<T>, range: Range<usize>, filler: T) -> &mut [T] {
    list.resize(list.len().max(range.end), filler);
    &mut list[range]
}

fn count_rows(masks: &[u128]) -> usize {
    masks.iter().map(|mask| mask.count_ones() as usize).sum()
}

/// The rows of a run that are drawn.
#[inline(always)]
fn rows_of(first: usize, mut mask: u128) -> impl ExactSizeIterator<Item = usize> {
    (0..mask.count_ones()).map(move |_| {
        let row = first + mask.trailing_zeros() as usize;
        mask &= mask.wrapping_sub(1);
        row
    })
}

pub(super) struct Lister<'a> {
    pub(super) workers: Workers,
    pub(super) visuals: &'a SceneVisuals,
    pub(super) catalogs: Catalogs<'a>,
    pub(super) slots: &'a Slots,
    /// What each camera may show.
    pub(super) seen: &'a [Bounds],
    /// No picture of the catalogue is larger.
    pub(super) largest: Vec2,
    pub(super) motion: Motion,
    pub(super) now: u32,
}

/// One table's rows in play.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) table: &'a Table,
    pub(super) travels: &'a [Vec2],
    pub(super) trends: &'a TableTrends,
}

// SAFETY: only the cells of its table keep it from being `Sync`. Nothing writes them while a frame
// is listed, and reading a column does not make its rows.
#[expect(unsafe_code)]
unsafe impl Sync for Rows<'_> {}

impl Lister<'_> {
    pub(super) fn add(&self, rows: Rows, listing: &mut Listing) {
        let (table, look) = (rows.table, &rows.table.rest.look);
        if table.active == 0
            || (look.shown.varied().is_none() && look.shown.default_value() == Shown::Nothing)
        {
            return;
        }
        let is_one_reach = look.shown.varied().is_none()
            && look.style.varied().is_none()
            && look.scale.varied().is_none()
            && self.visuals.materials.owners().is_empty();
        let shared_reach = is_one_reach.then(|| self.reach(table.row(0)));
        let (rows, workers) = (&rows, self.workers);
        let (masks, runs) = (&mut *listing.masks, workers.task_size(table.active) / RUN);
        let masks = part(masks, 0..table.active.div_ceil(RUN), 0);
        workers.each(workers.ranges(table.active).zip(masks.chunks_mut(runs)), |(range, masks)| {
            for (start, mask) in range.clone().step_by(RUN).zip(masks) {
                *mask = self.cull(rows, start..range.end.min(start + RUN), shared_reach);
            }
        });

        let added = listing.count..listing.count + count_rows(masks);
        listing.count = added.end;
        let Entities { instances, distances, feet, .. } = &mut *listing.entities;
        let mut places = Places {
            instances: part(instances, added.clone(), Instance::rect(Vec2::ZERO, Vec2::ZERO)),
            distances: part(distances, added.clone(), 0),
            feet: part(feet, added.clone(), 0.0),
            ages: part(listing.ages, added.clone(), 0),
        };
        let tasks = workers.ranges(table.active).zip(masks.chunks(runs));
        let tasks = tasks.map(|(range, masks)| (range, masks, places.take(count_rows(masks))));
        workers.each(tasks, |(range, masks, places)| self.write(rows, range, masks, places));

        if self.visuals.has_entities() {
            let drawn = masks.iter().enumerate().flat_map(|(run, mask)| rows_of(run * RUN, *mask));
            for (instance, row) in instances[added].iter_mut().zip(drawn) {
                let entity = table.row(row).entity();
                let number =
                    self.visuals.material_of(entity, self.now, listing.materials, self.catalogs);
                *instance = instance.with_material(number);
            }
        }
    }

    /// A bit for each row of a run that is drawn. `shared_reach` is that of them all, if they have
    /// one.
    #[inline(never)]
    fn cull(&self, rows: &Rows, run: Range<usize>, shared_reach: Option<Option<f32>>) -> u128 {
        let positions = &rows.table.core.position[run.clone()];
        let is_inside =
            |seen: &Bounds| positions.iter().fold(true, |all, at| all & seen.contains(at.get()));
        if self.seen.iter().any(is_inside) && are_all_drawn(rows.table, run.clone()) {
            return u128::MAX >> (RUN - run.len());
        }
        let (mut drawn, travels) = ([0_u8; RUN], &rows.travels[run.clone()]);
        if let Some(reach) = shared_reach {
            for seen in self.seen.iter().filter_map(|seen| Some(seen.grow(reach?))) {
                for (drawn, (at, travel)) in drawn.iter_mut().zip(positions.iter().zip(travels)) {
                    let [from, to] = ends(at.get(), *travel, self.motion);
                    *drawn |= u8::from(seen.contains(from) | seen.contains(to));
                }
            }
        } else {
            for (drawn, (row, travel)) in drawn.iter_mut().zip(run.zip(travels)) {
                let me = rows.table.row(row);
                let path = ends(me.position(), *travel, self.motion);
                let sees = |reach| self.sees(path, reach);
                *drawn = u8::from(self.may_see(me, path) && self.reach(me).is_some_and(sees));
            }
        }
        // The product has the lowest bit of each of eight bytes in its highest byte.
        let bits = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
        let eights = drawn.as_chunks().0;
        u128::from_le_bytes(core::array::from_fn(|byte| (bits(&eights[byte]) >> 56) as u8))
    }

    /// Writes the rows of one task.
    #[inline(never)]
    fn write(&self, rows: &Rows, range: Range<usize>, masks: &[u128], mut places: Places) {
        for (start, &mask) in range.step_by(RUN).zip(masks).filter(|(_, mask)| **mask != 0) {
            let count = mask.count_ones() as usize;
            if mask.trailing_ones() as usize == count {
                self.fill(*rows, start..start + count, places.take(count));
                continue;
            }
            let mut drawn = [0; RUN];
            drawn.iter_mut().zip(rows_of(start, mask)).for_each(|(it, row)| *it = row);
            self.fill(*rows, drawn[..count].iter().copied(), places.take(count));
        }
    }

    #[inline(always)]
    fn sees(&self, [from, to]: [Vec2; 2], reach: f32) -> bool {
        self.seen
            .iter()
            .map(|seen| seen.grow(reach))
            .any(|seen| seen.contains(from) | seen.contains(to))
    }

    /// Rules out a distant sprite without finding its animation's frame.
    #[inline(always)]
    fn may_see(&self, me: Me, path: [Vec2; 2]) -> bool {
        !matches!(me.table.rest.look.shown.get(me.row), Shown::Sprite(..))
            || self.sees(path, reach(me, self.largest) + self.margin(me))
    }

    /// How far from its position an entity may draw, if it draws anything.
    #[inline(always)]
    fn reach(&self, me: Me) -> Option<f32> {
        let size = picture_size(me, self.catalogs.sprites, self.now)?;
        // A tile may be on a layer with parallax, and so be seen from anywhere.
        let is_tile = matches!(me.table.rest.look.shown.get(me.row), Shown::Tile(..));
        Some(if is_tile { f32::INFINITY } else { reach(me, size) + self.margin(me) })
    }

    #[inline(always)]
    fn margin(&self, me: Me) -> f32 {
        let Some(material) = self.visuals.materials.get(me.entity()) else { return 0.0 };
        material.margin_pixels() * me.scale().abs().max(Vec2::ONE).dot(Vec2::ONE)
    }

    /// Writes up to a run of rows, all of which are drawn.
    #[inline(never)]
    fn fill(
        &self,
        Rows { table, travels, trends }: Rows,
        rows: impl ExactSizeIterator<Item = usize> + Clone,
        Places { instances: added, distances, feet, ages }: Places,
    ) {
        let (look, sprites, now, motion) =
            (&table.rest.look, self.catalogs.sprites, self.now, self.motion);
        let (positions, handles) = (&table.core.position[..], &table.core.entity[..]);
        let Some(first) = rows.clone().next().map(|row| table.row(row)) else { return };
        let Some((plain, first_size)) = look.shown.get(first.row).instance(sprites, now) else {
            return;
        };
        let styled = |instance: Instance, row: usize| {
            let style = look.style.get(row);
            instance.with_origin(style.origin).with_style(style.blend, style.flip)
        };
        let template =
            styled(plain, first.row).with_tint(first.tint()).with_rotation(first.rotation());

        added.fill(template);
        for (instance, row) in added.iter_mut().zip(rows.clone()) {
            [instance.from, instance.to] = ends(positions[row].get(), travels[row], motion);
        }
        let mut sizes = [first_size; RUN];
        if let Some(column) = look.shown.varied() {
            for ((instance, size), row) in added.iter_mut().zip(&mut sizes).zip(rows.clone()) {
                if let Some((plain, its_size)) = column[row].get().instance(sprites, now) {
                    instance.set_subject(&plain);
                    *size = its_size;
                }
            }
        }
        if look.style.varied().is_some() {
            added
                .iter_mut()
                .zip(rows.clone())
                .for_each(|(instance, row)| *instance = styled(*instance, row));
        }
        if let Some(column) = look.tint.varied() {
            added
                .iter_mut()
                .zip(rows.clone())
                .for_each(|(instance, row)| instance.tint = column[row].get());
        }
        if !trends.rotations.is_empty() {
            for (instance, trend) in
                added.iter_mut().zip(rows.clone().map(|row| trends.rotations[row]))
            {
                instance.set_turn(trend.value as u16, trend.step);
            }
        }
        if !trends.scales.is_empty() {
            for (instance, [x, y]) in
                added.iter_mut().zip(rows.clone().map(|row| trends.scales[row]))
            {
                *instance = instance.growing(instance.scale * Vec2::new(x.step, y.step));
                instance.scale *= Vec2::new(x.value, y.value);
            }
        }

        match look.z.varied() {
            Some(column) => overwrite(distances, rows.clone().map(|row| column[row].get())),
            None => distances.fill(look.z.default_value()),
        }
        let height = first.size().y;
        let is_one_foot = table.has_uniform_size()
            && look.style.varied().is_none()
            && (height > 0.0
                || sizes.iter().fold(true, |all, size| all & (size.y == first_size.y)));
        if is_one_foot {
            let foot = foot(first, height, first_size);
            overwrite(feet, rows.clone().map(|row| positions[row].get().y + foot));
        } else {
            let own = |(me, size): (Me, Vec2)| me.position().y + foot(me, me.size().y, size);
            overwrite(feet, rows.clone().map(|row| table.row(row)).zip(sizes).map(own));
        }
        let slots = self.slots;
        overwrite(ages, rows.map(|row| slots.age(handles[row].get())));
    }
}

#[inline(always)]
fn overwrite<T>(list: &mut [T], items: impl Iterator<Item = T>) {
    list.iter_mut().zip(items).for_each(|(place, item)| *place = item);
}

fn are_all_drawn(table: &Table, run: Range<usize>) -> bool {
    fn all<T: Copy>(rows: Option<&[Cell<T>]>, run: Range<usize>, test: impl Fn(T) -> bool) -> bool {
        rows.is_none_or(|rows| rows[run].iter().fold(true, |all, row| all & test(row.get())))
    }
    let look = &table.rest.look;
    all(look.shown.varied(), run.clone(), |shown| !matches!(shown, Shown::Nothing))
        && all(look.style.varied(), run, |style| !style.hidden)
}
