//! The Mill's tanks of water, and the rafts that float in them.

use super::ice::FLOOR_Z;
use crate::{Brush, Cx, Rpg};
use miniflow_core::frame::Canvas;
use miniflow_core::physics::WallId;
use miniflow_core::prelude::*;

/// Seconds in which the water rises or falls by one unit.
pub const SECONDS_A_UNIT: f32 = 0.3;
/// Pixels by which it then has moved: one course of the tank's bricks.
const UNIT_HEIGHT: f32 = 5.0;
const RAFT_WIDTH: f32 = 32.0;
const RIM_WIDTH: f32 = 2.0;
const NUMERALS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

const INK: Color = Color::hex(0x1f1626);
const MUD: Color = Color::hex(0x3a2f47);
const BRICK: Color = Color::hex(0x5b566e);
const STONE: Color = Color::hex(0xbdbcc8);
const DARK_WOOD: Color = Color::hex(0x43262b);
const WOOD: Color = Color::hex(0x96603a);
const LIGHT_WOOD: Color = Color::hex(0xc48f55);
const BRASS: Color = Color::hex(0xfad75e);
pub const WATER: Color = Color::hex(0x3f86ab);
pub const FOAM: Color = Color::hex(0xc4e6ec);

/// A rectangular pit. It is a wall, but for its raft while that is level with the floor.
#[derive(Clone, Default, Data)]
pub struct Tank {
    /// Units of water that it holds when full, up to 9.
    pub capacity: u32,
    /// Units that it holds now.
    pub level: u32,
    /// The level at which its raft is a bridge. With 0 it has no raft.
    pub mark: u32,
    /// Whether the raft has come to rest there.
    pub bridged: bool,
    /// How often its level has been pumped, so that a condition can give a hint.
    pub pours: u32,
    /// The level that is drawn, which follows the true one.
    surface: f32,
    wall: Option<WallId>,
}

impl Class for Tank {
    const BODY: Body = Body::rect(64.0, 48.0).fixed();
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        if let Some(area) = cx.object_bounds(me) {
            me.set_size(area.size());
        }
        let (area, raft) = (me.bounds(), raft_area(me.bounds()));
        cx.walls().add(Wall::rect(Bounds::new(area.min, Vec2::new(raft.min.x, area.max.y))));
        cx.walls().add(Wall::rect(Bounds::new(Vec2::new(raft.max.x, area.min.y), area.max)));
        // One that a save remembers was a wall of another visit's scene.
        self.wall = None;
        self.surface = self.level as f32;
        self.sync_raft(me, cx);
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let (gap, most) = (self.level as f32 - self.surface, cx.time.delta() / SECONDS_A_UNIT);
        self.surface =
            if gap.abs() <= most { self.level as f32 } else { self.surface + most.copysign(gap) };
        let was_bridged = self.bridged;
        self.sync_raft(me, cx);
        if self.bridged && !was_bridged && cx.camera.visible().contains(me.position()) {
            cx.play("plate");
        }
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let (area, world) = (me.bounds(), brush.world);
        if !world.camera().visible().grow(area.size().x).contains(area.center()) {
            return;
        }
        let numeral = |number: u32| NUMERALS[number.min(9) as usize];
        let [level, of, capacity, mark] = [
            numeral((self.surface + 0.5) as u32),
            "of",
            numeral(self.capacity),
            numeral(self.mark),
        ]
        .map(|tag| brush.picture(("things/numerals", tag)));
        let seconds = world.time().seconds();
        // Under the pipes, and under the ring that a click leaves.
        let mut canvas = brush.frame.world(FLOOR_Z + 2);
        let pit = area.grow(-RIM_WIDTH);
        canvas.rect(area, STONE);
        self.draw_pit(pit, &mut canvas);
        self.draw_water(pit, seconds, &mut canvas);
        if self.mark > 0 {
            let label = self.draw_raft(area, &mut canvas);
            draw_plaque(label, 9.0, BRASS, &mut canvas);
            canvas.sprite(mark, label);
        }
        // Over the jet from a pump.
        let mut canvas = brush.frame.world(FLOOR_Z);
        let gauge = Vec2::new(area.min.x + 9.5, area.max.y - 27.5);
        draw_plaque(gauge, 17.0, FOAM, &mut canvas);
        for (picture, x) in [(level, -5.0), (of, 0.0), (capacity, 5.0)] {
            canvas.sprite(picture, gauge + Vec2::RIGHT * x);
        }
    }

    fn check(&self, check: &mut Check<Rpg>) {
        if !(1..=9).contains(&self.capacity) || self.level.max(self.mark) > self.capacity {
            let why = "a tank's capacity is from 1 to 9, and its level and mark are at most that";
            check.report::<()>(Err(Error::new(why)));
        }
    }
}

impl Tank {
    /// The units that a pump would move from this tank to another.
    pub fn spare_for(&self, other: &Self) -> u32 {
        self.level.min(other.capacity.saturating_sub(other.level))
    }

