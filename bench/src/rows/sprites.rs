//! Whole programs that move, sort and draw sprites, each on an X server of its own.
//! They are in `players/`, where `script.rs` says what they do.

use crate::desktop::{Desktop, Process, sibling};
use crate::measure::{Row, Side, Work, sized};
use miniflow_core::frame::Pixels;
use miniflow_core::{Color, Rng};
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

pub const CPU: Row = Row {
    calls_per_round: 4,
    rounds: 3,
    repeats: 3,
    tolerance: 1e-4,
    ..Row::new(
        "sprites-cpu",
        Some(1.5),
        &[
            || submitting(MINIFLOW),
            #[cfg(feature = "drawing-peers")]
            || submitting(peers::SDL),
            #[cfg(feature = "drawing-peers")]
            || submitting(peers::MACROQUAD),
            #[cfg(feature = "drawing-peers")]
            || submitting(peers::LOVE_BATCH),
            #[cfg(feature = "drawing-peers")]
            || submitting(peers::LOVE_MESH),
            #[cfg(feature = "drawing-peers")]
            || submitting(peers::LOVE_INSTANCED),
        ],
    )
};

pub const FRAME: Row = Row {
    calls_per_round: 4,
    rounds: 4,
    repeats: 3,
    tolerance: PICTURE_TOLERANCE,
    only_listed: &["sdl-software"],
    ..Row::new(
        "frame",
        Some(1.0),
        &[
            || drawing(MINIFLOW),
            #[cfg(feature = "drawing-peers")]
            || drawing(peers::MACROQUAD),
            #[cfg(feature = "drawing-peers")]
            || drawing(peers::LOVE_MESH),
            #[cfg(feature = "drawing-peers")]
            || drawing(peers::LOVE_INSTANCED),
            #[cfg(feature = "drawing-peers")]
            || drawing(peers::SDL_SOFTWARE),
        ],
    )
};

/// Its colours also show that every side draws the looks of `sprites-cpu`.
pub const FRAME_VARIED: Row = Row {
    name: "frame-varied",
    goal: None,
    sides: &[
        || drawing_varied(MINIFLOW),
        #[cfg(feature = "drawing-peers")]
        || drawing_varied(peers::MACROQUAD),
        #[cfg(feature = "drawing-peers")]
        || drawing_varied(peers::SDL),
        #[cfg(feature = "drawing-peers")]
        || drawing_varied(peers::LOVE_BATCH),
        #[cfg(feature = "drawing-peers")]
        || drawing_varied(peers::LOVE_MESH),
        #[cfg(feature = "drawing-peers")]
        || drawing_varied(peers::LOVE_INSTANCED),
    ],
    ..FRAME
};

pub const STARTUP: Row = Row {
    warm_up: 1,
    calls_per_round: 1,
    rounds: 3,
    repeats: 10,
    tolerance: PICTURE_TOLERANCE,
    ..Row::new(
        "startup",
        Some(1.2),
        &[
            || starting(MINIFLOW),
            #[cfg(feature = "drawing-peers")]
            || starting(peers::MACROQUAD),
            #[cfg(feature = "drawing-peers")]
            || starting(peers::LOVE_BATCH),
        ],
    )
};

/// Miniflow shows sprites on their way to the next tick, and SDL's blitter is 1% darker.
const PICTURE_TOLERANCE: f64 = 0.02;
pub const SCREEN: [usize; 2] = [1280, 720];
const SIDE: u32 = 16;
/// Those of an animation.
pub const PICTURES: u32 = 4;

#[derive(Clone, Copy)]
struct Player {
    name: &'static str,
    command: fn(&Desktop) -> Command,
}

const MINIFLOW: Player =
    Player { name: "miniflow", command: |desktop| desktop.command(sibling("miniflow-player")) };

#[cfg(feature = "drawing-peers")]
mod peers {
    use super::{Command, Desktop, Player, sibling};

