//! Sparks, numbers and words that show for a moment.

use crate::ui::theme::{CAPTION, outlined, palette};
use crate::{Brush, Cx};
use alloc::string::{String, ToString};
use core::fmt::Display;
use miniflow_core::prelude::*;

/// In front of the fighters.
pub const EFFECT_Z: i16 = -10;

/// An animation that plays once and goes.
#[derive(Clone, Default, Data)]
pub struct Burst;

impl Class for Burst {
    const LOOK: Look = Look::NONE.z(EFFECT_Z);

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if cx.is_animation_finished(me) {
            me.destroy();
        }
    }
}

pub fn burst(tag: &str, at: Vec2, cx: &mut Cx) {
    let me = cx.spawn(Burst, at);
    cx.show(me, ("effects", tag));
}

/// A number or a word that rises from a fighter.
#[derive(Clone, Default, Data)]
pub struct Floater {
    text: String,
    style: TextStyle,
}

impl Class for Floater {
    const LOOK: Look = Look::NONE.z(EFFECT_Z - 1);

    fn draw(&self, _: Seen, brush: &mut Brush) {
        outlined(&mut brush.here(), &self.text, Vec2::ZERO, self.style);
    }
}

pub fn number(amount: u32, color: Color, at: Vec2, cx: &mut Cx) {
    float(amount, CAPTION.size(16.0).color(color), at, cx);
}

/// A word over the number that starts at the same place.
pub fn remark(key: &str, at: Vec2, cx: &mut Cx) {
    float(cx.text(key), CAPTION.color(palette::GOLD), at + Vec2::UP * 15.0, cx);
}

/// A word that is less than good news.
pub fn aside(key: &str, at: Vec2, cx: &mut Cx) {
    float(cx.text(key), CAPTION.color(palette::TAN), at, cx);
}

fn float(text: impl Display, style: TextStyle, mut at: Vec2, cx: &mut Cx) {
    let text = text.to_string();
    let (screen, size) = (cx.camera.visible(), cx.content().fonts.measure(&text, &style));
    at.x = at.x.min(screen.max.x - size.x / 2.0 - 2.0);
    let me = cx.spawn(Floater { text, style }, at);
    let rise = Tween::move_by(Vec2::UP * 16.0, 0.45).ease(Ease::Out);
    cx.start(me, Sequence::new().tween(rise).wait(0.25).destroy());
}
