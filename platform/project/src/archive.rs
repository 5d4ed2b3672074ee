//! The archives that players download.

use flate2::{Compression, write::GzEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use miniflow_core::Error;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

pub(crate) struct File {
    /// With `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), is_program: false }
    }

    pub fn program(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { is_program: true, ..Self::new(path, bytes) }
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

pub(crate) fn gzip(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).map_err(Error::new)
}

/// In the form that the page's `lzma.js` reads: the usual properties, and the size in the header.
pub(crate) fn lzma(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let options = LzmaOptions { nice_len: 128, ..LzmaOptions::with_preset(6) };
    let pack = || {
        let mut encoder =
            LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
        encoder.write_all(bytes).and_then(|()| encoder.finish())
    };
    pack().map_err(Error::new)
}

/// Each path in it starts with `prefix`.
pub(crate) fn write_zip(path: &Path, prefix: &str, files: &[File]) -> Result<PathBuf, Error> {
    let pack = || -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            let options = zip::write::SimpleFileOptions::default().unix_permissions(file.mode());
            zip.start_file(format!("{prefix}{}", file.path), options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    crate::write(path, &pack().map_err(Error::new)?).map(|()| path.into())
}

/// As [`write_zip`].
pub(crate) fn write_tar(path: &Path, prefix: &str, files: &[File]) -> Result<PathBuf, Error> {
    let pack = || -> io::Result<Vec<u8>> {
        let mut tar = tar::Builder::new(Vec::new());
        for file in files {
            let mut header = tar::Header::new_gnu();
            header.set_size(file.bytes.len() as u64);
            header.set_mode(file.mode());
            header.set_mtime(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
            tar.append_data(&mut header, format!("{prefix}{}", file.path), &*file.bytes)?;
        }
        tar.into_inner()
    };
    crate::write(path, &gzip(&pack().map_err(Error::new)?)?).map(|()| path.into())
}
