//! Digs the cave: a grid of rooms, each joined to the one on its left or the one above.

use miniflow_platform::{Rng, level::Cell, level::LevelBuilder, prelude::*};

/// A room's tiles, with its walls. Its last row is its floor.
const WIDTH: i32 = 20;
const HEIGHT: i32 = 11;
pub const COLUMNS: u32 = 4 * WIDTH as u32;
pub const ROWS: u32 = 3 * HEIGHT as u32 + 1;

pub fn generate(rng: &mut Rng, level: &mut LevelBuilder) -> Result<(), Error> {
    level.set_properties(&[("ambient", "#7874a8".into())])?;
    ["back", "props", "rock"].into_iter().try_for_each(|name| level.add_layer(name, &[]))?;
    for (x, y) in (0..COLUMNS as i32).flat_map(|x| (0..ROWS as i32).map(move |y| (x, y))) {
        level.paint_terrain("back", x, y, "backdrop")?;
        level.paint_terrain("rock", x, y, "stone")?;
    }
    (0..12).try_for_each(|room| dig_room(rng, level, room))
}

fn dig_room(rng: &mut Rng, level: &mut LevelBuilder, room: i32) -> Result<(), Error> {
    let (left, top) = (room % 4 * WIDTH, room / 4 * HEIGHT);
    let (floor, tile) = (top + HEIGHT - 1, |class| level.level().cell_of_class(class));
    let (crate_, thorns, crystal) = (tile("Crate")?, tile("Thorns")?, tile("Crystal")?);
    let (ladder, mut ground) = (tile("Ladder")?, floor);
    let dig = |level: &mut LevelBuilder, x, rows: std::ops::Range<i32>, prop| {
        rows.clone().try_for_each(|y| level.erase_terrain("rock", left + x, y, "stone"))?;
        rows.into_iter().try_for_each(|y| level.set_cell("props", left + x, y, prop))
    };
    for x in 1..WIDTH - 1 {
        // Terraces of three tiles lie between the flat ends. No step is too high to jump.
        if x % 3 == 1 {
            ground = floor - if (4..16).contains(&x) { rng.range(0..3) } else { 0 };
        }
        dig(level, x, top + rng.range(1..3) + i32::from(x % 18 < 2)..ground, Cell::EMPTY)?;
        let at = |up| Vec2::new((left + x) as f32 + 0.5, ground as f32) * 16.0 + Vec2::UP * up;
        match (room, x, rng.range(0..if room == 0 { 3 } else { 10 })) {
            (0, 2, _) => level.add_object("Player", at(7.0), &[])?,
            (3 | 8 | 11, 16, _) => level.add_object("Lantern", at(16.0), &[])?,
            (_, 5 | 8 | 11 | 14, 0) => dig(level, x, ground - 1..ground, crate_)?,
            (_, 8 | 11, 3) => dig(level, x, ground - 1..ground, thorns)?,
            (_, 5 | 8 | 11, 4 | 5) => level.add_object("Beetle", at(5.0), &[])?,
            (_, 5 | 8 | 11, 6) => level.add_object("Puffball", at(7.0), &[])?,
            (_, 5 | 8 | 11, 7) => level.add_object("Moth", at(56.0), &[])?,
            (_, 4.., 1) => level.add_object("Gem", at(40.0), &[])?,
            (.., 2 | 8) => dig(level, x, ground - 1..ground, crystal)?,
            _ => {}
        }
    }
    let (goes_left, goes_both) = (top == 0 || rng.chance(0.6), rng.chance(0.25));
    if left > 0 && (goes_left || goes_both) {
        dig(level, -1, floor - 3..floor, Cell::EMPTY)?;
        dig(level, 0, floor - 3..floor, if rng.chance(0.4) { crate_ } else { Cell::EMPTY })?;
    }
    if top > 0 && (left == 0 || !goes_left || goes_both) {
        // The tile after the ladder is its top, which can be stood on.
        let x = if top == HEIGHT { WIDTH - 3 } else { 2 };
        dig(level, x, top..floor, ladder)?;
        dig(level, x, top - 1..top, Cell(ladder.0 + 1))?;
    }
    Ok(())
}
