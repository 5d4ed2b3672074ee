//! Under `--debug`, shows what is saved in an editor in the running game.

use super::banner::PROBLEM_COLOR;
use super::{BACKDROP, text_style};
use crate::game::AnyWorld;
use crate::{Request, Reread, Topic};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::level::Level;
use miniflow_core::text::Anchor;
use miniflow_core::{Bounds, Error, Vec2};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};

/// Characters of an error that are shown. The log has all of it.
const LONGEST_SHOWN: usize = 600;

#[derive(Default)]
pub(crate) struct Reloads {
    pub news: Vec<Reread>,
    /// The level that the host watches.
    level: Weak<Level>,
    /// What is broken now.
    problems: BTreeMap<Topic, Error>,
}

impl Reloads {
    /// Gives the world, and the start of any loop, what has been read again. With any news, says
    /// whether the world has changed.
    pub fn serve(
        &mut self,
        world: &mut dyn AnyWorld,
        mut loop_start: Option<&mut dyn AnyWorld>,
        outbox: &mut VecDeque<Request>,
    ) -> Option<bool> {
        let level = world.level().map(Arc::downgrade).unwrap_or_default();
        if !std::mem::replace(&mut self.level, level).ptr_eq(&self.level) {
            self.problems.remove(&Topic::Level);
            outbox.push_back(Request::WatchLevel(world.level().cloned()));
        }
        let mut changed = None;
        for (topic, result) in self.news.drain(..) {
            if let (Some(start), Ok(Some(reload))) = (&mut loop_start, &result) {
                _ = start.reload(reload.clone());
            }
            let is_changed = changed.get_or_insert(false);
            match result.and_then(|reload| reload.map_or(Ok(false), |it| world.reload(it))) {
                Ok(has_changed) => {
                    *is_changed |= has_changed;
                    match (&topic, world.level()) {
                        (Topic::Image(path), _) => log::info!("reloaded {path}"),
                        (Topic::Sound(path), _) => {
                            log::info!("reloaded {path}");
                            outbox.push_back(Request::ReloadSound(path.clone()));
                        }
                        (Topic::Content, _) => log::info!("reloaded assets/"),
                        (_, Some(level)) if has_changed => log::info!("reloaded {}", level.path()),
                        _ => {}
                    }
                    self.problems.remove(&topic);
                }
                Err(error) => {
                    log::warn!("not reloaded: {error}");
                    self.problems.insert(topic, error);
                }
            }
        }
        changed
    }

    /// Shows what is broken along the bottom of the screen.
    pub fn draw(&self, frame: &mut Frame) {
        let (screen, style) = (frame.screen.size(), text_style(frame));
        let margin = style.size * 0.5;
        let style =
            style.color(PROBLEM_COLOR).wrap(screen.x - 2.0 * margin).anchor(Anchor::BottomLeft);
        let mut bottom = screen.y;
        for problem in self.problems.values() {
            let text: String =
                format!("Not reloaded: {problem}").chars().take(LONGEST_SHOWN).collect();
            let top = bottom - frame.fonts.measure(&text, &style).y - 2.0 * margin;
            let mut canvas = frame.plane(Plane::Tools);
            canvas.rect(Bounds::new(Vec2::new(0.0, top), Vec2::new(screen.x, bottom)), BACKDROP);
            canvas.text(&text, Vec2::new(margin, bottom - margin), style);
            bottom = top;
        }
    }
}
