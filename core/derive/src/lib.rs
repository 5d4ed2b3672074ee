//! The macros of Miniflow. Use them through `miniflow-core` or `miniflow-platform`.
//!
//! Code from a macro must name the engine's crate, and a game depends on either of the two. So
//! such macros come twice, and the platform exports its own under the plain names.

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
#[proc_macro_derive(PlatformData)]
pub fn platform_data(input: TokenStream) -> TokenStream {
    derive_data(input, &quote!(::miniflow_platform))
}

#[doc(hidden)]
#[proc_macro_derive(BaseData)]
pub fn base_data(input: TokenStream) -> TokenStream {
    derive_data(input, &quote!(::miniflow_base))
}

#[doc(hidden)]
#[proc_macro_derive(GeneratedData)]
pub fn generated_data(input: TokenStream) -> TokenStream {
    derive_data(input, &quote!(miniflow_engine))
}

#[doc(hidden)]
#[proc_macro]
pub fn inline_world(items: TokenStream) -> TokenStream {
    miniflow_codegen::inline_world(items.into()).into()
}

/// Leaves a function as it is for the generator to find, followed by what `more` makes of it.
fn marked(
    item: TokenStream,
    more: impl Fn(&syn::ItemFn) -> proc_macro2::TokenStream,
) -> TokenStream {
    let more = syn::parse(item.clone()).map(|function| more(&function)).unwrap_or_else(|error| {
        syn::Error::new(error.span(), "this attribute goes on a free function").into_compile_error()
    });
    [item, more.into()].into_iter().collect()
}

/// Runs a function each tick for every entity that has all the components that it takes.
///
/// It takes components as `&T` or `&mut T`, and if it likes `Me` and `&mut Cx`, in any order.
/// Systems and rules run in the order of the source; `#[system(order = -1)]` goes before those
/// with a higher number, and the default is 0.
#[proc_macro_attribute]
pub fn system(_: TokenStream, item: TokenStream) -> TokenStream {
    marked(item, |_| quote!())
}

/// Runs a function of `&mut Cx` once a tick, among the systems. It takes `order` as they do.
#[proc_macro_attribute]
pub fn rule(_: TokenStream, item: TokenStream) -> TokenStream {
    marked(item, |_| quote!())
}

macro_rules! command_attribute {
    ($name:ident, $engine:path) => {
        /// Makes a function a command, for the console, scripts, keys, maps and dialogue.
        ///
        /// Its name is the command's, and its doc comment the help. It takes arguments as `&str`
        /// or any `Data` type, an `Option` if it may be left out, and if it likes `&mut Cx` and
        /// `&Command`. It returns nothing or `Result<(), Error>`. `#[command(cheat)]` marks one
        /// that a release may refuse from players.
        #[proc_macro_attribute]
        pub fn $name(_: TokenStream, item: TokenStream) -> TokenStream {
            marked(item, |function| miniflow_codegen::command_runner(function, &quote!($engine)))
        }
    };
}

command_attribute!(command, ::miniflow_core);
command_attribute!(platform_command, ::miniflow_platform);
