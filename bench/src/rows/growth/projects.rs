//! Projects with much of one kind of content.

use miniflow_core::content::MemoryFiles;

/// Where each project is played.
pub const START: &str = "levels/m0.tmj";

/// A kind's name, how many of it there are at 1×, and what makes a project with so many.
pub type Kind = (&'static str, usize, fn(usize) -> MemoryFiles);

pub const KINDS: &[Kind] = &[
    ("dialogue nodes", 200, nodes),
    ("dialogue files", 100, speakers),
    ("strings", 400, strings),
    ("table rows", 200, items),
    ("former names", 200, former_names),
    ("sprites", 100, sprites),
    ("sounds", 100, sounds),
    ("maps", 20, maps),
    ("cells", 4000, cells),
    ("chests", 200, chests),
    ("triggers", 200, triggers),
    ("doors", 200, doors),
    ("layers", 100, layers),
    ("conditions", 200, conditions),
    ("routes", 100, routes),
    ("globals", 400, globals),
];

/// One white pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0:~\x9bU\
    \0\0\0\nIDATx\x9cc\xf8\x0f\0\x01\x01\x01\0\xb18\xf6\x14\0\0\0\0IEND\xaeB`\x82";
/// Two silent samples.
const WAV: &[u8] = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\
    \x01\0\x08\0data\x02\0\0\0\x80\x80";

/// Objects in a row of a map, two cells apart.
const ROW: usize = 20;

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}

fn properties(all: &[(&str, &str)]) -> String {
    joined(all.len(), |it| format!(r#"{{"name": {:?}, "value": {:?}}}"#, all[it].0, all[it].1))
}

/// An object at the place of this number. A place has ids for two classes.
fn object(place: usize, class: &str, name: &str, values: &[(&str, &str)]) -> String {
    let (x, y) = (place % ROW * 32 + 16, place / ROW * 32 + 64);
    let (id, values) = (2 + 2 * place + usize::from(class.is_empty()), properties(values));
    format!(
        r#"{{"id": {id}, "type": "{class}", "name": "{name}", "x": {x}, "y": {y},
            "width": 8, "height": 8, "properties": [{values}]}}"#
    )
}

fn layer(objects: &str, values: &[(&str, &str)]) -> String {
    let values = properties(values);
    format!(r#"{{"type": "objectgroup", "objects": [{objects}], "properties": [{values}]}}"#)
}

/// A map with a player, these layers, and room for so many places.
fn map(places: usize, layers: &str) -> String {
    let player = layer(r#"{"id": 1, "type": "Player", "x": 24, "y": 24}"#, &[]);
    let (width, height) = (2 * ROW, 2 * (places / ROW) + 8);
    format!(
        r#"{{"orientation": "orthogonal", "width": {width}, "height": {height},
            "tilewidth": 16, "tileheight": 16, "layers": [{player}, {layers}]}}"#
    )
}

fn project(places: usize, layers: &str) -> MemoryFiles {
    MemoryFiles::new()
        .with(START, map(places, layers))
        .with("assets/items.json", "{}")
        .with("assets/dialogues/guide.json", r#"{"nodes": {"start": "Hello."}}"#)
}

fn with_objects(count: usize, object: impl Fn(usize) -> String) -> MemoryFiles {
    project(count, &layer(&joined(count, object), &[]))
}

fn empty() -> MemoryFiles {
    project(0, &layer("", &[]))
}

fn with_talk(files: MemoryFiles, steps: &str) -> MemoryFiles {
    files.with("assets/dialogues/guide.json", format!(r#"{{"nodes": {{"start": [{steps}]}}}}"#))
}

fn nodes(count: usize) -> MemoryFiles {
    let node = |it| {
        let next = it + 1;
        format!(
            r#""n{it}": [{{"if": "seen n{it}", "say": "Again, {it}."}}, "Line {it}.", {{"goto": "j{next}"}}],
               "j{it}": {{"do": "add :steps 1", "goto": "n{it}"}}"#
        )
    };
    let all = joined(count, node);
    let file = format!(r#"{{"nodes": {{"start": {{"goto": "j0"}}, {all}, "j{count}": "Bye."}}}}"#);
    empty().with("assets/dialogues/guide.json", file)
}

fn speakers(count: usize) -> MemoryFiles {
    let add = |files: MemoryFiles, it| {
        let file = r#"{"name": "Ann", "nodes": {"start": {"say": "Hello.", "once": true}}}"#;
        files.with(&format!("assets/dialogues/s{it}.json"), file)
    };
    with_talk(
        (0..count).fold(empty(), add),
        &joined(count, |it| format!(r#"{{"s{it}": "I am {it}."}}"#)),
    )
}

fn strings(count: usize) -> MemoryFiles {
    let table = |word| format!("{{{}}}", joined(count, |it| format!(r#""k{it}": "{word} {it}""#)));
    let files = empty().with("assets/strings/en.json", table("Line"));
    let files = files.with("assets/strings/fr.json", table("Ligne"));
    with_talk(files, &joined(count, |it| format!(r#"{{"key": "k{it}"}}"#)))
}

fn items(count: usize) -> MemoryFiles {
    let item = |it| format!(r#""i{it}": {{"name": "Item {{:uses}}", "on_use": "add :uses 1"}}"#);
    empty().with("assets/items.json", format!("{{{}}}", joined(count, item)))
}

fn former_names(count: usize) -> MemoryFiles {
    let names = joined(count, |it| format!(r#""old{it}": "g{it}""#));
    globals(count).with("assets/former_names.json", format!(r#"{{"globals": {{{names}}}}}"#))
}

fn sprites(count: usize) -> MemoryFiles {
    let add = |files: MemoryFiles, it| files.with(&format!("assets/sprites/p{it}.png"), PNG);
    let line = |it| format!(r#"{{"say": "Line {it}.", "portrait": "p{it}"}}"#);
    with_talk((0..count).fold(empty(), add), &joined(count, line))
}

fn sounds(count: usize) -> MemoryFiles {
    let files = with_objects(count, |it| object(it, "Chest", "", &[("sound", &format!("s{it}"))]));
    (0..count).fold(files, |files, it| files.with(&format!("assets/sounds/s{it}.wav"), WAV))
}

fn door(place: usize, to: &str) -> String {
    object(place, "Trigger", "", &[("event", "level"), ("args", to)])
}

/// A ring, each with someone whom a dialogue names.
fn maps(count: usize) -> MemoryFiles {
    let add = |files: MemoryFiles, it: usize| {
        let objects = [
            door(0, &format!("m{}", (it + 1) % count)),
            object(1, "Chest", &format!("c{it}"), &[]),
        ];
        files.with(&format!("levels/m{it}.tmj"), map(2, &layer(&objects.join(","), &[])))
    };
    let line = |it| format!(r#"{{"if": "c{it}.gold > 0", "say": "Line {it}."}}"#);
    with_talk((0..count).fold(empty(), add), &joined(count, line))
}

fn cells(count: usize) -> MemoryFiles {
    let places = count / 4 - 4 * ROW;
    let tiles = format!(r#"{{"type": "tilelayer", "data": [{}]}}"#, joined(count, |_| "0".into()));
    project(places, &[tiles, layer(&object(places, "Chest", "", &[]), &[])].join(","))
}

fn chests(count: usize) -> MemoryFiles {
    with_objects(count, |it| object(it, "Chest", &format!("c{it}"), &[]))
}

fn triggers(count: usize) -> MemoryFiles {
    with_objects(count, |it| {
        object(it, "Trigger", "", &[("event", "set"), ("args", &format!(":t{it} 1"))])
    })
}

fn doors(count: usize) -> MemoryFiles {
    let spots = joined(count, |it| object(it, "", &format!("s{it}"), &[]));
    with_objects(count, |it| door(it, &format!("m1.tmj s{it}")))
        .with("levels/m1.tmj", map(count, &layer(&spots, &[])))
}

fn layers(count: usize) -> MemoryFiles {
    let one = |it| {
        let effect = ["hide", "delete_self"][it % 2];
        let condition =
            format!(r#"{{"op": "eq", "left": 1, "right": 1, "next": {{"kind": "{effect}"}}}}"#);
        layer(&object(it, "Wall", "", &[]), &[("condition", &condition)])
    };
    project(count, &joined(count, one))
}

fn conditions(count: usize) -> MemoryFiles {
    with_objects(count, |it| {
        let condition = format!(
            r#"{{"op": "gt", "left": "c{it}.gold", "right": 0, "next": {{"kind": "hide"}}}}"#
        );
        let gate = object(it, "", "", &[("condition", &condition)]);
        [gate, object(it, "Chest", &format!("c{it}"), &[])].join(",")
    })
}

fn routes(count: usize) -> MemoryFiles {
    with_objects(count, |it| {
        let walker = object(it, "Walker", "", &[("goal", &format!("p{}", (it + 1) % count))]);
        [walker, object(it, "", &format!("p{it}"), &[])].join(",")
    })
}

/// They are set against the order of their names, which is the worst for a sorted list.
fn globals(count: usize) -> MemoryFiles {
    with_talk(empty(), &joined(count, |it| format!(r#"{{"do": "set :g{} 1"}}"#, count - 1 - it)))
}
