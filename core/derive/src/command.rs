//! `#[command]`. The generator does the work; this only puts type errors where they belong.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{FnArg, ItemFn, ReturnType, Type, ext::IdentExt, spanned::Spanned};

/// Code that fails at a name, parameter or result that a command cannot have.
pub fn type_checks(function: &ItemFn, engine: &TokenStream) -> TokenStream {
    let arguments = function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) if !matches!(*typed.ty, Type::Reference(_)) => Some(&typed.ty),
        _ => None,
    });
    let arguments =
        arguments.map(|ty| quote_spanned!(ty.span()=> let _ = <#ty as engine::Data>::VARIABLES;));
    let result = match &function.sig.output {
        ReturnType::Type(_, ty) => {
            quote_spanned!(ty.span()=> let _ = <#ty as engine::schema::Outcome>::into_result;)
        }
        ReturnType::Default => TokenStream::new(),
    };
    let name = function.sig.ident.unraw().to_string();
    let unique = quote_spanned! {function.sig.ident.span()=>
        assert!(!engine::schema::is_builtin(#name), "the engine has a command of this name");
    };
    quote! {
        const _: () = {
            use #engine as engine;
            #(#arguments)*
            #result
            #unique
        };
    }
}
