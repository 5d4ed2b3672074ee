use super::{Field, Node, Reader, Use};
use crate::files::Files;
use crate::level::{Cell, Object, Properties, Shape, Text, TextAlign};
use alloc::{boxed::Box, string::String, vec::Vec};
use miniflow_base::{Color, Error, Vec2};

/// How the global ids of the file being read become the level's.
#[derive(Clone, Copy)]
enum Gids {
    /// They are the same.
    OfMap,
    /// They count from the first id of the template's one tileset.
    OfTemplate { theirs: u32, ours: u32 },
    /// The file has no tiles to show.
    None,
}

impl<F: Files> Reader<'_, F> {
    pub(super) fn objects(&mut self, layer: Node<'_>) -> Result<Vec<Object>, Error> {
        self.all_objects(layer, Gids::OfMap)
    }

    pub(super) fn collision_shapes(&mut self, group: Node<'_>) -> Result<Vec<Object>, Error> {
        self.all_objects(group, Gids::None)
    }

    fn all_objects(&mut self, group: Node<'_>, gids: Gids) -> Result<Vec<Object>, Error> {
        let nodes = group.children("objects", &["object"])?;
        let mut objects = Vec::with_capacity(nodes.clone().count());
        for node in nodes {
            let object = self.object(node, gids).and_then(|object| self.inherit(object));
            objects.push(object.map_err(|error| match node.count("id", u32::MAX) {
                Ok(id @ 1..) => error.at(format_args!("object {id}")),
                _ => error.at(format_args!("object {} in order", objects.len() + 1)),
            })?);
        }
        Ok(objects)
    }

    /// An object over its template.
    fn object(&mut self, node: Node<'_>, gids: Gids) -> Result<Object, Error> {
        let template = match self.reference(node, "template")? {
            Some(path) => Some(self.template(path, !matches!(gids, Gids::None))?),
            None => None,
        };
        let size = node.pair(["width", "height"], 0.0)?;
        // As in Tiled, an instance has either a whole size of its own or its template's.
        let size =
            template.as_ref().filter(|_| size.x <= 0.0 || size.y <= 0.0).map_or(size, |it| it.size);
        let base = template.unwrap_or_else(blank);
        let own_or = |own: String, inherited| if own.is_empty() { inherited } else { own };
        let properties = self.properties(node)?;
        Ok(Object {
            id: node.count("id", u32::MAX)?,
            name: own_or(node.text("name")?.into_owned(), base.name),
            class: own_or(node.class_or_type()?.into_owned(), base.class),
            properties: if base.properties.is_empty() {
                properties
            } else {
                self.merge([&base.properties, &properties])?
            },
            position: node.pair(["x", "y"], 0.0)?,
            size,
            rotation: node.float("rotation", base.rotation)?,
            opacity: node.float("opacity", base.opacity)?.clamp(0.0, 1.0),
            visible: node.flag("visible", base.visible)?,
            shape: shape(node, gids)?.unwrap_or(base.shape),
        })
    }

    /// Adds what an object takes from its tile and its class.
    fn inherit(&mut self, mut object: Object) -> Result<Object, Error> {
        let mut of_tile = Properties::default();
        let shape_bytes = match &object.shape {
            Shape::Tile(cell) => {
                let (Vec2 { x, y }, class, properties) = self.tile(*cell)?;
                let or = |own: f32, tile| if own == 0.0 { tile } else { own };
                object.size = Vec2::new(or(object.size.x, x), or(object.size.y, y));
                if object.class.is_empty() {
                    object.class.clone_from(class);
                }
                of_tile = properties.clone();
                0
            }
            Shape::Point => {
                object.size = Vec2::ZERO;
                0
            }
            Shape::Polygon(points) | Shape::Polyline(points) => {
                object.size = Vec2::ZERO;
                size_of_val(points.as_slice())
            }
            Shape::Text(text) => size_of::<Text>() + text.text.len() + text.font.len(),
            Shape::Rectangle | Shape::Ellipse | Shape::Capsule => 0,
        };
        let bytes = size_of::<Object>() + object.name.len() + object.class.len() + shape_bytes;
        self.object_bytes.spend(bytes as u64)?;
        let defaults =
            self.classes.defaults(&object.class, Use::Object).cloned().unwrap_or_default();
        if !defaults.is_empty() || !of_tile.is_empty() {
            object.properties = self.merge([&defaults, &of_tile, &object.properties])?;
        }
        Ok(object)
    }

    /// A collision shape may not be a tile: its tileset could be the one being read.
    fn template(&mut self, path: String, may_be_tile: bool) -> Result<Object, Error> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let object = self.within(&path, "template", |reader, root| {
            let mut gids = Gids::None;
            if let Some(tileset) = root.child("tileset").filter(|_| may_be_tile) {
                let mut read = || {
                    let theirs = tileset.count("firstgid", Cell::GID)?.max(1);
                    let source = reader.reference(tileset, "source")?;
                    let source =
                        source.ok_or_else(|| Error::new("it must be a file of its own"))?;
                    Ok(Gids::OfTemplate { theirs, ours: reader.first_gid_of(&source)? })
                };
                gids = read().map_err(|error: Error| error.at("tileset"))?;
            }
            let object = root.child("object").ok_or_else(|| Error::new("\"object\" is missing"))?;
            reader.object(object, gids).map_err(|error| error.at("object"))
        })?;
        self.templates.insert(path, object.clone());
        Ok(object)
    }
}

