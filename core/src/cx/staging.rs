//! Plays a talk's stage directions.
//!
//! Skipping is the same code as playing, with a step of endless length, so both end alike.

use crate::dialogue::direction::{Action, Direction, Place, SELF, SIDES};
use crate::dialogue::stage::{Actor, Emote, Fade, Pace, Pan, Stage, Timer, Zoom};
use crate::frame::{Frame, UNLIT_Z};
use crate::sprite::Sprites;
use crate::table::Shown;
use crate::{Color, Cx, Ease, Entity, Error, Game, Me, Name, Vec2, World};

/// Seconds that see any direction out.
const FOREVER: f32 = f32::INFINITY;
/// How many times as fast directions play when the player hurries them.
const HURRY: f32 = 3.0;
/// Pixels within which an actor that stands in a wall looks for the start of a path.
const STEP_OUT: f32 = 32.0;

impl<'a, G: Game> Cx<'a, G> {
    /// Runs `work` on the open talk's stage, which is out of the talk meanwhile.
    fn with_stage<R: Default>(&mut self, work: impl FnOnce(&mut Self, &mut Stage) -> R) -> R {
        let Some(talk) = &mut self.shared.story.talks.open else { return R::default() };
        let mut stage = core::mem::take(&mut talk.stage.0);
        let result = work(self, &mut stage);
        self.change_talk(|talk| talk.stage.0 = stage);
        result
    }

    pub(super) fn direct(&mut self, direction: &Direction) -> Result<(), Error> {
        let failure = self.with_stage(|cx, stage| {
            let result = cx.begin_direction(stage, direction);
            cx.advance_stage(stage, 0.0);
            result.err()
        });
        failure.map_or(Ok(()), Err)
    }

    /// Says whether the talk has to stop for directions that are still playing.
    pub(super) fn await_directions(&mut self) -> bool {
        self.with_stage(|cx, stage| {
            if stage.pace == Pace::Skipped {
                cx.advance_stage(stage, FOREVER);
            }
            stage.is_awaited = stage.is_playing();
            stage.is_awaited
        })
    }

    /// Lets one tick pass. It ignores the scene's clock, which a game may stop for a talk.
    pub(crate) fn play_directions(&mut self) {
        let tick = 1.0 / self.time.rate() as f32;
        self.with_stage(|cx, stage| {
            cx.advance_stage(stage, if stage.pace == Pace::Hurried { HURRY * tick } else { tick });
            stage.is_awaited &= stage.is_playing();
        });
    }

    /// Completes the directions, and gives the actors and the camera back. The fade stays.
    pub(crate) fn clear_stage(&mut self) {
        self.with_stage(|cx, stage| {
            if let Some(pan) = &mut stage.pan {
                pan.target = None;
            }
            if let Some(zoom) = stage.zoom.take() {
                cx.camera.zoom = zoom.usual;
            }
            cx.advance_stage(stage, FOREVER);
            stage.actors.clear();
            stage.is_awaited = false;
        });
    }

    /// An actor that a step's `do` has moved is held in its new place.
    pub(super) fn note_moved_actors(&mut self) {
        self.with_stage(|cx, stage| {
            for actor in stage.actors.iter_mut().filter(|it| it.position.is_some()) {
                actor.position = cx.body(actor.entity).map(Me::position).or(actor.position);
            }
        });
    }

