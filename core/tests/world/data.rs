use alloc::collections::BTreeMap;
use alloc::{boxed::Box, string::String, string::ToString, vec, vec::Vec};
use miniflow_core::data::{Assign, Kind};
use miniflow_core::{json, prelude::*};

#[derive(Clone, Debug, Default, PartialEq, Data)]
enum Plan {
    #[default]
    Rest,
    Walk(Vec2),
    Swap(u8, char),
    Guard {
        post: Color,
        then: Box<Option<Plan>>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
struct Wrapper<T>(T);

#[derive(Clone, Debug, Default, PartialEq, Data)]
struct Everything {
    pub r#type: String,
    pub speed: Wrapper<f32>,
    plans: Vec<Plan>,
    big: u64,
    nested: [Option<Option<i8>>; 3],
    by_name: BTreeMap<String, Vec<bool>>,
    by_number: BTreeMap<i32, (u8, f64)>,
}

fn sample() -> Everything {
    let guard = Plan::Guard { post: Color::rgba(1, 2, 3, 4), then: Box::new(Some(Plan::Rest)) };
    Everything {
        r#type: "12".into(),
        speed: Wrapper(f32::NEG_INFINITY),
        plans: vec![Plan::Rest, Plan::Walk(Vec2::new(0.1, -0.0)), Plan::Swap(2, 'é'), guard],
        big: u64::MAX,
        nested: [None, Some(None), Some(Some(-3))],
        by_name: [("a".into(), vec![true])].into(),
        by_number: [(-1, (2, 0.1))].into(),
    }
}

#[test]
fn every_field_survives_json() {
    let back =
        Everything::from_value(&json::parse(&json::write(&sample().to_value())).unwrap()).unwrap();
    assert_eq!((back.state_hash(), back), (sample().state_hash(), sample()));
}

#[test]
fn missing_fields_stay_and_unknown_ones_are_reported() {
    let (mut target, mut assign) = (sample(), Assign::default());
    let value = json::parse(r#"{"bag": 1, "plans": [{"Guard": {"pots": 1}}]}"#).unwrap();
    target.assign(&value, &mut assign).unwrap();
    let unknown: Vec<_> = assign.unknown_fields().iter().map(ToString::to_string).collect();
    assert_eq!(
        unknown,
        [
            r#"unknown field "bag"; did you mean "big"?"#,
            r#"field "plans.0": unknown field "pots"; did you mean "post"?"#
        ]
    );
    assert_eq!((target.big, target.plans.len()), (u64::MAX, 1));
}

#[test]
fn only_public_fields_are_variables() {
    let fields = vec![("type", Kind::Text), ("speed", Kind::Float)];
    assert_eq!(Everything::kind(), Kind::Record("Everything", fields));
    assert_eq!(Everything::VARIABLES, ["type", "speed"]);
    assert!(sample().set_variable("big", &1.into()).is_err());
}

#[test]
fn a_copy_keeps_inner_memory() {
    let (mut copy, mut other) = (sample(), sample());
    other.plans.pop();
    other.by_name.insert("a".into(), vec![false]);
    let addresses =
        |it: &Everything| (it.plans.as_ptr(), it.r#type.as_ptr(), it.by_name["a"].as_ptr());
    let before = addresses(&copy);
    copy.copy_from(&other);
    assert_eq!((addresses(&copy), copy), (before, other));
}

#[test]
fn hashes_tell_shapes_apart_and_nans_together() {
    assert_ne!(vec![vec![1], vec![]].state_hash(), vec![vec![], vec![1]].state_hash());
    assert_ne!(Plan::Rest.state_hash(), Plan::Walk(Vec2::ZERO).state_hash());
    assert_eq!(f32::NAN.state_hash(), (-f32::NAN).state_hash());
}

#[test]
fn a_foreign_value_is_state_and_a_cache_is_not() {
    use miniflow_core::data::{Cache, Foreign};

    #[derive(Clone, Default, Data)]
    struct Terminal {
        pub address: Foreign<core::net::Ipv4Addr, u32>,
        route: Cache<u32>,
    }

    let mut terminal = Terminal::default();
    let blank = (terminal.clone(), terminal.state_hash());
    assert_eq!(*terminal.route.get(&1, |key| key * 10), 10);
    assert_eq!(*terminal.route.get(&1, |_| unreachable!()), 10);
    assert_eq!((terminal.state_hash(), terminal.clone().route.peek(&1)), (blank.1, None));
    terminal.set_variable("address", &Value::Int(0x7f00_0001)).unwrap();
    assert!(terminal.address.is_loopback() && terminal.state_hash() != blank.1);
    assert_eq!(Terminal::from_value(&terminal.to_value()).unwrap().address, terminal.address);
    terminal.copy_from(&blank.0);
    assert_eq!((terminal.state_hash(), terminal.route.peek(&1)), (blank.1, Some(&10)));
    assert_eq!(*terminal.route.get(&2, |key| key * 10), 20);
}
