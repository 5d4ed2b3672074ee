//! A run under `miniflow dev`: it outlives a panic, and goes on in another build.

use super::looping::{Loop, LoopScript};
use super::requests::Origin;
use super::{Phase, Runner};
use crate::loads::Levels;
use crate::panics::catch;
use crate::state::{from_bytes, to_bytes};
use crate::{DevMessage, Request, Step};
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::sound::{self, Bus, Change, Sound, Voice};
use miniflow_core::{Data, Error, Name, Value};
use std::any::Any;

#[derive(Default)]
pub(super) struct Dev {
    /// The window's left, top, width and height.
    pub window: Option<[i32; 4]>,
    /// The sounds that loop, which another build must start again.
    voices: Vec<(Voice, Sound)>,
    /// Whether the pause is for a panic or a handover, and not the player's.
    is_halted: bool,
    /// Whether drawing the world has panicked since the last tick.
    cannot_draw: bool,
    must_hand_over: bool,
    has_drawn: bool,
}

/// All that one build gives the next.
#[derive(Clone, Default, Data)]
struct Handover {
    world: Value,
    stretch: Option<(Value, LoopScript)>,
    /// What lets go of every key, since the new window will not hear of that.
    releases: Vec<Command>,
    is_paused: bool,
    timescale: f32,
    shows_meters: bool,
    /// Each with its volume, pan and pitch.
    voices: Vec<(Voice, Name, Bus, [f32; 3])>,
    window: Option<[i32; 4]>,
}

impl Dev {
    pub fn note_sound(&mut self, request: &sound::Request) {
        match request {
            sound::Request::Play(voice, sound) => {
                self.voices.retain(|(_, it)| it.bus != Bus::Music || sound.bus != Bus::Music);
                self.voices.extend(sound.looping.then(|| (*voice, sound.clone())));
            }
            sound::Request::Change(voice, change, _) => self.voices.retain_mut(|(its, sound)| {
                match *change {
                    _ if its != voice => {}
                    Change::Volume(volume) => sound.volume = volume,
                    Change::Pan(pan) => sound.pan = pan,
                    Change::Pitch(pitch) => sound.pitch = pitch,
                    _ => return false,
                }
                true
            }),
            sound::Request::Stop(bus, _) => self.voices.retain(|(_, it)| it.bus != *bus),
            _ => {}
        }
    }
}

impl Runner {
    /// Where the last build had its window: left, top, width and height.
    pub fn window_place(&self) -> Option<[i32; 4]> {
        self.dev.as_ref()?.window
    }

    /// Goes on from what another build has [handed over](Request::HandOver), in place of the game's
    /// start and of any script. It comes before the first step.
    pub fn resume(&mut self, handover: &[u8]) -> Result<(), Error> {
        if !crate::HAS_TOOLS {
            return Err(crate::needs_tools("miniflow dev"));
        }
        let old = Handover::from_value(&from_bytes(handover)?)?;
        let levels = &|path: &str| self.run.map(path);
        let losses = self.world.import(&old.world, levels)?;
        if let Some((state, script)) = old.stretch {
            let mut start = self.world.snapshot();
            start.import(&state, levels)?;
            self.stretch = Some(Loop { start, script });
        }
        (self.outbox, self.scripts, self.levels) =
            (<_>::default(), <_>::default(), Levels::default());
        self.saves.forget_requests();
        self.serving.files.clear();
        self.serving.begin(Origin::Other);
        self.restart_log();
        self.show_loop();

        losses.iter().for_each(|loss| log::warn!("{loss}"));
        let lines: Vec<_> = losses.iter().map(Error::to_string).collect();
        self.show_notice(&lines.join("\n"));
        old.releases.iter().for_each(|command| self.held.note(command));
        if !self.is_looping() {
            self.input.commands.extend(self.held.changes_for(self.world.input()));
        }
        self.world.run(&mut self.journal.log, &format!("timescale {}", old.timescale).parse()?)?;
        self.world.set_paused(old.is_paused);
        self.tools.meters.is_shown = old.shows_meters;
        for (voice, name, bus, [volume, pan, pitch]) in old.voices {
            let mut sound = Sound::effect(&name).looping(true).volume(volume).pan(pan).pitch(pitch);
            sound.bus = bus;
            self.outbox.push_back(Request::Sound(sound::Request::Play(voice, sound)));
        }
        self.dev.iter_mut().for_each(|dev| dev.window = old.window);
        log::info!("going on from tick {}", self.tick_count());
        Ok(())
    }

