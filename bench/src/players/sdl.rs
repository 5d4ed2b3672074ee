//! SDL_Renderer. With `opengl` it gets all sprites as one piece of geometry, and with `software`
//! it blits them.

mod flock;
mod radix;
mod script;

use flock::{CORNERS, Flock, QUAD, corners};
use script::{HALF, SCREEN, Script};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::BlendMode;

const SIDE: u32 = 2 * HALF as u32;

fn main() {
    let driver = std::env::args().nth(1).unwrap();
    sdl2::hint::set("SDL_RENDER_DRIVER", &driver);
    sdl2::hint::set("SDL_RENDER_BATCHING", "1");
    sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    let sdl = sdl2::init().unwrap();
    let window = sdl.video().unwrap().window("SDL", SCREEN[0] as u32, SCREEN[1] as u32).build();
    let mut canvas = window.unwrap().into_canvas().build().unwrap();
    assert_eq!(canvas.info().name, driver);
    let creator = canvas.texture_creator();
    let mut texture = creator.create_texture_static(PixelFormatEnum::BGRA32, SIDE, SIDE).unwrap();
    texture.update(None, &std::fs::read("sprite.bgra").unwrap(), 4 * SIDE as usize).unwrap();
    texture.set_blend_mode(BlendMode::BLEND);

    let (mut flock, mut script) = (Flock::load(), Script::NEW);
    let count = flock.sorted.len();
    let (mut points, texels) = (vec![CORNERS; count], vec![CORNERS; count]);
    let indices: Vec<_> = (0..count).flat_map(|n| QUAD.map(|it| (4 * n + it) as u32)).collect();
    let mut events = sdl.event_pump().unwrap();
    canvas.set_draw_color(Color::BLACK);
    loop {
        events.poll_iter().for_each(drop);
        flock.advance();
        canvas.clear();
        if driver == "software" {
            for center in &flock.sorted {
                let [x, y] = center.map(|it| (it - HALF + 0.5).floor() as i32);
                canvas.copy(&texture, None, Rect::new(x, y, SIDE, SIDE)).unwrap();
            }
        } else {
            points.iter_mut().zip(&flock.sorted).for_each(|(it, center)| *it = corners(*center));
            // SAFETY: both arrays have four points of 8 bytes for each sprite, the indices are
            // within them, and a stride of 0 reads the one colour.
            let status = unsafe {
                sdl2::sys::SDL_RenderGeometryRaw(
                    canvas.raw(),
                    texture.raw(),
                    points.as_ptr().cast(),
                    8,
                    &Color::WHITE.into(),
                    0,
                    texels.as_ptr().cast(),
                    8,
                    4 * count as i32,
                    indices.as_ptr().cast(),
                    indices.len() as i32,
                    4,
                )
            };
            assert_eq!(status, 0, "{}", sdl2::get_error());
        }
        canvas.present();
        script.frame_shown(flock.sorted.iter().copied());
    }
}
