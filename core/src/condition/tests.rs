use super::*;
use crate::content::MemoryFiles;
use crate::level::{Cell, Level, Property};
use crate::{Value, json};
use alloc::{format, string::String, string::ToString, vec};

/// Reads JSON in which `'` stands for `"`.
fn condition(text: &str) -> Condition {
    Condition::parse(&text.replace('\'', "\"")).unwrap()
}

fn globals(a: i32, b: i32) -> impl Variables {
    move |variable: &Variable| match variable.to_string().as_str() {
        ":a" => Some(a.into()),
        ":b" => Some(b.into()),
        "mood" => Some("glad".into()),
        "player.health" => Some(2.5.into()),
        _ => None,
    }
}

const A: &str = "'op': 'eq', 'left': ':a', 'right': 1";
const B: &str = "'op': 'eq', 'left': ':b', 'right': 1";

#[test]
fn the_six_operators_compare() {
    for (op, truth) in [
        ("eq", [false, true, false]),
        ("ne", [true, false, true]),
        ("lt", [true, false, false]),
        ("lte", [true, true, false]),
        ("gt", [false, false, true]),
        ("gte", [false, true, true]),
    ] {
        let test = condition(&format!("{{'kind': 'if', 'op': '{op}', 'left': ':a', 'right': 1}}"));
        assert_eq!([0, 1, 2].map(|a| test.holds(&globals(a, 0))), truth, "{op}");
    }
}

#[test]
fn operands_mean_what_they_spell() {
    for (left, right, equal) in [
        ("':unset'", "0", true),
        ("':unset'", "false", true),
        ("'unset'", "0", false),
        ("'unset'", "null", true),
        ("':a'", "'3'", true),
        ("'mood'", "{'text': 'glad'}", true),
        ("'mood'", "'glad'", false),
        ("'player.health'", "'2.5'", true),
    ] {
        let test = condition(&format!("{{'op': 'eq', 'left': {left}, 'right': {right}}}"));
        assert_eq!(test.holds(&globals(3, 0)), equal, "{left} eq {right}");
    }
}

#[test]
fn all_any_and_not_combine_tests() {
    let truth = |text: String| {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(a, b)| u8::from(condition(&text).holds(&globals(a, b))))
    };
    let any = format!("{{'kind': 'any', 'of': [{{{A}}}, {{{B}}}]}}");
    assert_eq!(truth(any.replace("any", "all")), [0, 0, 0, 1]);
    assert_eq!(truth(format!("{{'kind': 'not', 'of': {any}}}")), [1, 0, 0, 0]);
    assert_eq!(truth(any), [0, 1, 1, 1]);
    assert_eq!(truth(String::new()), [1, 1, 1, 1]);
}

#[test]
fn an_arm_fires_once_each_time_it_is_entered() {
    let run = |name| format!("{{'kind': 'run', 'command': '{name}'}}");
    let tree = condition(&format!(
        "[{}, {{{A}, 'next': [{}, {{{B}, 'next': {}}}], 'else': {}}}, {{{B}, 'next': {}}}]",
        run("start"),
        run("a; again"),
        run("both"),
        run("no_a"),
        run("b"),
    ));
    let mut last = Branch::default();
    for (a, b, expected) in [
        (0, 0, "start no_a"),
        (2, 0, ""),
        (1, 0, "a again"),
        (1, 1, "both b"),
        (0, 1, "no_a"),
        (1, 1, "a again both"),
        (1, 0, ""),
    ] {
        let now = tree.branch(&globals(a, b));
        let name = |effect: &Effect| match effect {
            Effect::Run(command) => command.to_string(),
            other => format!("{other:?}"),
        };
        assert_eq!(tree.effects(last, now).map(name).collect::<Vec<_>>().join(" "), expected);
        last = now;
    }
}

#[test]
fn effects_and_variables_are_listed() {
    let tree = condition(&format!(
        "{{{A}, 'note': 'the gate', 'else': {{'kind': 'show', 'next': {{'kind': 'delete_self'}}}}, 'next': [
          {{'kind': 'hide'}}, {{'kind': 'set', 'variable': 'open', 'value': ':a'}},
          {{'kind': 'add', 'variable': ':count'}}, {{'kind': 'run', 'command': 'set cat.x 3'}}]}}"
    ));
    let variable = |name: &str| name.parse::<Variable>().unwrap();
    let expected = [
        Effect::Hide,
        Effect::Set(variable("open"), Operand::Variable(variable(":a"))),
        Effect::Add(variable(":count"), Operand::Constant(Value::Int(1))),
        Effect::Run("set cat.x 3".parse().unwrap()),
        Effect::Show,
        Effect::DeleteSelf,
    ];
    assert!(tree.all_effects().eq(&expected));
    assert_eq!(tree.reads(), [variable(":a")]);
    assert_eq!(tree.writes(), [":count", "open", "cat.x"].map(variable));
}

