use super::{Field, Node, Reader, Use, cells};
use crate::files::Files;
use crate::level::Blend;
use crate::level::{
    DrawOrder, Grid, ImageLayer, Layer, LayerContent, ObjectLayer, TileLayer, limits,
};
use alloc::vec::Vec;
use miniflow_base::{Color, Error, Vec2};

/// The kinds of layer, as JSON's `type` and as XML's tags.
const TYPES: &[&str] = &["tilelayer", "objectgroup", "imagelayer", "group"];
const TAGS: &[&str] = &["layer", "objectgroup", "imagelayer", "group"];

impl<F: Files> Reader<'_, F> {
    pub(super) fn layers(&mut self, map: Node<'_>, grid: &Grid) -> Result<Vec<Layer>, Error> {
        let mut layers = Vec::new();
        self.drawable = self.drawable_tiles();
        self.members(map, grid, 0, &mut layers)?;
        Ok(layers)
    }

    fn tiles(&mut self, layer: Node<'_>, grid: &Grid) -> Result<TileLayer, Error> {
        let (tiles, highest_gid) = cells::read(layer, grid, &mut self.cells)?;
        // Ids seldom have gaps, and then the highest settles it.
        if !self.drawable[0].contains(&highest_gid)
            && let Some((x, y, cell)) = cells::first_invalid_cell(&tiles, &self.drawable)
        {
            return Err(self.why_not_drawable(cell).at(format_args!("column {x}, row {y}")));
        }
        Ok(tiles)
    }

    /// Adds the layers of the map, or of the group that is last in `layers`.
    fn members(
        &mut self,
        group: Node<'_>,
        grid: &Grid,
        depth: usize,
        layers: &mut Vec<Layer>,
    ) -> Result<(), Error> {
        let parent = layers.len().checked_sub(1);
        for node in group.children("layers", TAGS)? {
            let name = node.text("name")?;
            let place = |error: Error| error.at(format_args!("layer {name:?}"));
            let mut layer = self.layer(node, grid).map_err(place)?;
            if let Some(parent) = parent {
                inherit_from_group(&mut layer, parent, &layers[parent]).map_err(place)?;
            }
            let is_group = matches!(layer.content, LayerContent::Group);
            layers.push(layer);
            if is_group && depth == limits::NESTING {
                return Err(place(Error::new(format_args!(
                    "groups are nested more than {depth} deep"
                ))));
            } else if is_group {
                self.members(node, grid, depth + 1, layers)?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, node: Node<'_>, grid: &Grid) -> Result<Layer, Error> {
        let mut offset = node.pair(["offsetx", "offsety"], 0.0)?;
        let content = match node.kind() {
            "layer" | "tilelayer" => LayerContent::Tiles(self.tiles(node, grid)?),
            "objectgroup" => LayerContent::Objects(ObjectLayer {
                draw_order: node.choice(
                    "draworder",
                    &[("topdown", DrawOrder::TopDown), ("index", DrawOrder::Index)],
                )?,
                objects: self.objects(node)?,
            }),
            "imagelayer" => {
                // Before there were offsets, an image had a position.
                if node.field("offsetx").or(node.field("offsety")).is_none() {
                    offset = node.pair(["x", "y"], 0.0)?;
                }
                LayerContent::Image(ImageLayer {
                    image: self.image(node)?,
                    repeat_x: node.flag("repeatx", false)?,
                    repeat_y: node.flag("repeaty", false)?,
                })
            }
            "group" => LayerContent::Group,
            other => return Err(Error::unknown("layer type", other, TYPES)),
        };
        let class = node.text("class")?.into_owned();
        let visible = node.flag("visible", true)?;
        // Tiled ignores a tint that has no `#`.
        let has_tint = node.text("tintcolor")?.trim_start().starts_with('#');
        Ok(Layer {
            id: node.count("id", u32::MAX)?,
            name: node.text("name")?.into_owned(),
            properties: self.properties_of_class(node, &class, Use::Layer)?,
            class,
            parent: None,
            visible,
            visible_itself: visible,
            offset,
            opacity: node.float("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: if has_tint { node.require("tintcolor", Field::color)? } else { Color::WHITE },
            parallax: node.pair(["parallaxx", "parallaxy"], 1.0)?,
            blend: blend_mode(node)?,
            content,
        })
    }
}

fn blend_mode(layer: Node<'_>) -> Result<Blend, Error> {
    let modes = [
        ("normal", Blend::Normal),
        ("add", Blend::Add),
        ("multiply", Blend::Multiply),
        ("screen", Blend::Screen),
        ("darken", Blend::Darken),
        ("lighten", Blend::Lighten),
        ("exclusion", Blend::Exclusion),
    ];
    let name = layer.text("mode")?;
    layer.choice("mode", &modes).map_err(|_| {
        Error::new(format_args!(
            "the blend mode {name:?} is not supported; use normal, add, multiply, screen, darken, \
             lighten or exclusion"
        ))
    })
}

fn inherit_from_group(layer: &mut Layer, index: usize, group: &Layer) -> Result<(), Error> {
    layer.parent = Some(index);
    layer.visible &= group.visible;
    layer.offset += group.offset;
    layer.opacity *= group.opacity;
    layer.tint = layer.tint * group.tint;
    layer.parallax *= group.parallax;
    let Vec2 { x, y } = layer.parallax;
    if f64::from(x.abs().max(y.abs())) > limits::NUMBER {
        return Err(Error::new("its parallax times that of its groups is too large"));
    }
    Ok(())
}
