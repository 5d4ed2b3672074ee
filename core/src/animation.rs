//! Where an entity's animation is, how it plays, and the slices of its frame.
//!
//! An animation is the moment at which it began, on the scene's clock. Speed, pause and seeking
//! move that moment, so drawing knows nothing of them.

use crate::component::Store;
use crate::sprite::{Picture, Sprite, Sprites};
use crate::table::Shown;
use crate::{Bounds, Cx, Data, Error, Game, Me, Seen, Time, Vec2, World};

/// As for the scene's clock.
const MAX_SPEED: f32 = 64.0;

/// How one entity's animations play, if that was ever changed.
#[derive(Clone, Copy, PartialEq, Data)]
pub(crate) struct Playback {
    speed: f32,
    is_paused: bool,
    /// The part of a millisecond that is still to be played.
    fraction: f32,
    /// Milliseconds played in this tick.
    played: u32,
    /// The millisecond that it began at, or was last sent to.
    start: u32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false, fraction: 0.0, played: 0, start: 0 }
    }
}

impl Playback {
    pub(crate) fn restart_at(&mut self, millisecond: u32) {
        (self.start, self.played, self.fraction) = (millisecond, 0, 0.0);
    }
}

/// An entity's animation in this tick, from [`Cx::animation`]. Frames count from 0 within it, and a
/// still picture is one frame that never ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    sprite: Option<Sprite>,
    frames: u32,
    /// Counted on through all passes.
    frame: u64,
    /// How many frames, up to that one, began in this tick.
    begun: u64,
    milliseconds: u32,
    has_ended: bool,
    speed: f32,
    is_paused: bool,
}

impl Animation {
    fn of(me: Me, playbacks: &Store<Playback>, sprites: &Sprites, time: &Time) -> Self {
        let usual = Playback { played: time.milliseconds_passed(), ..Playback::default() };
        let playback = playbacks.get(me.entity()).copied().unwrap_or(usual);
        let (shown, now) = match me.table.rest.look.shown.get(me.row) {
            Shown::Sprite(sprite, _) if sprite.still().is_some() => (Some(sprite), 0),
            Shown::Sprite(sprite, since) => (Some(sprite), time.milliseconds().wrapping_sub(since)),
            _ => (None, 0),
        };
        let (sprite, before) = (shown.unwrap_or_default(), now.saturating_sub(playback.played));
        let [frame, frame_before] =
            [now, before].map(|it| sprites.frames_played(sprite, it.into()));
        // Whoever asks in each tick may have asked before it was started, so its first frame
        // counts as beginning in the first tick that plays it.
        let is_first_tick = before == playback.start && now > before;
        Self {
            sprite: shown,
            frames: sprites.frame_count(sprite),
            frame,
            begun: frame - frame_before + u64::from(is_first_tick),
            milliseconds: now,
            has_ended: sprites.times_ended(sprite, now.into())
                > sprites.times_ended(sprite, before.into()),
            speed: playback.speed,
            is_paused: playback.is_paused,
        }
    }

    /// What plays, unless the entity shows no sprite.
    pub fn sprite(self) -> Option<Sprite> {
        self.sprite
    }

    /// The frame that shows.
    pub fn frame(self) -> u32 {
        (self.frame % u64::from(self.frames)) as u32
    }

    /// How many frames one pass has.
    pub fn frame_count(self) -> u32 {
        self.frames
    }

    /// How much of it has been played, at its own speed.
    pub fn seconds(self) -> f32 {
        self.milliseconds as f32 / 1000.0
    }

    /// Whether a frame began in this tick, even if it is too short to be drawn. It is true in one
    /// tick for each time that the frame comes, so it is the place for a footstep or a shot.
    pub fn reached(self, frame: u32) -> bool {
        let frames = u64::from(self.frames);
        frame < self.frames && (self.frame + frames - u64::from(frame)) % frames < self.begun
    }

    /// Whether it came to its end in this tick. One that loops does so after each pass.
    pub fn ended(self) -> bool {
        self.has_ended
    }

    /// See [`Cx::set_animation_speed`].
    pub fn speed(self) -> f32 {
        self.speed
    }

    /// See [`Cx::pause_animation`].
    pub fn is_paused(self) -> bool {
        self.is_paused
    }
}

/// A slice of an entity's frame where it is drawn in the world, from [`Cx::slice`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedSlice {
    /// The middle of its box.
    pub center: Vec2,
    /// Its width and height before it is turned.
    pub size: Vec2,
    /// How far it is turned about its center, in radians.
    pub rotation: f32,
    /// Its pivot, or its center if it has none.
    pub pivot: Vec2,
}

impl PlacedSlice {
    /// The slice of an entity's frame at the scene's millisecond `now`, from the entity's position.
    pub(crate) fn relative(me: Me, name: &str, sprites: &Sprites, now: u32) -> Option<Self> {
        let picture = picture(me, sprites, now)?;
        let (slice, size) = (sprites.slice(picture, name)?, sprites.size(picture));
        let (style, rotation) = (me.table.rest.look.style.get(me.row), me.rotation());
        let place = |point: Vec2| {
            let x = if style.flip[0] { size.x - point.x } else { point.x };
            let y = if style.flip[1] { size.y - point.y } else { point.y };
            ((Vec2::new(x, y) - style.origin * size) * me.scale()).rotate(rotation)
        };
        let center = place(slice.bounds.center());
        let (size, pivot) =
            (slice.bounds.size() * me.scale().abs(), slice.pivot.map_or(center, place));
        Some(Self { center, size, rotation, pivot })
    }

