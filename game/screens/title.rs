//! The title, and the game over.

use super::stack::{Screen, SettingsTab, is_open, open};
use super::{hud, slots, tableau};
use crate::map::weather::Weather;
use crate::progress::new_game;
use crate::progress::saves::AUTOSAVE;
use crate::ui::theme::palette;
use crate::ui::widgets::button;
use crate::{Brush, Cx, options};
use miniflow_core::prelude::*;
use miniflow_core::sound::Bus;

pub const OPENING: &str = "story.opening";
const LOGO: Vec2 = Vec2::new(138.0, 48.0);

#[derive(Clone, Default, Data)]
pub struct Title;

impl Scene for Title {
    fn enter(&self, cx: &mut Cx) {
        tableau::enter_scene(cx, "pictures/title", Weather::Leaves);
        cx.spawn(TitleMenu::default(), Vec2::ZERO);
        options::request(cx);
        cx.list_slots();
        cx.play(Sound::music("music/title").fade(1.0));
    }
}

#[derive(Clone, Default, Data)]
pub struct TitleMenu {
    /// A web page has nothing to quit to. The platform says so as input, which a replay holds.
    is_in_page: bool,
}

impl Class for TitleMenu {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        self.is_in_page |= cx.input.replies().any(|reply| reply.name() == "in_page");
        // Loading a damaged one says so, and offers its backup.
        let latest = cx.newest_slot().map(|slot| slot.name.clone());
        cx.window(Window::menu("title").anchor(Anchor::BottomRight), |ui, cx| {
            ui.image("ui/string:idle").align(Align::Center);
            if let Some(slot) = latest.filter(|_| button(ui, cx, "title.continue")) {
                cx.load(&slot);
            }
            if button(ui, cx, "title.new_game") {
                match cx.slots().iter().any(|slot| slot.name == *AUTOSAVE) {
                    true => open(cx, Screen::ConfirmNewGame),
                    false => start_new_game(cx),
                }
            }
            if !cx.slots().is_empty() && button(ui, cx, "menu.load") {
                slots::open(cx, Screen::Load);
            }
            if button(ui, cx, "menu.settings") {
                open(cx, Screen::Settings(SettingsTab::Play));
            }
            if !self.is_in_page && button(ui, cx, "title.quit") {
                cx.quit();
            }
            if is_open(cx) {
                ui.close();
            }
        });
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        let logo = brush.picture("pictures/logo:idle");
        brush.frame.world(0).sprite(logo, LOGO);
    }
}

pub fn start_new_game(cx: &mut Cx) {
    new_game::begin(cx);
    hud::forget_notices(cx);
    cx.talk(OPENING, Entity::NONE);
    cx.all::<TitleMenu>().for_each(Me::destroy);
}

/// Whether there is no game that a load would replace.
pub fn is_showing(cx: &Cx) -> bool {
    cx.all::<TitleMenu>().len() > 0
}

/// A fight is lost. Its penalty is already applied.
#[derive(Clone, Default, Data)]
pub struct GameOver {
    pub wakes_at: Map,
    /// A visit to a dungeon was undone.
    pub in_dungeon: bool,
}

impl Scene for GameOver {
    fn enter(&self, cx: &mut Cx) {
        hud::begin_scene(cx);
        cx.set_background(palette::INK);
        cx.stop_sounds(Bus::Music, 0.3);
        cx.play("game_over");
        cx.spawn(GameOverMenu { over: self.clone() }, Vec2::ZERO);
    }
}

#[derive(Clone, Default, Data)]
pub struct GameOverMenu {
    over: GameOver,
}

impl Class for GameOverMenu {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        cx.window(Window::menu("game_over").width(300.0), |ui, cx| {
            ui.heading(cx.text("game_over.title")).align(Align::Center);
            let story =
                if self.over.in_dungeon { "game_over.dungeon" } else { "game_over.outside" };
            ui.row(|ui| {
                ui.image("battle/hero:defend");
                ui.label(cx.text(story)).grow();
            });
            if button(ui, cx, "game_over.get_up") {
                cx.switch_scene(self.over.wakes_at.clone());
            }
            if button(ui, cx, "menu.load") {
                slots::open(cx, Screen::Load);
            }
            if button(ui, cx, "menu.to_title") {
                open(cx, Screen::ConfirmQuitting);
            }
        });
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        Weather::Leaves.draw(brush.world.camera().visible(), brush);
    }
}
