//! Writes the World. The loops themselves are generic functions in core, and what is written here
//! names the types and hooks that they are compiled for.

mod classes;
pub mod command;
mod functions;
mod stored;

use crate::game::Game;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, ext::IdentExt};

/// Items, and the part of `impl Schema` that goes with them.
struct Section {
    items: TokenStream,
    schema: TokenStream,
}

pub fn world(game: &Game, content: &TokenStream) -> TokenStream {
    let Game { state, parts } = game;
    let sections = [
        classes::section(game),
        store(&parts.components, "Component", &quote!(schema::Store)),
        store(&parts.events, "Event", &quote!(schema::Queue)),
        stored::section(game),
        functions::section(parts),
    ];
    let (items, schema) = (sections.iter().map(|s| &s.items), sections.iter().map(|s| &s.schema));
    let imports = parts.imports.iter().map(|path| quote!(use #(#path)::*;));
    let state_path = parts.imports.iter().find(|path| path.last() == Some(state));
    let state_path = state_path.map_or(quote!(#state), |path| quote!(#(#path)::*));
    let mut members: Vec<_> = parts.classes.iter().map(|class| &class.name).collect();
    members.extend(parts.components.iter().chain(&parts.events).chain(stored::types(parts)));
    let catalog = parts.catalog.as_ref().map_or(quote!(()), |catalog| quote!(#catalog));
    let (pre_renders, generates_levels) = (parts.pre_renders, parts.generates_levels);
    members.sort();
    members.dedup();
    quote! {
        /// What this game's hooks work with.
        #[allow(private_interfaces, dead_code)]
        pub type Cx<'a> = miniflow_engine::Cx<'a, #state_path>;

        /// This game's world.
        #[allow(private_interfaces, dead_code)]
        pub type World = miniflow_engine::World<#state_path>;

        #[allow(private_interfaces, non_snake_case, unused, clippy::all, clippy::pedantic)]
        const _: () = {
            use ::core::option::Option::{self, None, Some};
            use miniflow_engine::{self as engine, schema};
            #(#imports)*

            impl schema::Schema for #state {
                const MANIFEST_DIR: &'static str = env!("CARGO_MANIFEST_DIR");
                const PACKAGE: &'static str = env!("CARGO_PKG_NAME");
                const VERSION: &'static str = env!("CARGO_PKG_VERSION");
                const PRE_RENDERS: bool = #pre_renders;
                const GENERATES_LEVELS: bool = #generates_levels;
                type Catalog = #catalog;
                const CONTENT: &'static [(&'static str, &'static [u8])] = &[#content];
                #(#schema)*
            }

            #(impl schema::Member for #members { type Game = #state; })*

            #(#items)*
        };
    }
}

fn number(n: usize) -> Literal {
    Literal::usize_unsuffixed(n)
}

fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

/// `visit_class`, `visit_component` or `visit_event`: from a number to a type.
fn visit(role: &str, first: usize, types: &[&Ident]) -> TokenStream {
    let (function, visitor) =
        (format_ident!("visit_{}", role.to_lowercase()), format_ident!("{role}Visitor"));
    let numbers = (first..).map(number).take(types.len());
    quote! {
        #[inline]
        fn #function<Visitor: schema::#visitor<Self>>(id: usize, visitor: Visitor) -> Option<Visitor::Output> {
            match id {
                #(#numbers => Some(visitor.visit::<#types>()),)*
                _ => None,
            }
        }
    }
}

/// A struct with one `container` for each component or event type.
fn store(types: &[Ident], role: &str, container: &TokenStream) -> Section {
    let (all, entry) = (format_ident!("All{role}s"), format_ident!("{role}Entry"));
    let (associated, names) = (format_ident!("{role}s"), format_ident!("{}S", role.to_uppercase()));
    let (ids, texts) = ((0..types.len()).map(number), types.iter().map(text));
    let visit = visit(role, 0, &types.iter().collect::<Vec<_>>());
    let items = quote! {
        #[derive(Default)]
        pub struct #all {
            #(#types: #container<#types>,)*
        }

        #(impl schema::#entry for #types {
            const ID: usize = #ids;

            #[inline]
            fn of(all: &#all) -> &#container<Self> {
                &all.#types
            }

            #[inline]
            fn of_mut(all: &mut #all) -> &mut #container<Self> {
                &mut all.#types
            }
        })*
    };
    let schema = quote! {
        type #associated = #all;
        const #names: &'static [&'static str] = &[#(#texts),*];
        #visit
    };
    Section { items, schema }
}
