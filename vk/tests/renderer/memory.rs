//! Images and glyphs coming and going, the budget, and the number of draws.

use crate::{coded, coded_image, frame_at, renderer, shoot};
use miniflow_core::{
    Bounds, Color, Rng, Vec2,
    frame::{Frame, Instance},
    sprite::Sprites,
};
use miniflow_vk::{GlyphBitmap, Pixels};
use std::{sync::Arc, time::Duration};

const MIB: u64 = 1 << 20;
const SIZE: [u32; 2] = [32, 8];

/// A frame with a catalogue of images of these sizes, named by their numbers.
fn catalogue(sizes: impl IntoIterator<Item = [u32; 2]>) -> Frame {
    let (mut frame, mut sprites) = (frame_at(Vec2::ZERO, SIZE), Sprites::default());
    for (number, size) in sizes.into_iter().enumerate() {
        sprites.add_image(&number.to_string(), &format!("{number}.png"), size).unwrap();
    }
    frame.sprites = Arc::new(sprites);
    frame
}

fn sprite(frame: &Frame, number: usize, corner: Vec2) -> Instance {
    let picture = frame.sprites.picture(frame.sprites.find(&number.to_string()).unwrap(), 0);
    Instance::sprite(picture, corner).with_origin(Vec2::ZERO)
}

/// Shows these images and no others, each 8 pixels to the right of the last.
fn show(frame: &mut Frame, numbers: &[usize]) {
    frame.clear();
    for (place, &number) in numbers.iter().enumerate() {
        let instance = sprite(frame, number, Vec2::RIGHT * (8 * place) as f32);
        frame.world(0).draw(instance);
    }
}

#[test]
fn an_image_is_wanted_shown_replaced_freed_and_missed() {
    let (mut renderer, mut frame) = (renderer(None), catalogue([[16, 16], [4, 4]]));
    let images = frame.sprites.images().to_vec();
    show(&mut frame, &[0]);
    let corner = |renderer: &mut miniflow_vk::Renderer| {
        renderer.capture(&frame, 0.0, SIZE).unwrap().get(1, 2).unwrap()
    };
    assert_eq!((corner(&mut renderer), renderer.wanted()), (Color::BLACK, images[..1].to_vec()));
    renderer.upload(&images[0], &Pixels::from_fn(16, 16, |_, _| Color::WHITE)).unwrap();
    images.iter().for_each(|image| renderer.upload(image, &coded_image(image)).unwrap());
    assert_eq!((corner(&mut renderer), renderer.wanted()), (coded(1, 2), Vec::new()));
    renderer.retain(|_, idle| idle == Duration::ZERO);
    assert_eq!([&images[0], &images[1]].map(|image| renderer.holds(image)), [true, false]);
    // A file that has shrunk since its size was read shows as far as it goes.
    renderer.upload(&images[0], &Pixels::from_fn(2, 2, coded)).unwrap();
    assert_eq!(corner(&mut renderer), Color::BLACK);
    renderer.mark_missing(&images[0]);
    assert_eq!((corner(&mut renderer), renderer.wanted()), (Color::hex(0xff00ff), Vec::new()));
    renderer.free(&images[0]);
    assert_eq!((corner(&mut renderer), renderer.wanted().len()), (Color::BLACK, 1));
    assert!(
        renderer.upload(&images[0], &Pixels { width: 9, height: 9, rgba: vec![0; 4] }).is_err()
    );
    assert!(renderer.capture(&frame, 0.0, [0, 1 << 20]).is_err());
    renderer.finish().unwrap();
}

