//! Parts of windows that several screens use.

use super::theme::{self, palette};
use crate::Cx;
use core::fmt::Display;
use miniflow_core::SpriteName;
use miniflow_core::gui::Item;
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// A bar with an amount written on it. The window's other wells turn dark with it.
pub fn bar(ui: &mut Ui, share: f32, color: Color, amount: impl Display) -> Item<'_> {
    ui.theme_mut().well = Skin::fill(palette::SLATE).outline(palette::BROWN);
    let style = ui.text_style().color(palette::WHITE);
    ui.bar(share).style(style).color(color).detail(amount)
}

pub fn health_bar(ui: &mut Ui, cx: &Cx, health: u32, full: u32) {
    let amount = cx.text("hud.health").with("health", health).with("full", full);
    bar(ui, health as f32 / full as f32, palette::RED, amount).named("health");
}

/// Adds the button that leaves a window, and says whether the player used it or `cancel`.
pub fn back_button(ui: &mut Ui, cx: &Cx) -> bool {
    ui.button(cx.text("menu.back")).named("back").clicked() || ui.cancelled()
}

/// Adds a button that is named for its key, and says whether it was chosen.
pub fn button(ui: &mut Ui, cx: &Cx, key: &str) -> bool {
    ui.button(cx.text(key)).named(key).clicked()
}

/// As [`button`], for one of several parts of a screen.
pub fn tab<'u>(ui: &'u mut Ui, cx: &mut Cx, key: &str, is_open: bool) -> Item<'u> {
    let skin = theme::button_skin(cx, if is_open { "selected" } else { "idle" });
    ui.button(cx.text(key)).named(key).selected(is_open).skin(skin)
}

/// A note over the dimmed screen.
pub fn modal(name: &str, width: f32) -> Window {
    Window::modal(name).width(width).layer(3).dim()
}

/// A portrait, on a postage stamp.
pub fn stamp<'u>(ui: &'u mut Ui, cx: &mut Cx, portrait: &str) -> Item<'u> {
    let skin = Skin::sprite(cx.sprite("ui/stamp:idle"), 8);
    ui.column(|ui| _ = ui.image((portrait, "idle")))
        .skin(skin)
        .padding(4.0)
        .width(40.0)
        .height(40.0)
}

/// Text after a picture. Its row is returned.
pub fn icon_label(ui: &mut Ui, icon: impl SpriteName, text: impl Display) -> Item<'_> {
    ui.row(|ui| {
        ui.image(icon);
        ui.label(text);
    })
}

pub fn coins(ui: &mut Ui, cx: &Cx) {
    let coins = cx.text("hud.coins").with("coins", cx.state.satchel.gold);
    icon_label(ui, "ui/marks:coin", coins).gap(2.0);
}

/// A column of text that scrolls if it is too long, as it may be when large or translated.
pub fn scrolling(ui: &mut Ui, describe: impl FnOnce(&mut Ui)) -> Item<'_> {
    // A pixel of room for the accent on a capital.
    ui.list(1, describe).gap(2.0).padding(1.0)
}

/// The window's style of text, or the small one if a line would not fit in so many pixels.
pub fn fitting(ui: &Ui, cx: &Cx, text: impl Display, room: f32) -> TextStyle {
    let style = ui.text_style();
    let fits = cx.content().fonts.measure(&TextBuffer::of(text), &style).x <= room;
    if fits { style } else { theme::text_styles(cx.content(), false).0 }
}
