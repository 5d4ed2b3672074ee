//! macroquad, through one mesh that is refilled, which is faster than a `draw_texture` for each.

#[path = "../peers/avx2.rs"]
mod avx2;
mod flock;
mod radix;
mod script;

use flock::{CORNERS, Flock, QUAD, Spinners, corners};
use macroquad::prelude::*;
use script::{SCREEN, Script};

/// Sprites in the mesh, which then stays in the cache.
const MESH: usize = 500;
/// Sprites in a draw call: nearly as many as 16-bit indices allow.
const DRAW: usize = 16_000;

async fn play() {
    let spinners = Spinners::load();
    let path =
        if spinners.is_some() { "assets/sprites/balls.png" } else { "assets/sprites/ball.png" };
    let texture = Texture2D::from_file_with_format(&std::fs::read(path).unwrap(), None);
    texture.set_filter(FilterMode::Nearest);
    let (mut flock, mut script) = (Flock::load(), Script::NEW);
    let count = MESH.min(flock.sorted.len());
    assert_eq!(flock.sorted.len() % count, 0);
    let mut mesh = Mesh {
        vertices: CORNERS.map(|[u, v]| Vertex::new(0.0, 0.0, 0.0, u, v, WHITE)).repeat(count),
        indices: (0..count).flat_map(|n| QUAD.map(|it| (4 * n + it) as u16)).collect(),
        texture: Some(texture),
    };
    if let Some(mut spinners) = spinners {
        loop {
            spinners.advance();
            let mut sorted = spinners.sorted();
            while sorted.len() > 0 {
                for (quad, (it, texels)) in
                    mesh.vertices.as_chunks_mut::<4>().0.iter_mut().zip(&mut sorted)
                {
                    for ((vertex, [x, y]), texel) in quad.iter_mut().zip(it.corners()).zip(texels) {
                        (vertex.position.x, vertex.position.y) = (x, y);
                        (vertex.uv, vertex.color) = (texel.into(), it.tint);
                    }
                }
                draw_mesh(&mesh);
            }
            next_frame().await;
            script.frame_shown(spinners.sorted().map(|(it, _)| it.center));
        }
    }
    loop {
        flock.advance();
        for centers in flock.sorted.chunks(count) {
            for (quad, center) in mesh.vertices.as_chunks_mut::<4>().0.iter_mut().zip(centers) {
                for (vertex, [x, y]) in quad.iter_mut().zip(corners(*center)) {
                    (vertex.position.x, vertex.position.y) = (x, y);
                }
            }
            draw_mesh(&mesh);
        }
        next_frame().await;
        script.frame_shown(flock.sorted.iter().copied());
    }
}

fn main() {
    let [window_width, window_height] = SCREEN.map(|side| side as i32);
    let mut window = Conf { window_width, window_height, ..Conf::default() };
    window.platform.swap_interval = Some(0);
    let mut conf = macroquad::conf::Conf::from(window);
    (conf.draw_call_vertex_capacity, conf.draw_call_index_capacity) = (4 * DRAW + 1, 6 * DRAW + 1);
    macroquad::Window::from_config(conf, play());
}
