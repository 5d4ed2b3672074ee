//! Menus, the HUD, the title and the ending.

pub mod ending;
mod guide;
mod hud;
mod journal;
mod pause;
mod questions;
mod satchel;
mod settings;
pub mod shop;
mod slots;
pub mod tableau;
mod theme;
pub mod title;

pub use hud::{Hud, health_bar, name_place, notify};
pub use satchel::{item_effects, item_row};
pub use theme::{CAPTION, DIALOGUE_BOX, SLIP, outlined, palette, set_theme};
pub use title::{GameOver, Title};

use crate::Cx;
use miniflow_core::prelude::*;

/// A menu. While one is open, the world stands still.
#[derive(Clone, Default, PartialEq, Data)]
pub enum Screen {
    #[default]
    Pause,
    Satchel,
    /// What can be done with this item.
    Item(Name),
    Journal(journal::Page),
    Shop {
        id: Name,
        is_selling: bool,
        /// The item that she is being asked about.
        deal: Option<Name>,
    },
    Save,
    Load,
    Settings,
    ConfirmLeaving,
    ConfirmOverwriting(Name),
    ConfirmQuitting,
    /// The key of what went wrong with a save, and a slot whose earlier save may be tried.
    Trouble {
        message: Name,
        previous: Option<Name>,
    },
}

pub fn open(cx: &mut Cx, screen: Screen) {
    cx.state.screens.push(screen);
}

pub fn back(cx: &mut Cx) {
    cx.state.screens.pop();
}

/// Puts another screen in the place of the one that shows.
fn replace(cx: &mut Cx, screen: Screen) {
    back(cx);
    open(cx, screen);
}

pub fn is_open(cx: &Cx) -> bool {
    !cx.state.screens.is_empty()
}

/// Closes all menus, and fades in.
pub fn begin_scene(cx: &mut Cx) {
    cx.state.screens.clear();
    cx.state.hud.begin_scene(cx.time);
}

/// Adds the button that leaves a window, and says whether the player used it or `cancel`.
pub fn back_button(ui: &mut Ui, cx: &Cx) -> bool {
    ui.button(cx.text("menu.back")).named("back").clicked() || ui.cancelled()
}

/// Adds a button that is named for its key, and says whether it was chosen.
fn button(ui: &mut Ui, cx: &Cx, key: &str) -> bool {
    ui.button(cx.text(key)).named(key).clicked()
}

fn modal(name: &str, width: f32) -> Window {
    Window::modal(name).width(width).layer(3).dim()
}

pub fn update(cx: &mut Cx) {
    match cx.state.screens.last().cloned() {
        None => open_by_key(cx),
        Some(Screen::Pause) => pause::show(cx),
        Some(Screen::Satchel) => satchel::show(cx),
        Some(Screen::Item(id)) => satchel::show_item(cx, &id),
        Some(Screen::Journal(page)) => journal::show(cx, page),
        Some(Screen::Shop { id, is_selling, deal }) => shop::show(cx, id, is_selling, deal),
        Some(Screen::Save) => slots::show(cx, true),
        Some(Screen::Load) => slots::show(cx, false),
        Some(Screen::Settings) => settings::show(cx),
        Some(Screen::ConfirmLeaving) => questions::leave_dungeon(cx),
        Some(Screen::ConfirmOverwriting(slot)) => questions::overwrite(cx, &slot),
        Some(Screen::ConfirmQuitting) => questions::quit(cx),
        Some(Screen::Trouble { message, previous }) => questions::trouble(cx, &message, previous),
    }
    hud::update(cx);
    cx.time.paused = is_open(cx);
}

fn open_by_key(cx: &mut Cx) {
    if !hud::is_playing(cx) {
        return;
    }
    if cx.input.pressed("menu") || cx.input.pressed("cancel") {
        open(cx, Screen::Pause);
    } else if cx.input.pressed("satchel") {
        open(cx, Screen::Satchel);
    } else if cx.input.pressed("journal") {
        open(cx, Screen::Journal(journal::Page::Quests));
    }
}

/// Takes the story on from the talks that play over pictures.
pub fn go_on_from(cx: &mut Cx, node: &str) {
    match node {
        title::OPENING => cx.switch_scene(Map::new(crate::map::OVERWORLD)),
        ending::FIRST_SNOW => _ = cx.spawn(ending::Credits::default(), Vec2::ZERO),
        ending::SPRING => _ = cx.spawn(ending::Postscript, Vec2::ZERO),
        _ => {}
    }
}
