//! Flattens the layers of each frame.

use super::blend::{Rgba, blend, multiply};
use super::parse::{Cel, Document, Frame, TileBits};
use crate::image::damaged;
use miniflow_core::Error;
use miniflow_core::frame::Pixels;
use std::borrow::Cow;
use std::collections::{BTreeMap, btree_map::Entry};

struct Painter<'d, 'a> {
    document: &'d Document<'a>,
    palette: [Rgba; 256],
    /// The pixels of the tilesets that have been used.
    tiles: BTreeMap<u32, Vec<u8>>,
}

pub(super) fn sheet(document: &Document) -> Result<Pixels, Error> {
    let [width, height] = document.sheet_size();
    let mut sheet = vec![[0; 4]; width as usize * height as usize];
    let mut painter = Painter { document, palette: [[0; 4]; 256], tiles: BTreeMap::new() };
    for (number, frame) in (0..).zip(&document.frames) {
        frame
            .colors
            .iter()
            .for_each(|(index, color)| painter.palette[usize::from(*index)] = *color);
        let flat =
            painter.flatten(frame).map_err(|it| it.at(format_args!("frame {}", number + 1)))?;
        let [x, y] = document.corner(number).map(|it| it as usize);
        for (y, row) in (y..).zip(flat.chunks(document.size[0] as usize)) {
            sheet[y * width as usize + x..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(Pixels { width, height, rgba: sheet.into_flattened() })
}

/// Exactly `size` bytes, however many the data would inflate to.
fn inflate(data: &[u8], size: usize) -> Result<Vec<u8>, Error> {
    let inflated = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data, size);
    let bytes = inflated.unwrap_or_else(|error| match error.status {
        miniz_oxide::inflate::TINFLStatus::HasMoreOutput => error.output,
        _ => Vec::new(),
    });
    if bytes.len() == size { Ok(bytes) } else { Err(damaged("its pixels cannot be unpacked")) }
}

impl Painter<'_, '_> {
    fn flatten(&mut self, frame: &Frame) -> Result<Vec<Rgba>, Error> {
        let layers = &self.document.layers;
        // Each cel's groups from the outside in, and then its own place, which its z-index moves.
        let path = |(layer, cel): (&usize, &Cel)| {
            let around = |layer: &usize| layers[*layer].group;
            let groups = std::iter::successors(around(layer), around).map(|it| (it as i32, 0));
            let mut path: Vec<_> =
                [(*layer as i32 + cel.z_index, cel.z_index)].into_iter().chain(groups).collect();
            path.reverse();
            (path, *layer)
        };
        let mut order: Vec<_> = frame.cels.iter().map(path).collect();
        order.sort();
        let [width, height] = self.document.size.map(|it| it as usize);
        let mut canvas = vec![[0; 4]; width * height];
        // The groups that are being flattened, each with what is beneath it.
        let mut open = Vec::new();
        for (path, layer) in order {
            let groups = &path[..path.len() - 1];
            let is_same = |(open, group): &(&(usize, _), &(i32, i32))| open.0 == group.0 as usize;
            let kept = open.iter().zip(groups).take_while(is_same).count();
            self.close_groups(open.drain(kept..), &mut canvas);
            for (group, _) in &groups[kept..] {
                open.push((
                    *group as usize,
                    std::mem::replace(&mut canvas, vec![[0; 4]; width * height]),
                ));
            }
            self.draw_cel(layer, &frame.cels[&layer], &mut canvas)?;
        }
        self.close_groups(open.into_iter(), &mut canvas);
        Ok(canvas)
    }

    fn close_groups(
        &self,
        groups: impl DoubleEndedIterator<Item = (usize, Vec<Rgba>)>,
        canvas: &mut Vec<Rgba>,
    ) {
        for (group, beneath) in groups.rev() {
            let (layer, above) = (&self.document.layers[group], std::mem::replace(canvas, beneath));
            for (pixel, color) in canvas.iter_mut().zip(above) {
                *pixel = blend(*pixel, color, layer.opacity, layer.blend);
            }
        }
    }

    fn draw_cel(&mut self, index: usize, cel: &Cel, canvas: &mut [Rgba]) -> Result<(), Error> {
        let document = self.document;
        let (layer, pixel_size) = (&document.layers[index], document.pixel_size);
        let [columns, rows] = cel.size.map(|it| it as usize);
        let length = columns * rows * cel.tiles.map_or(pixel_size, |tiles| tiles.bytes);
        let data: Cow<[u8]> = match cel.is_compressed {
            _ if length == 0 => return Ok(()),
            true => inflate(cel.data, length)?.into(),
            false => cel.data.get(..length).ok_or_else(|| damaged("a cel ends early"))?.into(),
        };
        let (mut tile_size, mut tiles) = ([1; 2], &[][..]);
        if cel.tiles.is_some() {
            let (id, set) = document.tileset(index)?;
            tile_size = set.tile_size.map(|it| it as usize);
            if let Entry::Vacant(entry) = self.tiles.entry(id) {
                let size = tile_size[0] * tile_size[1] * set.count as usize * pixel_size;
                entry.insert(inflate(set.data.unwrap_or_default(), size)?);
            }
            tiles = &self.tiles[&id];
        }
        let color_at = |x: usize, y: usize| {
            let bytes = match cel.tiles {
                Some(bits) => {
                    let tile =
                        &data[(y / tile_size[1] * columns + x / tile_size[0]) * bits.bytes..];
                    let pixel =
                        tile_pixel(tile, bits, [x % tile_size[0], y % tile_size[1]], tile_size)?;
                    tiles.get(pixel.checked_mul(pixel_size)?..)?
                }
                None => &data[(y * columns + x) * pixel_size..],
            };
            match *bytes.get(..pixel_size)? {
                [r, g, b, a] => Some([r, g, b, a]),
                [gray, a] => Some([gray, gray, gray, a]),
                [index] if layer.is_background || index != document.transparent_index => {
                    Some(self.palette[usize::from(index)])
                }
                _ => None,
            }
        };
        let within = |axis: usize, length: usize| {
            let start = i64::from(cel.position[axis]);
            let end = (start + length as i64).min(document.size[axis].into());
            (start.max(0)..end).map(move |it| (it as usize, (it - start) as usize))
        };
        let opacity = multiply(cel.opacity, layer.opacity);
        for (y, own_y) in within(1, rows * tile_size[1]) {
            for (x, own_x) in within(0, columns * tile_size[0]) {
                if let Some(color) = color_at(own_x, own_y) {
                    let pixel = &mut canvas[y * document.size[0] as usize + x];
                    *pixel = blend(*pixel, color, opacity, layer.blend);
                }
            }
        }
        Ok(())
    }
}

/// Which pixel of its tileset a tile shows at a point of its own.
fn tile_pixel(
    tile: &[u8],
    bits: TileBits,
    [x, y]: [usize; 2],
    [width, height]: [usize; 2],
) -> Option<usize> {
    let tile = tile[..bits.bytes].iter().rev().fold(0, |sum, byte| sum << 8 | u32::from(*byte));
    let [number, across, down, diagonal] = bits.masks.map(|mask| tile & mask);
    let x = if across == 0 { x } else { width - 1 - x };
    let y = if down == 0 { y } else { height - 1 - y };
    let (x, y) = if diagonal == 0 { (x, y) } else { (y, x) };
    let first = (number as usize).checked_mul(width * height)?;
    first.checked_add(y * width + x).filter(|_| x < width && y < height)
}
