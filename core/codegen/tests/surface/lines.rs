//! A crate's public surface, one line an item: its path, a colon, and what it is.

use crate::spelling::{HIDDEN, Speller};
use crate::workspace::{Target, Workspace, declaration, has, is_public, is_shown};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashMap;
use syn::{Attribute, Fields, FnArg, Generics, ImplItem, Item, ItemImpl, Signature, TraitItem};
use syn::{Token, punctuated::Punctuated};

/// What a user can reach from one crate's root.
struct Reached {
    /// The main path of each module and item.
    paths: HashMap<Target, String>,
    /// A line for each other path, and for each path that leads out of this record.
    aliases: Vec<String>,
}

/// The surface of the crate `name`, with all that it re-exports from the workspace. `below` are
/// crates with records of their own: a signature gives their items by their paths there.
///
/// Sorted, so that moving an item, even to another crate, changes nothing.
pub fn of(source: &Workspace, name: &str, below: &[&str]) -> Vec<String> {
    let mut lower_paths = HashMap::new();
    for lower in below {
        for (target, path) in reach(source, lower, &HashMap::new()).paths {
            lower_paths.entry(target).or_insert(format!("{}::{path}", lower.replace('-', "_")));
        }
        lower_paths.insert(Target::Module(source.root(lower).unwrap()), lower.replace('-', "_"));
    }
    let Reached { paths, aliases: mut lines } = reach(source, name, &lower_paths);
    let modules = paths.iter().filter(|(target, _)| matches!(target, Target::Module(_)));
    lines.extend(modules.map(|(_, path)| format!("{path}: mod")));
    let linked = linked_roots(source, name);
    for (id, (module, item)) in source.items.iter().enumerate() {
        if !linked.contains(&source.modules[*module].root) {
            continue;
        }
        let speller = Speller { source, paths: &paths, below: &lower_paths, module: *module };
        let mut writer = Writer { speller, lines: &mut lines };
        match (item, paths.get(&Target::Item(id))) {
            (Item::Impl(block), _) if is_shown(&block.attrs) => writer.implementation(block),
            (item, Some(path)) => writer.item(path, item),
            _ => {}
        }
    }
    lines.sort_by_cached_key(|it| it.split_once(": ").map(|(a, b)| (a.to_owned(), b.to_owned())));
    lines.dedup();
    lines
}

/// The roots of a crate and of all that it uses. An `impl` in any of them comes with the crate.
fn linked_roots(source: &Workspace, name: &str) -> Vec<usize> {
    let uses = &source.crates.iter().find(|it| it.name == name).unwrap().uses;
    uses.iter().flat_map(|used| linked_roots(source, used)).chain(source.root(name)).collect()
}

fn reach(source: &Workspace, name: &str, below: &HashMap<Target, String>) -> Reached {
    let mut found = Vec::new();
    let root = source.root(name).unwrap_or_else(|| panic!("there is no library {name}"));
    walk(source, root, "", below, &mut found);
    found.sort_by_key(|(path, _)| (path.starts_with("prelude::"), path.matches("::").count()));
    let (mut paths, mut aliases) = (HashMap::new(), Vec::new());
    for (path, target) in found {
        match (&target, paths.get(&target)) {
            (Target::Foreign(other), _) => {
                aliases.push(format!("{path}: use {}", other.join("::")))
            }
            (_, Some(main)) => aliases.push(format!("{path}: use {main}")),
            (_, None) => drop(paths.insert(target, path)),
        }
    }
    Reached { paths, aliases }
}

fn walk(
    source: &Workspace,
    module: usize,
    prefix: &str,
    below: &HashMap<Target, String>,
    found: &mut Vec<(String, Target)>,
) {
    for name in source.modules[module].names.iter().filter(|name| name.shown) {
        let path = format!("{prefix}{}", name.name);
        for mut target in source.targets(module, name) {
            match target {
                // Another record has this module's lines.
                Target::Module(_) if below.contains_key(&target) => {
                    target = Target::Foreign(vec![below[&target].clone()]);
                }
                Target::Module(inner) if name.name == "*" => {
                    walk(source, inner, prefix, below, found);
                    continue;
                }
                Target::Module(inner) => walk(source, inner, &format!("{path}::"), below, found),
                Target::Item(id)
                    if declaration(&source.items[id].1).is_some_and(|it| !is_shown(it.2)) =>
                {
                    continue;
                }
                _ => {}
            }
            found.push((path.clone(), target));
        }
    }
}

