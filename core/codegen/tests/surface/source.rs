//! A crate's modules and items, and what a path means in each module.

use crate::macros;
use quote::ToTokens;
use std::{fs, path::Path};
use syn::{Attribute, Ident, ImplItem, Item, ItemMacro, UseTree, Visibility, parse::Parse};

pub const ROOT: usize = 0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Module(usize),
    Item(usize),
    /// A path into another crate.
    Foreign(Vec<String>),
}

enum Binding {
    Here(Target),
    Use(Vec<String>),
}

/// A name that a module declares or imports. That of a glob is `*`.
pub struct Name {
    pub name: String,
    /// Public and not hidden.
    pub shown: bool,
    binding: Binding,
}

pub struct Module {
    parent: usize,
    pub names: Vec<Name>,
}

/// With every feature on, and without its tests.
#[derive(Default)]
pub struct Crate {
    pub modules: Vec<Module>,
    /// Each with its module.
    pub items: Vec<(usize, Item)>,
}

pub fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|it| it.meta.to_token_stream().to_string().replace(' ', "") == wanted)
}

pub fn is_shown(attributes: &[Attribute]) -> bool {
    !["doc(hidden)", "cfg(test)", "cfg(doctest)"].iter().any(|it| has(attributes, it))
}

pub fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && is_shown(attributes)
}

