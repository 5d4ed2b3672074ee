//! The title and the pause: scenes that are one menu each.

use crate::course::Course;
use crate::{Cx, layouts};
use miniflow_platform::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Title;

impl Scene for Title {
    fn enter(&self, cx: &mut Cx) {
        cx.state.best = cx.state.best.max(cx.globals.int("score"));
        cx.spawn(Menu::default(), Vec2::ZERO);
    }
}

/// Goes over the course, which is found as it was left.
#[derive(Clone, Default, Data)]
pub struct Pause;

impl Scene for Pause {
    fn enter(&self, cx: &mut Cx) {
        cx.spawn(Menu { is_pause: true, in_settings: false }, Vec2::ZERO);
    }
}

#[derive(Clone, Default, Data)]
pub struct Menu {
    is_pause: bool,
    in_settings: bool,
}

impl Class for Menu {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        if self.in_settings {
            let keys = [("Up", "+up"), ("Down", "+down"), ("Left", "+left"), ("Right", "+right")];
            self.in_settings = !cx.settings_screen(&keys);
            return;
        }
        cx.window(Window::modal("menu").width(190.0), |ui, cx| {
            ui.heading(if self.is_pause { "Paused" } else { "STRIKE" }).size(24.0);
            ui.label("Steer with WASD, the arrows or a stick. Hit pins hard, and in quick succession. Fuel comes back while you coast.");
            ui.label(format_args!("Score {}     Best {}", cx.globals.int("score"), cx.state.best)).align(Align::Center);
            let goes_on = self.is_pause && (ui.button("Go on").clicked() || ui.cancelled());
            if !self.is_pause && ui.button(format_args!("Play {} courses", layouts::ALL.len())).clicked() {
                cx.globals.set("score", 0);
                cx.switch_scene(Course(0));
            }
            self.in_settings = ui.button("Settings").clicked();
            if self.is_pause && ui.button("Give up").clicked() {
                cx.pop_scene();
                cx.switch_scene(Title);
            } else if goes_on {
                cx.pop_scene();
            }
            if !self.is_pause && ui.button("Quit").clicked() {
                cx.quit();
            }
        });
    }
}
