//! One uncompressed file that holds a game's content.

use super::ContentSource;
use miniflow_core::Error;
use miniflow_core::content::{Files, resolve_path};
use std::borrow::Cow;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::OnceLock;

const MAGIC: [u8; 8] = *b"MINIPACK";
const VERSION: u32 = 1;
/// Bytes before the manifest.
const HEADER: usize = 24;
/// Bytes of a manifest entry, without its path.
const ENTRY: usize = 24;
/// Bytes. A pack up to this size is checked whole when opened, which takes a few milliseconds.
/// In a larger one each file is checked when it is first read, so that the game starts at once.
const CHECKED_AT_ONCE: usize = 64 << 20;

/// A pack. Numbers are little-endian, and checksums are CRC-32.
///
/// ```text
/// header    "MINIPACK", version: u32, the manifest's checksum: u32, the manifest's size: u64
/// manifest  for each file, by path: position: u64, size: u64, checksum: u32,
///           the path's size: u32, the path in UTF-8
/// files     in the manifest's order, with no gaps, up to the end of the pack
/// ```
pub struct Pack {
    name: String,
    /// `None` for a pack that is built into the program.
    bytes: Option<Box<dyn AsRef<[u8]> + Send + Sync>>,
    entries: Vec<Entry>,
}

struct Entry {
    path: String,
    lowercase: String,
    bytes: Bytes,
}

enum Bytes {
    Packed { range: Range<usize>, checksum: u32, is_intact: OnceLock<bool> },
    BuiltIn(&'static [u8]),
}

impl Pack {
    /// Reads the manifest. `name` is for messages.
    pub fn open(name: String, bytes: Box<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, Error> {
        let entries = read_manifest((*bytes).as_ref()).map_err(|error| error.in_file(&name))?;
        let is_small = (*bytes).as_ref().len() <= CHECKED_AT_ONCE;
        let pack = Self { name, bytes: Some(bytes), entries };
        if is_small {
            pack.entries.iter().try_for_each(|entry| pack.checked(entry).map(drop))?;
        }
        Ok(pack)
    }

    /// The files that the generator built into the program, which are sorted by path.
    pub fn built_in(files: &'static [(&'static str, &'static [u8])]) -> Self {
        let entry = |&(path, bytes): &(&str, _)| Entry {
            path: path.into(),
            lowercase: path.to_lowercase(),
            bytes: Bytes::BuiltIn(bytes),
        };
        Self { name: "the game".into(), bytes: None, entries: files.iter().map(entry).collect() }
    }

    /// Writes a pack of the files at these sorted paths. `io_error` words a failure to write.
    pub fn write(
        out: &mut (impl Write + Seek),
        paths: &[String],
        read: &dyn Fn(&str) -> Result<Vec<u8>, Error>,
        io_error: fn(io::Error) -> Error,
    ) -> Result<(), Error> {
        let mut position = (HEADER + paths.iter().map(|p| ENTRY + p.len()).sum::<usize>()) as u64;
        out.seek(SeekFrom::Start(position)).map_err(io_error)?;
        let mut manifest = Vec::new();
        for path in paths {
            check_path(path)?;
            let bytes = read(path)?;
            out.write_all(&bytes).map_err(io_error)?;
            manifest.extend(position.to_le_bytes());
            manifest.extend((bytes.len() as u64).to_le_bytes());
            manifest.extend(crc32fast::hash(&bytes).to_le_bytes());
            manifest.extend((path.len() as u32).to_le_bytes());
            manifest.extend(path.as_bytes());
            position += bytes.len() as u64;
        }
        let (checksum, size) = (crc32fast::hash(&manifest), manifest.len() as u64);
        let parts: [&[u8]; 5] = [
            &MAGIC,
            &VERSION.to_le_bytes(),
            &checksum.to_le_bytes(),
            &size.to_le_bytes(),
            &manifest,
        ];
        out.rewind().and_then(|()| out.write_all(&parts.concat())).map_err(io_error)
    }

    /// A file, in place. Letter case matters only between paths that differ in nothing else.
    fn file(&self, path: &str) -> Result<&[u8], Error> {
        let entry = match self.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)) {
            Ok(index) => Some(&self.entries[index]),
            Err(_) => {
                let path = path.to_lowercase();
                self.entries.iter().find(|entry| entry.lowercase == path)
            }
        };
        self.checked(
            entry.ok_or_else(|| Error::new(format_args!("no such file in {}", self.name)))?,
        )
    }

