//! What is on screen while Wren walks: her health, her next step, and one message at a time.

use super::stack::{self, Screen};
use super::{atlas, guide};
use crate::battle::Referee;
use crate::map::Player;
use crate::progress::places;
use crate::ui::dialogue;
use crate::ui::theme::{LABEL_SKIN, ink};
use crate::ui::widgets::{health_bar, icon_label};
use crate::{Brush, Cx};
use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt::Display;
use miniflow_core::frame::Material;
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// Seconds in which a map slides over the last scene, and in which any other scene opens.
const SLIDE_SECONDS: f32 = 0.25;
const IRIS_SECONDS: f32 = 0.5;
/// Seconds for which a place's name and a notice show.
const PLACE_NAME_SECONDS: f32 = 2.2;
const NOTICE_SECONDS: f32 = 3.2;
/// Seconds for which a new step or hint shows, and that Wren must stand still to see it again.
const REMINDER_SECONDS: f32 = 7.0;
const IDLE_SECONDS: f32 = 2.5;
/// Notices that show together, and that may wait.
const SHOWN_NOTICES: usize = 3;
const MAX_NOTICES: usize = 9;
/// Pixels. The way out of every house is at the middle of the screen's bottom edge.
const MESSAGE_WIDTH: f32 = 170.0;
const STEP_WIDTH: f32 = 250.0;
const MENU_BUTTON_SIZE: f32 = 25.0;

#[derive(Clone, Default, Data)]
pub struct Hud {
    /// They wait while Wren is not free to walk.
    notices: Vec<Notice>,
    /// The key of the place's name, and the seconds for which it still shows.
    place: (Name, f32),
    step: Reminder,
    hint: Reminder,
    /// Seconds for which Wren has stood still.
    idle: f32,
    pub(crate) arrow: guide::Arrow,
    /// The key of the last step whose goal was seen in the overworld, and where that was.
    pub(super) last_goal: (Name, Vec2),
    /// The last map that Wren was on, and where on it.
    pub(super) whereabouts: (Name, Vec2),
    /// The row of a list that is to get the focus in the next tick.
    pub(super) wanted_row: Option<usize>,
    /// The entry of a list that last had the focus, which the panel beside it describes.
    pub(super) focused_entry: Name,
}

#[derive(Clone, Default, Data)]
struct Notice {
    icon: Name,
    text: String,
    seconds_left: f32,
}

/// A text that shows for a while each time that it changes.
#[derive(Clone, Default, Data)]
struct Reminder {
    text: String,
    seconds_left: f32,
}

impl Reminder {
    /// Says whether the text is still new.
    fn is_new(&mut self, text: impl Display, delta: f32) -> bool {
        let text = TextBuffer::of(text);
        if self.text != *text {
            self.text.replace_range(.., &text);
            self.seconds_left = REMINDER_SECONDS;
        }
        self.seconds_left = (self.seconds_left - delta).max(0.0);
        self.seconds_left > 0.0
    }
}

impl Hud {
    pub fn draw(&self, brush: &mut Brush) {
        guide::draw_arrow(&self.arrow, brush);
        dialogue::draw_paper(brush);
    }
}

/// Closes all menus, and wipes the last scene away.
pub fn begin_scene(cx: &mut Cx) {
    cx.state.screens.clear();
    let hud = &mut cx.state.hud;
    (hud.place, hud.arrow, hud.idle) = Default::default();
    // A run that is told where to start shows that at once.
    if cx.time.tick() > 0 {
        let wipe = Material::new("wipe").with("softness", 0.0);
        cx.set_effect(match cx.level() {
            Some(_) => wipe.with("seconds", SLIDE_SECONDS),
            None => wipe.with("seconds", IRIS_SECONDS).with("iris", 1.0),
        });
    }
}

/// Drops the notices that wait, which were about a game that is now gone.
pub fn forget_notices(cx: &mut Cx) {
    cx.state.hud.notices.clear();
}

/// Shows a notice for a moment, once Wren is free to walk. `icon` is a tag of the sprite `icons`.
pub fn notify(cx: &mut Cx, icon: &str, text: impl Display) {
    let (notices, text) = (&mut cx.state.hud.notices, text.to_string());
    notices.retain(|notice| notice.text != text);
    if notices.len() == MAX_NOTICES {
        notices.remove(0);
    }
    notices.push(Notice { icon: icon.into(), text, seconds_left: NOTICE_SECONDS });
}

pub fn show_place_name(cx: &mut Cx, key: &str) {
    cx.state.hud.place = (key.into(), PLACE_NAME_SECONDS);
}

/// Whether the player is in control on a map or in a battle.
pub(super) fn has_control(cx: &Cx) -> bool {
    if cx.level().is_some() { !cx.is_talking() } else { cx.all::<Referee>().len() > 0 }
}

