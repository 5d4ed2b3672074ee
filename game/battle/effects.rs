//! Sparks, numbers and words that show for a moment.

use crate::ui::theme::{CAPTION, outlined, palette};
use crate::{Brush, Cx};
use alloc::string::{String, ToString};
use core::fmt::Display;
use miniflow_core::prelude::*;

/// In front of the fighters.
pub const EFFECT_Z: i16 = -10;
/// Pixels that a floater rises.
const RISE: f32 = 16.0;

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
    /// Where it is drawn once it has risen.
    end: Bounds,
    /// Pixels by which later ones have pushed it up.
    lift: f32,
}

impl Class for Floater {
    const LOOK: Look = Look::NONE.z(EFFECT_Z - 1);

    fn draw(&self, _: Seen, brush: &mut Brush) {
        outlined(&mut brush.here(), &self.text, Vec2::UP * self.lift, self.style);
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
    let end = Bounds::from_center(at + Vec2::UP * RISE, Vec2::new(size.x, style.size + 2.0));
    make_room(end, cx);
    let me = cx.spawn(Floater { text, style, end, lift: 0.0 }, at);
    let rise = Tween::move_by(Vec2::UP * RISE, 0.45).ease(Ease::Out);
    cx.start(me, Sequence::new().tween(rise).wait(0.25).destroy());
}

/// Pushes up the floaters that a new one would rise into.
fn make_room(end: Bounds, cx: &mut Cx) {
    let is_in_the_way = |me: Me, it: &Floater| {
        let is_above = me.position().y - it.lift <= end.max.y + RISE;
        is_above && it.end.min.x < end.max.x && end.min.x < it.end.max.x
    };
    let in_the_way = |me| cx.get::<Floater>(me).filter(|it| is_in_the_way(me, it));
    let overlaps = cx.all::<Floater>().filter_map(in_the_way).map(|it| it.end.max.y - end.min.y);
    let push = overlaps.fold(0.0, f32::max);
    for me in cx.all::<Floater>() {
        if let Some(it) = cx.get_mut::<Floater>(me).filter(|it| is_in_the_way(me, it)) {
            it.lift += push;
            it.end = it.end.moved(Vec2::UP * push);
        }
    }
}
