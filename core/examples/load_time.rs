//! Measures how long a large map takes to load.
//!
//! `load_time FILE SCALE` writes a map, as JSON if `FILE` ends in `.tmj` and else as XML.
//! `load_time FILE` reads it 11 times and prints the median.

use base64::{Engine, prelude::BASE64_STANDARD};
use miniflow_core::content::Files;
use miniflow_core::level::Level;
use miniflow_core::{Error, Rng};
use std::{borrow::Cow, env, fs, iter, time::Instant};

/// Columns, and rows at scale 1.
const SIDE: u32 = 1024;
/// Objects at scale 1.
const OBJECTS: u32 = 10_000;

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        fs::read(path).map(Cow::from).map_err(Error::new)
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

fn main() -> Result<(), Error> {
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [path, scale] => {
            let text = map(path.ends_with(".tmj"), scale.parse().map_err(Error::new)?);
            fs::write(path, text).map_err(Error::new)
        }
        [path] => {
            let time = |_| {
                let start = Instant::now();
                Level::read(&Disk, path).map(|_level| start.elapsed())
            };
            let mut times = (0..11).map(time).collect::<Result<Vec<_>, _>>()?;
            times.sort();
            println!("{:.1?}", times[times.len() / 2]);
            Ok(())
        }
        _ => Err(Error::new("usage: load_time FILE [SCALE]")),
    }
}

/// Runs of 1 to 15 equal cells, of which a share `filled` shows a tile.
fn cells(rng: &mut Rng, count: u32, filled: f32) -> String {
    let runs = iter::repeat_with(|| {
        let gid = if rng.chance(filled) { rng.range(1..257_u32) } else { 0 };
        iter::repeat_n(gid, rng.range(1..16_u32) as usize)
    });
    let bytes: Vec<u8> = runs.flatten().take(count as usize).flat_map(u32::to_le_bytes).collect();
    let mut out = vec![0; zlib_rs::compress_bound(bytes.len())];
    BASE64_STANDARD.encode(zlib_rs::compress_slice(&mut out, &bytes, Default::default()).0)
}

fn map(is_json: bool, scale: u32) -> String {
    let (mut rng, rows) = (Rng::new(1), SIDE * scale);
    let layers = [1.0, 0.3, 0.3, 0.3].map(|filled| cells(&mut rng, SIDE * rows, filled));
    let layers = layers.map(|data| match is_json {
        true => format!(r#"{{"type": "tilelayer", "encoding": "base64", "compression": "zlib", "data": "{data}"}},"#),
        false => format!(r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#),
    });
    let objects = (1..=OBJECTS * scale).map(|id| {
        let (x, y) = (rng.range(0..SIDE * 16), rng.range(0..rows * 16));
        match is_json {
            true => format!(
                r#"{{"id": {id}, "name": "slime {id}", "type": "Slime", "x": {x}, "y": {y}.5,
                "width": 16, "height": 16, "rotation": 0, "visible": true,
                "properties": [{{"name": "health", "type": "int", "value": 9}}]}}"#
            ),
            false => format!(
                r#"<object id="{id}" name="slime {id}" type="Slime" x="{x}" y="{y}.5" width="16" height="16">
                <properties><property name="health" type="int" value="9"/></properties></object>"#
            ),
        }
    });
    let objects = objects.collect::<Vec<_>>().join(if is_json { ",\n" } else { "\n" });
    let layers = layers.concat();
    match is_json {
        true => format!(
            r#"{{"width": {SIDE}, "height": {rows}, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16,
                "image": "sheet.png", "imagewidth": 256, "imageheight": 256}}],
            "layers": [{layers} {{"type": "objectgroup", "objects": [{objects}]}}]}}"#
        ),
        false => format!(
            r#"<map width="{SIDE}" height="{rows}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16">
                <image source="sheet.png" width="256" height="256"/></tileset>
            {layers}<objectgroup>{objects}</objectgroup></map>"#
        ),
    }
}