pub(super) fn update(cx: &mut Cx) {
    let is_free = has_control(cx) && !stack::is_open(cx);
    let is_on_map = is_free && cx.level().is_some();
    let is_in_place = is_on_map && places::current(cx).is_some();
    let goal = if is_in_place { guide::goal(cx) } else { Entity::NONE };
    let mut arrow = core::mem::take(&mut cx.state.hud.arrow);
    arrow.update(goal, cx);
    cx.state.hud.arrow = arrow;
    atlas::remember_wren(cx);
    guide::remember_goal(cx, goal);
    if is_free {
        show_menu_button(cx);
    }
    let (hud, delta) = (&mut cx.state.hud, 1.0 / cx.time.rate() as f32);
    if !is_on_map {
        (hud.place.1, hud.idle) = (0.0, 0.0);
        return;
    }
    hud.place.1 = (hud.place.1 - delta).max(0.0);
    hud.notices.iter_mut().take(SHOWN_NOTICES).for_each(|notice| notice.seconds_left -= delta);
    hud.notices.retain(|notice| notice.seconds_left > 0.0);
    let is_still = cx.all::<Player>().all(|wren| wren.velocity().length() < 1.0);
    cx.state.hud.idle = if is_still { (cx.state.hud.idle + delta).min(IDLE_SECONDS) } else { 0.0 };
    if is_in_place {
        show_status(cx, delta);
    }
    show_message(cx, delta);
}

fn corner(name: &str, anchor: Anchor) -> Window {
    Window::hud(name).anchor(anchor).bare().click_through()
}

fn show_menu_button(cx: &mut Cx) {
    let [idle, focused] =
        ["idle", "focused"].map(|tag| Skin::sprite(cx.sprite(("ui/small_stamp", tag)), 8));
    cx.window(corner("menu_button", Anchor::TopRight), |ui, cx| {
        let theme = ui.theme_mut();
        (theme.button, theme.focused, theme.pressed) = (idle, focused, focused);
        let button = ui.button("").named("menu").icon("icons:satchel");
        if button.width(MENU_BUTTON_SIZE).height(MENU_BUTTON_SIZE).clicked() {
            stack::open(cx, Screen::Pause);
        }
    });
}

/// Her health where it matters, and her next step when it is new or she seems to be lost.
fn show_status(cx: &mut Cx, delta: f32) {
    let (health, full) = (cx.state.hero.health, cx.state.hero.full_health(cx.catalog()));
    let step = guide::stage(cx).map(|stage| cx.text(&stage.step));
    // In a dungeon she stands still to think, and the step would cover the puzzle.
    let seems_lost = cx.state.hud.idle >= IDLE_SECONDS && cx.state.visit.is_none();
    let step = step.filter(|step| cx.state.hud.step.is_new(step, delta) || seems_lost);
    let tag = Skin::sprite(cx.sprite("ui/tag:idle"), 8);
    cx.window(corner("status", Anchor::TopLeft).width(STEP_WIDTH), |ui, cx| {
        if health < full || places::in_dungeon(cx) {
            let row = ui.row(|ui| {
                ui.image("ui/marks:heart");
                ui.column(|ui| health_bar(ui, cx, health, full)).width(66.0);
            });
            row.gap(1.0).align(Align::Start);
        }
        if let Some(step) = step {
            let row = ui.row(|ui| {
                ui.space(4.0);
                ui.label(step).named("step");
                ui.space(0.0);
            });
            row.gap(2.0).skin(tag).padding(3.0).align(Align::Start);
        }
    });
}

/// The notices, or else a hint, or else the place's name.
fn show_message(cx: &mut Cx, delta: f32) {
    if cx.state.hero.health < cx.state.hero.full_health(cx.catalog()) {
        // It may have waited through a fight.
        let rested = TextBuffer::of(cx.text("notice.rested"));
        cx.state.hud.notices.retain(|notice| notice.text != *rested);
    }
    let has_notices = !cx.state.hud.notices.is_empty();
    let hint = guide::hint(cx).filter(|_| !has_notices);
    let hud = &mut cx.state.hud;
    let hint = hint.filter(|hint| hud.hint.is_new(hint, delta) || hud.idle >= IDLE_SECONDS);
    if !has_notices && hint.is_none() && hud.place.1 == 0.0 {
        return;
    }
    cx.window(corner("message", Anchor::BottomLeft).width(MESSAGE_WIDTH), |ui, cx| {
        let slip = ui.column(|ui| match hint {
            Some(hint) => _ = ui.label(hint).named("hint").color(ink::ACCENT),
            None if has_notices => {
                for notice in cx.state.hud.notices.iter().take(SHOWN_NOTICES) {
                    icon_label(ui, ("icons", &*notice.icon), &notice.text).named("notice");
                }
            }
            None => _ = ui.heading(cx.text(&cx.state.hud.place.0)).named("place"),
        });
        slip.skin(LABEL_SKIN).padding(4.0).gap(1.0).align(Align::Start);
    });
}
