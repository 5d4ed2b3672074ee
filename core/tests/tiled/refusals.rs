//! What is broken, unsupported or over a limit is refused with its file, place and cause.

use crate::{edited, fixtures, json_map, read, xml_map, zlib_base64};
use miniflow_core::level::{Cell, Level, MapWorld, limits};

#[track_caller]
fn assert_refused(map: String, expected: &str) {
    let error = read(map).map(drop).unwrap_err();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn mistakes_are_named_and_placed() {
    for (path, old, new, expected) in [
        (
            "room.tmx",
            "orthogonal\" render",
            "oblique\" skewx=\"8\" skewy=\"8\" render",
            "the skew leaves the cells flat",
        ),
        (
            "room.tmx",
            "left-up",
            "left-pu",
            "unknown renderorder \"left-pu\"; did you mean \"left-up\"?",
        ),
        (
            "room.tmx",
            "name=\"floor\"",
            "mode=\"overlay\"",
            "layer \"\": the blend mode \"overlay\"",
        ),
        ("room.tmx", "x=\"3.5\"", "x=\"3,5\"", "layer \"things\", object 3, x: expected a number"),
        (
            "room.tmx",
            "x=\"3.5\"",
            "x=\"1e39\"",
            "layer \"things\", object 3, x: expected a number within",
        ),
        ("room.tmx", "2,-3.5", "2,-3,5", "layer \"things\", object 4, polygon: expected points"),
        (
            "room.tmx",
            "gid=\"6\"",
            "gid=\"13\"",
            "layer \"things\", object 8: gid 13 is tile 8 of tileset \"sheet\"",
        ),
        (
            "room.tmx",
            ",4\n",
            ",2\n",
            "layer \"floor\", column 2, row 1: gid 2 is tile 1 of tileset \"props\"",
        ),
        ("room.tmx", ",4\n", "\n", "layer \"floor\": the data has 5 cells, but 3 × 2 makes 6"),
        ("room.tmx", ",0,\n", ",,\n", "layer \"floor\", data: a number is missing after 2 cells"),
        (
            "room.tmx",
            ",0,\n",
            ",4294967296,\n",
            "layer \"floor\", data, cell 3: expected a whole number",
        ),
        (
            "room.tmx",
            "value=\"-3\"",
            "value=\"2.5\"",
            "property \"depth\": expected a whole number",
        ),
        (
            "room.tmx",
            "\"float\"",
            "\"flaot\"",
            "property \"rain\": unknown type \"flaot\"; did you mean",
        ),
        ("room.tmx", "sheet.tsx", "gone.tsx", "tileset 2: cannot read gone.tsx: no such file"),
        ("room.tmx", "name=\"gate\"", "name=\"a & b\"", "line 42, column 18: a `&`"),
        ("room.tmx", "name=\"gate\"", "name=gate", "line 42, column 23: expected a value in"),
        ("room.tmx", "name=\"gate\"", "id=\"2\"", "line 42, column 18: \"id\" is there twice"),
        ("room.tmx", "</text>", "</txet>", "line 57, column 9: expected `</text>`"),
        ("room.tmx", "</map>\n", "", "line 68, column 1: the text ends before </map>"),
        ("room.tmx", "<ellipse/>", "<<<<<<< HEAD", "line 44, column 4: a merge conflict"),
        ("old.tmj", "\"y\": 2}", "\"y\": 2,}", "line 11, column 100: a comma before `}`"),
        ("old.tmj", "\"tilewidth\": 8, \"tileheight\": 8,\n", "", "\"tilewidth\" is missing"),
        (
            "old.tmj",
            "imagelayer",
            "imagelyer",
            "layer \"sky\": unknown layer type \"imagelyer\"; did you mean",
        ),
        ("old.tmj", "\"map\"", "\"tileset\"", "this is not a Tiled map: its kind is \"tileset\""),
        ("old.tmx", "sheet.png", "gone.png", "tileset \"sheet\": cannot read gone.png"),
        (
            "old.tmx",
            "sheet.png",
            "land.world",
            "tileset \"sheet\": cannot read the image land.world: WORLD images",
        ),
        ("hexagonal.tmx", "AQAA", "A?AA", "layer \"ground\", data: broken base64"),
        ("isometric.tmx", "zlib", "lz4", "layer \"ground\": unknown compression \"lz4\""),
        ("isometric.tmx", "zlib", "zstd", "layer \"ground\", data: it cannot be decompressed"),
        (
            "isometric.tmx",
            "height=\"2\">",
            "height=\"1\">",
            "layer \"ground\", data: it holds more than the 3",
        ),
        (
            "infinite.tmx",
            "height=\"16\"",
            "height=\"1\"",
            "layer \"ground\", chunk at -16, -16, data: it holds more",
        ),
        (
            "sheet.tsx",
            "duration=\"50\"",
            "duration=\"-1\"",
            "tile 6, animation, duration: expected a whole number",
        ),
        ("chest.tx", "rotation=\"90\"", "rotation=\"left\"", "object, rotation: expected a number"),
    ] {
        let map = if path.contains(".tm") { path } else { "room.tmx" };
        let error = Level::read(&fixtures().with(path, edited(path, old, new)), map).map(drop);
        let error = error.expect_err(new).to_string();
        assert!(error.starts_with(&format!("{path}: {expected}")), "{new}: {error}");
    }
}

#[test]
fn a_file_that_is_no_map_is_refused() {
    assert_refused(" \n".into(), "new.map: the file is empty");
    assert_refused("[1]".into(), "new.map: this is not a Tiled map");
    assert_refused("<html/>".into(), "new.map: this is not a Tiled map: its kind is \"html\"");
}

#[test]
fn a_stream_that_is_cut_short_is_refused() {
    let whole = zlib_base64(&[0; 24]);
    let layer = |text| {
        format!(r#"<layer><data encoding="base64" compression="zlib">{text}</data></layer>"#)
    };
    assert!(read(xml_map(&layer(&whole[..]))).is_ok());
    assert_refused(xml_map(&layer(&whole[..whole.len() - 4])), "it ends too soon");
}

#[test]
fn a_broken_animation_matters_only_where_it_is_used() {
    let files = fixtures().with("sheet.tsx", edited("sheet.tsx", "tileid=\"7\"", "tileid=\"8\""));
    assert!(Level::read(&files, "isometric.tmx").is_ok());
    let error = Level::read(&files, "room.tmx").unwrap_err().to_string();
    assert!(error.contains("column 1, row 1: tile 6 of tileset \"sheet\" is animated with tile 8"));
}

#[test]
fn templates_cannot_refer_to_each_other_without_end() {
    let files = fixtures()
        .with("chest.tx", r#"<template><object template="other.tj"/></template>"#)
        .with("other.tj", r#"{"object": {"template": "chest.tx"}}"#);
    let error = Level::read(&files, "room.tmx").unwrap_err().to_string();
    assert!(error.ends_with("room.tmx -> chest.tx -> other.tj -> chest.tx"), "{error}");
    let sheet = edited("sheet.tsx", r#"<object id="1""#, r#"<object template="chest.tx""#);
    let error = Level::read(&fixtures().with("sheet.tsx", sheet), "room.tmx").unwrap_err();
    assert_eq!(error.file(), Some("chest.tx"));
}

#[test]
fn nesting_is_capped() {
    let groups = |depth| xml_map(&("<group>".repeat(depth) + &"</group>".repeat(depth)));
    assert!(read(groups(limits::NESTING)).is_ok());
    assert_refused(groups(100_000), "groups are nested more than 32 deep");
    let lists = r#"<item type="list">"#.repeat(10_000) + &"</item>".repeat(10_000);
    let property = format!(r#"<properties><property type="list">{lists}</property></properties>"#);
    assert_refused(xml_map(&property), "nested more than 32 deep");
}

#[test]
fn small_files_cannot_ask_for_much() {
    let layer = r#"{"type": "tilelayer", "width": 100000, "height": 100000, "data": [1]}"#;
    assert_refused(json_map(layer), "over the limit of 134217728 cells");
    let sheet = |side| {
        let image = format!(r#"<image source="big.png" width="{side}" height="{side}"/>"#);
        xml_map(&format!(r#"<tileset firstgid="9" tilewidth="1" tileheight="1">{image}</tileset>"#))
    };
    assert_refused(sheet(65_536), "over the limit of 1048576 tiles");
    assert_refused(sheet(65_537), "over the limit of 65536 a side");
    let entity =
        r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>"#.to_owned() + &xml_map(r#"<group name="&a;"/>"#);
    assert_refused(entity, "none of XML's own escapes");
}

#[test]
fn classes_cannot_multiply_without_end() {
    let long = "x".repeat(10_000);
    let class = |level: u32| {
        let member = |name| {
            format!(
                r#"{{"name": "{name}{long}", "type": "class", "propertyType": "c{}"}}"#,
                level + 1
            )
        };
        format!(
            r#"{{"type": "class", "name": "c{level}", "members": [{}, {}]}}"#,
            member("a"),
            member("b")
        )
    };
    let project =
        format!(r#"{{"propertyTypes": [{}]}}"#, (0..30).map(class).collect::<Vec<_>>().join(","));
    let error = Level::read(&fixtures().with("a.tiled-project", project), "room.tmx").unwrap_err();
    assert!(error.message().contains("bytes of objects and properties"));
}

#[test]
fn four_layers_of_4096_by_4096_load() {
    let mut bytes = vec![0; 4096 * 4096 * 4];
    bytes[4096 * 4096 * 4 - 4] = 8;
    let data =
        format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, zlib_base64(&bytes));
    let layer = format!(r#"<layer width="4096" height="4096">{data}</layer>"#);
    let level = read(xml_map(&layer.repeat(4))).unwrap();
    assert_eq!(level.layers[3].tiles().unwrap().cell(4095, 4095), Cell(8));
}

#[test]
fn a_broken_world_is_refused() {
    for (old, new, expected) in [
        ("room.tmx", "gone.tmx", "gone.tmx: no such file"),
        ("\"fileName\": \"room", "\"file\": \"room", "land.world: map 1: \"fileName\" is missing"),
        ("field_(", "field_((", "land.world: pattern 1, regexp: "),
        ("field_(", "field_(?:", "land.world: pattern 1, regexp: it needs two groups"),
    ] {
        let files = fixtures().with("land.world", edited("land.world", old, new));
        let error = MapWorld::read(&files, "land.world").unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
