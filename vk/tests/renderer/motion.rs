//! What moves between ticks: sprites and the camera.

use crate::{RED, coded, frame_at, plain_level, renderer, shoot, with_sprites};
use miniflow_core::{
    Color, Rng, Vec2,
    frame::{Camera, Instance, Scaling},
};
use miniflow_vk::Pixels;
use std::f32::consts::FRAC_PI_2;

/// The pixels that have no blue, which only something tinted red leaves.
fn red_pixels(pixels: &Pixels) -> Vec<(usize, u8)> {
    let all = pixels.rgba.as_chunks::<4>().0.iter().enumerate();
    all.filter(|(_, pixel)| pixel[2] == 0).map(|(index, pixel)| (index, pixel[0])).collect()
}

#[test]
fn an_instance_goes_from_one_position_to_the_other() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [16, 1]));
    frame.background = Color::WHITE;
    let dot = Instance::rect(Vec2::new(2.5, 0.5), Vec2::ONE).with_tint(RED);
    frame.world(0).draw(dot.moving_to(Vec2::new(10.5, 0.5)));
    for (share, x) in [(0.0, 2), (0.25, 4), (1.0, 10), (7.0, 10), (-1.0, 2), (f32::NAN, 2)] {
        assert_eq!(red_pixels(&shoot(&mut renderer, &frame, share, [16, 1])), [(x, 255)]);
    }
    renderer.finish().unwrap();
}

#[test]
fn the_followed_sprite_holds_still_at_any_frame_rate() {
    const TICK_RATE: f32 = 50.0;
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [24, 16]));
    frame.level = Some(plain_level(160));
    frame.screen.scaling = Scaling::Fit;
    // An odd size puts its edges on halves of pixels, where rounding is least sure.
    let [hero] = with_sprites(&mut frame, [("hero", [5, 7])]);
    let camera = Camera::new(frame.screen);
    let place = |tick: f32| Vec2::new(1000.3, 900.9) + Vec2::new(1.0, -1.0) * (tick * 0.905_097);
    for (rate, size) in [(60.0, [24, 16]), (75.0, [72, 48]), (144.0, [96, 64]), (144.0, [60, 40])] {
        let mut seen = Vec::new();
        for number in 0..24 {
            let time = number as f32 * TICK_RATE / rate;
            let (from, to) = (place(time.floor()), place(time.floor() + 1.0));
            frame.clear();
            frame.view = camera.view(Some((from, to)));
            frame.world(64).draw(Instance::sprite(hero, from).moving_to(to).with_tint(RED));
            seen.push(shoot(&mut renderer, &frame, time.fract(), size));
        }
        assert!(red_pixels(&seen[0]).len() >= 35 && seen[0] != seen[23]);
        assert!(
            seen.iter().all(|it| red_pixels(it) == red_pixels(&seen[0])),
            "{rate} fps, {size:?}"
        );
    }
    renderer.finish().unwrap();
}

#[test]
fn no_camera_position_or_zoom_shows_a_seam() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [33, 20]));
    frame.level = Some(plain_level(160));
    frame.screen.scaling = Scaling::Fit;
    let mut rng = Rng::new(7);
    for number in 0..150 {
        // Eighths of a pixel hit every kind of tie.
        let mut coordinate = || {
            if number % 2 == 0 {
                rng.range(800..9000) as f32 / 8.0
            } else {
                rng.range(100.0..1100.0)
            }
        };
        frame.view.from = Vec2::new(coordinate(), coordinate());
        frame.view.to = frame.view.from + rng.direction();
        frame.view.zoom = [1.0, 1.0, 0.5, 1.37, 2.0][number % 5];
        let size =
            [[33, 20], [99, 60], [66, 40], [83, 50], [50, 30], [17, 10], [132, 80]][number % 7];
        let pixels = shoot(&mut renderer, &frame, rng.range(0..3) as f32 / 2.0, size);
        // The second tile's texels have reds from 8 to 15: no background, and no neighbour's.
        assert!(
            pixels
                .rgba
                .as_chunks::<4>()
                .0
                .iter()
                .all(|pixel| (8..16).contains(&pixel[0]) && pixel[1] < 8),
            "{:?}",
            frame.view
        );
    }
    renderer.finish().unwrap();
}

#[test]
fn a_resting_sprite_keeps_its_place_among_the_tiles() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [24, 16]));
    frame.level = Some(plain_level(8));
    let [stone] = with_sprites(&mut frame, [("stone", [2, 2])]);
    frame.world(64).draw(Instance::sprite(stone, Vec2::new(28.4, 27.7)).with_tint(RED));
    for step in 0..30 {
        frame.view.from = Vec2::new(26.0, 26.0) + Vec2::new(0.11, 0.07) * step as f32;
        let pixels = shoot(&mut renderer, &frame, 0.0, [48, 32]);
        let (corner, _) = red_pixels(&pixels)[0];
        // Its corner rounds to (27.5, 26.5) in the world, which is half way through a texel.
        let (x, y) = (corner as u32 % 48, corner as u32 / 48);
        assert_eq!(
            [pixels.get(x - 1, y - 1), pixels.get(x - 2, y - 2)],
            [Some(coded(11, 2)), Some(coded(10, 1))]
        );
    }
    renderer.finish().unwrap();
}

#[test]
fn rotation_scale_and_zoom_change_in_the_course_of_a_tick() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::splat(-16.0), [32, 32]));
    let bar = Instance::rect(Vec2::ZERO, Vec2::new(8.0, 2.0)).with_tint(RED);
    let mut show = |instance, zoom: [f32; 2], shares: [f32; 2]| {
        frame.clear();
        [frame.view.zoom, frame.zoom_step] = zoom;
        frame.exact_share = shares[0];
        frame.world(0).draw(instance);
        shoot(&mut renderer, &frame, shares[1], [32, 32])
    };
    let changing = bar.spinning(FRAC_PI_2).growing(Vec2::new(4.0, 0.0));
    for (exact, share) in [(0.0, 0.0), (0.0, 0.5), (0.0, 1.0), (1.0, 1.0), (1.0, 0.5)] {
        let phase = share - exact;
        let then = bar.with_rotation(FRAC_PI_2 * phase).scaled(Vec2::new(1.0 + 0.5 * phase, 1.0));
        let expected = show(then, [2.0 + phase, 0.0], [0.0; 2]);
        assert!(show(changing, [2.0, 1.0], [exact, share]) == expected, "{exact} {share}");
    }
    renderer.finish().unwrap();
}
