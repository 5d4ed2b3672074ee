//! Maps from code, terrain, and tiles by the names of their layers.

use miniflow_core::content::MemoryFiles;
use miniflow_core::level::{Cell, LevelBuilder};
use miniflow_core::{Request, Rng, prelude::*, save::MemorySlots};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Mine { generated: u32 }

    impl Game for Mine {
        fn start(cx: &mut Cx) {
            cx.switch_scene(cave());
        }

        fn check(check: &mut Check<Self>) {
            check.start(Map::generated("deep", TILESET, 12, 12).path());
        }

        fn generate_level(cx: &mut Cx, level: &mut LevelBuilder) -> Result<(), Error> {
            cx.state.generated += 1;
            level.add_layer("rock", &[("solid", true.into())])?;
            if level.level().name() == "blank" {
                return Ok(());
            }
            for x in 0..level.size().0 {
                for y in cx.rng.range(5..9)..level.size().1 {
                    level.paint_terrain("rock", x, y, "blob")?;
                }
            }
            level.set_cell("rock", 1, 1, level.level().cell_of_class("Ladder")?)?;
            level.add_object("Player", Vec2::new(40.0, 40.0), &[])?;
            level.add_object("Bat", Vec2::new(80.0, 40.0), &[("name", "bat".into()), ("points", 7.into())])
        }
    }

    #[derive(Clone, Default, Data)]
    struct Health { pub points: i32 }
    impl Component for Health {}

    #[derive(Clone, Default, Data)]
    struct Player;
    impl Class for Player {}

    #[derive(Clone, Default, Data)]
    struct Bat;
    impl Class for Bat {
        const SAVED: bool = true;

        fn components() -> impl Bundle<Mine> {
            Health { points: 1 }
        }
    }
}

const TILESET: &str = "levels/tiles.tsj";
const SIZE: i32 = 10;
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

fn cave() -> Map {
    Map::generated("cave", TILESET, SIZE as u32, SIZE as u32)
}

/// A tile's id is its set's number times 256, plus a bit for each index that has the terrain.
fn files(transformations: &str, has_tile: fn(u32) -> bool) -> MemoryFiles {
    let is_blob = |bits: &u32| {
        (0..4).all(|it| bits >> (2 * it + 1) & 1 == 0 || (bits * 257) >> (2 * it) & 5 == 5)
    };
    let set = |(number, (name, kind, mask)): (u32, (&str, &str, u32))| {
        let all = (1..256)
            .filter(|bits| bits & !mask == 0 && (mask != 255 || is_blob(bits)) && has_tile(*bits));
        let tile = |bits: u32| {
            let wang_id: Vec<_> = (0..8).map(|index| bits >> index & 1).collect();
            format!(r#"{{"tileid": {}, "wangid": {wang_id:?}}}"#, number * 256 + bits)
        };
        let tiles = all.map(tile).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"name": "{kind}", "type": "{kind}", "colors": [{{"name": "{name}"}}], "wangtiles": [{tiles}]}}"#
        )
    };
    let sets =
        (0..).zip([("blob", "mixed", 255), ("road", "edge", 0x55), ("sand", "corner", 0xaa)]);
    let tileset = format!(
        r#"{{"name": "tiles", "image": "tiles.png", "imagewidth": 512, "imageheight": 512,
        "tilewidth": 16, "tileheight": 16, "transformations": {{{transformations}}},
        "tiles": [{{"id": 0, "type": "blob"}}, {{"id": 256, "type": "road"}},
            {{"id": 999, "type": "Ladder", "properties": [{{"name": "speed", "type": "int", "value": 3}}]}}],
        "wangsets": [{}]}}"#,
        sets.map(set).collect::<Vec<_>>().join(",")
    );
    MemoryFiles::new().with(TILESET, tileset)
}

fn serve(world: &mut World, slots: &mut MemorySlots, files: &MemoryFiles) -> Vec<String> {
    let warning =
        |request| if let Request::Warning(it) = request { Some(it.to_string()) } else { None };
    slots.serve_with(world, files).unwrap().into_iter().filter_map(warning).collect()
}

fn enter(map: Map, files: &MemoryFiles) -> World {
    let mut world = World::default();
    world.with(|cx| cx.switch_scene(map));
    assert_eq!(serve(&mut world, &mut MemorySlots::default(), files), [""; 0]);
    world
}

fn all_cells() -> impl Iterator<Item = (i32, i32)> {
    (0..SIZE * SIZE).map(|it| (it % SIZE, it / SIZE))
}

fn cells(world: &mut World) -> Vec<Cell> {
    world.with(|cx| all_cells().map(|(x, y)| cx.walls().cell(0, x, y)).collect())
}

