//! The committed SPIR-V is what the WGSL compiles to, so users need no shader compiler.

use naga::{back::spv, valid};
use std::{env, fs, path::Path};

#[test]
fn the_spirv_matches_its_source() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let source = miniflow_plan::WGSL;
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    // The default flags would turn y upward and add debug names.
    let options = spv::Options { flags: spv::WriterFlags::empty(), ..Default::default() };
    assert!(!module.entry_points.is_empty());
    for entry in &module.entry_points {
        let stage =
            spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
        let words = spv::write_vec(&module, &info, &options, Some(&stage)).unwrap();
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let path = folder.join(&entry.name).with_extension("spv");
        if env::var_os("MINIFLOW_BLESS").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        let fresh = fs::read(&path).is_ok_and(|committed| committed == bytes);
        assert!(fresh, "{} is stale: run this test with MINIFLOW_BLESS=1", path.display());
    }
}
