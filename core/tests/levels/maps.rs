//! Writes maps of 10 × 10 cells of 16 pixels, and plays them.

use crate::game::{Crypt, World};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::{Error, Loaded, Request, Setup, Value, Vec2, command, json};
use std::sync::Arc;

pub const PATH: &str = "levels/a.tmj";
pub const PLAYER: &str = r#"{"id": 999, "type": "Player", "x": 8, "y": 8}"#;

/// Properties from a JSON object. A `condition` is made into text, and `{"object": N}` refers to one.
pub fn properties(all: &str) -> String {
    let property = |(name, value): &(String, Value)| {
        let (kind, value) = match (value, value.get("object")) {
            (_, Some(id)) => ("object", id.clone()),
            (Value::Bool(_), _) => ("bool", value.clone()),
            (Value::Int(_), _) => ("int", value.clone()),
            (Value::Text(_), _) => ("string", value.clone()),
            _ => ("string", json::write(value).into()),
        };
        Value::record([("name", name.as_str().into()), ("type", kind.into()), ("value", value)])
    };
    let all = json::parse(all).unwrap();
    format!(
        r#""properties": {}"#,
        json::write(&Value::List(all.as_record().unwrap().iter().map(property).collect()))
    )
}

pub fn object(
    id: u32,
    class: &str,
    name: &str,
    [x, y, width, height]: [i32; 4],
    all: &str,
) -> String {
    let all = properties(all);
    format!(
        r#"{{"id": {id}, "type": "{class}", "name": "{name}", "x": {x}, "y": {y}, "width": {width}, "height": {height}, {all}}}"#
    )
}

pub fn objects(all: &[&str], more: &str) -> String {
    format!(r#"{{"type": "objectgroup", "name": "things", {more} "objects": [{}]}}"#, all.join(","))
}

/// A tile layer whose first row begins with these cells.
pub fn tiles(first: &[u32], all: &str) -> String {
    let mut cells = first.to_vec();
    cells.resize(100, 0);
    format!(
        r#"{{"type": "tilelayer", "name": "ground", "width": 10, "height": 10, "data": {cells:?}, {}}}"#,
        properties(all)
    )
}

/// Gid 1 is plain, 2 blocks, 3 blocks and has `tile_properties`, and 4 blocks in its right half.
pub fn map_with(layers: &[&str], tile_properties: &str, own: &str) -> String {
    let shape = |x| {
        format!(
            r#""objectgroup": {{"objects": [{{"id": 1, "x": {x}, "y": 0, "width": {}, "height": 16}}]}}"#,
            16 - x
        )
    };
    format!(
        r#"{{"orientation": "orthogonal", "width": 10, "height": 10, "tilewidth": 16, "tileheight": 16, {},
        "tilesets": [{{"firstgid": 1, "name": "set", "image": "set.png", "imagewidth": 64, "imageheight": 16,
            "tilewidth": 16, "tileheight": 16, "columns": 4, "tilecount": 4,
            "tiles": [{{"id": 1, {}}}, {{"id": 2, {}, {}}}, {{"id": 3, {}}}]}}], "layers": [{}]}}"#,
        properties(own),
        shape(0),
        shape(0),
        properties(tile_properties),
        shape(8),
        layers.join(",")
    )
}

pub fn map(layers: &[&str]) -> String {
    map_with(layers, "{}", "{}")
}

/// A map of these objects and a player at (8, 8).
pub fn room(all: &[&str]) -> String {
    map(&[&objects(&[all, &[PLAYER]].concat(), "")])
}

pub fn read(path: &str, map: &str) -> Arc<Level> {
    Level::read(&MemoryFiles::new().with(path, map), path).unwrap().into()
}

pub fn try_enter(map: &str) -> Result<World, Error> {
    let mut world = World::default();
    run(&mut world, &format!("level {PATH}"));
    world.requests().count();
    world.provide(Loaded::Level(Ok(read(PATH, map)))).map(|()| world)
}

pub fn enter(map: &str) -> World {
    try_enter(map).unwrap()
}

pub fn refusal(map: &str) -> String {
    try_enter(map).err().expect("the map is refused").to_string()
}

/// As `--level` does.
pub fn visit(path: &str, map: &str) -> Result<World, Error> {
    let mut setup = Setup::default();
    setup.level = Some(path.into());
    let mut world = World::new(Crypt::default(), setup);
    world.requests().count();
    world.provide(Loaded::Level(Ok(read(path, map)))).map(|()| world)
}

/// Runs a script, `wait` too.
#[track_caller]
pub fn run(world: &mut World, script: &str) {
    for command in command::parse(script).unwrap() {
        match command.name() {
            "wait" => (0..command.count(0).unwrap()).for_each(|_| _ = world.tick()),
            _ => _ = world.run(&command).unwrap(),
        }
    }
}

pub fn is_wall(world: &mut World, x: f32, y: f32) -> bool {
    world.with(|cx| cx.space().is_wall(Vec2::new(x, y)))
}

/// The warnings, and the maps that are asked for.
pub fn requests(world: &mut World) -> Vec<String> {
    let text = |request| match request {
        Request::Warning(warning) => Some(warning.to_string()),
        Request::LoadLevel(path) => Some(path),
        _ => None,
    };
    world.requests().filter_map(text).collect()
}
