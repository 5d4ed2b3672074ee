//! The rewards of a won fight, and their window.

use super::panels::MIDDLE;
use crate::Cx;
use crate::combat::{Fight, Fighter};
use crate::progress::global;
use crate::ui::theme::ink;
use alloc::vec::Vec;
use miniflow_core::prelude::*;
use miniflow_core::sound::Bus;

#[derive(Clone, Default, Data)]
pub struct Rewards {
    experience: u32,
    gold: u32,
    items: Vec<Name>,
    /// The level that she had, if she has a higher one now.
    previous_level: Option<u32>,
}

fn defeated(fight: &Fight) -> impl Iterator<Item = &Fighter> {
    fight.fighters.iter().skip(1).filter(|foe| foe.health == 0)
}

pub fn count_kills(fight: &Fight, cx: &mut Cx) {
    for foe in defeated(fight) {
        cx.globals.add("enemies_killed", 1);
        cx.globals.add(&global("killed", &foe.kind), 1);
    }
}

impl Rewards {
    pub fn collect(fight: &Fight, cx: &mut Cx) -> Self {
        let (tables, mut rewards) = (cx.catalog(), Self::default());
        for enemy in defeated(fight).filter_map(|foe| foe.enemy(tables)) {
            rewards.experience = rewards.experience.saturating_add(enemy.experience);
            rewards.gold = rewards.gold.saturating_add(enemy.gold);
            rewards
                .items
                .extend(enemy.drops.clone().filter(|_| cx.rng.chance(tables.rules.drop_chance)));
        }
        let level = cx.state.hero.level(tables) as u32;
        rewards.previous_level = cx.state.hero.learn(rewards.experience, tables).then_some(level);
        cx.state.satchel.gold = cx.state.satchel.gold.saturating_add(rewards.gold);
        rewards.items.iter().for_each(|item| cx.state.satchel.add(item, 1));
        count_kills(fight, cx);
        cx.globals.add("battles_won", 1);
        cx.stop_sounds(Bus::Music, 0.2);
        cx.play(if rewards.previous_level.is_some() { "level_up" } else { "victory" });
        rewards
    }

    /// Says whether the player has read it.
    pub fn show(&self, cx: &mut Cx) -> bool {
        let tables = cx.catalog();
        let window = Window::modal("spoils")
            .anchor(Anchor::TopLeft)
            .at(Vec2::new(MIDDLE.0, 3.0))
            .width(MIDDLE.1);
        cx.window(window, |ui, cx| {
            ui.theme_mut().text.align = Align::Center;
            ui.heading(cx.text("spoils.title")).align(Align::Center);
            ui.label(
                cx.text("spoils.gains")
                    .with("experience", self.experience)
                    .with("coins", self.gold),
            );
            for item in self.items.iter().filter_map(|id| tables.items.get(id)) {
                ui.label(cx.text("spoils.found").with("item", cx.text(&item.name)));
            }
            if let Some(before) = self.previous_level {
                let level = cx.state.hero.level(tables) as u32;
                ui.label(cx.text("spoils.level").with("level", level)).color(ink::ACCENT);
                for (_, skill) in
                    cx.state.hero.skills(tables).filter(|(_, it)| it.level > Some(before))
                {
                    ui.label(cx.text("spoils.skill").with("skill", cx.text(&skill.name)))
                        .color(ink::ACCENT);
                }
            }
            let carry_on = ui.button(cx.text("menu.carry_on")).named("carry_on");
            // As with a line of dialogue, a click anywhere will do.
            carry_on.clicked() || ui.confirmed() || ui.cancelled()
        })
    }
}
