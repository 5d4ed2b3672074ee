//! Any bytes are a pack whose every file can be read, or an error.
#![no_main]

// The reader is private to the platform, which would also bring in SDL and Vulkan.
#[allow(dead_code, unused_imports)]
#[path = "../../../platform/src/files/mod.rs"]
mod files;

use miniflow_core::content::Files;

/// Makes the manifest match its checksum, which no mutation would find by itself.
fn mend_checksum(pack: &mut [u8]) -> Option<()> {
    let size = u64::from_le_bytes(*pack.get(16..)?.first_chunk()?);
    let checksum = crc32fast::hash(pack.get(24..)?.get(..size.try_into().ok()?)?);
    pack[12..16].copy_from_slice(&checksum.to_le_bytes());
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = std::env::temp_dir().join(format!("miniflow-fuzz-{}.pack", std::process::id()));
    let mut bytes = bytes.to_vec();
    mend_checksum(&mut bytes);
    std::fs::write(&path, bytes).unwrap();
    if let Ok(pack) = files::GameFiles::open(&path) {
        for name in pack.walk("").unwrap() {
            _ = pack.read(&name);
            _ = pack.read(&name.to_uppercase());
            pack.list(name.rsplit_once('/').map_or("", |(folder, _)| folder));
        }
    }
    std::fs::remove_file(path).unwrap();
});
