use crate::game::{Play, Quest, files, mistakes};
use miniflow_core::{Content, Reload};

const ITEMS: &str = r#"{
  "$comment": "Ignored.",
  "pie": {"name": "Pie", "price": 3, "sold_if": ":likes >= 2 and items.apple", "on_use": "add :fed 2; give apple"},
  "apple": {"name": "Apple"},
  "echo": {"on_use": "add :echoes; consume echo"}
}"#;

fn play() -> Play {
    Play::new(
        files()
            .with("assets/items.json", ITEMS)
            .with("assets/strings/fr.json", r#"{"items": {"pie": {"name": "Tarte"}}}"#),
    )
}

#[test]
fn entries_are_typed_ordered_and_translated() {
    let mut play = play();
    let world = &play.run("language fr").world;
    let items = &world.catalog().items;
    assert_eq!(
        items.iter().map(|(id, item)| (id, item.price)).collect::<Vec<_>>(),
        [("pie", 3), ("apple", 0), ("echo", 0)]
    );
    assert_eq!(world.text(&items.get("pie").unwrap().name).to_string(), "Tarte");
}

#[test]
fn conditions_and_effects_run_and_looking_allocates_nothing() {
    let mut play = play();
    let is_sold = |play: &mut Play| {
        play.world.with(|cx| cx.holds(&cx.catalog().items.get("pie").unwrap().sold_if))
    };
    assert!(!is_sold(play.run("set :likes 2")));
    play.run("consume pie; expect :fed eq 2; expect items.apple eq 1");
    assert_eq!(allocation_counter::measure(|| assert!(is_sold(&mut play))).count_total, 0);
    assert_eq!(
        play.run("consume echo").warnings(),
        ["effects cause each other without end; stopped"]
    );
}

#[test]
fn tables_are_no_state_and_can_be_replaced() {
    let mut play = play();
    assert_eq!(play.world.hash(), Play::new(files()).world.hash());
    assert!(play.world.clone().catalog().items.get("pie").is_some());
    let content = Content::read::<Quest>(&files(), Content::default()).0;
    play.world.reload(Reload::Content(content.into())).unwrap();
    assert!(play.world.catalog().items.get("pie").is_none());
}

#[test]
fn mistakes_have_their_line_and_column() {
    let cases = [
        (r#"{"prise": 1}"#, r#"column 18: unknown field "prise"; did you mean "price"?"#),
        (r#"{"price": "a"}"#, "column 18: expected a whole number"),
        (r#"{"needs": ["a.b", "a.c"]}"#, r#"column 26: unknown id "a.c"; did you mean "a.b"?"#),
        (r#"{"on_use": "gvie x"}"#, r#"column 19: unknown command "gvie"; did you mean "give"?"#),
        (r#"{"sold_if": "seen smith.strat"}"#, "column 20: unknown dialogue node"),
        (r#"{"name": "{"}"#, "column 17: a `{` begins"),
    ];
    for (item, expected) in cases {
        let found = mistakes(&files().with("assets/items.json", format!("{{\n\"a.b\": {item}}}")));
        let expected = format!("assets/items.json: line 2, {expected}");
        assert!(matches!(&found[..], [only] if only.starts_with(&expected)), "{found:?}");
    }
}
