//! What the reader makes of each feature.

use crate::{TWINS, bytes, edited, fixtures, json_map, level, read, soundness, xml_map};
use base64::{Engine, prelude::BASE64_STANDARD};
use miniflow_core::frame::Blend;
use miniflow_core::level::*;
use miniflow_core::{Color, Vec2, json};

fn json_of(properties: &Properties) -> String {
    let class = Property::Class { name: String::new(), members: properties.clone() };
    json::write(&class.to_value()).replace('"', "'")
}

fn cells(layer: &Layer) -> Vec<(i32, i32, u32)> {
    layer.tiles().unwrap().iter().map(|(x, y, cell)| (x, y, cell.0)).collect()
}

#[test]
fn twins_are_equal_and_sound() {
    for name in TWINS {
        let (xml, json) = (level(&format!("{name}.tmx")), level(&format!("{name}.tmj")));
        assert_eq!(xml, json, "{name}");
        assert!(xml != level("hexagonal.tmx") || name == "hexagonal");
        soundness::check(&xml);
    }
}

#[test]
fn a_map_knows_its_own_settings_and_files() {
    let room = level("room.tmj");
    assert_eq!((room.name(), room.grid.render_order), ("room", RenderOrder::LeftUp));
    assert_eq!(room.sources, ["room.tmj", "sheet.tsj", "chest.tj"]);
    assert_eq!(room.background, Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));
    assert_eq!(room.parallax_origin, Vec2::new(4.0, 2.0));
    let images = room.images.iter().map(|it| (it.path.as_str(), it.size, it.color_key));
    let sheet = ("sheet.png", [37, 19], Some([255, 0, 255]));
    assert!(images.eq([("tree.png", [12, 20], None), ("sky.jpg", [24, 10], None), sheet]));
}

#[test]
fn properties_keep_their_types() {
    let room = level("room.tmx");
    let expected = [
        ("dark", Property::Bool(true)),
        ("depth", Property::Int(-3)),
        ("exit", Property::Object(2)),
        ("fog", Property::Color(Some(Color::rgba(255, 128, 0, 64)))),
        ("glow", Property::Color(None)),
        ("music", Property::File("../sounds/drip.ogg".into())),
        ("rain", Property::Float(1e-5)),
        ("вывеска 看板", Property::Text("Tea & \"cake\"\n<closed>".into())),
    ];
    assert!(room.properties.iter().eq(expected.iter().map(|(name, value)| (*name, value))));
    assert!(room.properties.is_on("dark") && !room.properties.is_on("depth"));
}

