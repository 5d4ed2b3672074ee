use crate::game::{Chest, World};
use crate::maps::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::{Data, Loaded, Value, json};

fn named<'a>(record: &'a Value, list: &str, name: &str) -> &'a Value {
    let mut items = record.get(list).unwrap().as_list().unwrap().iter();
    items.find(|item| item.get("name") == Some(&name.into())).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn classes_become_types_with_defaults_and_drop_downs() {
    let project = json::parse(&World::tiled_project(None).unwrap()).unwrap();
    let of = |name| named(&project, "propertyTypes", name);
    let member = |class, name| json::write(named(of(class), "members", name));
    assert_eq!(member("Chest", "weight"), r#"{"name":"weight","type":"float","value":0.1}"#);
    assert_eq!(member("Chest", "glow"), r##"{"name":"glow","type":"color","value":"#ffffcc00"}"##);
    assert_eq!(member("Chest", "key"), r#"{"name":"key","type":"object","value":0}"#);
    assert_eq!(
        member("Chest", "mood"),
        r#"{"name":"mood","propertyType":"Mood","type":"string","value":"Calm"}"#
    );
    assert_eq!(of("Mood").get("values").unwrap().to_string(), r#"["Calm", "Cross"]"#);
    assert!(
        member("Wall", "condition").contains("string")
            && member("Trigger", "event").contains("TriggerEvent")
    );
    let events = of("TriggerEvent").get("values").unwrap().as_list().unwrap();
    assert_eq!(
        ["level", "count", "exec", "save"].map(|it| events.contains(&it.into())),
        [true, true, false, false]
    );
    assert!(json::write(named(&project, "commands", "Check map")).contains("-- check %mapfile"));
}

#[test]
fn the_projects_defaults_change_no_entity() {
    let all = [&*object(1, "Chest", "", [0; 4], "{}"), &object(2, "Wall", "", [0; 4], "{}")];
    let files = MemoryFiles::new()
        .with(PATH, room(&all))
        .with("levels/a.tiled-project", World::tiled_project(None).unwrap());
    let level = Level::read(&files, PATH).unwrap();
    assert_eq!(
        level.objects().next().unwrap().1.properties.iter().len(),
        Chest::VARIABLES.len() + 1
    );
    let mut world = World::default();
    run(&mut world, "level levels/a.tmj");
    world.provide(Loaded::Level(Ok(level.into()))).unwrap();
    assert_eq!(world.hash(), enter(&room(&all)).hash());
}

#[test]
fn merging_loses_nothing_and_changes_nothing_twice() {
    let theirs = r##"{"folders": ["../art"], "future": 1, "commands": [{"name": "Check map", "command": "mine"}], "propertyTypes": [
        {"id": 7, "name": "Weather", "type": "enum", "values": ["rain"]},
        {"id": 3, "name": "Chest", "type": "class", "color": "#ff000000", "useAs": ["property"],
         "members": [{"name": "gold", "type": "int", "value": 99}, {"name": "note", "type": "string", "value": "x"}]}]}"##;
    let text = World::tiled_project(Some(theirs)).unwrap();
    let (merged, before) = (json::parse(&text).unwrap(), json::parse(theirs).unwrap());
    assert!(["folders", "future"].iter().all(|key| merged.get(key) == before.get(key)));
    for (list, name) in [("commands", "Check map"), ("propertyTypes", "Weather")] {
        assert_eq!(named(&merged, list, name), named(&before, list, name));
    }
    let chest = named(&merged, "propertyTypes", "Chest");
    let field = |record: &Value, key| record.get(key).unwrap().to_string();
    assert_eq!(
        ["id", "color", "useAs"].map(|key| field(chest, key)),
        ["3", "#ff000000", r#"["property", "object", "tile"]"#]
    );
    assert_eq!(
        ["gold", "note"].map(|name| field(named(chest, "members", name), "value")),
        ["5", "x"]
    );
    assert_eq!(field(named(&merged, "propertyTypes", "Mood"), "id"), "8");

    let as_tiled_saves = json::write(&merged).replace("8.0", "8");
    assert_eq!(World::tiled_project(Some(&as_tiled_saves)).unwrap(), as_tiled_saves);
    assert!(
        ["[]", "{", r#"{"propertyTypes": 3}"#]
            .iter()
            .all(|it| World::tiled_project(Some(it)).is_err())
    );
}
