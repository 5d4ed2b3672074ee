//! Passes the game's sounds to the audio thread, once their files have come.

use crate::bridge::{message, now};
use crate::content::Content;
use crate::mixer::{self, Order};
use miniflow_core::content::Files;
use miniflow_core::sound::{Bus, Change, Request, Voice};
use miniflow_media::sound::Volumes;
use std::time::Duration;

const FOLDER: &str = "assets/sounds";
/// An effect that could not start for this long would no longer go with what it is for.
const LATEST_EFFECT: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct Sounds {
    /// Browsers keep a page silent until its first click or key.
    pub is_running: bool,
    /// Those that cannot start yet and the changes to them, each with the time it was asked for.
    held: Vec<(Request, Duration)>,
    /// The names whose files the audio thread has.
    sent: Vec<String>,
}

fn voice(request: &Request) -> Option<Voice> {
    match request {
        Request::Play(voice, _) | Request::Change(voice, ..) => Some(*voice),
        _ => None,
    }
}

impl Sounds {
    pub fn set_volumes(&self, Volumes { master, music, effects }: Volumes) {
        mixer::post(Order::Volumes, "", &[], &[master, music, effects].map(f64::from));
    }

    pub fn request(&mut self, request: Request, content: &Content) {
        match &request {
            Request::Stop(bus, _) => self.forget(|_, its| its == *bus),
            Request::Change(voice, Change::Stop, _) => self.forget(|its, _| its == *voice),
            // New music takes the place of the old.
            Request::Play(_, sound) if sound.bus == Bus::Music => {
                self.forget(|_, bus| bus == Bus::Music)
            }
            _ => {}
        }
        self.held.push((request, now()));
        self.release(content);
    }

    fn forget(&mut self, is_it: impl Fn(Voice, Bus) -> bool) {
        self.held.retain(
            |(it, _)| !matches!(it, Request::Play(voice, sound) if is_it(*voice, sound.bus)),
        );
    }

    /// Passes on what can start by now.
    pub fn release(&mut self, content: &Content) {
        for (request, time) in std::mem::take(&mut self.held) {
            let must_wait = match &request {
                Request::Play(_, sound) => {
                    if sound.bus != Bus::Music && !sound.looping && now() > time + LATEST_EFFECT {
                        continue;
                    }
                    !(self.is_running && self.send_files(&sound.name, content))
                }
                change => voice(change)
                    .is_some_and(|it| self.held.iter().any(|(held, _)| voice(held) == Some(it))),
            };
            match must_wait {
                true => self.held.push((request, time)),
                false => mixer::post_request(&request),
            }
        }
    }

    /// Says whether they were all there.
    fn send_files(&mut self, name: &str, content: &Content) -> bool {
        if self.sent.iter().any(|sent| sent == name) {
            return true;
        }
        let wanted = format!("{FOLDER}/{name}").to_lowercase();
        let mut paths = content.pack.0.walk(FOLDER).unwrap_or_default();
        paths.retain(|path| {
            let path = path.to_lowercase();
            path == wanted || path.rsplit_once('.').is_some_and(|(stem, _)| stem == wanted)
        });
        if paths.iter().any(|path| content.awaits(path) || !content.is_whole(path)) {
            return false;
        }
        for path in &paths {
            mixer::post(Order::File, path, &content.read(path).unwrap_or_default(), &[]);
        }
        self.sent.push(name.into());
        true
    }

    pub fn start(&self, volumes: Volumes) {
        if mixer::HAS_SOUNDS {
            message("start-audio").send();
            self.set_volumes(volumes);
        }
    }
}
