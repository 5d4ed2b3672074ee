//! The parameters of systems, rules and commands.

use proc_macro2::Span;
use quote::ToTokens;
use syn::{FnArg, Type, spanned::Spanned};

pub struct Parameter {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
}

impl Parameter {
    /// Whether a command's words give it.
    pub fn is_argument(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Owned { .. })
    }
}

pub enum Kind {
    Me,
    Cx,
    /// `&Command`: the command as it was given.
    Command,
    /// `&str`.
    Text,
    /// `&T` or `&mut T`.
    Borrowed {
        path: syn::Path,
        mutable: bool,
    },
    Owned {
        optional: bool,
    },
    /// `self`, or a reference to something that has no name.
    Other,
}

fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ty, Type::Path(ty) if ty.path.segments.last().is_some_and(|last| last.ident == name))
}

fn kind(ty: &Type) -> Kind {
    let Type::Reference(reference) = ty else {
        let owned = Kind::Owned { optional: is_named(ty, "Option") };
        return if is_named(ty, "Me") { Kind::Me } else { owned };
    };
    match &*reference.elem {
        inner if is_named(inner, "Cx") => Kind::Cx,
        inner if is_named(inner, "Command") => Kind::Command,
        inner if is_named(inner, "str") => Kind::Text,
        Type::Path(inner) => {
            Kind::Borrowed { path: inner.path.clone(), mutable: reference.mutability.is_some() }
        }
        _ => Kind::Other,
    }
}

pub fn parameters(function: &syn::Signature) -> Vec<Parameter> {
    let parameter = |input: &FnArg| match input {
        FnArg::Typed(typed) => {
            let name = match &*typed.pat {
                syn::Pat::Ident(pattern) => pattern.ident.to_string(),
                other => other.to_token_stream().to_string(),
            };
            Parameter { name, span: typed.ty.span(), kind: kind(&typed.ty) }
        }
        other => Parameter { name: "self".into(), span: other.span(), kind: Kind::Other },
    };
    function.inputs.iter().map(parameter).collect()
}
