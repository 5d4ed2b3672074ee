//! A Letter for Winter, a small RPG on the Miniflow engine.
//!
//! Its modules are layers. Each imports only those listed before it, and from this file only `Rpg`
//! and the aliases `Cx`, `World` and `Brush`.
//!
//! | Layer | Holds |
//! |---|---|
//! | `tables` | What the JSON files in `assets/` may say |
//! | `options` | The player's switches, such as easy mode |
//! | `events` | What the rules tell the screens |
//! | `progress` | What a save holds, and the commands by which dialogue changes it |
//! | `combat` | The rules of a fight |
//! | `ui` | The theme, and the widgets that battles and menus share |
//! | `battle` | The scene that plays a fight |
//! | `map` | The classes that Tiled maps place |
//! | `screens` | Menus, the HUD, the title and the ending, which read the events |
//! | `check`, `watch` | The game's rules for `miniflow check` and for the monkey |
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

// Classes are numbered, run and hashed in the order of the source. Released replays need those of
// `battle`, `map` and `screens` to stay in theirs.
mod battle;
mod check;
mod combat;
mod events;
mod map;
mod options;
mod progress;
mod screens;
mod tables;
mod ui;
mod watch;

pub use battle::Referee;
pub use combat::{Arena, Blow, Cause, Fight, Order, Outcome};
pub use map::{Block, Bud, Encounter, Mirror, Plate, Player, Pump, Sunbeam, Tank};
pub use options::Options;
pub use progress::{Hero, Satchel};
pub use tables::{Status, Tables};

use alloc::vec::Vec;
use events::{GameEvent, Listener};
use miniflow_core::command::Command;
use miniflow_core::dialogue::{BoxStyle, Line};
use miniflow_core::frame::Scaling;
use miniflow_core::prelude::*;
use miniflow_core::save::{self, Draft};
use progress::{Visit, new_game, places, saves};
use screens::{Hud, Screen};
use ui::selection::Selection;
use ui::theme;

miniflow_core::include_world!();

type Brush<'a> = miniflow_core::Brush<'a, Rpg>;

/// What the game keeps from scene to scene. Quest stages, liking and statistics are globals, so
/// that maps and dialogue can read them.
#[derive(Clone, Default, Data)]
pub struct Rpg {
    /// Wren's experience and health.
    pub hero: Hero,
    /// What she carries and wears.
    pub satchel: Satchel,
    /// The quest whose next step is on screen.
    pub active_quest: Name,
    /// What the player has chosen under Settings.
    pub options: Options,
    /// The count of `:paces` at which something next happens on the road.
    next_event: i64,
    visit: Option<Visit>,
    /// How the last fight ended. While one is going on there is none.
    last_fight: Option<Outcome>,
    wants_autosave: bool,
    /// The hash of the satchel as it was last saved or loaded.
    saved_satchel: u64,
    /// A dungeon is cleared, which the player is told once that is saved.
    has_just_cleared: bool,
    /// The open menus. The last is the one that shows.
    screens: Vec<Screen>,
    selection: Selection,
    hud: Hud,
    log: screens::log::DialogueLog,
}

impl Rpg {
    /// The point on the way to the quest's goal that the arrow points to.
    pub fn arrow_aim(&self) -> Option<Vec2> {
        self.hud.arrow.aim()
    }
}

impl Listener for Rpg {
    fn on_event(cx: &mut Cx, event: GameEvent) {
        screens::on_event(cx, event);
    }
}

impl Game for Rpg {
    const CONFIG: Config = Config::new("A Letter for Winter")
        .screen(384, 216)
        .window(1152, 648)
        // Rounding down to a whole factor can cost a phone nearly half of the picture's height.
        .scaling(if cfg!(target_family = "wasm") { Scaling::Fit } else { Scaling::Whole })
        .players(1)
        .prompts(true)
        .drag_scrolling(true)
        .bindings(
            "bind tab +menu; bind pad_start +menu
            bind left_shift +run; bind right_shift +run; bind pad_right_trigger +run
            bind i +satchel; bind pad_y +satchel
            bind j +journal; bind pad_x +journal
            bind m +map; bind pad_back +map",
        );
    const SAVES: Saves = Saves::new(1)
        .fields(&["hero", "satchel", "active_quest", "next_event"])
        .fallback(places::OVERWORLD)
        .renames(&[saves::ITEMS, saves::STAGES])
        // One that was chasing Wren starts from its post again.
        .changed_by_loading(&["Encounter"])
        .lists_kept(true);
    const DIALOGUE_BOX: BoxStyle = theme::DIALOGUE_BOX;

    fn start(cx: &mut Cx) {
        options::request(cx);
        theme::set_theme(cx);
        new_game::begin(cx);
        cx.switch_scene(screens::title::Title);
    }

    fn level_entered(cx: &mut Cx) {
        map::arrival::arrive(cx);
    }

    fn after_update(cx: &mut Cx) {
        options::read_replies(cx);
        theme::update(cx);
        battle::resume_talk_if_over(cx);
        if cx.level().is_some() && !cx.is_talking() {
            progress::quests::advance(cx);
            saves::autosave_if_due(cx);
        }
        screens::update(cx);
    }

    fn draw(&self, brush: &mut Brush) {
        map::weather::draw_on_map(brush);
        self.hud.draw(brush);
    }

    fn line_passed(cx: &mut Cx, line: &Line, choice: Option<usize>) {
        screens::log::record(cx, line, choice);
    }

    fn actor_turned(cx: &mut Cx, me: Me, facing: Vec2) {
        map::staging::on_actor_turned(cx, me, facing);
    }

    fn style_dialogue(cx: &Cx, theme: &mut Theme) {
        ui::dialogue::style(cx, theme);
    }

    fn talk_ended(cx: &mut Cx, node: &str, _: Entity) {
        screens::on_talk_ended(cx, node);
    }

    fn lookup(&self, name: &str) -> Option<Value> {
        match name {
            "satchel.gold" => Some(self.satchel.gold.into()),
            _ if name.starts_with("options.") => self.options.lookup(name).map(Value::from),
            _ if name.starts_with("visiting.") => {
                let dungeon = self.visit.as_ref().map(|visit| &*visit.dungeon);
                Some((dungeon == name.strip_prefix("visiting.")).into())
            }
            _ => name.strip_prefix("items.").map(|item| self.satchel.count(item).into()),
        }
    }

    fn before_save(cx: &mut Cx, draft: &mut Draft) -> Result<(), Error> {
        saves::before_save(cx, draft)
    }

    fn after_load(cx: &mut Cx, dropped: &mut Vec<Error>) {
        screens::forget_notices(cx);
        saves::after_load(cx, dropped);
    }

    fn validate_load(cx: &Cx) -> Result<(), Error> {
        saves::validate_load(cx)
    }

    fn save_outcome(cx: &mut Cx, slot: &str, outcome: &save::Outcome) {
        screens::on_save_outcome(cx, slot, outcome);
    }

    fn watch(world: &World, watch: &mut Watch) {
        watch::invariants(world, watch);
        watch::coverage(world, watch);
    }

    fn check(check: &mut Check<Self>) {
        check::check_all(check);
    }

    fn check_command(check: &mut Check<Self>, command: &Command) {
        check::command(check, command);
    }

    fn check_lookup(check: &mut Check<Self>, name: &str) {
        if let Some(item) = name.strip_prefix("items.") {
            check.report(check.catalog().items.find(item));
        } else if let Some(dungeon) = name.strip_prefix("visiting.") {
            check.report(check.catalog().places.find(dungeon));
        }
    }
}