#[test]
fn a_nine_slice_shows_nothing_until_its_image_is_there() {
    let (mut renderer, mut frame) = (renderer(None), catalogue([[16, 16]]));
    let image = frame.sprites.images()[0].clone();
    let picture = frame.sprites.picture(frame.sprites.find("0").unwrap(), 0);
    let area = Bounds { min: Vec2::ZERO, max: Vec2::new(32.0, 8.0) };
    frame.gui().nine_slice(picture, area, 2, Color::WHITE);
    assert_eq!(renderer.capture(&frame, 0.0, SIZE).unwrap().get(9, 4), Some(Color::BLACK));
    renderer.upload(&image, &Pixels::from_fn(16, 16, |_, _| Color::WHITE)).unwrap();
    assert_eq!(renderer.capture(&frame, 0.0, SIZE).unwrap().get(9, 4), Some(Color::WHITE));
}

#[test]
fn an_image_wider_than_any_texture_draws() {
    let (mut renderer, mut frame) = (renderer(None), catalogue([[40_000, 8]]));
    for left in [0, 1010, 32_760, 39_968] {
        frame.clear();
        let instance = sprite(&frame, 0, Vec2::LEFT * left as f32);
        frame.world(0).draw(instance);
        assert!(
            shoot(&mut renderer, &frame, 0.0, SIZE)
                == Pixels::from_fn(32, 8, |x, y| coded(left + x, y))
        );
    }
    renderer.finish().unwrap();
}

#[test]
fn images_come_and_go_within_the_budget() {
    let mut rng = Rng::new(5);
    let sizes: Vec<[u32; 2]> = (0..24).map(|_| [rng.range(8..230), rng.range(8..230)]).collect();
    let (mut renderer, mut frame) = (renderer(Some(MIB)), catalogue(sizes));
    let expected = Pixels::from_fn(24, 8, |x, y| coded(x % 8, y));
    frame.screen.width = 24;
    frame.view.from.x = 12.0;
    let files: Vec<Pixels> = frame.sprites.images().iter().map(coded_image).collect();
    for _ in 0..60 {
        show(&mut frame, &[(); 3].map(|()| rng.range(0..24)));
        // The second round brings back what the first had to move.
        for _ in 0..2 {
            for image in renderer.needs(&frame, 0.0, [24, 8]).unwrap() {
                let number = frame.sprites.images().iter().position(|it| *it == image).unwrap();
                renderer.upload(&image, &files[number]).unwrap();
            }
        }
        assert!(renderer.capture(&frame, 0.0, [24, 8]).unwrap() == expected);
        assert!(renderer.stats().memory <= MIB);
    }
    renderer.retain(|_, _| false);
    frame.clear();
    renderer.draw(&frame, 0.0, SIZE).unwrap();
    assert!(renderer.stats().images == 0 && renderer.stats().memory < MIB / 3);
    renderer.finish().unwrap();
}

#[test]
fn a_frame_beyond_the_budget_says_how_much_it_needs() {
    let mut frame = catalogue([[500, 500], [500, 500]]);
    show(&mut frame, &[0, 1]);
    let pixels = coded_image(&frame.sprites.images()[0]);
    let load = |budget| {
        let mut renderer = renderer(Some(budget));
        let loaded = renderer
            .needs(&frame, 0.0, SIZE)?
            .iter()
            .try_for_each(|it| renderer.upload(it, &pixels));
        renderer.finish().and(loaded)
    };
    let message =
        "one frame needs 3 MiB of GPU memory, but the budget is 1 MiB; raise --gpu-budget";
    assert_eq!(load(MIB).unwrap_err().message(), message);
    assert_eq!(load(3 * MIB), Ok(()));
    assert!(load(0).unwrap_err().message().starts_with("one frame needs 3 MiB"));
}

#[test]
fn loading_ahead_never_pushes_out_what_is_in_sight() {
    let (mut renderer, mut frame) = (renderer(Some(MIB)), catalogue([[200, 200], [500, 500]]));
    show(&mut frame, &[0]);
    let (before, ahead) = (shoot(&mut renderer, &frame, 0.0, SIZE), &frame.sprites.images()[1]);
    renderer.upload(ahead, &coded_image(ahead)).unwrap();
    assert!(!renderer.holds(ahead) && renderer.capture(&frame, 0.0, SIZE).unwrap() == before);
    renderer.finish().unwrap();
}

