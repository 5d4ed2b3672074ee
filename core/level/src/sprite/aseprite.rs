//! Reads the JSON that Aseprite exports beside a sheet.

use super::{Picture, Region, Sheet, SheetSlices, Slice, SliceKeys, Sprites, image_file};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Bounds, Error, Value, Vec2};

/// What Aseprite gives a new frame.
const DEFAULT_MILLISECONDS: u32 = 100;
/// A ping-pong tag is written out pass by pass, so this bounds its memory.
const MAX_PING_PONGS: u32 = 256;

struct Tag<'a> {
    name: &'a str,
    /// Frame numbers in the order of playing.
    order: Vec<usize>,
    passes: Option<u64>,
}

impl Sprites {
    /// The image that an Aseprite sheet names, relative to the sheet.
    #[doc(hidden)]
    pub fn aseprite_image(json: &Value) -> Option<&str> {
        json.get("meta")?.get("image")?.as_str()
    }

    /// Adds an Aseprite sheet, in its hash or its array form, whose pixels are at `image_path`.
    /// Each tag becomes an animation, and the sheet's own name plays all frames.
    #[doc(hidden)]
    pub fn add_aseprite(
        &mut self,
        name: &str,
        image_path: &str,
        json: &Value,
    ) -> Result<(), Error> {
        self.check_name(name)?;
        let entries: Vec<(&str, &Value)> = match json.get("frames") {
            Some(Value::Record(frames)) => frames.iter().map(|(key, it)| (&**key, it)).collect(),
            Some(Value::List(frames)) => {
                frames.iter().map(|it| (text(it, "filename"), it)).collect()
            }
            _ => Vec::new(),
        };
        if entries.is_empty() {
            return Err(Error::new("no \"frames\"; export the sheet from Aseprite with JSON data"));
        }
        let frames = entries.iter().enumerate().map(|(number, (_, frame))| {
            read_frame(frame).map_err(|error| error.at(format_args!("frame {number}")))
        });
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let tags = json.get("meta").and_then(|meta| meta.get("frameTags")?.as_list());
        let tags = tags.unwrap_or_default().iter().map(|tag| {
            let place = |error: Error| error.at(format_args!("tag {:?}", text(tag, "name")));
            read_tag(tag, frames.len()).map_err(place)
        });
        let tags = tags.collect::<Result<Vec<_>, _>>()?;
        let slices = json.get("meta").and_then(|meta| meta.get("slices")?.as_list());
        let slices = slices.unwrap_or_default().iter().map(|slice| {
            read_slice(slice).map_err(|it| it.at(format_args!("slice {:?}", text(slice, "name"))))
        });
        let slices = slices.collect::<Result<Vec<_>, _>>()?;

        if !slices.is_empty() {
            let numbers = (0..frames.len() as u32).collect();
            self.slices.push(SheetSlices::new(self.regions.len() as u32, numbers, slices));
        }
        let side = |field| number(json.get("meta")?.get("size")?, field).ok();
        let size = ["w", "h"].map(|field| side(field).unwrap_or_default());
        let image = Some(self.image_number(image_file(image_path, size)));
        let add = |(region, length)| (self.push_region(Region { image, ..region }), length);
        let frames: Vec<(Picture, u32)> = frames.into_iter().map(add).collect();
        let mut sheet = Sheet::new(match frames[..] {
            [(only, _)] => only.into(),
            _ => self.push_animation(&frames, None),
        });
        for (number, ((file, _), &(picture, _))) in entries.iter().zip(&frames).enumerate() {
            sheet.numbered.insert(number as u32, picture.into());
            let stem = crate::files::stem(file);
            if !stem.is_empty() && stem.parse::<u32>().is_err() {
                sheet.named.entry(stem.into()).or_insert(picture.into());
            }
        }
        // Backwards, so that of two tags with one name the first stays.
        for tag in tags.iter().rev() {
            let steps: Vec<_> = tag.order.iter().map(|&number| frames[number]).collect();
            sheet.named.insert(String::from(tag.name), self.push_animation(&steps, tag.passes));
        }
        self.push_sheet(name, sheet);
        Ok(())
    }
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

fn read_frame(frame: &Value) -> Result<(Region, u32), Error> {
    if frame.get("rotated").and_then(Value::as_bool) == Some(true) {
        return Err(Error::new("it is packed rotated; export the sheet without rotation"));
    }
    let pair = |part: &str, [first, second]: [&str; 2]| {
        let read = |record| Ok([number(record, first)?, number(record, second)?]);
        frame.get(part).map(read).transpose().map_err(|error: Error| error.at(part))
    };
    let (Some(corner), Some(size)) = (pair("frame", ["x", "y"])?, pair("frame", ["w", "h"])?)
    else {
        return Err(Error::new("\"frame\" is missing"));
    };
    let trim = pair("spriteSourceSize", ["x", "y"])?.unwrap_or_default();
    let full_size = pair("sourceSize", ["w", "h"])?.unwrap_or(size);
    let length = optional_number(frame, "duration")?.unwrap_or(DEFAULT_MILLISECONDS);
    Ok((Region { image: None, corner, size, trim, full_size }, length))
}

fn read_tag(tag: &Value, frames: usize) -> Result<Tag<'_>, Error> {
    let (from, to) = (number(tag, "from")? as usize, number(tag, "to")? as usize);
    if from > to || to >= frames {
        let last = frames - 1;
        return Err(Error::new(format_args!("frames {from} to {to} are not within 0 to {last}")));
    }
    let (reverse, ping_pong) = match text(tag, "direction") {
        "" | "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => {
            let known = ["forward", "reverse", "pingpong", "pingpong_reverse"];
            return Err(Error::unknown("direction", other, known));
        }
    };
    let repeat = optional_number(tag, "repeat")?.filter(|&times| times > 0);
    let mut pass: Vec<usize> = (from..=to).collect();
    if reverse {
        pass.reverse();
    }
    let (name, mut order) = (text(tag, "name"), pass.clone());
    if !ping_pong || from == to {
        return Ok(Tag { name, order, passes: repeat.map(u64::from) });
    }
    if repeat > Some(MAX_PING_PONGS) {
        return Err(Error::new(format_args!("a ping-pong repeats at most {MAX_PING_PONGS} times")));
    }
    // Each way counts as one repeat, and the frame at a turn shows once.
    for _ in 1..repeat.unwrap_or(2) {
        pass.reverse();
        order.extend(&pass[1..]);
    }
    if repeat.is_none() {
        order.pop();
    }
    Ok(Tag { name, order, passes: repeat.map(|_| 1) })
}

fn read_slice(slice: &Value) -> Result<SliceKeys, Error> {
    let read_key = |key: &Value| {
        let bounds =
            rectangle(key, "bounds")?.ok_or_else(|| Error::new("\"bounds\" is missing"))?;
        let pivot = point(key, "pivot", ["x", "y"])?;
        Ok((number(key, "frame")?, Slice::from_key(bounds, pivot, rectangle(key, "center")?)))
    };
    let keys = slice.get("keys").and_then(Value::as_list).unwrap_or_default();
    let keys = keys.iter().map(read_key).collect::<Result<_, Error>>()?;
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
