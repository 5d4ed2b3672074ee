//! Puts files that were saved while the game runs in place of the old ones.

use super::PLAYER_NAME;
use crate::level::Level;
use crate::scene::{SceneChange, Source};
use crate::table::Shown;
use crate::{Content, Data, Error, Game, Map, World};
use alloc::{collections::BTreeMap, string::String, sync::Arc};

/// Something that has been read again, for [`World::reload`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reload {
    /// The scene's map. It is entered anew, with the player staying where they are.
    Level(Arc<Level>),
    /// Sprites, dialogue, strings and tables. Entities go on to show the sprites of the same names.
    Content(Arc<Content>),
}

impl<G: Game> World<G> {
    /// Applies what has changed on the disk, and says whether that changed the world. A map that
    /// is not the scene's, or is the same as before, does not.
    ///
    /// # Errors
    /// If the map cannot be entered. The world goes on as it was.
    pub fn reload(&mut self, reload: Reload) -> Result<bool, Error> {
        match reload {
            Reload::Level(level) => self.reload_level(level),
            Reload::Content(content) => {
                self.renumber_sprites(&content);
                self.set_content(content);
                Ok(true)
            }
        }
    }

    fn reload_level(&mut self, level: Arc<Level>) -> Result<bool, Error> {
        let is_news = self.level().is_some_and(|old| old.path() == level.path() && *old != level);
        let sim = &mut self.sim;
        let position = sim.cx().find(PLAYER_NAME).map(|player| player.position());
        let source = sim.scene.storage.map.source().filter(|_| is_news && !sim.is_loading());
        let Some(source) = source else { return Ok(false) };
        let to = Source::Map(Map { position, spot: String::new(), ..source.clone() });
        sim.shared.pending.scene_changes.push_front(SceneChange { to, covers: false });
        sim.shared.awaits_level = true;
        sim.provide_level(Ok(level)).map(|()| true)
    }

    fn renumber_sprites(&mut self, content: &Content) {
        let (old, new) = (&self.sim.shared.content.sprites, &content.sprites);
        let pair = |name: String| Some((old.get(&name)?.state_hash(), new.get(&name)?));
        let renamed: BTreeMap<_, _> = crate::sort::inserted(old.names().filter_map(pair));
        let scenes = self.sim.covered.iter_mut().chain([&mut self.sim.scene]);
        for table in scenes.flat_map(|scene| &mut scene.tables) {
            table.rest.look.shown.update_all(|shown| match shown {
                Shown::Sprite(sprite, since) => {
                    Shown::sprite(*renamed.get(&sprite.state_hash()).unwrap_or(&sprite), since)
                }
                other => other,
            });
        }
    }
}
