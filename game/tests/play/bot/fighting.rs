//! Battles.

use super::{Bot, Device};
use crate::tactics::ATTENTIVE;
use miniflow::{Order, Referee};
use miniflow_core::Vec2;

impl Bot {
    pub fn referee(&self) -> Option<&Referee> {
        self.world.all::<Referee>().next().map(|(_, referee)| referee)
    }

    /// Lets a fight play for a moment, and presses as a ring closes.
    pub fn watch_the_fight(&mut self) {
        if self.hurries {
            return self.hurry();
        }
        match self.referee().and_then(Referee::ring) {
            Some(..0.05) if self.device == Device::Mouse => self.click(Vec2::new(192.0, 100.0)),
            Some(..0.05) => self.press("interact"),
            _ => self.wait(1),
        }
    }

    fn hurry(&mut self) {
        self.send("+interact");
        while self.window().is_empty() && self.world.scene_name() == "Battle" {
            self.wait(1);
        }
        self.send("-interact");
        self.wait(1);
    }

    pub fn give_order(&mut self) {
        let (state, tables) = (self.world.state(), self.world.catalog());
        let referee = self.referee().filter(|it| it.fight.awaits_order);
        let Some(Referee { fight, .. }) = referee else { return self.wait(1) };
        let (order, target) = ATTENTIVE.choose(fight, &state.hero, &state.satchel, tables);
        self.order(&order, target);
    }

    pub fn order(&mut self, order: &Order, target: usize) {
        match order {
            Order::Move(id) if ["attack", "defend", "flee"].contains(&&**id) => self.choose(id),
            Order::Move(id) => ["skill", id].iter().for_each(|it| self.choose(it)),
            Order::Item(id) => ["item", id].iter().for_each(|it| self.choose(it)),
        }
        self.wait(3);
        if self.window() == "targets" {
            self.choose(&format!("foe {target}"));
        }
        self.orders += 1;
    }
}
