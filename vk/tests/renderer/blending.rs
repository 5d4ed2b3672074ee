//! Each blend mode against its formula.

use crate::{assert_near, frame_at, level, renderer, shoot};
use miniflow_core::frame::{Blend, Instance};
use miniflow_core::{Color, Vec2};

type Formula = fn(f32, f32) -> f32;

/// Each with its name in Tiled, and its result for what is behind and an opaque source.
const MODES: [(Blend, &str, Formula); 8] = [
    (Blend::Normal, "normal", |_, source| source),
    (Blend::Add, "add", |behind, source| behind + source),
    (Blend::Multiply, "multiply", |behind, source| behind * source),
    (Blend::Screen, "screen", |behind, source| 1.0 - (1.0 - behind) * (1.0 - source)),
    (Blend::Darken, "darken", f32::min),
    (Blend::Lighten, "lighten", f32::max),
    (Blend::Exclusion, "exclusion", |behind, source| behind + source - 2.0 * behind * source),
    (Blend::Subtract, "", |behind, source| behind - source),
];
const BEHIND: Color = Color::hex(0x40a0e0);

fn blended(formula: Formula, source: Color) -> Color {
    let share = |channel: u8| f32::from(channel) / 255.0;
    let channel = |behind: u8, front: u8| {
        let whole = formula(share(behind), share(front));
        ((share(behind) + (whole - share(behind)) * share(source.a)) * 255.0).round() as u8
    };
    Color::rgba(
        channel(BEHIND.r, source.r),
        channel(BEHIND.g, source.g),
        channel(BEHIND.b, source.b),
        255,
    )
}

#[test]
fn shapes_blend_by_each_formula() {
    let mut renderer = renderer(None);
    for (blend, _, formula) in MODES {
        // The least and the greatest are exact only for what is wholly opaque or transparent.
        let partly = if matches!(blend, Blend::Darken | Blend::Lighten) { 0 } else { 100 };
        for source in [255, partly, 0].map(|alpha| Color::rgba(0xc0, 0x30, 0x90, alpha)) {
            let mut frame = frame_at(Vec2::ZERO, [2, 2]);
            frame.background = BEHIND;
            frame.world(0).draw(
                Instance::rect(Vec2::ONE, Vec2::splat(2.0)).with_tint(source).with_blend(blend),
            );
            assert_near(
                &shoot(&mut renderer, &frame, 0.0, [2, 2]),
                [1, 1],
                blended(formula, source),
            );
        }
    }
    renderer.finish().unwrap();
}

#[test]
fn tile_layers_blend_likewise_and_show_over_nothing() {
    let mut renderer = renderer(None);
    for (_, name, formula) in MODES.into_iter().filter(|(_, name, _)| !name.is_empty()) {
        let size = r#""width": 1, "height": 1"#;
        let layer = format!(r#"{{"type": "tilelayer", {size}, "data": [1], "mode": "{name}"}}"#);
        let grid = r#""orientation": "orthogonal", "tilewidth": 128, "tileheight": 128"#;
        let mut frame = frame_at(Vec2::new(100.0, 50.0), [2, 2]);
        frame.level =
            Some(level(&format!(r#"{grid}, {size}, "layers": [{layer}]"#), 1, [128, 128]));
        let source = crate::coded(100, 50);
        for (background, expected) in [(BEHIND, blended(formula, source)), (Color::CLEAR, source)] {
            frame.background = background;
            assert_near(&shoot(&mut renderer, &frame, 0.0, [2, 2]), [0, 0], expected);
        }
    }
    renderer.finish().unwrap();
}
