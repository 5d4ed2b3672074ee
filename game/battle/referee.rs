//! Steps a fight, and plays its blows and events one after another.

use super::badge;
use super::defeat::{self, Answer};
use super::effects::{self, Floater};
use super::performance::Performance;
use super::rewards::{self, Rewards};
use super::view::FighterView;
use crate::combat::{Arena, Blow, Cause, CombatEvent, Fight, Order, Outcome, WREN};
use crate::events::{self, GameEvent};
use crate::progress::{Satchel, dungeon, global, places};
use crate::tables::{Enemy, Status, Tables};
use crate::{Brush, Cx};
use alloc::{string::String, string::ToString, vec::Vec};
use miniflow_core::prelude::*;
use miniflow_core::sound::Bus;

/// How much faster a fight plays while a button is held.
const FAST_FORWARD: f32 = 2.5;
/// The ticks for which it must have been held, so that a timed press does not hurry its own blow.
const HOLD_TICKS: u32 = 14;

/// The entity that holds a battle's state and runs it.
#[derive(Clone, Default, Data)]
pub struct Referee {
    /// It is up to one hit ahead of what has been shown.
    pub fight: Fight,
    encounter: Name,
    place: Name,
    /// As it was when the fight began. Wren's own health changes only when a fight ends.
    satchel: Satchel,
    /// One for each fighter that has been shown joining.
    pub(super) views: Vec<FighterView>,
    pub(super) performance: Option<Performance>,
    pub(super) menu: Menu,
    /// Where the focus starts in the list of skills.
    pub(super) last_skill: Name,
    /// The menu shows.
    pub(super) is_choosing: bool,
    /// The line at the bottom of the screen.
    pub(super) line: String,
    /// Seconds until the next event.
    wait: f32,
    held_ticks: u32,
    pub(super) rewards: Option<Rewards>,
    offer: defeat::Offer,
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
        matches!(self, Self::Aiming(_, foe) if *foe == who && who != WREN)
    }
}

fn arena<'c>(cx: &'c mut Cx) -> Arena<'c> {
    let is_easy = cx.state.options.easy_mode;
    Arena { tables: cx.catalog(), satchel: &mut cx.state.satchel, rng: cx.rng, is_easy }
}

impl Class for Referee {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        self.hurry_if_held(cx);
        self.wait -= cx.time.delta();
        if let Some(performance) = &mut self.performance
            && let Some(is_timed) = performance.update(&mut self.views, cx)
        {
            self.fight.land(is_timed, &mut arena(cx));
        }
        self.performance.take_if(|it| it.is_over());
        while self.wait <= 0.0 && !self.fight.events.is_empty() {
            let (who, event) = self.fight.events.remove(0);
            self.wait = self.play(who, event, cx);
        }
        for (view, fighter) in self.views.iter_mut().zip(&self.fight.fighters) {
            view.update(fighter, cx);
        }
        self.is_choosing = false;
        if self.wait <= 0.0 && self.performance.is_none() {
            self.step(cx);
        }
        self.show_panels(cx);
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        for (who, view) in self.views.iter().enumerate() {
            badge::draw(view, who, &self.fight, self.is_choosing, brush);
            if self.menu.aims_at(who) {
                let cursor = brush.picture("ui/cursor:idle");
                let at = view.center() + Vec2::LEFT * (view.size.x / 2.0 + 14.0);
                brush.frame.world(0).sprite(cursor, at);
            }
        }
        if let Some(performance) = &self.performance {
            performance.draw(&self.views, brush);
        }
    }
}

impl Referee {
    /// Lines up a fight, and starts its music.
    pub(super) fn begin(encounter: Name, place: Name, cx: &mut Cx) -> Self {
        let (hero, satchel) = (cx.state.hero.clone(), cx.state.satchel.clone());
        let fight = Fight::new(&encounter, &hero, &mut arena(cx));
        let referee = Self { fight, encounter, place, satchel, ..Self::default() };
        let music =
            referee.boss(cx.catalog()).map(|it| it.music.as_deref().unwrap_or("music/boss"));
        cx.play("encounter");
        cx.play(Sound::music(music.unwrap_or("music/battle")).fade(0.3));
        referee
    }

    /// Seconds until the ring closes, while a timed press is awaited.
    pub fn ring(&self) -> Option<f32> {
        self.performance.as_ref()?.ring()
    }