fn growth(attributes: &[Attribute]) -> Option<TokenStream> {
    has(attributes, "non_exhaustive").then(|| quote!(#[non_exhaustive]))
}

fn bounded(generics: &Generics) -> TokenStream {
    let clause = &generics.where_clause;
    quote!(#generics #clause)
}

fn function(signature: &Signature) -> TokenStream {
    let Signature { constness, safety, generics, output, .. } = signature;
    let clause = &generics.where_clause;
    // `mut` before a parameter, or a pattern in its place, is no concern of the caller's.
    let inputs = signature.inputs.iter().cloned().map(|mut input| {
        match &mut input {
            FnArg::Receiver(receiver) => receiver.mutability = None,
            FnArg::Typed(typed) => match &mut *typed.pat {
                syn::Pat::Ident(name) => name.mutability = None,
                pattern => *pattern = syn::parse_quote!(_),
            },
        }
        input
    });
    quote!(#constness #safety fn #generics(#(#inputs),*) #output #clause)
}

struct Writer<'a> {
    speller: Speller<'a>,
    lines: &'a mut Vec<String>,
}

impl Writer<'_> {
    fn line(&mut self, path: &str, what: TokenStream) {
        self.lines.push(format!("{path}: {}", self.speller.spell(what)));
    }

    fn item(&mut self, path: &str, item: &Item) {
        let attributes = declaration(item).map_or(&[][..], |it| it.2);
        let growth = growth(attributes);
        match item {
            Item::Const(syn::ItemConst { ty, .. }) => self.line(path, quote!(const #ty)),
            Item::Static(syn::ItemStatic { ty, .. }) => self.line(path, quote!(static #ty)),
            Item::Fn(it) => self.line(path, function(&it.sig)),
            Item::Macro(_) => self.line(path, quote!(macro)),
            Item::Type(syn::ItemType { generics, ty, .. }) => {
                self.line(path, quote!(type #generics = #ty));
            }
            Item::Struct(it) => {
                let head = bounded(&it.generics);
                let head = self.speller.spell(quote!(#growth struct #head));
                let is_open = it.fields.iter().all(|field| is_public(&field.vis, &field.attrs));
                self.lines.push(format!("{path}: {head}{}", if is_open { "" } else { " { .. }" }));
                self.fields(path, &it.fields);
            }
            Item::Enum(it) => {
                let head = bounded(&it.generics);
                self.line(path, quote!(#growth enum #head));
                it.variants
                    .iter()
                    .filter(|it| is_shown(&it.attrs))
                    .for_each(|it| self.variant(path, it));
            }
            Item::Trait(it) => {
                let syn::ItemTrait { unsafety, generics, colon_token, supertraits, .. } = it;
                let clause = &generics.where_clause;
                self.line(
                    path,
                    quote!(#unsafety trait #generics #colon_token #supertraits #clause),
                );
                it.items.iter().for_each(|item| self.trait_item(path, item));
            }
            _ => panic!("{path} is of a kind that the record has no line for"),
        }
        let derives = attributes.iter().filter(|it| it.path().is_ident("derive")).flat_map(|it| {
            it.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).unwrap()
        });
        let mut derives: Vec<_> =
            derives.map(|it| it.segments.last().unwrap().ident.to_string()).collect();
        derives.sort();
        if !derives.is_empty() {
            self.lines.push(format!("{path}: derive {}", derives.join(", ")));
        }
    }

    fn fields(&mut self, path: &str, fields: &Fields) {
        for (place, field) in
            fields.iter().enumerate().filter(|(_, it)| is_public(&it.vis, &it.attrs))
        {
            let name = field.ident.as_ref().map_or(place.to_string(), ToString::to_string);
            let ty = &field.ty;
            self.line(&format!("{path}.{name}"), quote!(#ty));
        }
    }

    fn variant(&mut self, path: &str, variant: &syn::Variant) {
        let (growth, mut fields) = (growth(&variant.attrs), variant.fields.clone());
        fields.iter_mut().for_each(|field| field.attrs.clear());
        let number = variant.discriminant.as_ref().map(|(_, number)| quote!(= #number));
        self.line(&format!("{path}::{}", variant.ident), quote!(#growth variant #fields #number));
    }

    fn trait_item(&mut self, path: &str, item: &TraitItem) {
        let (attributes, name, is_provided, what) = match item {
            TraitItem::Fn(it) => {
                (&it.attrs, &it.sig.ident, it.default.is_some(), function(&it.sig))
            }
            TraitItem::Const(syn::TraitItemConst { attrs, ident, default, ty, .. }) => {
                (attrs, ident, default.is_some(), quote!(const #ty))
            }
            TraitItem::Type(syn::TraitItemType {
                attrs,
                ident,
                generics,
                colon_token,
                bounds,
                ..
            }) => (attrs, ident, false, quote!(type #generics #colon_token #bounds)),
            _ => panic!("{path} has an item of a kind that the record has no line for"),
        };
        let need = if is_provided { quote!(provided) } else { quote!(required) };
        if is_shown(attributes) {
            self.line(&format!("{path}::{name}"), quote!(#need #what));
        }
    }

    fn implementation(&mut self, block: &ItemImpl) {
        let ItemImpl { generics, self_ty, .. } = block;
        let clause = &generics.where_clause;
        let Some((name, _)) = &block.trait_ else { return self.inherent(block) };
        let sides = self.speller.spell(quote!(#self_ty, #name));
        let mut words = sides.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        let owner = words.find(|word| self.speller.paths.values().any(|path| path == word));
        let Some(owner) = owner.filter(|_| !sides.contains(HIDDEN)) else { return };
        let types = block.items.iter().filter_map(|item| match item {
            ImplItem::Type(syn::ImplItemType { ident, ty, .. }) => Some(quote!(#ident = #ty)),
            _ => None,
        });
        let types: Vec<_> = types.collect();
        let types = (!types.is_empty()).then(|| quote!({ #(#types),* }));
        self.line(owner, quote!(impl #generics #name for #self_ty #clause #types));
    }

    fn inherent(&mut self, block: &ItemImpl) {
        let ItemImpl { generics, self_ty, .. } = block;
        let owner = self.speller.spell(self_ty);
        let owner = owner.split('<').next().unwrap();
        if !self.speller.paths.values().any(|path| path == owner) {
            return;
        }
        // The block is worth naming where it asks more of a caller than the type does.
        let clause = &generics.where_clause;
        let has_bounds = clause.is_some() || generics.type_params().any(|it| !it.bounds.is_empty());
        let within = has_bounds.then(|| quote!(in impl #generics #clause));
        for item in &block.items {
            let (name, what) = match item {
                ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => {
                    (&it.sig.ident, function(&it.sig))
                }
                ImplItem::Const(syn::ImplItemConst { vis, attrs, ident, ty, .. })
                    if is_public(vis, attrs) =>
                {
                    (ident, quote!(const #ty))
                }
                _ => continue,
            };
            self.line(&format!("{owner}::{name}"), quote!(#what #within));
        }
    }
}
