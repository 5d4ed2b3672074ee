//! Any text is a condition that can be run, or an error. Valid JSON survives being written.
#![no_main]

use miniflow_core::condition::{Branch, Condition, Effect, Variable, sum};
use miniflow_core::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = json::decode(bytes) else { return };
    if let Ok(value) = json::parse(&text) {
        assert_eq!(json::parse(&json::write(&value)).as_ref(), Ok(&value));
        assert_eq!(Condition::from_value(&value).ok(), Condition::parse(&text).ok());
    }
    let Ok(condition) = Condition::parse(&text) else { return };
    let variables = |variable: &Variable| {
        assert!(condition.reads().contains(variable));
        Some(Value::Int(variable.to_string().len() as i64 % 3)).filter(|it| *it != Value::Int(0))
    };
    let branch = condition.branch(&variables);
    assert_eq!(condition.effects(branch, branch).count(), 0);
    for effect in condition.effects(Branch::default(), branch) {
        if let Effect::Add(variable, amount) = effect {
            assert!(condition.writes().contains(variable));
            let _ = sum(&Value::Int(i64::MAX), &amount.value(&variables));
        }
    }
});
