//! The instance in the audio thread, and the messages that it gets. See `page/worklet.js`.
//!
//! It decodes too, so music goes on however busy the page is.

use crate::bridge::{Message, message};
use miniflow_core::Error;
use miniflow_core::content::Files;
use miniflow_core::sound::{Bus, Change, Request, Sound, Voice};
use miniflow_media::sound::{Mixer, Player, Volumes};
use std::borrow::Cow;
use std::cell::RefCell;
use std::time::Duration;

/// `miniflow release` sets this for a game with no sound files, whose page then holds no decoder.
pub(crate) const HAS_SOUNDS: bool = option_env!("MINIFLOW_NO_SOUNDS").is_none();

/// A message's first number.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// Frames to mix, and their rate. The worklet gives this one.
    Mix,
    File,
    Volumes,
    Play,
    Change,
    Stop,
}

pub(crate) fn post(order: Order, text: &str, bytes: &[u8], numbers: &[f64]) {
    if HAS_SOUNDS {
        let numbers = [&[f64::from(order as u8)], numbers].concat();
        message("mixer").text(text).bytes(bytes).numbers(&numbers).send();
    }
}

pub(crate) fn post_request(request: &Request) {
    let is_music = |bus: &Bus| f64::from(*bus == Bus::Music);
    match request {
        Request::Play(voice, sound) => {
            let [volume, pan, pitch, fade] =
                [sound.volume, sound.pan, sound.pitch, sound.fade].map(f64::from);
            let numbers = [
                voice.0.into(),
                is_music(&sound.bus),
                sound.looping.into(),
                volume,
                pan,
                pitch,
                fade,
            ];
            post(Order::Play, &sound.name, &[], &numbers);
        }
        Request::Change(voice, change, seconds) => {
            let (name, value) = match *change {
                Change::Volume(value) => ("volume", value),
                Change::Pan(value) => ("pan", value),
                Change::Pitch(value) => ("pitch", value),
                _ => ("stop", 0.0),
            };
            post(Order::Change, name, &[], &[voice.0.into(), value.into(), (*seconds).into()]);
        }
        Request::Stop(bus, seconds) => {
            post(Order::Stop, "", &[], &[is_music(bus), (*seconds).into()])
        }
        _ => {}
    }
}

/// The sounds that have been sent. They stay for as long as the page.
struct SoundFiles;

struct Output {
    player: Player<'static, SoundFiles>,
    mixer: Option<Mixer>,
    volumes: Volumes,
    samples: Vec<f32>,
    time: Duration,
}

thread_local! {
    static FILES: RefCell<Vec<(String, &'static [u8])>> = const { RefCell::new(Vec::new()) };
    static OUTPUT: RefCell<Output> = {
        crate::logger::install(log::LevelFilter::Warn);
        let (player, volumes) = (Player::new(&SoundFiles), Volumes::FULL);
        RefCell::new(Output { player, mixer: None, volumes, samples: Vec::new(), time: Duration::ZERO })
    };
}

impl Files for SoundFiles {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let path = path.to_lowercase();
        let found = FILES.with_borrow(|all| all.iter().find(|it| it.0 == path).map(|it| it.1));
        found.map(Cow::Borrowed).ok_or_else(|| Error::new("no such file"))
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) fn receive(message: Message) {
    if HAS_SOUNDS {
        OUTPUT.with_borrow_mut(|output| output.receive(message));
    }
}

impl Output {
    fn receive(&mut self, message: Message) {
        use Order::*;
        let number = |index: usize| message.number(index + 1) as f32;
        let bus = |index| if number(index) == 0.0 { Bus::Effects } else { Bus::Music };
        let voice = Voice(message.number(1) as u32);
        match [Mix, File, Volumes, Play, Change, Stop][message.number(0) as usize] {
            Mix => self.mix(number(0) as usize, number(1) as u32),
            File => FILES.with_borrow_mut(|all| {
                all.push((message.text.to_lowercase(), message.bytes.to_vec().leak()));
            }),
            Volumes => {
                (self.volumes.master, self.volumes.music, self.volumes.effects) =
                    (number(0), number(1), number(2));
                self.player.set_volumes(self.volumes);
            }
            Play => {
                let mut sound = Sound::effect(message.text).looping(number(2) != 0.0);
                sound.bus = bus(1);
                let sound = sound.volume(number(3)).pan(number(4)).pitch(number(5)).fade(number(6));
                self.player.request(Request::Play(voice, sound));
            }
            Change => {
                let change = match message.text {
                    "volume" => self::Change::Volume(number(1)),
                    "pan" => self::Change::Pan(number(1)),
                    "pitch" => self::Change::Pitch(number(1)),
                    _ => self::Change::Stop,
                };
                self.player.request(Request::Change(voice, change, number(2)));
            }
            Stop => self.player.request(Request::Stop(bus(0), number(1))),
        }
    }

    fn mix(&mut self, frames: usize, rate: u32) {
        let mixer = self.mixer.get_or_insert_with(|| {
            let (mixer, handle) = Mixer::new(rate, self.volumes);
            self.player.connect(Some((handle, rate)));
            mixer
        });
        self.time += Duration::from_secs(frames as u64) / rate;
        self.player.update(self.time);
        self.samples.resize(2 * frames, 0.0);
        mixer.fill(&mut self.samples, 2, |sample| sample);
        message("samples").bytes(bytemuck::cast_slice(&self.samples)).send();
    }
}
