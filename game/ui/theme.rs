//! How windows look and sound: ink on paper.

use crate::Cx;
use core::fmt::Display;
use miniflow_core::Content;
use miniflow_core::dialogue::BoxStyle;
use miniflow_core::frame::Canvas;
use miniflow_core::prelude::*;

/// From `assets/palette.gpl`, for what is drawn in the world. Text in a window takes an [`ink`].
pub mod palette {
    use miniflow_core::Color;

    pub const INK: Color = Color::hex(0x1f1626);
    pub const SLATE: Color = Color::hex(0x5b566e);
    pub const WHITE: Color = Color::hex(0xfbf6ea);
    pub const TAN: Color = Color::hex(0xe0b97c);
    pub const BROWN: Color = Color::hex(0x43262b);
    pub const GOLD: Color = Color::hex(0xfad75e);
    pub const ORANGE: Color = Color::hex(0xe06b32);
    pub const RED: Color = Color::hex(0xb5383a);
    pub const PINK: Color = Color::hex(0xe8909a);
    pub const GREEN: Color = Color::hex(0xb0b955);
    pub const BLUE: Color = Color::hex(0x3f86ab);
    pub const NAVY: Color = Color::hex(0x232f5c);
}

/// The colors of text that can be read on paper.
pub mod ink {
    use miniflow_core::Color;

    pub const HEADING: Color = Color::hex(0x74243a);
    /// Asides, and what is disabled.
    pub const FAINT: Color = super::palette::SLATE;
    /// What the player should not miss.
    pub const ACCENT: Color = Color::hex(0x2f5a8a);
    pub const GOOD: Color = Color::hex(0x3a6140);
    pub const BAD: Color = super::palette::RED;
}

/// Text that stands in the world, or over a picture. From a size of 12 its pixels are doubled.
pub const CAPTION: TextStyle = TextStyle::new(8.0)
    .color(palette::WHITE)
    .shadow(palette::INK)
    .align(Align::Center)
    .anchor(Anchor::Center);

pub const DIALOGUE_BOX: BoxStyle = BoxStyle::DEFAULT.prompt("ui/more:idle").page_sound("page");

/// A slip of paper, for small text over the world. It needs a padding of 3.
pub const LABEL_SKIN: Skin = Skin::fill(palette::WHITE).outline(palette::BROWN);

/// The fonts of text and of headings, and their size.
const NORMAL: (&str, &str, f32) = ("default", "bold", 8.0);
const LARGE: (&str, &str, f32) = ("large", "large_bold", 10.0);

/// Draws text with a dark outline, which reads on snow as well as in the dark.
pub fn outlined(canvas: &mut Canvas, text: impl Display, at: Vec2, style: TextStyle) {
    canvas.text(text, at, style.shadow(Color::CLEAR).outline(palette::INK));
}

/// The styles of text and of headings, at the size that the player has chosen.
pub fn text_styles(content: &Content, is_large: bool) -> (TextStyle, TextStyle) {
    let (text, heading, size) = if is_large { LARGE } else { NORMAL };
    let style = |name| TextStyle::new(size).font(content.fonts.get(name).unwrap_or_default());
    (style(text).color(palette::INK), style(heading).color(ink::HEADING))
}

/// One of the looks in `ui/button`.
pub fn button_skin(cx: &mut Cx, tag: &str) -> Skin {
    Skin::sprite(cx.sprite(("ui/button", tag)), 7)
}

/// Keeps the theme in step with the option for large text.
pub fn update(cx: &mut Cx) {
    if cx.state.options.large_text != (cx.theme().text.size == LARGE.2) {
        set_theme(cx);
    }
}

pub fn set_theme(cx: &mut Cx) {
    let mut theme = Theme::default();
    (theme.text, theme.heading) = text_styles(cx.content(), cx.state.options.large_text);
    theme.muted = ink::FAINT;
    theme.accent = ink::ACCENT;
    theme.shade = palette::INK.with_alpha(0.5);
    theme.panel = Skin::sprite(cx.sprite("ui/panel:idle"), 8);
    theme.button = button_skin(cx, "idle");
    theme.focused = button_skin(cx, "focused");
    theme.pressed = button_skin(cx, "pressed");
    theme.well = Skin::fill(palette::TAN);
    theme.padding = 7.0;
    // For a finger: rows and buttons are 19 pixels high, or 20 with large text.
    theme.inset.y = if cx.state.options.large_text { 3.0 } else { 4.0 };
    theme.sounds.step = "menu_move".into();
    theme.sounds.confirm = "menu_confirm".into();
    theme.sounds.cancel = "menu_cancel".into();
    theme.sounds.refuse = "menu_refuse".into();
    cx.set_theme(theme);
}
