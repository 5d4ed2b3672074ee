//! Tile layers: only what is in sight is drawn, in Tiled's order, whatever the map's size.

use crate::{coded, frame_at, level, plain_level, renderer, shoot};
use miniflow_core::{
    Color, Rng, Vec2,
    frame::{Frame, Instance, View},
    level::{Cell, Level},
};
use miniflow_vk::Pixels;

/// What a layer of opaque, unflipped tiles looks like, by painting every one of them in order.
fn painted(level: &Level, corner: Vec2, [width, height]: [u32; 2]) -> Pixels {
    let mut cells: Vec<_> = level.layers[0].tiles().unwrap().iter().collect();
    cells.sort_by_key(|&(x, y, _)| level.grid.draw_key(x, y));
    let mut colors = vec![Color::BLACK; (width * height) as usize];
    for (x, y, cell) in cells {
        let [left, _, across, down] = level.tile(cell).unwrap().1.source;
        let at = level.place_cell(x, y, cell).unwrap().origin - corner;
        if at.x.abs() > width as f32 || at.y.abs() > height as f32 {
            continue;
        }
        for (u, v) in (0..down).flat_map(|v| (0..across).map(move |u| (u, v))) {
            let (x, y) = (u.wrapping_add_signed(at.x as i32), v.wrapping_add_signed(at.y as i32));
            if x < width && y < height {
                colors[(y * width + x) as usize] = coded(left + u, v);
            }
        }
    }
    Pixels::from_fn(width, height, |x, y| colors[(y * width + x) as usize])
}

