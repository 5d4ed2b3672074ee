//! The licences of all that is in a program.

use crate::archive::File;
use crate::cargo::{Package, Project};
use miniflow_core::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The licence of a font or of a bundled library lies beside it, some folders down in its crate.
const DEEPEST: usize = 4;

/// The files of `licences/`.
pub(crate) fn collect(project: &Project, crates: &[Package]) -> Result<Vec<File>, Error> {
    let mut list = String::from(
        "The program holds Rust's standard library (MIT OR Apache-2.0) and these crates:\n",
    );
    let mut files = Vec::new();
    for Package { name, version, licence, folder, is_published } in crates {
        _ = writeln!(list, "{name} v{version} | {licence}");
        let paths = find(folder, if *is_published { DEEPEST } else { 1 });
        let mut text =
            paths.iter().map(|path| crate::read(path)).collect::<Result<Vec<_>, _>>()?.concat();
        if text.is_empty() && licence.contains("Apache-2.0") {
            text = include_bytes!("../LICENSE-APACHE").into();
        }
        if !text.is_empty() {
            files.push(File::new(format!("licences/{name}-{version}.txt"), text));
        } else if *is_published || !folder.starts_with(&project.folder) {
            log::warn!("{name} has no licence file; add its licence to the archive yourself");
        }
    }
    files.push(File::new("licences/README.txt", list));
    Ok(files)
}

fn find(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_licence =
            ["license", "licence", "copying", "notice"].iter().any(|it| name.starts_with(it));
        if path.is_dir() && depth > 1 {
            found.extend(find(&path, depth - 1));
        } else if is_licence && path.is_file() && !name.ends_with(".rs") {
            found.push(path);
        }
    }
    found.sort_unstable();
    found
}
