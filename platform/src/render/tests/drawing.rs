//! Each kind of drawing that a game can ask for.

use super::*;
use miniflow_core::{
    frame::{Blend, Emitter, Instance, Paint, Plane, UNLIT_Z},
    json,
    sprite::{Picture, Sprites},
};
use std::f32::consts::PI;

const RED: Color = Color::hex(0xe04040);
const GREEN: Color = Color::hex(0x40c060);
const GOLD: Color = Color::hex(0xffc040);

/// A frame of 96 × 48 in which the world and the screen coincide.
fn stage() -> Frame {
    let trimmed = r#"{"frames": [{"frame": {"x": 21, "y": 1, "w": 8, "h": 8},
        "spriteSourceSize": {"x": 1, "y": 2, "w": 8, "h": 8}, "sourceSize": {"w": 12, "h": 16}}]}"#;
    let mut sprites = Sprites::default();
    sprites.add_image("tree", "tree.png", [12, 20]).unwrap();
    sprites.add_image("absent", "absent.png", [8, 8]).unwrap();
    sprites.add_aseprite("trimmed", "letters.png", &json::parse(trimmed).unwrap()).unwrap();
    let mut frame = Frame::default();
    (frame.screen, frame.view) = (Screen::new(96, 48), View::still(at(48, 24)));
    (frame.sprites, frame.background) = (Arc::new(sprites), Color::hex(0x506070));
    frame
}

fn named(frame: &Frame, name: &str) -> Picture {
    frame.sprites.picture(frame.sprites.find(name).unwrap(), 0)
}

fn at(x: i16, y: i16) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn area(x: i16, y: i16, width: i16, height: i16) -> Bounds {
    Bounds::from_corner(at(x, y), at(width, height))
}

#[test]
fn sprites_flip_turn_scale_tint_and_blend() {
    let mut frame = stage();
    let [tree, trimmed, absent] = ["tree", "trimmed", "absent"].map(|name| named(&frame, name));
    let tree = |x, y| Instance::sprite(tree, at(x, y));
    let mut canvas = frame.world(64);
    for instance in [
        tree(8, 12),
        tree(22, 12).flipped(true, false),
        tree(36, 12).flipped(false, true).with_tint(GOLD),
        tree(44, 2).with_origin(Vec2::ZERO).scaled(Vec2::new(2.0, 0.5)),
        tree(56, 20).with_rotation(PI / 2.0).with_tint(Color::WHITE.with_alpha(0.5)),
        tree(82, 13).with_rotation(-PI / 6.0),
        tree(8, 36).with_blend(Blend::Add),
        tree(22, 36).with_blend(Blend::Multiply),
    ] {
        canvas.draw(instance);
    }
    for (x, flip) in [(38, false), (52, true)] {
        canvas.rect(area(x - 6, 28, 12, 16), Color::BLACK);
        canvas.draw(Instance::sprite(trimmed, at(x, 36)).flipped(flip, flip));
    }
    canvas.sprite(absent, at(66, 36));
    canvas.sprite(Picture::PLACEHOLDER, at(84, 38));
    check(&frame, [192, 96], "sprites", 12);
}

#[test]
fn shapes_have_fills_and_outlines() {
    let mut frame = stage();
    let mut canvas = frame.world(64);
    let both = Paint::fill(RED).with_outline(Color::WHITE.with_alpha(0.6), 2.0);
    for (x, paint) in [(2, GREEN.into()), (20, Paint::outline(GOLD, 1.0)), (38, both)] {
        canvas.rect(area(x, 2, 16, 10), paint);
        canvas.circle(at(x + 8, 21), 7.0, paint);
        let mut corners = [at(x, 36), at(x + 8, 30), at(x + 16, 36), at(x + 13, 46), at(x + 3, 46)];
        if x == 20 {
            corners.reverse();
        }
        canvas.polygon(&corners, paint);
    }
    canvas.line(at(58, 3), at(92, 3), 2.0, GOLD);
    canvas.line(at(92, 8), at(58, 22), 1.0, Color::WHITE);
    canvas.draw(Instance::ellipse(at(76, 34), at(32, 12)).with_rotation(0.4).outlined(2.0));
    // Vulkan promises corners only to a sixteenth of a pixel, which shades all of the turned
    // ellipse's soft edge differently: by up to 7/255 on SwiftShader.
    check(&frame, [192, 96], "shapes", 100);
}

#[test]
fn distance_overlays_gui_and_bars_come_in_order() {
    let mut frame = stage();
    let tree = named(&frame, "tree");
    frame.plane(Plane::GuiText).rect(area(60, 16, 34, 2), Color::WHITE);
    frame.gui().nine_slice(tree, area(50, 4, 40, 18), 3, Color::WHITE);
    frame.gui().clipped(area(54, 26, 30, 12)).circle(at(70, 38), 16.0, GOLD);
    frame.overlay(Color::BLACK.with_alpha(0.25));
    frame.overlay_with(Color::hex(0xffffc0), Blend::Multiply);
    frame.overlay_with(Color::hex(0x200000), Blend::Add);
    frame.view.zoom = 2.0;
    for (z, x, color) in [(0, 36, GOLD), (100, 20, RED), (64, 28, GREEN)] {
        frame.world(z).rect(area(x, x / 2 + 4, 14, 8), color);
    }
    check(&frame, [210, 110], "planes", 12);
}

#[test]
fn lights_add_to_the_ambient_colour() {
    let mut frame = stage();
    let tree = named(&frame, "tree");
    (frame.background, frame.ambient) = (Color::hex(0xc0c0c0), Color::hex(0x202840));
    (0..6).for_each(|number| frame.world(64).sprite(tree, at(8 + 16 * number, 24)));
    frame.light(at(26, 24), 26.0, GOLD);
    frame.light(at(50, 12), 20.0, Color::hex(0x4080ff));
    frame.world(UNLIT_Z).rect(area(78, 38, 12, 6), RED);
    frame.gui().rect(area(78, 4, 12, 6), GREEN);
    check(&frame, [210, 110], "lights", 0);
}

#[test]
fn particles_burst_and_stream() {
    let mut frame = stage();
    let sparks = Emitter::BURST.count(40).drag(3.0).color([GOLD, RED]).blend(Blend::Add);
    let fountain = Emitter::BURST
        .continuous(true)
        .life(1.5)
        .direction(-PI / 2.0)
        .spread(0.8)
        .speed([50.0, 70.0])
        .gravity(Vec2::DOWN * 80.0)
        .picture(named(&frame, "tree"))
        .size([0.25, 0.25])
        .spin(3.0);
    frame.world(64).particles(&sparks, at(24, 24), 1, 0.24);
    frame.world(64).particles(&fountain, at(70, 44), 2, 10.0);
    check(&frame, [192, 96], "particles", 60);
}
