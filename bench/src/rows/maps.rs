//! Loading a large Tiled map, and a frame of a huge one.

use crate::measure::{Row, Side, Work, sized, thread_time};
use crate::{cache, heap};
use base64::{Engine, prelude::BASE64_STANDARD};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::{Loaded, Rng, frame::Frame, prelude::*};
use miniflow_vk::{Options, Pixels, Renderer};
use std::iter;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub const LOAD: Row = Row {
    calls_per_round: 1,
    rounds: 5,
    ..Row::new(
        "tiled-load",
        Some(2.0),
        &[
            || loading("miniflow", Memory::Fresh, ours(), answer),
            #[cfg(feature = "map-peers")]
            || loading("tiled", Memory::Fresh, peer::load, peer::answer),
        ],
    )
};

pub const LOAD_WARM: Row = Row {
    name: "tiled-load-warm",
    sides: &[
        || loading("miniflow", Memory::Warm, ours(), answer),
        #[cfg(feature = "map-peers")]
        || loading("tiled", Memory::Warm, peer::load, peer::answer),
    ],
    ..LOAD
};

/// The most that is held at once while loading, without the file's own bytes.
pub const MEMORY: Row = Row {
    unit: "MB",
    ..Row::new(
        "tiled-memory",
        Some(1.0),
        &[
            || memory("miniflow", ours(), answer),
            #[cfg(feature = "map-peers")]
            || memory("tiled", peer::load, peer::answer),
        ],
    )
};

pub const HUGE: Row = Row {
    repeats: 3,
    ..Row::new(
        "huge-map",
        None,
        &[|| scrolling("miniflow", sized(2048)), || scrolling("64 × 64", 64)],
    )
};

const PATH: &str = "map.tmx";
static LARGE: LazyLock<String> = LazyLock::new(|| tmx(sized(1024), sized(10_000)));

/// Runs of 1 to 15 equal cells, of which a share `filled` shows a tile. The top left corner is the
/// same at any size.
fn layer(id: usize, side: usize, filled: f32) -> String {
    let row = |y: usize| {
        let mut rng = Rng::new((id << 16 | y) as u64);
        let runs = iter::repeat_with(move || {
            let tile = if rng.chance(filled) { rng.range(1..257_u32) } else { 0 };
            iter::repeat_n(tile, rng.range(1..16_u32) as usize)
        });
        runs.flatten().take(side)
    };
    let bytes: Vec<u8> = (0..side).flat_map(row).flat_map(u32::to_le_bytes).collect();
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len())];
    let data =
        BASE64_STANDARD.encode(zlib_rs::compress_slice(&mut packed, &bytes, Default::default()).0);
    format!(
        r#"<layer id="{id}" name="layer {id}" width="{side}" height="{side}">
        <data encoding="base64" compression="zlib">{data}</data></layer>"#
    )
}

fn tmx(side: usize, objects: usize) -> String {
    let layers = [(1, 1.0), (2, 0.3), (3, 0.3), (4, 0.3)].map(|(id, it)| layer(id, side, it));
    let mut rng = Rng::new(1);
    let objects = (1..=objects).map(|id| {
        let [x, y] = [(); 2].map(|()| rng.range(0..side as u32 * 16));
        format!(
            r#"<object id="{id}" name="slime {id}" type="Slime" x="{x}" y="{y}.5" width="16" height="16">
            <properties><property name="health" type="int" value="9"/></properties></object>"#
        )
    });
    let (layers, objects) = (layers.concat(), objects.collect::<String>());
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="256" columns="16">
        <image source="sheet.png" width="256" height="256"/></tileset>
        {layers}<objectgroup id="5" name="things">{objects}</objectgroup></map>"#
    )
}

/// Left to what the allocator happens to have kept, a side would be twice as fast or not.
#[derive(Clone, Copy)]
enum Memory {
    /// Pages come from the system, as for a game's first map.
    Fresh,
    /// Pages that the last map had are used again.
    Warm,
}

fn loading<T: 'static>(
    name: &'static str,
    memory: Memory,
    load: impl Fn() -> T + 'static,
    answer: fn(&T) -> Vec<f64>,
) -> Side {
    Side::from_work(name, Loading { memory, load, answer, map: None })
}

