use super::{Operand, Variable};
use crate::level::{Cell, Level};
use crate::{Error, Value, command::Command};
use alloc::string::String;

/// Something that a condition asks its owner to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Remove the tile, object or layer for good.
    DeleteSelf,
    /// Stop drawing it, and let things pass through it.
    Hide,
    /// Undo `Hide`, or show what the map has hidden.
    Show,
    /// Show another tile in its place.
    SetTile(NewTile),
    /// Give a variable a value.
    Set(Variable, Operand),
    /// Give a variable the [`sum`] of its value and another.
    Add(Variable, Operand),
    /// Run a command, which is one that content may run.
    Run(Command),
}

/// A tile, named as Tiled shows it. Unlike a global id, this survives changes to the map's tilesets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewTile {
    /// The tileset's name, unless it is that of the tile being replaced.
    pub tileset: Option<String>,
    /// The tile's id within the tileset.
    pub id: u32,
}

impl NewTile {
    /// The cell that replaces `old`, flipped as that is.
    ///
    /// # Errors
    /// If the level has no such tile.
    pub fn replace(&self, old: Cell, level: &Level) -> Result<Cell, Error> {
        let tileset = match &self.tileset {
            Some(name) => level.tilesets.iter().find(|set| set.name == *name).ok_or_else(|| {
                Error::unknown("tileset", name, level.tilesets.iter().map(|set| &set.name))
            })?,
            None => level.tile(old).map(|(tileset, _)| tileset).ok_or_else(|| {
                Error::new("set_tile needs a \"tileset\" here, since there is no tile to replace")
            })?,
        };
        let Self { id, .. } = self;
        let gid = tileset.tile(*id).map(|_| tileset.first_gid + id).filter(|gid| *gid <= Cell::GID);
        gid.map(|gid| Cell(old.0 & !Cell::GID | gid))
            .ok_or_else(|| Error::new(format_args!("tileset {:?} has no tile {id}", tileset.name)))
    }
}

/// What `add` makes of two values. Whole numbers stay whole, and no sum overflows.
///
/// # Errors
/// If either is not a number.
pub fn sum(value: &Value, amount: &Value) -> Result<Value, Error> {
    let whole = |value: &Value| value.as_i64().filter(|_| !matches!(value, Value::Float(_)));
    match (whole(value).zip(whole(amount)), value.as_f64().zip(amount.as_f64())) {
        (Some((a, b)), _) => Ok(Value::Int(a.saturating_add(b))),
        (_, Some((a, b))) => Ok(Value::Float((a + b).clamp(f64::MIN, f64::MAX))),
        _ => Err(Error::new(format_args!("cannot add {amount} to {value}: both must be numbers"))),
    }
}
