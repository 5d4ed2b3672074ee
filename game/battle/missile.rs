//! Draws what flies from a move's user to its target.

use super::effects::EFFECT_Z;
use crate::Brush;
use crate::tables::Motion;
use crate::ui::theme::palette;
use miniflow_core::frame::Instance;
use miniflow_core::prelude::*;
use miniflow_core::sprite::Picture;

/// How many fly in a stream or a rain, and the share of the flight by which each trails the last.
const VOLLEY: (u8, f32) = (5, 0.16);
/// Each one's distance from the straight line, in pixels.
const SCATTER: [f32; 5] = [0.0, -7.0, 6.0, -3.0, 9.0];
const STORM_FLAKES: u32 = 220;

/// `flight` is 0 as the first leaves and 1 as it arrives, and goes on from there.
pub fn draw(
    motion: Motion,
    picture: Picture,
    from: Vec2,
    to: Vec2,
    flight: f32,
    brush: &mut Brush,
) {
    if motion == Motion::Storm {
        return draw_storm(picture, flight, brush);
    }
    let mut canvas = brush.frame.world(EFFECT_Z + 1);
    for index in 0..if motion == Motion::Throw { 1 } else { VOLLEY.0 } {
        let (share, scatter) = (flight - VOLLEY.1 * f32::from(index), SCATTER[usize::from(index)]);
        let at = match motion {
            Motion::Throw => from.lerp(to, share) + Vec2::UP * 150.0 * share * (1.0 - share),
            Motion::Rain => {
                to + Vec2::new(scatter * 1.5, 0.0)
                    + (from - to) * (1.0 - share) * 0.2
                    + Vec2::UP * 130.0 * (1.0 - share)
            }
            _ => from.lerp(to + Vec2::DOWN * scatter, share),
        };
        if (0.0..=1.0).contains(&share) {
            canvas.draw(Instance::sprite(picture, at).flipped(to.x < from.x, false));
        }
    }
}

fn draw_storm(picture: Picture, flight: f32, brush: &mut Brush) {
    let screen = brush.world.camera().visible().grow(16.0);
    let strength = flight.min((2.0 - flight) * 2.0).clamp(0.0, 1.0);
    let mut canvas = brush.frame.world(EFFECT_Z + 1);
    canvas.rect(screen, palette::WHITE.with_alpha(0.35 * strength));
    for index in 0..(STORM_FLAKES as f32 * strength) as u32 {
        // Multiples of irrational numbers spread evenly, and need no state.
        let [x, y] = [0.754_877_7, 0.569_840_3].map(|it| math::fract(it * index as f32));
        let speed = math::fract(0.618_034 * (index * index) as f32);
        let gone = flight * (0.5 + speed * 0.7);
        let share = Vec2::new(1.0 - math::fract(x + gone), math::fract(y + gone * 0.35));
        let at = screen.min + share * screen.size();
        if index % 4 == 0 {
            canvas.sprite(picture, at);
        } else {
            canvas.line(at, at + Vec2::new(10.0, -2.0) * (0.5 + speed), 1.0, palette::WHITE);
        }
    }
}
