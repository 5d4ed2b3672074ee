//! The `new`, `dev`, `release` and `serve` commands of the `miniflow` program.
//!
//! They need Cargo and a target's own tools, and no checkout or shell. A tool that is missing is
//! named with the line that installs it.
//!
//! It is a part of `miniflow-platform`, behind its `new` feature. Its own API may change in any release.

mod archive;
mod cargo;
mod desktop;
mod dev;
mod icon;
mod licences;
mod new_game;
mod tools;
mod web;

pub use dev::dev;
pub use new_game::write as new_game;

use cargo::Project;
use miniflow_core::Error;
use miniflow_runner::ReleaseTarget;
use std::path::{Path, PathBuf};

/// Checks the content of the game in a folder, builds it for players, and gives the archive's path.
pub fn release(folder: &Path, target: ReleaseTarget) -> Result<PathBuf, Error> {
    let project = Project::open(folder)?;
    match target {
        ReleaseTarget::Web => {
            archive::write_zip(&project.archive_path("web.zip"), "", &web::page(&project)?)
        }
        ReleaseTarget::Windows => desktop::release_for_windows(&project),
        ReleaseTarget::Host if cfg!(windows) => desktop::release_for_windows(&project),
        ReleaseTarget::Host => desktop::release_for_unix(&project),
    }
}

/// Builds the page of the game in a folder, and serves it on loopback until the process is ended.
pub fn serve(folder: &Path, port: u16) -> Result<(), Error> {
    let server = tiny_http::Server::http(("127.0.0.1", port)).map_err(|why| {
        Error::new(format_args!("cannot listen on port {port} ({why}); choose another with --port"))
    })?;
    let files = web::page(&Project::open(folder)?)?;
    println!("Open http://{}/ in a browser. Ctrl+C ends this.", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let Some(file) = files.iter().find(|file| file.path == path) else {
            _ = request.respond(tiny_http::Response::empty(404));
            continue;
        };
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        };
        let mut response = tiny_http::Response::from_data(&*file.bytes);
        for header in [format!("Content-Type: {kind}"), "Cache-Control: no-store".into()] {
            header.parse::<tiny_http::Header>().into_iter().for_each(|it| response.add_header(it));
        }
        _ = request.respond(response);
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(|why| Error::new(why).in_file(path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| std::fs::write(path, bytes));
    written.map_err(|why| Error::new(why).in_file(path.display()))
}