    /// The way is shut as soon as a pump starts, so Wren cannot be on a raft that moves.
    fn sync_raft(&mut self, me: Me, cx: &mut Cx) {
        self.bridged = self.mark > 0 && self.level == self.mark && self.surface == self.mark as f32;
        if !self.bridged && self.wall.is_none() {
            self.wall = Some(cx.walls().add(Wall::rect(raft_area(me.bounds()))));
        } else if let Some(wall) = self.wall.take_if(|_| self.bridged) {
            cx.walls().remove(wall);
        }
    }

    /// Pixels by which the water lies beneath where it would at this level.
    fn depth_below(&self, level: u32) -> f32 {
        (level as f32 - self.surface) * UNIT_HEIGHT
    }

    fn draw_pit(&self, pit: Bounds, canvas: &mut Canvas) {
        const BRICK_WIDTH: usize = 10;
        canvas.rect(pit, MUD);
        for course in 0..self.capacity.min(9) {
            let top = pit.min.y + course as f32 * UNIT_HEIGHT;
            for x in (0..pit.size().x as usize + BRICK_WIDTH).step_by(BRICK_WIDTH) {
                let corner = Vec2::new(pit.min.x + x as f32 - (course % 2 * 5) as f32, top);
                fill_within(pit, corner, Vec2::new(9.0, 4.0), BRICK, canvas);
            }
            let color = if self.capacity - course == self.mark { BRASS } else { STONE };
            fill_within(pit, Vec2::new(pit.min.x + 2.0, top), Vec2::new(7.0, 1.0), color, canvas);
        }
        let foot = pit.min + Vec2::DOWN * self.capacity as f32 * UNIT_HEIGHT;
        fill_within(pit, foot, Vec2::new(pit.size().x, 2.0), INK, canvas);
    }

    fn draw_water(&self, pit: Bounds, seconds: f32, canvas: &mut Canvas) {
        let top = pit.min + Vec2::DOWN * self.depth_below(self.capacity);
        let opacity = self.surface.min(1.0);
        fill_within(pit, top, pit.size(), WATER.with_alpha(0.9 * opacity), canvas);
        fill_within(pit, top, Vec2::new(pit.size().x, 1.0), FOAM.with_alpha(opacity), canvas);
        let pace = if self.surface == self.level as f32 { 1.2 } else { 9.0 };
        for ripple in 0..14 {
            // Steps that share no factor with the pit's size scatter the ripples.
            let x = (ripple * 37) as f32 % pit.size().x;
            let wave = math::sin(seconds * pace + ripple as f32 * 2.4);
            let corner = top + Vec2::new(x + (wave * 2.0), 4.0 + (ripple * 13 % 40) as f32);
            let color = FOAM.with_alpha(opacity * (0.35 + 0.3 * wave));
            fill_within(pit, corner, Vec2::new(5.0, 1.0), color, canvas);
        }
    }

    /// Returns the place for its label.
    fn draw_raft(&self, area: Bounds, canvas: &mut Canvas) -> Vec2 {
        let (raft, drop) = (raft_area(area), self.depth_below(self.mark));
        let (corner, size) = (raft.min + Vec2::DOWN * drop, raft.size());
        // The near rim hides what has sunk behind it.
        let rim = if drop > 0.0 { RIM_WIDTH } else { 0.0 };
        let view = Bounds::new(area.min - area.size(), area.max + Vec2::UP * rim);
        fill_within(view, corner, Vec2::new(size.x, size.y * 2.0), DARK_WOOD, canvas);
        let shade = INK.with_alpha((drop / 24.0).clamp(0.0, 0.5));
        for y in (0..size.y as usize).step_by(4) {
            let color = if y % 12 == 4 { WOOD } else { LIGHT_WOOD };
            let plank = corner + Vec2::new(1.0, y as f32);
            fill_within(view, plank, Vec2::new(size.x - 2.0, 3.0), color, canvas);
        }
        for x in [3.0, size.x - 5.0] {
            let color = if self.bridged { BRASS } else { WOOD };
            fill_within(view, corner + Vec2::RIGHT * x, Vec2::new(2.0, size.y), color, canvas);
        }
        fill_within(view, corner, size, shade, canvas);
        corner + Vec2::new(size.x / 2.0 + 0.5, 6.5)
    }
}

fn raft_area(tank: Bounds) -> Bounds {
    let half = Vec2::new(RAFT_WIDTH, tank.size().y) / 2.0;
    Bounds::new(tank.center() - half, tank.center() + half)
}

/// Fills as much of a box as lies within `limit`.
fn fill_within(limit: Bounds, corner: Vec2, size: Vec2, color: Color, canvas: &mut Canvas) {
    let part = Bounds::new(limit.closest_point(corner), limit.closest_point(corner + size));
    if part.size().x > 0.0 && part.size().y > 0.0 {
        canvas.rect(part, color);
    }
}

fn draw_plaque(center: Vec2, width: f32, color: Color, canvas: &mut Canvas) {
    let half = Vec2::new(width + 2.0, 11.0) / 2.0;
    canvas
        .rect(Bounds::new(center - half, center + half), Paint::fill(color).with_outline(INK, 1.0));
}
