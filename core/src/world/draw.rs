//! Writes the Frame.

use super::depth_sort::DepthSort;
use super::{Painter, Stage, World};
use crate::frame::{Depth, Entities, Frame, Instance, LevelStyle};
use crate::sprite::Sprites;
use crate::table::{self, Shown, Slots, Table};
use crate::{Bounds, Data, Game, Me, Motion, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;

/// Memory that drawing reuses.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) paths: Paths,
    sort: DepthSort,
}

/// How far each entity in play is drawn moving in the course of the tick, table after table.
#[derive(Default)]
pub(super) struct Paths {
    travel: Vec<Vec2>,
    starts: Vec<usize>,
    motion: Motion,
}

#[inline]
fn ends(at: Vec2, travel: Vec2, motion: Motion) -> [Vec2; 2] {
    match motion {
        Motion::Predict => [at, at + travel],
        Motion::Blend => [at - travel, at],
    }
}

impl Paths {
    fn of(&mut self, me: Me) -> Option<&mut Vec2> {
        me.is_in_play().then(|| &mut self.travel[self.starts[me.table.index()] + me.row])
    }

    /// Where an entity in play is drawn at the start of the tick, and at its end.
    #[inline]
    pub(super) fn ends(&self, me: Me) -> (Vec2, Vec2) {
        ends(me.position(), self.of_table(me.table)[me.row], self.motion).into()
    }

    #[inline]
    fn of_table(&self, table: &Table) -> &[Vec2] {
        &self.travel[self.starts[table.index()]..][..table.active]
    }

    fn find<G: Game>(&mut self, stage: &Stage<G>, still: bool) {
        let (scene, slots) = (&stage.scene, &stage.shared.slots);
        let (contents, delta) = (&scene.contents, scene.time.next().1);
        self.motion = G::CONFIG.motion;
        self.travel.resize(scene.tables.iter().map(|table| table.active).sum(), Vec2::ZERO);
        self.starts.clear();
        let predicts = self.motion == Motion::Predict && delta > 0.0 && !still;
        let prediction = predicts
            .then(|| contents.physics.predict(&scene.tables, slots, &contents.walls, delta));
        let mut start = 0;
        for table in &scene.tables {
            let travels = &mut self.travel[start..start + table.active];
            self.starts.push(start);
            start += table.active;
            match (&prediction, table.rest.look.previous.varied()) {
                (Some(prediction), _) => prediction.travel(table.index(), travels),
                (_, Some(previous)) if !still => {
                    for ((travel, at), previous) in
                        travels.iter_mut().zip(&*table.core.position).zip(previous)
                    {
                        *travel = previous.get().map_or(Vec2::ZERO, |it| at.get() - it);
                    }
                }
                _ => travels.fill(Vec2::ZERO),
            }
        }
        if !predicts {
            return;
        }
        for (owner, step) in contents.tasks.iter().filter_map(|task| task.next_move(&scene.time)) {
            if let Some(travel) =
                table::find(&scene.tables, slots, owner).and_then(|me| self.of(me))
            {
                *travel = step;
            }
        }
        for (child, parent) in contents.hierarchy.pairs(&scene.tables, slots) {
            if let (Some(carried), Some(travel)) = (self.of(parent).copied(), self.of(child)) {
                *travel += carried;
            }
        }
    }
}

/// All about an entity's picture but where it is.
#[derive(Clone, Copy)]
struct Appearance {
    instance: Instance,
    /// Around the position, before rotation.
    area: Bounds,
    /// How far from the position the picture can reach.
    reach: f32,
    z: i16,
    /// From the position down to the foot.
    foot: f32,
}

impl Appearance {
    #[inline]
    fn of(me: Me, sprites: &Sprites, now: u32) -> Option<Self> {
        let look = &me.table.rest.look;
        let (shown, style, scale) = (look.shown.get(me.row), look.style.get(me.row), me.scale());
        let (instance, size) = shown.instance(sprites, now).filter(|_| !style.hidden)?;
        let instance = instance.scaled(scale).with_tint(me.tint()).with_rotation(me.rotation());
        let instance = instance.with_origin(style.origin).with_blend(style.blend);
        let corners = [-style.origin, Vec2::ONE - style.origin].map(|corner| corner * size * scale);
        let area = Bounds::new(corners[0].min(corners[1]), corners[0].max(corners[1]));
        let far = area.min.abs().max(area.max.abs());
        Some(Self {
            instance: instance.flipped(style.flip[0], style.flip[1]),
            area,
            // A tile may be on a layer with parallax, and so be seen from anywhere.
            reach: if matches!(shown, Shown::Tile(..)) { f32::INFINITY } else { far.x + far.y },
            z: me.z(),
            foot: style.foot.unwrap_or(if me.size().y > 0.0 {
                me.size().y * 0.5
            } else {
                area.max.y
            }),
        })
    }
}

/// Where an entity is in the drawing order.
pub(super) fn depth(me: Me, sprites: &Sprites, now: u32) -> Depth {
    let foot = Appearance::of(me, sprites, now).map_or(me.size().y * 0.5, |it| it.foot);
    Depth::new(me.z(), me.position().y + foot)
}

