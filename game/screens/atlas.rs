//! The map of the valley, with Wren, the places and the active quest's goal on it.

use super::guide;
use super::stack::back;
use crate::Cx;
use crate::map::Player;
use crate::ui::page::{self, Paper};
use crate::ui::theme::{LABEL_SKIN, ink};
use crate::ui::widgets::{back_button, icon_label, scrolling};
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// That of `pictures/map`.
const SIZE: Vec2 = Vec2::new(240.0, 180.0);
/// Pixels across the pictures in `ui/marks`, and across a place's button.
const MARK_SIZE: f32 = 11.0;
const PIN_SIZE: f32 = 15.0;

pub fn show(cx: &mut Cx) {
    page::show(cx, page::window("map"), Paper::Plain, |ui, cx| {
        ui.theme_mut().inset.x = (PIN_SIZE - MARK_SIZE) / 2.0;
        let halves = ui.row(|ui| {
            let side = ui.column(|ui| {
                ui.heading(cx.text("menu.map"));
                scrolling(ui, |ui| legend(ui, cx)).gap(5.0).grow();
                // The focus starts at the place that Wren is in, or else here.
                if back_button(ui, cx) || ui.pressed("map") {
                    back(cx);
                }
            });
            side.grow();
            ui.canvas(SIZE, |ui| picture(ui, cx));
        });
        halves.grow();
    });
}

fn picture(ui: &mut Ui, cx: &Cx) {
    let (tables, mut focused) = (cx.catalog(), None);
    // The corner of a square of this size, whose middle is on a point of the overworld.
    let corner = |point: Vec2, size: f32| {
        let corner = point * SIZE / tables.map.size - Vec2::splat(size / 2.0);
        corner.max(Vec2::ZERO).min(SIZE - Vec2::splat(size)).floor()
    };
    ui.image("pictures/map:idle");
    for (id, place) in tables.places.iter() {
        let Some(door) = tables.map.door(id) else { continue };
        let icon = match (place.dungeon, place.backdrop.is_some()) {
            (true, _) => "ui/marks:dungeon",
            (false, true) => "ui/marks:road",
            (false, false) => "ui/marks:house",
        };
        let pin = ui.item("").named(id).icon(icon).width(PIN_SIZE).height(PIN_SIZE);
        let pin = pin.at(corner(door, PIN_SIZE));
        let pin = if cx.state.hud.whereabouts.0 == *id { pin.focus_first() } else { pin };
        focused = focused.or(pin.focused().then_some((place, corner(door, PIN_SIZE))));
    }
    if let Some((place, pin)) = focused {
        let name = TextBuffer::of(cx.text(&place.name));
        let size = cx.content().fonts.measure(&name, &ui.text_style()) + Vec2::splat(4.0);
        let corner = pin + Vec2::new((PIN_SIZE - size.x) / 2.0, PIN_SIZE + 1.0);
        let slip = ui.column(|ui| _ = ui.label(&*name).named("place"));
        slip.skin(LABEL_SKIN).padding(2.0).at(corner.min(SIZE - size).max(Vec2::ZERO).floor());
    }
    // They stand to either side, so that neither hides the other or a place.
    for (name, point, side) in [("goal", guide::goal_on_map(cx), 3.0), ("wren", wren(cx), -3.0)] {
        if let Some(point) = point {
            let offset = Vec2::new(side, -4.0) * tables.map.size / SIZE;
            ui.image(("ui/marks", name)).named(name).at(corner(point + offset, MARK_SIZE));
        }
    }
}

fn legend(ui: &mut Ui, cx: &Cx) {
    icon_label(ui, "ui/marks:wren", cx.text("map.here"));
    if let Some(stage) = guide::stage(cx) {
        ui.row(|ui| {
            ui.image("ui/marks:goal").align(Align::Start);
            ui.label(cx.text(&stage.step)).named("step").color(ink::ACCENT);
        });
    }
}

fn wren(cx: &Cx) -> Option<Vec2> {
    let (place, position) = &cx.state.hud.whereabouts;
    if *place == *guide::OVERWORLD { Some(*position) } else { cx.catalog().map.door(place) }
}

/// Notes where Wren is, since a battle's scene cannot tell.
pub(super) fn remember_wren(cx: &mut Cx) {
    if let Some(position) = cx.all::<Player>().next().map(Me::position) {
        cx.state.hud.whereabouts = (cx.scene_name().into(), position);
    }
}
