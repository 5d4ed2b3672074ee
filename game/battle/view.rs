//! How a fighter looks and moves.

use super::badge::Badge;
use super::effects;
use crate::combat::{Fight, Fighter, WREN};
use crate::ui::sheets::SPRITE_BASE;
use crate::ui::theme::{CAPTION, palette};
use crate::{Brush, Cx};
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

const HERO_POSITION: Vec2 = Vec2::new(104.0, 140.0);
/// Where foes stand, by their place.
const FOE_POSITIONS: [Vec2; 3] =
    [Vec2::new(222.0, 140.0), Vec2::new(272.0, 131.0), Vec2::new(322.0, 144.0)];
/// A boss stands behind whomever it calls.
const BOSS_FIGHT_POSITIONS: [Vec2; 3] =
    [Vec2::new(298.0, 140.0), Vec2::new(242.0, 124.0), Vec2::new(206.0, 146.0)];
/// Pixels from a position to outside the screen.
const OFF_SCREEN: f32 = 190.0;
/// Pixels across the disc that a badge lies on.
const BADGE_SIZE: f32 = 21.0;
const BAR_SIZE: Vec2 = Vec2::new(30.0, 4.0);

#[derive(Clone, Default, Data)]
pub struct FighterView {
    body: Entity,
    sheet: Name,
    /// The animation that it goes back to.
    idle_tag: Name,
    pub position: Vec2,
    /// Pixels from its feet to the top of its picture.
    height: f32,
    /// Toward the other side.
    forward: Vec2,
    /// Its health after the events shown so far.
    pub health: u32,
    is_gone: bool,
}

impl FighterView {
    pub fn enter(fighter: &Fighter, with_boss: bool, foes: usize, cx: &mut Cx) -> Self {
        let enemy = fighter.enemy(cx.catalog());
        let (sheet, position, forward) = match enemy {
            None => ("battle/hero", HERO_POSITION, Vec2::RIGHT),
            Some(it) if with_boss => (&*it.sprite, BOSS_FIGHT_POSITIONS[fighter.place], Vec2::LEFT),
            Some(it) => {
                let to_center = 24.0 * FOE_POSITIONS.len().saturating_sub(foes) as f32;
                (&*it.sprite, FOE_POSITIONS[fighter.place] + Vec2::RIGHT * to_center, Vec2::LEFT)
            }
        };
        let body = cx.spawn_with((), position - forward * OFF_SCREEN);
        body.set_origin(SPRITE_BASE);
        cx.show(body, (sheet, "idle"));
        cx.start(body, Tween::move_to(position, 0.45).ease(Ease::Out));
        let height = if enemy.is_some_and(|it| it.boss) { 64.0 } else { 34.0 };
        let (body, sheet, idle_tag, health) =
            (body.entity(), sheet.into(), "idle".into(), fighter.health);
        Self { body, sheet, idle_tag, position, height, forward, health, is_gone: false }
    }

    pub fn center(&self) -> Vec2 {
        self.position + Vec2::UP * self.height * 0.45
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.distance(self.center()) < self.height * 0.6
    }

    pub fn set_idle_tag(&mut self, tag: &str) {
        self.idle_tag = tag.into();
    }

    pub fn update(&mut self, cx: &mut Cx) {
        if let Some(body) = cx.body(self.body).filter(|it| cx.is_animation_finished(*it)) {
            cx.show(body, (&*self.sheet, &*self.idle_tag));
        }
    }

    fn animate(&self, tag: &str, distance: f32, seconds: f32, cx: &mut Cx) {
        let Some(body) = cx.body(self.body) else { return };
        let there =
            Tween::move_to(self.position + self.forward * distance, seconds).ease(Ease::Out);
        cx.show_anew(body, (&*self.sheet, tag));
        cx.start(body, Sequence::new().tween(there).tween(Tween::move_to(self.position, 0.16)));
    }

    /// This and those that follow give the seconds until the next thing may happen.
    pub fn lunge(&self, cx: &mut Cx) -> f32 {
        self.animate("attack", 40.0, 0.22, cx);
        cx.play("swing");
        0.22
    }

