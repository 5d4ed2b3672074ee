//! What a fight leaves Wren with.

use crate::Cx;
use crate::combat::{Fight, Fighter};
use crate::progress::global;
use crate::ui::theme::palette;
use alloc::vec::Vec;
use miniflow_core::prelude::*;
use miniflow_core::sound::Bus;

#[derive(Clone, Default, Data)]
pub struct Spoils {
    experience: u32,
    gold: u32,
    items: Vec<Name>,
    /// The level that she had, if she has a higher one now.
    rose_from: Option<u32>,
}

fn fallen(fight: &Fight) -> impl Iterator<Item = &Fighter> {
    fight.fighters.iter().skip(1).filter(|foe| foe.health == 0)
}

pub fn count_kills(fight: &Fight, cx: &mut Cx) {
    for foe in fallen(fight) {
        cx.globals.add("enemies_killed", 1);
        cx.globals.add(&global("killed", &foe.kind), 1);
    }
}

impl Spoils {
    pub fn collect(fight: &Fight, cx: &mut Cx) -> Self {
        let (tables, mut spoils) = (cx.catalog(), Self::default());
        for enemy in fallen(fight).filter_map(|foe| foe.enemy(tables)) {
            spoils.experience = spoils.experience.saturating_add(enemy.experience);
            spoils.gold = spoils.gold.saturating_add(enemy.gold);
            spoils
                .items
                .extend(enemy.drops.clone().filter(|_| cx.rng.chance(tables.rules.drop_chance)));
        }
        let level = cx.state.hero.level(tables) as u32;
        spoils.rose_from = cx.state.hero.learn(spoils.experience, tables).then_some(level);
        cx.state.satchel.gold = cx.state.satchel.gold.saturating_add(spoils.gold);
        spoils.items.iter().for_each(|item| cx.state.satchel.add(item, 1));
        count_kills(fight, cx);
        cx.globals.add("battles_won", 1);
        cx.stop_sounds(Bus::Music, 0.2);
        cx.play(if spoils.rose_from.is_some() { "level_up" } else { "victory" });
        spoils
    }

    /// Says whether the player has read it.
    pub fn show(&self, cx: &mut Cx) -> bool {
        let tables = cx.catalog();
        let window = Window::modal("spoils").at(Vec2::new(264.0, 104.0)).width(190.0);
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
            if let Some(before) = self.rose_from {
                let level = cx.state.hero.level(tables) as u32;
                ui.label(cx.text("spoils.level").with("level", level)).color(palette::GOLD);
                for (_, skill) in
                    cx.state.hero.skills(tables).filter(|(_, it)| it.level > Some(before))
                {
                    ui.label(cx.text("spoils.skill").with("skill", cx.text(&skill.name)))
                        .color(palette::GOLD);
                }
            }
            ui.button(cx.text("menu.carry_on")).named("carry_on").clicked() || ui.cancelled()
        })
    }
}
