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
/// Orders between two callbacks. The sound thread keeps any more until there is room.
const ORDERS: usize = 256;
/// Frames mixed at a time, on the stack.
const BLOCK: usize = 256;

pub(super) enum Order {
    Play(Box<Playing>),
    Change(Voice, Change, f32),
    Stop(Bus, f32),
    Volumes(Volumes),
}

/// The sound thread's end of a mixer.
pub(super) struct Remote {
    pub orders: Producer<Order>,
    /// Ended voices come back here to be freed.
    pub ended: Consumer<Box<Playing>>,
}

pub(super) struct Mixer {
    rate: f32,
    /// Oldest first.
    #[expect(clippy::vec_box, reason = "unboxing a voice would free memory in the callback")]
    voices: Vec<Box<Playing>>,
    orders: Consumer<Order>,
    ended: Producer<Box<Playing>>,
    effects: Ramp,
    music: Ramp,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(rate: u32, volumes: Volumes) -> (Self, Remote) {
        let (send_orders, orders) = RingBuffer::new(ORDERS);
        let (ended, receive_ended) = RingBuffer::new(SLOTS + ORDERS);
        let mixer = Self {
            rate: rate as f32,
            voices: Vec::with_capacity(SLOTS),
            orders,
            ended,
            effects: Ramp::at(volumes.master * volumes.effects),
            music: Ramp::at(volumes.master * volumes.music),
            limiter: Limiter::new(),
        };
        (mixer, Remote { orders: send_orders, ended: receive_ended })
    }

    /// Fills a buffer of any length. Channels after the first two are silent.
    pub fn fill<T: cpal::Sample + cpal::FromSample<f32>>(
        &mut self,
        out: &mut [T],
        channels: usize,
    ) {
        self.take_orders();
        for block in out.chunks_mut(BLOCK * channels) {
            let mixed = self.mix(block.len().div_ceil(channels));
            for (frame, [left, right]) in block.chunks_mut(channels).zip(mixed) {
                let sides = [if channels == 1 { left.midpoint(right) } else { left }, right];
                for (channel, sample) in frame.iter_mut().enumerate() {
                    *sample = T::from_sample(sides.get(channel).copied().unwrap_or(0.0));
                }
            }
        }
        self.hand_back_ended();
    }

    // These three are apart from `fill`, which is compiled for each format of samples.

    #[inline(never)]
    fn take_orders(&mut self) {
        while !self.ended.is_full()
            && let Ok(order) = self.orders.pop()
        {
            self.obey(order);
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
    fn hand_back_ended(&mut self) {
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

    fn obey(&mut self, order: Order) {
        let voices = self.voices.iter_mut();
        match order {
            Order::Play(voice) => self.play(voice),
            Order::Change(id, change, seconds) => {
                voices
                    .filter(|voice| voice.id == id)
                    .for_each(|voice| voice.change(change, seconds));
            }
            Order::Stop(bus, seconds) => {
                voices
                    .filter(|v| v.bus == bus)
                    .for_each(|voice| voice.change(Change::Stop, seconds));
            }
            Order::Volumes(volumes) => {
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
            if let Some(least_missed) = live.min_by_key(|v| (v.bus == Bus::Music, v.looping)) {
                least_missed.change(Change::Stop, 0.0);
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
