//! Compiles a game's shader files, each to SPIR-V and to GLSL ES 3.00.
//!
//! Its goals, in order: a shader that compiles here runs on every backend, and a mistake is told
//! with its line in the user's file. It is a crate of its own because naga is slow to build:
//! `miniflow-platform` uses it only with its feature `shaders`.
//!
//! ```
//! let source = "var<private> glow = 0.5;\nfn shade(pixel: Pixel) -> vec4f { return sample(pixel.uv) + glow; }";
//! assert!(miniflow_shader::compile(source.as_bytes()).is_ok());
//! let error = miniflow_shader::compile(source.replace("+ glow", "+ glo").as_bytes()).unwrap_err();
//! assert!(error.to_string().starts_with("line 2, column 61: "));
//! ```

mod material;
mod module;
#[cfg(test)]
mod tests;

use miniflow_plan::Error;

/// Turns the text of a file of `assets/shaders/` into the bytes that stand for it in a game's content.
pub fn compile(source: &[u8]) -> Result<Vec<u8>, Error> {
    let source = str::from_utf8(source).map_err(|_| Error::new("a shader must be UTF-8 text"))?;
    Ok(material::compile(source.trim_start_matches('\u{feff}'))?.to_bytes())
}
