//! Playing sounds.

use crate::frame::Camera;
use crate::math::{max, min};
use crate::sound::{Bus, Change, Request, Sound, Voice};
use crate::{Cx, Data, Entity, Game, Me, Vec2};

/// Seconds in which a loop follows a change of its place, or stops.
const GLIDE: f32 = 0.1;

/// A loop at a place in the world.
#[derive(Clone, Default, PartialEq, Data)]
pub(crate) struct Emitter {
    voice: Voice,
    bus: Bus,
    /// The entity that it moves and ends with, if any.
    owner: Option<Entity>,
    position: Vec2,
    volume: f32,
    range: Option<f32>,
    /// The volume and pan that the mixer was last given.
    heard: (f32, f32),
}

impl Emitter {
    fn volume_and_pan(&self, camera: &Camera) -> (f32, f32) {
        /// So that a slow move does not send a change in every tick.
        const STEPS: f32 = 64.0;
        let (offset, width) = (self.position - camera.center(), camera.visible().size().x);
        let nearness = 1.5 - 1.5 * offset.length() / self.range.unwrap_or(width * 1.5);
        let stepped = |it: f32, least| crate::math::round(min(max(it, least), 1.0) * STEPS) / STEPS;
        (self.volume * stepped(nearness, 0.0), stepped(offset.x / width, -1.0))
    }

    /// What to ask of the mixer when its scene ends, or is covered.
    pub(crate) fn leave(&mut self, is_covered: bool) -> crate::Request {
        self.heard.0 = 0.0;
        change(self.voice, if is_covered { Change::Volume(0.0) } else { Change::Stop })
    }
}

fn change(voice: Voice, change: Change) -> crate::Request {
    crate::Request::Sound(Request::Change(voice, change, GLIDE))
}

/// Sound.
impl<G: Game> Cx<'_, G> {
    /// Plays a sound: `cx.play("hit")`, or `cx.play(Sound::music("village"))`.
    pub fn play(&mut self, sound: impl Into<Sound>) -> Voice {
        let voice = Voice(self.shared.next_id() as u32);
        self.shared.requests.push(crate::Request::Sound(Request::Play(voice, sound.into())));
        voice
    }

    /// Plays a sound at a point of the world. It is panned, and fainter the farther that is from the
    /// camera: see [`Sound::range`](field@Sound::range). A loop keeps up with the camera, and ends
    /// with the scene.
    pub fn play_at(&mut self, sound: impl Into<Sound>, position: Vec2) -> Voice {
        self.emit_sound(sound.into(), position, None)
    }

    /// As [`play_at`](Self::play_at), where an entity is. A loop moves and ends with the entity, and
    /// is silent while that is disabled.
    pub fn play_on(&mut self, sound: impl Into<Sound>, me: Me) -> Voice {
        self.emit_sound(sound.into(), me.position(), Some(me.entity()))
    }

    fn emit_sound(&mut self, sound: Sound, position: Vec2, owner: Option<Entity>) -> Voice {
        let Sound { bus, volume, range, looping, .. } = sound;
        let mut emitter = Emitter { bus, owner, position, volume, range, ..Emitter::default() };
        emitter.heard = emitter.volume_and_pan(self.camera);
        if !looping && emitter.heard.0 == 0.0 {
            return Voice::default();
        }
        let voice = self.play(sound.volume(emitter.heard.0).pan(emitter.heard.1));
        self.storage.emitters.0.extend(looping.then_some(Emitter { voice, ..emitter }));
        voice
    }

    /// Tells the mixer of the loops that the camera now hears differently.
    pub(crate) fn update_emitters(&mut self) {
        let (slots, requests) = (&self.shared.slots, &mut self.shared.requests);
        self.storage.emitters.0.retain_mut(|emitter| {
            let owner = emitter.owner.map(|it| crate::table::find(self.tables, slots, it));
            if matches!(owner, Some(None)) {
                requests.push(emitter.leave(false));
                return false;
            }
            emitter.position = owner.flatten().map_or(emitter.position, Me::position);
            let (volume, pan) = emitter.volume_and_pan(self.camera);
            let volume = if owner.flatten().is_none_or(Me::is_enabled) { volume } else { 0.0 };
            let (old_volume, old_pan) = core::mem::replace(&mut emitter.heard, (volume, pan));
            requests.extend(
                (volume != old_volume).then(|| change(emitter.voice, Change::Volume(volume))),
            );
            requests.extend((pan != old_pan).then(|| change(emitter.voice, Change::Pan(pan))));
            true
        });
    }

    /// Changes or stops a sound that is playing, over so many seconds.
    pub fn change_sound(&mut self, voice: Voice, mut change: Change, seconds: f32) {
        let emitters = &mut self.storage.emitters.0;
        emitters.retain(|emitter| emitter.voice != voice || change != Change::Stop);
        if let Change::Volume(volume) = &mut change
            && let Some(emitter) = emitters.iter_mut().find(|emitter| emitter.voice == voice)
        {
            emitter.volume = *volume;
            emitter.heard.0 = emitter.volume_and_pan(self.camera).0;
            *volume = emitter.heard.0;
        }
        self.shared.requests.push(crate::Request::Sound(Request::Change(voice, change, seconds)));
    }

    /// Fades out the music, or all effects, over so many seconds.
    pub fn stop_sounds(&mut self, bus: Bus, seconds: f32) {
        self.storage.emitters.0.retain(|emitter| emitter.bus != bus);
        self.shared.requests.push(crate::Request::Sound(Request::Stop(bus, seconds)));
    }
}
