//! Files as people save and type them give the same level as the clean ones.

use crate::{FIXTURES, TWINS, edited, json_map, level, read, xml_map};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::{Level, Property};

#[test]
fn encodings_and_line_ends_change_nothing() {
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\n\n  {text}\n\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in ways {
        let files = FIXTURES.iter().fold(MemoryFiles::new(), |files, (path, bytes)| {
            files.with(path, str::from_utf8(bytes).map_or(bytes.clone(), save))
        });
        for path in TWINS.iter().flat_map(|name| [format!("{name}.tmx"), format!("{name}.tmj")]) {
            assert_eq!(Level::read(&files, &path).unwrap(), level(&path), "{path}");
        }
    }
}

#[test]
fn other_spellings_change_nothing() {
    for (path, old, new) in [
        ("room.tmx", "sheet.tsx", r".\project\..\sheet.tsx"),
        ("room.tmx", "sheet.tsx", "project//../sheet.tsj"),
        ("room.tmx", r#"x="8" y="16""#, "y = ' 1.6e1 '\n x='+8.0' mood='odd'"),
        ("room.tmx", r#"type="Wall""#, r#"class="Wall""#),
        ("room.tmx", r#"visible="0""#, r#"visible="False""#),
        ("room.tmx", r#"type="color""#, r#"type="Color""#),
        ("room.tmx", "left-up", "Left-Up"),
        ("room.tmx", "#ff0000", "#F00"),
        ("room.tmx", "5,2147483654,0,\n", " 5 , 2147483654, <!-- gap --> 0\n"),
        ("room.tmx", ",4\n</data>", ",4.0,\n</data>"),
        ("room.tmx", "0,0 4,0 2,-3.5", "0, 0  4 ,0\n2,-35e-1 "),
        ("room.tmx", "Tea &amp; ", "<![CDATA[Tea &]]>&#x20;"),
        ("room.tmx", "<ellipse/>", "<future a='1'><point/></future><ellipse></ellipse>"),
        ("room.tmj", r#""tilewidth":8"#, r#""tilewidth":"8", "future": [{"x": null}]"#),
        ("room.tmj", r#""firstgid":5"#, r#""firstgid":5.0"#),
        ("room.tmj", r#""value":-3"#, r#""value":"-3""#),
        ("room.tmj", r#""value":true"#, r#""value":1"#),
        ("room.tmj", "[5, 2147483654,", r#"["5", 2147483654.0,"#),
        (
            "room.tmj",
            r#""name":"gate""#,
            r#""name":"gate", "ellipse":false, "polygon":null, "gid":0"#,
        ),
        ("hexagonal.tmx", "AQAAAAIA", "AQAA\n   AAIA"),
        ("isometric.tmx", "zlib", "gzip"),
        ("hexagonal.tmj", r#""encoding":"base64""#, r#""encoding":"base64", "chunks":[]"#),
    ] {
        let files = crate::fixtures().with(path, edited(path, old, new));
        let changed = Level::read(&files, path).unwrap_or_else(|error| panic!("{new}: {error}"));
        // A template that names the XML tileset then adds it as another.
        if new.ends_with(".tsj") {
            assert_eq!(changed.tilesets[..2], level(path).tilesets);
        } else {
            assert_eq!(changed, level(path), "{new}");
        }
    }
}

#[test]
fn xml_may_declare_a_western_encoding() {
    let map = xml_map(r#"<group name="caf# %"/>"#);
    let text = format!(r#"<?xml version="1.0" encoding="windows-1252"?>{map}"#);
    let bytes = text.bytes().map(|byte| match byte {
        b'#' => 0xe9,
        b'%' => 0x80,
        other => other,
    });
    assert_eq!(read(bytes.collect::<Vec<_>>()).unwrap().layers[0].name, "café €");
}

#[test]
fn a_json_property_without_a_type_is_what_it_looks_like() {
    let properties =
        r#"[{"name": "a", "value": 1.5}, {"name": "b", "type": "string", "value": 7}]"#;
    let level =
        read(json_map(&format!(r#"{{"type": "group", "properties": {properties}}}"#))).unwrap();
    let values = level.layers[0].properties.iter().map(|(_, value)| value.clone());
    assert!(values.eq([Property::Float(1.5), Property::Text("7".into())]));
}
