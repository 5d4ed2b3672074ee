//! Parts of windows that several screens use.

use super::theme::palette;
use crate::Cx;
use miniflow_core::prelude::*;

pub fn health_bar(ui: &mut Ui, cx: &Cx, health: u32, full: u32) {
    let amount = cx.text("hud.health").with("health", health).with("full", full);
    ui.bar(health as f32 / full as f32).color(palette::RED).detail(amount).named("health");
}

/// Adds the button that leaves a window, and says whether the player used it or `cancel`.
pub fn back_button(ui: &mut Ui, cx: &Cx) -> bool {
    ui.button(cx.text("menu.back")).named("back").clicked() || ui.cancelled()
}

/// Adds a button that is named for its key, and says whether it was chosen.
pub fn button(ui: &mut Ui, cx: &Cx, key: &str) -> bool {
    ui.button(cx.text(key)).named(key).clicked()
}

pub fn modal(name: &str, width: f32) -> Window {
    Window::modal(name).width(width).layer(3).dim()
}

pub fn heading_with_coins(ui: &mut Ui, cx: &Cx, key: &str) {
    ui.row(|ui| {
        ui.heading(cx.text(key)).grow();
        let coins = cx.text("hud.coins").with("coins", cx.state.satchel.gold);
        ui.label(coins).color(palette::GOLD).align(Align::Center);
    });
}
