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

/// A row of 8 × 8 frames with these names, as Aseprite exports it, and tags with their ranges.
fn export(names: &[&str], tags: &[(&str, u32, u32)]) -> Result<Sprites, Error> {
    let frames = names.iter().enumerate().map(|(place, name)| {
        let area = format!(r#"{{"x": {}, "y": 0, "w": 8, "h": 8}}"#, place * 8);
        format!(r#"{{"filename": "{name}", "frame": {area}, "duration": 10}}"#)
    });
    let tags = tags
        .iter()
        .map(|(name, from, to)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#));
    let [frames, tags] = [Vec::from_iter(frames), Vec::from_iter(tags)].map(|it| it.join(","));
    sheet(&format!(
        r#"{{"frames": [{frames}], "meta": {{"app": "https://www.aseprite.org/", "frameTags": [{tags}],
            "slices": [{{"name": "from 3", "keys": [{{"frame": 3, "bounds": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}]}}]}}}}"#
    ))
}

/// The places in the sheet that one pass of an animation shows.
fn pass(sprites: &Sprites, name: &str) -> Vec<u32> {
    let length = sprites.get(name).map_or(0, |it| sprites.duration(it) / 10);
    if length == 0 { Vec::new() } else { played(sprites, name)[..length as usize].into() }
}

#[test]
fn tags_count_the_frames_of_the_document() {
    let tags = [("idle", 0, 1), ("walk", 2, 4)];
    type Case<'a> = (&'a str, &'a [&'a str], &'a [u32], &'a [u32]);
    let cases: [Case; 12] = [
        ("whole", &["a 0.ase", "a 1.ase", "a 2.ase", "a 3.ase", "a 4.ase"], &[0, 1], &[2, 3, 4]),
        ("from one", &["a 1.ase", "a 2.ase", "a 3.ase", "a 4.ase", "a 5.ase"], &[0, 1], &[2, 3, 4]),
        ("empty ones", &["a 1.ase", "a 2.ase", "a 4.ase"], &[0], &[1, 2]),
        ("empty last", &["a 0.ase", "a 1.ase", "a 2.ase", "a 3.ase"], &[0, 1], &[2, 3]),
        ("bare numbers", &["0", "2", "3", "4"], &[0], &[1, 2, 3]),
        ("one tag", &["a #walk 0.ase", "a #walk 1.ase", "a #walk 2.ase"], &[], &[0, 1, 2]),
        ("first tag", &["a 0.ase", "a 1.ase"], &[0, 1], &[]),
        ("split tags", &["a #idle 1.ase", "a #walk 0.ase", "a #walk 2.ase"], &[0], &[1, 2]),
        ("own pattern", &["idle_0", "walk_0", "walk_2"], &[0], &[1, 2]),
        (
            "own, whole",
            &["a-idle-0", "a-idle-1", "a-walk-0", "a-walk-1", "a-walk-2"],
            &[0, 1],
            &[2, 3, 4],
        ),
        (
            "titled walk",
            &["walk 0.ase", "walk 1.ase", "walk 2.ase", "walk 3.ase", "walk 4.ase"],
            &[0, 1],
            &[2, 3, 4],
        ),
        ("other tools", &["x0.png", "x1.png", "y0.png", "y1.png", "y2.png"], &[0, 1], &[2, 3, 4]),
    ];
    for (case, names, idle, walk) in cases {
        let sprites = export(names, &tags).unwrap();
        assert_eq!(
            [pass(&sprites, "hero:idle"), pass(&sprites, "hero:walk")],
            [idle, walk],
            "{case}"
        );
    }
    let sprites = export(&["a #walk 0.ase", "a #walk 1.ase"], &tags).unwrap();
    let has_slice = |place: u32| sprites.slice(Picture(1 + place), "from 3").is_some();
    assert_eq!([0, 1].map(has_slice), [false, true]);
}

#[test]
fn one_tag_without_its_name_is_told_by_its_length_or_refused() {
    let names = ["a 0.ase", "a 1.ase"];
    let sprites = export(&names, &[("idle", 0, 2), ("walk", 3, 4)]).unwrap();
    assert_eq!((pass(&sprites, "hero:idle"), pass(&sprites, "hero:walk")), (vec![], vec![0, 1]));
    let error = export(&names, &[("idle", 0, 1), ("walk", 2, 3)]).unwrap_err();
    assert!(error.message().ends_with("put {tag} into Item Filename"), "{error}");
}

