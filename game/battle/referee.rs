//! Runs a fight at a pace that can be followed.

use super::effects;
use super::puppet::Puppet;
use super::spoils::{self, Spoils};
use crate::combat::{Arena, Beat, Fight, Order, Outcome, WEAK_SPOT, WREN};
use crate::events::{self, GameEvent};
use crate::progress::{dungeon, global};
use crate::{Brush, Cx};
use alloc::{string::String, string::ToString, vec::Vec};
use miniflow_core::prelude::*;

/// How much faster a fight plays while a button is held.
const HURRY: f32 = 2.5;

/// The one entity of a battle that knows what is going on.
#[derive(Clone, Default, Data)]
pub struct Referee {
    /// It is up to one turn ahead of what has been shown.
    pub fight: Fight,
    place: Name,
    /// One for each fighter that has been shown joining.
    pub(super) puppets: Vec<Puppet>,
    pub(super) menu: Menu,
    /// The line at the top of the screen.
    pub(super) line: String,
    /// Seconds until the next beat.
    wait: f32,
    pub(super) spoils: Option<Spoils>,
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
        let hurries = cx.input.held("interact") || cx.input.held("click");
        self.wait -= cx.time.delta() * if hurries { HURRY } else { 1.0 };
        while self.wait <= 0.0 && !self.fight.beats.is_empty() {
            let (who, beat) = self.fight.beats.remove(0);
            self.wait = self.play(who, beat, cx);
        }
        self.puppets.iter_mut().for_each(|puppet| puppet.update(cx));
        self.show_status(cx);
        if self.wait > 0.0 {
            return;
        }
        match self.fight.outcome() {
            Some(outcome) => self.finish(outcome, cx),
            None if self.fight.awaits_order => self.ask(cx),
            None => self.fight.advance(&mut arena(cx)),
        }
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        for (who, puppet) in self.puppets.iter().enumerate() {
            puppet.draw(&self.fight, who, self.menu.aims_at(who), brush);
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

    /// Shows a beat, and gives the seconds that it needs.
    fn play(&mut self, who: usize, beat: Beat, cx: &mut Cx) -> f32 {
        let fighter = &self.fight.fighters[who];
        if let Beat::Joins = beat {
            let backs_off = self.fight.has_boss(cx.catalog());
            self.puppets.push(Puppet::enter(fighter, backs_off, self.fight.foes().count(), cx));
        }
        let Some(puppet) = self.puppets.get_mut(who) else { return 0.0 };
        match beat {
            Beat::Joins => 0.2,
            Beat::Says { line, item } => {
                let line = cx.text(&line).with("user", cx.text(fighter.name(cx.catalog())));
                let line = if item.is_empty() { line } else { line.with("item", cx.text(&item)) };
                self.line = line.to_string();
                let is_all = self.fight.beats.len() < 2;
                if is_all { 1.1 } else { 0.55 }
            }
            Beat::Lunges => puppet.lunge(cx),
            Beat::Effect { sprite, sound } => {
                sprite.inspect(|tag| effects::burst(tag, puppet.chest(), cx));
                sound.inspect(|sound| _ = cx.play(&**sound));
                0.05
            }
            Beat::Hurt { amount, remark } => {
                if remark == *WEAK_SPOT {
                    cx.globals.set(&global("weakness", &fighter.kind), 1);
                }
                puppet.hurt(amount, &remark, cx)
            }
            Beat::Healed(amount) => puppet.heal(amount, cx),
            Beat::Remark(word) => {
                effects::remark(&word, puppet.chest(), cx);
                0.4
            }
            Beat::Leaves => puppet.leave(cx),
        }
    }

    fn finish(&mut self, outcome: Outcome, cx: &mut Cx) {
        if outcome == Outcome::Won {
            let spoils = self.spoils.get_or_insert_with(|| {
                self.line.clear();
                self.puppets[WREN].rest_in("win");
                cx.state.hero.health = self.fight.fighters[WREN].health;
                Spoils::collect(&self.fight, cx)
            });
            if !spoils.show(cx) {
                return;
            }
        } else {
            cx.state.hero.health = self.fight.fighters[WREN].health;
            spoils::count_kills(&self.fight, cx);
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
