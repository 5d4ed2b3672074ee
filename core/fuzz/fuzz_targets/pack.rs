//! Any bytes are a pack whose every file can be read, or an error.
#![no_main]

use miniflow_core::content::Files;
use miniflow_runner::{ContentSource, Pack};

/// Makes the manifest match its checksum, which no mutation would find by itself.
fn mend_checksum(pack: &mut [u8]) -> Option<()> {
    let size = u64::from_le_bytes(*pack.get(16..)?.first_chunk()?);
    let checksum = crc32fast::hash(pack.get(24..)?.get(..size.try_into().ok()?)?);
    pack[12..16].copy_from_slice(&checksum.to_le_bytes());
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    mend_checksum(&mut bytes);
    if let Ok(pack) = Pack::open("fuzz.pack".into(), Box::new(bytes)) {
        for name in pack.walk("").unwrap() {
            _ = pack.read(&name);
            _ = pack.read(&name.to_uppercase());
            pack.list(name.rsplit_once('/').map_or("", |(folder, _)| folder));
        }
    }
});