/// An entity's depth, if its picture or collider is at this point.
pub(super) fn depth_at(me: Me, point: Vec2, sprites: &Sprites, now: u32) -> Option<Depth> {
    let local = (point - me.position()).rotate(-me.rotation());
    let on_picture = Appearance::of(me, sprites, now).is_some_and(|it| it.area.contains(local));
    (on_picture || (me.is_visible() && me.bounds().contains(point)))
        .then(|| depth(me, sprites, now))
}

impl Scratch {
    fn add_table(
        &mut self,
        entities: &mut Entities,
        table: &Table,
        slots: &Slots,
        seen: Bounds,
        sprites: &Sprites,
        now: u32,
    ) {
        /// Rows that look alike are tested this many at once, as most are all in view or all out.
        const RUN: usize = 128;
        let (travels, motion) = (self.paths.of_table(table), self.paths.motion);
        let alike = if table.looks_alike() { table.active.max(1) } else { 1 };
        for first in (0..table.active).step_by(alike) {
            let Some(appearance) = Appearance::of(table.row(first), sprites, now) else { continue };
            let Appearance { instance, reach, z, foot, .. } = appearance;
            let seen = seen.grow(reach);
            for start in (first..first + alike).step_by(RUN) {
                let run = start..(start + RUN).min(first + alike);
                let (positions, travels) =
                    (&table.core.position[run.clone()], &travels[run.clone()]);
                let moves = positions.iter().zip(travels);
                let paths = moves.map(move |(at, travel)| ends(at.get(), *travel, motion));
                let feet = positions.iter().map(move |at| at.get().y + foot);
                let ages = table.core.entity[run].iter().map(|entity| slots.age(entity.get()));
                let is_seen = |[from, to]: [Vec2; 2]| seen.contains(from) | seen.contains(to);
                if all_within(seen, positions) {
                    entities.ends.extend(paths);
                    entities.feet.extend(feet);
                    self.sort.ages.extend(ages);
                } else if paths.clone().fold(false, |any, path| any | is_seen(path)) {
                    for ((path, foot), age) in
                        paths.zip(feet).zip(ages).filter(|it| is_seen(it.0.0))
                    {
                        entities.ends.push(path);
                        entities.feet.push(foot);
                        self.sort.ages.push(age);
                    }
                }
            }
            entities.give_look(instance, z);
        }
    }
}

#[inline]
fn all_within(area: Bounds, points: &[Cell<Vec2>]) -> bool {
    points.iter().fold(true, |all, point| all & area.contains(point.get()))
}

impl<G: Game> World<G> {
    /// Writes the picture of the last tick. It changes no state, and a run without a window need
    /// never call it.
    pub fn draw(&mut self, frame: &mut Frame) {
        let mut scratch = core::mem::take(&mut self.scratch);
        let (scene, shared) = (&self.stage.scene, &self.stage.shared);
        let still = self.controls.paused || self.stage.is_loading();
        shared.zones.begin("predict");
        scratch.paths.find(&self.stage, still);
        shared.zones.next("sort");
        let followed = table::find(&scene.tables, &shared.slots, scene.camera.follow);
        frame.clear();
        frame.view = scene
            .camera
            .view(followed.filter(|me| me.is_in_play()).map(|me| scratch.paths.ends(me)));
        (frame.tick, frame.time) = (scene.time.tick(), scene.time.precise_seconds());
        frame.tick_seconds = if still { 0.0 } else { scene.time.next().1 };
        (frame.screen, frame.level_style) = (G::CONFIG.screen, LevelStyle::Play);
        (frame.background, frame.ambient) = (scene.contents.background, scene.contents.ambient);
        frame.sprites.clone_from(&shared.content.sprites);
        frame.fonts.clone_from(&shared.content.fonts);
        frame.level = self.level().cloned();
        frame.changes.copy_from(scene.contents.walls.changes());

        let (view, now) = (frame.view, scene.time.milliseconds());
        let half = G::CONFIG.screen.size() * 0.5 / view.zoom;
        let seen = Bounds::new(view.from.min(view.to) - half, view.from.max(view.to) + half);
        for table in &scene.tables {
            let sprites = &shared.content.sprites;
            scratch.add_table(&mut frame.sorted, table, &shared.slots, seen, sprites, now);
        }
        scratch.sort.finish(&mut frame.sorted);
        shared.zones.next("text, draw hooks and GUI");
        for (entity, text) in scene.contents.texts.iter() {
            let me = table::find(&scene.tables, &shared.slots, entity);
            if let Some(me) = me.filter(|me| me.is_in_play() && me.is_visible()) {
                text.draw(me, scratch.paths.ends(me), seen, &shared.content.fonts, frame);
            }
        }
        if frame.gizmos {
            self.draw_gizmos(&scratch.paths, seen, frame);
        }
        Painter::new(self, &scratch.paths, frame).paint();
        shared.zones.end();
        self.scratch = scratch;
    }
}
