//! SDL_Renderer. With `opengl` it gets all sprites as one piece of geometry, and with `software`
//! it blits them.

#[path = "../peers/avx2.rs"]
mod avx2;
mod flock;
mod radix;
mod script;

use flock::{CORNERS, Flock, QUAD, Spinners, corners};
use script::{HALF, SCREEN, Script};
use sdl2::sys::*;
use std::ffi::CStr;
use std::ptr::null;

const SIDE: i32 = 2 * HALF as i32;

/// The `sdl2` crate's canvas needs a newer SDL than Debian 12 has, so this calls the library itself.
struct Canvas {
    renderer: *mut SDL_Renderer,
    texture: *mut SDL_Texture,
}

impl Canvas {
    fn new(window: &sdl2::video::Window, driver: &str) -> Self {
        let pixels = std::fs::read("sprite.bgra").unwrap();
        let width = pixels.len() as i32 / (4 * SIDE);
        let format = sdl2::pixels::PixelFormatEnum::ARGB8888 as u32;
        // SAFETY: SDL checks its handles, and the pixels fill the texture.
        unsafe {
            let (renderer, mut info) =
                (SDL_CreateRenderer(window.raw(), -1, 0), std::mem::zeroed());
            assert_eq!(SDL_GetRendererInfo(renderer, &mut info), 0, "{}", sdl2::get_error());
            assert_eq!(CStr::from_ptr(info.name).to_str(), Ok(driver));
            let texture = SDL_CreateTexture(renderer, format, 0, width, SIDE);
            SDL_UpdateTexture(texture, null(), pixels.as_ptr().cast(), 4 * width);
            SDL_SetTextureBlendMode(texture, SDL_BlendMode::SDL_BLENDMODE_BLEND);
            SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
            Self { renderer, texture }
        }
    }
}

fn main() {
    let driver = std::env::args().nth(1).unwrap();
    sdl2::hint::set("SDL_RENDER_DRIVER", &driver);
    sdl2::hint::set("SDL_RENDER_BATCHING", "1");
    sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    let sdl = sdl2::init().unwrap();
    let [width, height] = SCREEN.map(|side| side as u32);
    let window = sdl.video().unwrap().window("SDL", width, height).build().unwrap();
    let Canvas { renderer, texture } = Canvas::new(&window, &driver);

    let (mut flock, mut script) = (Flock::load(), Script::NEW);
    let count = flock.sorted.len();
    let (mut points, mut texels) = (vec![CORNERS; count], vec![CORNERS; count]);
    let (mut spinners, mut tints) = (Spinners::load(), vec![[[u8::MAX; 4]; 4]; count]);
    let indices: Vec<_> = (0..count).flat_map(|n| QUAD.map(|it| (4 * n + it) as u32)).collect();
    let mut events = sdl.event_pump().unwrap();
    loop {
        events.poll_iter().for_each(drop);
        match &mut spinners {
            Some(spinners) => spinners.advance(),
            None => flock.advance(),
        }
        // SAFETY: the window outlives the loop. The arrays have four points or colours for each
        // sprite, the indices are within them, and a stride of 0 reads the first colour alone.
        unsafe {
            SDL_RenderClear(renderer);
            if driver == "software" {
                for center in &flock.sorted {
                    let [x, y] = center.map(|it| (it - HALF + 0.5).floor() as i32);
                    SDL_RenderCopy(renderer, texture, null(), &SDL_Rect { x, y, w: SIDE, h: SIDE });
                }
            } else {
                if let Some(spinners) = &spinners {
                    let quads = points.iter_mut().zip(&mut texels).zip(&mut tints);
                    for (((points, texels), tints), (it, picture)) in quads.zip(spinners.sorted()) {
                        (*points, *texels, *tints) = (it.corners(), picture, [it.tint; 4]);
                    }
                } else {
                    points.iter_mut().zip(&flock.sorted).for_each(|(it, at)| *it = corners(*at));
                }
                let status = SDL_RenderGeometryRaw(
                    renderer,
                    texture,
                    points.as_ptr().cast(),
                    8,
                    tints.as_ptr().cast(),
                    if spinners.is_some() { 4 } else { 0 },
                    texels.as_ptr().cast(),
                    8,
                    4 * count as i32,
                    indices.as_ptr().cast(),
                    indices.len() as i32,
                    4,
                );
                assert_eq!(status, 0, "{}", sdl2::get_error());
            }
            SDL_RenderPresent(renderer);
        }
        match &spinners {
            Some(spinners) => script.frame_shown(spinners.sorted().map(|(it, _)| it.center)),
            None => script.frame_shown(flock.sorted.iter().copied()),
        }
    }
}
