//! The puzzle of the Mill: pumps that move water from tank to tank, and cannot be stopped halfway.

use super::ice::FLOOR_Z;
use super::tank::{FOAM, SECONDS_A_UNIT, Tank, WATER};
use crate::{Brush, Cx, Rpg};
use miniflow_core::frame::{Emitter, Instance};
use miniflow_core::prelude::*;

/// Pixels from a tank's side to its pipes. Water leaves on the right, and comes in on the left.
const PIPE_INSET: f32 = 12.0;
/// Pixels between the arrows on a pipe, and how many a second they pass while it runs.
const ARROW_SPACING: f32 = 14.0;
const FLOW_SPEED: f32 = 70.0;
const JET: Emitter = Emitter::BURST
    .count(70)
    .continuous(true)
    .life(0.55)
    .direction(-1.45)
    .spread(0.45)
    .speed([60.0, 105.0])
    .gravity(Vec2::new(0.0, 260.0))
    .drag(0.0)
    .size([3.0, 2.0])
    .color([FOAM, WATER]);

/// It runs until one tank is empty or the other is full. Its pipe is drawn to their southern rims.
#[derive(Clone, Default, Data)]
pub struct Pump {
    /// The name of the tank that it draws from.
    pub from: Name,
    /// The name of the tank that it fills.
    pub to: Name,
    /// Whether it is running.
    pub on: bool,
    seconds_left: f32,
}

impl Class for Pump {
    const BODY: Body = Body::rect(12.0, 10.0).fixed();
    const LOOK: Look = Look::sprite("things/pump:off").origin(Vec2::new(0.5, 19.0 / 24.0));

    fn create(&mut self, me: Me, cx: &mut Cx) {
        cx.walls().add(Wall::rect(me.bounds()));
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.seconds_left = (self.seconds_left - cx.time.delta()).max(0.0);
        self.on = self.seconds_left > 0.0;
        cx.show(me, ("things/pump", if self.on { "on" } else { "off" }));
    }

    fn interact(&mut self, _: Me, _: Me, cx: &mut Cx) {
        let Some((from, to)) = cx.find(&self.from).zip(cx.find(&self.to)) else { return };
        let tanks = cx.get::<Tank>(from).zip(cx.get::<Tank>(to));
        let units = tanks.map_or(0, |(from, to)| from.spare_for(to));
        if units == 0 {
            cx.play("menu_refuse");
            return;
        }
        for (tank, change) in [(from, -(units as i32)), (to, units as i32)] {
            if let Some(tank) = cx.get_mut::<Tank>(tank) {
                tank.level = tank.level.saturating_add_signed(change);
                tank.pours = tank.pours.saturating_add(1);
            }
        }
        self.seconds_left += units as f32 * SECONDS_A_UNIT;
        cx.play("lever");
        cx.play("water");
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let world = brush.world;
        let Some((from, to)) = world.find(&self.from).zip(world.find(&self.to)) else { return };
        let outlet = from.bounds().max + Vec2::new(-PIPE_INSET, -3.0);
        let inlet = Vec2::new(to.bounds().min.x + PIPE_INSET, to.bounds().max.y - 3.0);
        let y = me.position().y;
        let corners = [outlet, Vec2::new(outlet.x, y), Vec2::new(inlet.x, y), inlet];
        let (arrow, seconds) = (brush.picture("things/flow:idle"), world.time().seconds());

        let mut canvas = brush.frame.world(FLOOR_Z + 1);
        let inside = if self.on { WATER } else { Color::hex(0x96603a) };
        for (radius, color) in [(3.5, Color::hex(0x1f1626)), (2.5, inside)] {
            for ends in corners.windows(2) {
                let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
                canvas.rect(Bounds::new(low, high).grow(radius), color);
            }
        }
        let mut along = if self.on { seconds * FLOW_SPEED % ARROW_SPACING } else { 3.0 };
        for ends in corners.windows(2) {
            let (direction, length) = (ends[0].direction_to(ends[1]), ends[0].distance(ends[1]));
            while along < length {
                let arrow = Instance::sprite(arrow, ends[0] + direction * along);
                canvas.draw(arrow.with_rotation(direction.angle()));
                along += ARROW_SPACING;
            }
            along -= length;
        }
        if self.on {
            canvas.particles(&JET, inlet, 1, seconds);
        }
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.entity(&self.from);
        check.entity(&self.to);
    }
}
