//! `cfg` and `cfg_attr`, judged by what Cargo tells a build script. `test` is never on.

use std::env;
use syn::{Attribute, Expr, Lit, Meta, MetaList, Token, punctuated::Punctuated};

/// The attributes that apply, with each `cfg_attr` unfolded.
pub fn attributes(attributes: &[Attribute]) -> Vec<Meta> {
    fn unfold(meta: Meta) -> Vec<Meta> {
        match &meta {
            Meta::List(list) if list.path.is_ident("cfg_attr") => {
                let mut parts = arguments(list).into_iter();
                let applies = parts.next().is_some_and(|condition| holds(&condition));
                parts.filter(|_| applies).flat_map(unfold).collect()
            }
            _ => vec![meta],
        }
    }
    attributes.iter().flat_map(|attribute| unfold(attribute.meta.clone())).collect()
}

/// Whether an item with these attributes is compiled.
pub fn is_on(all: &[Attribute]) -> bool {
    attributes(all).iter().all(|meta| match meta {
        Meta::List(list) if list.path.is_ident("cfg") => arguments(list).iter().all(holds),
        _ => true,
    })
}

/// The comma-separated parts of `name(...)`.
pub fn arguments(list: &MetaList) -> Vec<Meta> {
    let part = |input: syn::parse::ParseStream| match input.parse::<Option<syn::LitBool>>()? {
        Some(literal) if literal.value => Ok(syn::parse_quote!(all())),
        Some(_) => Ok(syn::parse_quote!(any())),
        None => input.parse(),
    };
    let parts = list.parse_args_with(|input: syn::parse::ParseStream| {
        Punctuated::<Meta, Token![,]>::parse_terminated_with(input, part)
    });
    parts.into_iter().flatten().collect()
}

/// The text of `name = "text"`.
pub fn text(meta: &Meta) -> Option<String> {
    match &meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

fn holds(condition: &Meta) -> bool {
    let name = condition.path().get_ident().map(ToString::to_string).unwrap_or_default();
    let values = env::var(format!("CARGO_CFG_{}", name.to_uppercase()));
    match (condition, name.as_str()) {
        (Meta::List(list), "all") => arguments(list).iter().all(holds),
        (Meta::List(list), "any") => arguments(list).iter().any(holds),
        (Meta::List(list), "not") => !arguments(list).iter().any(holds),
        (Meta::List(_), _) => false,
        (Meta::Path(_), _) => values.is_ok(),
        (Meta::NameValue(_), _) => {
            let wanted = text(condition).unwrap_or_default();
            values.is_ok_and(|values| values.split(',').any(|value| value == wanted))
        }
    }
}
