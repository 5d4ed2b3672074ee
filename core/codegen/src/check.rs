//! Collects what a game declares, and finds the mistakes that rustc would otherwise report in
//! generated code.

mod functions;

use crate::game::{Class, ENGINE_SIGNALS, Game, Pair, Parts, Side};
use crate::modules::{Modules, ROOT};
use crate::names::{Names, Target, segments};
use crate::{Mistake, cfg};
use proc_macro2::Span;
use syn::{Ident, ImplItem, Item, ItemImpl, Meta, Type, Visibility, spanned::Spanned};

/// A table's number has ten bits, of which 0 is for entities without a class and one is spare.
const MAX_CLASSES: usize = 1022;
/// Variables that every entity has, and that a class's own would be confused with.
const ENTITY_VARIABLES: [&str; 5] = ["x", "y", "name", "enabled", "class"];

/// The engine's traits that the World is made from. Those that others refer to come first.
const ROLES: [&str; 11] = [
    "Game",
    "Class",
    "Component",
    "Event",
    "Signal",
    "Routine",
    "Scene",
    "Catalog",
    "Touches",
    "TouchesAny",
    "Handles",
];

/// A struct or an enum.
struct Definition<'a> {
    index: usize,
    module: usize,
    name: &'a Ident,
    visibility: &'a Visibility,
    attributes: &'a [syn::Attribute],
    generics: &'a syn::Generics,
}

struct Checker<'a> {
    modules: &'a Modules,
    names: Names<'a>,
    /// The types that the World names.
    members: Vec<Definition<'a>>,
    state: Option<Ident>,
    parts: Parts,
    mistakes: Vec<Mistake>,
}

pub fn game(modules: &Modules) -> Result<Game, Vec<Mistake>> {
    let mut checker = Checker {
        modules,
        names: Names::new(modules),
        members: Vec::new(),
        state: None,
        parts: Parts::default(),
        mistakes: Vec::new(),
    };
    checker.parts.signals = ENGINE_SIGNALS.map(|name| Ident::new(name, Span::call_site())).into();
    let impls: Vec<_> = checker.impls().collect();
    for role in ROLES {
        for (_, module, item) in impls.iter().filter(|(name, ..)| name == role) {
            checker.add_impl(role, *module, item);
        }
    }
    for (module, item) in &modules.items {
        if let Item::Fn(function) = item {
            checker.add_function(*module, function);
        }
    }
    checker.parts.systems.sort_by_key(|system| system.order);
    checker.check_state();
    match checker.state {
        Some(state) if checker.mistakes.is_empty() => Ok(Game { state, parts: checker.parts }),
        _ => Err(checker.mistakes),
    }
}

fn trait_path(item: &ItemImpl) -> Option<&syn::Path> {
    item.trait_.as_ref().map(|(path, _)| path)
}

impl<'a> Checker<'a> {
    fn mistake<T>(&mut self, module: usize, span: Span, message: String) -> Option<T> {
        self.mistakes.push(Mistake { module, span, message });
        None
    }

    fn report(&mut self, module: usize, span: Span, message: String) {
        self.mistake::<()>(module, span, message);
    }

    /// Each `impl` of a trait from another crate, with the trait's name.
    fn impls(&self) -> impl Iterator<Item = (Ident, usize, &'a ItemImpl)> {
        self.modules.items.iter().filter_map(|(module, item)| {
            let Item::Impl(item) = item else { return None };
            match self.names.resolve(*module, &segments(trait_path(item)?))? {
                Target::Foreign(name) => Some((name, *module, item)),
                _ => None,
            }
        })
    }

