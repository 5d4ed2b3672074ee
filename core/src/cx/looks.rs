//! Choosing what an entity shows.

use crate::sprite::Sprite;
use crate::table::Shown;
use crate::{Cx, Game, Look, Me, SpriteName};

/// Sprites.
impl<G: Game> Cx<'_, G> {
    /// Looks a sprite up. One that is missing is a loud placeholder and one warning.
    pub fn sprite(&mut self, name: impl SpriteName) -> Sprite {
        self.shared.sprite(name)
    }

    /// Has an entity show a sprite or animation. If it shows that already, the animation goes on,
    /// so this can be called every tick.
    pub fn show(&mut self, me: Me, name: impl SpriteName) {
        let sprite = self.sprite(name);
        if !matches!(me.table.rest.look.shown.get(me.row), Shown::Sprite(now, _) if now == sprite) {
            self.show_anew(me, sprite);
        }
    }

    /// As [`show`](Self::show), but always from the first frame.
    pub fn show_anew(&mut self, me: Me, name: impl SpriteName) {
        let shown = Shown::sprite(self.sprite(name), self.time.milliseconds());
        self.set_shown(me, shown);
    }

    fn set_shown(&mut self, me: Me, shown: Shown) {
        me.table.rest.look.shown.set(me.row, shown);
        if let Some(playback) = self.storage.playbacks.0.get_mut(me.entity()) {
            playback.restart_at(0);
        }
    }

    /// Whether an entity's animation has played through once. A still picture always has.
    pub fn is_animation_finished(&self, me: Me) -> bool {
        let Shown::Sprite(sprite, since) = me.table.rest.look.shown.get(me.row) else {
            return true;
        };
        self.content()
            .sprites
            .has_finished(sprite, self.time.milliseconds().wrapping_sub(since).into())
    }

    /// Gives one entity another look than its class's.
    pub fn set_look(&mut self, me: Me, look: Look) {
        let shown = look.shown(|name| self.shared.sprite(name), self.time.milliseconds());
        self.set_shown(me, shown);
        me.set_z(look.z);
        me.set_tint(look.tint);
        me.set_origin(look.origin);
        me.set_blend(look.blend);
    }
}