#[test]
fn split_layers_and_several_documents_each_have_their_animations() {
    let layers =
        ["a (body) 0.ase", "a (body) 1.ase", "a (body) 2.ase", "a (hat) 2.ase", "a (hat) 3.ase"];
    let sprites = export(&layers, &[("walk", 1, 3)]).unwrap();
    let passes =
        ["walk", "body/walk", "hat/walk", "hat"].map(|it| pass(&sprites, &format!("hero:{it}")));
    assert_eq!(passes, [[1, 2], [1, 2], [3, 4], [3, 4]]);

    let documents = ["bat 0.ase", "bat 1.ase", "key.ase", "rat 0.ase", "rat 1.ase", "rat 2.ase"];
    let sprites = export(&documents, &[("go", 0, 1), ("go", 0, 1), ("die", 2, 2)]).unwrap();
    let passes = ["bat/go", "rat/go", "die"].map(|it| pass(&sprites, &format!("hero:{it}")));
    assert_eq!(passes, [vec![0, 1], vec![3, 4], vec![5]]);
    assert_eq!(pass(&export(&documents, &[("rat_go", 0, 1)]).unwrap(), "hero:rat_go"), [3, 4]);
    assert!(
        export(&documents, &[("go", 0, 1)]).unwrap_err().message().contains("several documents")
    );
}

#[test]
fn padding_and_grids_do_not_shift_a_picture() {
    for (frame, kept, corner, size, trim) in [
        ([10, 10, 12, 12], [0, 0, 8, 8], [12, 12], [8, 8], [0, 0]),
        ([10, 10, 5, 7], [2, 1, 3, 5], [11, 11], [3, 5], [2, 1]),
        ([10, 10, 8, 8], [16, 8, 8, 8], [10, 10], [8, 8], [0, 0]),
        ([10, 10, 4, 4], [-1, 2, 4, 4], [11, 10], [3, 4], [0, 2]),
    ] {
        let [frame, kept] = [frame, kept]
            .map(|[x, y, w, h]| format!(r#"{{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#));
        let text = format!(
            r#"{{"frames": [{{"frame": {frame}, "spriteSourceSize": {kept}, "sourceSize": {{"w": 8, "h": 8}}}}]}}"#
        );
        assert_eq!(
            sheet(&text).unwrap().regions[1],
            Region { image: Some(0), corner, size, trim, full_size: [8; 2] }
        );
    }
}

#[test]
fn an_atlas_has_pages_rotated_frames_pivots_and_animations() {
    let text = r#"{"textures": [
        {"image": "a.png", "frames": [{"filename": "run/1.png", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}]},
        {"image": "b.png", "frames": [
            {"filename": "run/2.png", "frame": {"x": 10, "y": 20, "w": 2, "h": 6}, "rotated": true},
            {"filename": "post.png", "frame": {"x": 16, "y": 21, "w": 4, "h": 8}, "rotated": true,
                "anchor": {"x": 0.5, "y": 1}}]}],
        "animations": {"run": ["run/1.png", "run/2.png"]}}"#;
    let (data, mut sprites) = (
        SheetData::from_json(&json::parse(text).unwrap(), |it| it.into()).unwrap(),
        Sprites::default(),
    );
    sprites
        .add_sheet("all", &data)
        .and_then(|()| sprites.join_pages("all", &[("all", &data)]))
        .unwrap();
    let place = |name, time| {
        let region = sprites.region(sprites.picture(sprites.find(name).unwrap(), time));
        (sprites.images[region.image.unwrap() as usize].source(), region.corner, region.size)
    };
    let turned = ("b.png", Some([10, 20, 14, 5]));
    assert_eq!(place("all:run", 0), (("a.png", None), [0, 0], [4, 4]));
    assert_eq!(place("all:run", 100), (turned, [0, 8], [2, 6]));
    assert_eq!(place("all:post", 0), (turned, [1, 0], [4, 8]));
    assert_eq!(sprites.slice(Picture(3), "pivot").unwrap().pivot, Some(Vec2::new(2.0, 8.0)));
}

#[test]
fn a_small_file_cannot_ask_for_endless_animations() {
    let tag = r#"{"name": "go", "from": 0, "to": 3, "direction": "pingpong", "repeat": 256}"#;
    assert!(
        strip(&[tag; 1025].join(",")).unwrap_err().message().contains("more than 1048576 frames")
    );
}
