//! Where an animation is at a time. A still picture is an animation of one frame.

use super::{Sprite, Sprites};

impl Sprites {
    /// How many frames one pass of a sprite has.
    pub fn frame_count(&self, sprite: Sprite) -> u32 {
        self.animation(sprite).map_or(1, |animation| animation.steps.len() as u32)
    }

    /// The millisecond at which a frame begins in the first pass, if there is such a frame.
    #[doc(hidden)]
    pub fn frame_start(&self, sprite: Sprite, frame: u32) -> Option<u64> {
        let Some(before) = frame.checked_sub(1) else { return Some(0) };
        let steps = &self.animation(sprite)?.steps;
        steps.get(frame as usize).map(|_| steps[before as usize].1)
    }

    /// The frame at a millisecond, counted on through all passes.
    #[doc(hidden)]
    pub fn frames_played(&self, sprite: Sprite, milliseconds: u64) -> u64 {
        let Some(animation) = self.animation(sprite) else { return 0 };
        let time = animation.stops_after.map_or(milliseconds, |end| milliseconds.min(end - 1));
        let (passes, time) = (time / animation.pass_length(), time % animation.pass_length());
        let frame = animation.steps.partition_point(|step| step.1 <= time);
        passes * animation.steps.len() as u64 + frame as u64
    }

    /// How often a sprite has come to its end by a millisecond: at most once, unless it loops.
    #[doc(hidden)]
    pub fn times_ended(&self, sprite: Sprite, milliseconds: u64) -> u64 {
        self.animation(sprite).map_or(0, |animation| match animation.stops_after {
            Some(end) => u64::from(milliseconds >= end),
            None => milliseconds / animation.pass_length(),
        })
    }
}
