//! Filling a level from code.

use super::{Blend, Properties, Property, Shape, TileLayer, limits};
use super::{Block, Cell, Cells, DrawOrder, Layer, LayerContent, Level, Object, ObjectLayer};
use alloc::{format, string::String, vec, vec::Vec};
use miniflow_base::{Color, Error, Value, Vec2};

/// A map that is being generated. It starts with its tileset and size, and no layer.
///
/// Tile layers go by their names, and are drawn in the order of their adding. Objects are in front
/// of them, and become entities as those of a Tiled map do.
pub struct LevelBuilder {
    /// With no layers.
    level: Level,
    pub(super) layers: Vec<Layer>,
    objects: Vec<Object>,
}

impl Cells for Block {
    fn get(&self, x: i32, y: i32) -> Cell {
        Cell(self.cells[y as usize * self.width as usize + x as usize])
    }

    fn set(&mut self, x: i32, y: i32, Cell(cell): Cell) {
        self.cells[y as usize * self.width as usize + x as usize] = cell;
    }
}

fn layer(id: usize, name: &str, properties: Properties, content: LayerContent) -> Layer {
    Layer {
        id: id as u32,
        name: name.into(),
        class: String::new(),
        properties,
        parent: None,
        visible: true,
        visible_itself: true,
        offset: Vec2::ZERO,
        opacity: 1.0,
        tint: Color::WHITE,
        parallax: Vec2::ONE,
        blend: Blend::Normal,
        content,
    }
}

fn properties(given: &[(&str, Value)]) -> Result<Properties, Error> {
    let property = |(name, value): &(&str, Value)| {
        let property = match value {
            Value::Bool(value) => Property::Bool(*value),
            Value::Int(value) => Property::Int(*value),
            Value::Float(value) => Property::Float(*value),
            Value::Text(text) => Property::Text(text.clone()),
            _ => {
                return Err(Error::new(format_args!(
                    "property {name:?} must be a boolean, a number or text"
                )));
            }
        };
        Ok((String::from(*name), property))
    };
    given.iter().map(property).collect()
}

impl LevelBuilder {
    #[doc(hidden)]
    pub fn new(blank: &Level) -> Self {
        Self { level: blank.clone(), layers: Vec::new(), objects: Vec::new() }
    }

    /// The map so far, without its layers: its name, grid and tileset.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.level.grid.width as i32, self.level.grid.height as i32)
    }

    /// Sets the map's own properties, such as `ambient`.
    pub fn set_properties(&mut self, all: &[(&str, Value)]) -> Result<(), Error> {
        self.level.properties = properties(all)?;
        Ok(())
    }

    /// Adds an empty tile layer, with properties such as `("solid", true.into())` or `z`.
    pub fn add_layer(&mut self, name: &str, with: &[(&str, Value)]) -> Result<(), Error> {
        let (width, height) = (self.level.grid.width, self.level.grid.height);
        let count = u64::from(width) * u64::from(height);
        if self.layers.iter().any(|layer| layer.name == name) {
            return Err(Error::new(format_args!("there is a layer {name:?} already")));
        }
        if count * (self.layers.len() as u64 + 1) > limits::CELLS {
            return Err(Error::new(format_args!(
                "the map is over the limit of {} cells in all its layers",
                limits::CELLS
            )));
        }
        let blocks = vec![Block { x: 0, y: 0, width, height, cells: vec![0; count as usize] }];
        let content = LayerContent::Tiles(TileLayer { blocks });
        self.layers.push(layer(self.layers.len() + 1, name, properties(with)?, content));
        Ok(())
    }

    /// The tile in a cell. All outside the map, or in no layer, is empty.
    pub fn cell(&self, layer: &str, x: i32, y: i32) -> Cell {
        let tiles = self.layers.iter().find(|it| it.name == layer).and_then(Layer::tiles);
        tiles.map_or(Cell::EMPTY, |tiles| tiles.cell(x, y))
    }

    /// Puts a tile into a cell. `Cell(1)` is the tileset's first, and
    /// [`Level::cell_of_class`] finds one by its class.
    pub fn set_cell(&mut self, layer: &str, x: i32, y: i32, cell: Cell) -> Result<(), Error> {
        self.level.check_inside(x, y)?;
        self.level.check_tile(cell)?;
        block(&mut self.layers, layer)?.set(x, y, cell);
        Ok(())
    }

    /// Paints a cell with a terrain of the tileset's Wang sets, and fits the tiles around it.
    pub fn paint_terrain(
        &mut self,
        layer: &str,
        x: i32,
        y: i32,
        terrain: &str,
    ) -> Result<(), Error> {
        self.level.check_inside(x, y)?;
        self.level.terrain_brush(terrain)?.paint(block(&mut self.layers, layer)?, x, y);
        Ok(())
    }

    /// Takes a terrain out of a cell, and fits the tiles around it.
    pub fn erase_terrain(
        &mut self,
        layer: &str,
        x: i32,
        y: i32,
        terrain: &str,
    ) -> Result<(), Error> {
        self.level.check_inside(x, y)?;
        self.level.terrain_brush(terrain)?.eraser().paint(block(&mut self.layers, layer)?, x, y);
        Ok(())
    }

    /// Adds a point object of a class, in pixels. The property `name` is its name.
    pub fn add_object(
        &mut self,
        class: &str,
        position: Vec2,
        with: &[(&str, Value)],
    ) -> Result<(), Error> {
        if !(f64::from(position.x.abs()) <= limits::NUMBER
            && f64::from(position.y.abs()) <= limits::NUMBER)
        {
            return Err(Error::new(format!("{position} is no place for a {class}")));
        }
        let (names, others): (Vec<_>, Vec<_>) = with.iter().cloned().partition(|it| it.0 == "name");
        self.objects.push(Object {
            id: self.objects.len() as u32 + 1,
            name: names.last().map_or(String::new(), |(_, name)| format!("{name}")),
            class: class.into(),
            properties: properties(&others)?,
            position,
            size: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: Shape::Point,
        });
        Ok(())
    }

    #[doc(hidden)]
    pub fn finish(self) -> Level {
        let Self { level, mut layers, objects } = self;
        let content =
            LayerContent::Objects(ObjectLayer { objects, draw_order: DrawOrder::TopDown });
        layers.push(layer(layers.len() + 1, "objects", Properties::default(), content));
        Level { layers, ..level }
    }
}

pub(super) fn block<'a>(layers: &'a mut [Layer], name: &str) -> Result<&'a mut Block, Error> {
    let place = layers.iter().position(|layer| layer.name == name);
    let place = place
        .ok_or_else(|| Error::unknown("tile layer", name, layers.iter().map(|it| &it.name)))?;
    match &mut layers[place].content {
        LayerContent::Tiles(TileLayer { blocks }) => Ok(&mut blocks[0]),
        _ => Err(Error::new(format_args!("layer {name:?} is not a tile layer"))),
    }
}
