//! What runs in the audio callback. It neither locks, allocates nor frees.

use super::Volumes;
use super::decode::Stereo;
use super::limiter::Limiter;
use super::voice::{Playing, Ramp};
use miniflow_core::sound::{Bus, Change, Voice};
use rtrb::{Consumer, Producer, RingBuffer};

/// Voices that sound at once. One more makes the oldest effect fade out.
pub(super) const VOICES: usize = 96;
/// Room for those and for the ones that are fading out.
const SLOTS: usize = 2 * VOICES;
/// Messages between two callbacks. The sound thread keeps any more until there is room.
const MESSAGES: usize = 256;
/// Frames mixed at a time, on the stack.
const BLOCK: usize = 256;

pub(super) enum Message {
    Play(Box<Playing>),
    Change(Voice, Change, f32),
    Stop(Bus, f32),
    Volumes(Volumes),
}

/// The [`Player`](super::Player)'s end of a mixer.
pub struct MixerHandle {
    pub(super) messages: Producer<Message>,
    /// Ended voices come back here to be freed.
    pub(super) ended: Consumer<Box<Playing>>,
}

/// Resamples, adds up and limits the voices.
pub struct Mixer {
    rate: f32,
    /// Oldest first.
    #[expect(clippy::vec_box, reason = "unboxing a voice would free memory in the callback")]
    voices: Vec<Box<Playing>>,
    messages: Consumer<Message>,
    ended: Producer<Box<Playing>>,
    effects: Ramp,
    music: Ramp,
    limiter: Limiter,
}

impl Mixer {
    /// For a device with this many frames a second.
    pub fn new(rate: u32, volumes: Volumes) -> (Self, MixerHandle) {
        let (send_messages, messages) = RingBuffer::new(MESSAGES);
        let (ended, receive_ended) = RingBuffer::new(SLOTS + MESSAGES);
        let mixer = Self {
            rate: rate as f32,
            voices: Vec::with_capacity(SLOTS),
            messages,
            ended,
            effects: Ramp::at(volumes.master * volumes.effects),
            music: Ramp::at(volumes.master * volumes.music),
            limiter: Limiter::new(),
        };
        (mixer, MixerHandle { messages: send_messages, ended: receive_ended })
    }

    /// Fills a buffer of any length. Channels after the first two are silent.
    pub fn fill<T>(&mut self, out: &mut [T], channels: usize, convert: impl Fn(f32) -> T) {
        self.take_messages();
        for block in out.chunks_mut(BLOCK * channels) {
            let mixed = self.mix(block.len().div_ceil(channels));
            for (frame, [left, right]) in block.chunks_mut(channels).zip(mixed) {
                let sides = [if channels == 1 { left.midpoint(right) } else { left }, right];
                for (channel, sample) in frame.iter_mut().enumerate() {
                    *sample = convert(sides.get(channel).copied().unwrap_or(0.0));
                }
            }
        }
        self.return_ended();
    }

    // These three are apart from `fill`, which is compiled for each format of samples.

    #[inline(never)]
    fn take_messages(&mut self) {
        while !self.ended.is_full()
            && let Ok(message) = self.messages.pop()
        {
            self.apply(message);
        }
    }

    #[inline(never)]
    fn mix(&mut self, length: usize) -> [Stereo; BLOCK] {
        let (mut effects, mut music) = ([[0.0; 2]; BLOCK], [[0.0; 2]; BLOCK]);
        for voice in &mut self.voices {
            let bus = if voice.bus == Bus::Music { &mut music } else { &mut effects };
            voice.add_to(&mut bus[..length]);
        }
        for (effects, music) in effects[..length].iter_mut().zip(music) {
            *effects = self.master(*effects, music);
        }
        effects
    }

    #[inline(never)]
    fn return_ended(&mut self) {
        let room = self.ended.slots();
        for voice in self.voices.extract_if(.., |voice| voice.is_over()).take(room) {
            drop(self.ended.push(voice));
        }
    }

    fn master(&mut self, effects: Stereo, music: Stereo) -> Stereo {
        let (effects_gain, music_gain) = (self.effects.next(), self.music.next());
        self.limiter
            .next([0, 1].map(|side| effects[side] * effects_gain + music[side] * music_gain))
    }

    fn apply(&mut self, message: Message) {
        let voices = self.voices.iter_mut();
        match message {
            Message::Play(voice) => self.play(voice),
            Message::Change(id, change, seconds) => {
                voices
                    .filter(|voice| voice.id == id)
                    .for_each(|voice| voice.change(change, seconds));
            }
            Message::Stop(bus, seconds) => {
                voices
                    .filter(|v| v.bus == bus)
                    .for_each(|voice| voice.change(Change::Stop, seconds));
            }
            Message::Volumes(volumes) => {
                /// Seconds: long enough that dragging a slider does not crackle.
                const GLIDE: f32 = 0.03;
                self.effects.go_to(volumes.master * volumes.effects, GLIDE, self.rate);
                self.music.go_to(volumes.master * volumes.music, GLIDE, self.rate);
            }
        }
    }

    fn play(&mut self, voice: Box<Playing>) {
        if self.voices.iter().filter(|voice| !voice.is_stopping()).count() >= VOICES {
            let live = self.voices.iter_mut().filter(|voice| !voice.is_stopping());
            if let Some(stolen) = live.min_by_key(|v| (v.bus == Bus::Music, v.looping)) {
                stolen.change(Change::Stop, 0.0);
            }
        }
        // Effects leave the last slot free, so that a flood of them cannot keep music out.
        if self.voices.len() + usize::from(voice.bus != Bus::Music) < SLOTS {
            self.voices.push(voice);
        } else {
            drop(self.ended.push(voice));
        }
    }
}
