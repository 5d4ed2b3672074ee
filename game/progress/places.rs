//! Which map Wren is on, and what plays there.

use crate::Cx;
use crate::tables::Place;

pub const OVERWORLD: &str = "levels/overworld.tmj";
/// The global that holds from when Winter has read the letter.
pub const SNOWING: &str = "snowing";
/// The quiet theme, and the stages of the main quest through which it plays.
pub const TURN_MUSIC: &str = "music/letter";
const TURN_STAGES: [&str; 4] = ["notes", "confront", "tam", "frank"];
pub const SNOW_MUSIC: &str = "music/snow";

/// This map's entry in `places.json`. A battle has none, nor has a map that is not listed.
pub fn current<'a>(cx: &Cx<'a>) -> Option<&'a Place> {
    cx.catalog().places.get(cx.scene_name())
}

pub fn in_dungeon(cx: &Cx) -> bool {
    current(cx).is_some_and(|place| place.dungeon)
}

/// A place's music, which the story's turn and its end replace.
pub fn music<'a>(cx: &Cx, place: &'a Place) -> &'a str {
    let stage = cx.globals.get("quest.letter").as_str().unwrap_or_default();
    match place.dungeon {
        false if cx.globals.is_on(SNOWING) => SNOW_MUSIC,
        false if TURN_STAGES.contains(&stage) => TURN_MUSIC,
        _ => &place.music,
    }
}