    fn boss<'t>(&self, tables: &'t Tables) -> Option<&'t Enemy> {
        self.fight.fighters[self.fight.boss(tables)?].enemy(tables)
    }

    pub(super) fn order(&mut self, order: &Order, target: usize, cx: &mut Cx) {
        self.menu = Menu::Root;
        self.fight.obey(order, target, &mut arena(cx));
    }

    fn hurry_if_held(&mut self, cx: &mut Cx) {
        let is_held = cx.input.is_down("interact") || cx.input.is_down("click");
        self.held_ticks = if is_held { HOLD_TICKS.min(self.held_ticks + 1) } else { 0 };
        cx.time.scale = if self.held_ticks == HOLD_TICKS { FAST_FORWARD } else { 1.0 };
    }

    /// Goes on to whatever comes next, once everyone is back in place.
    fn step(&mut self, cx: &mut Cx) {
        let goes_on = self.fight.blow().is_some_and(|blow| blow.hits_landed > 0);
        if !goes_on && !self.views.iter().all(FighterView::is_at_rest) {
            return;
        }
        if let Some(blow) = self.fight.blow().cloned() {
            self.announce(&blow, cx);
            self.performance = Some(Performance::new(&blow, &self.fight, &self.views, cx));
        } else if let Some(outcome) = self.fight.outcome() {
            self.finish(outcome, cx);
        } else if !self.fight.awaits_order {
            self.fight.advance(&mut arena(cx));
        } else if cx.all::<Floater>().len() == 0 {
            self.is_choosing = true;
            self.show_menu(cx);
        }
    }

    fn announce(&mut self, blow: &Blow, cx: &Cx) {
        let tables = cx.catalog();
        match &blow.order {
            _ if blow.cause == Cause::Stray => self.say(blow.user, "battle.stray", "", cx),
            Order::Move(id) if let Some(it) = tables.moves.get(id) => {
                self.say(blow.user, &it.line, "", cx)
            }
            Order::Item(id) if let Some(it) = tables.items.get(id) => {
                self.say(blow.user, "battle.uses", &it.name, cx)
            }
            _ => {}
        }
    }

    fn say(&mut self, who: usize, line: &str, item: &str, cx: &Cx) {
        let line = cx.text(line).with("user", cx.text(self.fight.fighters[who].name(cx.catalog())));
        let line = if item.is_empty() { line } else { line.with("item", cx.text(item)) };
        self.line = line.to_string();
    }

    /// Shows an event, and gives the seconds that it needs.
    fn play(&mut self, who: usize, event: CombatEvent, cx: &mut Cx) -> f32 {
        let fighter = &self.fight.fighters[who];
        if let CombatEvent::Joins = event {
            let with_boss = self.fight.boss(cx.catalog()).is_some();
            self.views.push(FighterView::enter(fighter, with_boss, self.fight.foes().count(), cx));
        }
        let Some(view) = self.views.get_mut(who) else { return 0.0 };
        match event {
            CombatEvent::Joins => 0.12,
            CombatEvent::Says { line, item } => {
                self.say(who, &line, &item, cx);
                1.1
            }
            CombatEvent::Effect { sprite, sound } => {
                sprite.inspect(|tag| effects::burst(tag, view.center(), cx));
                sound.inspect(|sound| _ = cx.play(&**sound));
                0.0
            }
            CombatEvent::Hurt { amount, remark } => {
                let seconds = view.hurt(amount, &remark, fighter.is(Status::Guarding), cx);
                // A blow at every foe hurts them all but at once.
                let is_shared = |(other, event): &(usize, _)| {
                    *other != who && matches!(event, CombatEvent::Effect { .. })
                };
                if self.fight.events.first().is_some_and(is_shared) { 0.08 } else { seconds }
            }
            CombatEvent::Healed(amount) => view.heal(amount, cx),
            CombatEvent::Remark(word) => {
                effects::remark(&word, view.head() + Vec2::DOWN * 16.0, cx);
                0.35
            }
            CombatEvent::ShowsWeakness => {
                cx.globals.set(&global("weakness", &fighter.kind), 1);
                0.0
            }
            CombatEvent::Leaves => view.leave(fighter, cx),
        }
    }

    fn finish(&mut self, outcome: Outcome, cx: &mut Cx) {
        self.line.clear();
        if outcome == Outcome::Won {
            let rewards = self.rewards.get_or_insert_with(|| {
                self.views[WREN].end_with("win");
                cx.state.hero.health = self.fight.fighters[WREN].health;
                Rewards::collect(&self.fight, cx)
            });
            if !rewards.show(cx) {
                return;
            }
        } else {
            if let Some(boss) = self.boss(cx.catalog()).filter(|_| outcome == Outcome::Lost) {
                match defeat::ask(boss, &mut self.offer, cx) {
                    None => return,
                    Some(Answer::Retry) => return self.retry(cx),
                    Some(Answer::GiveUp) => {}
                }
            }
            cx.state.hero.health = self.fight.fighters[WREN].health;
            rewards::count_kills(&self.fight, cx);
        }
        self.leave(outcome, cx);
    }

    fn retry(&mut self, cx: &mut Cx) {
        self.views.iter().for_each(|view| view.destroy(cx));
        cx.state.satchel = core::mem::take(&mut self.satchel);
        cx.stop_sounds(Bus::Music, 0.1);
        events::send(cx, GameEvent::SceneEntered);
        *self = Self::begin(self.encounter.clone(), self.place.clone(), cx);
    }

    fn leave(&self, outcome: Outcome, cx: &mut Cx) {
        cx.time.scale = 1.0;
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
            cx.play(Sound::music(places::music(cx, place)).fade(0.8));
        }
    }
}
