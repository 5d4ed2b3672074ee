//! The checker itself, on made-up crates with planted faults.

use crate::rules::{between_crates, between_modules};
use crate::workspace::Workspace;
use proc_macro2::TokenStream;
use quote::quote;

/// The faults of a crate whose module `low` holds `code`.
fn faults(code: TokenStream, layers: &[&str]) -> Vec<String> {
    let sample = syn::parse_quote! {
        mod low { #code }
        mod high {
            pub struct World;
            pub fn tick() {}
            pub mod plain { pub struct Number; }
            pub use crate::low::*;
        }
        pub mod prelude { pub use crate::{Renamed as World, high::{plain::Number, tick}}; }
        pub use high::World as Renamed;
        pub struct Game(high::World);
    };
    between_modules(&Workspace::of([("sample", sample)]), "sample", layers).into_iter().collect()
}

const LAYERS: &[&str] = &["low high::plain", "high prelude"];

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let cases = [
        (quote! { use crate::high::World; }, "low uses World of high"),
        (quote! { use crate::{high::{plain::Number, World as _}}; }, "low uses World of high"),
        (quote! { use super::high::{self}; }, "low uses high of high"),
        (quote! { use crate::Renamed; }, "low uses Renamed of high"),
        (quote! { use crate::prelude::*; struct A(World); }, "low uses World of high"),
        (quote! { use crate::prelude::*; fn a() { tick() } }, "low uses tick of high"),
        (quote! { use super::*; fn a() { high::tick() } }, "low uses tick of high"),
        (quote! { fn a() { use crate::high::tick; } }, "low uses tick of high"),
        (quote! { fn a() { crate::Renamed::new().b(); } }, "low uses Renamed of high"),
        (quote! { fn a() { 0..crate::high::tick() } }, "low uses tick of high"),
        (quote! { fn a() { assert!(super::high::tick()); } }, "low uses tick of high"),
        (quote! { type A = fn(crate::Renamed) -> u8; }, "low uses Renamed of high"),
        (quote! { impl crate::high::World {} }, "low uses World of high"),
        (quote! { pub use crate::Renamed; struct A(Renamed); }, "low uses Renamed of high"),
        (quote! { mod inner { use super::super::Renamed; } }, "low::inner uses Renamed of high"),
        (quote! { struct A { #[cfg(test)] a: u8, b: crate::Renamed } }, "low uses Renamed of high"),
        (quote! { #[cfg(not(test))] use crate::Renamed; }, "low uses Renamed of high"),
    ];
    for (code, fault) in cases {
        assert_eq!(faults(code.clone(), LAYERS), [fault], "{code}");
    }
}

#[test]
fn tests_re_exports_and_mere_names_are_no_imports() {
    let code = quote! {
        use crate::{Game, high::plain::Number, prelude::*};
        pub use crate::Renamed;
        #[cfg(test)]
        use crate::high::World;
        #[cfg(test)]
        mod tests { use crate::high::World; }
        /// See [`crate::high::World`].
        impl Number {
            #[cfg(test)]
            fn a() -> Result<u8, crate::high::World> { crate::high::tick() }
            fn tick(high: u8, tick: u8) { high.tick(); }
        }
    };
    assert_eq!(faults(code, LAYERS), [""; 0]);
}

#[test]
fn the_table_must_fit_the_modules() {
    let expected = ["gone is no module", "high is listed twice", "prelude is in no layer"];
    assert_eq!(faults(quote!(), &["low high gone", "high"]), expected);
}

#[test]
fn a_crate_uses_only_what_its_arrows_lead_to() {
    let source = Workspace::of(["a", "b", "c", "d"].map(|name| (name, syn::parse_quote!())));
    let faults = |arrows| between_crates(&source, arrows).into_iter().collect::<Vec<_>>();
    assert_eq!(faults(&[("a", &[]), ("b", &["a"]), ("c", &["b"]), ("d", &["c"])]), [""; 0]);
    assert_eq!(
        faults(&[("a", &[]), ("b", &["a"]), ("c", &["a"])]),
        ["c uses b", "d is in no layer"]
    );
}
