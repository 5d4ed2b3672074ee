//! Stage directions, as a step's `stage` writes them.

use crate::command::Command;
use crate::{Color, Error, Name, Vec2};
use core::ops::RangeInclusive;

/// The name that stands for the entity that the talk is with.
pub(crate) const SELF: &str = "self";
/// Pixels a second, unless a `walk` says otherwise: three tiles of 16.
const WALK_SPEED: f32 = 48.0;
/// Seconds, unless the direction says otherwise.
const EMOTE_SECONDS: f32 = 0.9;
const PAN_SECONDS: f32 = 0.8;
const FADE_SECONDS: f32 = 0.6;
const ZOOM_FACTORS: RangeInclusive<f32> = 0.125..=8.0;
const MAX_SECONDS: f32 = 600.0;
/// Pixels of an offset, and pixels a second. Further on, an `f32` loses whole steps of a walk.
const MAX_PIXELS: f32 = 100_000.0;

/// Each direction, its arguments, and how many of them it can have.
const USAGE: [(&str, &str, &[usize]); 9] = [
    ("walk", "WHO [PLACE [DX DY [SPEED]]]", &[1, 2, 4, 5]),
    ("put", "WHO PLACE [DX DY]", &[2, 4]),
    ("face", "WHO up|down|left|right|PLACE", &[2]),
    ("pose", "WHO [SPRITE]", &[1, 2]),
    ("emote", "WHO SPRITE [SECONDS]", &[2, 3]),
    ("wait", "SECONDS", &[1]),
    ("camera", "[PLACE [DX DY [SECONDS]]]", &[0, 1, 3, 4]),
    ("zoom", "FACTOR [SECONDS]", &[1, 2]),
    ("fade", "out|in [SECONDS [COLOR]]", &[1, 2, 3]),
];
pub(crate) const SIDES: [(&str, Vec2); 4] =
    [("down", Vec2::DOWN), ("up", Vec2::UP), ("left", Vec2::LEFT), ("right", Vec2::RIGHT)];

/// So far from the entity of this name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) entity: Name,
    pub(crate) offset: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Direction {
    Act(Name, Action),
    Wait(f32),
    /// Without a place, it goes back.
    Camera(Option<Place>, f32),
    /// So many times the camera's own zoom, in so many seconds.
    Zoom(f32, f32),
    Fade {
        is_out: bool,
        seconds: f32,
        color: Option<Color>,
    },
}

/// What one entity does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// At so many pixels a second. Without a place, it goes back.
    Walk(Option<Place>, f32),
    Put(Place),
    Face(Vec2),
    FaceEntity(Name),
    /// Without a sprite, it stands.
    Pose(Name),
    Emote(Name, f32),
}

impl Direction {
    pub(crate) fn read(command: &Command) -> Result<Self, Error> {
        let (name, count) = (command.name(), command.arguments().count());
        let Some((_, usage, counts)) = USAGE.iter().find(|it| it.0 == name) else {
            return Err(Error::unknown("stage direction", name, USAGE.map(|it| it.0)));
        };
        let misuse = || Error::new(format_args!("usage: {name} {usage}"));
        if !counts.contains(&count) {
            return Err(misuse());
        }
        let word = |index| Name::from(command.text(index).unwrap_or_default());
        let number = |index, range, usual| match index < count {
            true => command.number_in(index, range),
            false => Ok(usual),
        };
        let seconds = |index, usual| number(index, 0.0..=MAX_SECONDS, usual);
        let place = |index: usize| {
            let [x, y] = [1, 2].map(|next| number(index + next, -MAX_PIXELS..=MAX_PIXELS, 0.0));
            Ok::<_, Error>(Place { entity: word(index), offset: Vec2::new(x?, y?) })
        };
        let place_if_given = |index| (index < count).then(|| place(index)).transpose();
        let action = match name {
            "walk" => Action::Walk(place_if_given(1)?, number(4, 1.0..=MAX_PIXELS, WALK_SPEED)?),
            "put" => Action::Put(place(1)?),
            "face" => match SIDES.iter().find(|(side, _)| word(1) == **side) {
                Some((_, facing)) => Action::Face(*facing),
                None => Action::FaceEntity(word(1)),
            },
            "pose" => Action::Pose(word(1)),
            "emote" => Action::Emote(word(1), seconds(2, EMOTE_SECONDS)?),
            "wait" => return Ok(Self::Wait(seconds(0, 0.0)?)),
            "camera" => return Ok(Self::Camera(place_if_given(0)?, seconds(3, PAN_SECONDS)?)),
            "zoom" => {
                return Ok(Self::Zoom(number(0, ZOOM_FACTORS, 1.0)?, seconds(1, PAN_SECONDS)?));
            }
            _ if !matches!(&*word(0), "out" | "in") => return Err(misuse()),
            _ => {
                let color = (count > 2).then(|| word(2).parse()).transpose()?;
                let seconds = seconds(1, FADE_SECONDS)?;
                return Ok(Self::Fade { is_out: word(0) == *"out", seconds, color });
            }
        };
        Ok(Self::Act(word(0), action))
    }

    /// The names of the entities that a map must have for it.
    pub(crate) fn entities(&self) -> impl Iterator<Item = &Name> {
        let names = match self {
            Self::Act(who, Action::Walk(Some(place), _) | Action::Put(place)) => {
                [Some(who), Some(&place.entity)]
            }
            Self::Act(who, Action::FaceEntity(other)) => [Some(who), Some(other)],
            Self::Act(who, _) => [Some(who), None],
            Self::Camera(Some(place), _) => [Some(&place.entity), None],
            _ => [None, None],
        };
        names.into_iter().flatten().filter(|name| **name != *SELF)
    }

    /// The sprite that it shows, or nothing.
    pub(crate) fn sprite(&self) -> &str {
        match self {
            Self::Act(_, Action::Pose(sprite) | Action::Emote(sprite, _)) => sprite,
            _ => "",
        }
    }
}
