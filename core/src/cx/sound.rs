//! Playing sounds.

use crate::sound::{Bus, Change, Request, Sound, Voice};
use crate::{Cx, Game};

/// Sound.
impl<G: Game> Cx<'_, G> {
    /// Plays a sound: `cx.play("hit")`, or `cx.play(Sound::music("village"))`.
    pub fn play(&mut self, sound: impl Into<Sound>) -> Voice {
        let voice = Voice(self.shared.next_id() as u32);
        self.shared.requests.push(crate::Request::Sound(Request::Play(voice, sound.into())));
        voice
    }

    /// Changes or stops a sound that is playing, over so many seconds.
    pub fn change_sound(&mut self, voice: Voice, change: Change, seconds: f32) {
        self.shared.requests.push(crate::Request::Sound(Request::Change(voice, change, seconds)));
    }

    /// Fades out the music, or all effects, over so many seconds.
    pub fn stop_sounds(&mut self, bus: Bus, seconds: f32) {
        self.shared.requests.push(crate::Request::Sound(Request::Stop(bus, seconds)));
    }
}
