//! Compares the public surface of the engine's crates with its record in `docs/api`.

mod lines;
mod spelling;
#[path = "../workspace/mod.rs"]
mod workspace;

use std::{env, fs, path::Path};
use workspace::Workspace;

const ACCEPT: &str = "MINIFLOW_BLESS";

/// The crates that users name, each with the recorded crates whose types its signatures have.
/// The other crates' items are recorded where one of these re-exports them.
const RECORDED: &[(&str, &[&str])] = &[
    ("miniflow-codegen", &[]),
    ("miniflow-core", &[]),
    ("miniflow-platform", &["miniflow-core"]),
    ("miniflow-vk", &["miniflow-core"]),
];

#[test]
fn every_crate_is_as_recorded() {
    let source = Workspace::read();
    let mut report = String::new();
    for (name, below) in RECORDED {
        let mut now = lines::of(&source, name, below);
        let record = format!("docs/api/{}.txt", name.trim_start_matches("miniflow-"));
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&record);
        let recorded = fs::read_to_string(&file).unwrap_or_default();
        let recorded: Vec<_> = recorded.lines().map(String::from).collect();
        // Such a struct promises the same with private fields as without.
        for line in now.iter_mut().filter(|line| line.contains("#[non_exhaustive] struct")) {
            let open = line.trim_end_matches(" { .. }").to_owned();
            if recorded.contains(&open) {
                *line = open;
            }
        }
        let changes = difference(&recorded, &now);
        if env::var_os(ACCEPT).is_some() && changes.iter().all(|it| it.starts_with('+')) {
            fs::write(file, now.join("\n") + "\n").unwrap();
        } else if !changes.is_empty() {
            let changes = changes.join("\n");
            report += &format!("the surface of {name} is not that of {record}:\n\n{changes}\n\n");
        }
    }
    assert!(
        report.is_empty(),
        "{report}A line with `-` is a promise broken, unless it was never released: then delete it \
         from the record. To accept the lines with `+`, run\n    \
         {ACCEPT}=1 cargo test -p miniflow-codegen --test surface\n",
    );
}

fn difference(old: &[String], new: &[String]) -> Vec<String> {
    let gone = old.iter().filter(|line| !new.contains(line)).map(|line| format!("- {line}"));
    let added = new.iter().filter(|line| !old.contains(line)).map(|line| format!("+ {line}"));
    let mut changes: Vec<_> = gone.chain(added).collect();
    changes.sort_by(|a, b| a[2..].split(' ').next().cmp(&b[2..].split(' ').next()));
    changes
}

#[test]
fn the_record_holds_what_a_user_can_reach_and_no_more() {
    let sample = syn::parse_quote! {
        mod private {
            use other::Foreign;
            macro_rules! getters {
                ($($name:ident -> $type:ty),*) => { $(pub fn $name(&self) -> $type { self.$name })* };
            }
            #[derive(Clone)]
            #[non_exhaustive]
            pub struct Thing { pub size: [u8; 2], secret: u8 }
            pub struct Unreachable;
            impl Thing {
                getters!(a -> Option<Foreign>, b -> Unreachable);
                pub(crate) fn internal() {}
                #[doc(hidden)]
                pub fn hidden() {}
            }
            impl From<crate::Choice> for Thing {}
            impl From<Unreachable> for Thing {}
        }
        pub mod prelude { pub use crate::Item; }
        pub use private::Thing as Item;
        pub enum Choice { One(u8), #[doc(hidden)] Two }
        pub trait Hooks: Sized { const N: u8; fn hook(&mut self) {} }
        #[cfg(test)]
        pub fn for_tests() {}
    };
    let expected = [
        "Choice: enum",
        "Choice::One: variant(u8)",
        "Hooks: trait: Sized",
        "Hooks::N: required const u8",
        "Hooks::hook: provided fn(&mut self)",
        "Item: #[non_exhaustive] struct { .. }",
        "Item: derive Clone",
        "Item: impl From<Choice> for Item",
        "Item.size: [u8; 2]",
        "Item::a: fn(&self) -> Option<other::Foreign>",
        "Item::b: fn(&self) -> hidden::Unreachable",
        "prelude: mod",
        "prelude::Item: use Item",
    ];
    assert_eq!(lines::of(&Workspace::of([("sample", sample)]), "sample", &[]), expected);
}

#[test]
fn the_record_follows_re_exports_into_other_crates() {
    let low = syn::parse_quote! {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! getter { ($name:ident) => { pub fn $name(&self) -> u8 { 0 } }; }
        pub mod shapes {
            pub struct Circle;
            impl Circle { pub fn unit() -> crate::Unit {} }
        }
        pub struct Unit;
        pub struct Left;
        impl Left { pub fn behind() {} }
        impl Default for Unit {}
    };
    let middle = syn::parse_quote! {
        pub use low::{Unit as Metre, shapes};
        pub struct Ruler;
        impl Ruler { low::getter!(length); pub fn left() -> low::Left {} }
        impl From<Ruler> for low::Unit {}
    };
    let high = syn::parse_quote! {
        pub use middle::*;
        pub fn measure(circle: low::shapes::Circle) -> Metre {}
        impl Unseen for middle::Ruler {}
    };
    let source = Workspace::of([("low", low), ("middle", middle), ("high", high)]);
    let expected = [
        "Metre: impl Default for Metre",
        "Metre: impl From<Ruler> for Metre",
        "Metre: struct",
        "Ruler: struct",
        "Ruler::left: fn() -> hidden::Left",
        "Ruler::length: fn(&self) -> u8",
        "shapes: mod",
        "shapes::Circle: struct",
        "shapes::Circle::unit: fn() -> Metre",
    ];
    assert_eq!(lines::of(&source, "middle", &[]), expected);
    let expected =
        ["*: use middle", "measure: fn(circle: middle::shapes::Circle) -> middle::Metre"];
    assert_eq!(lines::of(&source, "high", &["middle"]), expected);
}
