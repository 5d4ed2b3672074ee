use super::*;
use crate::Rng;
use alloc::{string::String, string::ToString, vec, vec::Vec};

#[test]
fn values_keep_their_kind_and_order() {
    let text = r#"{"b":[1,2,-3,"4.5\"",null],"a":[7,0.5],"c":[],"d":{},"é":[4294967296,true,1.0]}"#;
    let value = parse(text).unwrap();
    assert_eq!(value.get("a"), Some(&Value::List(vec![Value::Int(7), Value::Float(0.5)])));
    assert_eq!(write(&value), text);
    assert_eq!(parse(&write_pretty(&value)).unwrap(), value);
}

#[test]
fn pretty_text_is_indented() {
    let value = parse(r#"{"at":[1,2],"bag":[{"id":"rope"}],"none":{}}"#).unwrap();
    let lines = ["{", r#"  "at": [1, 2],"#, r#"  "bag": ["#, "    {", r#"      "id": "rope""#];
    assert_eq!(write_pretty(&value), lines.join("\n") + "\n    }\n  ],\n  \"none\": {}\n}\n");
}

#[test]
fn floats_survive_bit_for_bit() {
    let mut rng = Rng::new(1);
    let mut floats =
        vec![-0.0, f64::MAX, f64::MIN, f64::MIN_POSITIVE, 5e-324, f32::MAX.into(), 1e19];
    floats.extend((0..5000).map(|_| f64::from_bits(rng.bits())).filter(|it| it.is_finite()));
    let decoy = Value::from("1.5\\");
    let items = floats.iter().flat_map(|it| [Value::Float(*it), decoy.clone(), i64::MIN.into()]);
    let back = parse(&write(&Value::List(items.collect()))).unwrap();
    let bits = back.as_list().unwrap().iter().step_by(3).map(|it| it.as_f64().unwrap().to_bits());
    assert!(bits.eq(floats.iter().map(|it| it.to_bits())));
    let long = parse("[18446744073709551615, -9223372036854775809, 1e-05]").unwrap();
    assert_eq!(write(&long), "[1.8446744073709552e19,-9.223372036854776e18,1e-5]");
}

#[test]
fn each_mistake_has_its_place_and_cause() {
    for (text, column, cause) in [
        (r#"{"a": 1,}"#, 8, "a comma before `}`"),
        (r#"{"a": 1 "b": 2}"#, 9, "expected `,` or `}`, found `\"`"),
        ("[1] // one", 5, "no comments"),
        ("{'a': 1}", 2, "single quotes"),
        ("{“a”: 1}", 2, "curly quotes"),
        ("{a: 1}", 2, "a key in double quotes, found `a`"),
        (r#"{"é" 1}"#, 6, "expected `:`"),
        (r#"{"a": 1, "a": 2}"#, 10, "\"a\" is there twice"),
        (r#"["art\sheet.png"]"#, 6, "a backslash"),
        (r#"["\ud800"]"#, 2, "whole character"),
        ("[\"a\tb\"]", 4, "a tab"),
        ("[\"a\nb\"]", 4, "the line ends inside quotes"),
        ("[\"a\\", 2, "never closed"),
        ("[True]", 2, "found `True`"),
        ("[NaN]", 2, "found `NaN`"),
        ("[.5]", 2, "`.5` is not a number"),
        ("[007]", 2, "`007` is not a number"),
        ("[1e999]", 2, "`1e999` is not a number"),
        ("[1,\u{a0}2]", 4, "U+00A0"),
        ("[1,,2]", 4, "expected a value, found `,`"),
        ("[1, 2", 6, "the text ends"),
        ("[1]]", 4, "expected the end of the text"),
        ("{<<<<<<< HEAD", 2, "merge conflict"),
    ] {
        let error = parse(&(String::from("\r\n") + text)).unwrap_err().to_string();
        let place = alloc::format!("line 2, column {column}: ");
        assert!(error.starts_with(&place) && error.contains(cause), "{text}: {error}");
    }
    assert!(parse(" \n").unwrap_err().message().contains("no text"));
}

#[test]
fn nesting_is_capped() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(parse(&nested(MAX_DEPTH)).is_ok());
    for depth in [MAX_DEPTH + 1, 1_000_000] {
        let error = parse(&nested(depth)).unwrap_err().to_string();
        assert_eq!(error, "line 1, column 129: lists and objects are nested more than 128 deep");
    }
}

#[test]
fn encodings_and_line_ends_give_one_text() {
    let (saved, clean) = ("[\r\n\"é𝄞\"\r]\n", "[\n\"é𝄞\"\n]\n");
    for text in [String::from(saved), String::from("\u{feff}") + saved] {
        assert_eq!(decode(text.as_bytes()).unwrap(), clean);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes).unwrap(), clean);
            assert!(decode(&bytes[..bytes.len() - 1]).is_err());
        }
    }
    let error = decode(b"[\n\"caf\xe9\"]").unwrap_err().to_string();
    assert!(error.starts_with("line 2, column 5: the byte 0xe9 is not UTF-8"), "{error}");
}

#[test]
fn a_path_is_located_as_far_as_it_goes() {
    let text = "{\"a\": {\"b\": 0},\n \"\\u0062\": [10,\n  {\"a\": 1}]}";
    let place = |path: &[Step<'_>]| (locate(text, path).line, locate(text, path).column);
    assert_eq!(place(&[]), (1, 1));
    assert_eq!(place(&[Step::Key("b")]), (2, 12));
    assert_eq!(place(&[Step::Key("b"), Step::Index(1), Step::Key("a")]), (3, 9));
    assert_eq!(place(&[Step::Key("b"), Step::Index(1), Step::Key("missing")]), (3, 3));
}
