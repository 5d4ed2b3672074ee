//! Builds a game's `assets/` and `levels/` into its release build, so that it runs from anywhere.

use proc_macro2::TokenStream;
use quote::quote;
use std::{env, fs, io, path::Path};

/// Set this to leave the content out, for a game that ships with a pack beside it.
const LEAVE_OUT: &str = "MINIFLOW_SEPARATE_PACK";

/// The entries of `Schema::CONTENT`, sorted by path. A development build has none, so that editing
/// a map never makes it compile.
pub fn built_in() -> Result<TokenStream, String> {
    println!("cargo::rerun-if-env-changed={LEAVE_OUT}");
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let mut paths = Vec::new();
    if is_release && env::var_os(LEAVE_OUT).is_none() {
        for folder in ["assets", "levels"].into_iter().filter(|it| Path::new(it).is_dir()) {
            println!("cargo::rerun-if-changed={folder}");
            add_files(folder, &mut paths).map_err(|error| format!("{folder}: {error}"))?;
        }
    }
    paths.sort();
    Ok(quote!(#((#paths, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", #paths)))),*))
}

/// Takes the files that `miniflow pack` takes.
fn add_files(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let name =
            name.to_str().ok_or_else(|| io::Error::other(format!("{name:?} is not UTF-8")))?;
        let path = format!("{folder}/{name}");
        match name.starts_with('.') || name.ends_with(".tiled-session") {
            true => {}
            false if Path::new(&path).is_dir() => add_files(&path, paths)?,
            false => paths.push(path),
        }
    }
    Ok(())
}
