//! What Wren's feet leave behind: prints in snow, and dust at a run.

use super::ice::FLOOR_Z;
use crate::Brush;
use miniflow_core::prelude::*;

/// Pixels from one print to the next, and from her path to each.
const STRIDE: f32 = 7.0;
const FOOT_OFFSET: f32 = 2.0;
const PRINT_COLOR: Color = Color::hex(0x8a879b);
const DUST_COLOR: Color = Color::hex(0xf7e3b5);
/// Seconds that a puff of dust lasts.
const DUST_SECONDS: f32 = 0.3;

/// A ring of her last steps.
#[derive(Clone, Default, Data)]
pub struct Tracks {
    steps: [Step; 32],
    count: usize,
    /// Where she was at the last.
    last: Vec2,
}

#[derive(Clone, Copy, Default, Data)]
struct Step {
    position: Vec2,
    /// When it was taken, if at a run.
    ran_at: Option<f32>,
}

impl Tracks {
    pub fn record(&mut self, position: Vec2, ran_at: Option<f32>) {
        if self.last.distance(position) >= STRIDE {
            let heading = self.last.direction_to(position);
            let side = if self.count.is_multiple_of(2) { FOOT_OFFSET } else { -FOOT_OFFSET };
            let foot = position + Vec2::new(-heading.y, heading.x) * side;
            self.steps[self.count % self.steps.len()] = Step { position: foot.round(), ran_at };
            self.count += 1;
            self.last = position;
        }
    }

    pub fn draw(&self, is_in_snow: bool, brush: &mut Brush) {
        let (now, kept) = (brush.world.time().seconds(), self.steps.len());
        let mut floor = brush.frame.world(FLOOR_Z);
        for age in 0..self.count.min(kept) {
            let step = self.steps[(self.count - 1 - age) % kept];
            if is_in_snow {
                let color = PRINT_COLOR.with_alpha(1.0 - age as f32 / kept as f32);
                floor.rect(Bounds::from_corner(step.position, Vec2::splat(2.0)), color);
            } else if let Some(spread) = step.ran_at.map(|at| (now - at) / DUST_SECONDS)
                && spread < 1.0
            {
                let puff = Bounds::from_center(step.position, Vec2::splat(3.0));
                let color = DUST_COLOR.with_alpha(0.6 * (1.0 - spread));
                floor.rect(puff.moved(Vec2::UP * spread * 4.0), color);
            }
        }
    }
}