/// The bits of a cell's tile as it shows, by turning the direction of each.
fn shown_bits(cell: Cell) -> u32 {
    let turned = |(x, y): (i32, i32)| {
        let (x, y) = if cell.has(Cell::FLIP_DIAGONAL) { (y, x) } else { (x, y) };
        (if cell.has(Cell::FLIP_X) { -x } else { x }, if cell.has(Cell::FLIP_Y) { -y } else { y })
    };
    let set = (0..8).filter(|index| cell.gid().saturating_sub(1) >> index & 1 == 1);
    set.map(|index| 1 << AROUND.iter().position(|it| *it == turned(AROUND[index])).unwrap()).sum()
}

#[test]
fn painting_and_erasing_in_any_order_leaves_every_edge_and_corner_right() {
    // The second tileset has one tile of each shape, which it turns.
    let is_least = |bits: u32| (0..4).all(|turns| (bits * 257) >> (2 * turns) & 255 >= bits);
    for files in [files("", |_| true), files(r#""rotate": true"#, is_least)] {
        for terrain in ["blob", "road", "sand"] {
            let mut world =
                enter(Map::generated("blank", TILESET, SIZE as u32, SIZE as u32), &files);
            let (mut rng, mut painted) =
                (Rng::new(5), [[false; SIZE as usize + 1]; SIZE as usize + 1]);
            for _ in 0..150 {
                let (x, y, paints) = (rng.range(0..SIZE), rng.range(0..SIZE), rng.chance(0.65));
                let spread = usize::from(terrain == "sand");
                for row in &mut painted[y as usize..=y as usize + spread] {
                    row[x as usize..=x as usize + spread].fill(paints);
                }
                world.with(|cx| {
                    if paints {
                        cx.paint_terrain("rock", x, y, terrain)
                    } else {
                        cx.erase_terrain("rock", x, y, terrain)
                    }
                });
            }
            let is_outside = |x: i32, y: i32| x.min(y) < 0 || x.max(y) >= SIZE;
            let has = |x, y| is_outside(x, y) || painted[y as usize][x as usize];
            for ((x, y), cell) in all_cells().zip(cells(&mut world)) {
                let wants = |index: &usize| match (terrain, AROUND[*index]) {
                    ("sand", (a, b)) => {
                        a * b != 0 && painted[(y + b.max(0)) as usize][(x + a.max(0)) as usize]
                    }
                    ("road", (a, b)) if a * b != 0 => false,
                    (_, (a, b)) => has(x, y) && has(x + a, y) && has(x, y + b) && has(x + a, y + b),
                };
                let wanted: u32 = (0..8).filter(wants).map(|index| 1 << index).sum();
                assert_eq!(shown_bits(cell), wanted, "{terrain} at {x}, {y}");
                assert_eq!(
                    cell.is_empty(),
                    if terrain == "sand" { wanted == 0 } else { !has(x, y) }
                );
            }
        }
    }
}

#[test]
fn wang_sets_in_xml_paint_with_variants_and_old_ones_say_what_to_do() {
    let xml = |kind| {
        format!(
            r##"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png" width="64" height="16"/>
        <tile id="2" probability="0"/><wangsets><wangset name="s" {kind}><wangcolor name="blob" color="#ff0000"/>
        {}</wangset></wangsets></tileset>"##,
            (0..3)
                .map(|id| format!(r#"<wangtile tileid="{id}" wangid="0,1,0,1,0,1,0,1"/>"#))
                .collect::<String>()
        )
    };
    let paint = |kind| {
        let files = files("", |_| true).with("levels/t.tsx", xml(kind));
        let mut world = enter(Map::generated("blank", "levels/t.tsx", 10, 10), &files);
        world.with(|cx| all_cells().for_each(|(x, y)| cx.paint_terrain("rock", x, y, "blob")));
        (cells(&mut world), serve(&mut world, &mut MemorySlots::default(), &files))
    };
    if cfg!(feature = "tiled-formats") {
        let (cells, _) = paint(r#"type="corner""#);
        let count = |gid| cells.iter().filter(|it| it.0 == gid).count();
        assert!(count(1) > 30 && count(2) > 30 && count(1) + count(2) == 100);
        assert!(paint("").1[0].contains("save the tileset with Tiled 1.5 or later"));
    }
}

#[test]
fn a_generated_map_is_made_once_and_comes_back_as_it_was_left() {
    let (files, slots, mut world) =
        (files("", |_| true), &mut MemorySlots::default(), World::default());
    serve(&mut world, slots, &files);
    assert_eq!(world.scene_name(), "cave");
    let (snapshot, fresh) = (world.clone(), cells(&mut world));
    world.with(|cx| {
        assert!(cx.space().is_wall(Vec2::new(8.0, 150.0)));
        assert_eq!(cx.read("bat.points", None), Ok(7.into()));
        cx.erase_terrain("rock", 0, 9, "blob");
        cx.write("bat.points", None, 2.into()).unwrap();
        cx.save("1");
    });
    let dug = cells(&mut world);
    assert!(dug != fresh && serve(&mut world, slots, &files).is_empty());

    let mut loaded = enter(Map::generated("blank", TILESET, 3, 3), &files);
    loaded.with(|cx| cx.load("1"));
    assert_eq!(serve(&mut loaded, slots, &files), [""; 0]);
    assert_eq!((cells(&mut loaded), loaded.state().generated), (dug.clone(), 2));
    loaded.with(|cx| {
        assert!(!cx.space().is_wall(Vec2::new(8.0, 150.0)));
        assert_eq!(cx.read("bat.points", None), Ok(2.into()));
        cx.switch_scene(cave());
    });
    serve(&mut loaded, slots, &files);
    assert_eq!((cells(&mut loaded), loaded.state().generated), (dug, 2));
    loaded.with(|cx| {
        cx.forget_marks(cave().path());
        cx.switch_scene(cave());
    });
    serve(&mut loaded, slots, &files);
    assert!(loaded.state().generated == 3 && cells(&mut loaded) != fresh);

    world.clone_from(&snapshot);
    assert_eq!((world.hash(), cells(&mut world)), (snapshot.hash(), fresh));
}

#[test]
fn check_generates_a_map_that_the_game_enters() {
    let mistakes = |files| {
        let all = miniflow_core::check_content::<Mine>(&files, Default::default(), &[], &[]);
        all.iter().map(Error::to_string).filter(|it| !it.contains("tiles.png")).collect::<Vec<_>>()
    };
    assert_eq!(mistakes(files("", |_| true)), [""; 0]);
    let bare = r#"{"image": "tiles.png", "imagewidth": 16, "imageheight": 16, "tilewidth": 16, "tileheight": 16}"#;
    assert!(
        mistakes(MemoryFiles::new().with(TILESET, bare))[0].contains("unknown terrain \"blob\"")
    );
}

#[test]
fn tiles_are_found_by_layer_and_point_and_each_wrong_call_is_a_warning() {
    let (files, slots, mut world) =
        (files("", |_| true), &mut MemorySlots::default(), World::default());
    world.with(|cx| cx.walls().set_cell(0, 1, 1, Cell(1)));
    assert_eq!(serve(&mut world, slots, &files), ["set_cell: this scene has no map"]);
    world.with(|cx| {
        let ladder = cx.tile_at("rock", Vec2::splat(24.0)).unwrap();
        assert_eq!(
            (&*ladder.class, ladder.properties.get("speed").unwrap().to_value()),
            ("Ladder", 3.into())
        );
        assert_eq!(cx.cell_at("rock", Vec2::new(24.0, -1.0)), Some((1, -1)));
        cx.set_cell("rock", 1, 1, Cell::EMPTY);
        assert!(cx.tile_at("rock", Vec2::splat(24.0)).is_none());
    });
    assert_eq!(serve(&mut world, slots, &files), [""; 0]);
    let calls: [(fn(&mut Cx), _); 7] = [
        (|cx| cx.walls().set_cell(7, 1, 1, Cell(1)), "there is no layer 7"),
        (|cx| cx.walls().set_cell(1, 1, 1, Cell(1)), "is not a tile layer"),
        (|cx| cx.set_cell("rock", 1, 1, Cell(5000)), "no tileset has the tile with gid 5000"),
        (|cx| cx.set_cell("rock", -1, 1, Cell(1)), "outside the map"),
        (|cx| _ = cx.tile_at("rocks", Vec2::ZERO), "did you mean \"rock\""),
        (|cx| cx.paint_terrain("rock", 1, 1, "blub"), "did you mean \"blob\""),
        (|cx| cx.paint_terrain("rock", i32::MAX, 1, "blob"), "outside the map"),
    ];
    for (call, expected) in calls {
        world.with(call);
        let warnings = serve(&mut world, slots, &files);
        assert!(
            matches!(&warnings[..], [one] if one.contains(expected)),
            "{expected}: {warnings:?}"
        );
    }
}

#[test]
fn a_generated_map_goes_on_in_another_build() {
    let files = files("", |_| true);
    let (mut old, mut new) = (enter(cave(), &files), World::default());
    old.with(|cx| cx.walls().set_cell(0, 1, 1, Cell(1000)));
    let levels = |path: &str| miniflow_core::level::Level::read(&files, path).map(Into::into);
    assert_eq!(new.import(&old.export(), &levels), Ok(vec![]));
    assert_eq!((cells(&mut new), new.hash()), (cells(&mut old), old.hash()));
}