    fn find_on_stage(&self, name: &str) -> Result<Me<'a>, Error> {
        let found = match name {
            SELF => self.talk_partner().and_then(|partner| self.body(partner)),
            _ => self.find(name),
        };
        found.ok_or_else(|| match name {
            SELF => Error::new("a stage direction names self, but the talk is with no entity"),
            _ => Error::new(format_args!("no entity in this scene is named {name:?}")),
        })
    }

    fn locate_place(&self, place: &Place) -> Result<Vec2, Error> {
        Ok(self.find_on_stage(&place.entity)?.position() + place.offset)
    }

    fn begin_direction(&mut self, stage: &mut Stage, direction: &Direction) -> Result<(), Error> {
        match direction {
            Direction::Act(who, action) => {
                self.begin_action(stage, self.find_on_stage(who)?, action)?
            }
            Direction::Wait(seconds) => stage.wait = stage.wait.max(*seconds),
            Direction::Camera(None, _) if stage.pan.is_none() => {}
            Direction::Camera(place, seconds) => {
                let target = match place {
                    Some(place) => {
                        Some((self.find_on_stage(&place.entity)?.entity(), place.offset))
                    }
                    None => None,
                };
                let (followed, home) = (self.camera.follow, self.camera.position);
                let before = stage.pan.unwrap_or(Pan { followed, home, ..Pan::default() });
                let (from, timer) = (self.camera.center(), Timer::new(*seconds));
                stage.pan = Some(Pan { from, target, timer, ..before });
            }
            Direction::Zoom(factor, seconds) => {
                let from = self.camera.zoom;
                let usual = stage.zoom.map_or(from, |zoom| zoom.usual);
                let timer = Timer::new(*seconds);
                stage.zoom = Some(Zoom { usual, from, to: usual * factor, timer });
            }
            Direction::Fade { is_out, seconds, color } => {
                // Fading in with no fade out before it begins a scene from the colour.
                let from = if *is_out { stage.fade.opacity() } else { 1.0 };
                let (color, to) = (color.or(stage.fade.color), f32::from(u8::from(*is_out)));
                stage.fade = Fade { color, from, to, timer: Timer::new(*seconds) };
            }
        }
        Ok(())
    }

    fn begin_action(&mut self, stage: &mut Stage, me: Me, action: &Action) -> Result<(), Error> {
        let (entity, at) = (me.entity(), me.position());
        if let Action::Emote(sprite, seconds) = action {
            stage.emotes.retain(|emote| emote.entity != entity);
            stage.emotes.push(Emote {
                entity,
                sprite: sprite.clone(),
                timer: Timer::new(*seconds),
            });
            return Ok(());
        }
        let actor = match stage.actors.iter().position(|actor| actor.entity == entity) {
            Some(index) => &mut stage.actors[index],
            None => stage.actors.push_mut(new_actor(me, &self.shared.content.sprites)),
        };
        let facing = actor.facing;
        match action {
            Action::Walk(place, speed) => {
                let to = place.as_ref().map_or(Ok(actor.home), |it| self.locate_place(it))?;
                let start = self.space().free_spot(me.body(), at, STEP_OUT).unwrap_or(at);
                // With no way round the walls it goes straight, since the scene must go on.
                self.space().find_path(me.body(), start, to, &mut actor.path);
                if actor.path.last() != Some(&to) {
                    actor.path.push(to);
                }
                actor.path.reverse();
                (actor.position, actor.speed) = (Some(at), *speed);
            }
            Action::Put(place) => {
                let to = self.locate_place(place)?;
                me.teleport(to);
                actor.path.clear();
                actor.position = Some(to);
                return Ok(());
            }
            Action::Face(side) => actor.facing = *side,
            Action::FaceEntity(other) => actor.turn(self.find_on_stage(other)?.position() - at),
            Action::Pose(_) | Action::Emote(..) => {}
        }
        actor.pose =
            if let Action::Pose(sprite) = action { sprite.clone() } else { Name::default() };
        actor.since = self.time.milliseconds();
        if actor.facing != facing {
            G::actor_turned(self, me, actor.facing);
        }
        Ok(())
    }

    fn advance_stage(&mut self, stage: &mut Stage, seconds: f32) {
        stage.wait = (stage.wait - seconds).max(0.0);
        stage.fade.timer.advance(seconds);
        stage.emotes.retain_mut(|emote| {
            emote.timer.advance(seconds);
            emote.timer.is_running()
        });
        stage.actors.retain_mut(|actor| {
            self.body(actor.entity).map(|me| self.advance_actor(actor, me, seconds)).is_some()
        });
        if let Some(Zoom { from, to, timer, .. }) = &mut stage.zoom {
            timer.advance(seconds);
            self.camera.zoom = *to + (*from - *to) * (1.0 - Ease::InOut.at(timer.share()));
        }
        let Some(pan) = &mut stage.pan else { return };
        pan.timer.advance(seconds);
        let (entity, offset) = pan.target.unwrap_or((pan.followed, Vec2::ZERO));
        // It aims within its bounds, or it would reach their edge early and stop with a jerk.
        self.camera.position = self.body(entity).map_or(pan.home, |me| me.position() + offset);
        if pan.timer.is_running() {
            let share = Ease::InOut.at(pan.timer.share());
            self.camera.position = pan.from.lerp(self.camera.center(), share);
        } else if seconds == FOREVER || (seconds == 0.0 && pan.timer == Timer::default()) {
            self.camera.jump_to(self.camera.position);
        }
        self.camera.follow = Entity::NONE;
        if pan.target.is_none() && !pan.timer.is_running() {
            self.camera.follow = pan.followed;
            stage.pan = None;
        }
    }

    fn advance_actor(&mut self, actor: &mut Actor, me: Me, seconds: f32) {
        let facing = actor.facing;
        let velocity = actor.walk(actor.speed * seconds);
        if let Some(position) = actor.position {
            me.set_position(position);
            me.set_velocity(velocity);
        }
        if actor.facing != facing {
            G::actor_turned(self, me, actor.facing);
        }
        let sprites = &self.shared.content.sprites;
        let sprite = if actor.pose.is_empty() {
            let gait = if actor.path.is_empty() { "idle" } else { "walk" };
            let side = SIDES.iter().find(|it| it.1 == actor.facing).map_or("", |it| it.0);
            let sided = sprites.part(&actor.sheet, &Name::concat(&[gait, "_", side]));
            if sided.is_none() && actor.facing.x != 0.0 {
                me.set_flip(actor.facing.x < 0.0, me.flip().1);
            }
            sided.or_else(|| sprites.part(&actor.sheet, gait))
        } else {
            sprites.get(&actor.pose)
        };
        if let Some(sprite) = sprite {
            me.table.rest.look.shown.set(me.row, Shown::sprite(sprite, actor.since));
        }
    }
}

