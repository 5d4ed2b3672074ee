//! What `#[command]` adds beside its function: the code that reads its arguments. It stands in
//! the game's own file, so that a type that cannot be an argument is an error there.

use crate::signature::{self, Kind};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, ItemFn, ext::IdentExt, spanned::Spanned};

/// The name of the function that runs a command from its words.
pub fn runner_name(command: &Ident) -> Ident {
    format_ident!("__run_{}", command.unraw())
}

pub fn runner(ItemFn { vis, sig, .. }: &ItemFn, engine: &TokenStream) -> TokenStream {
    let [command, cx] = ["command", "cx"].map(|name| Ident::new(name, Span::mixed_site()));
    let (mut indices, mut cx_type) = (0usize.., quote!(&mut impl #engine::schema::DryRun));
    let (mut arguments, mut read) = (Vec::new(), Vec::new());
    for (parameter, input) in signature::parameters(sig).into_iter().zip(&sig.inputs) {
        let syn::FnArg::Typed(syn::PatType { ty, .. }) = input else { return TokenStream::new() };
        let index = parameter.is_argument().then(|| indices.next());
        arguments.push(match parameter.kind {
            Kind::Cx => {
                cx_type = quote!(#ty);
                quote!(#cx)
            }
            Kind::Command => quote!(#command),
            Kind::Text => quote!(#command.text(#index)?),
            Kind::Owned { .. } => quote!(#engine::schema::argument::<#ty>(#command, #index)?),
            // The generator explains these.
            _ => return TokenStream::new(),
        });
        read.extend(index.and(arguments.last().cloned()));
    }
    let (name, runner) = (&sig.ident, runner_name(&sig.ident));
    let text = name.unraw().to_string();
    let unique = quote_spanned! {name.span()=>
        assert!(!#engine::schema::is_builtin(#text), "the engine has a command of this name")
    };
    let outcome = match &sig.output {
        syn::ReturnType::Type(_, ty) => {
            quote_spanned!(ty.span()=> <#ty as #engine::schema::Outcome>)
        }
        syn::ReturnType::Default => quote!(#engine::schema::Outcome),
    };
    quote! {
        const _: () = #unique;

        #[doc(hidden)]
        #[allow(unused_variables, private_interfaces, clippy::unit_arg)]
        #vis fn #runner(
            #command: &#engine::command::Command,
            #cx: #cx_type,
        ) -> ::core::result::Result<(), #engine::Error> {
            if #engine::schema::DryRun::is_dry_run(#cx) {
                #(let _ = #read;)*
                return ::core::result::Result::Ok(());
            }
            #outcome::into_result(#name(#(#arguments),*))
        }
    }
}
