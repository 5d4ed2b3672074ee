//! One sound being played: resampled, panned and faded.

use super::decode::{Clip, Stereo};
use miniflow_core::sound::{Bus, Change, Sound, Voice};
use std::sync::Arc;

/// Seconds. Any change takes at least this long, because a jump in level is heard as a click.
const SHORTEST_CHANGE: f32 = 0.005;
/// Seconds. A start is quicker than other changes, so that a hit keeps its snap.
const SHORTEST_START: f32 = 0.001;

/// A number on its way to another, a step each output frame.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    value: f32,
    target: f32,
    step: f32,
    frames_left: u32,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { value, target: value, step: 0.0, frames_left: 0 }
    }

    pub fn go_to(&mut self, target: f32, seconds: f32, rate: f32) {
        self.go_in(target, seconds.max(SHORTEST_CHANGE) * rate);
    }

    fn go_in(&mut self, target: f32, frames: f32) {
        self.frames_left = (frames as u32).max(1);
        self.step = (target - self.value) / self.frames_left as f32;
        self.target = target;
    }

    pub fn next(&mut self) -> f32 {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.value = self.target - self.step * self.frames_left as f32;
        self.value
    }
}

pub(super) enum Source {
    Clip {
        clip: Arc<Clip>,
        position: usize,
        looping: bool,
    },
    /// Filled by the sound thread, which drops its end after the last frame.
    Stream(rtrb::Consumer<Stereo>),
}

impl Source {
    /// The next frame, or `None` at the end.
    fn next(&mut self, last: Stereo) -> Option<Stereo> {
        match self {
            Self::Clip { clip, position, looping } => {
                if *looping && *position == clip.repeated.end {
                    *position = clip.repeated.start;
                }
                clip.frames.get(*position).copied().inspect(|_| *position += 1)
            }
            Self::Stream(frames) => {
                let is_over = frames.is_empty() && frames.is_abandoned();
                // When decoding falls behind, sinking to silence hides the gap's edge.
                frames.pop().ok().or((!is_over).then_some(last.map(|sample| sample * 0.99)))
            }
        }
    }
}

pub(super) struct Playing {
    pub id: Voice,
    pub bus: Bus,
    pub looping: bool,
    source: Source,
    /// Output frames a second.
    rate: f32,
    /// Source frames for each output frame, at pitch 1.
    speed: f32,
    /// The output is `fraction` of the way from the second of these source frames to the third.
    window: [Stereo; 4],
    fraction: f32,
    volume: Ramp,
    pan: Ramp,
    pitch: Ramp,
    /// From 0 to 1 at the start and back at the end, apart from the volume that the game sets.
    envelope: Ramp,
}

/// A game's arithmetic may hand over anything.
fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

fn volume(value: f32) -> f32 {
    within(value, 0.0, 4.0, 0.0)
}

fn pan(value: f32) -> f32 {
    within(value, -1.0, 1.0, 0.0)
}

fn pitch(value: f32) -> f32 {
    within(value, 0.125, 8.0, 1.0)
}

impl Playing {
    pub fn new(id: Voice, sound: &Sound, source: Source, source_rate: u32, rate: u32) -> Self {
        let mut envelope = Ramp::at(0.0);
        envelope.go_in(1.0, sound.fade.max(SHORTEST_START) * rate as f32);
        Self {
            id,
            bus: sound.bus,
            looping: sound.looping,
            source,
            rate: rate as f32,
            speed: source_rate as f32 / rate as f32,
            window: [[0.0; 2]; 4],
            fraction: 3.0,
            volume: Ramp::at(volume(sound.volume)),
            pan: Ramp::at(pan(sound.pan)),
            pitch: Ramp::at(pitch(sound.pitch)),
            envelope,
        }
    }

    pub fn change(&mut self, change: Change, seconds: f32) {
        let frames = seconds.max(SHORTEST_CHANGE) * self.rate;
        match change {
            Change::Volume(to) => self.volume.go_in(volume(to), frames),
            Change::Pan(to) => self.pan.go_in(pan(to), frames),
            Change::Pitch(to) => self.pitch.go_in(pitch(to), frames),
            _ if self.is_stopping() && self.envelope.frames_left as f32 <= frames => {}
            _ => self.envelope.go_in(0.0, frames),
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.envelope.target == 0.0
    }

    pub fn is_over(&self) -> bool {
        self.is_stopping() && self.envelope.frames_left == 0
    }

    pub fn add_to(&mut self, mix: &mut [Stereo]) {
        for out in mix {
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.advance();
            }
            let gain = self.volume.next() * self.envelope.next();
            let pan = self.pan.next();
            for (side, balance) in [1.0 - pan, 1.0 + pan].into_iter().enumerate() {
                let [a, b, c, d] = &self.window;
                let sample = interpolate([a[side], b[side], c[side], d[side]], self.fraction);
                out[side] += sample * gain * balance.min(1.0);
            }
            self.fraction += self.speed * self.pitch.next();
        }
    }

    fn advance(&mut self) {
        let [_, b, c, last] = self.window;
        // A file may end far from zero, so its last frame is held and faded out.
        let next = self.source.next(last).unwrap_or_else(|| {
            self.change(Change::Stop, 0.0);
            last
        });
        self.window = [b, c, last, next];
    }
}

/// The Catmull-Rom curve from `b` to `c`.
fn interpolate([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    let cubic = 3.0 * (b - c) + d - a;
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * cubic))
}
