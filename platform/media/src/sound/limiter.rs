//! Turns the mix down just before it would clip.

use super::decode::Stereo;

/// Frames by which the output lags, so that the gain is down when a peak comes out.
const LOOKAHEAD: usize = 64;
/// The highest level let through. The rest is room for the gain rising during the lookahead.
const CEILING: f32 = 0.98;
/// Frames for which the gain stays down: longer than a bass wave, which would be distorted.
const HOLD: u32 = 2048;
/// The gain's growth each frame after that, about 18 dB a second at 48 kHz.
const RECOVERY: f32 = 1.000_043;

pub(super) struct Limiter {
    delayed: [Stereo; LOOKAHEAD],
    oldest: usize,
    gain: f32,
    target: f32,
    /// What the gain loses each frame while it is above the target.
    descent: f32,
    hold: u32,
}

impl Limiter {
    pub fn new() -> Self {
        let delayed = [[0.0; 2]; LOOKAHEAD];
        Self { delayed, oldest: 0, gain: 1.0, target: 1.0, descent: 0.0, hold: 0 }
    }

    pub fn next(&mut self, frame: Stereo) -> Stereo {
        let allowed = CEILING / frame[0].abs().max(frame[1].abs()).max(CEILING);
        if allowed < self.target {
            (self.target, self.hold) = (allowed, HOLD);
            self.descent = self.descent.max((self.gain - allowed) / LOOKAHEAD as f32);
        } else if self.hold > 0 {
            self.hold -= 1;
        } else {
            (self.target, self.descent) = ((self.target * RECOVERY).min(1.0), 0.0);
        }
        self.gain = (self.gain - self.descent).max(self.target);
        let out = std::mem::replace(&mut self.delayed[self.oldest], frame);
        self.oldest = (self.oldest + 1) % LOOKAHEAD;
        out.map(|sample| sample * self.gain)
    }
}