    fn definition(&self, module: usize, ty: &Type) -> Option<Definition<'a>> {
        let Type::Path(ty) = ty else { return None };
        let Target::Item(index) = self.names.resolve(module, &segments(&ty.path))? else {
            return None;
        };
        match &self.modules.items[index] {
            (module, Item::Struct(syn::ItemStruct { ident, vis, attrs, generics, .. }))
            | (module, Item::Enum(syn::ItemEnum { ident, vis, attrs, generics, .. })) => {
                let (module, name, visibility) = (*module, ident, vis);
                Some(Definition { index, module, name, visibility, attributes: attrs, generics })
            }
            _ => None,
        }
    }

    /// Makes a type known to the World, and gives its name.
    fn member(&mut self, role: &str, module: usize, ty: &Type) -> Option<Ident> {
        let Some(found) = self.definition(module, ty) else {
            let message = format!(
                "`{role}` needs a struct or enum that is written out in this crate, not one from \
                 a macro or another crate"
            );
            return self.mistake(module, ty.span(), message);
        };
        let name = found.name;
        if role != "Signal" {
            self.check_derives(role, &found);
        }
        match self.members.iter().find(|member| member.name == name) {
            Some(member) if member.index == found.index => {}
            Some(_) => {
                let message = format!(
                    "another type of this game is also called `{name}`; levels, commands and \
                     saves know types by name, so rename one"
                );
                return self.mistake(found.module, name.span(), message);
            }
            None => self.import(found),
        }
        Some(name.clone())
    }

    fn import(&mut self, found: Definition<'a>) {
        let name = found.name;
        if !found.generics.params.is_empty() {
            let message =
                format!("`{name}` cannot be generic: the World has one place for each type");
            self.report(found.module, name.span(), message);
        }
        let reexport = self.names.reexport(found.index, name);
        let module = reexport.or_else(|| self.path_to(found.module, name, found.visibility));
        if let Some(module) = module.filter(|module| !module.is_empty()) {
            self.parts.imports.push([module, vec![name.clone()]].concat());
        }
        self.members.push(found);
    }

    /// The path to the module of something that the root must be able to name.
    fn path_to(&mut self, module: usize, name: &Ident, vis: &Visibility) -> Option<Vec<Ident>> {
        if !self.names.reaches_root(module, vis) {
            let message = format!("the World cannot see `{name}`: make it `pub`");
            return self.mistake(module, name.span(), message);
        }
        let (parent, hidden) = match self.names.module_path(module) {
            Ok(path) => return Some(path),
            Err(hidden) => hidden,
        };
        let message = format!("the World cannot see `{name}`: make this `pub mod {hidden}`");
        self.mistake(parent, hidden.span(), message)
    }

    fn check_derives(&mut self, role: &str, found: &Definition) {
        let derived = |wanted: &str| {
            cfg::attributes(found.attributes).iter().any(|meta| match meta {
                Meta::List(list) if list.path.is_ident("derive") => cfg::arguments(list)
                    .iter()
                    .any(|it| it.path().segments.last().is_some_and(|last| last.ident == wanted)),
                _ => false,
            })
        };
        let written = |wanted: &str| {
            let on_it =
                |module, ty| self.definition(module, ty).is_some_and(|it| it.index == found.index);
            self.impls().any(|(name, module, item)| name == wanted && on_it(module, &item.self_ty))
        };
        let missing: Vec<_> = ["Clone", "Default", "Data"]
            .into_iter()
            .filter(|it| !derived(it) && !written(it))
            .collect();
        if !missing.is_empty() {
            let (name, missing) = (found.name, missing.join(", "));
            let message =
                format!("`{name}` implements `{role}`, so it is state: add `#[derive({missing})]`");
            self.report(found.module, name.span(), message);
        }
    }

    fn add_impl(&mut self, role: &str, module: usize, item: &ItemImpl) -> Option<()> {
        let ty = &*item.self_ty;
        if matches!(role, "Touches" | "TouchesAny") {
            let sides = [ty, trait_argument(item)?].map(|ty| self.side(role, module, ty));
            let [Some(active), Some(passive)] = sides else { return None };
            if role == "TouchesAny" && active.is_class && passive.is_class {
                let message = "both sides are classes: write `impl Touches`";
                return self.mistake(module, ty.span(), message.into());
            }
            let has = |hook| may_have(item, hook);
            let (enters, stays) = (has("enter") || has("touch"), has("touch"));
            let phases = [("Enter", enters), ("Stay", stays), ("Exit", has("exit"))];
            let phases = phases.iter().filter(|it| it.1).map(|it| it.0).collect();
            self.parts.pairs.push(Pair { active, passive, phases });
            return Some(());
        }
        let name = self.member(role, module, ty)?;
        match role {
            "Game" if self.state.is_some() => {
                return self.mistake(
                    module,
                    ty.span(),
                    "a crate can have only one `impl Game`".into(),
                );
            }
            "Catalog" if self.parts.catalog.is_some() => {
                let message = "a game has only one `impl Catalog`: make each table a field of it";
                return self.mistake(module, ty.span(), message.into());
            }
            "Game" => {
                self.state = Some(name);
                self.parts.pre_renders = may_have(item, "pre_render");
                self.parts.generates_levels = may_have(item, "generate_level");
            }
            "Catalog" => self.parts.catalog = Some(name),
            "Class" => self.add_class(name, module, item),
            "Component" => self.parts.components.push(name),
            "Event" => self.parts.events.push(name),
            "Signal" => self.parts.signals.push(name),
            "Routine" => self.parts.routines.push(name),
            "Scene" => self.parts.scenes.push(name),
            _ => {
                let known = self.parts.signals.clone();
                let signal = self.declared(&["Signal"], &known, module, trait_argument(item)?)?;
                self.parts.handlers.push((name, signal));
            }
        }
        Some(())
    }

    /// One side of a pair. A type that is both counts as a class in `Touches`, and as a component in
    /// `TouchesAny`.
    fn side(&mut self, role: &str, module: usize, ty: &Type) -> Option<Side> {
        let classes: Vec<_> = self.parts.classes.iter().map(|class| class.name.clone()).collect();
        let name = self.definition(module, ty).map(|found| found.name.clone());
        match name.filter(|name| self.parts.components.contains(name)) {
            Some(name) if role == "TouchesAny" => Some(Side { name, is_class: false }),
            Some(name) if !classes.contains(&name) => {
                let message = format!("`{name}` is a component: write `impl TouchesAny`");
                self.mistake(module, ty.span(), message)
            }
            _ => {
                let roles =
                    if role == "Touches" { &["Class"][..] } else { &["Class", "Component"] };
                Some(Side { name: self.declared(roles, &classes, module, ty)?, is_class: true })
            }
        }
    }

    /// The name of a type that must be one of the `known` ones of these roles.
    fn declared(
        &mut self,
        roles: &[&str],
        known: &[Ident],
        module: usize,
        ty: &Type,
    ) -> Option<Ident> {
        let written = match ty {
            Type::Path(ty) => ty.path.segments.last().map(|last| &last.ident),
            _ => None,
        };
        let name = self.definition(module, ty).map(|found| found.name).or(written);
        name.filter(|name| known.contains(name)).cloned().or_else(|| {
            let name = name.map_or("this type".into(), Ident::to_string);
            let kind = roles.join(" or ").to_lowercase();
            let impls: Vec<_> =
                roles.iter().map(|role| format!("`impl {role} for {name}`")).collect();
            let message =
                format!("`{name}` is not a {kind} of this game: it needs {}", impls.join(" or "));
            self.mistake(module, ty.span(), message)
        })
    }

    fn add_class(&mut self, name: Ident, module: usize, item: &ItemImpl) {
        let mut hooks = Vec::new();
        for part in &item.items {
            match part {
                ImplItem::Fn(hook) if cfg::is_on(&hook.attrs) => {
                    hooks.push(hook.sig.ident.to_string())
                }
                ImplItem::Macro(call) => {
                    let message = "the generator cannot see hooks inside a macro: write them out";
                    self.report(module, call.span(), message.into());
                }
                _ => {}
            }
        }
        if self.parts.classes.len() == MAX_CLASSES {
            self.report(
                module,
                item.self_ty.span(),
                format!("a game has at most {MAX_CLASSES} classes"),
            );
        }
        if let Some((module, Item::Struct(class))) =
            self.definition(module, &item.self_ty).map(|found| &self.modules.items[found.index])
        {
            let public =
                class.fields.iter().filter(|field| matches!(field.vis, Visibility::Public(_)));
            for field in public.filter_map(|field| field.ident.as_ref()) {
                if ENTITY_VARIABLES.iter().any(|taken| field == taken) {
                    let message = format!(
                        "every entity has a variable `{field}`: rename this field, or make it private"
                    );
                    self.report(*module, field.span(), message);
                }
            }
        }
        self.parts.classes.push(Class { name, hooks });
    }

    fn check_state(&mut self) {
        let is_public = |it: &Definition| matches!(it.visibility, Visibility::Public(_));
        match self.members.iter().find(|member| Some(member.name) == self.state.as_ref()) {
            Some(state) if !is_public(state) && self.members.iter().any(is_public) => {
                let message =
                    format!("the game's `pub` types refer to `{}`: make it `pub`", state.name);
                self.report(state.module, state.name.span(), message);
            }
            None if self.mistakes.is_empty() => {
                let message = "this crate has no `impl Game for ...`, which names the game's state";
                self.report(ROOT, Span::call_site(), message.into());
            }
            _ => {}
        }
    }
}

fn may_have(item: &ItemImpl, hook: &str) -> bool {
    item.items.iter().any(|part| match part {
        ImplItem::Fn(function) => function.sig.ident == hook,
        other => matches!(other, ImplItem::Macro(_)),
    })
}

/// The `T` of `impl Trait<T> for ...`.
fn trait_argument(item: &ItemImpl) -> Option<&Type> {
    let syn::PathArguments::AngleBracketed(list) = &trait_path(item)?.segments.last()?.arguments
    else {
        return None;
    };
    match list.args.first()? {
        syn::GenericArgument::Type(Type::Path(ty)) if ty.path.is_ident("Self") => {
            Some(&item.self_ty)
        }
        syn::GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}
