//! Each of Tiled's drawing features.

use super::*;
use miniflow_core::{
    frame::{Instance, layer_distances, tile_object},
    level::LayerContent,
};

#[test]
fn maps_look_as_in_tiled() {
    let (files, mut renderer) = (files(), Renderer::offscreen(validating()).unwrap());
    // Tiled makes room for the offsets of layers, which takes an area to match.
    for (map, area, edge_pixels) in [
        ("flips.tmj", None, 0),
        ("order.tmj", None, 0),
        ("isometric.tmj", None, 0),
        ("odd.tmj", Some("0,0,45,24"), 0),
        ("staggered.tmj", None, 0),
        ("hexagonal.tmj", None, 8),
        ("layers.tmj", Some("0,0,68,26"), 0),
        ("repeat.tmx", Some("0,0,53,41"), 0),
        ("objects.tmj", None, 12),
        ("ties.tmj", Some("0,0,49,32"), 0),
        ("infinite.tmj", None, 0),
        ("village.world", None, 0),
    ] {
        let (maps, area) = (read_maps(&files, map).unwrap(), area.map(|it| it.parse().unwrap()));
        let pixels = draw_maps(&mut renderer, &files, &maps, area).unwrap();
        assert_like(&pixels, &folder("tiled").join(map).with_extension("png"), edge_pixels);
    }
    renderer.finish().unwrap();
}

#[test]
fn tile_objects_look_the_same_as_entities() {
    let level = Arc::new(Level::read(&files(), "objects.tmj").unwrap());
    let mut frame = Frame::default();
    (frame.screen, frame.background) = (Screen::new(96, 56), Color::CLEAR);
    frame.view = View::still(level.bounds().center());
    for (layer, z) in level.layers.iter().zip(layer_distances(&level)) {
        let LayerContent::Objects(objects) = &layer.content else { continue };
        for object in objects.in_draw_order().into_iter().filter(|object| object.visible) {
            frame.world(z).draw(tile_object(&level, layer, object).unwrap());
        }
    }
    frame.level = Some(level);
    let mut renderer = Renderer::offscreen(validating()).unwrap();
    let pixels = picture(&mut renderer, &files(), &frame, 0.0, [96, 56]).unwrap();
    assert_like(&pixels, &folder("tiled/objects.png"), 12);
    renderer.finish().unwrap();
}

/// The Tiled that made the other pictures has none of these.
#[test]
fn render_size_fill_mode_part_images_and_blend_modes() {
    assert_expected(&render(&files(), "newer.tmj", None, validating()).unwrap(), "newer", 16);
}

#[test]
fn in_play_layers_scroll_animate_and_sort_with_entities() {
    let level = Arc::new(Level::read(&files(), "play.tmj").unwrap());
    let mut frame = Frame::default();
    (frame.screen, frame.time) = (Screen::new(80, 40), 0.12);
    (frame.view, frame.background) = (View::still(Vec2::new(40.0, 20.0)), Color::hex(0x304050));
    let (layer, object) = level.objects().next().unwrap();
    let tile = tile_object(&level, layer, object).unwrap();
    frame.sorted.push(tile, layer_distances(&level)[1], 0.0);
    // Behind a tree, in front of one, and under a roof.
    for foot in [Vec2::new(28.0, 29.0), Vec2::new(52.0, 35.0), Vec2::new(64.0, 36.0)] {
        let body = Instance::rect(foot, Vec2::new(6.0, 10.0)).with_origin(Vec2::new(0.5, 1.0));
        frame.sorted.push(body.with_tint(Color::hex(0xff60c0)), 64, foot.y);
    }
    frame.level = Some(level);
    check(&frame, [160, 80], "play", 0);
}

#[test]
fn patches_join_and_maps_show_through_each_other() {
    let (files, mut renderer) = (files(), Renderer::offscreen(validating()).unwrap());
    let mut maps = read_maps(&files, "repeat.tmx").unwrap();
    let mut draw =
        |maps: &[_], area: &str| draw_maps(&mut renderer, &files, maps, area.parse().ok()).unwrap();
    // The pattern repeats every 48 pixels.
    let wide = draw(&maps, "-96,10,2200,1");
    assert_eq!(wide.rgba[..96 * 4], wide.rgba[2016 * 4..][..96 * 4]);
    let once = draw(&maps, "7,11,1,1").get(0, 0).unwrap();
    maps.push(maps[0].clone());
    assert_eq!((once.a, draw(&maps, "7,11,1,1").get(0, 0)), (191, Some(Color { a: 239, ..once })));
    renderer.finish().unwrap();
}

#[test]
fn bad_areas_and_missing_images_are_refused() {
    assert_eq!(" -1, 2,3 ,4".parse(), Ok(Area { corner: [-1, 2], size: [3, 4] }));
    for bad in
        ["", "1,2,3", "0,0,0,4", "0,0,4,-4", "0,0,1.5,2", "0,0,99999,99999", "2147483647,0,9,9"]
    {
        assert!(bad.parse::<Area>().is_err(), "{bad}");
    }
    // No tile of this map shows the crate.
    let error = read_maps(&files().with("crate.png", "text"), "flips.tmj").unwrap_err();
    assert_eq!(error.file(), Some("crate.png"));
}
