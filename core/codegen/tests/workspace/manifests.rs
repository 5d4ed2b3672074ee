//! The workspace's packages, as Cargo reads them.

use miniserde::Deserialize;
use std::process::Command;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    dependencies: Vec<Dependency>,
    targets: Vec<BuildTarget>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
    path: Option<String>,
}

#[derive(Deserialize)]
struct BuildTarget {
    kind: Vec<String>,
    src_path: String,
}

pub fn packages() -> Vec<Package> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1", "--no-deps", "--offline"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    miniserde::json::from_str::<Metadata>(&text).unwrap().packages
}

impl Package {
    /// The workspace's packages that this one needs, other than for its tests.
    pub fn uses(&self) -> Vec<String> {
        let used = self.dependencies.iter().filter(|it| it.kind.as_deref() != Some("dev"));
        used.filter(|it| it.path.is_some()).map(|it| it.name.clone()).collect()
    }

    /// The root file of its library. A crate of procedural macros has none.
    pub fn library(&self) -> Option<&str> {
        let library = self.targets.iter().find(|it| it.kind.iter().any(|kind| kind == "lib"));
        library.map(|it| it.src_path.as_str())
    }
}