    pub fn hurt(&mut self, amount: u32, remark: &str, cx: &mut Cx) -> f32 {
        let is_wren = self.forward == Vec2::RIGHT;
        self.health = self.health.saturating_sub(amount);
        self.animate("hurt", -6.0, 0.06, cx);
        cx.play(if is_wren { "hurt" } else { "hit" });
        cx.camera.shake((amount as f32 / 8.0).min(4.0), 10);
        if is_wren {
            cx.rumble(1, (amount as f32 / 20.0).clamp(0.25, 1.0), 0.2);
        }
        effects::number(
            amount,
            if is_wren { palette::PINK } else { palette::WHITE },
            self.center(),
            cx,
        );
        if !remark.is_empty() {
            effects::remark(remark, self.center(), cx);
        }
        0.45
    }

    pub fn heal(&mut self, amount: u32, cx: &mut Cx) -> f32 {
        self.health += amount;
        cx.play("heal");
        effects::burst("heal", self.center(), cx);
        effects::number(amount, palette::GREEN, self.center(), cx);
        0.5
    }

    pub fn leave(&mut self, cx: &mut Cx) -> f32 {
        self.is_gone = true;
        if self.health > 0 {
            cx.start(self.body, Tween::move_by(self.forward * -OFF_SCREEN, 0.4).ease(Ease::In));
        } else {
            cx.play("enemy_down");
            effects::burst("puff", self.center(), cx);
            cx.start(self.body, Tween::tint_to(Color::WHITE.with_alpha(0.0), 0.35));
        }
        0.45
    }

    /// Draws its badges, and for a foe its health and any warning.
    pub fn draw(&self, fight: &Fight, who: usize, is_aimed_at: bool, brush: &mut Brush) {
        let (tables, fighter) = (brush.world.catalog(), &fight.fighters[who]);
        let Some(feet) =
            brush.world.body(self.body).filter(|_| !self.is_gone).map(|it| it.position())
        else {
            return;
        };
        let icons =
            Badge::all().filter(|it| it.is_on(who, fight, tables)).map(|it| it.icon_and_label().0);
        let spread = (BADGE_SIZE + 1.0) * (icons.clone().count() as f32 - 1.0);
        let left = feet + Vec2::new(-spread / 2.0, -self.height - 8.0);
        for (index, icon) in icons.enumerate() {
            let picture = brush.picture(icon);
            let at = left + Vec2::RIGHT * (BADGE_SIZE + 1.0) * index as f32;
            let mut canvas = brush.frame.world(0);
            // On its own an icon passes for part of the scenery.
            canvas.circle(at, BADGE_SIZE / 2.0, palette::WHITE);
            canvas.circle(at, BADGE_SIZE / 2.0 - 1.0, palette::NAVY);
            canvas.sprite(picture, at);
        }
        if is_aimed_at {
            let cursor = brush.picture("ui/cursor:idle");
            brush.frame.world(0).sprite(cursor, self.center() + Vec2::LEFT * self.height * 0.7);
        }
        if who != WREN {
            let bar = Bounds::from_center(feet + Vec2::DOWN * 5.0, BAR_SIZE);
            let fraction = self.health as f32 / fighter.full_health.max(1) as f32;
            let inside = bar.grow(-1.0);
            let filled =
                Bounds::from_corner(inside.min, Vec2::new(inside.size().x * fraction, 2.0));
            let mut canvas = brush.frame.world(0);
            canvas.rect(bar, palette::INK);
            canvas.rect(filled, palette::ORANGE);
            if Badge::WindingUp.is_on(who, fight, tables) && fight.awaits_order {
                let warning = brush.world.text("battle.warning");
                let at = feet + Vec2::UP * (self.height + 26.0);
                let size = brush.world.content().fonts.measure(&TextBuffer::of(&warning), &CAPTION);
                canvas.rect(Bounds::from_center(at, size).grow(1.5), palette::RED);
                canvas.text(warning, at, CAPTION);
            }
        }
    }
}
