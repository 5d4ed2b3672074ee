//! How a fighter looks and moves.

use super::{effects, weapon};
use crate::Cx;
use crate::combat::Fighter;
use crate::tables::{Status, Tables};
use crate::ui::sheets::SPRITE_BASE;
use crate::ui::theme::palette;
use miniflow_core::prelude::*;

pub const HERO_SHEET: &str = "battle/hero";
const HERO_POSITION: Vec2 = Vec2::new(100.0, 136.0);
/// Where foes stand, by their place. No one's picture reaches another's bar or icons.
const FOE_POSITIONS: [Vec2; 3] =
    [Vec2::new(214.0, 136.0), Vec2::new(268.0, 131.0), Vec2::new(322.0, 137.0)];
/// A boss stands behind whomever it calls.
const BOSS_FIGHT_POSITIONS: [Vec2; 3] =
    [Vec2::new(314.0, 136.0), Vec2::new(252.0, 131.0), Vec2::new(198.0, 137.0)];
const LONE_BOSS_POSITION: Vec2 = Vec2::new(280.0, 138.0);
/// The width and height of a body, for a boss and for the rest.
const SIZES: [Vec2; 2] = [Vec2::new(44.0, 58.0), Vec2::new(20.0, 32.0)];
/// Pixels from a position to outside the screen.
const OFF_SCREEN: f32 = 220.0;
/// Seconds for which it stays where it was left, and in which it then goes back.
const HOLD: f32 = 0.12;
const RETURN: f32 = 0.26;
const SQUASH_SECONDS: f32 = 0.55;
/// Whoever has left its place is in front.
const Z: (i16, i16) = (64, 60);

/// Where a fighter is, from its place.
#[derive(Clone, Copy, Default, Data)]
pub struct Stance {
    /// Along the ground.
    pub offset: Vec2,
    /// Pixels above the ground. A pose for the air has no shadow of its own.
    pub lift: f32,
    /// Radians, about its middle.
    pub rotation: f32,
    /// It faces its own side.
    pub is_turned: bool,
}

#[derive(Clone, Default, Data)]
pub struct FighterView {
    body: Entity,
    weapon: Entity,
    sheet: Name,
    /// Where its feet are at rest.
    pub home: Vec2,
    pub size: Vec2,
    /// Toward the other side.
    pub forward: Vec2,
    /// Its health after the events shown so far.
    pub health: u32,
    /// The tag and the stance that it was last given, and the seconds since.
    tag: Name,
    stance: Stance,
    since: f32,
    /// The tag that it keeps once the fight is over for it.
    last_tag: Option<Name>,
    /// Seconds for which it is still squashed.
    squashed: f32,
    pub is_gone: bool,
}

/// The tag that shows what a fighter is up to between turns.
fn resting_tag<'t>(fighter: &Fighter, tables: &'t Tables) -> &'t str {
    match fighter.next_move(tables) {
        _ if fighter.is(Status::Asleep) => "sleep",
        _ if fighter.is(Status::Guarding) && fighter.kind.is_empty() => "defend",
        Some(next) if next.heavy => next.animation.ready(),
        _ => "idle",
    }
}

impl FighterView {
    /// `foes` is how many the fight began with.
    pub fn enter(fighter: &Fighter, with_boss: bool, foes: usize, cx: &mut Cx) -> Self {
        let enemy = fighter.enemy(cx.catalog());
        let home = match enemy {
            None => HERO_POSITION,
            Some(it) if it.boss && foes == 1 && it.when_short.is_none() => LONE_BOSS_POSITION,
            Some(_) if with_boss => BOSS_FIGHT_POSITIONS[fighter.place],
            Some(_) => {
                let to_center = 27.0 * FOE_POSITIONS.len().saturating_sub(foes) as f32;
                FOE_POSITIONS[fighter.place] + Vec2::RIGHT * to_center
            }
        };
        let forward = if enemy.is_some() { Vec2::LEFT } else { Vec2::RIGHT };
        let offset = forward * -OFF_SCREEN;
        let body = cx.spawn_with((), home + offset);
        body.set_origin(SPRITE_BASE);
        Self {
            body: body.entity(),
            weapon: if enemy.is_some() {
                Entity::NONE
            } else {
                cx.spawn_with((), home + offset).entity()
            },
            sheet: enemy.map_or(HERO_SHEET, |it| &it.sprite).into(),
            home,
            size: SIZES[usize::from(!enemy.is_some_and(|it| it.boss))],
            forward,
            health: fighter.health,
            tag: "run".into(),
            stance: Stance { offset, ..Stance::default() },
            since: HOLD,
            ..Self::default()
        }
    }

    pub fn destroy(&self, cx: &mut Cx) {
        [self.body, self.weapon].into_iter().filter_map(|it| cx.body(it)).for_each(Me::destroy);
    }

    pub fn center(&self) -> Vec2 {
        self.home + Vec2::UP * self.size.y * 0.45
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance(self.center()) < self.size.y * 0.5 + 8.0
    }

