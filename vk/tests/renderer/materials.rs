//! The default material, a game's own shaders, and smoothing.

use crate::{RED, assert_near, coded, frame_at, plain_level, renderer, shoot, with_sprites};
use miniflow_core::frame::{CompiledShader, Filter, Frame, Instance, Material, Shaders};
use miniflow_core::{Bounds, Color, Vec2};
use miniflow_vk::Pixels;
use std::sync::Arc;

const SIZE: [u32; 2] = [16, 16];
const GREEN: Color = Color::hex(0x00ff00);

fn give_shader(frame: &mut Frame, name: &str, source: &str) {
    let bytes = miniflow_shader::compile(source.as_bytes()).unwrap();
    let mut shaders = Shaders::clone(&frame.shaders);
    shaders.add(name, CompiledShader::from_bytes(&bytes).unwrap());
    frame.shaders = Arc::new(shaders);
}

#[test]
fn a_sprite_flashes_and_has_an_outline_a_palette_and_holes() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, SIZE));
    let [hero, _] = with_sprites(&mut frame, [("hero", [8, 8]), ("teams", [2, 3])]);
    let teams = [coded(1, 2), coded(3, 3), RED, RED, GREEN, Color::WHITE];
    let teams = Pixels::from_fn(2, 3, |x, y| teams[(2 * y + x) as usize]);
    renderer.upload(&frame.sprites.images()[1], &teams).unwrap();
    let mut show = |material: Material| {
        frame.clear();
        frame.world(0).with_material(&material).sprite(hero, Vec2::splat(8.0));
        assert_eq!(frame.materials.errors, []);
        shoot(&mut renderer, &frame, 0.0, SIZE)
    };
    let is_inside = |at: u32| (4..12).contains(&at);
    let expect = |inside: &dyn Fn(u32, u32) -> Color| {
        Pixels::from_fn(16, 16, |x, y| {
            if is_inside(x) && is_inside(y) { inside(x - 4, y - 4) } else { Color::BLACK }
        })
    };
    assert!(show(Material::default()) == expect(&coded));
    assert!(show(Material::default().flash(Color::WHITE)) == expect(&|_, _| Color::WHITE));
    assert_near(
        &show(Material::default().flash(RED.with_alpha(0.5))),
        [4, 4],
        coded(0, 0).lerp(RED, 0.5),
    );

    let outlined = show(Material::default().outline(RED, 1.0));
    for (place, color) in [
        ([3, 4], RED),
        ([11, 12], RED),
        ([3, 3], Color::BLACK),
        ([2, 4], Color::BLACK),
        ([4, 4], coded(0, 0)),
    ] {
        assert_near(&outlined, place, color);
    }
    assert_near(&show(Material::default().outline(RED, 3.0)), [1, 8], RED);

    let swapped = show(Material::default().palette("teams", 2));
    for (place, color) in [([5, 6], GREEN), ([6, 6], coded(2, 2)), ([7, 7], Color::WHITE)] {
        assert_near(&swapped, place, color);
    }

    let left = |pixels: Pixels| pixels.rgba.chunks(4).filter(|pixel| pixel[2] > 0).count();
    let [all, half, none] =
        [0.0, 0.5, 1.0].map(|share| left(show(Material::default().dissolve(share))));
    assert!(all == 64 && (20..44).contains(&half) && none == 0, "{half}");
    renderer.finish().unwrap();
}

#[test]
fn materials_of_one_shader_share_a_draw() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, SIZE));
    let [dot] = with_sprites(&mut frame, [("dot", [1, 1])]);
    // So many that the table of materials has several rows.
    for number in 0..2560 {
        let material = Material::default().flash(Color::rgba(number as u8, 0, 0, 255));
        let at = Vec2::new((number % 16) as f32, (number / 16 % 16) as f32) + Vec2::HALF;
        frame.world(0).with_material(&material).sprite(dot, at);
    }
    let expected = Pixels::from_fn(16, 16, |x, y| Color::rgba((16 * y + x) as u8, 0, 0, 255));
    assert!(shoot(&mut renderer, &frame, 0.0, SIZE) == expected && renderer.stats().draws == 1);
    renderer.finish().unwrap();
}