pub fn declaration(item: &Item) -> Option<(&Ident, &Visibility, &[Attribute])> {
    Some(match item {
        Item::Const(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Enum(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Fn(it) => (&it.sig.ident, &it.vis, &it.attrs),
        Item::Static(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Struct(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Trait(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Type(it) => (&it.ident, &it.vis, &it.attrs),
        Item::Union(it) => (&it.ident, &it.vis, &it.attrs),
        _ => return None,
    })
}

fn parse(file: &Path) -> syn::File {
    let text = fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|e| panic!("{}: {e}", file.display()))
}

impl Crate {
    pub fn read(root: &Path) -> Self {
        Self::in_folder(parse(root), root.parent().unwrap())
    }

    pub fn of(root: syn::File) -> Self {
        Self::in_folder(root, Path::new(""))
    }

    fn in_folder(root: syn::File, folder: &Path) -> Self {
        let mut this = Self::default();
        this.modules.push(Module { parent: ROOT, names: Vec::new() });
        this.add(ROOT, root.items, folder);
        // Macros come last, since one may be used in a file that is read before its own.
        let mut next = 0;
        while let Some((module, item)) = this.items.get(next) {
            match item {
                Item::Macro(call) if call.ident.is_none() && is_shown(&call.attrs) => {
                    this.add(*module, this.expand(*module, &call.mac), folder);
                }
                Item::Impl(block) => {
                    let calls = block.items.iter().filter_map(|item| match item {
                        ImplItem::Macro(call) => Some(this.expand(*module, &call.mac)),
                        _ => None,
                    });
                    let more: Vec<ImplItem> = calls.flatten().collect();
                    if let Item::Impl(block) = &mut this.items[next].1 {
                        block.items.extend(more);
                    }
                }
                _ => {}
            }
            next += 1;
        }
        this
    }

    /// What a call of one of the crate's own macros makes. Other crates' macros make nothing.
    fn expand<T: Parse>(&self, module: usize, call: &syn::Macro) -> Vec<T> {
        let name = &call.path.segments.last().unwrap().ident;
        let named = self.items.iter().filter_map(|(home, item)| match item {
            Item::Macro(ItemMacro { ident: Some(it), mac, .. }) if it == name => Some((home, mac)),
            _ => None,
        });
        let Some((_, rules)) = named.max_by_key(|(home, _)| **home == module) else {
            return Vec::new();
        };
        macros::expand(&rules.tokens, &call.tokens).unwrap_or_else(|e| panic!("{name}!: {e}"))
    }

    fn add(&mut self, module: usize, items: Vec<Item>, folder: &Path) {
        for item in items {
            match item {
                Item::Mod(child) if has(&child.attrs, "cfg(test)") => {}
                Item::Mod(child) => {
                    let (id, folder) = (self.modules.len(), folder.join(child.ident.to_string()));
                    self.modules.push(Module { parent: module, names: Vec::new() });
                    let shown = is_public(&child.vis, &child.attrs);
                    self.bind(module, &child.ident, shown, Binding::Here(Target::Module(id)));
                    let file = Some(folder.join("mod.rs")).filter(|file| file.is_file());
                    let file = file.unwrap_or(folder.with_extension("rs"));
                    let items = child.content.map_or_else(|| parse(&file).items, |it| it.1);
                    self.add(id, items, &folder);
                }
                Item::Use(it) => self.import(module, &it.tree, &[], is_public(&it.vis, &it.attrs)),
                item => {
                    let here = Binding::Here(Target::Item(self.items.len()));
                    if let Some((name, visibility, attributes)) = declaration(&item) {
                        self.bind(module, name, is_public(visibility, attributes), here);
                    } else if let Item::Macro(ItemMacro { ident: Some(name), attrs, .. }) = &item
                        && has(attrs, "macro_export")
                    {
                        self.bind(ROOT, name, is_shown(attrs), here);
                    }
                    self.items.push((module, item));
                }
            }
        }
    }

    fn bind(&mut self, module: usize, name: &impl ToString, shown: bool, binding: Binding) {
        self.modules[module].names.push(Name { name: name.to_string(), shown, binding });
    }

    fn import(&mut self, module: usize, tree: &UseTree, prefix: &[String], shown: bool) {
        let path = |last: &Ident| [prefix, &[last.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(it) => return self.import(module, &it.tree, &path(&it.ident), shown),
            UseTree::Group(it) => {
                return it.items.iter().for_each(|tree| self.import(module, tree, prefix, shown));
            }
            UseTree::Name(it) if it.ident == "self" => {
                (prefix.last().unwrap().clone(), prefix.into())
            }
            UseTree::Name(it) => (it.ident.to_string(), path(&it.ident)),
            UseTree::Rename(it) => (it.rename.to_string(), path(&it.ident)),
            UseTree::Glob(_) => ("*".into(), prefix.into()),
        };
        self.bind(module, &name, shown, Binding::Use(path));
    }

    /// All that a name stands for: `Data` is both a trait and a macro.
    pub fn targets(&self, module: usize, name: &Name) -> Vec<Target> {
        match &name.binding {
            Binding::Here(target) => vec![target.clone()],
            Binding::Use(path) => self.resolve(module, path),
        }
    }

    /// All that a path stands for, with this crate's own items first.
    pub fn resolve(&self, module: usize, path: &[String]) -> Vec<Target> {
        let mut found = vec![Target::Module(module)];
        for (place, segment) in path.iter().enumerate() {
            let within = found.iter().find(|target| !matches!(target, Target::Item(_)));
            found = match (within, segment.as_str()) {
                (_, "crate") => vec![Target::Module(ROOT)],
                (_, "self") => continue,
                (Some(Target::Module(it)), "super") => {
                    vec![Target::Module(self.modules[*it].parent)]
                }
                (Some(Target::Module(it)), _) => self.look_up(*it, segment, place + 1 < path.len()),
                (Some(Target::Foreign(start)), _) => {
                    return vec![Target::Foreign([start, &path[place..]].concat())];
                }
                _ => Vec::new(),
            };
            if found.is_empty() && place == 0 {
                return vec![Target::Foreign(path.into())];
            }
        }
        found.sort_by_key(|target| matches!(target, Target::Foreign(_)));
        found
    }

    fn look_up(&self, module: usize, wanted: &str, is_prefix: bool) -> Vec<Target> {
        let names = &self.modules[module].names;
        // In `use name::name`, the first `name` is not the one being declared.
        let circular = |name: &Name| matches!(&name.binding, Binding::Use(it) if it[0] == wanted);
        let named = names.iter().filter(|it| it.name == wanted && !(is_prefix && circular(it)));
        let found: Vec<_> = named
            .flat_map(|name| match &name.binding {
                Binding::Use(path) if *path == [wanted] => vec![Target::Foreign(path.clone())],
                _ => self.targets(module, name),
            })
            .collect();
        // Only types are sought through globs, so the path of a glob cannot lead back to it.
        if !found.is_empty() || !wanted.starts_with(char::is_uppercase) {
            return found;
        }
        let globs = names.iter().filter(|it| it.name == "*");
        globs
            .flat_map(|glob| self.targets(module, glob))
            .flat_map(|target| match target {
                Target::Module(other) => self.look_up(other, wanted, is_prefix),
                _ => Vec::new(),
            })
            .collect()
    }
}
