//! Lights, hearts, embers, the minimap, the Queen's health and the ending.

use crate::player::{EMBERS, HEARTS, Player};
use crate::{Cx, GOLD, RED, TILE, Wick, foes::Foe, is_tile, queen, things::Lantern};
use miniflow_platform::{frame::Pixels, prelude::*};

/// A pixel for each tile of the largest map.
pub const CANVAS: &[(&str, [u32; 2])] = &[("map", [192, 36])];
const MINIMAP: Bounds = Bounds::new(Vec2::new(236.0, 4.0), Vec2::new(316.0, 38.0));
const INK: Color = Color::hex(0x1f1626);
const TEXT: TextStyle = TextStyle::new(8.0).anchor(Anchor::Center).shadow(INK);

pub fn paint_map(cx: &mut Cx) {
    let color = |x, y| match Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * TILE {
        point if is_tile(cx, point, "Ladder") => Color::hex(0xc48f55),
        point => cx.tile_at("rock", point).map_or(Color::CLEAR, |_| Color::hex(0x5b566e)),
    };
    cx.set_pixels("map", Pixels::from_fn(192, 36, color));
}

pub fn draw(game: &Wick, brush: &mut Brush<Wick>) {
    let (world, map, gem) = (brush.world, brush.picture("map"), brush.picture("gem:0"));
    let Some((me, player)) = world.all::<Player>().next() else { return };
    let lanterns = || world.all::<Lantern>().map(|(it, lantern)| (it.position(), lantern.lit));
    for (at, is_lit) in lanterns().chain([(me.position(), true)]) {
        brush.frame.light(at, if is_lit { 140.0 } else { 30.0 }, Color::hex(0xffd9a0));
    }
    let ember = if player.embers == EMBERS { "blaze" } else { "ember" };
    let hearts = (0..HEARTS).map(|it| if it < player.hearts { "heart" } else { "no_heart" });
    let embers = (0..EMBERS).map(|it| if it < player.embers { ember } else { "ash" });
    for (icon, place) in hearts.chain(embers).zip(1..) {
        let picture = brush.picture(("icons", icon));
        brush.gui().sprite(picture, Vec2::new(place as f32 * 10.0, 9.0));
    }
    let mut gui = brush.gui();
    gui.sprite(gem, Vec2::new(10.0, 21.0));
    gui.text(game.gems, Vec2::new(17.0, 21.0), TEXT.anchor(Anchor::Left));
    for foe in world.all::<queen::Queen>().filter_map(|(it, _)| world.component::<Foe>(it)) {
        let bar = |it| Bounds::from_corner(Vec2::new(85.0, 171.0), Vec2::new(it as f32 * 3.0, 4.0));
        gui.rect(bar(queen::HEALTH).grow(1.0), INK);
        gui.rect(bar(foe.health.max(0)), RED);
    }
    if game.stage >= 3 {
        let (seconds, gems) = (game.seconds as u32, game.gems);
        let score = format_args!("{seconds} seconds, {gems} gems. Enter or Y plays again");
        gui.text("The light is back", Vec2::new(160.0, 56.0), TEXT.size(20.0).color(GOLD));
        gui.text(score, Vec2::new(160.0, 78.0), TEXT);
    } else if let Some(level) = world.level().filter(|_| game.stage < 2) {
        let dark = lanterns().filter(|(_, is_lit)| !is_lit).count();
        gui.text(format_args!("Lanterns to light: {dark}"), Vec2::new(276.0, 45.0), TEXT);
        gui.rect(MINIMAP.grow(1.0), INK.with_alpha(0.85));
        let most = level.bounds().size() / TILE - MINIMAP.size();
        let scroll = (me.position() / TILE - MINIMAP.size() / 2.0).min(most).max(Vec2::ZERO);
        let mut gui = gui.clipped(MINIMAP).shifted(MINIMAP.min - scroll.round());
        gui.sprite(map, Vec2::new(96.0, 18.0));
        lanterns().for_each(|(at, lit)| gui.circle(at / TILE, 1.5, if lit { GOLD } else { RED }));
        gui.circle(me.position() / TILE, 1.3, Color::WHITE);
    }
}
