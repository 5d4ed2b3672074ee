//! Canvases. Each is drawn in a texture of its own, since its drawings sample the atlas, and is
//! then copied into the atlas, where it is a picture like any other.

use crate::atlas::{Atlas, ImageId, Residency};
use crate::backend::{Backend, TextureId};
use crate::batch::DrawState;
use crate::batcher::Batcher;
use crate::blend::BlendMode;
use crate::packer::TextureRect;
use crate::pictures::vector;
use crate::textures::{ATLAS, Purpose, Textures};
use crate::uniforms::Uniforms;
use miniflow_base::{Bounds, Color, Error, Vec2};
use miniflow_frame::frame::{CanvasContent, Frame, Instance, canvas_image};
use std::sync::Arc;

struct Canvas {
    image: ImageId,
    size: [u32; 2],
    /// Its place in [`Frame::canvases`], if the frame has anything on it.
    place: Option<usize>,
    /// Its texture, if it is to be drawn in this frame.
    texture: Option<TextureId>,
    /// What the atlas holds, if `is_current`.
    drawn: CanvasContent,
    is_current: bool,
}

#[derive(Default)]
pub(crate) struct Canvases {
    all: Vec<Canvas>,
    /// Computed pixels on their way to a texture.
    texels: Vec<u8>,
}

impl Canvases {
    /// Has each drawn again, since a picture on it may have changed.
    pub fn invalidate(&mut self) {
        self.all.iter_mut().for_each(|canvas| canvas.is_current = false);
    }

    /// Their images, which must stay in the atlas.
    pub fn images(&self) -> impl Iterator<Item = ImageId> {
        self.all.iter().map(|canvas| canvas.image)
    }

    /// Finds room in the atlas for the frame's canvases, and decides which must be drawn.
    pub fn place(
        &mut self,
        frame: &Frame,
        atlas: &mut Atlas,
        textures: &mut Textures,
    ) -> Result<(), Error> {
        self.all.iter_mut().for_each(|canvas| (canvas.place, canvas.texture) = (None, None));
        for (place, content) in frame.canvases.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let Some(image) = canvas_image(&frame.sprites, content.picture) else { continue };
            let known = self.all.iter().position(|it| atlas.images[it.image].image == *image);
            let canvas = match known {
                Some(index) => &mut self.all[index],
                None => self.all.push_mut(Canvas {
                    image: atlas.id(image),
                    size: image.size,
                    place: None,
                    texture: None,
                    drawn: CanvasContent::default(),
                    is_current: false,
                }),
            };
            canvas.place = Some(place);
        }
        for gone in self.all.extract_if(.., |canvas| canvas.place.is_none()) {
            atlas.release(gone.image, Residency::Absent);
        }
        self.all.sort_unstable_by_key(|canvas| canvas.place);
        self.images().for_each(|image| atlas.images[image].needed = true);
        // Placing one may repack the atlas, which leaves the others their room but not their texels.
        while let Some(canvas) =
            self.all.iter_mut().find(|it| atlas.images[it.image].state != Residency::Present)
        {
            atlas.place(canvas.image, canvas.size)?;
            canvas.is_current = false;
        }
        for canvas in &mut self.all {
            let content = &frame.canvases[canvas.place.unwrap_or_default()];
            canvas.is_current &= is_same(content, &canvas.drawn);
            if !canvas.is_current {
                canvas.texture =
                    Some(textures.target(Purpose::Canvas(canvas.image), canvas.size, false));
            }
        }
        Ok(())
    }

    fn to_draw<'a>(
        &'a self,
        frame: &'a Frame,
    ) -> impl Iterator<Item = (&'a Canvas, TextureId, &'a CanvasContent)> {
        self.all
            .iter()
            .filter_map(|canvas| Some((canvas, canvas.texture?, &frame.canvases[canvas.place?])))
    }

    /// No fewer than the instances that [`Self::draw`] writes.
    pub fn max_instances(&self, frame: &Frame, atlas: &Atlas) -> usize {
        let counts = self
            .to_draw(frame)
            .map(|(it, _, content)| content.drawings.len() + atlas.images[it.image].rects.len());
        counts.sum()
    }

    pub fn draw(&self, uniforms: Uniforms, batcher: &mut Batcher) -> Result<(), Error> {
        let side = batcher.atlas.side();
        for (canvas, texture, content) in self.to_draw(batcher.frame) {
            let clear = content.pixels.is_none().then_some(Color::CLEAR);
            batcher.batches.begin_pass(Some((texture, 0)), canvas.size, clear);
            batcher.clipped(&content.drawings, DrawState::whole(uniforms, canvas.size))?;
            let columns = canvas.size[0].div_ceil(side);
            for piece in 0..batcher.atlas.images[canvas.image].rects.len() as u32 {
                let TextureRect { layer, corner: [x, y], size: [width, height] } =
                    batcher.atlas.images[canvas.image].rects[piece as usize];
                let state =
                    DrawState::new(uniforms, [x, y, width, height], [side; 2]).showing(texture);
                let corner = Vec2::ZERO - vector([piece % columns * side, piece / columns * side]);
                batcher.batches.begin_pass(Some((ATLAS, layer)), [side; 2], None);
                batcher.texture(
                    Bounds::from_corner(corner, vector(canvas.size)),
                    BlendMode::Replace,
                    state,
                );
            }
        }
        Ok(())
    }

    /// Gives the textures their computed pixels, cut or padded to their size.
    pub fn write_pixels(&mut self, frame: &Frame, backend: &mut impl Backend) -> Result<(), Error> {
        let mut texels = std::mem::take(&mut self.texels);
        for (canvas, texture, content) in self.to_draw(frame) {
            let Some(pixels) = &content.pixels else { continue };
            let [width, height] = canvas.size.map(|side| side as usize);
            texels.clear();
            texels.resize(width * height * 4, 0);
            let given = pixels.rgba.chunks((pixels.width as usize * 4).max(1));
            for (row, given) in texels.chunks_mut(width * 4).zip(given) {
                let length = row.len().min(given.len());
                row[..length].copy_from_slice(&given[..length]);
            }
            crate::alpha::premultiply(&mut texels);
            let whole = TextureRect { layer: 0, corner: [0; 2], size: canvas.size };
            backend.write_texture(texture, &[(whole, 0)], &texels)?;
        }
        self.texels = texels;
        Ok(())
    }

    /// Notes that the plan was drawn. `is_complete` says that it lacked no image.
    pub fn mark_drawn(&mut self, frame: &Frame, is_complete: bool) {
        // These can change while the list of drawings stays the same.
        let is_live = |it: &Instance| {
            let shows_canvas =
                it.picture().is_some_and(|it| canvas_image(&frame.sprites, it).is_some());
            !it.is_still() || it.material() != 0 || shows_canvas
        };
        for canvas in self.all.iter_mut().filter(|canvas| canvas.texture.is_some()) {
            let content = &frame.canvases[canvas.place.unwrap_or_default()];
            canvas.is_current = is_complete && !content.drawings.iter().any(|(_, it)| is_live(it));
            if canvas.is_current {
                canvas.drawn.clone_from(content);
            }
        }
    }
}

fn is_same(a: &CanvasContent, b: &CanvasContent) -> bool {
    a.pixels.as_ref().map(Arc::as_ptr) == b.pixels.as_ref().map(Arc::as_ptr)
        && a.drawings == b.drawings
}
