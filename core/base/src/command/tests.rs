use super::*;
use crate::Value;
use alloc::{format, string::ToString};

fn one(text: &str) -> Command {
    text.parse().unwrap()
}

#[test]
fn words_quotes_and_separators() {
    let commands = parse(r#"set :a "x; # \"y\" \\";;say"b"c # d"#).unwrap();
    assert_eq!(commands[0].text(1).unwrap(), r#"x; # "y" \"#);
    assert!(commands[1].arguments().eq([Argument::Quoted("b"), Argument::Bare("c")]));
    assert_eq!(commands.len(), 2);
    assert_eq!(one("SET :a B"), one("set :a B"));
    assert_eq!(one("set :a 3").value(1).unwrap(), Value::Int(3));
    assert_eq!(one("set :a \"3\"").value(1).unwrap(), Value::from("3"));
    assert_eq!(one("set\u{a0}:a\t“b c”"), one("set :a \"b c\""));
    assert_eq!(one(r#"level "levels\new town.tmj""#).text(0).unwrap(), r"levels\new town.tmj");
}

#[test]
fn files_count_lines_however_they_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = ["\u{feff}+up", "", "# rest", "wait 1; -up", ""].join(end);
        let numbers: Vec<_> = parse_file(&text).unwrap().iter().map(|line| line.number).collect();
        assert_eq!(numbers, [1, 4, 4]);
        let error = parse_file(&format!("{text}text \"open")).unwrap_err().to_string();
        assert_eq!(error, "line 5: a quote is not closed before the end of the line");
    }
}

#[test]
fn made_and_parsed_commands_are_equal() {
    assert_eq!(Command::pointer(Vec2::new(0.1, -3.0)), one("pointer 0.1 -3.0"));
    assert_eq!(Command::axis("move_x", 0.5).as_player(3), one("as 3 axis move_x .5"));
    assert_eq!(Command::wheel(f32::NAN), one("wheel 0"));
    assert_eq!(Command::typed("a\u{8}\""), one(r#"text "a\u{8}\"""#));
    assert_eq!(one("as 2 +up").release(), Some(one("as 2 -up")));
    assert_eq!(Command::new("say", [Argument::Bare("a; quit")]).unwrap(), one("say \"a; quit\""));
}

#[test]
fn any_text_that_parses_displays_as_itself() {
    const PIECES: [&str; 16] = [
        " ",
        " ",
        "\"",
        "\\",
        ";",
        "as 2 ",
        "axis ",
        "wheel ",
        "1e9",
        "é",
        "“",
        "\\u{a}",
        "\u{1}",
        "+",
        "a_word_long_enough_to_leave_the_inline_storage",
        "\0",
    ];
    let mut parsed = 0;
    for seed in 0..20_000_u64 {
        let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let text: String =
            (8..16).map(|digit| PIECES[(bits >> (4 * digit)) as usize % 16]).collect();
        for command in parse(&text).unwrap_or_default() {
            assert_eq!(one(&command.to_string()), command, "{text:?}");
            parsed += 1;
        }
    }
    assert!(parsed > 2000, "{parsed}");
}

#[test]
fn a_tail_is_words_or_one_quoted_line() {
    assert_eq!(one("bind up as 2 +up").tail(1).unwrap(), [one("as 2 +up")]);
    assert_eq!(one("bind f1 \"pause; help\"").tail(1).unwrap(), [one("pause"), one("help")]);
}

#[test]
fn errors_give_the_usage() {
    let message = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(one("spawn Slime").check_usage()),
        "spawn: argument 2 is missing; usage: spawn CLASS X Y"
    );
    assert_eq!(message(one("+up 3").check_usage()), "+up: 3 is one argument too many");
    assert_eq!(
        message(one("wait -1").count(0).map(drop)),
        "wait: expected a whole number, 0 or more, found -1; usage: wait TICKS"
    );
    assert!(one("pointer nan 1").point(0).is_err());
    assert!(parse("as 5 +up").is_err() && parse("as 2").is_err());
}

#[test]
fn content_runs_only_what_acts_on_the_game() {
    for allowed in ["level a.tmj", "set :a 1", "give sword"] {
        one(allowed).check_for_content().unwrap();
    }
    for refused in ["exec a", "screenshot a", "bind a quit", "as 2 quit", "+up", "volume music 0"] {
        assert!(one(refused).check_for_content().is_err(), "{refused}");
    }
}

#[test]
fn comparisons() {
    let holds = |left: Value, op: &str, right| {
        op.parse::<Op>().unwrap().holds(&left, &Value::from_word(right))
    };
    assert!(holds(0.1_f32.into(), "eq", "0.1") && !holds(0.1_f32.into(), "gt", "0.1"));
    assert!(holds(true.into(), "eq", "1") && holds(104.0_f32.into(), "lte", "104"));
    assert!(holds(i64::MAX.into(), "gt", "9223372036854775806"));
    assert!(holds("a".into(), "lt", "b") && holds("a".into(), "ne", "1"));
    assert!(!holds("a".into(), "gte", "1") && !holds("a".into(), "lt", "1"));
}