    pub(super) fn take_dev_message(&mut self, message: DevMessage) {
        let (Some(dev), banner) = (&mut self.dev, &mut self.tools.banner) else { return };
        match message {
            DevMessage::Building => banner.is_building = true,
            DevMessage::Failed(why) => {
                log::debug!("showing that the build has failed");
                (banner.is_building, banner.problem) = (false, why);
            }
            DevMessage::HandOver => dev.must_hand_over = true,
            DevMessage::Drawn if !std::mem::replace(&mut dev.has_drawn, true) => {
                return self.outbox.push_back(Request::Dev(message));
            }
            _ => return,
        }
        self.frames.is_outdated = true;
    }

    /// Between two ticks. A save that is being written must reach the disk first.
    pub(super) fn serve_dev(&mut self) {
        let Some(dev) = self.dev.as_mut().filter(|_| self.saves.is_idle()) else { return };
        dev.is_halted &= self.world.is_paused();
        dev.cannot_draw &= self.world.is_paused();
        if !std::mem::take(&mut dev.must_hand_over) {
            return;
        }
        let voice = |(voice, it): &(Voice, Sound)| {
            (*voice, it.name.clone(), it.bus, [it.volume, it.pan, it.pitch])
        };
        let handover = Handover {
            world: self.world.export(),
            stretch: self.stretch.as_ref().map(|it| (it.start.export(), it.script.clone())),
            releases: self.held.releases(),
            is_paused: self.world.is_paused() && !dev.is_halted,
            timescale: self.world.timescale(),
            shows_meters: self.tools.meters.is_shown,
            voices: dev.voices.iter().map(voice).collect(),
            window: dev.window,
        };
        dev.is_halted |= !self.world.is_paused();
        self.world.set_paused(true);
        // The file is the next build's.
        self.journal.stop_recording();
        log::info!("handing over at tick {}", self.tick_count());
        self.outbox.push_back(Request::HandOver(to_bytes(&handover.to_value())));
    }

    pub(super) fn step_with_dev(&mut self) -> Result<Step, Error> {
        catch(false, || self.advance()).unwrap_or_else(|(place, payload)| {
            let was_starting = self.phase == Phase::Starting;
            self.recover(&place, payload);
            Ok(if was_starting { Step::Started } else { Step::Idle(self.now) })
        })
    }

    /// After a panic in it, the picture stays empty until the game is played on.
    pub(super) fn draw_with_dev(&mut self, frame: &mut Frame) {
        if !self.dev.as_ref().is_some_and(|dev| dev.cannot_draw) {
            let Err((place, payload)) = catch(false, || self.draw_world(frame)) else { return };
            self.recover(&place, payload);
            self.dev.iter_mut().for_each(|dev| dev.cannot_draw = true);
        }
        *frame = Frame::default();
        (frame.screen, frame.fonts) =
            (self.run.game.config.screen, self.world.content().fonts.clone());
        self.tools.banner.draw(self.now, frame);
    }

    /// Asks for the replay of a panic, and goes back to the tick before it.
    fn recover(&mut self, place: &str, payload: Box<dyn Any + Send>) {
        let last = self.journal.at.unwrap_or(self.journal.log.end()).tick();
        let tick = last.saturating_sub(1);
        let Some((snapshot, start)) = self.timeline.as_ref().and_then(|it| it.before(tick)) else {
            std::panic::resume_unwind(payload)
        };
        self.outbox.push_back(Request::CrashReplay(self.journal.panic_replay()));
        let replayed = catch(true, || {
            let (mut world, mut cursor) = (snapshot.snapshot(), start);
            let levels = &mut |path: &str| self.run.map(path);
            while cursor.tick() < tick {
                world.play_tick(&self.journal.log, &mut cursor, levels).ok().filter(|it| *it)?;
            }
            Some((world, cursor))
        });
        let (world, cursor) =
            replayed.ok().flatten().unwrap_or_else(|| (snapshot.snapshot(), start));
        // A panic leaves a world in no state to be restored in place.
        (self.world, self.journal.at) = (world, Some(cursor));
        self.world.take_requests(&mut Vec::new());
        self.saves.writes.clear();
        self.stretch.iter_mut().for_each(|it| it.script.given = None);
        self.go_live();
        self.world.set_paused(true);
        (self.phase, self.scripts) = (Phase::BetweenTicks, <_>::default());
        self.dev.iter_mut().for_each(|dev| dev.is_halted = true);
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        self.tools.banner.problem = format!("The game has panicked at {place}:\n{text}");
        self.frames.is_outdated = true;
        log::warn!("the game waits at tick {} for the next build, or for F4", cursor.tick());
    }
}