const PROBE: &str = "
    var<private> blue = 0.2;
    var<private> shift: vec2f;
    var<private> extra = vec4f();
    var<private> other: Picture;
    fn shade(pixel: Pixel) -> vec4f {
        if picture_size(other).x > 0.0 { return sample_picture(other, pixel.uv + 1.0); }
        return vec4f((floor(pixel.position) + shift) / 255.0, blue + pixel.time, sample(pixel.uv).a) + extra;
    }";

#[test]
fn one_shader_serves_sprites_shapes_layers_and_the_screen_and_can_be_replaced() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::splat(10.0), SIZE));
    let [hero, _] = with_sprites(&mut frame, [("hero", [4, 4]), ("other", [16, 16])]);
    give_shader(&mut frame, "probe", PROBE);
    (frame.level, frame.time) = (Some(plain_level(3)), 0.2);
    let probe = Material::new("probe");
    let layer = frame.add_material(&probe.clone().with("blue", 0.8));
    frame.layer_materials.push((0, layer));
    frame.world(0).with_material(&probe).sprite(hero, Vec2::splat(12.0));
    let shifted =
        probe.clone().with("shift", Vec2::new(100.0, 0.0)).with("extra", GREEN.with_alpha(0.0));
    frame.world(0).with_material(&shifted).circle(Vec2::splat(20.0), 3.0, Color::WHITE);
    let pixels = shoot(&mut renderer, &frame, 0.0, SIZE);
    assert_near(&pixels, [1, 2], Color::rgba(11, 12, 102, 255));
    assert_near(&pixels, [10, 9], Color::rgba(120, 255, 102, 255));
    assert_near(&pixels, [12, 1], Color::rgba(22, 11, 255, 255));
    assert_near(&pixels, [15, 1], Color::BLACK);

    frame.effect(&probe.with("other", "other"));
    assert!(shoot(&mut renderer, &frame, 0.0, SIZE) == Pixels::from_fn(16, 16, coded));

    frame.clear();
    frame.shaders = Arc::default();
    give_shader(
        &mut frame,
        "probe",
        "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }",
    );
    frame
        .gui()
        .with_material(&Material::new("probe"))
        .rect(Bounds::new(Vec2::ZERO, Vec2::ONE), GREEN);
    assert_near(&shoot(&mut renderer, &frame, 0.0, SIZE), [0, 0], RED);
    renderer.finish().unwrap();
}

#[test]
fn smoothing_blends_a_pictures_texels_and_never_its_neighbours() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [2, 1]));
    let [pair] = with_sprites(&mut frame, [("pair", [2, 1])]);
    let image = Pixels::from_fn(2, 1, |x, _| [RED, GREEN][x as usize]);
    renderer.upload(&frame.sprites.images()[0], &image).unwrap();
    frame.screen.filter = Filter::Smooth;
    frame.sorted.push(Instance::sprite(pair, Vec2::new(1.0, 0.5)), 0, 0.0);
    let pixels = shoot(&mut renderer, &frame, 0.0, [8, 4]);
    for (x, share) in [(0, 0.0), (2, 0.125), (4, 0.625), (7, 1.0)] {
        assert_near(&pixels, [x, 0], RED.lerp(GREEN, share));
    }
    frame.clear();
    (frame.level, frame.view.from) = (Some(plain_level(3)), Vec2::new(8.0, 4.0));
    // The tile's last and first columns meet in the middle.
    let pixels = shoot(&mut renderer, &frame, 0.0, [8, 4]);
    assert_eq!([3, 4].map(|x| pixels.get(x, 0).unwrap().r), [15, 8]);
    renderer.finish().unwrap();
}
