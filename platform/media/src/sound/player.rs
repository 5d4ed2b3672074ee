//! Turns the logic's requests into messages for a mixer, and feeds it music.

use super::Volumes;
use super::decode::{Clip, Decoder, Stereo};
use super::library::{FOLDER, Library};
use super::mixer::{Message, MixerHandle, VOICES};
use super::voice::{Playing, Source};
use miniflow_core::content::Files;
use miniflow_core::sound::{Bus, Change, Request, Sound, Voice};
use miniflow_core::{Error, Name};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// Messages kept for a mixer that has stopped taking them. Later ones are dropped.
const MOST_WAITING: usize = 4096;

/// Plays the sounds in `assets/sounds/` through a mixer. A missing or broken one is a beep and a warning.
pub struct Player<'a, F> {
    library: Library<'a, F>,
    /// The mixer and its rate, while there is a device.
    mixer: Option<(MixerHandle, u32)>,
    waiting: VecDeque<Message>,
    streams: Vec<Stream<'a>>,
    /// What plays until it is stopped, and so starts again on a new device.
    loops: Vec<(Voice, Sound)>,
    /// The number of the music's latest request, and the one that the mixer knows it by.
    alias: Option<(Voice, Voice)>,
}

/// Music, decoded a second ahead of the mixer.
struct Stream<'a> {
    name: Name,
    looping: bool,
    decoder: Decoder<'a>,
    decoded: VecDeque<Stereo>,
    ring: rtrb::Producer<Stereo>,
}

impl Stream<'_> {
    /// Fills the ring, and says whether more is to come.
    fn feed(&mut self) -> Result<bool, Error> {
        while !self.ring.is_full() {
            if let Some(frame) = self.decoded.pop_front() {
                _ = self.ring.push(frame);
                continue;
            }
            let has_more = self.decoder.read(&mut self.decoded, self.looping)?
                || self.looping && self.decoder.repeat()?;
            if !has_more {
                return Ok(false);
            }
        }
        Ok(!self.ring.is_abandoned())
    }
}

impl<'a, F: Files> Player<'a, F> {
    /// It is silent until it is [connected](Self::connect).
    pub fn new(files: &'a F) -> Self {
        Self {
            library: Library::new(files),
            mixer: None,
            waiting: VecDeque::new(),
            streams: Vec::new(),
            loops: Vec::new(),
            alias: None,
        }
    }

    /// Changes to another mixer with its rate, or to none.
    pub fn connect(&mut self, mixer: Option<(MixerHandle, u32)>) {
        self.mixer = mixer;
        self.waiting.clear();
        self.streams.clear();
        for (voice, sound) in self.loops.clone() {
            self.start(voice, &sound);
        }
    }

    /// Glides to these volumes.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.send(Message::Volumes(volumes));
    }

    /// Does what a world has asked for.
    pub fn request(&mut self, request: Request) {
        match request {
            Request::Play(voice, sound) => self.play(voice, sound),
            Request::Change(voice, change, seconds) => {
                let known = self.alias.filter(|(latest, _)| *latest == voice);
                self.change(known.map_or(voice, |(_, known)| known), change, seconds);
            }
            Request::Stop(bus, seconds) => {
                self.loops.retain(|(_, sound)| sound.bus != bus);
                self.send(Message::Stop(bus, seconds));
            }
            _ => {}
        }
    }

    /// Reads the file at this path anew when it is next played. If it is looping, it starts again.
    pub fn reload(&mut self, path: &str) {
        let file = path.get(FOLDER.len() + 1..).unwrap_or_default().to_lowercase();
        let stem = file.rsplit_once('.').map_or("", |(stem, _)| stem);
        let has_changed = |name: &str| [stem, &file].contains(&&*name.to_lowercase());
        self.library.forget(has_changed);
        for (voice, sound) in self.loops.clone().into_iter().filter(|it| has_changed(&it.1.name)) {
            self.send(Message::Change(voice, Change::Stop, 0.0));
            self.start(voice, &sound);
        }
    }

    /// Feeds the mixer and frees what it has done with. Says whether to come back soon.
    /// `now` is the time since any fixed moment.
    pub fn update(&mut self, now: Duration) -> bool {
        self.streams.retain_mut(|stream| {
            stream.feed().unwrap_or_else(|error| {
                self.library.warn_once(&stream.name, error);
                false
            })
        });
        if let Some((handle, _)) = &mut self.mixer {
            while handle.ended.pop().is_ok() {}
            let room = handle.messages.slots().min(self.waiting.len());
            self.waiting.drain(..room).for_each(|message| drop(handle.messages.push(message)));
        }
        self.library.free_unused(now);
        !self.streams.is_empty() || !self.waiting.is_empty()
    }

    fn play(&mut self, voice: Voice, sound: Sound) {
        if sound.bus == Bus::Music {
            let is_same = |other: &Sound| other.bus == Bus::Music && other.name == sound.name;
            if let Some(&(known, _)) = self.loops.iter().find(|(_, other)| is_same(other)) {
                self.alias = Some((voice, known));
                return self.change(known, Change::Volume(sound.volume), sound.fade);
            }
            self.request(Request::Stop(Bus::Music, sound.fade));
        }
        self.start(voice, &sound);
        if sound.looping && (self.loops.len() < VOICES || sound.bus == Bus::Music) {
            self.loops.push((voice, sound));
        }
    }

    fn change(&mut self, voice: Voice, change: Change, seconds: f32) {
        self.loops.retain_mut(|(id, sound)| {
            match change {
                _ if *id != voice => {}
                Change::Volume(to) => sound.volume = to,
                Change::Pan(to) => sound.pan = to,
                Change::Pitch(to) => sound.pitch = to,
                _ => return false,
            }
            true
        });
        self.send(Message::Change(voice, change, seconds));
    }

    fn start(&mut self, voice: Voice, sound: &Sound) {
        let Some((_, rate)) = self.mixer else { return };
        let (source_rate, source) = match sound.bus {
            Bus::Music => self.stream(sound).unwrap_or_else(|error| {
                self.library.warn_once(&sound.name, error);
                from_clip(Arc::new(Clip::placeholder()), false)
            }),
            _ => from_clip(self.library.clip(&sound.name), sound.looping),
        };
        self.send(Message::Play(Box::new(Playing::new(voice, sound, source, source_rate, rate))));
    }

    fn stream(&mut self, sound: &Sound) -> Result<(u32, Source), Error> {
        let decoder = self.library.open(&sound.name)?;
        if sound.looping && decoder.has_short_loop() {
            return Ok(from_clip(decoder.into_clip()?.into(), true));
        }
        let rate = decoder.rate;
        let (ring, frames) = rtrb::RingBuffer::new(rate as usize);
        self.streams.push(Stream {
            name: sound.name.clone(),
            looping: sound.looping,
            decoder,
            decoded: VecDeque::new(),
            ring,
        });
        Ok((rate, Source::Stream(frames)))
    }

    fn send(&mut self, message: Message) {
        if self.mixer.is_some() && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(message);
        }
    }
}

/// With its rate.
fn from_clip(clip: Arc<Clip>, looping: bool) -> (u32, Source) {
    (clip.rate, Source::Clip { clip, position: 0, looping })
}
