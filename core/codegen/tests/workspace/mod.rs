//! The workspace's crates, modules and items, for the tests that read its source.

mod macros;
mod manifests;
mod resolve;

use proc_macro2::TokenStream;
use quote::ToTokens;
use std::{fs, path::Path};
use syn::{Attribute, Ident, ImplItem, Item, ItemMacro, UseTree, Visibility, parse::Parse};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Module(usize),
    Item(usize),
    /// A path into a crate that is no library of the workspace.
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
    /// Only its module, and the modules in that, can see it.
    private: bool,
    binding: Binding,
}

pub struct Module {
    /// The root module of its crate.
    pub root: usize,
    parent: usize,
    /// From the root.
    pub path: Vec<String>,
    pub names: Vec<Name>,
}

pub struct Crate {
    pub name: String,
    /// The workspace's crates that its manifest names, other than for tests.
    pub uses: Vec<String>,
    root: Option<usize>,
}

/// With every feature on, and without its tests.
#[derive(Default)]
pub struct Workspace {
    pub crates: Vec<Crate>,
    pub modules: Vec<Module>,
    /// Each with its module.
    pub items: Vec<(usize, Item)>,
}

pub fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|it| it.meta.to_token_stream().to_string().replace(' ', "") == wanted)
}

pub fn is_shown(attributes: &[Attribute]) -> bool {
    !has(attributes, "doc(hidden)") && !is_for_tests(attributes)
}

pub fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| is_test_condition(&it.meta.to_token_stream()))
}

/// Whether the inside of an attribute is a `cfg` that only tests meet.
pub fn is_test_condition(attribute: &TokenStream) -> bool {
    let text = attribute.to_string().replace(' ', "");
    ["cfg(test)", "cfg(doctest)", "cfg(all(test,"].iter().any(|it| text.starts_with(it))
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

/// Each name that a `use` brings in, with its path. The name of a glob is `*`.
pub fn imports(tree: &UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let path = |last: &Ident| match last == "self" && !prefix.is_empty() {
        true => prefix.into(),
        false => [prefix, &[last.to_string()]].concat(),
    };
    match tree {
        UseTree::Path(it) => imports(&it.tree, &path(&it.ident)),
        UseTree::Group(it) => it.items.iter().flat_map(|tree| imports(tree, prefix)).collect(),
        UseTree::Name(it) => vec![(path(&it.ident).pop().unwrap(), path(&it.ident))],
        UseTree::Rename(it) => vec![(it.rename.to_string(), path(&it.ident))],
        UseTree::Glob(_) => vec![("*".into(), prefix.into())],
    }
}

fn parse(file: &Path) -> syn::File {
    let text = fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|e| panic!("{}: {e}", file.display()))
}

impl Workspace {
    pub fn read() -> Self {
        let mut this = Self::default();
        for package in manifests::packages() {
            let root = package.library().map(Path::new);
            let root = root.map(|file| (parse(file), file.parent().unwrap()));
            this.add_crate(&package.name, package.uses(), root);
        }
        this.expand_macros()
    }

    /// Made-up libraries with inline modules, each of which uses those before it.
    pub fn of(libraries: impl IntoIterator<Item = (&'static str, syn::File)>) -> Self {
        let mut this = Self::default();
        for (name, file) in libraries {
            let uses = this.crates.iter().map(|it| it.name.clone()).collect();
            this.add_crate(name, uses, Some((file, Path::new(""))));
        }
        this.expand_macros()
    }

    /// The root module of a library, by its name in a manifest or in a path.
    pub fn root(&self, name: &str) -> Option<usize> {
        let is_named = |it: &&Crate| it.name == name || it.name.replace('-', "_") == name;
        self.crates.iter().find(is_named)?.root
    }

    fn add_crate(&mut self, name: &str, uses: Vec<String>, library: Option<(syn::File, &Path)>) {
        let root = self.modules.len();
        self.crates.push(Crate { name: name.into(), uses, root: library.as_ref().map(|_| root) });
        if let Some((file, folder)) = library {
            self.modules.push(Module { root, parent: root, path: Vec::new(), names: Vec::new() });
            self.add(root, file.items, folder);
        }
    }

    fn expand_macros(self) -> Self {
        let (mut this, folder) = (self, Path::new(""));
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

    /// What a call of one of the workspace's macros makes. Other crates' macros make nothing.
    fn expand<T: Parse>(&self, module: usize, call: &syn::Macro) -> Vec<T> {
        let name = &call.path.segments.last().unwrap().ident;
        let is_near = |home: usize| self.modules[home].root == self.modules[module].root;
        let named = self.items.iter().filter_map(|(home, item)| match item {
            Item::Macro(ItemMacro { ident: Some(it), mac, attrs, .. }) if it == name => {
                (is_near(*home) || has(attrs, "macro_export")).then_some((*home, mac))
            }
            _ => None,
        });
        let Some((_, rules)) = named.max_by_key(|it| (it.0 == module, is_near(it.0))) else {
            return Vec::new();
        };
        macros::expand(&rules.tokens, &call.tokens).unwrap_or_else(|e| panic!("{name}!: {e}"))
    }

    fn add(&mut self, module: usize, items: Vec<Item>, folder: &Path) {
        let root = self.modules[module].root;
        for item in items {
            match item {
                Item::Mod(child) if is_for_tests(&child.attrs) => {}
                Item::Mod(child) => {
                    let (id, folder) = (self.modules.len(), folder.join(child.ident.to_string()));
                    let path =
                        [&self.modules[module].path[..], &[child.ident.to_string()]].concat();
                    self.modules.push(Module { root, parent: module, path, names: Vec::new() });
                    let here = Binding::Here(Target::Module(id));
                    self.bind(module, &child.ident, &child.vis, &child.attrs, here);
                    let file = Some(folder.join("mod.rs")).filter(|file| file.is_file());
                    let file = file.unwrap_or(folder.with_extension("rs"));
                    let items = child.content.map_or_else(|| parse(&file).items, |it| it.1);
                    self.add(id, items, &folder);
                }
                Item::Use(it) if is_for_tests(&it.attrs) => {}
                Item::Use(it) => {
                    for (name, path) in imports(&it.tree, &[]) {
                        self.bind(module, &name, &it.vis, &it.attrs, Binding::Use(path));
                    }
                    self.items.push((module, Item::Use(it)));
                }
                item => {
                    let here = Binding::Here(Target::Item(self.items.len()));
                    if let Some((name, visibility, attributes)) = declaration(&item) {
                        self.bind(module, name, visibility, attributes, here);
                    } else if let Item::Macro(ItemMacro { ident: Some(name), attrs, .. }) = &item
                        && has(attrs, "macro_export")
                    {
                        self.bind(root, name, &syn::parse_quote!(pub), attrs, here);
                    }
                    self.items.push((module, item));
                }
            }
        }
    }

    fn bind(
        &mut self,
        module: usize,
        name: &impl ToString,
        visibility: &Visibility,
        attributes: &[Attribute],
        binding: Binding,
    ) {
        let shown = is_public(visibility, attributes);
        let private = matches!(visibility, Visibility::Inherited);
        self.modules[module].names.push(Name { name: name.to_string(), shown, private, binding });
    }
}
