//! What `miniflow check` requires of the sprites and music that the combat tables name.

use super::view::HERO_SHEET;
use super::weapon::{WEAPON_SHEET, level_tag};
use crate::Rpg;
use crate::tables::{ATTACK, DEFEND, FLEE, Move, Tables};
use crate::ui::sheets::check_tags;
use miniflow_core::prelude::*;

/// Those of every fighter's sheet.
const TAGS: [&str; 6] = ["idle", "run", "ready", "attack", "hurt", "sleep"];

pub fn check_art(check: &mut Check<Rpg>, tables: &Tables) {
    let poses = |check: &mut Check<Rpg>, sheet: &str, it: &Move| {
        check_tags(check, sheet, &[it.animation.ready(), it.animation.pose()]);
    };
    for (id, it) in tables.moves.iter() {
        check.at(format_args!("moves.{id}.animation"), |check| {
            it.animation.missile.iter().for_each(|tag| check_tags(check, "effects", &[tag]));
            if it.level.is_some() || [ATTACK, DEFEND, FLEE].contains(&id) {
                poses(check, HERO_SHEET, it);
            }
        });
        if it.level.is_some() {
            check.at(format_args!("moves.{id}.icon"), |check| {
                check_tags(check, "icons", &[&it.icon])
            });
        }
    }
    for (id, enemy) in tables.enemies.iter() {
        check.at(format_args!("enemies.{id}"), |check| {
            check_tags(check, &enemy.sprite, &TAGS);
            enemy.beaten.iter().for_each(|tag| check_tags(check, &enemy.sprite, &[tag]));
            enemy.music.iter().for_each(|music| check.sound(music));
            for it in enemy.moves().filter_map(|id| tables.moves.get(id)) {
                poses(check, &enemy.sprite, it);
            }
        });
    }
    for (id, item) in tables.items.iter() {
        if let Some(tag) = &item.held {
            check.at(format_args!("items.{id}.held"), |check| {
                check_tags(check, WEAPON_SHEET, &[tag, &level_tag(tag)]);
            });
        }
    }
}
