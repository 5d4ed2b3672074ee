//! Compares the public surface of the engine's crates with its record in `docs/api`.

mod lines;
mod macros;
mod source;
mod spelling;

use source::Crate;
use std::{env, fs, path::Path};

const ACCEPT: &str = "MINIFLOW_BLESS";

fn compare(name: &str, folder: &str) {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let source = workspace.join(folder).join("src");
    let now = lines::of(&Crate::read(&source.join("lib.rs")));
    let record = format!("docs/api/{name}.txt");
    if env::var_os(ACCEPT).is_some() {
        fs::write(workspace.join(&record), now.join("\n") + "\n").unwrap();
    }
    let recorded = fs::read_to_string(workspace.join(&record)).unwrap();
    let changes = difference(&recorded.lines().map(String::from).collect::<Vec<_>>(), &now);
    assert!(
        changes.is_empty(),
        "the public surface of miniflow-{name} is not that of {record}:\n\n{}\n\n\
         A line with `-` is a promise broken. To accept the change, run\n    \
         {ACCEPT}=1 cargo test -p miniflow-codegen --test surface\n",
        changes.join("\n"),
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
fn core_is_as_recorded() {
    compare("core", "core");
}

#[test]
fn codegen_is_as_recorded() {
    compare("codegen", "core/codegen");
}

#[test]
fn platform_is_as_recorded() {
    compare("platform", "platform");
}

#[test]
fn vk_is_as_recorded() {
    compare("vk", "vk");
}

#[test]
fn the_record_holds_what_a_user_can_reach_and_no_more() {
    let sample = Crate::of(syn::parse_quote! {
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
    });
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
    assert_eq!(lines::of(&sample), expected);
}
