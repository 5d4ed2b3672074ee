//! Tables, hooks and pairs.

use super::{Section, number, text, visit};
use crate::game::{Game, HOOKS, Pair, Side};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

fn group(Side { name, is_class }: &Side) -> TokenStream {
    match is_class {
        true => quote!(engine::physics::Group::Table(<#name as schema::ClassEntry>::TABLE)),
        false => quote!(engine::physics::Group::Component(<#name as schema::ComponentEntry>::ID)),
    }
}

pub fn section(Game { parts, .. }: &Game) -> Section {
    let classes: Vec<_> = parts.classes.iter().map(|class| &class.name).collect();
    let having = |hook: &'static str| {
        let tables = parts.classes.iter().zip(1..);
        tables.filter(move |(class, _)| class.hooks.iter().any(|name| name == hook))
    };
    let infos = parts.classes.iter().map(|class| {
        let (name, text) = (&class.name, text(&class.name));
        let hooks = HOOKS.iter().filter(|(hook, _)| class.hooks.iter().any(|name| name == hook));
        let hooks = hooks.map(|(_, variant)| format_ident!("{variant}"));
        quote!(schema::ClassInfo::of::<#name>(#text, &[#(schema::Hook::#hooks),*]))
    });
    let [think, lazy_think, draw] =
        ["think", "lazy_think", "draw"].map(|hook| having(hook).map(|(class, _)| &class.name));
    let on_rows = HOOKS.iter().filter(|(hook, _)| !["think", "lazy_think", "draw"].contains(hook));
    let arms = on_rows.flat_map(|(hook, variant)| {
        having(hook).map(move |(class, table)| {
            let (name, table) = (&class.name, number(table));
            let (hook, variant) = (format_ident!("{hook}"), format_ident!("{variant}"));
            let call = if hook == "interact" {
                quote!(schema::interact::<#name>)
            } else {
                quote!(<#name as engine::Class>::#hook)
            };
            quote!((#table, schema::Hook::#variant) => sim.each(rows, #call),)
        })
    });
    let pairs = parts.pairs.iter().map(|Pair { active, passive, .. }| {
        let (a, b, groups) = (&active.name, &passive.name, [active, passive].map(group));
        let role = format_ident!(
            "Touches{}",
            if active.is_class && passive.is_class { "" } else { "Any" }
        );
        quote!(schema::PairInfo::new(#(#groups,)* <#a as engine::#role<#b>>::RESPONSE))
    });
    let touches = parts.pairs.iter().enumerate().map(|(id, Pair { active, passive, phases })| {
        let function = match (active.is_class, passive.is_class) {
            (true, true) => quote!(touch),
            (true, false) => quote!(touch_class_component),
            (false, true) => quote!(touch_component_class),
            (false, false) => quote!(touch_components),
        };
        let (a, b, id) = (&active.name, &passive.name, number(id));
        let phases = phases.iter().map(|phase| format_ident!("{phase}"));
        quote!(sim.#function::<#a, #b>(#id, &[#(engine::physics::Phase::#phases),*]);)
    });
    let visit = visit("Class", 1, &classes);
    let schema = quote! {
        type Classes = AllClasses;
        type Lent<'a> = LentRows<'a>;
        const CLASSES: &'static [schema::ClassInfo] = &[schema::ClassInfo::CLASSLESS, #(#infos),*];
        const PAIRS: &'static [schema::PairInfo] = &[#(#pairs),*];

        fn think(sim: &mut schema::Simulation<Self>) {
            #(sim.think::<#think>();)*
        }

        fn lazy_think(sim: &mut schema::Simulation<Self>) {
            #(sim.lazy_think::<#lazy_think>();)*
        }

        fn touch(sim: &mut schema::Simulation<Self>) {
            #(#touches)*
        }

        fn hook(
            sim: &mut schema::Simulation<Self>,
            table: usize,
            hook: schema::Hook,
            rows: ::core::ops::Range<usize>,
        ) {
            match (table, hook) {
                #(#arms)*
                _ => {}
            }
        }

        fn draw_classes(painter: &mut schema::Painter<Self>) {
            #(painter.class::<#draw>();)*
        }

        #visit
    };
    let tables = (1..=classes.len()).map(number);
    let items = quote! {
        #[derive(Default)]
        pub struct AllClasses {
            #(#classes: schema::Rows<#classes>,)*
        }

        /// The other rows of a class, while one of its hooks runs.
        pub enum LentRows<'a> {
            __Nothing(::core::marker::PhantomData<&'a mut ()>),
            #(#classes(schema::Around<'a, #classes>),)*
        }

        impl Default for LentRows<'_> {
            #[inline]
            fn default() -> Self {
                Self::__Nothing(::core::marker::PhantomData)
            }
        }

        #(impl schema::ClassEntry for #classes {
            const TABLE: usize = #tables;

            #[inline]
            fn of(all: &AllClasses) -> &schema::Rows<Self> {
                &all.#classes
            }

            #[inline]
            fn of_mut(all: &mut AllClasses) -> &mut schema::Rows<Self> {
                &mut all.#classes
            }

            #[inline]
            fn lend<'a>(rows: schema::Around<'a, Self>) -> schema::Lent<'a, Self> {
                LentRows::#classes(rows)
            }

            #[inline]
            fn lent<'a, 'b>(lent: &'b schema::Lent<'a, Self>) -> Option<&'b schema::Around<'a, Self>> {
                if let LentRows::#classes(rows) = lent { Some(rows) } else { None }
            }

            #[inline]
            fn lent_mut<'a, 'b>(
                lent: &'b mut schema::Lent<'a, Self>,
            ) -> Option<&'b mut schema::Around<'a, Self>> {
                if let LentRows::#classes(rows) = lent { Some(rows) } else { None }
            }
        })*
    };
    Section { items, schema }
}
