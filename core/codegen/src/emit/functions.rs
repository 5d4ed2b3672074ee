//! Calls to systems, rules and commands.

use super::{Section, command::runner_name};
use crate::game::{Command, Parts, System};
use crate::signature::{Kind, Parameter};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

fn system(System { function, components, .. }: &System) -> TokenStream {
    let locals: Vec<_> =
        (0..components.len()).map(|index| format_ident!("component_{index}")).collect();
    let mut next_local = locals.iter();
    let arguments = function.parameters.iter().map(|parameter| match parameter.kind {
        Kind::Borrowed { mutable, .. } => {
            let (mutability, local) = (mutable.then(|| quote!(mut)), next_local.next());
            quote!(&#mutability #local)
        }
        Kind::Me => quote!(me),
        _ => quote!(cx),
    });
    let path = &function.path;
    let call = quote!(#(#path)::*(#(#arguments),*));
    let name = path.last().map(super::text);
    if components.is_empty() {
        return quote!(__sim.rule(#name, |cx| #call););
    }
    quote! {
        __sim.system(#name, &[#(<#components as schema::ComponentEntry>::ID),*], |me, cx| {
            #(let mut #locals = schema::borrow_component::<#components>(me, cx);)*
            #call;
            #(schema::return_component(#locals, me, cx);)*
        });
    }
}

fn info(Command { name, function, help, cheat }: &Command) -> TokenStream {
    let word = |parameter: &Parameter| {
        let word = parameter.name.trim_start_matches('_').to_uppercase();
        if matches!(parameter.kind, Kind::Owned { optional: true, .. }) {
            format!("[{word}]")
        } else {
            word
        }
    };
    let arguments = function
        .parameters
        .iter()
        .filter(|it| it.is_argument())
        .map(word)
        .collect::<Vec<_>>()
        .join(" ");
    quote!(schema::command_info(#name, #arguments, #help, #cheat))
}

fn command(Command { name, function, .. }: &Command) -> TokenStream {
    let mut path = function.path.clone();
    path.last_mut().into_iter().for_each(|last| *last = runner_name(last));
    quote!(#name => #(#path)::*(command, cx),)
}

pub fn section(parts: &Parts) -> Section {
    let systems = parts.systems.iter().map(system);
    let (infos, commands) = (parts.commands.iter().map(info), parts.commands.iter().map(command));
    let schema = quote! {
        const COMMANDS: &'static [engine::command::Builtin] = &[#(#infos),*];

        // Not `sim`, which could be the name of one of the game's functions.
        fn systems(__sim: &mut schema::Simulation<Self>) {
            #(#systems)*
        }

        fn command(
            command: &engine::command::Command,
            cx: &mut engine::Cx<Self>,
        ) -> ::core::result::Result<(), engine::Error> {
            match command.name() {
                #(#commands)*
                name => Err(schema::unknown_command::<Self>(name)),
            }
        }
    };
    Section { items: TokenStream::new(), schema }
}