#[test]
fn sums_keep_their_kind_and_never_overflow() {
    assert_eq!(sum(&2.into(), &3.into()), Ok(Value::Int(5)));
    assert_eq!(sum(&2.into(), &0.5.into()), Ok(Value::Float(2.5)));
    assert_eq!(sum(&i64::MAX.into(), &1.into()), Ok(Value::Int(i64::MAX)));
    assert_eq!(sum(&f64::MAX.into(), &f64::MAX.into()), Ok(Value::Float(f64::MAX)));
    assert!(sum(&"red".into(), &1.into()).is_err());
}

#[test]
fn a_new_tile_keeps_the_flips_of_the_old() {
    let sheet =
        r#""image": "a.png", "imagewidth": 32, "imageheight": 8, "tilewidth": 8, "tileheight": 8"#;
    let map = format!(
        r#"{{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [
        {{"name": "floor", "firstgid": 1, {sheet}}}, {{"name": "doors", "firstgid": 5, {sheet}}}]}}"#
    );
    let level = Level::read(&MemoryFiles::new().with("a.tmj", map), "a.tmj").unwrap();
    let replace = |fields: &str| {
        let tree = condition(&format!("{{'kind': 'set_tile', {fields}}}"));
        let Some(Effect::SetTile(tile)) = tree.all_effects().next() else { panic!("{tree:?}") };
        tile.replace(Cell(Cell::FLIP_X | 5), &level).map_err(|error| error.to_string())
    };
    assert_eq!(replace("'tile': 2"), Ok(Cell(Cell::FLIP_X | 7)));
    assert_eq!(replace("'tile': 2, 'tileset': 'floor'"), Ok(Cell(Cell::FLIP_X | 3)));
    assert_eq!(replace("'tile': 4").unwrap_err(), "tileset \"doors\" has no tile 4");
    assert!(
        replace("'tile': 0, 'tileset': 'flor'").unwrap_err().contains("did you mean \"floor\"")
    );
}

#[test]
fn mistakes_are_named_and_placed() {
    for (text, expected) in [
        ("{'kind': 'hdie'}", "kind: unknown kind \"hdie\"; did you mean \"hide\"?"),
        ("{'kind': 'if', 'op': 'eq', 'left': 1}", "\"right\" is missing"),
        ("{'op': 'is', 'left': 1, 'right': 1}", "op: unknown operator \"is\""),
        ("{@, 'nxet': null}", "nxet: unknown field \"nxet\"; did you mean \"next\"?"),
        ("{@, 'then': {'kind': 'hide'}}", "then: unknown field \"then\"; the choices are"),
        ("{'kind': 'hide', 'else': {'kind': 'show'}}", "else: unknown field \"else\""),
        ("{@, 'next': [{'kind': 'hide'}, 'show']}", "next[1]: expected a node"),
        ("{'kind': 'all', 'of': [{'kind': 'hide'}]}", "of[0]: \"hide\" is an effect"),
        ("{'kind': 'any', 'of': {@, 'next': null}}", "of: a test inside \"of\" has no \"next\""),
        ("{'kind': 'not', 'of': [{@}, {@}]}", "\"not\" takes one test"),
        ("{'kind': 'set', 'variable': ':', 'value': 1}", "variable: \":\" is not a variable"),
        ("{'kind': 'add', 'variable': 'x', 'value': null}", "value: expected a number"),
        ("{'kind': 'set_tile', 'tile': -1}", "tile: expected a tile's id"),
        ("{'kind': 'run', 'command': 'exec x.cfg'}", "command: maps and dialogue cannot run"),
        ("{'kind': 'run', 'command': ' '}", "command: there is no command"),
    ] {
        let nodes = json::parse(&text.replace('@', A).replace('\'', "\"")).unwrap();
        let error = Condition::from_value(&nodes).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
    let property = Property::Text("[{\"kind\": \"hide\"},\n {\"kind\": \"sow\"}]".into());
    let error = Condition::from_property(&property).unwrap_err().to_string();
    assert!(error.starts_with("line 2, column 11: unknown kind"), "{error}");
}

#[test]
fn depth_and_width_are_capped() {
    let hide = || Value::record([("kind", "hide".into())]);
    let chain = |length| {
        (1..length).fold(hide(), |next, _| Value::record([("kind", "hide".into()), ("next", next)]))
    };
    assert!(Condition::from_value(&chain(MAX_DEPTH)).is_ok());
    assert!(Condition::from_value(&chain(MAX_DEPTH + 1)).unwrap_err().message().contains("nested"));
    let fork =
        json::parse(&format!("{{{A}, 'next': {{'kind': 'hide'}}}}").replace('\'', "\"")).unwrap();
    let widest = Condition::from_value(&Value::List(vec![fork.clone(); 64])).unwrap();
    assert_eq!(widest.effects(Branch::default(), widest.branch(&globals(1, 0))).count(), 64);
    assert!(
        Condition::from_value(&Value::List(vec![fork; 65])).unwrap_err().message().contains("64")
    );
}
