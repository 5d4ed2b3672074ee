//! Enemies that wait on a map.

use super::player::Player;
use crate::combat::Outcome;
use crate::ui::sheets::SPRITE_BASE;
use crate::{Cx, Rpg, battle};
use miniflow_core::prelude::*;

/// Pixels a second. Wren is faster.
const SPEED: f32 = 58.0;
/// It chases Wren while she is within this many pixels of its post.
const AGGRO_RADIUS: f32 = 52.0;
/// Seconds in which she can get away after fleeing.
const DAZE_SECONDS: f32 = 3.0;

/// A party of enemies, shown as the first of them. Touching it starts the fight.
#[derive(Clone, Default, Data)]
pub struct Encounter {
    /// Its id in `encounters.json`.
    pub foes: Name,
    post: Vec2,
    /// The map is, or has just been, covered by its fight.
    is_fighting: bool,
    dazed: f32,
}

impl Class for Encounter {
    const BODY: Body = Body::rect(16.0, 10.0);
    const LOOK: Look = Look::NONE.origin(SPRITE_BASE);
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        let post = cx.object_bounds(me).map_or(me.position(), Bounds::center);
        *self = Self { foes: self.foes.clone(), post, ..Self::default() };
        me.teleport(post);
        let tables = cx.catalog();
        match tables.encounters.find(&self.foes) {
            Ok(party) => {
                if let Some(leader) = party.foes.first().and_then(|id| tables.enemies.get(id)) {
                    cx.show(me, (&*leader.sprite, "idle"));
                }
            }
            Err(error) => {
                cx.warn(error);
                me.destroy();
            }
        }
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if core::mem::take(&mut self.is_fighting) {
            self.dazed = DAZE_SECONDS;
            if cx.state.last_fight == Some(Outcome::Won) {
                me.destroy();
            }
        }
        // They were only tired, and the snow has sent them all to bed.
        if cx.globals.is_on("snowing") {
            me.destroy();
        }
        self.dazed = (self.dazed - cx.time.delta()).max(0.0);
        me.set_tint(Color::WHITE.with_alpha(if self.dazed > 0.0 { 0.5 } else { 1.0 }));

        let is_alert = self.dazed == 0.0 && !cx.is_talking();
        let target = cx.all::<Player>().map(Me::position).find(|&wren| {
            is_alert
                && wren.distance(self.post) < AGGRO_RADIUS
                && cx.space().ray_to_walls(me.position(), wren).is_none()
        });
        let to_goal = target.unwrap_or(self.post) - me.position();
        me.set_velocity((to_goal * 4.0).clamp_length(SPEED));
        me.set_flip(to_goal.x > 1.0, false);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.report(check.catalog().encounters.find(&self.foes));
    }
}

impl Touches<Encounter> for Player {
    fn touch(&mut self, _: Me, encounter: &mut Encounter, _: Me, cx: &mut Cx) {
        if encounter.dazed == 0.0 && !cx.is_talking() {
            encounter.is_fighting |= battle::begin(cx, &encounter.foes);
        }
    }
}
