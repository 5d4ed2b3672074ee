//! Enums that Tiled stores as numbers or as flags.

use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::prelude::*;
use miniflow_core::{Loaded, json};

#[derive(Clone, Copy, Default, Data)]
enum Element {
    #[default]
    Fire,
    Ice,
    Wind,
}

#[derive(Clone, Default, Data)]
struct Wards {
    pub fire: bool,
    pub ice: bool,
    pub wind: bool,
}

#[derive(Clone, Default, Data)]
struct Spell {
    pub element: Element,
    pub rank: u32,
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Tower;
    impl Game for Tower {}

    #[derive(Clone, Default, Data)]
    struct Mage {
        pub element: Element,
        pub number: u32,
        pub list: Vec<Element>,
        pub wards: Wards,
        pub spell: Spell,
    }
    impl Class for Mage {}
}

/// The designer has the values in an order of their own.
const PROJECT: &str = r#"{"propertyTypes": [
    {"type": "enum", "name": "Element", "storageType": "int", "values": ["Wind", "Fire", "Ice"]},
    {"type": "enum", "name": "Elements", "storageType": "int", "valuesAsFlags": true, "values": ["Fire", "Ice", "Wind"]},
    {"type": "class", "name": "Spell", "useAs": ["property"], "members": [
        {"name": "element", "type": "int", "propertyType": "Element", "value": 1},
        {"name": "rank", "type": "int", "propertyType": "Element", "value": 0}]}]}"#;

/// The variable of a mage that has it as a property of this custom type.
fn variable(name: &str, custom: &str, value: &str) -> Result<String, Error> {
    let kind = [("{", "class"), ("\"", "string"), ("", "int")]
        .iter()
        .find(|it| value.starts_with(it.0))
        .unwrap()
        .1;
    let map = format!(
        r#"{{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{{"type": "objectgroup",
            "objects": [{{"id": 1, "name": "mage", "type": "Mage", "properties": [
                {{"name": "{name}", "type": "{kind}", "propertytype": "{custom}", "value": {value}}}]}}]}}]}}"#
    );
    let files =
        MemoryFiles::new().with("levels/a.tmj", map).with("levels/a.tiled-project", PROJECT);
    let mut world = World::default();
    world.run(&"level levels/a.tmj".parse()?)?;
    world.requests().count();
    world.provide(Loaded::Level(Ok(Level::read(&files, "levels/a.tmj")?.into())))?;
    world.with(|cx| cx.read(&format!("mage.{name}"), None)).map(|it| it.to_string())
}

#[test]
fn a_variable_gets_an_enum_in_the_form_of_its_type() {
    for (name, custom, value, expected) in [
        ("element", "Element", "2", "Ice"),
        ("element", "Elements", "4", "Wind"),
        ("number", "Element", "2", "2"),
        ("number", "Elements", r#""Fire,Wind""#, "5"),
        ("list", "Elements", "6", r#"["Ice", "Wind"]"#),
        ("list", "Elements", r#""Ice""#, r#"["Ice"]"#),
        ("list", "Elements", "0", "[]"),
        ("wards", "Elements", "3", "{fire: true, ice: true, wind: false}"),
        ("spell", "Spell", r#"{"element": 0, "rank": 2}"#, r#"{element: "Wind", rank: 2}"#),
        ("undeclared", "Element", "2", "2"),
    ] {
        assert_eq!(variable(name, custom, value).unwrap(), expected, "{name} = {value}");
    }
    assert!(variable("element", "Element", "3").unwrap_err().message().ends_with("found 3"));
    assert!(
        variable("element", "Elements", "3").unwrap_err().message().ends_with("found a list of 2")
    );
}

#[test]
fn the_project_keeps_how_enums_are_stored_and_their_numbers() {
    let text = World::tiled_project(Some(
        &PROJECT.replace(r#""Wind", "Fire", "Ice""#, r#""Wind", "Fire""#),
    ))
    .unwrap();
    let project = json::parse(&text).unwrap();
    let types = project.get("propertyTypes").unwrap().as_list().unwrap();
    assert_eq!(types[0].get("storageType"), Some(&"int".into()));
    assert_eq!(types[0].get("values").unwrap().to_string(), r#"["Wind", "Fire", "Ice"]"#);
    assert_eq!(
        types[2].get("members").unwrap().as_list().unwrap()[0].get("value"),
        Some(&1.into())
    );
    assert_eq!(World::tiled_project(Some(&text)).unwrap(), text);
}
