//! The puzzle of Rime Hall: blocks that slide, plates that they press, and a bell that resets them.

use super::facing::Facing;
use crate::{Cx, Rpg};
use miniflow_core::physics::WallId;
use miniflow_core::prelude::*;

/// The distance from the camera of what lies flat: just under all that stands.
pub const FLOOR_Z: i16 = miniflow_core::frame::DEFAULT_Z + 1;
pub const BELL_TALK: &str = "things.bell";
/// Pixels along a cell.
const CELL: f32 = 16.0;
/// Seconds that a block takes to cross one.
const SLIDE_SECONDS: f32 = 0.09;

/// A block of ice. It slides until something is in its way, or its rink ends.
#[derive(Clone, Default, Data)]
pub struct Block {
    /// The name of a rectangle of the map.
    pub rink: Name,
    home: Vec2,
    /// It is a wall while it rests.
    wall: Option<WallId>,
    slide: Task,
}

impl Class for Block {
    const BODY: Body = Body::rect(14.0, 14.0).fixed();
    const LOOK: Look = Look::sprite("things/ice_block:idle").origin(Vec2::new(0.5, 0.6));

    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.home = ((me.position() / CELL).floor() + Vec2::new(0.5, 0.5)) * CELL;
        me.teleport(self.home);
        self.think(me, cx);
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if self.wall.is_none() && !cx.is_running(self.slide) {
            self.wall = Some(cx.walls().add(Wall::rect(me.bounds())));
        }
    }

    fn interact(&mut self, me: Me, by: Me, cx: &mut Cx) {
        let rink = cx.find(&self.rink).and_then(|rink| cx.object_bounds(rink));
        let Some(rink) = rink.filter(|_| cx.all::<Block>().all(|it| is_resting(it, self, cx)))
        else {
            return;
        };
        let step = Facing::toward(me.position() - by.position()).vector() * CELL;
        let is_free = |cells: &u8| {
            let there = me.position() + step * f32::from(*cells);
            rink.contains(there) && cx.space().fits(Body::rect(8.0, 8.0), there)
        };
        let Some(cells) = (1..u8::MAX).take_while(is_free).last().map(f32::from) else {
            cx.play("menu_refuse");
            return;
        };
        self.remove_wall(cx);
        self.slide =
            cx.start(me, Tween::move_to(me.position() + step * cells, SLIDE_SECONDS * cells));
        cx.play("push");
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.entity(&self.rink);
    }
}

/// `running` is the block whose hook this is, which `cx` does not have.
fn is_resting(block: Me, running: &Block, cx: &Cx) -> bool {
    cx.get::<Block>(block).unwrap_or(running).wall.is_some()
}

impl Block {
    fn remove_wall(&mut self, cx: &mut Cx) {
        cx.cancel(self.slide);
        if let Some(wall) = self.wall.take() {
            cx.walls().remove(wall);
        }
    }
}

/// A plate in the floor.
#[derive(Clone, Default, Data)]
pub struct Plate {
    /// Whether a block rests on it.
    pub down: bool,
}

impl Class for Plate {
    const LOOK: Look = Look::sprite("things/plate:up").z(FLOOR_Z);

    fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
        let is_on_it = |block: Me| block.position().distance(me.position()) < 1.0;
        let rests = |block: Me| cx.get::<Block>(block).is_some_and(|it| it.wall.is_some());
        let down = cx.all::<Block>().any(|block| is_on_it(block) && rests(block));
        if core::mem::replace(&mut self.down, down) != down {
            cx.show(me, ("things/plate", if down { "down" } else { "up" }));
            cx.play("plate");
        }
    }
}

#[derive(Clone, Default, Data)]
pub struct Bell {
    /// It puts back the blocks that have this rink.
    pub rink: Name,
    /// How often, so that its dialogue can give the solution.
    pub rung: u32,
}

impl Class for Bell {
    const BODY: Body = Body::rect(14.0, 14.0).fixed();
    const LOOK: Look = Look::sprite("things/bell:idle");

    fn create(&mut self, me: Me, cx: &mut Cx) {
        cx.walls().add(Wall::rect(me.bounds()));
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        for it in cx.all::<Block>() {
            let own = cx.get::<Block>(it).filter(|block| block.rink == self.rink);
            let Some(mut block) = own.cloned() else { continue };
            block.remove_wall(cx);
            it.teleport(block.home);
            if let Some(kept) = cx.get_mut::<Block>(it) {
                *kept = block;
            }
        }
        self.rung = self.rung.saturating_add(1);
        cx.play("bell");
        cx.talk(BELL_TALK, me);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.entity(&self.rink);
    }
}
