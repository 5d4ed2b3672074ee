//! Keeps the pictures and walls of a map's objects in step with their entities and layers.

use super::layout::Layout;
use super::spawn::may_block;
use super::{ActiveMap, PLAYER, WALL};
use crate::level::{Cell, Object, Shape, Text, TextAlign};
use crate::physics::{Wall, WallId, Walls};
use crate::table::{Shown, Slots, Table, find};
use crate::text::{Align, TextStyle};
use crate::{Cx, Data, Entity, Error, Game, Me, Vec2, condition::NewTile, frame};
use alloc::vec::Vec;
use core::ops::Range;

/// Objects go by their index in the layout.
#[derive(Clone, Default, Data)]
pub(super) struct State {
    /// The objects that do not block because their entities are disabled, sorted.
    resting: Vec<usize>,
    /// The objects that are disabled only because their layer is hidden, sorted.
    veiled: Vec<usize>,
    /// For each layer, what play has made of it, when that was last looked at.
    layers: Vec<LayerVisibility>,
    /// The objects that show another tile than the file's, sorted, with that tile's walls.
    retiled: Vec<(usize, u32, Vec<WallId>)>,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
struct LayerVisibility {
    /// Whether its pictures are drawn.
    shows: bool,
    /// Whether it was hidden in play, which takes its objects out of play.
    is_closed: bool,
}

/// Puts a number into a sorted list or takes it out, and says whether that changed anything.
fn mark(list: &mut Vec<usize>, item: usize, on: bool) -> bool {
    match (list.binary_search(&item), on) {
        (Ok(place), false) => _ = list.remove(place),
        (Err(place), true) => list.insert(place, item),
        _ => return false,
    }
    true
}

/// A tile object with another tile. As in Tiled, it takes that tile's size unless it was stretched.
fn with_tile(layout: &Layout, object: &Object, cell: Cell) -> Object {
    let size = |cell| layout.level.tile(cell).map(|(_, tile)| tile.size());
    let is_stretched = matches!(object.shape, Shape::Tile(old) if size(old) != Some(object.size));
    let size = size(cell).filter(|_| !is_stretched).unwrap_or(object.size);
    let mut object = object.clone();
    object.shape = Shape::Tile(cell);
    object.size = size;
    object
}

impl State {
    /// Has an object block by the shapes of the tile that it shows now, or not at all.
    fn set_solid(&mut self, layout: &Layout, index: usize, solid: bool, walls: &mut Walls) {
        let (layer, object) = layout.object(index);
        let Ok(place) = self.retiled.binary_search_by_key(&index, |it| it.0) else {
            return walls.set_object_solid(object.id, solid);
        };
        let (_, cell, added) = &mut self.retiled[place];
        walls.set_object_solid(object.id, false);
        added.drain(..).for_each(|wall| walls.remove(wall));
        let (level, object) = (&layout.level, with_tile(layout, object, Cell(*cell)));
        let placed = level.tile(Cell(*cell)).zip(level.place_tile_object(&object));
        let Some(((tileset, tile), placement)) = placed.filter(|_| solid) else { return };
        let is_marked = |marker| {
            let mut family = layout.family(layout.objects[index].layer);
            object.properties.is_on(marker)
                || family.any(|layer| level.layers[layer].properties.is_on(marker))
        };
        let one_way = is_marked("one_way");
        let mut add = |shape: &Object, place| {
            let wall = match shape.shape {
                Shape::Point => return,
                Shape::Polyline(_) => Wall::polyline(shape.outline(place)),
                _ => Wall::polygon(shape.outline(place)),
            };
            let one_way = one_way || shape.properties.is_on("one_way");
            added.push(walls.add(if one_way { wall.one_way() } else { wall }));
        };
        tileset.shapes(tile, placement.moved(layer.offset)).for_each(|(it, place)| add(it, place));
        if tile.shapes.is_empty() && (object.class == WALL || one_way || is_marked("solid")) {
            add(&object, level.object_transform(&object).moved(layer.offset));
        }
    }
}

impl ActiveMap {
    /// Opens the walls of the entities that have left play, and closes those that have come back.
    /// It takes the settled table of the entities without a class.
    pub(crate) fn settle_walls(&mut self, table: &Table, slots: &Slots, walls: &mut Walls) {
        let (Some(layout), state) = (&self.layout, &mut self.state.scenery) else { return };
        for place in (0..state.resting.len()).rev() {
            let index = state.resting[place];
            let me = find(core::slice::from_ref(table), slots, layout.objects[index].entity);
            if me.is_none_or(Me::is_in_play) {
                state.resting.remove(place);
                state.set_solid(layout, index, me.is_some(), walls);
            }
        }
        for row in table.active..table.len() {
            if let Some(index) = layout.index_of(table.row(row).entity())
                && may_block(layout.object(index).1)
                && mark(&mut state.resting, index, true)
            {
                state.set_solid(layout, index, false, walls);
            }
        }
    }
}

impl<G: Game> Cx<'_, G> {
    /// Has an entity show its object as Tiled does, unless its class has a look of its own.
    pub(super) fn apply_object_look(&mut self, layout: &Layout, index: usize, me: Me) {
        let (layer, object) = layout.object(index);
        if me.table.rest.look.shown.get(me.row) != Shown::Nothing {
            return;
        }
        match &object.shape {
            Shape::Tile(_) => show_tile(layout, index, object, me),
            Shape::Text(text) if me.table.index() == 0 => self.show_text(me, text, object.size),
            _ => return,
        }
        let alpha = f32::from(layer.tint.a) / 255.0 * layer.opacity * object.opacity;
        me.set_tint(layer.tint.with_alpha(alpha));
        me.set_blend(layer.blend);
        me.set_rotation(object.rotation.to_radians());
        me.set_visible(me.table.index() != 0 || (object.visible && layer.visible));
    }

