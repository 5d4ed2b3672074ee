//! Screen effects.

use crate::{RED, assert_near, frame_at, renderer, shoot, with_sprites};
use miniflow_core::frame::{Frame, Material, Plane};
use miniflow_core::{Bounds, Color, Vec2};
use miniflow_vk::Pixels;

const SIZE: [u32; 2] = [64, 32];
const GRAY_OF_RED: Color = Color::hex(0x4c4c4c);

fn scene(background: Color, effects: &[Material]) -> Frame {
    let mut frame = frame_at(Vec2::ZERO, SIZE);
    frame.background = background;
    effects.iter().for_each(|effect| frame.effect(effect));
    assert_eq!(frame.materials.errors, []);
    frame
}

#[test]
fn effects_chain_in_order_and_cover_the_gui_only_when_asked() {
    let mut renderer = renderer(None);
    let reddening = Material::new("vignette").with("color", RED).with("strength", 1.0);
    let gray = Material::new("grayscale");
    let chains = [([&gray, &reddening], RED), ([&reddening, &gray], GRAY_OF_RED)];
    for (chain, corner) in chains {
        let mut frame = scene(Color::WHITE, &chain.map(Material::clone));
        let square = |x| Bounds::from_corner(Vec2::new(x, 10.0), Vec2::splat(4.0));
        frame.gui().rect(square(20.0), RED);
        frame.plane(Plane::Tools).rect(square(30.0), RED);
        for gui in [RED, GRAY_OF_RED] {
            // The window has bars at its sides.
            let pixels = shoot(&mut renderer, &frame, 0.0, [140, 64]);
            for (place, color) in [
                ([6, 0], corner),
                ([5, 0], Color::BLACK),
                ([70, 32], Color::WHITE),
                ([48, 22], gui),
                ([68, 22], RED),
            ] {
                assert_near(&pixels, place, color);
            }
            frame.effect_over_gui(&gray);
            frame.effect_over_gui(&reddening.clone().with("color", corner));
            frame.effect_over_gui(&gray.clone().with("strength", 0.0));
        }
    }
    renderer.finish().unwrap();
}

#[test]
fn a_palette_takes_the_nearest_colour() {
    let mut renderer = renderer(None);
    let mut frame = scene(Color::hex(0xc03020), &[]);
    with_sprites(&mut frame, [("colors", [2, 2])]);
    let colors = [Color::BLACK, Color::WHITE, RED, Color::hex(0x0000ff)];
    renderer
        .upload(
            &frame.sprites.images()[0],
            &Pixels::from_fn(2, 2, |x, y| colors[(2 * y + x) as usize]),
        )
        .unwrap();
    frame.effect(&Material::new("palette").with("colors", "colors"));
    assert!(shoot(&mut renderer, &frame, 0.0, SIZE) == Pixels::from_fn(64, 32, |_, _| RED));
    let plain = scene(Color::WHITE, &[Material::new("palette")]);
    assert_near(&shoot(&mut renderer, &plain, 0.0, SIZE), [3, 3], Color::hex(0xcced99));
    renderer.finish().unwrap();
}

#[test]
fn only_what_is_bright_blooms_and_a_tube_has_lines_and_dark_corners() {
    let mut renderer = renderer(None);
    let dim = Color::hex(0x404040);
    let mut frame = scene(dim, &[Material::new("bloom").with("radius", 30.0)]);
    frame.world(0).rect(Bounds::from_corner(Vec2::splat(8.0), Vec2::splat(16.0)), RED);
    let pixels = shoot(&mut renderer, &frame, 0.0, [640, 320]);
    let beside = pixels.get(245, 160).unwrap();
    assert!(beside.r > 0x80 && beside.g == dim.g, "{beside}");
    assert_near(&pixels, [400, 160], dim);

    let pixels = shoot(&mut renderer, &scene(dim, &[Material::new("crt")]), 0.0, [256, 128]);
    let [gap, line] = [64, 65].map(|y| pixels.get(128, y).unwrap().g);
    assert!(gap + 10 < line, "{gap} {line}");
    assert_near(&pixels, [0, 0], Color::BLACK);
    renderer.finish().unwrap();
}

#[test]
fn a_wipe_goes_from_the_last_scene_to_this_one() {
    let mut renderer = renderer(None);
    let wipe = [
        Material::new("grayscale").with("strength", 0.0),
        Material::new("wipe").with("seconds", 2.0),
    ];
    let blue = Color::hex(0x0000ff);
    for (number, seconds, color, expected) in [
        (0, 1.0, RED, [RED, Color::BLACK]),
        (0, 2.0, RED, [RED, RED]),
        (1, 0.0, blue, [RED, RED]),
        (1, 1.0, blue, [blue, RED]),
        (1, 2.0, blue, [blue, blue]),
        (2, 1.0, Color::WHITE, [Color::WHITE, blue]),
    ] {
        let mut frame = scene(color, &wipe);
        (frame.scene_number, frame.scene_seconds) = (number, seconds);
        let pixels = shoot(&mut renderer, &frame, 0.0, SIZE);
        assert_near(&pixels, [28, 5], expected[0]);
        assert_near(&pixels, [36, 5], expected[1]);
    }
    let before = renderer.stats().memory;
    shoot(&mut renderer, &scene(RED, &[]), 0.0, SIZE);
    assert_eq!(before - renderer.stats().memory, 3 * 64 * 32 * 4);
    renderer.finish().unwrap();
}
