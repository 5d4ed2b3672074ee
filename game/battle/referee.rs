//! Steps a fight, and plays its events one after another.

use super::effects;
use super::rewards::{self, Rewards};
use super::view::FighterView;
use crate::combat::{Arena, CombatEvent, Fight, Order, Outcome, WEAK_SPOT, WREN};
use crate::events::{self, GameEvent};
use crate::progress::{dungeon, global};
use crate::{Brush, Cx};
use alloc::{string::String, string::ToString, vec::Vec};
use miniflow_core::prelude::*;

/// How much faster a fight plays while a button is held.
const FAST_FORWARD: f32 = 2.5;

/// The entity that holds a battle's state and runs it.
#[derive(Clone, Default, Data)]
pub struct Referee {
    /// It is up to one turn ahead of what has been shown.
    pub fight: Fight,
    place: Name,
    /// One for each fighter that has been shown joining.
    pub(super) views: Vec<FighterView>,
    pub(super) menu: Menu,
    /// The line at the top of the screen.
    pub(super) line: String,
    /// Seconds until the next event.
    wait: f32,
    pub(super) rewards: Option<Rewards>,
}

/// Which question the player is being asked.
#[derive(Clone, Default, Data)]
pub enum Menu {
    #[default]
    Root,
    Skills,
    Items,
    /// The satchel has picked this, and it may still need a target.
    Chosen(Order),
    /// With the foe that has the focus.
    Aiming(Order, usize),
}

impl Menu {
    pub fn aims_at(&self, who: usize) -> bool {
        matches!(self, Self::Aiming(_, foe) if *foe == who)
    }
}

pub(super) fn arena<'c>(cx: &'c mut Cx) -> Arena<'c> {
    Arena { tables: cx.catalog(), satchel: &mut cx.state.satchel, rng: cx.rng }
}

impl Class for Referee {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        let is_fast = cx.input.held("interact") || cx.input.held("click");
        self.wait -= cx.time.delta() * if is_fast { FAST_FORWARD } else { 1.0 };
        while self.wait <= 0.0 && !self.fight.events.is_empty() {
            let (who, event) = self.fight.events.remove(0);
            self.wait = self.play(who, event, cx);
        }
        self.views.iter_mut().for_each(|view| view.update(cx));
        self.show_status(cx);
        if self.wait > 0.0 {
            return;
        }
        match self.fight.outcome() {
            Some(outcome) => self.finish(outcome, cx),
            None if self.fight.awaits_order => self.show_menu(cx),
            None => self.fight.advance(&mut arena(cx)),
        }
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        for (who, view) in self.views.iter().enumerate() {
            view.draw(&self.fight, who, self.menu.aims_at(who), brush);
        }
    }
}

impl Referee {
    pub(super) fn new(fight: Fight, place: Name) -> Self {
        Self { fight, place, ..Self::default() }
    }

    pub(super) fn order(&mut self, order: &Order, target: usize, cx: &mut Cx) {
        self.menu = Menu::Root;
        self.fight.obey(order, target, &mut arena(cx));
    }

    /// Shows an event, and gives the seconds that it needs.
    fn play(&mut self, who: usize, event: CombatEvent, cx: &mut Cx) -> f32 {
        let fighter = &self.fight.fighters[who];
        if let CombatEvent::Joins = event {
            let with_boss = self.fight.has_boss(cx.catalog());
            self.views.push(FighterView::enter(fighter, with_boss, self.fight.foes().count(), cx));
        }
        let Some(view) = self.views.get_mut(who) else { return 0.0 };
        match event {
            CombatEvent::Joins => 0.2,
            CombatEvent::Says { line, item } => {
                let line = cx.text(&line).with("user", cx.text(fighter.name(cx.catalog())));
                let line = if item.is_empty() { line } else { line.with("item", cx.text(&item)) };
                self.line = line.to_string();
                let is_last = self.fight.events.len() < 2;
                if is_last { 1.1 } else { 0.55 }
            }
            CombatEvent::Lunges => view.lunge(cx),
            CombatEvent::Effect { sprite, sound } => {
                sprite.inspect(|tag| effects::burst(tag, view.center(), cx));
                sound.inspect(|sound| _ = cx.play(&**sound));
                0.05
            }
            CombatEvent::Hurt { amount, remark } => {
                if remark == *WEAK_SPOT {
                    cx.globals.set(&global("weakness", &fighter.kind), 1);
                }
                view.hurt(amount, &remark, cx)
            }
            CombatEvent::Healed(amount) => view.heal(amount, cx),
            CombatEvent::Remark(word) => {
                effects::remark(&word, view.center(), cx);
                0.4
            }
            CombatEvent::Leaves => view.leave(cx),
        }
    }

    fn finish(&mut self, outcome: Outcome, cx: &mut Cx) {
        if outcome == Outcome::Won {
            let rewards = self.rewards.get_or_insert_with(|| {
                self.line.clear();
                self.views[WREN].set_idle_tag("win");
                cx.state.hero.health = self.fight.fighters[WREN].health;
                Rewards::collect(&self.fight, cx)
            });
            if !rewards.show(cx) {
                return;
            }
        } else {
            cx.state.hero.health = self.fight.fighters[WREN].health;
            rewards::count_kills(&self.fight, cx);
        }
        cx.state.last_fight = Some(outcome);
        cx.pop_scene();
        if outcome == Outcome::Lost {
            cx.end_talk();
            let in_dungeon = cx.state.visit.is_some();
            let respawn = dungeon::lose(cx, &self.place);
            return events::send(cx, GameEvent::BattleLost { respawn, in_dungeon });
        }
        events::send(cx, GameEvent::SceneEntered);
        if let Some(place) = cx.catalog().places.get(&self.place) {
            cx.play(Sound::music(&place.music).fade(0.8));
        }
    }
}
