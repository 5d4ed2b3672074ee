//! Menus and talks.

use super::{Bot, Device};
use miniflow_core::Vec2;
use miniflow_core::gui::{Element, Kind};

impl Bot {
    /// Works a control of the active window, by its name or its text.
    pub fn choose(&mut self, control: &str) {
        for _ in 0..60 {
            match (self.device, self.world.gui().way_to(control)) {
                (Device::Mouse, _) => match self.locate(control) {
                    Some((at, 0)) => {
                        self.point(at);
                        return self.click(at);
                    }
                    Some((list, turn)) => {
                        self.send(&format!("pointer {:.0} {:.0}; wheel {turn}", list.x, list.y));
                        self.wait(2);
                    }
                    None => self.wait(3),
                },
                (_, Some("interact")) => return self.press("interact"),
                (_, Some(direction)) => self.press(direction),
                (_, None) => self.wait(3),
            }
        }
        panic!("no way to {control:?} {}", self.whereabouts());
    }

    /// Where a control is, or else where its list is and which way to turn the wheel.
    fn locate(&self, control: &str) -> Option<(Vec2, i32)> {
        let own = || self.world.gui().elements().filter(|it| it.window == self.window());
        let wanted = own().find(|it| it.name == control || it.text == control)?;
        let at = wanted.area.center();
        let is_beside = |it: &Element| (it.area.min.x..it.area.max.x).contains(&at.x);
        let before = own().take_while(|it| *it != wanted);
        let list = before.filter(|it| it.kind == Kind::List && is_beside(it)).last();
        // A row that is half out of its list may not show where its middle is.
        match list.map(|it| it.area).filter(|it| !it.grow(-1.0).contains(at)) {
            Some(list) if !wanted.visible || list.intersection(wanted.area).is_some() => {
                Some((list.center(), if at.y > list.center().y { -1 } else { 1 }))
            }
            _ => Some((at, 0)),
        }
    }

    fn point(&mut self, at: Vec2) {
        self.send(&format!("pointer {:.0} {:.0}", at.x, at.y));
        self.wait(1);
    }

    /// As a finger does: it presses in the tick in which it arrives, and stays for a moment.
    pub fn tap(&mut self, at: Vec2) {
        self.send(&format!("pointer {:.0} {:.0}; +click", at.x, at.y));
        self.wait(4);
        self.send("-click");
        self.wait(3);
    }

    pub fn click(&mut self, at: Vec2) {
        self.send(&format!("click {:.0} {:.0}", at.x, at.y));
        self.wait(2);
    }

    pub fn open_menu(&mut self, entry: &str) {
        self.wait(1);
        match self.device {
            Device::Mouse => self.click(self.world.gui().find("menu").unwrap().area.center()),
            _ => self.press("menu"),
        }
        self.choose(entry);
    }

    pub fn close_menus(&mut self) {
        while self.world.time().paused {
            self.wait(1);
            self.choose(if self.window() == "pause" { "menu.resume" } else { "back" });
        }
    }

    pub fn is_free(&self) -> bool {
        self.world.level().is_some() && !self.world.is_talking() && !self.world.time().paused
    }

    /// Talks and fights until Wren is free to walk, or a window needs a goal of its own.
    pub fn settle(&mut self) {
        while !self.is_free() {
            self.steer(Vec2::ZERO);
            match self.window() {
                "dialogue" if self.world.line().is_some() => self.read_on(),
                "orders" => self.give_order(),
                "spoils" => self.choose("carry_on"),
                "defeat" => self.choose("defeat.give_up"),
                "give_up" => self.choose("question.leave_anyway"),
                "" if self.world.scene_name() == "Battle" => self.watch_the_fight(),
                "" | "dialogue" => self.wait(1),
                _ => return,
            }
        }
    }

    /// Has it give these replies when they are offered. Otherwise it says goodbye, or the first thing.
    pub fn will_say(&mut self, replies: &[&'static str]) {
        self.replies = replies.into();
    }

    pub fn read_on(&mut self) {
        let line = self.world.line().unwrap().clone();
        if line.is_typing || line.choices.is_empty() {
            match self.device {
                Device::Mouse => self.click(Vec2::new(192.0, 196.0)),
                _ => self.press("interact"),
            }
        } else {
            let offered = |start: &str| line.choices.iter().position(|it| it.starts_with(start));
            let wanted = self.replies.iter().position(|reply| offered(reply).is_some());
            let wanted = wanted.map_or("Goodbye", |index| self.replies.remove(index));
            self.choose(&format!("choice {}", offered(wanted).unwrap_or(0) + 1));
        }
        if self.world.line().is_none_or(|next| next.text != line.text) {
            self.words += line.text.split_whitespace().count();
        }
    }

    /// In an open shop: buys until Wren has so many, or cannot pay.
    pub fn buy(&mut self, wishes: &[(&str, u32)]) {
        self.wait(2);
        for &(item, count) in wishes {
            while self.count(item) < count
                && self.world.gui().find(item).is_some_and(|it| it.enabled)
            {
                if self.window() == "shop" {
                    self.choose(item);
                }
                self.choose("agree");
                self.wait(2);
            }
            if self.window() == "deal" {
                self.choose("back");
                self.wait(2);
            }
        }
        self.close_menus();
    }

    /// Eats the cheapest food until she is fit to fight.
    pub fn eat_if_hurt(&mut self) {
        loop {
            let (state, tables) = (self.world.state(), self.world.catalog());
            let is_hurt = state.hero.health * 3 < state.hero.full_health(tables) * 2;
            let food =
                state.satchel.contents(tables).filter(|(_, it)| is_hurt && it.action.heals > 10);
            let Some((stack, _)) = food.min_by_key(|(_, it)| it.price) else {
                return self.close_menus();
            };
            let item = stack.item.clone();
            if self.is_free() {
                self.open_menu("menu.satchel");
            }
            self.choose(&item);
            self.choose("satchel.use");
            self.wait(2);
            if self.window() == "item" {
                self.choose("back");
            }
        }
    }
}
