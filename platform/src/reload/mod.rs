//! Under `--debug`, shows what is saved in an editor in the running game.

mod watcher;

use crate::assets::Job;
use crate::files::GameFiles;
use crate::threads::{self, Status};
use crate::tools::{BACKDROP, text_style};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::level::Level;
use miniflow_core::text::Anchor;
use miniflow_core::{Bounds, Color, Content, Error, Game, Reload, Vec2, World};
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use watcher::Watcher;

const PROBLEM_COLOR: Color = Color::hex(0xff8f80);
/// Characters of an error that are shown. The log has all of it.
const LONGEST_SHOWN: usize = 600;

/// What has been read again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Level,
    Content,
    Image(String),
}

/// An image has gone straight to the renderer, so there is nothing for the world.
type News = (Topic, Result<Option<Reload>, Error>);

/// The logic's end of the thread that watches the files.
pub(crate) struct Reloads {
    levels: Sender<Option<Arc<Level>>>,
    news: Receiver<News>,
    /// The level that the watcher knows of.
    level: Weak<Level>,
    /// What is broken now.
    problems: BTreeMap<Topic, Error>,
}

impl Reloads {
    pub fn start(
        content: &Arc<Content>,
        read: watcher::ReadContent,
        files: &Arc<GameFiles>,
        jobs: Sender<Job>,
        status: &Arc<Status>,
    ) -> Result<Self, Error> {
        let ((levels, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let watcher = Watcher::new(read, Arc::clone(files), Arc::clone(content), jobs, outbox);
        threads::spawn("watcher", status, move || watcher.run(&inbox))?;
        Ok(Self { levels, news, level: Weak::new(), problems: BTreeMap::new() })
    }

    /// Gives the world what has been read again. With any news, says whether the world has changed.
    pub fn serve<G: Game>(&mut self, world: &mut World<G>) -> Option<bool> {
        let level = world.level().map(Arc::downgrade).unwrap_or_default();
        if !std::mem::replace(&mut self.level, level).ptr_eq(&self.level) {
            self.problems.remove(&Topic::Level);
            _ = self.levels.send(world.level().cloned());
        }
        let mut changed = None;
        for (topic, result) in self.news.try_iter() {
            let is_changed = changed.get_or_insert(false);
            match result.and_then(|reload| reload.map_or(Ok(false), |it| world.reload(it))) {
                Ok(has_changed) => {
                    *is_changed |= has_changed;
                    match (&topic, world.level()) {
                        (Topic::Image(path), _) => log::info!("reloaded {path}"),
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
