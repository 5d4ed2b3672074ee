//! How many moving sprites this machine's best GPU draws at 144 Hz. It needs no window.

use super::sprites::{PICTURES, SCREEN, animations, balls};
use crate::measure::{Row, Side, sized};
use miniflow_core::sprite::Sprites;
use miniflow_core::{Setup, frame::Frame, json, prelude::*};
use miniflow_vk::{Options, Renderer};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const ROW: Row = Row { unit: "sprites", ..Row::new("sprites-144hz", None, &[most_sprites]) };

const REFRESH: Duration = Duration::from_nanos(1_000_000_000 / 144);
/// The search ends here, which is more than a processor can copy in one refresh.
const MOST: usize = sized(1 << 21);
/// The search stops when it knows the number to one part in so many.
const PRECISION: usize = 50;
const TICKS: usize = 7;
const FRAMES_A_TICK: usize = 3;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Crowd;
    impl Game for Crowd {
        const CONFIG: Config = Config::new("Crowd").screen(SCREEN[0] as u32, SCREEN[1] as u32);
    }

    #[derive(Clone, Default, Data)]
    struct Ball { spin: f32 }
    impl Class for Ball {
        fn think(&mut self, me: Me, _: &mut Cx) {
            me.set_rotation(me.rotation() + self.spin);
        }
    }
}

/// The median time by the clock from starting a frame until the GPU has finished it. The ticks
/// between frames are left out, since a game runs those on another thread.
fn frame_time(renderer: &mut Renderer, setup: &Setup, count: usize) -> Duration {
    let (mut world, mut frame) = (World::new(Crowd, setup.clone()), Frame::default());
    world.with(|cx| {
        for number in 0..count {
            let [x, y] = SCREEN.map(|side| cx.rng.range(16.0..side as f32 - 16.0));
            let ball = Ball { spin: cx.rng.range(-0.1..0.1) };
            let me = cx.spawn(ball, Vec2::new(x, y));
            me.set_velocity(cx.rng.direction() * 50.0);
            me.set_tint(Color::hex(cx.rng.range(0..0x100_0000) | 0x40_4040));
            cx.show(me, &format!("balls:from{}", number as u32 % PICTURES));
        }
    });
    let mut times = Vec::new();
    for _ in 0..TICKS {
        world.tick();
        world.draw(&mut frame);
        for step in 0..FRAMES_A_TICK {
            let (start, share) = (Instant::now(), step as f32 / FRAMES_A_TICK as f32);
            renderer.draw(&frame, share, SCREEN.map(|side| side as u32)).unwrap();
            times.push(start.elapsed());
        }
    }
    assert!(renderer.stats().instances == count && renderer.wanted().is_empty());
    times.sort();
    times[times.len() / 2]
}

fn most_sprites() -> Side {
    let (mut sprites, mut setup) = (Sprites::default(), Setup::default());
    sprites.add_aseprite("balls", "balls.png", &json::parse(&animations()).unwrap()).unwrap();
    let mut renderer = Renderer::offscreen(Options::default()).unwrap();
    renderer.upload(&sprites.images()[0], &balls(PICTURES)).unwrap();
    Arc::make_mut(&mut setup.content).sprites = Arc::new(sprites);
    eprintln!("{}: on {}", ROW.name, renderer.device_name());

    let (mut fitting, mut too_many) = (0, MOST);
    while too_many - fitting > 1 + fitting / PRECISION {
        // It doubles until a number is too many, and then halves the gap.
        let count = (2 * fitting).max(1024).min(usize::midpoint(fitting, too_many));
        match frame_time(&mut renderer, &setup, count) <= REFRESH {
            true => fitting = count,
            false => too_many = count,
        }
    }
    Side::figure("miniflow", fitting as f64, vec![fitting as f64])
}
