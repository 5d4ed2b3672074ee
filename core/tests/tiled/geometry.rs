//! Where cells, objects and collision shapes are.

use crate::{edited, level, read};
use miniflow_core::level::{Cell, Level, Transform};
use miniflow_core::{Bounds, Rng, Vec2};

fn sides(Bounds { min, max }: Bounds) -> [f32; 4] {
    [min.x, min.y, max.x, max.y]
}

/// Where the top left, top right and bottom left corners of a picture go.
fn corners(place: Transform) -> [[f32; 2]; 3] {
    [Vec2::ZERO, Vec2::RIGHT, Vec2::DOWN].map(|it| place.apply(it)).map(|it| [it.x, it.y])
}

fn every_grid() -> Vec<Level> {
    let mut levels = vec![level("room.tmx"), level("isometric.tmx")];
    for orientation in ["staggered", "hexagonal"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            let map = edited("hexagonal.tmx", "hexagonal", orientation).replace("even", index);
            levels.push(read(map.replace(r#"axis="x""#, &format!(r#"axis="{axis}""#))).unwrap());
        }
    }
    levels
}

fn oblique(x: i32, y: i32) -> Level {
    read(edited(
        "room.tmx",
        r#"orthogonal" render"#,
        &format!(r#"oblique" skewx="{x}" skewy="{y}" render"#),
    ))
    .unwrap()
}

/// Hexagons of this width with sides of 19.
fn hexagonal(version: &str, width: u32) -> Level {
    let map = edited("hexagonal.tmx", "1.8.2", version).replace(r#"length="6""#, r#"length="19""#);
    read(map.replace(r#"tilewidth="14""#, &format!(r#"tilewidth="{width}""#))).unwrap()
}

#[test]
fn hexagons_are_rounded_as_the_tiled_that_saved_them_does() {
    for (version, width, step, size) in [
        ("1.10.0", 37, 27.0, 36.0),
        ("1.9.2", 37, 27.0, 36.0),
        ("2018.07.10", 37, 27.0, 36.0),
        ("", 37, 27.0, 36.0),
        ("1.10.1", 37, 28.0, 37.0),
        ("1.11.2-5-g1a2b", 37, 28.0, 37.0),
        ("1.12.0", 36, 27.0, 35.0),
    ] {
        let cell = hexagonal(version, width).grid.cell_bounds(10, 0);
        assert_eq!((cell.min.x, cell.size().x), (10.0 * step, size), "{version}");
    }
}

#[test]
fn an_oblique_grid_shears_places_but_not_tiles() {
    let level = oblique(3, -2);
    // The cell stands at (22, 12). The tile is 12 × 20, with an offset of (1, -2).
    assert_eq!(
        corners(level.place_cell(2, 1, Cell(1)).unwrap()),
        [[23.0, -10.0], [35.0, -10.0], [23.0, 10.0]]
    );
    assert_eq!(sides(level.bounds()), [0.0, -6.0, 30.0, 16.0]);
    assert_eq!(level.grid.projection().apply(Vec2::new(16.0, 16.0)), Vec2::new(22.0, 12.0));
}

#[test]
fn cells_lie_where_tiled_has_them() {
    for (map, cell, whole, corners) in [
        ("room.tmx", [16.0, 8.0, 24.0, 16.0], [0.0, 0.0, 24.0, 16.0], 4),
        ("isometric.tmx", [16.0, 12.0, 32.0, 20.0], [0.0, 0.0, 40.0, 20.0], 4),
        ("staggered.tmx", [40.0, 4.0, 56.0, 12.0], [0.0, 0.0, 56.0, 12.0], 4),
        ("hexagonal.tmx", [20.0, 18.0, 34.0, 30.0], [0.0, 0.0, 34.0, 30.0], 6),
    ] {
        let level = level(map);
        assert_eq!(
            (sides(level.grid.cell_bounds(2, 1)), sides(level.bounds())),
            (cell, whole),
            "{map}"
        );
        assert_eq!(level.grid.cell_outline(2, 1).len(), corners, "{map}");
    }
}

#[test]
fn a_pixel_is_inside_the_outline_of_its_cell() {
    let mut rng = Rng::new(5);
    let more = [
        oblique(3, 0),
        oblique(-5, 2),
        oblique(0, -4),
        hexagonal("1.10.1", 36),
        hexagonal("1.11", 37),
    ];
    for grid in every_grid().iter().chain(&more).map(|level| level.grid) {
        for _ in 0..2000 {
            let pixel = Vec2::new(rng.unit(), rng.unit()) * 200.0 - Vec2::splat(100.0);
            let (x, y) = grid.cell_at(pixel);
            let outline = grid.cell_outline(x, y);
            for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (side, reach) = (*to - *from, pixel - *from);
                assert!(side.x * reach.y - side.y * reach.x > -1e-3, "{pixel:?} on {grid:?}");
            }
        }
    }
}

#[test]
fn cells_are_drawn_from_back_to_front() {
    let cells = || (-3..3).flat_map(|y| (-3..3).map(move |x| (x, y)));
    for grid in every_grid().iter().map(|level| level.grid) {
        let mut order: Vec<_> = cells().collect();
        order.sort_by_key(|(x, y)| grid.draw_key(*x, *y));
        let places = order.iter().map(|(x, y)| grid.cell_bounds(*x, *y).min);
        // The one orthogonal map is drawn from the bottom right.
        let sign = if grid == level("room.tmx").grid { -1.0 } else { 1.0 };
        assert!(places.map(|it| (it.y * sign, it.x * sign)).is_sorted(), "{grid:?}");
    }
}

#[test]
fn a_tall_tile_stands_on_its_cell_however_it_is_flipped() {
    let room = level("room.tmx");
    let tree = |flips: u32| corners(room.place_cell(0, 1, Cell(flips | 1)).unwrap());
    assert_eq!(tree(0), [[1.0, -6.0], [13.0, -6.0], [1.0, 14.0]]);
    assert_eq!(tree(Cell::FLIP_X), [[13.0, -6.0], [1.0, -6.0], [13.0, 14.0]]);
    assert_eq!(tree(Cell::FLIP_DIAGONAL), [[1.0, 2.0], [1.0, 14.0], [21.0, 2.0]]);
    assert_eq!(tree(Cell::FLIP_DIAGONAL | Cell::FLIP_X), [[21.0, 2.0], [21.0, 14.0], [1.0, 2.0]]);
    let half_turn = Cell(Cell::FLIP_DIAGONAL | Cell::TURN_120 | 1);
    let hexagon = level("hexagonal.tmx").place_cell(1, 0, half_turn).unwrap();
    assert_eq!(corners(hexagon), [[18.0, 12.0], [10.0, 12.0], [18.0, 4.0]]);
}

#[test]
fn collision_shapes_follow_their_tile() {
    let shape = |level: &Level, cell: Cell| {
        let (tileset, tile) = level.tile(cell).unwrap();
        let (shape, place) =
            tileset.shapes(tile, level.place_cell(1, 0, cell).unwrap()).next().unwrap();
        sides(shape.bounds(place))
    };
    let room = level("room.tmx");
    assert_eq!(shape(&room, Cell(6)), [8.0, 0.0, 10.0, 4.0]);
    assert_eq!(shape(&room, Cell(6 | Cell::FLIP_X | Cell::FLIP_Y)), [14.0, 4.0, 16.0, 8.0]);
    assert_eq!(shape(&room, Cell(6 | Cell::FLIP_DIAGONAL)), [8.0, 0.0, 12.0, 2.0]);
    // A diamond at the foot of an 8 × 16 tile, which is shrunk by half into the cell.
    assert_eq!(shape(&level("project/maps/cave.tmx"), Cell(9)), [10.0, 6.0, 14.0, 8.0]);
}

#[test]
fn objects_are_aligned_turned_and_projected() {
    let bounds = |level: &Level, id| {
        let (layer, object) = level.objects().find(|(_, object)| object.id == id).unwrap();
        sides(level.object_bounds(layer, object))
    };
    let room = level("room.tmx");
    assert_eq!(bounds(&room, 1), [6.0, 16.0, 8.0, 20.0]);
    assert_eq!(bounds(&room, 2), [1.0, 2.0, 7.0, 6.0]);
    assert_eq!(bounds(&room, 4), [10.0, 6.5, 14.0, 10.0]);
    assert_eq!(bounds(&room, 7), [10.0, -4.0, 34.0, 36.0]);
    assert_eq!(bounds(&room, 9), [16.0, 8.0, 32.0, 24.0]);
    let tree = room.place_tile_object(&room.layers[4].objects()[6]).unwrap();
    assert_eq!(corners(tree), [[10.0, 36.0], [34.0, 36.0], [10.0, -4.0]]);

    let objects = r#"<objectgroup offsetx="100"><object id="1" x="16" y="8" width="8" height="8"/>
        <object id="2" x="24" y="16" gid="1"/></objectgroup></map>"#;
    let isometric = read(edited("isometric.tmx", "</map>", objects)).unwrap();
    assert_eq!(bounds(&isometric, 1), [116.0, 12.0, 132.0, 20.0]);
    assert_eq!(bounds(&isometric, 2), [120.0, 12.0, 128.0, 20.0]);
}

#[test]
fn a_capsule_is_all_within_its_radius_of_its_spine() {
    let cave = level("project/maps/cave.tmx");
    let outline = cave.layers[2].objects()[2].outline(Transform::IDENTITY);
    assert_eq!(outline.len(), 34);
    for point in outline {
        let from_spine = point - Vec2::new(2.0, point.y.clamp(2.0, 8.0));
        assert!((from_spine.length() - 2.0).abs() < 1e-5, "{point:?}");
    }
}