    pub const MACROQUAD: Player =
        Player { name: "macroquad", command: |it| it.command(sibling("macroquad-player")) };
    pub const SDL: Player = Player { name: "sdl-opengl", command: |it| sdl(it, "opengl") };
    pub const SDL_SOFTWARE: Player =
        Player { name: "sdl-software", command: |it| sdl(it, "software") };
    pub const LOVE_BATCH: Player = Player { name: "love-batch", command: |it| love(it, "batch") };
    pub const LOVE_MESH: Player = Player { name: "love-mesh", command: |it| love(it, "mesh") };
    pub const LOVE_INSTANCED: Player =
        Player { name: "love-instanced", command: |it| love(it, "instanced") };

    fn sdl(desktop: &Desktop, driver: &str) -> Command {
        let mut command = desktop.command(sibling("sdl-player"));
        command.arg(driver);
        command
    }

    fn love(desktop: &Desktop, way: &str) -> Command {
        let mut command = desktop.command("love");
        command.args([concat!(env!("CARGO_MANIFEST_DIR"), "/src/players/love"), way]);
        command
    }
}

/// A desktop with the files that a player reads.
pub fn desktop(size: [usize; 2], sprites: usize) -> Desktop {
    let (desktop, mut rng) = (Desktop::new(size), Rng::new(1));
    let write = |name, bytes: &[u8]| fs::write(desktop.home().join(name), bytes).unwrap();
    let scene = (0..sprites).flat_map(|_| {
        let [x, y] = SCREEN.map(|side| rng.range(8.0..side as f32 - 8.0));
        [x, y, rng.range(-1.0..1.0), rng.range(-1.0..1.0)]
    });
    write("scene.bin", &scene.flat_map(f32::to_ne_bytes).collect::<Vec<_>>());
    fs::create_dir_all(desktop.home().join("assets/sprites")).unwrap();
    write_sprite(&desktop, "ball", &balls(1));
    desktop
}

/// The same with a look for each sprite.
fn varied_desktop(size: [usize; 2], sprites: usize) -> Desktop {
    let (desktop, mut rng) = (desktop(size, sprites), Rng::new(2));
    let looks = (0..sprites).flat_map(|_| {
        let [angle, spin] = [rng.range(-3.0..3.0), rng.range(-0.1..0.1)].map(f32::to_ne_bytes);
        let tint = [rng.range(64..=255), rng.range(64..=255), rng.range(64..=255), u8::MAX];
        [angle, spin, tint, rng.range(0..PICTURES).to_ne_bytes()]
    });
    fs::write(desktop.home().join("looks.bin"), looks.flatten().collect::<Vec<_>>()).unwrap();
    fs::write(desktop.home().join("assets/sprites/balls.json"), animations()).unwrap();
    write_sprite(&desktop, "balls", &balls(PICTURES));
    desktop
}

/// So many balls side by side, with a soft rim. They are green below, so that the order of drawing
/// shows in the colours, and each is bluer than the last.
pub fn balls(count: u32) -> Pixels {
    Pixels::from_fn(count * SIDE, SIDE, |x, y| {
        let (number, x, y) = ((x / SIDE) as u8, (x % SIDE) as u8, y as u8);
        let rim = 8.0 - (f32::from(x) - 7.5).hypot(f32::from(y) - 7.5);
        Color::rgba(255 - 8 * x, 16 * y, 96 + 50 * number, (rim * 128.0) as u8)
    })
}

/// Aseprite's sheet for those. The tag `fromN` starts at picture N, and each shows for four ticks.
pub fn animations() -> String {
    let frame = |number| {
        let x = number % PICTURES * SIDE;
        format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": {SIDE}, "h": {SIDE}}}, "duration": 20}}"#)
    };
    let tag = |first| {
        format!(r#"{{"name": "from{first}", "from": {first}, "to": {}}}"#, first + PICTURES - 1)
    };
    let frames = Vec::from_iter((0..2 * PICTURES - 1).map(frame)).join(",");
    let tags = Vec::from_iter((0..PICTURES).map(tag)).join(",");
    format!(r#"{{"frames": [{frames}], "meta": {{"image": "balls.png", "frameTags": [{tags}]}}}}"#)
}

/// As a PNG, and as the raw pixels that SDL's player reads.
fn write_sprite(desktop: &Desktop, name: &str, pixels: &Pixels) {
    let bgra = pixels.rgba.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]);
    fs::write(desktop.home().join("sprite.bgra"), bgra.collect::<Vec<_>>()).unwrap();
    let file = fs::File::create(desktop.home().join(format!("assets/sprites/{name}.png"))).unwrap();
    let mut encoder = png::Encoder::new(file, pixels.width, pixels.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels.rgba).unwrap();
}

