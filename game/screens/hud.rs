//! What is on screen while Wren walks: her health, her next step, hints and notices.

use super::guide;
use super::stack::{self, Screen};
use crate::battle::Referee;
use crate::progress::places;
use crate::ui::theme::{CAPTION, LABEL_OPACITY, LABEL_SKIN, palette};
use crate::ui::widgets::health_bar;
use crate::{Brush, Cx};
use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt::Display;
use miniflow_core::Time;
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// Seconds in which a scene fades in, and for which a place's name and a notice show.
const FADE_SECONDS: f32 = 0.35;
const PLACE_NAME_SECONDS: f32 = 2.2;
const NOTICE_SECONDS: f32 = 3.2;
/// The bottom right of the place's name.
const NAME_CORNER: Vec2 = Vec2::new(381.0, 213.0);
const MAX_NOTICES: usize = 4;

#[derive(Clone, Default, Data)]
pub struct Hud {
    notices: Vec<Notice>,
    /// Seconds that are left of the fade.
    fade: f32,
    /// The key of the place's name, and the seconds for which it still shows.
    place: (Name, f32),
    /// What the arrow points to.
    goal: Entity,
    /// The entry of a list that last had the focus, which the panel beside it describes.
    pub(super) focused_entry: Name,
}

#[derive(Clone, Default, Data)]
struct Notice {
    icon: Name,
    text: String,
    seconds_left: f32,
}

impl Hud {
    fn begin_scene(&mut self, time: &Time) {
        // A run that is told where to start shows that at once.
        self.fade = if time.tick() == 0 { 0.0 } else { FADE_SECONDS };
        (self.place, self.goal) = Default::default();
    }

    pub fn draw(&self, brush: &mut Brush) {
        guide::draw_arrow(self.goal, brush);
        if self.fade > 0.0 {
            brush.frame.overlay(palette::INK.with_alpha(self.fade / FADE_SECONDS));
        }
        let (name, seconds_left) = &self.place;
        if *seconds_left > 0.0 {
            let alpha = (seconds_left / FADE_SECONDS).min(1.0);
            let name = TextBuffer::of(brush.world.text(name));
            let style =
                CAPTION.size(11.0).color(palette::WHITE.with_alpha(alpha)).shadow(Color::CLEAR);
            let size = brush.world.content().fonts.measure(&name, &style) + Vec2::new(12.0, 4.0);
            let panel = Bounds::from_corner(NAME_CORNER - size, size);
            brush.gui().rect(panel, palette::INK.with_alpha(LABEL_OPACITY * alpha));
            brush.gui().text(&*name, panel.center(), style);
        }
    }
}

/// Closes all menus, and fades in.
pub fn begin_scene(cx: &mut Cx) {
    cx.state.screens.clear();
    cx.state.hud.begin_scene(cx.time);
}

/// Shows a notice for a moment. `icon` is a tag of the sprite `icons`.
pub fn notify(cx: &mut Cx, icon: &str, text: impl Display) {
    let (notices, text) = (&mut cx.state.hud.notices, text.to_string());
    notices.retain(|notice| notice.text != text);
    if notices.len() == MAX_NOTICES {
        notices.remove(0);
    }
    notices.push(Notice { icon: icon.into(), text, seconds_left: NOTICE_SECONDS });
}

pub fn show_place_name(cx: &mut Cx, key: &str) {
    cx.state.hud.place = (key.into(), PLACE_NAME_SECONDS);
}

/// Whether the player is in control on a map or in a battle.
pub(super) fn has_control(cx: &Cx) -> bool {
    if cx.level().is_some() { !cx.is_talking() } else { cx.all::<Referee>().len() > 0 }
}

pub(super) fn update(cx: &mut Cx) {
    let (hud, delta) = (&mut cx.state.hud, 1.0 / cx.time.rate() as f32);
    hud.fade = (hud.fade - delta).max(0.0);
    hud.place.1 = (hud.place.1 - delta).max(0.0);
    hud.notices.retain_mut(|notice| {
        notice.seconds_left -= delta;
        notice.seconds_left > 0.0
    });

    if cx.is_talking() {
        cx.state.hud.place.1 = 0.0;
    }
    let is_free = has_control(cx) && !stack::is_open(cx);
    let is_on_map = is_free && places::current(cx).is_some();
    cx.state.hud.goal = if is_on_map { guide::goal(cx) } else { Entity::NONE };
    if is_on_map {
        show_status(cx);
    }
    let has_button = is_on_map || (is_free && cx.level().is_none());
    if has_button || !cx.state.hud.notices.is_empty() {
        show_corner(cx, has_button);
    }
}

fn show_status(cx: &mut Cx) {
    let window = Window::hud("status").anchor(Anchor::TopLeft).width(170.0).bare().click_through();
    cx.window(window, |ui, cx| {
        // A bar's usual background is the same colour as the area around a room.
        ui.theme_mut().well = Skin::fill(palette::SLATE);
        let (hero, coins) =
            (&cx.state.hero, cx.text("hud.coins").with("coins", cx.state.satchel.gold));
        let row = ui.row(|ui| {
            let full = hero.full_health(cx.catalog());
            ui.column(|ui| health_bar(ui, cx, hero.health, full)).width(78.0).align(Align::Center);
            ui.label(coins).color(palette::GOLD).align(Align::Center);
        });
        row.skin(LABEL_SKIN).padding(2.0).align(Align::Start);
        if let Some(stage) = guide::stage(cx) {
            let panel = ui.column(|ui| _ = ui.label(cx.text(&stage.step)).named("step"));
            panel.skin(LABEL_SKIN).padding(2.0).align(Align::Start);
        }
    });
    if let Some(hint) = guide::hint(cx) {
        // In a corner, since the way out of every house is at the bottom of the screen.
        let window = Window::hud("hint").anchor(Anchor::BottomLeft).width(156.0).bare();
        cx.window(window.click_through(), |ui, _| {
            let panel = ui.column(|ui| _ = ui.label(hint).named("hint").color(palette::GOLD));
            panel.skin(LABEL_SKIN).padding(4.0);
        });
    }
}

fn show_corner(cx: &mut Cx, has_button: bool) {
    let window = Window::hud("news").anchor(Anchor::TopRight).width(190.0).layer(4).bare();
    cx.window(window.click_through(), |ui, cx| {
        if has_button {
            let button = ui.button(cx.text("hud.menu")).named("menu").icon("icons:satchel");
            if button.skin(LABEL_SKIN).align(Align::End).clicked() {
                stack::open(cx, Screen::Pause);
            }
        }
        for notice in &cx.state.hud.notices {
            let row = ui.row(|ui| {
                ui.image(("icons", &*notice.icon)).width(11.0).height(11.0).align(Align::Center);
                ui.label(&notice.text).named("notice").align(Align::Center);
            });
            row.skin(LABEL_SKIN).padding(2.0).align(Align::End);
        }
    });
}
