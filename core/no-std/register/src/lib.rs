//! A `#[test]` that needs no `std`, so that one set of tests serves both harnesses.

use proc_macro::{TokenStream, TokenTree};

/// Puts the function and its name in the linker section that the executable walks.
#[proc_macro_attribute]
pub fn test(_: TokenStream, function: TokenStream) -> TokenStream {
    let mut tokens = function.clone().into_iter();
    tokens.find(|token| matches!(token, TokenTree::Ident(word) if word.to_string() == "fn"));
    let name = tokens.next().expect("#[test] goes on a function");
    let entry = format!(
        r#"const _: () = {{
            #[used]
            #[unsafe(link_section = "tests")]
            static TEST: crate::Test = (concat!(module_path!(), "::{name}"), {name});
        }};"#
    );
    [function, entry.parse().expect("the entry is valid Rust")].into_iter().collect()
}