    /// The entity is at the center of the text's box, about which the text turns.
    fn show_text(&mut self, me: Me, text: &Text, size: Vec2) {
        let (align, across) = side(text.horizontal);
        let font = self.content().fonts.get(&text.font).unwrap_or_default();
        let style = TextStyle::new(text.size).font(font).color(text.color).kerning(text.kerning);
        let style = if text.wrap { style.wrap(size.x) } else { style }.align(align);
        let spare = size - self.content().fonts.measure(&text.text, &style);
        let across = if text.wrap { 0.0 } else { across };
        self.set_text(me, &text.text, style);
        if let Some(shown) = self.storage.texts.get_mut(me.entity()) {
            shown.offset = spare * Vec2::new(across, side(text.vertical).1) - size * 0.5;
        }
    }

    /// Has a tile object show another tile, and block by that one's shapes.
    pub(super) fn retile(
        &mut self,
        layout: &Layout,
        index: usize,
        tile: &NewTile,
    ) -> Result<(), Error> {
        let (object, placed) = (layout.object(index).1, &layout.objects[index]);
        let (Some(me), Shape::Tile(first)) = (self.body(placed.entity), &object.shape) else {
            return Ok(());
        };
        let (walls, state) = (&mut self.storage.walls, &mut self.storage.map.state.scenery);
        let found = state.retiled.binary_search_by_key(&index, |it| it.0);
        let old = found.map_or(*first, |place| Cell(state.retiled[place].1));
        let cell = tile.replace(old, &layout.level)?;
        let blocks = me.table.index() == 0 && may_block(object);
        if blocks {
            state.set_solid(layout, index, false, walls);
        }
        match (found, cell == *first) {
            (Ok(place), true) => _ = state.retiled.remove(place),
            (Ok(place), false) => state.retiled[place].1 = cell.0,
            (Err(place), false) => state.retiled.insert(place, (index, cell.0, Vec::new())),
            (Err(_), true) => {}
        }
        if blocks && state.resting.binary_search(&index).is_err() {
            state.set_solid(layout, index, true, walls);
        }
        show_tile(layout, index, &with_tile(layout, object, cell), me);
        Ok(())
    }

    /// Takes an object out of play or brings it back, as far as its layer allows.
    pub(super) fn set_object_shown(&mut self, layout: &Layout, index: usize, shown: bool) {
        let placed = &layout.objects[index];
        let Some(me) = self.body(placed.entity) else { return };
        let state = &mut self.storage.map.state.scenery;
        let visibility = state.layers[placed.layer];
        mark(&mut state.veiled, index, shown && visibility.is_closed);
        me.set_enabled(shown && !visibility.is_closed);
        if shown {
            me.set_visible(visibility.shows || visibility.is_closed || me.table.index() != 0);
        }
    }

    /// Hides and shows objects with their layers, whether a condition or the game changed those.
    pub(super) fn follow_layers(&mut self, layout: &Layout, range: Range<usize>) {
        let level = &layout.level;
        let layers = &mut self.storage.map.state.scenery.layers;
        if layers.is_empty() {
            layers.extend(
                level
                    .layers
                    .iter()
                    .map(|it| LayerVisibility { shows: it.visible, is_closed: false }),
            );
        }
        for layer in range.filter(|layer| !layout.objects_of(*layer).is_empty()) {
            let changes = self.storage.walls.changes();
            let is_closed = layout.family(layer).any(|it| changes.visible(it) == Some(false));
            let now = LayerVisibility { shows: changes.shows(level, layer), is_closed };
            let was = core::mem::replace(&mut self.storage.map.state.scenery.layers[layer], now);
            if was != now {
                layout.objects_of(layer).for_each(|index| self.follow_layer(layout, index, now));
            }
        }
    }

    fn follow_layer(&mut self, layout: &Layout, index: usize, visibility: LayerVisibility) {
        let object = layout.object(index).1;
        let entity =
            if object.class == PLAYER { Entity::NONE } else { layout.objects[index].entity };
        let Some(me) = self.body(entity) else { return };
        let veiled = &mut self.storage.map.state.scenery.veiled;
        if (!visibility.is_closed || me.is_enabled()) && mark(veiled, index, visibility.is_closed) {
            me.set_enabled(!visibility.is_closed);
        }
        if visibility.shows && object.visible && me.table.index() == 0 {
            me.set_visible(true);
        }
    }
}

/// An alignment, and how much of the spare room comes before the text.
fn side(align: TextAlign) -> (Align, f32) {
    match align {
        TextAlign::Center => (Align::Center, 0.5),
        TextAlign::End => (Align::End, 1.0),
        _ => (Align::Start, 0.0),
    }
}

/// The picture turns about its center, which moves with the entity from where the file has it.
fn show_tile(layout: &Layout, index: usize, object: &Object, me: Me) {
    let (level, placed, layer) = (&layout.level, &layout.objects[index], layout.object(index).0);
    let Shape::Tile(cell) = object.shape else { return };
    let Some(((tileset, _), instance)) =
        level.tile(cell).zip(frame::tile_object(level, layer, object))
    else {
        return;
    };
    let (size, angle) = (instance.scale, object.rotation.to_radians());
    let center = instance.from + ((Vec2::HALF - tileset.alignment) * object.size).rotate(angle);
    let from_center = (placed.bounds.center() - center).rotate(-angle);
    me.table.rest.look.shown.set(me.row, Shown::Tile(cell.0, size));
    me.set_origin(Vec2::HALF + from_center / size);
    if me.table.index() == 0 {
        let foot = placed.rank.map_or(level.object_bounds(layer, object).max.y, |rank| rank as f32);
        me.set_foot(foot - placed.bounds.center().y);
    }
}