#[test]
fn sprites_of_many_images_take_one_draw_and_shapes_among_them_few_more() {
    let (mut renderer, mut frame) = (renderer(None), catalogue([[2, 2]; 10]));
    let sprites: Vec<_> = (0..6400).map(|number| sprite(&frame, number % 10, Vec2::ZERO)).collect();
    sprites.into_iter().for_each(|sprite| frame.sorted.push(sprite, 64, 0.0));
    shoot(&mut renderer, &frame, 0.0, SIZE);
    assert_eq!((renderer.stats().draws, renderer.stats().instances), (1, 6400));
    let mut is_shape = true;
    frame.change_entities(|it| {
        is_shape = !is_shape;
        *it = if is_shape { Instance::ellipse(Vec2::ZERO, Vec2::ONE) } else { *it };
    });
    shoot(&mut renderer, &frame, 0.0, SIZE);
    assert_eq!(renderer.stats().draws, 2);
    renderer.finish().unwrap();
}

#[test]
fn glyphs_meet_the_targets_pixels_at_every_size_and_old_ones_go() {
    let (mut renderer, mut frame) = (renderer(Some(MIB)), frame_at(Vec2::ZERO, [8, 8]));
    // Every character is a checkerboard of single pixels, as large as the font.
    renderer.set_rasterizer(|_, _, size| {
        let side = size as u32;
        let coverage =
            (0..side * side).map(|at| ((at % side + at / side) % 2 * 255) as u8).collect();
        GlyphBitmap { corner: [0, -(side as i32)], size: [side; 2], coverage }
    });
    for number in 0..120 {
        let side = 8 * (1 + number % 15);
        frame.clear();
        let character = char::from_u32('A' as u32 + number).unwrap();
        frame.gui().draw(Instance::glyph(0, character, 8.0, Vec2::new(0.0, 8.0)));
        let checks =
            Pixels::from_fn(side, side, |x, y| [Color::BLACK, Color::WHITE][(x + y) as usize % 2]);
        assert!(renderer.capture(&frame, 0.0, [side; 2]).unwrap() == checks, "at {side} pixels");
        assert!(renderer.stats().memory < MIB * 2 / 3);
    }
    renderer.finish().unwrap();
}

#[test]
fn entities_look_as_the_same_drawings_would_however_many_and_mixed() {
    let (mut renderer, mut rng) = (renderer(None), Rng::new(2));
    for (count, shapes) in
        [(59, 0.0), (61, 0.0), (700, 0.0), (700, 0.005), (700, 0.3), (9000, 0.001)]
    {
        let [mut entities, mut drawings] = [(); 2].map(|()| catalogue([[5, 7], [8, 2]]));
        let instances: Vec<_> = (0..count)
            .map(|number| {
                let at = Vec2::new(rng.range(0.0..32.0), rng.range(0.0..8.0));
                let plain = match rng.chance(shapes) {
                    true => Instance::rect(at, Vec2::splat(2.0)),
                    false => sprite(&entities, number % 2, at),
                };
                let tint = Color::rgba(255, rng.range(0..=255), 200, rng.range(0..=255));
                plain
                    .moving_to(at + rng.direction())
                    .with_tint(tint)
                    .with_rotation(rng.range(0.0..6.0))
            })
            .collect();
        instances.iter().for_each(|instance| drawings.world(64).draw(*instance));
        // They lie in another order than they are drawn in.
        instances.iter().rev().for_each(|instance| entities.sorted.push(*instance, 64, 0.0));
        entities.sorted.order.reverse();
        let [a, b] = [drawings, entities].map(|frame| shoot(&mut renderer, &frame, 0.4, [96, 24]));
        assert!(a == b && renderer.stats().instances == count, "{count} with {shapes} of shapes");
    }
    renderer.finish().unwrap();
}