struct Loading<L, T> {
    memory: Memory,
    load: L,
    answer: fn(&T) -> Vec<f64>,
    map: Option<T>,
}

impl<L: Fn() -> T, T> Work for Loading<L, T> {
    fn run(&mut self, calls: u32) -> Duration {
        let once = |_| {
            heap::keep_free(matches!(self.memory, Memory::Warm));
            self.map = None;
            if let Memory::Fresh = self.memory {
                heap::give_back_free();
            }
            cache::pass_a_frame();
            let start = thread_time();
            self.map = Some((self.load)());
            thread_time() - start
        };
        (0..calls).map(once).sum()
    }

    fn answer(&mut self) -> Vec<f64> {
        (self.answer)(self.map.as_ref().unwrap())
    }
}

fn memory<T>(name: &'static str, load: impl Fn() -> T, answer: fn(&T) -> Vec<f64>) -> Side {
    let (map, bytes) = heap::count(load);
    Side::figure(name, bytes.peak / 1e6, answer(&map))
}

fn ours() -> impl Fn() -> Level {
    let files = MemoryFiles::new().with(PATH, LARGE.clone());
    move || Level::read(&files, PATH).unwrap()
}

/// The sum of the cells, each times its column, and those of the objects' places and properties.
fn answer(level: &Level) -> Vec<f64> {
    let cells = level.layers.iter().filter_map(|it| it.tiles()).flat_map(|it| it.iter());
    let objects = || level.layers.iter().flat_map(|it| it.objects());
    vec![
        cells.map(|(x, _, cell)| f64::from(x) * f64::from(cell.0)).sum(),
        objects().map(|it| f64::from(it.position.x + it.position.y)).sum(),
        objects().map(|it| it.properties.iter().len() as f64).sum(),
    ]
}

#[cfg(feature = "map-peers")]
mod peer {
    use std::path::Path;
    use tiled::{Loader, Map};

    pub fn load() -> Map {
        let read = |_: &Path| std::io::Result::Ok(super::LARGE.as_bytes());
        Loader::with_reader(read).load_tmx_map(super::PATH).unwrap()
    }

    pub fn answer(map: &Map) -> Vec<f64> {
        let mut sums = vec![0.0; 3];
        for layer in map.layers().filter_map(|it| it.as_tile_layer()) {
            for (x, y) in (0..map.height).flat_map(|y| (0..map.width).map(move |x| (x, y))) {
                let cell = layer.get_tile(x as i32, y as i32).map_or(0, |tile| tile.id() + 1);
                sums[0] += f64::from(x) * f64::from(cell);
            }
        }
        for layer in map.layers().filter_map(|it| it.as_object_layer()) {
            for object in layer.objects() {
                sums[1] += f64::from(object.x + object.y);
                sums[2] += object.properties.len() as f64;
            }
        }
        sums
    }
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Flight;
    impl Game for Flight {
        fn before_update(cx: &mut Cx) {
            cx.camera.position = Vec2::splat(500.0) + Vec2::from_angle(cx.time.seconds()) * 300.0;
        }
    }
}

/// A tick, its frame, and this thread's share of drawing it, with the camera circling.
fn scrolling(name: &'static str, side: usize) -> Side {
    let level = Arc::new(Level::read(&MemoryFiles::new().with(PATH, tmx(side, 0)), PATH).unwrap());
    let mut renderer = Renderer::offscreen(Options::default()).unwrap();
    let sheet = Pixels { width: 256, height: 256, rgba: (0..=255).cycle().take(4 << 16).collect() };
    renderer.upload(&level.images[0], &sheet).unwrap();
    let mut world = World::default();
    world.with(|cx| cx.switch_scene(Map::new(PATH)));
    world.provide(Loaded::Level(Ok(level))).unwrap();
    Side::new(
        name,
        (world, Frame::default(), renderer),
        |(world, frame, renderer)| {
            world.tick();
            world.draw(frame);
            renderer.draw(frame, 0.0, [320, 180]).unwrap();
        },
        |(_, frame, renderer)| {
            let picture = renderer.capture(frame, 0.0, [320, 180]).unwrap();
            vec![renderer.stats().strips as f64, picture.rgba.into_iter().map(f64::from).sum()]
        },
    )
}
