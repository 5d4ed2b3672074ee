//! Writes the Frame.

use super::depth_sort::DepthSort;
use super::{Painter, Simulation, World};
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

    fn find<G: Game>(&mut self, sim: &Simulation<G>, still: bool) {
        let (scene, slots) = (&sim.scene, &sim.shared.slots);
        let (storage, delta) = (&scene.storage, scene.time.next().1);
        self.motion = G::CONFIG.motion;
        self.travel.resize(scene.tables.iter().map(|table| table.active).sum(), Vec2::ZERO);
        self.starts.clear();
        let predicts = self.motion == Motion::Predict && delta > 0.0 && !still;
        let prediction =
            predicts.then(|| storage.physics.predict(&scene.tables, slots, &storage.walls, delta));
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
        for (owner, step) in storage.tasks.iter().filter_map(|task| task.next_move(&scene.time)) {
            if let Some(travel) =
                table::find(&scene.tables, slots, owner).and_then(|me| self.of(me))
            {
                *travel = step;
            }
        }
        for (child, parent) in storage.hierarchy.pairs(&scene.tables, slots) {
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
    #[inline(never)]
    fn of(me: Me, sprites: &Sprites, now: u32) -> Option<Self> {
        Self::in_loop(me, sprites, now)
    }

    #[inline(always)]
    fn in_loop(me: Me, sprites: &Sprites, now: u32) -> Option<Self> {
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

/// Lists the entities that are in view.
struct Lister<'a> {
    entities: &'a mut Entities,
    ages: &'a mut Vec<u32>,
    paths: &'a Paths,
    slots: &'a Slots,
    sprites: &'a Sprites,
    seen: Bounds,
    now: u32,
}

impl Lister<'_> {
    fn add(&mut self, table: &Table) {
        if table.active > 1 && table.has_uniform_look() {
            self.add_alike(table);
        } else {
            self.add_varied(table);
        }
    }

    #[inline(always)]
    fn add_if_seen(&mut self, me: Me, travel: Vec2, seen: Bounds, foot: f32) -> bool {
        let [from, to] = ends(me.position(), travel, self.paths.motion);
        let is_seen = seen.contains(from) | seen.contains(to);
        if is_seen {
            self.entities.ends.push([from, to]);
            self.entities.feet.push(me.position().y + foot);
            self.ages.push(self.slots.age(me.entity()));
        }
        is_seen
    }

    fn add_varied(&mut self, table: &Table) {
        for (me, travel) in table.in_play().zip(self.paths.of_table(table)) {
            if let Some(it) = Appearance::in_loop(me, self.sprites, self.now)
                && self.add_if_seen(me, *travel, self.seen.grow(it.reach), it.foot)
            {
                self.entities.give_own_look(it.instance, it.z);
            }
        }
    }

    fn add_alike(&mut self, table: &Table) {
        /// Rows that are tested at once, as most are all in view or all out.
        const RUN: usize = 128;
        let Some(appearance) = Appearance::of(table.row(0), self.sprites, self.now) else { return };
        let Appearance { instance, reach, z, foot, .. } = appearance;
        let (seen, motion, slots) = (self.seen.grow(reach), self.paths.motion, self.slots);
        for (travels, start) in self.paths.of_table(table).chunks(RUN).zip((0..).step_by(RUN)) {
            let run = start..start + travels.len();
            let positions = &table.core.position[run.clone()];
            let moves = positions.iter().zip(travels);
            let paths = moves.map(move |(at, travel)| ends(at.get(), *travel, motion));
            let is_seen = |[from, to]: [Vec2; 2]| seen.contains(from) | seen.contains(to);
            if all_within(seen, positions) {
                self.entities.ends.extend(paths);
                self.entities.feet.extend(positions.iter().map(move |at| at.get().y + foot));
                self.ages.extend(table.core.entity[run].iter().map(|it| slots.age(it.get())));
            } else if paths.fold(false, |any, path| any | is_seen(path)) {
                for (row, travel) in run.zip(travels) {
                    self.add_if_seen(table.row(row), *travel, seen, foot);
                }
            }
        }
        self.entities.give_look(instance, z);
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
        let (scene, shared) = (&self.sim.scene, &self.sim.shared);
        let still = self.controls.paused || self.sim.is_loading();
        shared.zones.begin("predict");
        scratch.paths.find(&self.sim, still);
        shared.zones.next("sort");
        let followed = table::find(&scene.tables, &shared.slots, scene.camera.follow);
        frame.clear();
        frame.view = scene
            .camera
            .view(followed.filter(|me| me.is_in_play()).map(|me| scratch.paths.ends(me)));
        (frame.tick, frame.time) = (scene.time.tick(), scene.time.precise_seconds());
        frame.tick_seconds = if still { 0.0 } else { scene.time.next().1 };
        (frame.screen, frame.level_style) = (G::CONFIG.screen, LevelStyle::Play);
        (frame.background, frame.ambient) = (scene.storage.background, scene.storage.ambient);
        frame.sprites.clone_from(&shared.content.sprites);
        frame.fonts.clone_from(&shared.content.fonts);
        frame.level = self.level().cloned();
        frame.changes.copy_from(scene.storage.walls.changes());

        let (view, now) = (frame.view, scene.time.milliseconds());
        let half = G::CONFIG.screen.size() * 0.5 / view.zoom;
        let seen = Bounds::new(view.from.min(view.to) - half, view.from.max(view.to) + half);
        let (entities, ages, paths) = (&mut frame.sorted, &mut scratch.sort.ages, &scratch.paths);
        let (slots, sprites) = (&shared.slots, &*shared.content.sprites);
        let mut lister = Lister { entities, ages, paths, slots, sprites, seen, now };
        scene.tables.iter().for_each(|table| lister.add(table));
        scratch.sort.finish(&mut frame.sorted);
        shared.zones.next("text, draw hooks and GUI");
        for (entity, text) in scene.storage.texts.iter() {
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
