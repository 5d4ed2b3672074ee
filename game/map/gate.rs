//! Doors, sluices, tangles of roots and gates of ice.

use crate::events::{self, GameEvent};
use crate::ui::sheets::check_tags;
use crate::{Cx, Rpg};
use miniflow_core::physics::WallId;
use miniflow_core::prelude::*;

/// A wall while it is shut. The map's condition, or its dialogue, sets `open`.
#[derive(Clone, Default, Data)]
pub struct Gate {
    /// A sheet with the tags `shut` and `open`.
    pub sheet: Name,
    /// What it says while it is shut.
    pub talk: Name,
    pub open: bool,
    wall: Option<WallId>,
}

impl Class for Gate {
    const BODY: Body = Body::rect(32.0, 28.0).fixed();
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        // One that a save remembers was a wall of another visit's scene.
        self.wall = None;
        self.sync_wall(me, cx);
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if self.open == self.wall.is_some() {
            self.sync_wall(me, cx);
            // One that the map opens as it loads has been open all along.
            if cx.time.seconds() <= cx.time.delta() * 2.0 {
                return;
            }
            cx.play("gate");
            if cx.state.options.shakes {
                cx.camera.shake(1.5, 14);
            }
            // After a talk the notice would come too late, and perhaps on another map.
            if !cx.camera.visible().contains(me.position()) && !cx.is_talking() {
                events::send(cx, GameEvent::GateMovedOffScreen { is_open: self.open });
            }
        }
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        cx.talk(&self.talk, me);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.talk(&self.talk);
        check_tags(check, &self.sheet, &["shut", "open"]);
    }
}

impl Gate {
    fn sync_wall(&mut self, me: Me, cx: &mut Cx) {
        if let Some(wall) = self.wall.take() {
            cx.walls().remove(wall);
        }
        self.wall = (!self.open).then(|| cx.walls().add(Wall::rect(me.bounds())));
        cx.show(me, (&*self.sheet, if self.open { "open" } else { "shut" }));
    }
}
