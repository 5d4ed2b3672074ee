//! A Letter for Winter, a small RPG on the Miniflow engine.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod facing;
mod player;
mod villager;

use miniflow_core::prelude::*;

miniflow_core::include_world!();

/// What the game keeps from scene to scene.
#[derive(Clone, Default, Data)]
pub struct Rpg {}

impl Game for Rpg {
    const CONFIG: Config = Config::new("A Letter for Winter").screen(384, 216).window(1152, 648);

    fn start(cx: &mut Cx) {
        cx.switch_scene(Map::new("levels/overworld.tmj"));
    }
}
