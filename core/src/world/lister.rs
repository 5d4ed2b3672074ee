//! Lists the entities that are in view.
//!
//! Rows go in runs that fit the first-level cache. A run is culled by its positions, each of its
//! instances starts as that of the class, and only the columns that vary are then laid over these.

use super::trends::TableTrends;
use crate::frame::{Catalogs, Depth, Entities, Instance, MaterialTable};
use crate::sprite::Sprites;
use crate::table::{Shown, Slots, Table};
use crate::visuals::SceneVisuals;
use crate::{Bounds, Me, Motion, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

const RUN: usize = 128;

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

pub(super) struct Lister<'a> {
    pub(super) entities: &'a mut Entities,
    pub(super) ages: &'a mut Vec<u32>,
    pub(super) materials: &'a mut MaterialTable,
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

impl Lister<'_> {
    pub(super) fn add(&mut self, rows: Rows) {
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
        for start in (0..table.active).step_by(RUN) {
            let run = start..table.active.min(start + RUN);
            let positions = &table.core.position[run.clone()];
            let is_inside = |seen: &Bounds| {
                positions.iter().fold(true, |all, at| all & seen.contains(at.get()))
            };
            if self.seen.iter().any(is_inside) && are_all_drawn(table, run.clone()) {
                self.fill(rows, run);
                continue;
            }
            let (mut visible, mut count) = ([0; RUN], 0);
            for row in run {
                let me = table.row(row);
                let path = ends(me.position(), rows.travels[row], self.motion);
                visible[count] = row;
                count += usize::from(match shared_reach {
                    Some(reach) => reach.is_some_and(|reach| self.sees(path, reach)),
                    None => {
                        self.may_see(me, path)
                            && self.reach(me).is_some_and(|reach| self.sees(path, reach))
                    }
                });
            }
            if count > 0 {
                self.fill(rows, visible[..count].iter().copied());
            }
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

    /// Adds up to a run of rows, all of which are drawn.
    #[inline(never)]
    fn fill(
        &mut self,
        Rows { table, travels, trends }: Rows,
        rows: impl ExactSizeIterator<Item = usize> + Clone,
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

        let Entities { instances, distances, feet, .. } = &mut *self.entities;
        let start = instances.len();
        instances.resize(start + rows.len(), template);
        let added = &mut instances[start..];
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
        if self.visuals.has_entities() {
            for (instance, row) in added.iter_mut().zip(rows.clone()) {
                let number = self.visuals.material_of(
                    handles[row].get(),
                    now,
                    self.materials,
                    self.catalogs,
                );
                *instance = instance.with_material(number);
            }
        }

        match look.z.varied() {
            Some(column) => distances.extend(rows.clone().map(|row| column[row].get())),
            None => distances.resize(start + rows.len(), look.z.default_value()),
        }
        let height = first.size().y;
        let is_one_foot = table.has_uniform_size()
            && look.style.varied().is_none()
            && (height > 0.0
                || sizes.iter().fold(true, |all, size| all & (size.y == first_size.y)));
        if is_one_foot {
            let foot = foot(first, height, first_size);
            feet.extend(rows.clone().map(|row| positions[row].get().y + foot));
        } else {
            let own = |(me, size): (Me, Vec2)| me.position().y + foot(me, me.size().y, size);
            feet.extend(rows.clone().map(|row| table.row(row)).zip(sizes).map(own));
        }
        let slots = self.slots;
        self.ages.extend(rows.map(|row| slots.age(handles[row].get())));
    }
}

fn are_all_drawn(table: &Table, run: Range<usize>) -> bool {
    fn all<T: Copy>(rows: Option<&[Cell<T>]>, run: Range<usize>, test: impl Fn(T) -> bool) -> bool {
        rows.is_none_or(|rows| rows[run].iter().fold(true, |all, row| all & test(row.get())))
    }
    let look = &table.rest.look;
    all(look.shown.varied(), run.clone(), |shown| !matches!(shown, Shown::Nothing))
        && all(look.style.varied(), run, |style| !style.hidden)
}
