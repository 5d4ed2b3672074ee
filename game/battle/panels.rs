//! The windows of a battle that only tell: Wren's bars, a boss's bar, the legend and the line.

use super::badge::Badge;
use super::referee::{Menu, Referee};
use crate::Cx;
use crate::combat::WREN;
use crate::ui::theme::{LABEL_SKIN, palette};
use crate::ui::widgets::{bar, fitting, health_bar};
use miniflow_core::prelude::*;

/// The left edge and the width of what lies between Wren's bars and the Menu button.
pub const MIDDLE: (f32, f32) = (112.0, 240.0);
/// More would cover the fighters.
const LEGEND_LINES: usize = 2;

/// A click anywhere may be a timed press.
fn panel(name: &str, anchor: Anchor) -> Window {
    Window::hud(name).anchor(anchor).click_through()
}

impl Referee {
    /// Wren's health, as the battle shows it.
    pub fn health(&self) -> u32 {
        self.views.get(WREN).map_or(self.fight.fighters[WREN].health, |view| view.health)
    }

    pub(super) fn show_panels(&self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(panel("wren", Anchor::TopLeft).width(106.0), |ui, cx| {
            let (pluck, most) = (self.fight.pluck, tables.rules.most_pluck.max(1));
            let health = if self.rewards.is_some() { cx.state.hero.health } else { self.health() };
            health_bar(ui, cx, health, cx.state.hero.full_health(tables));
            let amount = cx.text("battle.pluck").with("pluck", pluck).with("most", most);
            bar(ui, pluck as f32 / most as f32, palette::BLUE, amount);
        });
        if self.rewards.is_none() {
            let window = panel("legend", Anchor::TopLeft).at(Vec2::new(MIDDLE.0, 3.0));
            cx.window(window.width(MIDDLE.1).bare(), |ui, cx| {
                self.boss_bar(ui, cx);
                self.legend(ui, cx);
            });
        }
        if !self.line.is_empty() {
            cx.window(panel("line", Anchor::Bottom).fill_width(), |ui, _| {
                ui.label(&self.line).named("line").align(Align::Center);
            });
        }
    }

    fn boss_bar(&self, ui: &mut Ui, cx: &Cx) {
        let tables = cx.catalog();
        let Some(who) = self.fight.boss(tables).filter(|&who| who < self.views.len()) else {
            return;
        };
        let (boss, health) = (&self.fight.fighters[who], self.views[who].health);
        let share = health as f32 / boss.full_health as f32;
        let slip = ui.column(|ui| {
            bar(ui, share, palette::RED, cx.text(boss.name(tables))).named("boss");
        });
        slip.skin(LABEL_SKIN).padding(3.0);
    }

    /// Teaches the timed press, or explains the icons that bear on the player's choice.
    fn legend(&self, ui: &mut Ui, cx: &Cx) {
        let timing = self.performance.as_ref().and_then(|it| it.timing.as_ref());
        if let Some(lesson) = timing.and_then(|it| it.lesson(cx)) {
            let slip =
                ui.column(|ui| _ = ui.label(cx.text(lesson)).named("lesson").align(Align::Center));
            slip.skin(LABEL_SKIN).padding(3.0);
        }
        let (fight, tables) = (&self.fight, cx.catalog());
        let is_about = |who: &usize| match self.menu {
            Menu::Root => fight.fighters[*who].stands(),
            _ => self.menu.aims_at(*who),
        };
        let fighters = (0..fight.fighters.len()).filter(is_about);
        let shown =
            Badge::all().filter(|it| fighters.clone().any(|who| it.is_on(who, fight, tables)));
        let mut shown = shown.take(LEGEND_LINES).peekable();
        if !self.is_choosing || shown.peek().is_none() {
            return;
        }
        let slip = ui.column(|ui| {
            for (icon, meaning) in shown.map(Badge::icon_and_label) {
                ui.row(|ui| {
                    ui.image(icon).align(Align::Center);
                    let style = fitting(ui, cx, cx.text(meaning), MIDDLE.1 - 28.0);
                    ui.label(cx.text(meaning)).style(style).named(meaning).align(Align::Center);
                });
            }
        });
        slip.skin(LABEL_SKIN).padding(3.0).gap(0.0).align(Align::Start);
    }
}
