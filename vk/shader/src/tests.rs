use crate::material;
use crate::module::Source;
use miniflow_frame::frame::{BUILT_IN_SHADERS, CompiledShader};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn in_plan(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../plan").join(path)
}

fn wgsl(name: &str) -> String {
    fs::read_to_string(in_plan(&format!("wgsl/{name}.wgsl"))).unwrap()
}

fn assert_committed(name: &str, glsl: &str, spirv: &[u8]) {
    for (extension, bytes) in [("glsl", glsl.as_bytes()), ("spv", spirv)] {
        let path = in_plan(&format!("compiled/{name}.{extension}"));
        if env::var_os("MINIFLOW_BLESS").is_some() {
            fs::write(&path, bytes).unwrap();
        }
        let is_fresh = fs::read(&path).is_ok_and(|committed| committed == bytes);
        assert!(is_fresh, "{} is stale: run this test with MINIFLOW_BLESS=1", path.display());
    }
}

/// They are committed so that no game needs a shader compiler for them.
#[test]
fn the_compiled_programs_match_their_source() {
    let source = Source::new(&wgsl("quad"), &wgsl("common"));
    let module = source.parse().unwrap();
    assert_eq!(module.entry_points.len(), 8);
    for entry in &module.entry_points {
        let code = source.translate(&module, &entry.name).unwrap();
        assert_committed(&entry.name, &code.glsl, &code.spirv);
    }
}

#[test]
fn the_built_in_shaders_match_their_source_and_their_list() {
    assert_eq!(fs::read_dir(in_plan("wgsl/built_in")).unwrap().count(), BUILT_IN_SHADERS.len());
    for (name, listed) in BUILT_IN_SHADERS {
        let CompiledShader { parameters, reads_previous_scene, glsl, spirv } =
            material::compile(&wgsl(&format!("built_in/{name}")))
                .unwrap_or_else(|why| panic!("{name}: {why}"));
        assert!(
            parameters.iter().map(|(name, kind)| (name.as_str(), *kind)).eq(listed.iter().copied()),
            "{name}"
        );
        assert_eq!(reads_previous_scene, name == "wipe");
        assert_committed(name, &glsl, &spirv);
    }
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    let shade =
        |body: &str| format!("// A comment.\nfn shade(pixel: Pixel) -> vec4f {{\n{body}\n}}\n");
    let good = shade("return sample(pixel.uv);");
    let many: String = (0..17).map(|number| format!("var<private> p{number} = 0.0;\n")).collect();
    for (source, place, cause) in [
        (shade("return sampel(pixel.uv);"), "line 3, column 8", "sampel"),
        (shade("return sample(pixel.uv)"), "line 4, column 1", "expected `;`"),
        (shade("return sample(pixel.time);"), "line 3", "ype"),
        (shade("return pixel.uv;"), "line 3", "found `vec2<f32>`"),
        (shade("if true {\nreturn vec4f();"), "line 5", "ends in the middle"),
        (format!("{good}/* never closed"), "line 5", "comment"),
        (format!("{good}fn luma() {{}}"), "line 5", "the engine has this name"),
        (format!("{good}var<private> count = 1;"), "line 5", "f32, vec2f, vec4f or Picture"),
        (format!("{good}@group(0) @binding(20) var<uniform> a: f32;"), "line 5", "var<private>"),
        (format!("{good}{many}"), "line 21", "at most 16"),
        ("\nfn shade() {}".into(), "line 2", "must be `fn shade("),
        (String::new(), "", "needs the function"),
        (shade("return vec4f(f32(textureNumLevels(atlas_texture)));"), "", "cannot run on WebGL2"),
    ] {
        let error = crate::compile(source.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{source}\n{error}");
    }
    assert!(crate::compile(format!("\u{feff}{good}// no line end").as_bytes()).is_ok());
    assert!(crate::compile(&[0xff]).is_err());
}
