//! A room with a lighthouse keeper to talk to, and a chest that stays open from run to run.

use miniflow_platform::prelude::*;
use miniflow_platform::save::{Outcome, Problem};

miniflow_platform::include_world!();

const SLOT: &str = "room";
/// Pixels a second.
const SPEED: f32 = 70.0;
/// Pixels from the player's middle to the edge of what can be used.
const REACH: f32 = 12.0;

#[derive(Clone, Default, Data)]
struct Room {
    pub coins: u32,
}

impl Game for Room {
    const CONFIG: Config = Config::new("Room").bindings("bind l +language");
    const SAVES: Saves = Saves::new(1).fields(&["coins"]);

    fn start(cx: &mut Cx) {
        // The map is entered only if there is no save to load.
        cx.load(SLOT);
        cx.switch_scene(Map::new("levels/room.tmj"));
    }

    fn before_update(cx: &mut Cx) {
        if cx.input.pressed("language") {
            _ = cx.set_language(if cx.language() == "en" { "fr" } else { "en" });
        }
    }

    fn talk_ended(cx: &mut Cx, node: &str, _with: Entity) {
        if !node.starts_with("saves.") {
            cx.save(SLOT);
        }
    }

    fn save_outcome(cx: &mut Cx, _slot: &str, outcome: &Outcome) {
        let node = match outcome {
            Outcome::NotSaved(_) => "saves.not_saved",
            Outcome::NotLoaded { has_previous: true, .. } => "saves.offer_previous",
            Outcome::NotLoaded { problem, .. } if *problem != Problem::Missing => {
                "saves.not_loaded"
            }
            _ => return,
        };
        cx.talk(node, Entity::NONE);
    }

    fn check(check: &mut Check<Self>) {
        for node in ["saves.not_saved", "saves.not_loaded", "saves.offer_previous"] {
            check.talk(node);
        }
    }

    fn draw(&self, brush: &mut Brush<Self>) {
        let (coins, help) = (brush.world.text("coins"), brush.world.text("help"));
        let style = TextStyle::new(8.0).color(Color::hex(0xf7e3b5)).outline(Color::BLACK);
        brush.gui().text(coins.with("count", self.coins), Vec2::new(4.0, 3.0), style);
        brush.gui().text(help, Vec2::new(316.0, 3.0), style.anchor(Anchor::TopRight));
    }
}

/// Gives the player coins
#[command]
fn give(cx: &mut Cx, coins: u32) {
    cx.state.coins = cx.state.coins.saturating_add(coins);
}

/// Loads the save before the last
#[command]
fn go_back(cx: &mut Cx) {
    cx.load_previous(SLOT);
}

#[derive(Clone, Default, Data)]
struct Player;

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 10.0);
    const LOOK: Look = Look::sprite("visitor");

    fn think(&mut self, me: Me, cx: &mut Cx) {
        me.set_velocity(cx.input.direction() * SPEED);
        if cx.input.pressed("interact")
            && let Some(thing) = cx.interactive_near(me.position(), REACH)
        {
            cx.interact(thing, me);
        }
    }
}

#[derive(Clone, Default, Data)]
struct Keeper;

impl Class for Keeper {
    const BODY: Body = Body::rect(10.0, 10.0).fixed();
    const LOOK: Look = Look::sprite("keeper");

    fn interact(&mut self, me: Me, _by: Me, cx: &mut Cx) {
        cx.talk("keeper", me);
    }
}

#[derive(Clone, Default, Data)]
struct Chest {
    pub open: bool,
}

impl Class for Chest {
    const BODY: Body = Body::rect(14.0, 10.0).fixed();
    const SAVED: bool = true;

    fn think(&mut self, me: Me, cx: &mut Cx) {
        cx.show(me, if self.open { "chest_open" } else { "chest" });
    }

    fn interact(&mut self, me: Me, _by: Me, cx: &mut Cx) {
        cx.talk("chest", me);
    }
}

impl Touches<Keeper> for Player {
    const RESPONSE: Response = Response::Block;
}

impl Touches<Chest> for Player {
    const RESPONSE: Response = Response::Block;
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Room::default())
}
