//! Reads a crate's modules the way rustc finds them.

use crate::cfg;
use proc_macro2::Span;
use std::path::{Path, PathBuf};
use std::{fs, ops::Deref};
use syn::{Ident, Item, ItemMod, Visibility, ext::IdentExt};

pub const ROOT: usize = 0;

pub struct Module {
    /// Its name, visibility and parent. The root has none.
    pub declaration: Option<(Ident, Visibility, usize)>,
    pub file: PathBuf,
}

/// A crate's modules, and all their compiled items in the order of the source.
pub struct Modules {
    modules: Vec<Module>,
    pub items: Vec<(usize, Item)>,
}

pub enum ReadError {
    NoRoot(String),
    /// Something that rustc will refuse too.
    Unreadable(String),
}

/// Where a module's `mod x;` and its `#[path]` attributes are looked up.
struct Folders {
    children: PathBuf,
    paths: PathBuf,
}

/// `file:line:column`.
pub fn locate(file: &Path, span: Span) -> String {
    let start = span.start();
    format!("{}:{}:{}", file.display(), start.line.max(1), start.column + 1)
}

impl Deref for Modules {
    type Target = [Module];

    fn deref(&self) -> &[Module] {
        &self.modules
    }
}

impl Modules {
    fn rooted_at(file: &Path) -> Self {
        Self { modules: vec![Module { declaration: None, file: file.into() }], items: Vec::new() }
    }

    /// Reads a crate, adding to `files` each one that the result depends on.
    pub fn read(root: &Path, files: &mut Vec<PathBuf>) -> Result<Self, ReadError> {
        if !root.is_file() {
            let hint = "give `generate` the crate's root file, such as \"src/main.rs\"";
            return Err(ReadError::NoRoot(format!("{}: no such file; {hint}", root.display())));
        }
        let mut modules = Self::rooted_at(root);
        modules.add_file(ROOT, None, files).map_err(ReadError::Unreadable)?;
        Ok(modules)
    }

    /// The items of a `world!`. Modules in other files are not followed.
    pub fn inline(items: Vec<Item>) -> Self {
        let mut modules = Self::rooted_at(Path::new(""));
        // With no folders no file is read, so nothing can fail.
        let _ = modules.add_items(ROOT, items, None, &mut Vec::new());
        modules
    }

    pub fn parent(&self, module: usize) -> Option<usize> {
        self[module].declaration.as_ref().map(|(_, _, parent)| *parent)
    }

    fn add_file(
        &mut self,
        module: usize,
        own_folder: Option<PathBuf>,
        files: &mut Vec<PathBuf>,
    ) -> Result<(), String> {
        // Far more than any crate nests, so a module that includes itself.
        const MAX_DEPTH: usize = 64;
        let file = self[module].file.clone();
        files.push(file.clone());
        if std::iter::successors(Some(module), |module| self.parent(*module)).count() > MAX_DEPTH {
            return Err(format!("{}: circular modules", file.display()));
        }
        let text = fs::read_to_string(&file).map_err(|e| format!("{}: {e}", file.display()))?;
        let parsed =
            syn::parse_file(&text).map_err(|e| format!("{}: {e}", locate(&file, e.span())))?;
        if !cfg::is_on(&parsed.attrs) {
            return Ok(());
        }
        let paths = file.parent().unwrap_or(Path::new("")).to_owned();
        let folders = Folders { children: own_folder.unwrap_or_else(|| paths.clone()), paths };
        self.add_items(module, parsed.items, Some(&folders), files)
    }

    fn add_items(
        &mut self,
        module: usize,
        items: Vec<Item>,
        folders: Option<&Folders>,
        files: &mut Vec<PathBuf>,
    ) -> Result<(), String> {
        for item in items.into_iter().filter(|item| attributes(item).is_some_and(cfg::is_on)) {
            match item {
                Item::Mod(child) => self.add_module(module, child, folders, files)?,
                item => self.items.push((module, item)),
            }
        }
        Ok(())
    }

    fn add_module(
        &mut self,
        parent: usize,
        item: ItemMod,
        folders: Option<&Folders>,
        files: &mut Vec<PathBuf>,
    ) -> Result<(), String> {
        let (module, name) = (self.len(), item.ident.unraw().to_string());
        let file = self[parent].file.clone();
        self.modules.push(Module { declaration: Some((item.ident, item.vis, parent)), file });
        let attributes = cfg::attributes(&item.attrs);
        let path = attributes.iter().find(|meta| meta.path().is_ident("path")).and_then(cfg::text);
        let path = folders.zip(path).map(|(folders, path)| folders.paths.join(path));
        let folder = folders.map(|folders| folders.children.join(&name));
        match (item.content, folder) {
            (Some((_, items)), folder) => {
                let folders = path.or(folder).map(|it| Folders { children: it.clone(), paths: it });
                self.add_items(module, items, folders.as_ref(), files)
            }
            (None, Some(folder)) => {
                let nested = Some(folder.join("mod.rs")).filter(|file| file.is_file());
                let (file, own_folder) = match path.or(nested) {
                    Some(file) => (file, None),
                    None => (folder.with_extension("rs"), Some(folder)),
                };
                self.modules[module].file = file;
                self.add_file(module, own_folder, files)
            }
            (None, None) => Ok(()),
        }
    }
}

/// The attributes of an item, if it is of a kind that can matter to the World.
fn attributes(item: &Item) -> Option<&[syn::Attribute]> {
    Some(match item {
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return None,
    })
}
