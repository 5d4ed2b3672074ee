//! The menus in which the player gives Wren her orders.

use super::badge::known_weakness;
use super::referee::{Menu, Referee};
use crate::Cx;
use crate::combat::{Order, WREN};
use crate::events::{self, GameEvent};
use crate::tables::{ATTACK, Action, DEFEND, FLEE, MAX_FOES, Target};
use crate::ui::items::{item_effects, item_row};
use crate::ui::theme::ink;
use crate::ui::widgets::{back_button, fitting};
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// The rows of a list that show at a time. More would cover Wren's bars.
const ROWS: usize = 4;
/// The pixels that a row has for its name and its count.
const ROW_TEXT: f32 = 132.0;
/// The same for one of the five orders.
const ORDER_TEXT: f32 = 52.0;
/// The width of the list of targets, which ends before the nearest foe, and of a name in it.
const TARGETS: (f32, f32) = (166.0, 140.0);

fn bottom(name: &str) -> Window {
    Window::menu(name).anchor(Anchor::Bottom).fill_width()
}

fn list(name: &str) -> Window {
    Window::menu(name).anchor(Anchor::BottomLeft).width(190.0)
}

fn beside_list() -> Window {
    Window::hud("about").anchor(Anchor::BottomRight).width(186.0)
}

impl Referee {
    /// Has Wren use an item, if it is her turn.
    pub(crate) fn use_item(&mut self, item: &str) {
        if self.fight.awaits_order {
            self.menu = Menu::Chosen(Order::Item(item.into()));
        }
    }

    pub(super) fn show_menu(&mut self, cx: &mut Cx) {
        self.line.clear();
        match self.menu.clone() {
            Menu::Root => self.show_commands(cx),
            Menu::Skills => self.show_skills(cx),
            Menu::Items => self.show_items(cx),
            Menu::Chosen(order) => self.choose(order, cx),
            Menu::Aiming(order, _) => self.show_targets(order, cx),
        }
    }

    fn choose(&mut self, order: Order, cx: &mut Cx) {
        let is_aimed = order.action(cx.catalog()).is_some_and(|it| it.target == Target::Foe);
        match self.fight.foes().count() {
            2.. if is_aimed => self.menu = Menu::Aiming(order, WREN),
            _ => self.order(&order, WREN, cx),
        }
    }

    fn show_commands(&mut self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(bottom("orders").remember(), |ui, cx| {
            let (mut about, mut chosen) = ("battle.choose", None);
            ui.row(|ui| {
                for id in [ATTACK, "skill", "item", DEFEND, FLEE] {
                    let (name, description) = match (tables.moves.get(id), id) {
                        (_, "skill") => ("battle.skill", "battle.about_skill"),
                        (_, "item") | (None, _) => ("battle.item", "battle.about_item"),
                        (Some(it), _) => (&*it.name, &*it.description),
                    };
                    let why_not = match id {
                        FLEE if self.fight.no_escape => Some("battle.no_escape"),
                        _ if self.fight.is_frozen(id) => Some("battle.is_frozen"),
                        "item" if cx.state.satchel.usable(tables).next().is_none() => {
                            Some("battle.no_items")
                        }
                        _ => None,
                    };
                    let style = fitting(ui, cx, cx.text(name), ORDER_TEXT);
                    let button =
                        ui.button(cx.text(name)).named(id).style(style).enabled(why_not.is_none());
                    // A frozen one takes the room that its icon needs from the others.
                    let button = if self.fight.is_frozen(id) {
                        button.icon("icons:frozen")
                    } else {
                        button.grow()
                    };
                    if button.focused() {
                        about = why_not.unwrap_or(description);
                    }
                    chosen = chosen.or(button.clicked().then_some(id));
                }
            });
            ui.label(cx.text(about)).align(Align::Center);
            match chosen {
                Some("skill") => self.menu = Menu::Skills,
                Some("item") => self.menu = Menu::Items,
                Some(id) => self.choose(Order::Move(id.into()), cx),
                None if ui.cancelled() => events::send(cx, GameEvent::PauseRequested),
                None => {}
            }
        });
    }

    /// The first foe that is known to be weak to an action.
    fn weak_foe(&self, action: &Action, cx: &Cx) -> Option<usize> {
        self.fight.foes().find(|&foe| {
            let weakness = known_weakness(&self.fight.fighters[foe], cx.globals, cx.catalog());
            weakness.is_some() && weakness == action.element
        })
    }

    /// Says what a foe cannot stand, if Wren knows.
    fn weakness_label(&self, foe: usize, ui: &mut Ui, cx: &Cx) {
        let (foe, tables) = (&self.fight.fighters[foe], cx.catalog());
        if let Some(element) = known_weakness(foe, cx.globals, tables) {
            let text = cx.text("battle.weak_to").with("user", cx.text(foe.name(tables)));
            ui.label(text.with("element", cx.text(element.label())))
                .named("weakness")
                .color(ink::BAD);
        }
    }