#[test]
fn any_part_of_any_grid_is_as_if_every_tile_were_painted() {
    let (mut renderer, mut rng) = (renderer(None), Rng::new(3));
    let mut grids = vec![r#""orientation": "isometric""#.to_owned()];
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        grids.push(format!(r#""orientation": "orthogonal", "renderorder": "{order}""#));
        grids.push(format!(r#""orientation": "oblique", "skewx": -3, "renderorder": "{order}""#));
    }
    for (x, y) in [(2, 1), (0, -2)] {
        grids.push(format!(r#""orientation": "oblique", "skewx": {x}, "skewy": {y}"#));
    }
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let stagger = format!(r#""staggeraxis": "{axis}", "staggerindex": "{index}""#);
        grids.push(format!(r#""orientation": "staggered", {stagger}"#));
        grids.push(format!(r#""orientation": "hexagonal", "hexsidelength": 2, {stagger}"#));
    }
    for grid in grids {
        let cells: Vec<u32> = (0..40 * 40).map(|_| rng.range(0..4)).collect();
        let chunk =
            format!(r#"{{"x": -21, "y": -19, "width": 40, "height": 40, "data": {cells:?}}}"#);
        let fields = format!(
            r#"{grid}, "infinite": true, "width": 4, "height": 4, "tilewidth": 6, "tileheight": 4,
            "layers": [{{"type": "tilelayer", "chunks": [{chunk}]}}]"#
        );
        // Tiles overlap their neighbours, so a wrong order or a missed cell shows.
        let level = level(&fields, 3, [11, 9]);
        for _ in 0..5 {
            let corner = Vec2::new(rng.range(-130..80) as f32, rng.range(-80..40) as f32);
            let mut frame = frame_at(corner, [70, 50]);
            frame.level = Some(level.clone());
            let drawn = shoot(&mut renderer, &frame, 0.0, [70, 50]);
            assert!(drawn == painted(&level, corner, [70, 50]), "{grid} at {corner:?}");
            assert!(renderer.stats().draws <= 1, "{grid}");
        }
    }
    renderer.finish().unwrap();
}

#[test]
fn a_large_or_scattered_map_costs_what_a_small_one_does() {
    let chunk = |at: i32| {
        format!(r#"{{"x": {at}, "y": {at}, "width": 16, "height": 16, "data": {:?}}}"#, [2; 256])
    };
    let scattered = format!(
        r#""orientation": "orthogonal", "infinite": true, "width": 4, "height": 4, "tilewidth": 8, "tileheight": 8,
        "layers": [{{"type": "tilelayer", "chunks": [{}]}}]"#,
        [-900_000, 0, 900_000].map(chunk).join(",")
    );
    let mut renderer = renderer(None);
    let mut look = |level, corner| {
        let mut frame = frame_at(Vec2::splat(corner), [64, 64]);
        frame.level = Some(level);
        (shoot(&mut renderer, &frame, 0.0, [64, 64]), renderer.stats())
    };
    let small = look(plain_level(16), 32.0);
    assert!(small.1.strips <= 10);
    assert!(look(plain_level(400), 2080.0) == small);
    assert!(look(level(&scattered, 3, [8, 8]), 7_200_032.0) == small);
    renderer.finish().unwrap();
}

#[test]
fn crossing_a_large_map_does_not_pile_up_cells() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [128, 128]));
    frame.level = Some(plain_level(560));
    let first = shoot(&mut renderer, &frame, 0.0, [128, 128]);
    let (home, memory) = (frame.view, renderer.stats().memory);
    for (x, y) in (0..12).flat_map(|y| (0..12).map(move |x| (x, y))) {
        frame.view = View::still(Vec2::new(x as f32, y as f32) * 384.0 + Vec2::splat(192.0));
        renderer.needs(&frame, 0.0, [128, 128]).unwrap();
        assert!(renderer.stats().memory <= memory + (1 << 20));
    }
    frame.view = home;
    assert!(shoot(&mut renderer, &frame, 0.0, [128, 128]) == first);
    renderer.finish().unwrap();
}

#[test]
fn changes_show_at_once_and_can_be_undone() {
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::new(-8.0, 0.0), [24, 8]));
    frame.level = Some(plain_level(2));
    let mut cells = |frame: &Frame| {
        let pixels = shoot(&mut renderer, frame, 0.0, [24, 8]);
        [0, 8, 16].map(|x| pixels.get(x, 0).unwrap())
    };
    let (empty, in_file) = (Color::BLACK, coded(8, 0));
    assert_eq!(cells(&frame), [empty, in_file, in_file]);
    frame.changes.set_cell(0, -1, 0, Cell(1));
    frame.changes.set_cell(0, 0, 0, Cell::EMPTY);
    frame.changes.set_cell(0, 1, 0, Cell(3 | Cell::FLIP_X));
    assert_eq!(cells(&frame), [coded(0, 0), empty, coded(23, 0)]);
    frame.changes.reset_cell(0, 0, 0);
    assert_eq!(cells(&frame), [coded(0, 0), in_file, coded(23, 0)]);
    frame.changes.set_visible(0, false);
    assert_eq!(cells(&frame), [empty; 3]);
    frame.changes.clear();
    // Neither a layer nor a tile that the level lacks does any harm.
    frame.changes.set_cell(9, 0, 0, Cell(1));
    frame.world(0).draw(Instance::tile(Cell(99), Vec2::ZERO, Vec2::splat(8.0)));
    assert_eq!(cells(&frame), [empty, in_file, in_file]);
    renderer.finish().unwrap();
}

#[test]
fn a_tile_across_the_edge_of_a_page_is_whole() {
    // The 86th tile of 12 pixels lies across the first 1024.
    let fields = r#""orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 12, "tileheight": 4,
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [86, 87]}]"#;
    let (mut renderer, mut frame) = (renderer(None), frame_at(Vec2::ZERO, [24, 4]));
    frame.level = Some(level(fields, 100, [12, 4]));
    assert_eq!(
        shoot(&mut renderer, &frame, 0.0, [24, 4]),
        Pixels::from_fn(24, 4, |x, y| coded(1020 + x, y))
    );
    renderer.finish().unwrap();
}
