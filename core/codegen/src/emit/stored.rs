//! Routines, handlers and scenes: code that the world holds for later, as values of one enum.

use super::{Section, number, text};
use crate::game::{ENGINE_SIGNALS, Game, Parts};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

pub fn types(parts: &Parts) -> Vec<&Ident> {
    let handlers = parts.handlers.iter().map(|(handler, _)| handler);
    let mut types: Vec<_> = parts.routines.iter().chain(&parts.scenes).chain(handlers).collect();
    types.sort();
    types.dedup();
    types
}

fn raises(Game { state, parts }: &Game, id: usize, signal: &Ident) -> TokenStream {
    let handlers =
        parts.handlers.iter().filter(|(_, its)| its == signal).map(|(handler, _)| handler);
    let signal =
        if id < ENGINE_SIGNALS.len() { quote!(schema::signals::#signal) } else { quote!(#signal) };
    let (id, signals) = (number(id), std::iter::repeat(&signal));
    quote! {
        impl schema::Raises<#signal> for #state {
            const SIGNAL: usize = #id;

            fn handle(
                handler: &mut AnyStored,
                me: engine::Me,
                signal: &#signal,
                cx: &mut engine::Cx<Self>,
            ) -> Option<<#signal as engine::Signal>::Reply> {
                match handler {
                    #(AnyStored::#handlers(it) => Some(engine::Handles::<#signals>::handle(it, me, signal, cx)),)*
                    _ => None,
                }
            }
        }
    }
}

pub fn section(game: &Game) -> Section {
    let Parts { routines, scenes, signals, .. } = &game.parts;
    let types = types(&game.parts);
    let scene_names: Vec<_> = scenes.iter().map(text).collect();
    let signal_names = signals.iter().map(text);
    let raises = signals.iter().enumerate().map(|(id, signal)| raises(game, id, signal));
    let schema = quote! {
        type Stored = AnyStored;
        const SIGNALS: &'static [&'static str] = &[#(#signal_names),*];
        const SCENES: &'static [&'static str] = &[#(#scene_names),*];

        fn resume(routine: &mut AnyStored, me: engine::Me, cx: &mut engine::Cx<Self>) -> engine::Next {
            match routine {
                #(AnyStored::#routines(it) => engine::Routine::resume(it, me, cx),)*
                _ => engine::Next::Done,
            }
        }

        fn raise_pressed(signal: schema::signals::Pressed, cx: &mut engine::Cx<Self>) {
            cx.emit(signal);
        }

        fn raise_released(signal: schema::signals::Released, cx: &mut engine::Cx<Self>) {
            cx.emit(signal);
        }

        fn scene_named(name: &str) -> Option<AnyStored> {
            match name {
                #(#scene_names => Some(AnyStored::#scenes(Default::default())),)*
                _ => None,
            }
        }

        fn enter_scene(scene: &AnyStored, sim: &mut schema::Simulation<Self>) {
            match scene {
                #(AnyStored::#scenes(it) => sim.enter(#scene_names, it),)*
                _ => {}
            }
        }
    };
    let items = quote! {
        #[derive(Clone, Default, schema::GeneratedData)]
        pub enum AnyStored {
            #[default]
            __Nothing,
            #(#types(#types),)*
        }

        #(impl schema::StoredEntry for #types {
            fn store(self) -> AnyStored {
                AnyStored::#types(self)
            }
        })*

        #(#raises)*
    };
    Section { items, schema }
}
