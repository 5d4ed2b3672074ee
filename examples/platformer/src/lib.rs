//! Wick: a candle with a sword lights the lanterns of the hills and a cave, and faces the Moth Queen.

mod cave;
mod foes;
mod hud;
mod player;
mod queen;
mod things;

use miniflow_platform::{frame::Material, frame::Tracking, level::LevelBuilder, prelude::*};

miniflow_platform::include_world!();

const TILE: f32 = 16.0;
const GOLD: Color = Color::hex(0xfad75e);
const RED: Color = Color::hex(0xb5383a);
const KEYS: &str = "bind space +jump; bind z +jump; bind k +jump; bind pad_a +jump
    bind x +sword; bind j +sword; bind pad_x +sword; bind enter +again; bind pad_y +again
    bind c +sparks; bind l +sparks; bind pad_b +sparks";
const TOUCH: &[(&str, &str)] =
    &[("", "left_stick"), ("Jump", "pad_a"), ("Sword", "pad_x"), ("Sparks", "pad_b")];

/// What lasts from map to map.
#[derive(Clone, Default, Data)]
pub struct Wick {
    /// 0 in the hills, 1 in the cave, 2 before the Queen and 3 when she is beaten.
    pub stage: u32,
    gems: u32,
    seconds: f32,
    /// The lantern that was touched last on this map.
    checkpoint: Option<Vec2>,
}

fn map(stage: u32) -> Map {
    match stage {
        0 => Map::new("levels/hills.tmj"),
        1 => Map::generated("cave", "levels/tiles.tsj", cave::COLUMNS, cave::ROWS),
        _ => Map::new("levels/throne.tmj"),
    }
}

fn enter_stage(cx: &mut Cx) {
    let spot = cx.state.checkpoint;
    cx.switch_scene(spot.into_iter().fold(map(cx.state.stage), Map::at_point));
}

/// Goes to a stage
#[command(cheat)]
fn stage(cx: &mut Cx, number: u32) {
    (cx.state.stage, cx.state.checkpoint) = (number.min(2), None);
    enter_stage(cx);
}

fn is_tile(cx: &Cx, point: Vec2, class: &str) -> bool {
    cx.tile_at("props", point).is_some_and(|tile| tile.class == class)
}

impl Game for Wick {
    const CONFIG: Config =
        Config::new("Wick").players(1).bindings(KEYS).touch_controls(TOUCH).canvases(hud::CANVAS);
    const SAVES: Saves = Saves::new(1).fields(&["stage", "gems", "seconds", "checkpoint"]);

    fn start(cx: &mut Cx) {
        cx.input.buffer("jump", 5);
        cx.input.buffer("sword", 8);
        cx.set_effect(Material::new("wipe").with("iris", 1.0));
        enter_stage(cx);
    }

    fn generate_level(cx: &mut Cx, level: &mut LevelBuilder) -> Result<(), Error> {
        cave::generate(cx.rng, level)
    }

    fn level_entered(cx: &mut Cx) {
        cx.physics().set_gravity(Vec2::DOWN * 900.0);
        let tracking = Tracking::EXACT.dead_zone(Vec2::new(16.0, 24.0)).smoothing(0.2);
        cx.camera.set_tracking(tracking.offset(Vec2::UP * 20.0).look_ahead(Vec2::new(0.55, 0.1)));
        cx.play(Sound::music(cx.scene_name()).volume(0.6).fade(1.0));
        hud::paint_map(cx);
    }

    fn after_update(cx: &mut Cx) {
        if cx.state.stage < 3 {
            cx.state.seconds += cx.time.delta();
        } else if cx.input.pressed("again") {
            cx.forget_progress();
            enter_stage(cx);
        }
    }

    fn draw(&self, brush: &mut Brush<Self>) {
        hud::draw(self, brush);
    }

    fn check(check: &mut Check<Self>) {
        (0..3).for_each(|stage| check.start(map(stage).path()));
        ["hills", "cave", "throne", "victory"].into_iter().for_each(|music| check.sound(music));
    }

    fn watch(world: &World, watch: &mut Watch) {
        let is_stuck = world.find("player").is_some_and(|me| world.is_in_wall(me));
        watch.require(!is_stuck, "the player is never in a wall");
    }
}
