//! The puzzle of Rime Hall: blocks that slide, plates that they press, and a bell that resets them.

use super::facing::Facing;
use super::grid::{CELL, snap};
use crate::{Brush, Cx, Rpg};
use miniflow_core::frame::{Emitter, Instance};
use miniflow_core::physics::WallId;
use miniflow_core::prelude::*;

/// The distance from the camera of what lies flat: just under all that stands.
pub const FLOOR_Z: i16 = miniflow_core::frame::DEFAULT_Z + 1;
pub const BELL_TALK: &str = "things.bell";
/// Seconds that a block takes to cross a cell.
const SLIDE_SECONDS: f32 = 0.09;
/// Pixels between the studs that lead from a plate to its gate, and how many light up in a second.
const STUD_SPACING: f32 = 8.0;
const STUDS_A_SECOND: f32 = 30.0;
const GLOW: Color = Color::hex(0xfad75e);
const SPRAY: Emitter = Emitter::BURST
    .count(24)
    .continuous(true)
    .life(0.3)
    .area(Vec2::new(12.0, 4.0))
    .speed([15.0, 50.0])
    .size([2.0, 1.0])
    .color([Color::WHITE, Color::WHITE.with_alpha(0.2)]);

/// A block of ice. It slides until something is in its way, or its rink ends.
#[derive(Clone, Default, Data)]
pub struct Block {
    /// The name of its `Rink`.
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
        self.home = snap(me.position());
        me.teleport(self.home);
        self.think(me, cx);
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if self.wall.is_none() && !cx.is_running(self.slide) {
            self.wall = Some(cx.walls().add(Wall::rect(me.bounds())));
        }
    }

    fn interact(&mut self, me: Me, by: Me, cx: &mut Cx) {
        if !self.is_all_at_rest(cx) {
            return;
        }
        let Some(end) = self.slide_end(me, by, cx) else {
            cx.play("menu_refuse");
            return;
        };
        self.remove_wall(cx);
        let cells = end.distance(me.position()) / CELL;
        self.slide = cx.start(me, Tween::move_to(end, SLIDE_SECONDS * cells));
        cx.play("push");
        cx.globals.set("pushed_ice", 1);
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        if self.wall.is_none() {
            let seconds = brush.world.time().seconds();
            brush.here().particles(&SPRAY, Vec2::DOWN * 6.0, 1, seconds);
        }
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.entity(&self.rink);
    }
}

impl Block {
    /// Whether a push would move it now.
    pub(super) fn can_slide(&self, me: Me, by: Me, cx: &Cx) -> bool {
        self.is_all_at_rest(cx) && self.slide_end(me, by, cx).is_some()
    }

    fn is_all_at_rest(&self, cx: &Cx) -> bool {
        // During its own hook, `cx` does not have this block.
        cx.all::<Block>().all(|block| cx.get::<Block>(block).unwrap_or(self).wall.is_some())
    }

    /// Where a push would leave it, unless the next cell is blocked.
    fn slide_end(&self, me: Me, by: Me, cx: &Cx) -> Option<Vec2> {
        let rink = cx.object_bounds(cx.find(&self.rink)?)?;
        let step = Facing::toward(me.position() - by.position()).vector() * CELL;
        let is_free = |at: &Vec2| rink.contains(*at) && cx.space().fits(Body::rect(8.0, 8.0), *at);
        (1..u8::MAX).map(|cells| me.position() + step * f32::from(cells)).take_while(is_free).last()
    }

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
    /// The name of the gate that its studs lead to.
    pub gate: Name,
    /// For how long it has been down.
    seconds: f32,
}

impl Class for Plate {
    const LOOK: Look = Look::sprite("things/plate:up").z(FLOOR_Z);

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.seconds = if self.down { self.seconds + cx.time.delta() } else { 0.0 };
        let is_on_it = |block: Me| block.position().distance(me.position()) < 1.0;
        let rests = |block: Me| cx.get::<Block>(block).is_some_and(|it| it.wall.is_some());
        let down = cx.all::<Block>().any(|block| is_on_it(block) && rests(block));
        if core::mem::replace(&mut self.down, down) != down {
            cx.show(me, ("things/plate", if down { "down" } else { "up" }));
            cx.play("plate");
        }
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let Some(gate) = brush.world.find(&self.gate) else { return };
        let (start, end) = (me.position(), gate.position() + Vec2::DOWN * 16.0);
        let studs = (start.distance(end) / STUD_SPACING) as u32;
        let mut canvas = brush.frame.world(FLOOR_Z + 1);
        for stud in 1..=studs {
            let is_lit = (stud as f32) < self.seconds * STUDS_A_SECOND;
            let at = start.lerp(end, stud as f32 / studs as f32).round();
            let color = if is_lit { GLOW } else { Color::hex(0x2f5a8a) };
            canvas.draw(Instance::rect(at, Vec2::new(2.0, 2.0)).with_tint(color));
        }
        brush.light(Vec2::ZERO, 24.0 + 48.0 * self.seconds.min(1.0), GLOW.with_alpha(0.7));
    }

    fn check(&self, check: &mut Check<Rpg>) {
        if !self.gate.is_empty() {
            check.entity(&self.gate);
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
