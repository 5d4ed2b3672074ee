//! How windows look and sound.

use crate::Cx;
use core::fmt::Display;
use miniflow_core::dialogue::BoxStyle;
use miniflow_core::frame::Canvas;
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// From `assets/palette.gpl`.
pub mod palette {
    use miniflow_core::Color;

    pub const INK: Color = Color::hex(0x1f1626);
    pub const SLATE: Color = Color::hex(0x5b566e);
    pub const WHITE: Color = Color::hex(0xfbf6ea);
    pub const GRAY: Color = Color::hex(0xbdbcc8);
    pub const GOLD: Color = Color::hex(0xfad75e);
    pub const ORANGE: Color = Color::hex(0xe06b32);
    pub const RED: Color = Color::hex(0xb5383a);
    pub const PINK: Color = Color::hex(0xe8909a);
    pub const GREEN: Color = Color::hex(0xb0b955);
    pub const BLUE: Color = Color::hex(0x3f86ab);
    pub const DEEP_BLUE: Color = Color::hex(0x2f5a8a);
    pub const NAVY: Color = Color::hex(0x232f5c);
}

/// Text that stands in the world, or over a picture.
pub const CAPTION: TextStyle = TextStyle::new(8.0)
    .color(palette::WHITE)
    .shadow(palette::INK)
    .align(Align::Center)
    .anchor(Anchor::Center);

pub const DIALOGUE_BOX: BoxStyle = BoxStyle::DEFAULT.prompt("ui/prompt:more").page_sound("page");

/// The background of small text over the world.
pub const LABEL_SKIN: Skin = Skin::fill(palette::INK.with_alpha(LABEL_OPACITY));
pub const LABEL_OPACITY: f32 = 0.84;

/// Draws text with a dark outline, which reads on snow as well as in the dark.
pub fn outlined(canvas: &mut Canvas, text: impl Display, at: Vec2, style: TextStyle) {
    let (text, style) = (TextBuffer::of(text), style.shadow(Color::CLEAR));
    // The copies overlap, so each must fade faster than the letters do.
    let opacity = f32::from(style.color.a) / 255.0;
    let rim = style.color(palette::INK.with_alpha(opacity * opacity * opacity));
    for (x, y) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
        canvas.text(&*text, at + Vec2::new(x as f32, y as f32).normalize(), rim);
    }
    canvas.text(&*text, at, style);
}

pub fn set_theme(cx: &mut Cx) {
    let mut theme = Theme::default();
    theme.text = theme.text.color(palette::WHITE);
    theme.heading = theme.heading.color(palette::GOLD);
    theme.muted = Color::hex(0x8a879b);
    theme.accent = palette::GOLD;
    theme.shade = palette::INK.with_alpha(0.6);
    theme.panel = Skin::sprite(cx.sprite("ui/panel:idle"), 8);
    theme.button = Skin::fill(palette::DEEP_BLUE.with_alpha(0.55));
    theme.focused = Skin::fill(palette::DEEP_BLUE).outline(palette::GOLD);
    theme.pressed = Skin::fill(palette::NAVY).outline(palette::GOLD);
    theme.well = Skin::fill(palette::INK);
    theme.padding = 7.0;
    theme.sounds.step = "menu_move".into();
    theme.sounds.confirm = "menu_confirm".into();
    theme.sounds.cancel = "menu_cancel".into();
    theme.sounds.refuse = "menu_refuse".into();
    cx.set_theme(theme);
}
