//! A game as the files of a static page.

use crate::archive::{File, gzip, lzma};
use crate::cargo::{Package, Project};
use crate::{licences, tools};
use miniflow_core::Error;
use miniflow_core::content::MemoryFiles;
use miniflow_runner::{ContentFiles, Pack};

const TARGET: &str = "wasm32-unknown-unknown";
/// For size, but for the crates that loop over entities. Link-time optimisation would optimise the
/// others again at the game's level, and make a page larger.
const CONFIG: &[&str] = &[
    "profile.release.opt-level='z'",
    "profile.release.codegen-units=1",
    "profile.release.package.miniflow-tables.opt-level=3",
    "profile.release.package.miniflow-frame.opt-level='s'",
    "profile.release.package.miniflow-plan.opt-level='s'",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
];
/// What a thread has on the desktop.
const STACK: &str = "-Clink-arg=-zstack-size=8388608";
/// The linker would otherwise give each index and address five bytes.
const SHORT_NUMBERS: &str = "-Clink-arg=--compress-relocations";

/// For a file's name, so that no cache gives an old one.
pub(crate) fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

/// What the player waits for is packed tightly. Many hosts compress nothing, so the page unpacks it.
fn first_file(name: &str, bytes: &[u8]) -> Result<File, Error> {
    Ok(File::new(format!("{name}-{}.lzma", checksum(bytes)), lzma(bytes)?))
}

/// The browser unpacks gzip without holding up the game. Some hosts unpack what is named `.gz`.
fn deferred_file(bytes: &[u8]) -> Result<File, Error> {
    Ok(File::new(format!("files/file-{}.bin", checksum(bytes)), gzip(bytes)?))
}

pub(crate) fn page(project: &Project) -> Result<Vec<File>, Error> {
    tools::require_target(&project.folder, TARGET)?;
    let content = match project.checked_pack()? {
        Some(pack) => ContentFiles::new(Pack::open("the game's pack".into(), Box::new(pack))?),
        None => ContentFiles::new(MemoryFiles::new()),
    };
    let mut build = project.release_build(true);
    build.args(["--target", TARGET]).args(CONFIG.iter().flat_map(|line| ["--config", line]));
    // The engine's loops for each class are compiled in the game's own crates.
    let crates = project.crates(TARGET)?;
    for Package { name, is_published, .. } in &crates {
        if *name == project.name || !(*is_published || name.starts_with("miniflow-")) {
            build.args(["--config", &format!("profile.release.package.{name}.opt-level=3")]);
        }
    }
    let paths = [content.0.walk("assets")?, content.0.walk("levels")?].concat();
    let is_sound = |path: &String| path.starts_with("assets/sounds/");
    if !paths.iter().any(is_sound) {
        build.env("MINIFLOW_NO_SOUNDS", "1");
    }
    if paths.iter().all(|path| is_sound(path) || path == "assets/icon.png") {
        build.env("MINIFLOW_NO_CONTENT", "1");
    }
    let program =
        project.executable(build.args(["--", STACK, SHORT_NUMBERS, "-Cstrip=symbols"]))?;
    let program = first_file("game", &crate::read(&program)?)?;

    let mut files = licences::collect(project, &crates)?;
    let pack = content.pack_with_deferred(&mut |bytes| {
        let file = deferred_file(bytes)?;
        let address = file.path.clone();
        files.retain(|same| same.path != address);
        files.push(file);
        Ok(address)
    })?;
    let pack = first_file("content", &pack)?;

    // The scripts are those of the engine that the game is built with, which may not be this one.
    let host = crates.iter().find(|it| it.name == "miniflow-web");
    let host =
        host.ok_or_else(|| Error::new("the game's miniflow-platform is too old for the web"))?;
    let folder = host.folder.join("page");
    for entry in
        folder.read_dir().map_err(|why| Error::new(why).in_file(folder.display()))?.flatten()
    {
        if entry.path().extension().is_some_and(|it| it == "js") {
            files.push(File::new(entry.file_name().to_string_lossy(), crate::read(&entry.path())?));
        }
    }
    let [first, second] =
        [&program, &pack].map(|file| format!("[{:?}, {}]", file.path, file.bytes.len()));
    let manifest =
        format!(r#"{{"name": "{}", "program": {first}, "content": {second}}}"#, project.name);
    let icon = project.icon()?.map(|png| File::new("icon.png", png));
    let html = String::from_utf8_lossy(&crate::read(&folder.join("index.html"))?)
        .replace("{{name}}", &project.name)
        .replace("{{icon}}", icon.as_ref().map_or("data:,", |icon| &icon.path))
        .replace("{{manifest}}", &manifest);
    files.extend([File::new("index.html", html), program, pack].into_iter().chain(icon));
    Ok(files)
}
