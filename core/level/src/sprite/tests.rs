use super::*;
use crate::files::MemoryFiles;
use crate::level::Tileset;
use alloc::string::ToString;
use miniflow_base::{Bounds, json};

/// Four frames of 8 × 8 in a row, 10 ms each, in Aseprite's array form.
fn strip(tags: &str) -> Result<Sprites, Error> {
    let frame = |x| format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": 10}}"#);
    let frames = [0, 8, 16, 24].map(frame).join(",");
    sheet(&format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": [{tags}]}}}}"#))
}

fn sheet(text: &str) -> Result<Sprites, Error> {
    let mut sprites = Sprites::default();
    sprites.add_aseprite("hero", "hero.png", &json::parse(text)?)?;
    Ok(sprites)
}

/// Which frame of a row of 8 × 8 shows at each tenth millisecond.
fn played(sprites: &Sprites, name: &str) -> [u32; 9] {
    let sprite = sprites.find(name).unwrap();
    core::array::from_fn(|step| {
        sprites.region(sprites.picture(sprite, step as u64 * 10)).corner[0] / 8
    })
}

#[test]
fn tags_play_in_their_direction_and_as_often_as_they_say() {
    for (options, frames, duration) in [
        (r#""direction": "forward""#, [1, 2, 3, 1, 2, 3, 1, 2, 3], 30),
        (r#""direction": "reverse""#, [3, 2, 1, 3, 2, 1, 3, 2, 1], 30),
        (r#""direction": "pingpong""#, [1, 2, 3, 2, 1, 2, 3, 2, 1], 40),
        (r#""direction": "pingpong_reverse""#, [3, 2, 1, 2, 3, 2, 1, 2, 3], 40),
        (r#""repeat": "2""#, [1, 2, 3, 1, 2, 3, 3, 3, 3], 60),
        (r#""direction": "pingpong", "repeat": "2""#, [1, 2, 3, 2, 1, 1, 1, 1, 1], 50),
    ] {
        let sprites =
            strip(&format!(r#"{{"name": "go", "from": 1, "to": 3, {options}}}"#)).unwrap();
        assert_eq!(played(&sprites, "hero:go"), frames, "{options}");
        let go = sprites.find("hero:go").unwrap();
        assert!(!sprites.has_finished(go, duration - 1) && sprites.has_finished(go, duration));
        assert_eq!(played(&sprites, "hero"), [0, 1, 2, 3, 0, 1, 2, 3, 0]);
        assert_eq!(played(&sprites, "hero:2"), [2; 9]);
    }
}

#[test]
fn the_hash_form_keeps_its_order_names_and_trimming() {
    let sprites = sheet(
        r#"{"frames": {
            "sword.png": {"frame": {"x": 8, "y": 0, "w": 3, "h": 5}, "trimmed": true,
                "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 5}, "sourceSize": {"w": 8, "h": 8}},
            "axe.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}}"#,
    );
    let sprites = sprites.unwrap();
    assert_eq!(sprites.get("hero:sword"), sprites.get("hero:0"));
    let region = *sprites.region(sprites.picture(sprites.find("hero:sword").unwrap(), 0));
    assert_eq!(
        region,
        Region { image: Some(0), corner: [8, 0], size: [3, 5], trim: [2, 1], full_size: [8, 8] }
    );
}

#[test]
fn mistakes_name_their_place() {
    let message = |result: Result<Sprites, Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(strip(r#"{"name": "go", "from": 1, "to": 4}"#)),
        r#"tag "go": frames 1 to 4 are not within 0 to 3"#
    );
    assert_eq!(
        message(sheet(r#"{"frames": [{"frame": {"x": -1, "y": 0, "w": 8, "h": 8}}]}"#)),
        r#"frame 0, frame: "x" is -1, not a whole number of 0 or more"#
    );
    assert!(message(sheet(r#"{"frames": [{"rotated": true}]}"#)).contains("without rotation"));
    assert!(message(sheet("[]")).starts_with(r#"no "frames""#));
    let mut sprites = strip(r#"{"name": "walk", "from": 0, "to": 1}"#).unwrap();
    assert!(sprites.find("hero:wlak").unwrap_err().message().ends_with(r#"mean "hero:walk"?"#));
    assert!(sprites.add_image("hero", "hero.jpg", [1, 1]).is_err());
}

#[test]
fn a_tileset_is_a_sheet_among_others() {
    let text = r#"{"name": "t", "tilewidth": 8, "tileheight": 8, "columns": 4, "tilecount": 4,
        "image": "t.png", "imagewidth": 32, "imageheight": 8, "tiles": [{"id": 1, "type": "go",
        "animation": [{"tileid": 3, "duration": 20}, {"tileid": 2, "duration": 10}]}]}"#;
    let (set, images) = Tileset::read(&MemoryFiles::new().with("t.tsj", text), "t.tsj").unwrap();
    let mut sprites = strip(r#"{"name": "go", "from": 0, "to": 1}"#).unwrap();
    sprites.add_image("coin", "coin.png", [4, 4]).unwrap();
    sprites.add_tileset("t", &set, &images).unwrap();
    assert_eq!(played(&sprites, "t:go"), [3, 3, 2, 3, 3, 2, 3, 3, 2]);
}

#[test]
fn a_slice_holds_from_each_key_to_the_next() {
    let frames = [r#"{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}"#; 5].join(",");
    let mut sprites = sheet(&format!(
        r#"{{"frames": [{frames}], "meta": {{"slices": [
            {{"name": "sword", "keys": [
                {{"frame": 1, "bounds": {{"x": -2, "y": 1, "w": 6, "h": 3}}, "pivot": {{"x": 1, "y": 2}}}},
                {{"frame": 3, "bounds": {{"x": 0, "y": 0, "w": 0, "h": 0}}}},
                {{"frame": 4, "bounds": {{"x": 4, "y": 4, "w": 2, "h": 2}}}}]}},
            {{"name": "body", "keys": [{{"frame": 0, "bounds": {{"x": 1, "y": 1, "w": 6, "h": 6}},
                "center": {{"x": 2, "y": 2, "w": 1, "h": 1}}}}]}}]}}}}"#
    ))
    .unwrap();
    sprites.add_image("coin", "coin.png", [4, 4]).unwrap();
    let picture = |name: &str| sprites.find(name).unwrap().still().unwrap();
    let area = |x, y, w, h| Bounds::from_corner(Vec2::new(x, y), Vec2::new(w, h));
    let swing = Some((area(-2.0, 1.0, 6.0, 3.0), Some(Vec2::new(-1.0, 3.0))));
    let found: [_; 5] = core::array::from_fn(|frame| {
        sprites.slice(picture(&format!("hero:{frame}")), "sword").map(|it| (it.bounds, it.pivot))
    });
    assert_eq!(found, [None, swing, swing, None, Some((area(4.0, 4.0, 2.0, 2.0), None))]);
    let body = sprites.slice(picture("hero:3"), "body").unwrap();
    assert_eq!(body.center, Some(area(3.0, 3.0, 1.0, 1.0)));
    assert_eq!(Vec::from_iter(sprites.slices(picture("hero:3"))), [("body", body)]);
    assert_eq!(Vec::from_iter(sprites.slice_names(picture("hero:3"))), ["body", "sword"]);
    assert_eq!(sprites.slice(picture("coin"), "body"), None);
    assert_eq!(sprites.slice(Picture::PLACEHOLDER, "body"), None);
}
