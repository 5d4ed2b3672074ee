//! Reads the JSON that Aseprite and TexturePacker export beside a sheet.

use super::numbering::{self, ListedTag};
use super::{MAX_FRAMES, Playback, Region, SheetData, SheetFrame, Slice, SliceKeys, Sprites};
use crate::level::{Image, limits::IMAGE_SIDE};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Bounds, Error, Value, Vec2};

/// What Aseprite gives a new frame.
const DEFAULT_MILLISECONDS: u32 = 100;
/// The slice that holds the pivots of TexturePacker's frames.
const PIVOT: &str = "pivot";

impl Sprites {
    /// Adds an exported sheet on its own, whose pixels are at `image_path`.
    #[doc(hidden)]
    pub fn add_aseprite(
        &mut self,
        name: &str,
        image_path: &str,
        json: &Value,
    ) -> Result<(), Error> {
        let data = SheetData::from_json(json, |_| image_path.into())?;
        self.add_sheet(name, &data)?;
        self.join_pages(name, &[(name, &data)])?;
        data.problem.map_or(Ok(()), Err)
    }
}

impl SheetData {
    /// Reads a sheet in its hash or its array form, or an atlas that lists several `textures`.
    /// `find_image` gives the path of an image that the file names.
    pub fn from_json(json: &Value, find_image: impl Fn(&str) -> String) -> Result<Self, Error> {
        let meta = json.get("meta").unwrap_or(&Value::Null);
        let (mut data, mut pivots) = (Self::default(), Vec::new());
        let textures = list(json, "textures").iter().map(|page| (page, page));
        for (page, about) in [(json, meta)].into_iter().chain(textures) {
            let side = |field| number(about.get("size")?, field).ok();
            let size = ["w", "h"].map(|field| side(field).unwrap_or_default());
            if !entries(page).is_empty() {
                let image = Image::from_file(&find_image(text(about, "image")), size);
                data.read_page(page, image, &mut pivots)?;
            }
        }
        if data.frames.is_empty() {
            return Err(Error::new(
                "no \"frames\"; export the sheet from Aseprite or TexturePacker with JSON data",
            ));
        }
        data.slices = read_all(meta, "slices", "slice", read_slice)?;
        let tags = read_all(meta, "frameTags", "tag", read_tag)?;
        let is_document =
            |frame: &SheetFrame| frame.name.ends_with(".ase") || frame.name.ends_with(".aseprite");
        let is_aseprite =
            text(meta, "app").contains("aseprite") || data.frames.iter().all(is_document);
        if is_aseprite || !tags.is_empty() {
            numbering::resolve(&mut data, &tags, is_aseprite)?;
        }
        if pivots.iter().any(Option::is_some) {
            let keys = data.frames.iter().map(|frame| frame.number).zip(pivots).collect();
            data.slices.push(SliceKeys { name: PIVOT.into(), keys });
        }
        let texts =
            |list: &[Value]| list.iter().filter_map(Value::as_str).map(String::from).collect();
        data.other_pages = texts(list(meta, "related_multi_packs"));
        let sequences = json.get("animations").and_then(Value::as_record).unwrap_or_default();
        data.sequences = (sequences.iter())
            .filter_map(|(name, files)| Some((name.clone(), texts(files.as_list()?))))
            .collect();
        Ok(data)
    }

    fn read_page(
        &mut self,
        page: &Value,
        image: Image,
        pivots: &mut Vec<Option<Slice>>,
    ) -> Result<(), Error> {
        let (upright, mut turned) = (self.images.len() as u32, Vec::new());
        for (name, frame) in entries(page) {
            let place = self.frames.len();
            if place == MAX_FRAMES {
                return Err(Error::new(format_args!(
                    "the sheet has more than {MAX_FRAMES} frames"
                )));
            }
            let mut read = || {
                let region = Region { image: Some(upright), ..read_region(frame)? };
                pivots.push(read_pivot(frame, region.full_size)?);
                let milliseconds =
                    optional_number(frame, "duration")?.unwrap_or(DEFAULT_MILLISECONDS);
                Ok(SheetFrame { name: name.into(), number: place as u32, region, milliseconds })
            };
            self.frames.push(read().map_err(|it: Error| it.at(format_args!("frame {place}")))?);
            turned.extend(
                (frame.get("rotated").and_then(Value::as_bool) == Some(true)).then_some(place),
            );
        }
        // A rotated frame lies a quarter turn clockwise, and its size is that of the upright picture.
        let edges = turned.iter().map(|place| {
            let Region { corner: [x, y], size: [width, height], .. } = self.frames[*place].region;
            [x, y, x + height, y + width]
        });
        let around =
            edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        self.images.push(image.clone());
        let Some([left, top, right, bottom]) = around else { return Ok(()) };
        self.images.push(image.turned_back([left, top, right - left, bottom - top]));
        for place in turned {
            let Region { image, corner, size, .. } = &mut self.frames[place].region;
            (*image, *corner) = (Some(upright + 1), [corner[1] - top, right - corner[0] - size[1]]);
        }
        Ok(())
    }
}

fn entries(page: &Value) -> Vec<(&str, &Value)> {
    match page.get("frames") {
        Some(Value::Record(frames)) => frames.iter().map(|(key, it)| (&**key, it)).collect(),
        Some(Value::List(frames)) => frames.iter().map(|it| (text(it, "filename"), it)).collect(),
        _ => Vec::new(),
    }
}

fn list<'a>(record: &'a Value, field: &str) -> &'a [Value] {
    record.get(field).and_then(Value::as_list).unwrap_or_default()
}

