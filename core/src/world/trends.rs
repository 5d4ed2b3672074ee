//! How rotations, scales and zooms change in the course of a tick.
//!
//! They have no velocity, so the change is taken from the last frames. That history is no state: the
//! picture of a tick's own moment never depends on it.

use crate::frame::rotation_steps;
use crate::table::Table;
use crate::{Motion, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;

/// One number of one entity or camera.
#[derive(Clone, Copy, Default)]
pub(super) struct Trend<T> {
    pub(super) value: T,
    /// From the tick before.
    change: T,
    /// What is drawn for the length of this tick.
    pub(super) step: T,
}

/// What a frame does with the history.
#[derive(Clone, Copy, Default, PartialEq)]
enum Update {
    /// It is not of the tick before.
    #[default]
    Restart,
    /// It is of this same tick.
    Keep,
    Advance(Motion),
}

trait Number: Copy + Default + PartialOrd {
    fn change_from(self, before: Self) -> Self;
}

impl Number for i16 {
    /// The shorter way round.
    #[inline]
    fn change_from(self, before: Self) -> Self {
        self.wrapping_sub(before)
    }
}

impl Number for f32 {
    /// A scale that changes its sign mirrors the picture at once.
    #[inline]
    fn change_from(self, before: Self) -> Self {
        if self * before < 0.0 { 0.0 } else { self - before }
    }
}

impl Update {
    #[inline(always)]
    fn apply<T: Number>(self, trend: &mut Trend<T>, value: T, is_known: bool) {
        let zero = T::default();
        let (low, high) =
            (|a: T, b: T| if a < b { a } else { b }, |a: T, b: T| if a > b { a } else { b });
        let change = if is_known { value.change_from(trend.value) } else { zero };
        *trend = match self {
            Self::Keep if is_known && change == zero => *trend,
            Self::Restart | Self::Keep => Trend { value, change: zero, step: zero },
            Self::Advance(Motion::Blend) => Trend { value, change, step: change },
            // Only what two ticks agree on goes on, so a sudden turn is not overshot.
            Self::Advance(_) => {
                let step = high(low(change, trend.change), low(high(change, trend.change), zero));
                Trend { value, change, step }
            }
        };
    }
}

/// By row. Each list is empty while all the rows share that number.
#[derive(Default)]
pub(super) struct TableTrends {
    /// Tells whether a row still holds the same entity.
    generations: Vec<u32>,
    pub(super) rotations: Vec<Trend<i16>>,
    pub(super) scales: Vec<[Trend<f32>; 2]>,
}

#[derive(Default)]
pub(super) struct Trends {
    pub(super) tables: Vec<TableTrends>,
    zooms: Vec<Trend<f32>>,
    /// The scene and the tick of the last frame, unless that stood still.
    last: Option<(u64, u64)>,
    update: Update,
}

impl Trends {
    /// `moment` is the number of the scene and the tick, unless time stands still.
    pub(super) fn update(&mut self, tables: &[Table], moment: Option<(u64, u64)>, motion: Motion) {
        self.update = match (core::mem::replace(&mut self.last, moment), moment) {
            (Some(last), Some(now)) if last == now => Update::Keep,
            (Some((scene, tick)), Some(now)) if (scene, tick + 1) == now => Update::Advance(motion),
            _ => Update::Restart,
        };
        self.tables.resize_with(tables.len(), TableTrends::default);
        for (trends, table) in self.tables.iter_mut().zip(tables) {
            match self.update {
                // The usual case gets a loop with no choice in it.
                Update::Advance(Motion::Predict) => {
                    trends.update(table, Update::Advance(Motion::Predict))
                }
                other => trends.update(table, other),
            }
        }
    }

    /// What the zoom of the camera of this number gains in the tick.
    pub(super) fn zoom_step(&mut self, camera: usize, zoom: f32) -> f32 {
        let is_known = camera < self.zooms.len();
        self.zooms.resize(self.zooms.len().max(camera + 1), Trend::default());
        self.update.apply(&mut self.zooms[camera], zoom, is_known);
        self.zooms[camera].step
    }
}

impl TableTrends {
    #[inline(always)]
    fn update(&mut self, table: &Table, update: Update) {
        let (look, count) = (&table.rest.look, table.active);
        let rotations = look.rotation.varied().map_or(&[][..], |rows| &rows[..count]);
        let scales = look.scale.varied().map_or(&[][..], |rows| &rows[..count]);
        let entities = &table.core.entity[..rotations.len().max(scales.len())];
        self.generations.resize(entities.len(), 0);
        // A column that has just begun to vary had its default before.
        let (rotation, scale) =
            (rotation_steps(look.rotation.default_value()) as i16, look.scale.default_value());
        self.rotations.resize(rotations.len(), Trend { value: rotation, ..Trend::default() });
        self.scales.resize(
            scales.len(),
            [scale.x, scale.y].map(|value| Trend { value, ..Trend::default() }),
        );
        if update == Update::Advance(Motion::Blend) {
            // It has been teleported.
            let previous = look.previous.varied().unwrap_or_default();
            self.generations
                .iter_mut()
                .zip(previous)
                .filter(|(_, it)| it.get().is_none())
                .for_each(|(it, _)| *it = 0);
        }
        let known = || {
            self.generations.iter().zip(entities).map(|(old, now)| *old == now.get().generation())
        };
        for ((trend, radians), is_known) in self.rotations.iter_mut().zip(rotations).zip(known()) {
            update.apply(trend, rotation_steps(radians.get()) as i16, is_known);
        }
        for (([x, y], scale), is_known) in
            self.scales.iter_mut().zip(scales.iter().map(Cell::<Vec2>::get)).zip(known())
        {
            update.apply(x, scale.x, is_known);
            update.apply(y, scale.y, is_known);
        }
        self.generations
            .iter_mut()
            .zip(entities)
            .for_each(|(old, now)| *old = now.get().generation());
    }
}