    fn is_wren(&self) -> bool {
        self.forward == Vec2::RIGHT
    }

    /// Pixels from its feet to where its blow lands.
    pub fn reach(&self) -> f32 {
        self.size.x / 2.0 + if self.is_wren() { 8.0 } else { 0.0 }
    }

    pub fn is_at_rest(&self) -> bool {
        self.since >= HOLD + RETURN
    }

    /// Takes a pose, from which it goes back to its place unless it is given another.
    pub fn act(&mut self, tag: &str, stance: Stance) {
        (self.tag, self.stance, self.since) = (tag.into(), stance, 0.0);
    }

    pub fn end_with(&mut self, tag: &str) {
        self.last_tag = Some(tag.into());
    }

    pub fn squash(&mut self) {
        self.squashed = SQUASH_SECONDS;
    }

    /// Where it is now, on its way back.
    pub fn stance(&self) -> Stance {
        let away = 1.0 - Ease::Out.at(((self.since - HOLD) / RETURN).clamp(0.0, 1.0));
        let Stance { offset, lift, rotation, is_turned } = self.stance;
        Stance {
            offset: offset * away,
            lift: lift * away,
            rotation: rotation * away,
            is_turned: is_turned && away > 0.0,
        }
    }

    pub fn update(&mut self, fighter: &Fighter, cx: &mut Cx) {
        let Some(body) = cx.body(self.body) else { return };
        self.since = (self.since + cx.time.delta()).min(HOLD + RETURN);
        self.squashed = (self.squashed - cx.time.delta()).max(0.0);
        let stance = self.stance();
        let keeps_pose =
            self.since <= HOLD || self.tag == *"hurt" || self.tag == *"run" || stance.lift > 0.0;
        let tag = match &self.last_tag {
            _ if keeps_pose && !self.is_at_rest() => &self.tag,
            Some(last) => last,
            None => resting_tag(fighter, cx.catalog()),
        };
        cx.show(body, (&*self.sheet, tag));

        let middle = self.center() - self.home;
        let feet = self.home + stance.offset + Vec2::UP * stance.lift;
        let flat = (self.squashed * 4.0).min(1.0) * if self.is_wren() { 0.5 } else { 0.3 };
        body.set_position(feet + middle - middle.rotate(stance.rotation));
        body.set_rotation(stance.rotation);
        body.set_scale(Vec2::new(1.0 + flat * 0.6, 1.0 - flat));
        body.set_flip(stance.is_turned, false);
        body.set_z(if stance.offset.length() > 8.0 { Z.1 } else { Z.0 });
        if let Some(weapon) = cx.body(self.weapon) {
            weapon::hold(weapon, body, tag, cx);
        }
    }

    /// Where its numbers start: above its bar and its icons, and those of all the others.
    pub fn head(&self) -> Vec2 {
        self.home + self.stance().offset + Vec2::UP * (self.size.y + 2.0)
            - self.forward * self.size.x * 0.4
    }

    /// This and those that follow give the seconds until the next thing may happen.
    pub fn hurt(&mut self, amount: u32, remark: &str, is_guarding: bool, cx: &mut Cx) -> f32 {
        self.health = self.health.saturating_sub(amount);
        let mut stance = self.stance();
        stance.offset -= self.forward * 6.0;
        self.act(if is_guarding && self.is_wren() { "defend" } else { "hurt" }, stance);
        cx.play(if self.is_wren() { "hurt" } else { "hit" });
        if cx.state.options.shakes {
            cx.flash(self.body, palette::WHITE.with_alpha(0.6), 0.12);
            cx.camera.shake((amount as f32 / 8.0).min(4.0), 10);
        }
        if self.is_wren() {
            cx.rumble(1, (amount as f32 / 20.0).clamp(0.25, 1.0), 0.2);
        }
        let color = if self.is_wren() { palette::PINK } else { palette::WHITE };
        effects::number(amount, color, self.head(), cx);
        if !remark.is_empty() {
            effects::remark(remark, self.head(), cx);
        }
        0.3
    }

    pub fn heal(&mut self, amount: u32, cx: &mut Cx) -> f32 {
        self.health += amount;
        cx.play("heal");
        effects::burst("heal", self.center(), cx);
        effects::number(amount, palette::GREEN, self.head(), cx);
        0.5
    }

    pub fn leave(&mut self, fighter: &Fighter, cx: &mut Cx) -> f32 {
        self.is_gone = true;
        if self.health > 0 {
            let offset = self.forward * OFF_SCREEN;
            self.home -= offset;
            self.act("run", Stance { offset, is_turned: true, ..Stance::default() });
            return 0.3;
        }
        cx.play("enemy_down");
        match fighter.enemy(cx.catalog()).map_or(Some("fallen"), |it| it.beaten.as_deref()) {
            Some(tag) => {
                self.end_with(tag);
                1.2
            }
            None => {
                self.end_with("hurt");
                effects::burst("puff", self.center(), cx);
                cx.start(self.body, Tween::tint_to(Color::WHITE.with_alpha(0.0), 0.3));
                0.3
            }
        }
    }
}
