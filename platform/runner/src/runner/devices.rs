//! What a run asks of the devices: text input and rumble.

use super::Runner;
use crate::{HAS_TOOLS, Request};
use miniflow_core::{Bounds, Vec2};
use std::time::Duration;

/// Ticks for which text input stays on after the game has read it, so that it does not flicker.
const TEXT_LINGERS: u64 = 10;
/// Seconds: about the most that SDL takes.
const LONGEST_RUMBLE: f32 = 60.0;

#[derive(Default)]
pub(super) struct TextInput {
    /// As the host was last told.
    area: Option<Bounds>,
    /// The tick at which the game last looked for text.
    read_at: Option<u64>,
}

impl Runner {
    /// An input method would swallow the keys that steer, so it is on only while text is wanted.
    pub(super) fn update_text_input(&mut self) {
        let tick = self.tick_count();
        if self.world.input().take_text_was_read() {
            self.text_input.read_at = Some(tick);
        }
        let is_read = self.text_input.read_at.is_some_and(|at| tick.abs_diff(at) < TEXT_LINGERS);
        let is_wanted = is_read || (HAS_TOOLS && self.tools.console.is_open());
        let screen = Bounds::new(Vec2::ZERO, self.run.game.config.screen.size());
        let area = self.world.focused_text_field().or(is_wanted.then_some(screen));
        if std::mem::replace(&mut self.text_input.area, area) != area {
            self.outbox.push_back(Request::TextInput(area));
        }
    }

    pub(super) fn rumble(&mut self, player: usize, strength: f32, seconds: f32) {
        let share = self.input.settings.of_the_game("rumble").and_then(|it| it.as_f64());
        let strength = strength.clamp(0.0, 1.0) * (share.unwrap_or(1.0) as f32).clamp(0.0, 1.0);
        if let Some(pad) = self.input.pad_of(player).filter(|_| strength >= 0.0 && seconds >= 0.0) {
            let duration = Duration::from_secs_f32(seconds.min(LONGEST_RUMBLE));
            self.outbox.push_back(Request::Rumble { pad, strength, duration });
        }
    }
}
