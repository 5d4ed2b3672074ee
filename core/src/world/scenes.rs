//! Going from one scene to another.

use super::Simulation;
use crate::level::Level;
use crate::scene::{SceneChange, SceneState, Source};
use crate::table::Place;
use crate::{Error, Game, Request, Scene, Time};
use alloc::sync::Arc;
use core::mem;

/// Changes of scene in a row, and scenes under one another. More means that they form a cycle.
const MAX_SCENES: usize = 256;

impl<G: Game> Simulation<G> {
    pub(super) fn is_loading(&self) -> bool {
        self.shared.awaits_level || self.shared.story.saves.awaited.is_some()
    }

    /// Makes the changes that wait, up to the first that needs a map.
    pub(super) fn change_scenes(&mut self) {
        for _ in 0..MAX_SCENES {
            match self.shared.pending.scene_changes.front() {
                None => return,
                Some(_) if self.shared.story.saves.awaited.is_some() => return,
                Some(SceneChange { covers: true, .. }) if self.covered.len() >= MAX_SCENES => {
                    break;
                }
                Some(SceneChange { to: Source::Map(map), .. }) => {
                    if !mem::replace(&mut self.shared.awaits_level, true) {
                        let path = self.shared.content.map_path(&map.path);
                        self.shared.requests.push(Request::LoadLevel(path));
                    }
                    return;
                }
                Some(_) => {}
            }
            match self.shared.pending.scene_changes.pop_front() {
                Some(SceneChange { to: Source::Code(scene), covers }) => {
                    self.begin_named("a change of scene", "");
                    self.open_scene(covers);
                    G::enter_scene(&scene, self);
                    self.end_cause();
                    self.remove_destroyed();
                }
                _ => {
                    self.begin_named("a change of scene", "");
                    self.resume_covered_scene();
                    self.end_cause();
                }
            }
        }
        self.shared.pending.scene_changes.clear();
        self.shared.warn(Error::new(format_args!(
            "more than {MAX_SCENES} scenes in a row or on top of each other"
        )));
    }

    /// Names the new scene and has it filled.
    pub fn enter<S: Scene<Game = G>>(&mut self, name: &'static str, scene: &S) {
        self.scene.storage.name = name.into();
        self.begin_hook(name, "enter");
        scene.enter(&mut self.cx());
        self.end_cause();
    }

    pub(super) fn provide_level(&mut self, level: Result<Arc<Level>, Error>) -> Result<(), Error> {
        let change = mem::take(&mut self.shared.awaits_level)
            .then(|| self.shared.pending.scene_changes.pop_front());
        let Some(SceneChange { to: Source::Map(map), covers }) = change.flatten() else {
            return Err(Error::new("no level was asked for"));
        };
        self.begin_named("entering", &map.path);
        let result = level.and_then(|level| {
            let before = self.duplicate();
            self.open_scene(covers);
            let result = self.enter_map(&level, &map);
            result.inspect_err(|_| self.copy_from(&before))
        });
        let result = self.finish_save_load(result);
        self.end_cause();
        self.apply_deferred();
        result
    }

    /// Puts an empty scene in this one's place, or over it.
    fn open_scene(&mut self, covers: bool) {
        self.cx().record_visit();
        let time = Time::new(self.scene.time.tick(), self.scene.time.rate());
        let left = mem::replace(&mut self.scene, SceneState::empty(time, &mut self.shared));
        self.leave(left, covers);
    }

    fn resume_covered_scene(&mut self) {
        let Some(mut scene) = self.covered.pop() else {
            return self.shared.warn(Error::new("pop_scene: there is no scene under this one"));
        };
        self.cx().record_visit();
        scene.time.resume(self.scene.time.tick());
        for me in scene.tables.iter().flat_map(|table| table.rows()) {
            self.shared.slots.moved(me.entity(), me.place());
        }
        let left = mem::replace(&mut self.scene, scene);
        self.leave(left, false);
    }

    pub(super) fn leave(&mut self, mut scene: SceneState<G>, keep: bool) {
        self.shared.requests.extend(scene.storage.emitters.0.iter_mut().map(|it| it.leave(keep)));
        self.shared.visuals.begin_scene(self.scene.time.tick());
        let slots = &mut self.shared.slots;
        for table in &scene.tables {
            let entities = table.rows().map(|me| me.entity());
            if keep {
                entities.for_each(|entity| slots.moved(entity, Place::COVERED));
            } else {
                slots.release(entities);
            }
        }
        self.covered.extend(keep.then_some(scene));
    }
}
