//! Sparks, numbers and words that show for a moment.

use crate::ui::theme::{CAPTION, outlined, palette};
use crate::{Brush, Cx};
use alloc::string::{String, ToString};
use core::fmt::Display;
use miniflow_core::prelude::*;

/// In front of the fighters.
const EFFECT_Z: i16 = -10;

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

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let style = self.style.color(self.style.color * me.tint());
        outlined(&mut brush.here(), &self.text, Vec2::ZERO, style);
    }
}

pub fn number(amount: u32, color: Color, at: Vec2, cx: &mut Cx) {
    float(amount, CAPTION.size(14.0).color(color), at + Vec2::UP * 8.0, cx);
}

pub fn remark(key: &str, at: Vec2, cx: &mut Cx) {
    float(cx.text(key), CAPTION.size(9.0).color(palette::GOLD), at + Vec2::DOWN * 6.0, cx);
}

fn float(text: impl Display, style: TextStyle, at: Vec2, cx: &mut Cx) {
    let me = cx.spawn(Floater { text: text.to_string(), style }, at);
    let rise = Tween::move_by(Vec2::UP * 16.0, 0.45).ease(Ease::Out);
    let fade = Tween::tint_to(Color::WHITE.with_alpha(0.0), 0.2);
    cx.start(me, Sequence::new().tween(rise).wait(0.2).tween(fade).destroy());
}
