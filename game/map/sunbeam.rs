//! The puzzle of the Sett: a beam of daylight, mirrors that turn it, and buds that open in it.

use super::facing::Facing;
use super::grid::{CELL, snap};
use super::ice::FLOOR_Z;
use crate::{Brush, Cx};
use alloc::vec::Vec;
use miniflow_core::frame::{Blend, Emitter, Instance, UNLIT_Z};
use miniflow_core::prelude::*;

const DAYLIGHT: Color = Color::hex(0xfad75e);
const GLARE: Color = Color::hex(0xfbf6ea);
/// From a cell's middle to where the beam is drawn, at the height of a mirror's glass.
const BEAM_OFFSET: Vec2 = Vec2::new(0.0, -4.0);
/// The picture of a mirror stands on its cell.
const STAND_ORIGIN: Vec2 = Vec2::new(0.5, 16.0 / 24.0);
/// Cells that a beam crosses at most, which ends one that would leave the map.
const MOST_CELLS: usize = 128;
const SPARKS: Emitter = Emitter::BURST
    .count(7)
    .continuous(true)
    .life(0.6)
    .speed([6.0, 22.0])
    .gravity(Vec2::ZERO)
    .size([1.5, 0.5])
    .color([GLARE, DAYLIGHT.with_alpha(0.0)]);

/// Daylight that falls through the roof, and is sent along the floor.
#[derive(Clone, Default, Data)]
pub struct Sunbeam {
    /// Which way it sets out.
    pub toward: Facing,
    /// How often a mirror has changed its way, so that a condition can give a hint.
    pub turns: u32,
    /// The middles of the cells that it has reached, from its source on.
    cells: Vec<Vec2>,
}

impl Class for Sunbeam {
    const BODY: Body = Body::rect(12.0, 10.0).fixed();
    const LOOK: Look = Look::sprite("things/reflector:idle").origin(STAND_ORIGIN);

    fn create(&mut self, me: Me, cx: &mut Cx) {
        me.teleport(snap(me.position()));
        cx.walls().add(Wall::rect(me.bounds()));
        self.cells.reserve(MOST_CELLS);
    }

    /// It gains one cell a tick, so that the eye can follow it.
    fn think(&mut self, me: Me, cx: &mut Cx) {
        let (mut at, mut step) = (me.position(), self.toward.vector() * CELL);
        for index in 0..MOST_CELLS {
            at += step;
            if self.cells.get(index) != Some(&at) {
                self.turns = self.turns.saturating_add(u32::from(index < self.cells.len()));
                self.cells.truncate(index);
                self.cells.push(at);
                return;
            }
            let mirror = cx.all::<Mirror>().find(|mirror| mirror.position() == at);
            match mirror.and_then(|mirror| cx.get::<Mirror>(mirror)) {
                Some(mirror) => step = mirror.reflect(step),
                None if cx.space().is_wall(at) => return self.cells.truncate(index + 1),
                None => {}
            }
        }
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let (source, seconds) = (me.position() + BEAM_OFFSET, brush.world.time().seconds());
        let shimmer = 0.2 + 0.04 * math::sin(seconds * 3.0);
        let mut canvas = brush.frame.world(UNLIT_Z + 2);
        for half_width in [5.0, 9.0, 13.0] {
            let top = source + Vec2::new(-14.0, -64.0);
            let side = Vec2::RIGHT * half_width;
            let shaft = [top - side * 0.3, top + side * 0.3, source + side, source - side];
            canvas.polygon(&shaft, DAYLIGHT.with_alpha(shimmer * 0.5));
        }
        // Beneath the mirrors, so that it does not hide how they lie.
        let (mut canvas, mut from) = (brush.frame.world(FLOOR_Z + 1), source);
        for (index, cell) in self.cells.iter().enumerate() {
            let is_last = index + 1 == self.cells.len();
            let to = from.lerp(*cell + BEAM_OFFSET, if is_last { 0.6 } else { 1.0 });
            let along = Vec2::new((to.x - from.x).abs(), (to.y - from.y).abs());
            let across = Vec2::new(along.y, along.x).normalize();
            for (width, color) in [(6.0, DAYLIGHT.with_alpha(shimmer)), (2.0, GLARE)] {
                let piece = Instance::rect(from.lerp(to, 0.5), along + across * width);
                canvas.draw(piece.with_tint(color).with_blend(Blend::Add));
            }
            from = to;
        }
        brush.frame.world(UNLIT_Z + 2).particles(&SPARKS, from, 1, seconds);
        brush.light(Vec2::ZERO, 72.0, DAYLIGHT.with_alpha(0.7));
        for cell in self.cells.iter().skip(1).step_by(2) {
            brush.frame.light(*cell, 40.0, DAYLIGHT.with_alpha(0.35));
        }
    }
}

/// A mirror with two faces, which a use turns by a quarter.
#[derive(Clone, Default, Data)]
pub struct Mirror {
    /// It lies as `/` while this holds, and otherwise as `\`.
    pub on: bool,
}

impl Class for Mirror {
    const BODY: Body = Body::rect(12.0, 10.0).fixed();
    const LOOK: Look = Look::sprite("things/mirror:off").origin(STAND_ORIGIN);
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        me.teleport(snap(me.position()));
        cx.walls().add(Wall::rect(me.bounds()));
        self.think(me, cx);
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        cx.show(me, ("things/mirror", if self.on { "on" } else { "off" }));
    }

    fn interact(&mut self, _: Me, _: Me, cx: &mut Cx) {
        self.on = !self.on;
        cx.play(Sound::effect("lever").pitch(1.5));
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        brush.light(BEAM_OFFSET, 20.0, GLARE.with_alpha(0.6));
    }
}

impl Mirror {
    /// The direction in which light leaves, if it came in this one.
    pub fn reflect(&self, direction: Vec2) -> Vec2 {
        Vec2::new(direction.y, direction.x) * if self.on { -1.0 } else { 1.0 }
    }
}

/// A flower in the floor, which the beam passes over.
#[derive(Clone, Default, Data)]
pub struct Bud {
    /// Whether a beam is on it.
    pub lit: bool,
}

impl Class for Bud {
    const LOOK: Look = Look::sprite("things/bud:shut").origin(Vec2::new(0.5, 0.7)).z(FLOOR_Z);

    fn create(&mut self, me: Me, _: &mut Cx) {
        me.teleport(snap(me.position()));
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let is_on_it = |beam: &Sunbeam| beam.cells.contains(&me.position());
        let lit = cx.all::<Sunbeam>().filter_map(|beam| cx.get(beam)).any(is_on_it);
        if core::mem::replace(&mut self.lit, lit) != lit {
            cx.show(me, ("things/bud", if lit { "open" } else { "shut" }));
            if lit && cx.camera.visible().contains(me.position()) {
                cx.play(Sound::effect("plate").pitch(1.5).volume(0.6));
            }
        }
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        let (radius, opacity) = if self.lit { (44.0, 0.8) } else { (18.0, 0.5) };
        brush.light(Vec2::ZERO, radius, Color::hex(0xf5c09a).with_alpha(opacity));
    }
}
