//! The icons over a fighter's head, and the legend that explains them.

use crate::Cx;
use crate::combat::Fight;
use crate::tables::{Status, Tables};
use crate::ui::theme::LABEL_SKIN;
use miniflow_core::prelude::*;

/// The legend's left edge and width: between Wren's bars and the Menu button.
const LEGEND: (f32, f32) = (110.0, 218.0);

#[derive(Clone, Copy)]
pub enum Badge {
    Status(Status),
    /// It takes cover behind its friends.
    Hidden,
    /// Its next move is a heavy one.
    WindingUp,
}

impl Badge {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Status::ALL.into_iter().map(Self::Status).chain([Self::Hidden, Self::WindingUp])
    }

    pub fn is_on(self, who: usize, fight: &Fight, tables: &Tables) -> bool {
        let fighter = &fight.fighters[who];
        match self {
            Self::Status(status) => fighter.is(status),
            Self::Hidden => fight.is_hidden(who, tables),
            Self::WindingUp => fighter.next_move(tables).is_some_and(|it| it.heavy),
        }
    }

    /// Its picture, and the key of what it means.
    pub fn icon_and_label(self) -> (&'static str, &'static str) {
        match self {
            Self::Status(status) => (status.label().1, status.meaning()),
            Self::Hidden => ("icons:guard", "badge.hidden"),
            Self::WindingUp => ("icons:warning", "badge.winding"),
        }
    }
}

/// Explains each badge that an active fighter has.
pub fn show_legend(fight: &Fight, cx: &mut Cx) {
    let tables = cx.catalog();
    let standing = (0..fight.fighters.len()).filter(|&who| fight.fighters[who].stands());
    let is_shown = |badge: &Badge| standing.clone().any(|who| badge.is_on(who, fight, tables));
    let mut shown = Badge::all().filter(is_shown).peekable();
    if shown.peek().is_none() || fight.outcome().is_some() {
        return;
    }
    let window = Window::hud("legend").anchor(Anchor::TopLeft).at(Vec2::new(LEGEND.0, 3.0));
    cx.window(window.width(LEGEND.1).bare().click_through(), |ui, cx| {
        let panel = ui.column(|ui| {
            for (icon, meaning) in shown.map(Badge::icon_and_label) {
                ui.row(|ui| {
                    ui.image(icon).width(11.0).height(11.0).align(Align::Center);
                    ui.label(cx.text(meaning)).named(meaning).align(Align::Center);
                });
            }
        });
        panel.skin(LABEL_SKIN).padding(2.0).gap(0.0).align(Align::Start);
    });
}
