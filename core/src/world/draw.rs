//! Writes the Frame.

use super::depth_sort::DepthSort;
use super::lister::{Lister, Listing, Rows, ends};
use super::trends::Trends;
use super::{Painter, Simulation, World};
use crate::frame::{Catalogs, Frame, LevelStyle, Viewport};
use crate::physics::Walls;
use crate::sprite::Sprites;
use crate::table::{self, Table};
use crate::{Bounds, Data, Game, Me, Motion, Vec2};
use alloc::{sync::Arc, vec::Vec};

/// How far beyond what the cameras show a large scene is still predicted in full, in pixels.
const VIEW_MARGIN: f32 = 128.0;

/// Memory that drawing reuses.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) paths: Paths,
    trends: Trends,
    sort: DepthSort,
    /// For the lister.
    masks: Vec<u128>,
    /// What each camera may show.
    seen: Vec<Bounds>,
    /// A catalogue, and a size that none of its pictures exceeds.
    largest: Option<(Arc<Sprites>, Vec2)>,
}

/// How far each entity in play is drawn moving in the course of the tick, table after table.
#[derive(Default)]
pub(super) struct Paths {
    travel: Vec<Vec2>,
    starts: Vec<usize>,
    motion: Motion,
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
        let tweened = || {
            let moves = storage.tasks.iter().filter_map(|task| task.next_move(&scene.time));
            moves
                .filter_map(|(owner, step)| Some((table::find(&scene.tables, slots, owner)?, step)))
        };
        let prediction = predicts.then(|| {
            sim.list_paired_components();
            let seen = scene.cameras().map(|camera| {
                Viewport { area: camera.area(), view: camera.view(None), zoom_step: 0.0 }.seen()
            });
            let view = seen.reduce(Bounds::union).unwrap_or_default().grow(VIEW_MARGIN);
            storage.physics.predict(&scene.tables, slots, &storage.walls, (delta, view), tweened())
        });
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
        for (me, step) in tweened() {
            if let Some(travel) = self.of(me) {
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

impl Scratch {
    fn write_cameras<G: Game>(&mut self, sim: &Simulation<G>, frame: &mut Frame) {
        self.seen.clear();
        for (number, camera) in sim.scene.cameras().enumerate() {
            let followed = table::find(&sim.scene.tables, &sim.shared.slots, camera.follow);
            let way = followed.filter(|me| me.is_in_play()).map(|me| self.paths.ends(me));
            let ahead = (G::CONFIG.motion == Motion::Predict).then_some(frame.tick_seconds);
            let view = camera.view(way.map(|way| camera.way_after(way, ahead)));
            let (area, zoom_step) = (camera.area(), self.trends.zoom_step(number, view.zoom));
            let viewport = Viewport { area, view, zoom_step };
            self.seen.push(viewport.seen());
            if number > 0 {
                frame.more_viewports.push(viewport);
                continue;
            }
            // A hook that changes the frame's screen takes a whole camera along.
            let is_whole = area == Bounds::new(Vec2::ZERO, frame.screen.size());
            (frame.view, frame.view_area, frame.zoom_step) =
                (view, (!is_whole).then_some(area), zoom_step);
        }
    }

    fn write_entities<G: Game>(&mut self, sim: &Simulation<G>, frame: &mut Frame) {
        let (scene, content) = (&sim.scene, &sim.shared.content);
        self.largest.take_if(|(sprites, _)| !Arc::ptr_eq(sprites, &content.sprites));
        let (_, largest) = self.largest.get_or_insert_with(|| {
            let sizes =
                content.sprites.regions().iter().map(|it| it.full_size.map(|side| side as f32));
            (content.sprites.clone(), sizes.map(Vec2::from).fold(Vec2::ZERO, Vec2::max))
        });
        let now = scene.time.milliseconds();
        let mut listing = Listing {
            entities: &mut frame.sorted,
            ages: &mut self.sort.ages,
            materials: &mut frame.materials,
            masks: &mut self.masks,
            count: 0,
        };
        let lister = Lister {
            workers: sim.shared.workers,
            visuals: &scene.storage.visuals,
            catalogs: Catalogs { milliseconds: now.into(), ..content.catalogs() },
            slots: &sim.shared.slots,
            seen: &self.seen,
            largest: *largest,
            motion: G::CONFIG.motion,
            now,
        };
        for (table, trends) in scene.tables.iter().zip(&self.trends.tables) {
            lister.add(Rows { table, travels: self.paths.of_table(table), trends }, &mut listing);
        }
        listing.finish();
        self.sort.finish(&mut frame.sorted);
    }
}

/// Lists the walls that may stand between a light and what a camera shows.
fn write_occluders(walls: &Walls, seen: &[Bounds], frame: &mut Frame) {
    for seen in seen {
        let lights = frame.lights().iter().filter_map(|light| {
            let path = Bounds::new(light.from.min(light.to), light.from.max(light.to));
            let lit = path
                .grow(0.5 * light.scale.x.abs().max(light.scale.y.abs()))
                .intersection(*seen)?;
            Some(lit.union(path))
        });
        if let Some(area) = lights.reduce(Bounds::union).filter(|area| area.size().is_finite()) {
            walls.list_occluders(area, &mut frame.occluders);
        }
    }
}

impl<G: Game> World<G> {
    /// Writes the picture of the last tick. It changes no state, and a run without a window need
    /// never call it.
    pub fn draw(&mut self, frame: &mut Frame) {
        let mut scratch = core::mem::take(&mut self.scratch);
        let (scene, shared) = (&self.sim.scene, &self.sim.shared);
        let (storage, motion) = (&scene.storage, G::CONFIG.motion);
        let still = self.controls.paused || self.sim.is_loading();
        // The last frame's entities are written over, which spares their memory a pass.
        let entities = core::mem::take(&mut frame.sorted);
        frame.clear();
        frame.sorted = entities;
        (frame.tick, frame.time) = (scene.time.tick(), scene.time.precise_seconds());
        frame.tick_seconds = if still { 0.0 } else { scene.time.next().1 };
        frame.exact_share = if motion == Motion::Blend { 1.0 } else { 0.0 };
        (frame.screen, frame.level_style) = (G::CONFIG.screen, LevelStyle::Play);
        (frame.background, frame.ambient) = (storage.background, storage.ambient);
        frame.sprites.clone_from(&shared.content.sprites);
        frame.fonts.clone_from(&shared.content.fonts);
        frame.shaders.clone_from(&shared.content.shaders);
        frame.level = self.level().cloned();
        frame.changes.copy_from(storage.walls.changes());
        shared.visuals.draw(frame, scene.time.rate());
        storage.visuals.draw_layers(frame);

        shared.zones.begin("predict");
        scratch.paths.find(&self.sim, still);
        let is_moving = !still && (motion == Motion::Blend || frame.tick_seconds > 0.0);
        scratch.trends.update(
            &scene.tables,
            is_moving.then_some((frame.scene_number, frame.tick)),
            motion,
        );
        shared.zones.next("sort");
        scratch.write_cameras(&self.sim, frame);
        scratch.write_entities(&self.sim, frame);
        shared.zones.next("text, draw hooks and GUI");
        let seen = scratch.seen.iter().copied().reduce(Bounds::union).unwrap_or_default();
        for (entity, text) in storage.texts.iter() {
            let me = table::find(&scene.tables, &shared.slots, entity);
            if let Some(me) = me.filter(|me| me.is_in_play() && me.is_visible()) {
                text.draw(me, scratch.paths.ends(me), seen, &shared.content.fonts, frame);
            }
        }
        if frame.gizmos {
            self.draw_gizmos(&scratch.paths, seen, frame);
        }
        Painter::new(self, &scratch.paths, frame).paint();
        frame.has_shadows = storage.visuals.has_shadows;
        if frame.has_shadows {
            write_occluders(&storage.walls, &scratch.seen, frame);
        }
        shared.zones.end();
        self.scratch = scratch;
        frame.materials.errors.drain(..).for_each(|error| self.sim.shared.warn(error));
    }
}
