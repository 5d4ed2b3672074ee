//! The table in which the GPU looks up each picture's shape and its place in the atlas.

use crate::atlas::{Atlas, ImageId, PLACEHOLDER_SIDE, Residency};
use crate::packer::TextureRect;
use miniflow_base::Vec2;
use miniflow_frame::frame::{Frame, Instance};
use miniflow_level::level::{Cell, Transform};
use miniflow_level::sprite::{Region, Sprites};

/// A picture's shape and place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Entry {
    /// With the axes, from the unit square of its texels to a box of `full_size`.
    origin: Vec2,
    x_axis: Vec2,
    y_axis: Vec2,
    full_size: Vec2,
    /// Corner and size of its texels: on its page, or in its image if it is split.
    source: [u32; 4],
    /// Its page, or if it is split, where its image's pieces start in [`PictureTable::pieces`].
    page: u32,
    /// If it lies across several pieces of an image, how many there are in a row. Otherwise 0.
    columns: u32,
    /// 1 if an instance's scale repeats it instead of stretching it.
    repeats: u32,
}

impl Entry {
    /// As `load_entry` in the shader reads it. A corner takes 16 bits, and a side 17.
    fn texels(self) -> [[u32; 4]; 4] {
        let pair = |a: Vec2, b: Vec2| [a.x, a.y, b.x, b.y].map(f32::to_bits);
        let [x, y, width, height] = self.source;
        let place =
            [x | y << 16, width | self.columns << 17, height | self.repeats << 17, self.page];
        [pair(self.origin, self.x_axis), pair(self.y_axis, self.full_size), place, [0; 4]]
    }
}

/// Where a picture's texels come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Texels {
    Nothing,
    Placeholder,
    /// The corner and size of a part of an image.
    Part(ImageId, [u32; 4]),
    /// A whole image that repeats.
    Pattern(ImageId, [u32; 2]),
    Rect(TextureRect),
}

#[derive(Clone, Copy)]
struct Description {
    texels: Texels,
    placement: Transform,
    full_size: Vec2,
}

/// Pictures are numbered as in the frame's catalogue, and the renderer's own follow.
/// Picture n is entry n + 1, after one white texel for shapes.
#[derive(Default)]
pub(crate) struct PictureTable {
    pub entries: Vec<[[u32; 4]; 4]>,
    /// Corner and page of each piece of the images that are larger than a page.
    pub pieces: Vec<[u32; 4]>,
    /// Whether the GPU's copy of the two lists is out of date.
    pub changed: bool,
    /// For each picture, whether this frame shows it.
    pub used: Vec<bool>,
    /// For each picture, whether it needs the shader that looks up pieces or repeats.
    pub is_split: Vec<bool>,
    /// How many pictures the catalogue has.
    pub sprite_count: u32,
    descriptions: Vec<Description>,
    /// For each image, where its pieces start.
    first_piece: Vec<u32>,
    atlas_version: u64,
}

impl PictureTable {
    /// Forgets all but a catalogue's pictures.
    pub fn reset(&mut self, sprites: &Sprites, atlas: &mut Atlas) {
        let white =
            Texels::Rect(TextureRect { layer: 0, corner: [0, PLACEHOLDER_SIDE], size: [1; 2] });
        let unit =
            Description { texels: white, placement: Transform::IDENTITY, full_size: Vec2::ONE };
        *self = Self { sprite_count: sprites.regions().len() as u32, ..Self::default() };
        self.entries.push(self.resolve(unit, atlas).texels());
        let ids: Vec<ImageId> = sprites.images().iter().map(|image| atlas.id(image)).collect();
        self.list_pieces(atlas);
        for &Region { image, corner, size, trim, full_size, .. } in sprites.regions() {
            let part = |image: u32| {
                Texels::Part(ids[image as usize], [corner[0], corner[1], size[0], size[1]])
            };
            let texels = image.map_or(Texels::Placeholder, part);
            self.add(texels, upright(vector(trim), vector(size)), vector(full_size), atlas);
        }
        self.add(Texels::Nothing, Transform::IDENTITY, Vec2::ONE, atlas);
        let page = TextureRect { layer: 0, corner: [0; 2], size: [atlas.side(); 2] };
        self.add(Texels::Rect(page), Transform::IDENTITY, Vec2::ONE, atlas);
    }

    /// The picture that draws nothing.
    pub fn nothing(&self) -> u32 {
        self.sprite_count
    }

    /// The picture that covers a whole texture, one pixel in size.
    pub fn whole_texture(&self) -> u32 {
        self.sprite_count + 1
    }

    pub fn add(
        &mut self,
        texels: Texels,
        placement: Transform,
        full_size: Vec2,
        atlas: &Atlas,
    ) -> u32 {
        self.refresh(atlas);
        let description = Description { texels, placement, full_size };
        self.descriptions.push(description);
        self.entries.push(Default::default());
        self.used.push(false);
        self.is_split.push(false);
        self.update(self.descriptions.len() - 1, atlas);
        self.descriptions.len() as u32 - 1
    }

