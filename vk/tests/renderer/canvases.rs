//! Pictures that are drawn or computed.

use crate::{RED, assert_near, coded, frame_at, renderer, shoot, with_sprites};
use miniflow_core::frame::{Frame, Instance, add_canvas};
use miniflow_core::sprite::{Picture, Sprites};
use miniflow_core::{Bounds, Color, Vec2};
use miniflow_vk::Pixels;
use std::sync::Arc;

const SIZE: [u32; 2] = [16, 8];

fn with_canvas(frame: &mut Frame, name: &str, size: [u32; 2]) -> Picture {
    let mut sprites = Sprites::clone(&frame.sprites);
    add_canvas(&mut sprites, name, size).unwrap();
    frame.sprites = Arc::new(sprites);
    frame.sprites.picture(frame.sprites.find(name).unwrap(), 0)
}

fn from_corner(picture: Picture, x: f32) -> Instance {
    Instance::sprite(picture, Vec2::RIGHT * x).with_origin(Vec2::ZERO)
}

#[test]
fn a_canvas_is_a_sprite_and_is_drawn_again_only_when_it_must_be() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, SIZE));
    let [hero] = with_sprites(&mut frame, [("hero", [4, 4])]);
    let map = with_canvas(&mut frame, "map", [8, 8]);
    frame.background = Color::WHITE;
    frame.canvas(map).draw(from_corner(hero, 0.0));
    frame.world(0).draw(from_corner(map, 8.0).flipped(true, false));
    // Its sprite comes late.
    assert_near(&renderer.capture(&frame, 0.0, SIZE).unwrap(), [15, 1], Color::WHITE);
    assert_eq!(renderer.wanted(), frame.sprites.images()[..1]);
    for (draws, is_freed) in [(3, false), (1, false), (3, true)] {
        renderer.retain(|_, _| !is_freed);
        let pixels = shoot(&mut renderer, &frame, 0.0, SIZE);
        assert_eq!((pixels.get(15, 1), pixels.get(8, 1)), (Some(coded(0, 1)), Some(Color::WHITE)));
        assert_eq!(renderer.stats().draws, draws);
    }
    frame.canvas(map).rect(Bounds::new(Vec2::ZERO, Vec2::splat(8.0)), RED.with_alpha(0.5));
    assert_near(&shoot(&mut renderer, &frame, 0.0, SIZE), [8, 1], Color::WHITE.lerp(RED, 0.5));

    frame.clear();
    frame.world(0).draw(from_corner(map, 8.0));
    assert_near(&shoot(&mut renderer, &frame, 0.0, SIZE), [8, 1], Color::WHITE);
    renderer.finish().unwrap();
}

#[test]
fn computed_pixels_lie_under_drawings_on_a_canvas_larger_than_a_page() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, SIZE));
    let wide = with_canvas(&mut frame, "wide", [1100, 8]);
    let copy = with_canvas(&mut frame, "copy", SIZE);
    for shift in [0, 7] {
        frame.clear();
        let place = frame.canvas_place(wide);
        frame.canvases[place].pixels =
            Some(Pixels::from_fn(1030, 20, |x, y| coded(x + shift, y)).into());
        frame.canvas(wide).rect(Bounds::from_corner(Vec2::RIGHT * 1024.0, Vec2::ONE), RED);
        frame.canvas(copy).draw(from_corner(wide, -1016.0));
        frame.gui().draw(from_corner(copy, 0.0));
        let expected = Pixels::from_fn(16, 8, |x, y| match (x, y) {
            (8, 0) => RED,
            (14.., _) => Color::BLACK,
            _ => coded(1016 + x + shift, y),
        });
        assert!(shoot(&mut renderer, &frame, 0.0, SIZE) == expected);
    }
    renderer.finish().unwrap();
}
