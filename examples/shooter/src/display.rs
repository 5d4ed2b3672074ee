//! All that is drawn beside the entities' own looks.

use crate::combat::{BLAST_SECONDS, Blast, Bonus, Health, Lifetime};
use crate::hunters::Portal;
use crate::pilots::{COLORS, Pilot};
use crate::{ARENA, Cx, Shooter};
use miniflow_platform::{frame::Emitter, prelude::*};

const FAINT: Color = Color::hex(0x8089b3);
const SMALL: TextStyle = TextStyle::new(9.0).anchor(Anchor::Center);

/// Gives each pilot a close view, if there are several.
pub fn place_cameras(cx: &mut Cx) {
    let (mut ships, mut count) = ([Entity::NONE; 4], 0);
    for number in 1..=4 {
        if let Some((ship, _)) = cx.having::<Pilot>().find(|(_, pilot)| pilot.number == number) {
            ships[count] = ship.entity();
            count += 1;
        }
    }
    let is_split = count > 1 && !cx.state.shares_screen;
    (cx.camera.zoom, cx.camera.bounds) = (if is_split { 1.25 } else { 1.0 }, Some(ARENA));
    cx.split_screen(ARENA, &ships[..if is_split { count } else { 0 }]);
}

pub fn draw(game: &Shooter, brush: &mut Brush<Shooter>) {
    let world = brush.world;
    let left = |entity| world.component::<Lifetime>(entity).map_or(0.0, |lifetime| lifetime.0);
    let dust = [FAINT.with_alpha(0.5), FAINT.with_alpha(0.0)];
    let stars = Emitter::BURST
        .count(90)
        .continuous(true)
        .life(9.0)
        .area(ARENA.size())
        .speed([1.0, 4.0])
        .size([1.0; 2])
        .color(dust);
    brush.at_z(200).particles(&stars, ARENA.center(), 1, world.time().seconds() + stars.life);

    for (it, portal) in world.having::<Portal>().filter(|(_, portal)| portal.seconds < 1.2) {
        let ring = Paint::outline(Color::hex(0xff4f6d).with_alpha(1.2 - portal.seconds), 1.0);
        brush.here().circle(it.position(), 5.0 + 12.0 * portal.seconds, ring);
    }
    for (it, Blast(color)) in world.having::<Blast>() {
        let sparks = Emitter::BURST
            .life(BLAST_SECONDS)
            .speed([30.0, 140.0])
            .drag(4.0)
            .color([*color, color.with_alpha(0.0)]);
        brush.here().particles(
            &sparks,
            it.position(),
            it.position().x as u32,
            BLAST_SECONDS - left(it),
        );
    }
    for (it, bonus) in world.having::<Bonus>() {
        let (sign, color) = [("+", 0x3ecf72), ("D", 0xe0852b), ("F", 0x3d8bff)][*bonus as usize];
        let color = Color::hex(color).with_alpha((left(it) / 2.0).min(1.0));
        brush.here().circle(it.position(), 6.0, Paint::fill(color).with_outline(Color::WHITE, 1.0));
        brush.here().text(sign, it.position(), SMALL);
    }

    for camera in world.cameras().filter(|camera| camera.area() != ARENA) {
        let pilot = world.component::<Pilot>(camera.follow);
        let color = pilot.map_or(FAINT, |pilot| COLORS[pilot.number - 1].with_alpha(0.6));
        brush.gui().rect(camera.area(), Paint::outline(color, 1.0));
    }
    brush.gui().rect(Bounds::new(Vec2::ZERO, Vec2::new(480.0, ARENA.min.y)), Color::hex(0x1d2138));
    for (index, color) in COLORS.into_iter().enumerate() {
        let at = Vec2::new([44.0, 128.0, 352.0, 436.0][index], 11.0);
        let ship = world.having::<Pilot>().find(|(_, pilot)| pilot.number == index + 1);
        let Some((me, health)) =
            ship.and_then(|(me, _)| Some((me, world.component::<Health>(me)?)))
        else {
            let hint =
                ["Space to join", "Enter to join", "Pad 3: A to join", "Pad 4: A to join"][index];
            brush.gui().text(hint, at, SMALL.color(FAINT));
            continue;
        };
        for point in 0..health.most {
            let paint =
                if point < health.points { Paint::fill(color) } else { Paint::outline(color, 1.0) };
            brush.gui().circle(at + Vec2::RIGHT * (point as f32 * 11.0 - 27.5), 4.0, paint);
        }
        if health.shield > 0.0 {
            brush.on(me).circle(
                Vec2::ZERO,
                9.0,
                Paint::outline(color.with_alpha(health.shield.min(1.0)), 1.0),
            );
        }
    }
    let (wave, score) = (world.globals().int("wave"), world.globals().int("score"));
    brush.gui().text(
        format_args!("Wave {wave}     Score {score}"),
        Vec2::new(240.0, 11.0),
        SMALL.size(11.0),
    );

    if world.having::<Pilot>().next().is_none() {
        let (title, at) = (if wave == 0 { "SHOOTER" } else { "GAME OVER" }, ARENA.center());
        let help = "Hold fire to shoot at the closest hunter. Collect what they drop.\n\n\
                    One: WASD, Space fires, Q leaves\nTwo: arrows, Enter fires, Backspace leaves\n\
                    Pads: stick, A fires, B leaves. Tab joins or splits the screen";
        brush.gui().text(title, at + Vec2::UP * 60.0, SMALL.size(32.0).color(COLORS[0]));
        brush.gui().text(help, at, SMALL.align(Align::Center));
        brush.gui().text(
            format_args!("Best score {}", game.best),
            at + Vec2::DOWN * 56.0,
            SMALL.color(COLORS[1]),
        );
    }
}
