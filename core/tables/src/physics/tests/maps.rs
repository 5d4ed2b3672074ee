use super::*;
use miniflow_base::Rng;
use miniflow_level::level::Cell;

fn walls_at<const N: usize>(rig: &Rig, points: [(f32, f32); N]) -> [bool; N] {
    points.map(|point| rig.space().is_wall(point.into()))
}

#[test]
fn shaped_tiles_block_on_any_layer_and_flip_with_the_tile() {
    let layer = tile_layer(&["#/\\_["], r#""name": "ground""#);
    let rig = Rig::new(&[]).with_map(map_of(5, 1, ORTHOGONAL, &layer));
    assert_eq!(walls_at(&rig, [(30.0, 6.0), (34.0, 6.0), (50.0, 9.0), (66.0, 1.0)]), [true; 4]);
    assert_eq!(
        walls_at(&rig, [(8.0, 8.0), (20.0, 6.0), (44.0, 6.0), (50.0, 7.0), (73.0, 15.0)]),
        [false; 5]
    );
}

#[test]
fn solid_cells_block_in_every_orientation() {
    let rows = ["#..#.", ".##..", "#...#", "..#.#", ".#..."];
    let zigzag = |kind, axis| {
        format!(
            r#""orientation": "{kind}", "staggeraxis": "{axis}", "staggerindex": "odd", "hexsidelength": 8"#
        )
    };
    let plain = [ORTHOGONAL, r#""orientation": "isometric""#].map(String::from);
    let oblique = r#""orientation": "oblique", "skewx": 6, "skewy": -3"#.into();
    let zigzags = ["staggered", "hexagonal"]
        .into_iter()
        .flat_map(|it| ["x", "y"].map(|axis| zigzag(it, axis)));
    let mut rng = Rng::new(1);
    for orientation in plain.into_iter().chain(zigzags).chain([oblique]) {
        let mut rig = Rig::new(&[]).with_map(map_of(5, 5, &orientation, &tile_layer(&rows, SOLID)));
        rig.walls.set_edge(None);
        let grid = rig.walls.level().unwrap().grid;
        for _ in 0..500 {
            let point = v(rng.range(-9.0..99.0), rng.range(-9.0..99.0));
            let (x, y) = grid.cell_at(point);
            assert_eq!(
                rig.space().is_wall(point),
                !rig.walls.cell(0, x, y).is_empty(),
                "{orientation} {point}"
            );
        }
        let (mut path, body) = (Vec::new(), Body::circle(1.0));
        let [from, to] = [(1, 0), (3, 4)].map(|(x, y)| grid.cell_bounds(x, y).center());
        assert!(rig.space().find_path(body, from, to, &mut path), "{orientation}");
        assert!(path.windows(2).all(|leg| rig.space().ray_to_walls(leg[0], leg[1]).is_none()));
    }
}

fn furnished() -> Rig {
    let objects = r#"{"type": "objectgroup", "offsetx": 100, "objects": [
        {"id": 1, "type": "Wall", "x": 0, "y": 0, "width": 20, "height": 10},
        {"id": 2, "type": "Wall", "x": 0, "y": 20, "width": 40, "height": 20, "ellipse": true},
        {"id": 3, "type": "Wall", "x": 60, "y": 0, "width": 30, "height": 4, "rotation": 45},
        {"id": 4, "gid": 3, "x": 0, "y": 92, "width": 32, "height": 32},
        {"id": 5, "gid": 3, "type": "Chest", "x": 50, "y": 92, "width": 32, "height": 32},
        {"id": 6, "type": "Trigger", "x": 100, "y": 0,
            "polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 0, "y": 40}]}]}"#;
    let hidden = tile_layer(&["##", ".."], r#""visible": false"#);
    let group = format!(r#"{{"type": "group", {SOLID}, "layers": [{hidden}]}}"#);
    let empty = tile_layer(&["..", ".."], r#""name": "empty""#);
    let map = map_of(2, 2, ORTHOGONAL, &format!("{objects}, {group}, {empty}"));
    let mut rig = Rig::new(&[Body::rect(4.0, 4.0)]).with_map(map);
    assert_eq!(walls_at(&rig, [(8.0, 31.0), (8.0, 33.0)]), [false, true]);
    rig.walls.set_edge(None);
    rig
}

#[test]
fn objects_block_by_their_outlines() {
    let rig = furnished();
    assert_eq!(
        walls_at(&rig, [(110.0, 5.0), (120.0, 22.0), (175.0, 18.0), (110.0, 80.0)]),
        [true; 4]
    );
    let open = [(102.0, 22.0), (180.0, 2.0), (110.0, 70.0), (160.0, 80.0), (205.0, 5.0)];
    assert_eq!(walls_at(&rig, open), [false; 5]);
}

#[test]
fn a_body_overlaps_an_object_by_both_their_shapes() {
    let mut rig = furnished();
    let body = rig.spawn(0, Vec2::ZERO, Vec2::ZERO);
    let overlaps = [(210.0, 10.0), (221.0, 21.0), (223.0, 23.0), (198.0, 9.0)].map(|at| {
        rig.me(body).set_position(at.into());
        rig.space().overlaps_object(rig.me(body), 6)
    });
    assert_eq!(overlaps, [true, true, false, false]);
}

#[test]
fn changes_in_play_open_and_close_walls_and_change_the_hash() {
    let mut rig = furnished();
    let mut hashes = Vec::from([rig.hash()]);
    let mut check = |change: fn(&mut Walls), wanted: [u8; 4]| {
        change(&mut rig.walls);
        let found = walls_at(&rig, [(8.0, 8.0), (24.0, 8.0), (-8.0, 30.0), (110.0, 5.0)]);
        assert_eq!(found.map(u8::from), wanted);
        assert!(!hashes.contains(&rig.hash()));
        hashes.push(rig.hash());
    };
    check(|walls| walls.set_cell(2, 0, 0, Cell::EMPTY), [0, 1, 0, 1]);
    check(|walls| walls.set_cell(3, -1, 1, Cell(3)), [0, 1, 1, 1]);
    check(|walls| walls.set_layer_visible(1, false), [0, 0, 1, 1]);
    check(|walls| walls.set_layer_visible(1, true), [0, 1, 1, 1]);
    check(|walls| walls.reset_cell(2, 0, 0), [1, 1, 1, 1]);
    check(|walls| walls.set_object_solid(1, false), [1, 1, 1, 0]);
    check(|walls| walls.set_object_solid(1, true), [1, 1, 1, 1]);
    check(|walls| walls.set_layer_visible(0, false), [1, 1, 1, 0]);
}

#[test]
fn an_infinite_map_has_no_edge_and_blocks_wherever_its_chunks_are() {
    let layer = format!(
        r#"{{"type": "tilelayer", {SOLID}, "chunks": [
        {{"x": -4000, "y": 0, "width": 1, "height": 1, "data": [1]}},
        {{"x": 4000, "y": 0, "width": 1, "height": 1, "data": [1]}}]}}"#
    );
    let map = map_of(9, 9, &format!(r#"{ORTHOGONAL}, "infinite": true"#), &layer);
    let mut rig = Rig::new(&[Body::rect(4.0, 4.0)]).with_map(map);
    let shots = [v(-1e9, 0.0), v(1e9, 0.0), v(0.0, 1e6)].map(|it| rig.spawn(0, v(0.0, 8.0), it));
    rig.step();
    assert_eq!(shots.map(|it| rig.at(it)), [v(-63_982.0, 8.0), v(63_998.0, 8.0), v(0.0, 20_008.0)]);
}
