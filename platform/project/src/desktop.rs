//! Archives for Windows, Linux and macOS. Each has SDL inside its program.

use crate::archive::{self, File};
use crate::cargo::Project;
use crate::{icon, licences, tools};
use miniflow_core::Error;
use std::path::PathBuf;
use std::process::Command;

const MINGW: &str = "x86_64-w64-mingw32-";
const INSTALL_MINGW: &str = if cfg!(target_os = "macos") {
    "brew install mingw-w64"
} else {
    "sudo apt-get install gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32"
};

fn readme(project: &Project, program: &str, needs: &str) -> File {
    let Project { name, version, .. } = project;
    let text = format!(
        "{name} {version}\n\nStart {program}, and keep the files of this folder together. \
         With --help it lists its flags.\n\n{needs}\n"
    );
    File::new("README.txt", text)
}

pub(crate) fn release_for_windows(project: &Project) -> Result<PathBuf, Error> {
    let Project { name, version, folder, .. } = project;
    let target = match cfg!(windows) {
        true => tools::host_target(folder)?,
        false => tools::require(&format!("{MINGW}g++"), INSTALL_MINGW)
            .map(|()| "x86_64-pc-windows-gnu".into())?,
    };
    tools::require_target(folder, &target)?;
    tools::require_cmake()?;
    // The generator builds the content into the program, so a game without a build script has a pack.
    let pack = project.checked_pack()?.filter(|_| !folder.join("build.rs").exists());
    let is_msvc = target.ends_with("msvc");
    let mut build = project.release_build(false);
    build.args(["--target", &target]);
    if is_msvc {
        // Otherwise players would need Visual C++'s runtime.
        build.args([
            "--config",
            &format!("target.{target}.rustflags=['-Ctarget-feature=+crt-static']"),
        ]);
        build.args(["--", "-Clink-arg=/SUBSYSTEM:WINDOWS", "-Clink-arg=/ENTRY:mainCRTStartup"]);
    } else {
        build.args(["--", "-Clink-arg=-Wl,--subsystem,windows"]);
    }
    if let Some(png) = project.icon()? {
        // Cargo links again only when an argument changes.
        let mut resource = project.work_path(&format!("icon-{}.res", crate::web::checksum(&png)));
        crate::write(&resource, &icon::resource_file(&png)?)?;
        if !is_msvc {
            let mut windres =
                Command::new(format!("{}windres", if cfg!(windows) { "" } else { MINGW }));
            tools::output(windres.arg(&resource).arg(resource.with_extension("o")))?;
            resource.set_extension("o");
        }
        build.arg(format!("-Clink-arg={}", resource.display()));
    }
    let program = format!("{name}.exe");
    let mut files = licences::collect(project, &project.crates(&target)?)?;
    files.push(File::program(&program, crate::read(&project.executable(&mut build)?)?));
    files.extend(pack.map(|pack| File::new(format!("{name}.pack"), pack)));
    files.push(readme(
        project,
        &program,
        "It needs Windows 10 or later, and a graphics driver with Vulkan.",
    ));
    archive::write_zip(
        &project.archive_path("windows.zip"),
        &format!("{name}-{version}-windows/"),
        &files,
    )
}

pub(crate) fn release_for_unix(project: &Project) -> Result<PathBuf, Error> {
    let Project { name, version, folder, .. } = project;
    tools::require_cmake()?;
    let (target, pack) = (tools::host_target(folder)?, project.checked_pack()?);
    let mut build = project.release_build(true);
    let program =
        crate::read(&project.executable(build.arg("--features=miniflow-platform/static-sdl"))?)?;
    let mut files = licences::collect(project, &project.crates(&target)?)?;
    let mut beside = String::new();
    if cfg!(target_os = "macos") {
        beside = format!("{name}.app/Contents/MacOS/");
        files.push(File::new(format!("{name}.app/Contents/Info.plist"), property_list(project)));
        let needs = "It needs MoltenVK:\n  brew install molten-vk vulkan-loader";
        files.push(readme(project, &format!("{name}.app"), needs));
    } else {
        let needs = "It needs a Vulkan driver and ALSA, which most desktops have. On Debian or Ubuntu:\n  \
                     sudo apt-get install libasound2 libvulkan1 mesa-vulkan-drivers";
        files.push(readme(project, name, needs));
    }
    files.push(File::program(format!("{beside}{name}"), program));
    files.extend(pack.map(|pack| File::new(format!("{beside}{name}.pack"), pack)));
    let path = project.archive_path(&format!("{target}.tar.gz"));
    archive::write_tar(&path, &format!("{name}-{version}-{target}/"), &files)
}

fn property_list(Project { name, version, .. }: &Project) -> String {
    let identifier = name.replace('_', "-");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>CFBundleExecutable</key><string>{name}</string>
  <key>CFBundleName</key><string>{name}</string>
  <key>CFBundleIdentifier</key><string>local.miniflow.{identifier}</string>
  <key>CFBundleShortVersionString</key><string>{version}</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>NSHighResolutionCapable</key><true/>
</dict></plist>
"#
    )
}
