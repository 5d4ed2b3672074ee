//! Many sprites with few looks, which have a shader of their own.

use crate::{frame_at, plain_level, renderer, shoot};
use miniflow_core::{
    Color, Rng, Vec2,
    frame::{Blend, Frame, Instance, View},
    sprite::Sprites,
};
use std::{f32::consts::FRAC_PI_2, sync::Arc};

/// The same sprites twice: sharing so many looks, and each with a look of its own.
fn scene(count: usize, looks: usize) -> [Frame; 2] {
    let (mut rng, mut sprites) = (Rng::new(1), Sprites::default());
    sprites.add_image("a", "a.png", [5, 7]).unwrap();
    sprites.add_image("b", "b.png", [8, 2]).unwrap();
    let pictures = ["a", "b"].map(|name| sprites.picture(sprites.find(name).unwrap(), 0));
    let mut frames = [(); 2].map(|()| frame_at(Vec2::ZERO, [96, 64]));
    let sprites = Arc::new(sprites);
    for frame in &mut frames {
        (frame.sprites, frame.level) = (sprites.clone(), Some(plain_level(4)));
        frame.view = View { to: frame.view.from + Vec2::new(1.5, -0.75), ..frame.view };
    }
    for number in 0..looks {
        let look = Instance::sprite(pictures[number % 2], Vec2::ZERO)
            .scaled([Vec2::ONE, Vec2::ONE, Vec2::new(1.5, -2.0)][number % 3])
            .with_rotation(FRAC_PI_2 * [0.0, 1.0, 2.0, 3.0, 0.0, 2.4, -0.3][number % 7])
            .with_origin(Vec2::new(rng.range(-1..3) as f32, rng.range(-1..3) as f32) * 0.5)
            .with_tint(Color::rgba(255, rng.range(0..=255), 200, rng.range(128..=255)))
            .with_blend(if number % 5 == 0 { Blend::Add } else { Blend::Normal })
            .flipped(rng.chance(0.5), rng.chance(0.5));
        let mut place = |turn: usize| {
            let from = Vec2::new(rng.range(0.0..96.0), rng.range(0.0..64.0));
            [from, from + rng.direction() * (turn % 2) as f32]
        };
        let ends: Vec<_> = (0..count / looks).map(&mut place).collect();
        let z = 200 - number as i16;
        frames[0].sorted.push_alike(look, z, &ends);
        ends.iter().for_each(|ends| frames[1].sorted.push_alike(look, z, &[*ends]));
    }
    for frame in &mut frames {
        // It parts the crowd after an odd number of sprites.
        frame.world(198).draw(Instance::rect(Vec2::splat(30.0), Vec2::splat(20.0)));
    }
    frames
}

#[test]
fn a_crowd_is_drawn_as_its_sprites_would_be_one_by_one() {
    let mut renderer = renderer(None);
    for (count, looks) in [(300, 1), (420, 60), (600, 200), (603, 201)] {
        let frames = scene(count, looks);
        for (share, size) in [(0.0, [96, 64]), (0.4, [288, 192])] {
            let [crowd, single] = frames.each_ref().map(|it| shoot(&mut renderer, it, share, size));
            let pixels = crowd.rgba.chunks(4).zip(single.rgba.chunks(4));
            // The GPU's sine is not the processor's, which moves a few edges of turned sprites.
            let differing = pixels.filter(|(a, b)| a != b).count();
            assert!(differing <= usize::from(looks > 1) * 20, "{differing} with {looks} looks");
            assert_eq!(renderer.stats().instances, count + 1);
        }
    }
    renderer.finish().unwrap();
}