    /// The paths under a folder, at any depth.
    fn under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { folder.to_lowercase() + "/" };
        let inside = self.entries.iter().filter(move |entry| entry.lowercase.starts_with(&prefix));
        inside.map(|entry| entry.path.as_str())
    }

    fn checked(&self, entry: &Entry) -> Result<&[u8], Error> {
        let (range, checksum, is_intact) = match &entry.bytes {
            Bytes::BuiltIn(bytes) => return Ok(bytes),
            Bytes::Packed { range, checksum, is_intact } => (range.clone(), *checksum, is_intact),
        };
        let bytes = &self.bytes.as_deref().map_or(&[][..], AsRef::as_ref)[range];
        if *is_intact.get_or_init(|| crc32fast::hash(bytes) == checksum) {
            return Ok(bytes);
        }
        Err(damaged(&format!("{} does not match its checksum", entry.path)).in_file(&self.name))
    }
}

fn damaged(how: &str) -> Error {
    Error::new(format_args!("the pack is damaged: {how}; copy or make it again"))
}

fn take<'a>(bytes: &mut &'a [u8], count: u64) -> Result<&'a [u8], Error> {
    let taken = usize::try_from(count).ok().and_then(|count| bytes.split_off(..count));
    taken.ok_or_else(|| damaged("it is cut short"))
}

fn take_number(bytes: &mut &[u8], width: u64) -> Result<u64, Error> {
    Ok(take(bytes, width)?.iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte)))
}

fn read_manifest(pack: &[u8]) -> Result<Vec<Entry>, Error> {
    let mut rest = pack.strip_prefix(&MAGIC).ok_or_else(|| {
        Error::new("this is not a pack; the `pack` command makes one from a game's folder")
    })?;
    let version = take_number(&mut rest, 4)?;
    if version != u64::from(VERSION) {
        let problem = format_args!("the pack has version {version}; this game reads {VERSION}");
        return Err(Error::new(problem));
    }
    let (checksum, size) = (take_number(&mut rest, 4)?, take_number(&mut rest, 8)?);
    let mut manifest = take(&mut rest, size)?;
    if u64::from(crc32fast::hash(manifest)) != checksum {
        return Err(damaged("its manifest does not match its checksum"));
    }

    let mut entries: Vec<Entry> = Vec::new();
    while !manifest.is_empty() {
        let mut number = |width| take_number(&mut manifest, width);
        let (position, size, checksum, path_size) =
            (number(8)?, number(8)?, number(4)?, number(4)?);
        let path = String::from_utf8_lossy(take(&mut manifest, path_size)?).into_owned();
        check_path(&path)?;
        let start = pack.len() - rest.len();
        if position != start as u64 || entries.last().is_some_and(|last| last.path >= path) {
            return Err(damaged("its files are out of order"));
        }
        let range = start..start + take(&mut rest, size)?.len();
        let bytes = Bytes::Packed { range, checksum: checksum as u32, is_intact: OnceLock::new() };
        entries.push(Entry { lowercase: path.to_lowercase(), path, bytes });
    }
    if rest.is_empty() { Ok(entries) } else { Err(damaged("it goes on after its last file")) }
}

fn check_path(path: &str) -> Result<(), Error> {
    let is_plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', '\0']);
    if path.split('/').all(is_plain) && path.get(1..2) != Some(":") {
        return Ok(());
    }
    Err(Error::new(format_args!("the path {path:?} could lead outside the pack")))
}

impl Files for Pack {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.file(&resolve_path("", path)).map(Cow::Borrowed)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let depth = folder.split('/').filter(|part| !part.is_empty()).count();
        let names = self.under(folder).filter_map(|path| path.splitn(depth + 1, '/').last());
        names.filter(|name| !name.contains('/')).map(String::from).collect()
    }
}

impl ContentSource for Pack {
    fn walk(&self, folder: &str) -> Result<Vec<String>, Error> {
        Ok(self.under(folder).map(String::from).collect())
    }
}