    fn show_skills(&mut self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(list("skills"), |ui, cx| {
            let (mut about, mut chosen) = (None, None);
            let mut selection = cx.state.selection.for_list(ui);
            ui.list(cx.state.hero.skills(tables).count().min(ROWS), |ui| {
                for (id, skill) in cx.state.hero.skills(tables) {
                    let is_allowed =
                        self.fight.allows(&Order::Move(id.into()), &cx.state.satchel, tables);
                    let style = fitting(ui, cx, cx.text(&skill.name), ROW_TEXT);
                    let icon = if self.fight.is_frozen(id) { "frozen" } else { &skill.icon };
                    let row = ui
                        .item(cx.text(&skill.name))
                        .named(id)
                        .icon(("icons", icon))
                        .detail(skill.cost);
                    let row = row.style(style).enabled(is_allowed);
                    let row = if self.last_skill == *id { row.focus_first() } else { row };
                    about = about.or(row.focused().then_some((id, skill)));
                    chosen = chosen.or(selection.chooses(id, &row).then_some(id));
                }
            });
            cx.state.selection = selection;
            if back_button(ui, cx) {
                self.menu = Menu::Root;
            } else if let Some(id) = chosen {
                self.last_skill = id.into();
                self.choose(Order::Move(id.into()), cx);
            }
            let Some((id, skill)) = about else { return };
            cx.window(beside_list(), |ui, cx| {
                ui.label(cx.text("battle.cost").with("pluck", skill.cost)).color(ink::ACCENT);
                ui.label(cx.text(if self.fight.is_frozen(id) {
                    "battle.is_frozen"
                } else {
                    &skill.description
                }));
                if let Some(foe) = self.weak_foe(&skill.action, cx) {
                    self.weakness_label(foe, ui, cx);
                }
            });
        });
    }

    fn show_items(&mut self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(list("items"), |ui, cx| {
            let (mut about, mut chosen) = (None, None);
            let mut selection = cx.state.selection.for_list(ui);
            let usable = cx.state.satchel.usable(tables);
            ui.list(usable.clone().count().min(ROWS), |ui| {
                for (stack, item) in usable {
                    let count = cx.text("satchel.count").with("count", stack.count);
                    let style =
                        fitting(ui, cx, format_args!("{}{count}", cx.text(&item.name)), ROW_TEXT);
                    let row = item_row(ui, cx, &stack.item, item).style(style).detail(count);
                    about = about.or(row.focused().then_some(item));
                    if selection.chooses(&stack.item, &row) {
                        chosen = Some(stack.item.clone());
                    }
                }
            });
            cx.state.selection = selection;
            if back_button(ui, cx) {
                self.menu = Menu::Root;
            } else if let Some(id) = chosen {
                self.choose(Order::Item(id), cx);
            }
            if let Some(item) = about {
                cx.window(beside_list(), |ui, cx| {
                    item_effects(ui, cx, item);
                    if let Some(foe) = self.weak_foe(&item.action, cx) {
                        self.weakness_label(foe, ui, cx);
                    }
                });
            }
        });
    }

    /// Foes of a kind are numbered in the order of `rows`.
    fn target_name(&self, foe: usize, rows: &[Option<usize>], cx: &Cx) -> TextBuffer {
        let fighters = &self.fight.fighters;
        let name = cx.text(fighters[foe].name(cx.catalog()));
        let alike = rows.iter().flatten().filter(|it| fighters[**it].kind == fighters[foe].kind);
        match alike.clone().position(|it| *it == foe).filter(|_| alike.count() > 1) {
            Some(index) => TextBuffer::of(format_args!("{name} {}", index + 1)),
            None => TextBuffer::of(name),
        }
    }

    fn show_targets(&mut self, order: Order, cx: &mut Cx) {
        let (tables, pointer) = (cx.catalog(), cx.input.pointer());
        let pointed = self.fight.foes().find(|&foe| self.views[foe].contains(pointer));
        let mut chosen = pointed.filter(|_| cx.input.clicked().is_some());
        let pointed = pointed.filter(|_| cx.input.pointer_movement() != Vec2::ZERO);
        // The rows go down as the foes go from left to right.
        let mut foes = [None; MAX_FOES];
        self.fight.foes().zip(&mut foes).for_each(|(foe, slot)| *slot = Some(foe));
        foes.sort_unstable_by_key(|foe| foe.map(|foe| self.views[foe].home.x as i32));

        let aimed = foes.iter().position(|foe| foe.is_some_and(|foe| self.menu.aims_at(foe)));

        cx.window(list("targets").width(TARGETS.0), |ui, cx| {
            let step = isize::from(ui.pressed("right")) - isize::from(ui.pressed("left"));
            let stepped = aimed
                .filter(|_| step != 0)
                .and_then(|at| *foes.get(at.checked_add_signed(step)?)?);
            let mut aim = WREN;
            for foe in foes.into_iter().flatten() {
                let name = self.target_name(foe, &foes, cx);
                let style = fitting(ui, cx, &*name, TARGETS.1);
                let row = ui.item(&*name).style(style).named(format_args!("foe {foe}"));
                let row = if pointed.or(stepped) == Some(foe) { row.focus() } else { row };
                aim = if row.focused() { foe } else { aim };
                chosen = chosen.or(row.clicked().then_some(foe));
            }
            let goes_back = back_button(ui, cx);
            if known_weakness(&self.fight.fighters[aim], cx.globals, tables).is_some() {
                cx.window(beside_list(), |ui, cx| self.weakness_label(aim, ui, cx));
            }
            match chosen {
                Some(foe) => self.order(&order, foe, cx),
                None if goes_back => self.menu = Menu::Root,
                None => self.menu = Menu::Aiming(order, aim),
            }
        });
    }
}