/// Its sheet and its side are those of the sprite that it shows.
fn new_actor(me: Me, sprites: &Sprites) -> Actor {
    let name = match me.table.rest.look.shown.get(me.row) {
        Shown::Sprite(sprite, _) => {
            sprites.names().filter(|it| sprites.get(it) == Some(sprite)).last()
        }
        _ => None,
    };
    let name = name.unwrap_or_default();
    let (sheet, tag) = name.split_once(':').unwrap_or((&name, ""));
    let side = SIDES.iter().find(|(side, _)| tag.ends_with(side));
    Actor {
        entity: me.entity(),
        home: me.position(),
        facing: side.map_or(Vec2::ZERO, |it| it.1),
        sheet: sheet.into(),
        pose: if tag.starts_with("walk") { Name::default() } else { name.as_str().into() },
        ..Actor::default()
    }
}

impl<G: Game> World<G> {
    /// Draws the open talk's emotes and its fade.
    pub(crate) fn draw_stage(&self, frame: &mut Frame) {
        let Some(talk) = self.shared().story.talks.open.as_ref().filter(|it| !it.is_held) else {
            return;
        };
        let (stage, sprites) = (&talk.stage.0, &self.content().sprites);
        for emote in &stage.emotes {
            let (Some(seen), Some(sprite)) = (self.body(emote.entity), sprites.get(&emote.sprite))
            else {
                continue;
            };
            let (me, look) = (seen.0, &seen.0.table.rest.look);
            let height = match look.shown.get(me.row) {
                Shown::Sprite(own, _) => {
                    sprites.size(sprites.picture(own, 0)).y * look.style.get(me.row).origin.y
                }
                _ => me.size().y * 0.5,
            };
            let picture = sprites.picture(sprite, (emote.timer.elapsed * 1000.0) as u64);
            let above = height * me.scale().y + sprites.size(picture).y * 0.5;
            let motion = me.velocity() * frame.tick_seconds;
            frame.world(UNLIT_Z).moving(motion).sprite(picture, me.position() + Vec2::UP * above);
        }
        if stage.fade.opacity() > 0.0 {
            frame
                .overlay(stage.fade.color.unwrap_or(Color::BLACK).with_alpha(stage.fade.opacity()));
        }
    }
}
