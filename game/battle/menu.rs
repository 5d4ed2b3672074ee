//! The windows of a battle.

use super::badge;
use super::referee::{Menu, Referee};
use crate::Cx;
use crate::combat::{Order, WREN};
use crate::events::{self, GameEvent};
use crate::progress::global;
use crate::tables::{ATTACK, DEFEND, FLEE, MAX_FOES, Status, Target};
use crate::ui::items::{item_effects, item_row};
use crate::ui::theme::palette;
use crate::ui::widgets::{back_button, health_bar};
use miniflow_core::prelude::*;

fn bottom(name: &str) -> Window {
    Window::menu(name).anchor(Anchor::Bottom).fill_width()
}

fn list(name: &str) -> Window {
    Window::menu(name).anchor(Anchor::BottomLeft).width(176.0)
}

fn beside_list() -> Window {
    Window::hud("about").anchor(Anchor::BottomRight).width(198.0)
}

impl Referee {
    /// Has Wren use an item, if it is her turn.
    pub(crate) fn use_item(&mut self, item: &str) {
        if self.fight.awaits_order {
            self.menu = Menu::Chosen(Order::Item(item.into()));
        }
    }

    pub(super) fn show_status(&mut self, cx: &mut Cx) {
        let (tables, wren) = (cx.catalog(), &self.fight.fighters[WREN]);
        let Some(view) = self.views.get_mut(WREN) else { return };
        if self.fight.outcome().is_none() {
            view.set_idle_tag(if wren.is(Status::Guarding) { "defend" } else { "idle" });
        }
        cx.window(Window::hud("wren").anchor(Anchor::TopLeft).width(104.0), |ui, cx| {
            let (pluck, most) = (self.fight.pluck, tables.rules.most_pluck.max(1));
            let (hero, has_won) = (&cx.state.hero, self.rewards.is_some());
            let health = if has_won { hero.health } else { view.health };
            health_bar(ui, cx, health, hero.full_health(tables));
            let amount = cx.text("battle.pluck").with("pluck", pluck).with("most", most);
            ui.bar(pluck as f32 / most as f32).color(palette::BLUE).detail(amount);
        });
        badge::show_legend(&self.fight, cx);
        if !self.line.is_empty() {
            let window = Window::hud("line").anchor(Anchor::Bottom).fill_width();
            cx.window(window, |ui, _| _ = ui.label(&self.line).align(Align::Center));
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
                        "item" if cx.state.satchel.usable(tables).next().is_none() => {
                            Some("battle.no_items")
                        }
                        _ => None,
                    };
                    let button =
                        ui.button(cx.text(name)).named(id).enabled(why_not.is_none()).grow();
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

    fn show_skills(&mut self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(list("skills").remember(), |ui, cx| {
            let (mut about, mut chosen) = ("battle.about_skill", None);
            let count = cx.state.hero.skills(tables).count();
            ui.list(count.min(7), |ui| {
                for (id, skill) in cx.state.hero.skills(tables) {
                    let cost = cx.text("battle.cost").with("pluck", skill.cost);
                    let row = ui.item(cx.text(&skill.name)).named(id).detail(cost);
                    let row = row.enabled(skill.cost <= self.fight.pluck);
                    about = if row.focused() { &skill.description } else { about };
                    chosen = chosen.or(row.clicked().then_some(id));
                }
            });
            if back_button(ui, cx) {
                self.menu = Menu::Root;
            } else if let Some(id) = chosen {
                self.choose(Order::Move(id.into()), cx);
            }
            cx.window(beside_list(), |ui, cx| _ = ui.label(cx.text(about)));
        });
    }

    fn show_items(&mut self, cx: &mut Cx) {
        let tables = cx.catalog();
        cx.window(list("items"), |ui, cx| {
            let (mut about, mut chosen) = (None, None);
            let usable = cx.state.satchel.usable(tables);
            ui.list(usable.clone().count().min(5), |ui| {
                for (stack, item) in usable {
                    let count = cx.text("satchel.count").with("count", stack.count);
                    let row = item_row(ui, cx, &stack.item, item).detail(count);
                    about = about.or(row.focused().then_some(item));
                    chosen = chosen.take().or(row.clicked().then(|| stack.item.clone()));
                }
            });
            if back_button(ui, cx) {
                self.menu = Menu::Root;
            } else if let Some(id) = chosen {
                self.choose(Order::Item(id), cx);
            }
            if let Some(item) = about {
                cx.window(beside_list(), |ui, cx| item_effects(ui, cx, item));
            }
        });
    }

    fn show_targets(&mut self, order: Order, cx: &mut Cx) {
        let (tables, pointer) = (cx.catalog(), cx.input.pointer());
        let pointed = self.fight.foes().find(|&foe| self.views[foe].contains(pointer));
        let mut chosen = pointed.filter(|_| cx.input.clicked().is_some());
        let pointed = pointed.filter(|_| cx.input.pointer_movement() != Vec2::ZERO);
        // The buttons go from left to right as the foes do.
        let mut foes = [None; MAX_FOES];
        self.fight.foes().zip(&mut foes).for_each(|(foe, slot)| *slot = Some(foe));
        foes.sort_unstable_by_key(|foe| foe.map(|foe| self.views[foe].position.x as i32));

        cx.window(bottom("targets"), |ui, cx| {
            let (mut aim, mut goes_back) = (WREN, false);
            ui.row(|ui| {
                for foe in foes.into_iter().flatten() {
                    let name = cx.text(self.fight.fighters[foe].name(tables));
                    let button = ui.button(name).named(format_args!("foe {foe}")).grow();
                    let button = if pointed == Some(foe) { button.focus() } else { button };
                    aim = if button.focused() { foe } else { aim };
                    chosen = chosen.or(button.clicked().then_some(foe));
                }
                goes_back = back_button(ui, cx);
            });
            let foe = &self.fight.fighters[aim];
            let is_known = cx.globals.is_on(&global("weakness", &foe.kind));
            let about = match foe.enemy(tables).and_then(|it| it.weakness).filter(|_| is_known) {
                Some(element) => {
                    cx.text("battle.weak_to").with("element", cx.text(element.label()))
                }
                None => cx.text("battle.choose_target"),
            };
            ui.label(about).align(Align::Center);
            match chosen {
                Some(foe) => self.order(&order, foe, cx),
                None if goes_back => self.menu = Menu::Root,
                None => self.menu = Menu::Aiming(order, aim),
            }
        });
    }
}