fn read_all<'a, T>(
    meta: &'a Value,
    field: &str,
    kind: &str,
    read: impl Fn(&'a Value) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let place = |item, error: Error| error.at(format_args!("{kind} {:?}", text(item, "name")));
    list(meta, field).iter().map(|item| read(item).map_err(|error| place(item, error))).collect()
}

fn text<'a>(record: &'a Value, field: &str) -> &'a str {
    record.get(field).and_then(Value::as_str).unwrap_or_default()
}

fn optional_number(record: &Value, field: &str) -> Result<Option<u32>, Error> {
    let read = |value: &Value| {
        value.as_i64().and_then(|number| number.try_into().ok()).ok_or_else(|| {
            Error::new(format_args!("{field:?} is {value}, not a whole number of 0 or more"))
        })
    };
    record.get(field).filter(|value| **value != Value::Null).map(read).transpose()
}

fn number(record: &Value, field: &str) -> Result<u32, Error> {
    optional_number(record, field)?.ok_or_else(|| Error::new(format_args!("{field:?} is missing")))
}

fn read_region(frame: &Value) -> Result<Region, Error> {
    let pair = |part: &str, fields: [&str; 2]| {
        let read = |record| {
            let [first, second] = fields.map(|field| match number(record, field)? {
                pixels @ ..=IMAGE_SIDE => Ok(pixels),
                pixels => {
                    Err(Error::new(format_args!("{field:?} is {pixels}; the most is {IMAGE_SIDE}")))
                }
            });
            Ok([first?, second?])
        };
        frame.get(part).map(read).transpose().map_err(|error: Error| error.at(part))
    };
    let (Some(mut corner), Some(mut size)) =
        (pair("frame", ["x", "y"])?, pair("frame", ["w", "h"])?)
    else {
        return Err(Error::new("\"frame\" is missing"));
    };
    // Inner Padding counts towards the frame, but not towards what was kept of the picture.
    if let Ok(Some(kept)) = pair("spriteSourceSize", ["w", "h"])
        && let Some(padding) = size[0].checked_sub(kept[0])
        && padding % 2 == 0
        && size[1] == kept[1] + padding
    {
        (corner, size) = (corner.map(|it| it + padding / 2), kept);
    }
    let full_size = pair("sourceSize", ["w", "h"])?.unwrap_or(size);
    let Vec2 { x, y } = point(frame, "spriteSourceSize", ["x", "y"])?.unwrap_or_default();
    let mut trim = [0; 2];
    for (axis, offset) in [x as i32, y as i32].into_iter().enumerate() {
        // Trim by Grid may reach beyond the canvas.
        let beyond = offset.min(0).unsigned_abs().min(size[axis]);
        (corner[axis], size[axis]) = (corner[axis] + beyond, size[axis] - beyond);
        // Split Grid notes where in the canvas each cell was, though nothing is trimmed.
        trim[axis] = if size == full_size { 0 } else { offset.max(0) as u32 };
    }
    Ok(Region { image: None, corner, size, trim, full_size })
}

/// TexturePacker gives a pivot as a share of the whole picture, under either of two names.
fn read_pivot(frame: &Value, [width, height]: [u32; 2]) -> Result<Option<Slice>, Error> {
    let share = point(frame, "pivot", ["x", "y"])?.or(point(frame, "anchor", ["x", "y"])?);
    let size = Vec2::new(width as f32, height as f32);
    Ok(share.and_then(|it| Slice::from_key(Bounds::new(Vec2::ZERO, size), Some(it * size), None)))
}

fn read_tag(tag: &Value) -> Result<ListedTag<'_>, Error> {
    let (from, to) = (number(tag, "from")?, number(tag, "to")?);
    if from > to {
        return Err(Error::new(format_args!("it starts at frame {from}, after its end at {to}")));
    }
    let (is_reverse, is_ping_pong) = match text(tag, "direction") {
        "" | "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => {
            let known = ["forward", "reverse", "pingpong", "pingpong_reverse"];
            return Err(Error::unknown("direction", other, known));
        }
    };
    let repeat = optional_number(tag, "repeat")?.unwrap_or(0);
    Ok(ListedTag {
        name: text(tag, "name"),
        from,
        to,
        playback: Playback { is_reverse, is_ping_pong, repeat },
    })
}

fn read_slice(slice: &Value) -> Result<SliceKeys, Error> {
    let read_key = |key: &Value| {
        let bounds =
            rectangle(key, "bounds")?.ok_or_else(|| Error::new("\"bounds\" is missing"))?;
        let pivot = point(key, "pivot", ["x", "y"])?;
        Ok((number(key, "frame")?, Slice::from_key(bounds, pivot, rectangle(key, "center")?)))
    };
    let keys = list(slice, "keys").iter().map(read_key).collect::<Result<_, Error>>()?;
    Ok(SliceKeys { name: text(slice, "name").into(), keys })
}

fn rectangle(record: &Value, part: &str) -> Result<Option<Bounds>, Error> {
    let both = point(record, part, ["x", "y"])?.zip(point(record, part, ["w", "h"])?);
    Ok(both.map(|(corner, size)| Bounds::from_corner(corner, size)))
}

fn point(record: &Value, part: &str, fields: [&str; 2]) -> Result<Option<Vec2>, Error> {
    let Some(record) = record.get(part).filter(|it| **it != Value::Null) else { return Ok(None) };
    let [x, y] = fields.map(|field| {
        let number = record.get(field).and_then(Value::as_f64).filter(|it| it.abs() < 1e9);
        number.ok_or_else(|| Error::new(format_args!("{field:?} must be a number")).at(part))
    });
    Ok(Some(Vec2::new(x? as f32, y? as f32)))
}
