//! Finds what a name in the game's source means, and how the crate's root can name it.

use crate::modules::{Modules, ROOT};
use syn::{Ident, Item, UseTree, Visibility};

/// What a path leads to.
#[derive(Clone, PartialEq)]
pub enum Target {
    Module(usize),
    /// An index into [`Modules::items`].
    Item(usize),
    /// Something from another crate, under the last name that it has there.
    Foreign(Ident),
}

/// One name that a module declares or imports, or with no name a glob import.
struct Binding {
    name: Option<Ident>,
    meaning: Meaning,
    reaches_root: bool,
}

enum Meaning {
    Declared(Target),
    Path(Vec<Ident>),
}

pub struct Names<'a> {
    modules: &'a Modules,
    bindings: Vec<Vec<Binding>>,
}

pub fn segments(path: &syn::Path) -> Vec<Ident> {
    path.segments.iter().map(|segment| segment.ident.clone()).collect()
}

impl<'a> Names<'a> {
    pub fn new(modules: &'a Modules) -> Self {
        let mut names = Self { modules, bindings: modules.iter().map(|_| Vec::new()).collect() };
        for (index, module) in modules.iter().enumerate() {
            if let Some((name, visibility, parent)) = &module.declaration {
                names.bind(
                    *parent,
                    Some(name),
                    visibility,
                    Meaning::Declared(Target::Module(index)),
                );
            }
        }
        for (index, (module, item)) in modules.items.iter().enumerate() {
            let declared = Meaning::Declared(Target::Item(index));
            match item {
                Item::Struct(syn::ItemStruct { ident, vis, .. })
                | Item::Enum(syn::ItemEnum { ident, vis, .. })
                | Item::Trait(syn::ItemTrait { ident, vis, .. }) => {
                    names.bind(*module, Some(ident), vis, declared);
                }
                Item::Type(alias) => {
                    if let syn::Type::Path(ty) = &*alias.ty {
                        let meaning = Meaning::Path(segments(&ty.path));
                        names.bind(*module, Some(&alias.ident), &alias.vis, meaning);
                    }
                }
                Item::Use(item) => names.import(*module, &item.vis, Vec::new(), &item.tree),
                _ => {}
            }
        }
        names
    }

    /// Whether something declared in `module` may be named from the crate's root.
    pub fn reaches_root(&self, module: usize, visibility: &Visibility) -> bool {
        match visibility {
            Visibility::Public(_) => true,
            Visibility::Restricted(to) => {
                self.resolve(module, &segments(&to.path)) == Some(Target::Module(ROOT))
            }
            Visibility::Inherited => module == ROOT,
        }
    }

    fn bind(&mut self, module: usize, name: Option<&Ident>, vis: &Visibility, meaning: Meaning) {
        let reaches_root = self.reaches_root(module, vis);
        self.bindings[module].push(Binding { name: name.cloned(), meaning, reaches_root });
    }

    fn import(&mut self, module: usize, vis: &Visibility, mut path: Vec<Ident>, tree: &UseTree) {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.clone());
                return self.import(module, vis, path, &step.tree);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.import(module, vis, path.clone(), it));
            }
            UseTree::Glob(_) => return self.bind(module, None, vis, Meaning::Path(path)),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(&rename.rename)),
        };
        path.extend((last != "self").then(|| last.clone()));
        let name = rename.or(path.last()).cloned();
        self.bind(module, name.as_ref(), vis, Meaning::Path(path));
    }

    /// What a path means in a module. A name that the crate does not declare is foreign.
    pub fn resolve(&self, module: usize, path: &[Ident]) -> Option<Target> {
        self.follow(module, path, &mut Vec::new())
    }

    /// `open` holds the bindings being followed, since glob imports often form circles.
    fn follow(
        &self,
        from: usize,
        path: &[Ident],
        open: &mut Vec<(usize, usize)>,
    ) -> Option<Target> {
        path.iter().try_fold(Target::Module(from), |target, name| match target {
            Target::Module(_) if name == "crate" => Some(Target::Module(ROOT)),
            Target::Module(_) if name == "self" => Some(target),
            Target::Module(module) if name == "super" => {
                self.modules.parent(module).map(Target::Module)
            }
            Target::Module(module) => {
                self.lookup(module, name, open).or_else(|| Some(Target::Foreign(name.clone())))
            }
            Target::Foreign(_) => Some(Target::Foreign(name.clone())),
            Target::Item(_) => None,
        })
    }

    fn lookup(
        &self,
        module: usize,
        name: &Ident,
        open: &mut Vec<(usize, usize)>,
    ) -> Option<Target> {
        // Breadth first through the globs, so that each module is searched once.
        let (mut reached, mut next) = (vec![module], 0);
        while let Some(&module) = reached.get(next) {
            next += 1;
            let bindings = || self.bindings[module].iter().enumerate();
            let mut named = bindings().filter(|(_, it)| it.name.as_ref() == Some(name));
            if let Some(target) = named.find_map(|(index, _)| self.meaning((module, index), open)) {
                return Some(target);
            }
            // A glob's own path is not looked for through other globs, which could take for ever.
            if open
                .last()
                .is_some_and(|&(module, index)| self.bindings[module][index].name.is_none())
            {
                continue;
            }
            for (index, _) in bindings().filter(|(_, it)| it.name.is_none()) {
                match self.meaning((module, index), open) {
                    Some(Target::Module(from)) if !reached.contains(&from) => reached.push(from),
                    _ => {}
                }
            }
        }
        None
    }

    fn meaning(&self, binding: (usize, usize), open: &mut Vec<(usize, usize)>) -> Option<Target> {
        match &self.bindings[binding.0][binding.1].meaning {
            Meaning::Declared(target) => Some(target.clone()),
            Meaning::Path(_) if open.contains(&binding) => None,
            Meaning::Path(path) => {
                open.push(binding);
                let target = self.follow(binding.0, path, open);
                open.pop();
                target
            }
        }
    }

    /// The path from the root to a module, or else the innermost `mod` that hides it.
    pub fn module_path(&self, module: usize) -> Result<Vec<Ident>, (usize, &Ident)> {
        let Some((name, visibility, parent)) = &self.modules[module].declaration else {
            return Ok(Vec::new());
        };
        if !self.reaches_root(*parent, visibility) {
            return Err((*parent, name));
        }
        Ok([self.module_path(*parent)?, vec![name.clone()]].concat())
    }

    /// A module that the root can name and that re-exports this type.
    pub fn reexport(&self, item: usize, name: &Ident) -> Option<Vec<Ident>> {
        let exports = |module: usize| {
            let offers =
                |it: &Binding| it.reaches_root && it.name.as_ref().is_none_or(|n| n == name);
            self.bindings[module].iter().any(offers)
                && self.resolve(module, std::slice::from_ref(name)) == Some(Target::Item(item))
        };
        (0..self.modules.len()).filter(|m| exports(*m)).find_map(|m| self.module_path(m).ok())
    }
}
