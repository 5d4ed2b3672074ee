//! A table's rows by name, so that they can go into the table of another build.

use super::{Column, Shown, Table};
use alloc::{string::String, vec::Vec};
use miniflow_base::data::{Assign, Data, Value};
use miniflow_level::sprite::Sprites;

/// Stands for `shown` in a row that shows its class's animation, which may become another.
const ANIMATION_START: &str = "animation_start";
/// The name of a row's own sprite, whose number may become another.
const SPRITE: &str = "sprite";

impl Table {
    /// A settled row's columns, without what is its class's. `names` has each sprite's hash and
    /// name, sorted.
    #[doc(hidden)]
    pub fn export_row(&self, row: usize, names: &[(u64, String)]) -> Vec<(String, Value)> {
        let (mut fields, shown) = (Vec::new(), &self.rest.look.shown);
        self.core.export("", row, &mut fields);
        self.rest.body.export("", row, &mut fields);
        self.rest.look.export("", row, &mut fields);
        match (shown.get(row), shown.default_value()) {
            (own, default) if own == default => {}
            (Shown::Sprite(own, since), Shown::Sprite(default, _)) if own == default => {
                fields.retain(|(name, _)| name != "shown");
                fields.push((ANIMATION_START.into(), since.into()));
            }
            (Shown::Sprite(own, _), _) => {
                if let Ok(place) = names.binary_search_by_key(&own.state_hash(), |it| it.0) {
                    fields.push((SPRITE.into(), names[place].1.as_str().into()));
                }
            }
            _ => {}
        }
        fields
    }

    /// Fills an empty table with exported rows, in their order.
    #[doc(hidden)]
    pub fn import(&mut self, rows: &[Value], sprites: &Sprites, assign: &mut Assign) {
        *self = Self { settled: rows.len(), ..self.blank(0, rows.len()) };
        self.rest.used.set(rows.len());
        for (row, record) in rows.iter().enumerate() {
            self.core.import("", row, record, assign);
            self.rest.body.import("", row, record, assign);
            self.rest.look.import("", row, record, assign);
            if let Shown::Sprite(sprite, mut since) = self.rest.look.shown.get(row) {
                assign.field(record, ANIMATION_START, &mut since);
                let named = record.get(SPRITE).and_then(|name| sprites.get(name.as_str()?));
                self.rest.look.shown.set(row, Shown::sprite(named.unwrap_or(sprite), since));
            }
        }
        self.active = super::first_with(&self.core.status, u8::MAX);
    }
}