#[test]
fn groups_are_folded_into_their_layers() {
    let room = level("room.tmx");
    let tree = room.layers.iter().map(|layer| (layer.name.as_str(), layer.parent));
    assert!(tree.eq([
        ("sky", None),
        ("inside", None),
        ("secret", Some(1)),
        ("floor", Some(2)),
        ("things", None)
    ]));
    let floor = room.layer("floor").unwrap();
    assert_eq!((floor.visible, floor.visible_itself, floor.opacity), (false, true, 0.25));
    assert_eq!((floor.offset, floor.parallax), (Vec2::new(11.0, 22.0), Vec2::new(0.25, 2.0)));
    assert_eq!(floor.tint, Color::hex(0x808000));
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let expected = [(0, 0, 1), (1, 0, 2), (0, 1, 0x8000_0003), (1, 1, 0x2000_0004), (2, 1, 8)];
    let list = "1,2,0,2147483651,536870916,8";
    let elements: String = list.split(',').map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect();
    for level in [
        level("isometric.tmx"),
        level("staggered.tmx"),
        level("hexagonal.tmx"),
        read(xml_map(&format!(r#"<layer><data encoding="csv">{list}</data></layer>"#))).unwrap(),
        read(xml_map(&format!("<layer><data>{elements}</data></layer>"))).unwrap(),
        read(json_map(&format!(r#"{{"type": "tilelayer", "data": [{list}]}}"#))).unwrap(),
    ] {
        assert_eq!(cells(&level.layers[0]), expected);
        let tiles = level.layers[0].tiles().unwrap();
        assert_eq!(
            [(2, 1), (3, 0), (-1, 1), (0, 2)].map(|(x, y)| tiles.cell(x, y).0),
            [8, 0, 0, 0]
        );
    }
}

#[test]
fn infinite_layers_keep_only_the_squares_with_tiles() {
    let saved = level("infinite.tmx");
    assert_eq!(cells(&saved.layers[0]), [(-1, -1, 1), (0, -1, 2), (1000, 40, 3)]);
    assert_eq!(saved.layers[1].tiles().unwrap().blocks(), []);
    assert_eq!(
        (saved.bounds().min, saved.bounds().max),
        (Vec2::splat(-128.0), Vec2::new(8064.0, 384.0))
    );
    let chunk = |x, y, cells| {
        format!(r#"{{"x": {x}, "y": {y}, "width": 2, "height": 1, "data": [{cells}]}}"#)
    };
    let layer = |chunks: [String; 3]| {
        let map =
            json_map(&format!(r#"{{"type": "tilelayer", "chunks": [{}]}}"#, chunks.join(",")));
        read(map).unwrap().layers[0].tiles().unwrap().clone()
    };
    let odd_chunks = layer([chunk(1000, 40, "3,0"), chunk(64, 64, "0,0"), chunk(-1, -1, "1,2")]);
    assert_eq!(Some(&odd_chunks), saved.layers[0].tiles());
    let far = limits::CELL_POSITION;
    let apart = layer([chunk(far, far, "1,2"), chunk(-far, -far, "3,4"), chunk(0, 0, "0,0")]);
    assert_eq!(
        (apart.blocks().len(), apart.cell(far + 1, far), apart.cell(-far, -far)),
        (2, Cell(2), Cell(3))
    );
}

#[test]
fn sheets_and_collections_give_tiles() {
    let room = level("room.tmx");
    let source = |gid| room.tile(Cell(gid)).map(|(_, tile)| (tile.image, tile.source));
    assert_eq!([0, 2, 13].map(source), [None; 3]);
    assert_eq!(source(4), Some((1, [0, 0, 24, 10])));
    assert_eq!(source(12 | Cell::FLIP_Y), Some((2, [28, 10, 8, 8])));
    let (_, water) = room.tile(Cell(11)).unwrap();
    assert_eq!([0, 99, 100, 149, 150].map(|time| water.frame_at(time)), [6, 6, 7, 7, 6]);
    let (sheet, images) = Tileset::read(&fixtures(), "sheet.tsj").unwrap();
    assert_eq!((sheet.tiles.len(), images[0].path.as_str()), (8, "sheet.png"));
}

#[test]
fn a_sheet_is_cut_by_its_image_as_it_is_now() {
    let stale = edited("sheet.tsx", r#"width="37""#, r#"width="19""#);
    assert_eq!(
        Level::read(&fixtures().with("sheet.tsx", stale), "room.tmx").unwrap(),
        level("room.tmx")
    );
}

#[test]
fn an_image_may_be_inside_the_map() {
    let png = BASE64_STANDARD.encode(bytes("tree.png"));
    let xml = format!(
        r#"<imagelayer><image format="png"><data encoding="base64">{png}</data></image></imagelayer>"#
    );
    let json = format!(r#"{{"type": "imagelayer", "image": "data:image/png;base64,{png}"}}"#);
    for level in [read(xml_map(&xml)).unwrap(), read(json_map(&json)).unwrap()] {
        let image = &level.images[1];
        assert_eq!((image.embedded.as_deref(), image.size), (Some(bytes("tree.png")), [12, 20]));
    }
}

#[test]
fn objects_have_every_shape() {
    let room = level("room.tmx");
    let objects = room.layer("things").unwrap().objects();
    let shapes: Vec<_> = objects.iter().map(|object| object.shape.clone()).collect();
    let points = |all: &[(f32, f32)]| all.iter().map(|(x, y)| Vec2::new(*x, *y)).collect();
    let polygon = Shape::Polygon(points(&[(0.0, 0.0), (4.0, 0.0), (2.0, -3.5)]));
    let polyline = Shape::Polyline(points(&[(0.0, 0.0), (5.0, 5.0)]));
    assert_eq!(shapes[..5], [Shape::Rectangle, Shape::Ellipse, Shape::Point, polygon, polyline]);
    assert_eq!(shapes[6], Shape::Tile(Cell(Cell::FLIP_Y | 1)));
    let Shape::Text(text) = &shapes[5] else { panic!("{:?}", shapes[5]) };
    assert_eq!((&*text.text, &*text.font, text.size), ("Mind\nthe step", "Serif", 9.0));
    assert_eq!((text.wrap, text.bold, text.italic, text.kerning), (true, true, false, false));
    assert_eq!((text.horizontal, text.vertical), (TextAlign::Center, TextAlign::End));
    let LayerContent::Objects(layer) = &room.layers[4].content else { panic!("not objects") };
    assert!(layer.in_draw_order().iter().map(|it| it.id).eq([10, 5, 2, 3, 8, 9, 4, 1, 6, 7]));
}

#[test]
fn objects_inherit_from_template_and_tile() {
    let room = level("room.tmx");
    let summary = |object: &Object| {
        let Object { name, class, size, rotation, shape, properties, .. } = object;
        assert_eq!(*shape, Shape::Tile(Cell(6)));
        format!("{name}/{class}/{}/{rotation} {}", size.x, json_of(properties))
    };
    assert_eq!(
        room.layers[4].objects()[7..].iter().map(summary).collect::<Vec<_>>(),
        [
            "/Chest/8/0 {'from':'tile','gold':5,'wood':'oak'}",
            "chest/Chest/16/90 {'from':'object','gold':20,'wood':'oak'}",
            "small/Trap/4/0 {'from':'template','gold':20,'wood':'oak'}",
        ]
    );
}

#[test]
fn a_template_brings_a_tileset_that_the_map_lacks() {
    let level =
        read(xml_map(r#"<objectgroup><object template="chest.tj"/></objectgroup>"#)).unwrap();
    assert_eq!(level.layers[0].objects()[0].shape, Shape::Tile(Cell(10)));
    assert_eq!(level.tile(Cell(10)).unwrap().1.class, "Chest");
}

#[test]
fn a_project_gives_classes_their_defaults() {
    let cave = level("project/maps/cave.tmj");
    assert!(cave.properties.is_on("echo") && cave.layers[0].properties.is_on("echo"));
    assert!(cave.tile(Cell(2)).unwrap().1.properties.is_on("locked"));
    assert_eq!(
        cave.objects().map(|(_, object)| json_of(&object.properties)).collect::<Vec<_>>(),
        [
            "{'from':'tile','gold':5,'locked':true,'trap':{'element':'fire',\
             'spark':{'color':'#ffffffff','size':3.0},'target':null},'wood':'oak'}",
            // Its class is not one for objects, and that of its tile does not count.
            "{'from':'tile','gold':5,'wood':'oak'}",
            "{'gold':1,'locked':true,'loot':[1,['rope']],'trap':{'element':'fire',\
             'spark':{'color':'#ff0000ff','size':2.0},'target':2}}",
        ]
    );
    let elsewhere = edited("project/game.tiled-project", r#"["maps"]"#, r#"["other"]"#);
    let files = fixtures().with("project/game.tiled-project", elsewhere);
    assert!(Level::read(&files, "project/maps/cave.tmj").unwrap().properties.is_empty());
}

#[test]
fn the_search_for_a_project_ends_at_a_drive() {
    let map = r#"{"class": "Cave", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}"#;
    let project = r#"{"folders": ["."], "propertyTypes": [{"type": "class", "name": "Cave",
        "useAs": ["map"], "members": [{"name": "echo", "type": "bool", "value": true}]}]}"#;
    for (place, applies) in [("C:/a.tiled-project", true), ("a.tiled-project", false)] {
        let files = miniflow_core::content::MemoryFiles::new()
            .with("C:/maps/a.tmj", map)
            .with(place, project);
        assert_eq!(Level::read(&files, "C:/maps/a.tmj").unwrap().properties.is_on("echo"), applies);
    }
}

#[test]
fn an_old_project_has_a_file_of_object_types() {
    let types = r#"<objecttypes><objecttype name="Wall">
        <property name="height" type="int" default="3"/></objecttype></objecttypes>"#;
    let project = r#"{"objectTypesFile": "types.xml"}"#;
    let files = fixtures().with("types.xml", types).with("old.tiled-project", project);
    let room = Level::read(&files, "room.tmx").unwrap();
    assert_eq!(json_of(&room.layers[4].objects()[0].properties), "{'height':3}");
}

#[test]
fn newer_features_are_read() {
    let cave = level("project/maps/cave.tmx");
    let (parts, root) = cave.tile(Cell(9)).unwrap();
    assert_eq!((root.source, &*root.class), ([2, 4, 8, 16], "Root"));
    assert!(parts.fits_grid && parts.keeps_aspect && cave.layers[0].blend == Blend::Add);
    assert!(
        matches!(&cave.layers[1].content, LayerContent::Image(it) if it.repeat_x && !it.repeat_y)
    );
    let pill = &cave.layers[2].objects()[2];
    assert_eq!((&pill.shape, pill.opacity), (&Shape::Capsule, 0.5));
}

#[test]
fn older_forms_are_read() {
    let old = level("old.tmj");
    assert_eq!(json_of(&old.properties), "{'fog':'#40ff8000','rain':2.0,'sign':'12'}");
    assert_eq!(old.layers[0].offset, Vec2::new(3.0, 4.0));
    let [chest, other] = old.layers[1].objects() else { panic!("not two objects") };
    assert_eq!((chest.id, other.id, chest.size), (1, 2, Vec2::splat(8.0)));
    assert_eq!(json_of(&chest.properties), "{'gold':5,'old':true}");
}

#[test]
fn repeated_ids_become_unique() {
    let objects = r#"<objectgroup><object id="7"/><object id="2"/><object id="7"/></objectgroup>"#;
    assert!(read(xml_map(objects)).unwrap().objects().map(|(_, it)| it.id).eq([7, 2, 8]));
}

#[test]
fn a_world_places_maps_and_finds_neighbors() {
    let fields = ["field_0_0.tmj", "field_1_-1.tmj", "field_a_b.tmj"];
    let files = fields.iter().fold(fixtures(), |files, name| files.with(name, "{}"));
    let world = MapWorld::read(&files, "land.world").unwrap();
    let places = world.maps.iter().map(|it| (&*it.path, [it.position.x, it.position.y, it.size.x]));
    assert!(places.eq([
        ("room.tmx", [-24.0, 0.0, 24.0]),
        ("project/maps/cave.tmj", [500.0, 0.0, 16.0]),
        ("field_0_0.tmj", [0.0, 4.0, 100.0]),
        ("field_1_-1.tmj", [100.0, -46.0, 100.0]),
    ]));
    let around = |path| world.neighbors(path).map(|map| map.path.as_str()).collect::<Vec<_>>();
    assert_eq!(around("./Field_0_0.tmj"), ["room.tmx", "field_1_-1.tmj"]);
    assert!(around("project/maps/cave.tmj").is_empty() && around("absent.tmj").is_empty());
    assert!(MapWorld::is_world("a/Land.WORLD") && !MapWorld::is_world("world"));
}
