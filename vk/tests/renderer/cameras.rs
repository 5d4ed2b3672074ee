//! Several cameras, shadows, and the low resolution.

use crate::{RED, assert_near, frame_at, plain_level, renderer, shoot, with_sprites};
use miniflow_core::frame::{Frame, Instance, Occluder, View, Viewport};
use miniflow_core::{Bounds, Color, Vec2};
use miniflow_vk::Pixels;

fn area(x: i16, y: i16, width: i16, height: i16) -> Bounds {
    Bounds::from_corner(Vec2::new(x.into(), y.into()), Vec2::new(width.into(), height.into()))
}

fn village(size: [u32; 2]) -> Frame {
    let mut frame = frame_at(Vec2::ZERO, size);
    let [hero] = with_sprites(&mut frame, [("hero", [9, 5])]);
    (frame.level, frame.background) = (Some(plain_level(6)), Color::hex(0x406080));
    frame.ambient = Color::hex(0x808080);
    let at = Vec2::new(20.3, 14.6);
    frame.sorted.push(
        Instance::sprite(hero, at).moving_to(at + Vec2::ONE).with_rotation(0.5).with_tint(RED),
        64,
        0.0,
    );
    frame.world(0).circle(Vec2::new(9.0, 9.0), 3.5, Color::WHITE);
    frame.light(Vec2::splat(12.0), 20.0, Color::WHITE);
    frame
}

#[test]
fn each_camera_shows_in_its_area_what_it_would_show_alone() {
    let mut renderer = renderer(None);
    let views = [(4.0, 1.0), (20.0, 2.0), (30.0, 0.5), (14.25, 1.0)]
        .map(|(at, zoom)| View { zoom, ..View::still(Vec2::splat(at)) });
    let corners = [[0, 0], [32, 0], [0, 16], [32, 16]];
    for low_resolution in [false, true] {
        let mut frame = village([64, 32]);
        frame.screen.low_resolution = low_resolution;
        let viewport = |([x, y], view): ([i16; 2], View)| Viewport {
            area: area(x, y, 32, 16),
            view,
            zoom_step: 0.0,
        };
        frame.view = views[0];
        // The first covers all, so the others must clear their areas.
        frame.view_area = Some(area(-32, -16, 96, 48));
        frame.more_viewports.extend(corners.into_iter().zip(views).map(viewport).skip(1));
        let split = shoot(&mut renderer, &frame, 0.5, [128, 64]);
        for ([left, top], view) in corners.into_iter().zip(views).skip(1) {
            let mut frame = village([32, 16]);
            (frame.view, frame.screen.low_resolution) = (view, low_resolution);
            let alone = shoot(&mut renderer, &frame, 0.5, [64, 32]);
            for (x, y) in (0..32).flat_map(|y| (0..64).map(move |x| (x, y))) {
                assert_near(
                    &split,
                    [2 * left as u32 + x, 2 * top as u32 + y],
                    alone.get(x, y).unwrap(),
                );
            }
        }
    }
    renderer.finish().unwrap();
}

#[test]
fn a_low_resolution_keeps_to_the_arts_grid_and_scrolls_by_real_pixels() {
    const SCALE: u32 = 4;
    let (mut renderer, mut frame) = (renderer(None), village([32, 16]));
    frame.screen.low_resolution = true;
    let part =
        |pixels: &Pixels, left| Pixels::from_fn(110, 64, |x, y| pixels.get(left + x, y).unwrap());
    frame.view = View::still(Vec2::new(16.0, 12.0));
    let first = shoot(&mut renderer, &frame, 0.3, [32 * SCALE, 16 * SCALE]);
    assert!(
        first
            == Pixels::from_fn(128, 64, |x, y| first
                .get(x / SCALE * SCALE, y / SCALE * SCALE)
                .unwrap())
    );
    for step in 1..=2 * SCALE {
        frame.view = View::still(Vec2::new(16.0 + step as f32 / SCALE as f32, 12.0));
        let moved = shoot(&mut renderer, &frame, 0.3, [32 * SCALE, 16 * SCALE]);
        let expected = part(&first, step);
        (0..64).for_each(|y| {
            (0..110).for_each(|x| assert_near(&moved, [x, y], expected.get(x, y).unwrap()))
        });
    }
    renderer.finish().unwrap();
}

#[test]
fn a_wall_shades_what_is_behind_it_from_each_light_but_not_itself() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::DOWN * 100.0, [64, 32]));
    (frame.background, frame.ambient, frame.has_shadows) = (Color::WHITE, Color::BLACK, true);
    let blue = Color::hex(0x0000ff);
    frame.light(Vec2::new(8.0, 116.0), 9000.0, RED);
    frame.light(Vec2::new(56.0, 116.0), 9000.0, blue);
    // The second holds a light, and the third is next to one and very long.
    frame.occluders.extend([area(28, 112, 8, 8), area(54, 114, 4, 4)].map(Occluder::Box));
    frame.occluders.push(Occluder::Side([Vec2::new(7.5, 5000.0), Vec2::new(7.5, -5000.0)]));
    let pixels = shoot(&mut renderer, &frame, 0.0, [64, 32]);
    let both = Color::hex(0xff00ff);
    for (place, color) in [
        ([32, 16], both),
        ([44, 16], blue),
        ([20, 16], RED),
        ([44, 2], both),
        ([3, 16], Color::BLACK),
        ([3, 0], Color::BLACK),
    ] {
        assert_near(&pixels, place, color);
    }
    renderer.finish().unwrap();
}