fn blank() -> Object {
    Object {
        id: 0,
        name: String::new(),
        class: String::new(),
        properties: Properties::default(),
        position: Vec2::ZERO,
        size: Vec2::ZERO,
        rotation: 0.0,
        opacity: 1.0,
        visible: true,
        shape: Shape::Rectangle,
    }
}

/// The shape, if the object itself gives one.
fn shape(node: Node<'_>, gids: Gids) -> Result<Option<Shape>, Error> {
    let cell = Cell(node.count("gid", u32::MAX)?);
    if !cell.is_empty() {
        let gid = match gids {
            Gids::OfMap => Some(cell.gid()),
            Gids::OfTemplate { theirs, ours } => cell.gid().checked_sub(theirs).map(|id| id + ours),
            Gids::None => None,
        };
        let Some(gid @ ..=Cell::GID) = gid else {
            return Err(Error::new(format_args!(
                "no tileset here has the tile with gid {}",
                cell.gid()
            )));
        };
        return Ok(Some(Shape::Tile(Cell(cell.0 & !Cell::GID | gid))));
    }
    for (name, shape) in
        [("ellipse", Shape::Ellipse), ("point", Shape::Point), ("capsule", Shape::Capsule)]
    {
        if node.child(name).is_some() && node.flag(name, !node.is_json())? {
            return Ok(Some(shape));
        }
    }
    for (name, shape) in [("polygon", Shape::Polygon as fn(_) -> _), ("polyline", Shape::Polyline)]
    {
        if let Some(outline) = node.child(name) {
            return points(outline).map(|it| Some(shape(it))).map_err(|error| error.at(name));
        }
    }
    let text = node.child("text").map(text).transpose().map_err(|error| error.at("text"))?;
    Ok(text.map(|text| Shape::Text(Box::new(text))))
}

fn points(outline: Node<'_>) -> Result<Vec<Vec2>, Error> {
    if outline.is_json() {
        return outline.items(true, &[])?.map(|point| point.pair(["x", "y"], 0.0)).collect();
    }
    let text = outline.text("points")?;
    // A comma may have spaces around it.
    let words = text.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| Field::Text(word).float()).collect::<Result<Vec<_>, _>>()?;
    match numbers.as_chunks() {
        (pairs, []) if pairs.len() == text.matches(',').count() => {
            Ok(pairs.iter().map(|[x, y]| Vec2::new(*x, *y)).collect())
        }
        _ => Err(Error::new("expected points such as \"0,0 16,0 8,12.5\"")),
    }
}

fn text(node: Node<'_>) -> Result<Text, Error> {
    use TextAlign::{Center, End, Justify, Start};
    let across = [("left", Start), ("center", Center), ("right", End), ("justify", Justify)];
    Ok(Text {
        text: if node.is_json() { node.text("text")? } else { node.inner_text().into() }
            .into_owned(),
        font: node.get("fontfamily", Field::text)?.unwrap_or("sans-serif".into()).into_owned(),
        size: node.get("pixelsize", Field::float)?.filter(|size| *size > 0.0).unwrap_or(16.0),
        color: node.get("color", Field::color)?.unwrap_or(Color::BLACK),
        wrap: node.flag("wrap", false)?,
        bold: node.flag("bold", false)?,
        italic: node.flag("italic", false)?,
        underline: node.flag("underline", false)?,
        strikeout: node.flag("strikeout", false)?,
        kerning: node.flag("kerning", true)?,
        horizontal: node.choice("halign", &across)?,
        vertical: node.choice("valign", &[("top", Start), ("center", Center), ("bottom", End)])?,
    })
}
