//! The ring that closes on a blow's target, and the press that it asks for.

use super::effects;
use crate::progress::global;
use crate::ui::theme::palette;
use crate::{Brush, Cx};
use miniflow_core::frame::Paint;
use miniflow_core::prelude::*;

/// Seconds in which the ring closes. A press before it shows is ignored.
const CLOSING: f32 = 0.55;
/// The seconds by which a press may be early and late, normally and in easy mode.
const WINDOWS: [(f32, f32); 2] = [(0.12, 0.08), (0.2, 0.12)];
/// The ring's radius in pixels, when it shows and when it has closed.
const RADIUS: (f32, f32) = (38.0, 11.0);
/// The player is told how until so many presses of a kind have been well timed.
const LESSONS: i64 = 2;

#[derive(Clone, Copy, Default, PartialEq, Data)]
enum Press {
    #[default]
    Awaited,
    /// There is one try, so that hammering the button gains nothing.
    TooSoon,
    WellTimed,
}

#[derive(Clone, Default, Data)]
pub struct Timing {
    /// Wren is the one who is hit.
    is_guard: bool,
    center: Vec2,
    early: f32,
    late: f32,
    press: Press,
}

impl Timing {
    pub fn new(is_guard: bool, center: Vec2, cx: &Cx) -> Self {
        let (early, late) = WINDOWS[usize::from(cx.state.options.easy_mode)];
        Self { is_guard, center, early, late, press: Press::Awaited }
    }

    /// `left` is the seconds until the ring closes, here and below.
    pub fn update(&mut self, left: f32, cx: &mut Cx) {
        let is_pressed = cx.input.pressed("interact") || cx.input.clicked().is_some();
        if !is_pressed || self.press != Press::Awaited || left > CLOSING {
            return;
        }
        if left > self.early {
            self.press = Press::TooSoon;
            effects::aside("battle.too_soon", self.center + Vec2::UP * 20.0, cx);
        } else {
            self.press = Press::WellTimed;
        }
    }

    /// Whether the blow must wait, since a late press may still come.
    pub fn is_open(&self, left: f32) -> bool {
        self.press == Press::Awaited && left > -self.late
    }

    pub fn is_awaited(&self) -> bool {
        self.press == Press::Awaited
    }

    /// Says whether the press was well timed, and shows it if so.
    pub fn finish(&self, cx: &mut Cx) -> bool {
        if self.press == Press::WellTimed {
            cx.globals.add(&self.record(), 1);
            cx.play(if self.is_guard { "timed_guard" } else { "timed_hit" });
            effects::burst(if self.is_guard { "parry" } else { "perfect" }, self.center, cx);
            cx.time.hit_stop(0.06);
        }
        self.press == Press::WellTimed
    }

    fn record(&self) -> Name {
        global("timed", if self.is_guard { "guards" } else { "strikes" })
    }

    /// The key of the instructions, while the player still needs them.
    pub fn lesson(&self, cx: &Cx) -> Option<&'static str> {
        let key = if self.is_guard { "battle.time_guard" } else { "battle.time_strike" };
        (cx.globals.int(&self.record()) < LESSONS).then_some(key)
    }

    pub fn draw(&self, left: f32, brush: &mut Brush) {
        if left > CLOSING || self.press == Press::TooSoon {
            return;
        }
        let color = if self.is_guard { palette::WHITE } else { palette::GOLD };
        let radius = math::lerp(RADIUS.1, RADIUS.0, left.max(0.0) / CLOSING);
        let mut canvas = brush.frame.world(effects::EFFECT_Z);
        if left <= self.early {
            canvas.circle(self.center, RADIUS.1, color.with_alpha(0.5));
        }
        for (radius, width) in [(RADIUS.1, 1.0), (radius, 2.0)] {
            canvas.circle(self.center, radius + 1.0, Paint::outline(palette::INK, width + 2.0));
            canvas.circle(self.center, radius, Paint::outline(color, width));
        }
    }
}
