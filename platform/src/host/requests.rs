//! Carries out what the runner asks for.

use super::Host;
use crate::assets::Job;
use crate::audio::Message;
use crate::window::WindowJob;
use miniflow_core::Error;
use miniflow_disk::files::{read_text, write_bytes};
use miniflow_disk::outputs::{self, Output};
use miniflow_runner::{Answer, DevMessage, Request, Screenshot, Script};
use miniflow_vk::Renderer;
use std::io::Write;
use std::path::{Path, PathBuf};

impl Host {
    pub(super) fn serve_and_warn(&mut self) {
        while let Err(error) = self.serve() {
            log::warn!("{error}");
        }
    }

    /// Stops at a failure that the runner leaves to its host.
    pub(super) fn serve(&mut self) -> Result<(), Error> {
        while let Some(request) = self.runner.next_request() {
            if let Some(answer) = self.serve_one(request) {
                self.runner.answer(answer)?;
            }
        }
        Ok(())
    }

    /// Gives the answer, unless there is none or another thread gives it.
    fn serve_one(&mut self, request: Request) -> Option<Answer> {
        match request {
            Request::LoadLevel { path, needs_images } => {
                _ = self.loader.jobs.send(Job::Level { path, needs_images });
            }
            Request::Save(request) => self.saves.as_ref()?.send(request),
            Request::ReadScript { path, caller } => {
                return Some(Answer::Script(read_script(path, caller.as_deref())));
            }
            Request::WriteText(path, text) => {
                let checked = outputs::check(&path, Output::Strings(&text));
                return Some(Answer::Written(
                    checked.and_then(|()| write_bytes(&path, text.as_bytes())),
                ));
            }
            Request::Screenshot(shot) => return Some(Answer::Written(self.screenshot(*shot))),
            Request::Sound(sound) => {
                _ = self.link.as_ref()?.mixer.try_send(Message::Request(sound))
            }
            Request::Print(answer) => {
                let line = format!("{answer}\n");
                _ = match self.runner.options().state_goes_to_stdout() {
                    true => std::io::stderr().write_all(line.as_bytes()),
                    false => std::io::stdout().write_all(line.as_bytes()),
                };
            }
            Request::Configure(settings, change) => {
                _ = self.loader.jobs.send(Job::Settings(vec![change]));
                // A window that opens later starts with the settings as they are then.
                let link = self.link.as_ref().filter(|link| link.is_open)?;
                _ = link.mixer.send(Message::Volumes(settings.volumes));
                _ = link.jobs.send(WindowJob::Settings(settings));
            }
            Request::TextInput(area) => {
                _ = self.link.as_ref()?.jobs.send(WindowJob::TextInput(area))
            }
            Request::Rumble { pad, strength, duration } => {
                _ = self.link.as_ref()?.jobs.send(WindowJob::Rumble(pad, strength, duration));
            }
            Request::ReloadSound(path) => _ = self.link.as_ref()?.mixer.send(Message::Reload(path)),
            Request::Dev(message) => super::dev::send(&message),
            Request::HandOver(state) => {
                match write_bytes(self.runner.options().dev.as_ref()?, &state) {
                    Ok(()) => super::dev::send(&DevMessage::HandedOver),
                    Err(error) => self.status.fail(error),
                }
            }
            Request::CrashReplay(replay) => self.offer_crash_replay(&replay, false),
            Request::WatchLevel(level) => _ = self.watcher.as_ref()?.send(level),
        }
        None
    }

    /// With a window the render thread takes it, and this one waits only if it must succeed.
    fn screenshot(&mut self, shot: Screenshot) -> Result<(), Error> {
        if let Some(link) = &self.link {
            let (must_succeed, path) = (shot.must_succeed, shot.path.clone());
            let (done, outcome) = std::sync::mpsc::channel();
            _ = link.screenshots.send((shot, done));
            let gone = |_| {
                Error::new("no picture was taken, as drawing has ended").in_file(path.display())
            };
            return if must_succeed { outcome.recv().map_err(gone)? } else { Ok(()) };
        }
        let renderer = match &mut self.offscreen {
            Some(renderer) => renderer,
            none => {
                none.insert(Renderer::offscreen(crate::render::options(self.runner.options()))?)
            }
        };
        crate::screenshot::write(&self.game, renderer, &self.files, shot, self.game.config.window)
    }
}

pub(super) fn read_script(path: PathBuf, caller: Option<&Path>) -> Result<Script, Error> {
    let beside = caller.and_then(|caller| Some(caller.parent()?.join(&path)));
    let path = beside.filter(|beside| beside.exists()).unwrap_or(path);
    Ok(Script { canonical_path: path.canonicalize().ok(), text: read_text(&path)?, path })
}
