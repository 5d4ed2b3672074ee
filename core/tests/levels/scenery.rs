use crate::conditions::{HIDE, SHOW, when_open};
use crate::game::World;
use crate::maps::*;
use miniflow_core::frame::Frame;

fn tile(id: u32, gid: u32, [x, y]: [i32; 2], more: &str) -> String {
    format!(
        r#"{{"id": {id}, "name": "t{id}", "gid": {gid}, "x": {x}, "y": {y}, "width": 16, "height": 16, {more} "rotation": 0}}"#
    )
}

/// The gids of the tile objects that are drawn, from back to front.
fn drawn(world: &mut World) -> Vec<u32> {
    let mut frame = Frame::default();
    world.draw(&mut frame);
    frame.entities().map(|instance| instance.source()).collect()
}

#[test]
fn tile_objects_keep_their_layers_order_but_sort_by_foot_beside_the_player() {
    let (low, high, middle) =
        (tile(1, 1, [40, 90], ""), tile(2, 2, [40, 50], ""), tile(3, 3, [40, 70], ""));
    let by_index = r#""draworder": "index","#;
    assert_eq!(drawn(&mut enter(&map(&[&objects(&[&low, &high, &middle], by_index)]))), [1, 2, 3]);
    assert_eq!(drawn(&mut enter(&map(&[&objects(&[&low, &high, &middle], "")]))), [2, 3, 1]);
    assert_eq!(
        drawn(&mut enter(&map(&[&objects(&[&low, &high, &middle, PLAYER], by_index)]))),
        [2, 3, 1]
    );
    assert_eq!(drawn(&mut enter(&map(&[&objects(&[&low], ""), &objects(&[&high], "")]))), [1, 2]);
}

#[test]
fn a_wall_blocks_only_while_its_entity_is_in_play() {
    let mut world =
        enter(&room(&[&tile(1, 2, [32, 16], ""), &object(2, "Wall", "t2", [64, 0, 16, 16], "{}")]));
    for (name, x) in [("t1", 40.0), ("t2", 72.0)] {
        for enabled in [false, true] {
            run(&mut world, &format!("set {name}.enabled {enabled}"));
            assert_eq!(is_wall(&mut world, x, 8.0), enabled);
        }
        world.with(|cx| cx.find(name).unwrap().destroy());
        assert!(!is_wall(&mut world, x, 8.0));
    }
}

#[test]
fn another_tile_brings_its_own_walls() {
    let all = when_open(r#"{"kind": "set_tile", "tile": 3}"#, r#"{"kind": "set_tile", "tile": 1}"#);
    let mut world = enter(&room(&[&tile(1, 2, [32, 16], &format!("{},", properties(&all)))]));
    for (script, gids, halves) in [
        ("set :open 1", &[4][..], [false, true]),
        ("set t1.enabled false", &[], [false, false]),
        ("set t1.enabled true", &[4], [false, true]),
        ("set :open 0", &[2], [true, true]),
    ] {
        run(&mut world, &format!("{script}; wait 1"));
        assert_eq!(
            (&*drawn(&mut world), [36.0, 44.0].map(|x| is_wall(&mut world, x, 8.0))),
            (gids, halves),
            "{script}"
        );
    }
}

#[test]
fn objects_go_and_come_with_their_layer() {
    let members = [
        &*tile(1, 2, [32, 16], ""),
        &tile(2, 1, [64, 16], ""),
        &object(3, "Chest", "box", [0; 4], "{}"),
    ];
    let layer =
        objects(&members, &format!(r#""visible": false, {},"#, properties(&when_open(SHOW, HIDE))));
    let mut world = enter(&map(&[&layer]));
    assert_eq!((drawn(&mut world), is_wall(&mut world, 40.0, 8.0)), (vec![], false));
    run(&mut world, "expect box.enabled eq false; set :open 1; wait 1; expect box.enabled eq true");
    assert_eq!((drawn(&mut world), is_wall(&mut world, 40.0, 8.0)), (vec![2, 1], true));
    run(&mut world, "set t2.enabled false; set :open 0; wait 1; set :open 1; wait 1");
    assert_eq!(drawn(&mut world), [2]);
    world.with(|cx| cx.walls().set_layer_visible(0, false));
    run(&mut world, "wait 1; expect box.enabled eq false");

    let mut world = enter(&map(&[&objects(&members, r#""visible": false,"#)]));
    assert_eq!((drawn(&mut world), is_wall(&mut world, 40.0, 8.0)), (vec![], true));
}

#[test]
fn a_text_object_shows_its_words() {
    let sign = r#"{"id": 1, "name": "sign", "x": 0, "y": 0, "width": 80, "height": 20, "text": {"text": "Keep out"}}"#;
    enter(&room(&[sign]))
        .with(|cx| assert_eq!(cx.text_of(cx.find("sign").unwrap()), Some("Keep out")));
}
