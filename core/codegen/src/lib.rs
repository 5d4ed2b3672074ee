//! Writes a Miniflow game's `World` from its source: a table for each class, and calls that
//! instantiate the engine's generic loops for each hook of a class and each pair that touches.
//!
//! The whole of a game's `build.rs` is:
//!
//! ```no_run
//! fn main() {
//!     miniflow_codegen::generate("src/main.rs");
//! }
//! ```
//!
//! The crate's root then calls `include_world!()`.
#![allow(clippy::needless_doctest_main)]

mod cfg;
mod check;
mod content;
mod emit;
mod game;
mod modules;
mod names;
mod signature;

use modules::{Modules, ReadError};
use proc_macro2::{Span, TokenStream};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A mistake in a game, at the place in its source where it can be mended.
struct Mistake {
    module: usize,
    span: Span,
    message: String,
}

/// Reads the crate whose root file is `root`, following `mod` and honouring `cfg`, and writes its
/// `World` for `include_world!()`. Call it from `build.rs`; a mistake in the game fails the build
/// with the game's own file and line.
pub fn generate(root: impl AsRef<Path>) {
    let Some(out_dir) = env::var_os("OUT_DIR") else {
        eprintln!("miniflow_codegen::generate does nothing outside a build script");
        return;
    };
    let output = PathBuf::from(out_dir).join("world.rs");
    let mut files = Vec::new();
    let modules = Modules::read(root.as_ref(), &mut files);
    for file in files {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    let last = fs::read_to_string(&output).ok();
    let code = match modules.map(|modules| formatted(&modules)) {
        Ok(Ok(code)) => code,
        Ok(Err(mistakes)) => return mistakes.iter().for_each(|m| println!("cargo::error={m}")),
        Err(ReadError::NoRoot(message)) => return println!("cargo::error={message}"),
        // rustc explains this better, and only gets to if the build script succeeds.
        Err(ReadError::Unreadable(message)) => {
            println!("cargo::warning={message}; the World is not written anew");
            last.clone().unwrap_or_default()
        }
    };
    if last.as_ref() != Some(&code)
        && let Err(error) = fs::write(&output, code)
    {
        println!("cargo::error={}: {error}", output.display());
    }
}

fn world(modules: &Modules, content: &TokenStream) -> Result<TokenStream, Vec<Mistake>> {
    check::game(modules).map(|game| emit::world(&game, content))
}

fn formatted(modules: &Modules) -> Result<String, Vec<String>> {
    let located = |Mistake { module, span, message }: Mistake| {
        format!("{}: {message}", modules::locate(&modules[module].file, span))
    };
    let content = content::built_in().map_err(|error| vec![error])?;
    let tokens =
        world(modules, &content).map_err(|all| all.into_iter().map(located).collect::<Vec<_>>())?;
    let file = syn::parse2(tokens).map_err(|error| vec![error.to_string()])?;
    Ok(format!("// Written by miniflow-codegen.\n\n{}", prettyplease::unparse(&file)))
}

/// The items that `world!` holds, and their `World`. After a mistake there is only the error, as
/// the items without their `World` would cause others that mislead.
#[doc(hidden)]
pub fn inline_world(items: TokenStream) -> TokenStream {
    let Ok(file) = syn::parse2::<syn::File>(items.clone()) else { return items };
    let error = |mistake: Mistake| syn::Error::new(mistake.span, mistake.message);
    match world(&Modules::inline(file.items), &TokenStream::new()) {
        Ok(world) => [items, world].into_iter().collect(),
        Err(all) => all.into_iter().map(|mistake| error(mistake).into_compile_error()).collect(),
    }
}

/// What `#[command]` adds beside its function, with the engine's crate at the path `engine`.
#[doc(hidden)]
pub fn command_runner(function: &syn::ItemFn, engine: &TokenStream) -> TokenStream {
    emit::command::runner(function, engine)
}