    fn of(me: Me, name: &str, sprites: &Sprites, time: &Time) -> Option<Self> {
        let (slice, at) = (Self::relative(me, name, sprites, time.milliseconds())?, me.position());
        Some(Self { center: slice.center + at, pivot: slice.pivot + at, ..slice })
    }

    /// Its corners, clockwise.
    pub fn corners(self) -> [Vec2; 4] {
        let corners = Bounds::from_center(Vec2::ZERO, self.size).corners();
        corners.map(|corner| self.center + corner.rotate(self.rotation))
    }

    /// The upright box around it.
    pub fn bounds(self) -> Bounds {
        Bounds::from_points(self.corners()).unwrap_or_default()
    }
}

fn picture(me: Me, sprites: &Sprites, now: u32) -> Option<Picture> {
    let Shown::Sprite(sprite, since) = me.table.rest.look.shown.get(me.row) else { return None };
    Some(sprites.picture(sprite, now.wrapping_sub(since).into()))
}

/// Fails unless some sheet has a slice of this name.
pub(crate) fn check_slice_name(sprites: &Sprites, name: &str) -> Result<(), Error> {
    match sprites.all_slice_names().any(|known| known == name) {
        true => Ok(()),
        false => Err(Error::unknown("slice", name, sprites.all_slice_names())),
    }
}

/// Animation. Speed and pause belong to the entity, and last through what it goes on to show.
impl<G: Game> Cx<'_, G> {
    /// Where an entity's animation is, and what it reached in this tick.
    pub fn animation(&self, me: Me) -> Animation {
        Animation::of(me, &self.storage.playbacks.0, &self.shared.content.sprites, self.time)
    }

    /// Sets how fast an entity's animations play, from 0 to 64. They start at 1.
    pub fn set_animation_speed(&mut self, me: Me, speed: f32) {
        match (0.0..=MAX_SPEED).contains(&speed) {
            true => self.change_playback(me, |playback| playback.speed = speed),
            false => {
                self.warn(Error::new(format_args!("an animation's speed is from 0 to {MAX_SPEED}")))
            }
        }
    }

    /// Holds an entity's animation on its frame, or with false lets it go on.
    pub fn pause_animation(&mut self, me: Me, is_paused: bool) {
        self.change_playback(me, |playback| playback.is_paused = is_paused);
    }

    /// Sends an entity's animation to the start of a frame. It is a warning if there is no such.
    pub fn seek_animation(&mut self, me: Me, frame: u32) {
        let animation = self.animation(me);
        let (sprite, sprites) =
            (animation.sprite.unwrap_or_default(), &self.shared.content.sprites);
        let Some(start) = sprites.frame_start(sprite, frame).map(|it| it as u32) else {
            let (class, last) = (self.class_name(me), animation.frames - 1);
            let problem =
                format_args!("{class:?}: frame {frame} of its animation is not within 0 to {last}");
            return self.warn(Error::new(problem).at("seek_animation"));
        };
        if animation.sprite.is_some() {
            let since = self.time.milliseconds().wrapping_sub(start);
            me.table.rest.look.shown.set(me.row, Shown::sprite(sprite, since));
            self.change_playback(me, |playback| playback.restart_at(start));
        }
    }

    /// The slice of this name on an entity's frame, flipped, scaled and turned with it. It is `None`
    /// on frames that lack it, and also a warning if no sheet has such a slice.
    pub fn slice(&mut self, me: Me, name: &str) -> Option<PlacedSlice> {
        let sprites = &self.shared.content.sprites;
        let slice = PlacedSlice::of(me, name, sprites, self.time);
        if slice.is_none()
            && let Err(error) = check_slice_name(sprites, name)
        {
            self.warn(error);
        }
        slice
    }

    fn change_playback(&mut self, me: Me, change: impl FnOnce(&mut Playback)) {
        let usual = Playback { played: self.time.milliseconds_passed(), ..Playback::default() };
        let playbacks = &mut self.storage.playbacks.0;
        let mut playback = playbacks.get(me.entity()).copied().unwrap_or(usual);
        change(&mut playback);
        playbacks.insert(me.entity(), playback);
    }

    /// Moves the beginning of each animation that does not keep pace with the scene's clock.
    pub(crate) fn advance_playbacks(&mut self) {
        let passed = self.time.milliseconds_passed();
        for (entity, playback) in self.storage.playbacks.0.iter_mut() {
            let speed = if playback.is_paused { 0.0 } else { playback.speed };
            let exact = passed as f32 * speed + playback.fraction;
            playback.played = exact as u32;
            playback.fraction = exact - playback.played as f32;
            let Some(me) = crate::table::find(self.tables, &self.shared.slots, entity) else {
                continue;
            };
            let column = &me.table.rest.look.shown;
            if let Shown::Sprite(sprite, since) = column.get(me.row) {
                let since = since.wrapping_add(passed).wrapping_sub(playback.played);
                column.set(me.row, Shown::sprite(sprite, since));
            }
        }
    }
}

/// Animation. Each of these is as its namesake in [`Cx`].
impl<G: Game> World<G> {
    /// Where an entity's animation is.
    pub fn animation(&self, Seen(me): Seen) -> Animation {
        Animation::of(me, &self.scene_data().playbacks.0, &self.content().sprites, self.time())
    }

    /// A slice of an entity's frame.
    pub fn slice(&self, Seen(me): Seen, name: &str) -> Option<PlacedSlice> {
        PlacedSlice::of(me, name, &self.content().sprites, self.time())
    }
}