/// Returns when the first frame is shown.
fn launch(command: &mut Command) -> Process {
    let mut process = Process::start(command);
    process.line();
    process
}

fn sums(process: &mut Process) -> Vec<f64> {
    process.ask(0).split(' ').map(|number| number.parse().unwrap()).collect()
}

fn sums_and_colors(process: &mut Process, desktop: &Desktop) -> Vec<f64> {
    /// For the X server to take in the last picture.
    const SETTLING: Duration = Duration::from_millis(50);
    std::thread::sleep(SETTLING);
    let colors = desktop.colors();
    assert!(colors.iter().any(|color| *color > 0.0), "the screen is black");
    [sums(process), colors].concat()
}

/// Processor time without the software driver's.
///
/// Mesa's OpenGL shades vertices on the caller's thread, so peers get its driver that does
/// nothing. Its Vulkan has no such driver, but does its work on threads that can be left out, except
/// for copying the picture to the window. A small screen makes that copy small.
struct Submitting {
    process: Process,
    _desktop: Desktop,
}

fn submitting(player: Player) -> Side {
    let desktop = varied_desktop([160, 90], sized(100_000));
    let mut command = (player.command)(&desktop);
    if player.name != MINIFLOW.name {
        // With its own thread that driver crashes on macroquad's buffers.
        command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
    }
    Side::from_work(player.name, Submitting { process: launch(&mut command), _desktop: desktop })
}

impl Work for Submitting {
    fn run(&mut self, frames: u32) -> Duration {
        // The kernel adds up a thread's time when it stops.
        let time = |process: &Process| {
            std::thread::sleep(Duration::from_millis(5));
            process.own_time()
        };
        let before = time(&self.process);
        self.process.ask(frames);
        time(&self.process) - before
    }

    fn answer(&mut self) -> Vec<f64> {
        sums(&mut self.process)
    }
}

/// The time by the clock from one frame on the screen to the next.
struct Drawing {
    process: Process,
    desktop: Desktop,
}

fn drawing(player: Player) -> Side {
    let desktop = desktop(SCREEN, sized(10_000));
    let process = launch(&mut (player.command)(&desktop));
    Side::from_work(player.name, Drawing { process, desktop })
}

fn drawing_varied(player: Player) -> Side {
    let desktop = varied_desktop(SCREEN, sized(10_000));
    let process = launch(&mut (player.command)(&desktop));
    Side::from_work(player.name, Drawing { process, desktop })
}

impl Work for Drawing {
    fn run(&mut self, frames: u32) -> Duration {
        let start = Instant::now();
        self.process.ask(frames);
        start.elapsed()
    }

    fn answer(&mut self) -> Vec<f64> {
        sums_and_colors(&mut self.process, &self.desktop)
    }
}

/// The time by the clock from launch to a frame with one sprite, with warm caches.
struct Starting {
    player: Player,
    process: Option<Process>,
    desktop: Desktop,
}

fn starting(player: Player) -> Side {
    Side::from_work(player.name, Starting { player, process: None, desktop: desktop(SCREEN, 1) })
}

impl Work for Starting {
    fn run(&mut self, launches: u32) -> Duration {
        let once = |_| {
            self.process = None;
            let start = Instant::now();
            self.process = Some(launch(&mut (self.player.command)(&self.desktop)));
            start.elapsed()
        };
        (0..launches).map(once).sum()
    }

    fn answer(&mut self) -> Vec<f64> {
        sums_and_colors(self.process.as_mut().unwrap(), &self.desktop)
    }
}
