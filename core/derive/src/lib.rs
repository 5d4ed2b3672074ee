//! The macros of Miniflow. Use them through `miniflow-core` or `miniflow-platform`.

mod data;

use proc_macro::TokenStream;
use quote::quote;

fn derive_data(input: TokenStream, engine: &proc_macro2::TokenStream) -> TokenStream {
    let derived = syn::parse(input).and_then(|input| data::derive(&input, engine));
    derived.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a struct or enum game state. See the `Data` trait.
#[proc_macro_derive(Data)]
pub fn data(input: TokenStream) -> TokenStream {
    derive_data(input, &quote!(::miniflow_core))
}

/// Makes a struct or enum game state. See the `Data` trait.
// The platform exports this one as `Data`, so that a game need not depend on core by name.
#[proc_macro_derive(PlatformData)]
pub fn platform_data(input: TokenStream) -> TokenStream {
    derive_data(input, &quote!(::miniflow_platform))
}