    pub fn full_size(&self, picture: u32) -> Vec2 {
        self.descriptions[picture as usize].full_size
    }

    /// Shows other texels in a picture's place: the next frame of an animated tile.
    pub fn set_texels(&mut self, picture: u32, texels: Texels, atlas: &Atlas) {
        if self.descriptions[picture as usize].texels != texels {
            self.descriptions[picture as usize].texels = texels;
            self.update(picture as usize, atlas);
        }
    }

    /// Updates the entries of images that were added, freed or moved.
    pub fn refresh(&mut self, atlas: &Atlas) {
        if self.atlas_version != atlas.version {
            self.list_pieces(atlas);
            (0..self.descriptions.len()).for_each(|picture| self.update(picture, atlas));
        }
    }

    /// Marks the pictures of a frame's material as used, and gives the number of its shader.
    pub fn mark_material(&mut self, frame: &Frame, material: u32) -> usize {
        for picture in frame.materials.pictures(material).filter(|it| *it < self.sprite_count) {
            self.used[picture as usize] = true;
        }
        frame.materials.shader(material)
    }

    /// The image of each picture that this frame shows.
    pub fn used_images(&self) -> impl Iterator<Item = ImageId> {
        self.descriptions.iter().zip(&self.used).filter_map(|(it, used)| match it.texels {
            Texels::Part(id, _) | Texels::Pattern(id, _) if *used => Some(id),
            _ => None,
        })
    }

    fn list_pieces(&mut self, atlas: &Atlas) {
        self.atlas_version = atlas.version;
        self.pieces.clear();
        self.first_piece.clear();
        for slot in &atlas.images {
            self.first_piece.push(self.pieces.len() as u32);
            self.pieces
                .extend(slot.rects.iter().map(|it| [it.corner[0], it.corner[1], it.layer, 0]));
        }
    }

    fn update(&mut self, picture: usize, atlas: &Atlas) {
        let entry = self.resolve(self.descriptions[picture], atlas);
        self.entries[picture + 1] = entry.texels();
        self.is_split[picture] = entry.columns != 0 || entry.repeats != 0;
        self.changed = true;
    }

    fn resolve(&self, description: Description, atlas: &Atlas) -> Entry {
        let Description { texels, placement: Transform { origin, x_axis, y_axis }, full_size } =
            description;
        let shape = Entry { origin, x_axis, y_axis, full_size, ..Entry::default() };
        let at =
            |shape: Entry, TextureRect { layer: page, corner: [x, y], size: [width, height] }| {
                Entry { source: [x, y, width, height], page, ..shape }
            };
        let placeholder = TextureRect { layer: 0, corner: [0; 2], size: [PLACEHOLDER_SIDE; 2] };
        let (id, [x, y, width, height], repeats) = match texels {
            Texels::Nothing => return Entry::default(),
            Texels::Placeholder => return at(shape, placeholder),
            Texels::Rect(rect) => return at(shape, rect),
            Texels::Part(id, part) => (id, part, 0),
            Texels::Pattern(id, [width, height]) => (id, [0, 0, width, height], 1),
        };
        let (slot, shape) = (&atlas.images[id], Entry { repeats, ..shape });
        // A picture that reaches past its image ends there, or it would show another's texels.
        let [right, bottom] = slot.image.size;
        let size = [width.min(right.saturating_sub(x)), height.min(bottom.saturating_sub(y))];
        match slot.state {
            Residency::Missing => return at(shape, placeholder),
            Residency::Present if !size.contains(&0) => {}
            _ => return Entry::default(),
        }
        let kept = vector(size) / vector([width, height]);
        let shape = Entry { x_axis: x_axis * kept.x, y_axis: y_axis * kept.y, ..shape };
        let (side, columns) = (atlas.side(), right.div_ceil(atlas.side()));
        if x % side + size[0] > side || y % side + size[1] > side {
            return Entry {
                columns,
                ..at(shape, TextureRect { layer: self.first_piece[id], corner: [x, y], size })
            };
        }
        let TextureRect { layer: page, corner, .. } =
            slot.rects[(y / side * columns + x / side) as usize];
        at(
            shape,
            TextureRect { layer: page, corner: [corner[0] + x % side, corner[1] + y % side], size },
        )
    }
}

pub(crate) fn vector([x, y]: [u32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// From the unit square to the box with this corner and size.
pub(crate) fn upright(corner: Vec2, size: Vec2) -> Transform {
    Transform { origin: corner, x_axis: Vec2::RIGHT * size, y_axis: Vec2::DOWN * size }
}

/// An instance of one of the renderer's own pictures, with its top left corner at `corner`.
pub(crate) fn from_corner(picture: u32, corner: Vec2, scale: Vec2) -> Instance {
    Instance::tile(Cell::EMPTY, corner, scale).with_source(picture).with_origin(Vec2::ZERO)
}
