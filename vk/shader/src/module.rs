//! WGSL through naga, with errors placed in the user's part of the text.

use miniflow_plan::{Error, TEXTURE_SLOTS};
use naga::back::{glsl, spv};
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, Span};

/// A file, followed by the engine's WGSL. The order of declarations does not matter to WGSL, and this
/// one keeps the file's line numbers.
pub(crate) struct Source {
    text: String,
    file_length: usize,
}

/// One entry point, for each backend.
pub(crate) struct Code {
    pub glsl: String,
    pub spirv: Vec<u8>,
}

impl Source {
    pub fn new(file: &str, engine: &str) -> Self {
        Self { text: format!("{file}\n{engine}"), file_length: file.len() }
    }

    /// Whether a span starts in the file.
    pub fn is_in_file(&self, span: Span) -> bool {
        span.to_range().is_some_and(|range| range.start < self.file_length)
    }

    /// An error at the first of the spans that is in the file.
    pub fn error(&self, message: &str, spans: impl IntoIterator<Item = Span>) -> Error {
        let span = spans.into_iter().find(|span| self.is_in_file(*span));
        let Some(place) = span.map(|span| span.location(&self.text)) else {
            return Error::new(message);
        };
        Error::new(message)
            .at(format_args!("line {}, column {}", place.line_number, place.line_position))
    }

    pub fn parse(&self) -> Result<Module, Error> {
        naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let spans: Vec<_> = error.labels().map(|(span, _)| span).collect();
            let in_file = spans.iter().filter(|span| self.is_in_file(**span)).count();
            // A brace that is never closed is noticed only in the text that follows.
            if in_file == 0 && self.file_length > 0 {
                let file = self.text[..self.file_length].trim_end();
                let end = file.char_indices().last().map_or(0, |(at, _)| at as u32);
                return self.error(
                    "the file ends in the middle of a declaration or comment",
                    [Span::new(end, end + 1)],
                );
            }
            let is_clash = in_file < spans.len() && error.message().starts_with("redefinition");
            let hint = if is_clash { "; the engine has this name, so choose another" } else { "" };
            let label =
                error.labels().map(|(_, label)| label).find(|label| !label.is_empty() && !is_clash);
            let label = label.filter(|label| !error.message().contains(label));
            let label = label.map_or(String::new(), |label| format!(" ({label})"));
            self.error(&format!("{}{label}{hint}", error.message()), spans)
        })
    }

    pub fn validate(&self, module: &Module) -> Result<ModuleInfo, Error> {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(
            |error| {
                let outer: &dyn std::error::Error = error.as_inner();
                let cause =
                    std::iter::successors(Some(outer), |it| it.source()).last().unwrap_or(outer);
                // The narrowest span is the last.
                let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                self.error(&cause.to_string(), spans.into_iter().rev())
            },
        )
    }

    /// Compiles an entry point, under the name `main` and without all that it does not use.
    pub fn translate(&self, module: &Module, entry_point: &str) -> Result<Code, Error> {
        self.validate(module)?;
        let mut module = module.clone();
        module.entry_points.retain(|entry| entry.name == entry_point);
        module.entry_points.iter_mut().for_each(|entry| entry.name = "main".into());
        compact(&mut module, KeepUnused::No);
        let info = self.validate(&module)?;
        // The default flags would turn y upward and add debug names.
        let options = spv::Options { flags: spv::WriterFlags::empty(), ..Default::default() };
        let words = spv::write_vec(&module, &info, &options, None)
            .map_err(|why| Error::new(format_args!("this cannot run on Vulkan: {why}")))?;
        let glsl = write_glsl(&module, &info)
            .map_err(|why| Error::new(format_args!("this cannot run on WebGL2: {why}")))?;
        Ok(Code { glsl, spirv: words.iter().flat_map(|word| word.to_le_bytes()).collect() })
    }
}

fn write_glsl(module: &Module, info: &ModuleInfo) -> Result<String, glsl::Error> {
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::empty(),
        ..Default::default()
    };
    let shader_stage = module.entry_points.first().ok_or(glsl::Error::EntryPointNotFound)?.stage;
    let stage = glsl::PipelineOptions { shader_stage, entry_point: "main".into(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &stage, Default::default())?.write()?;
    for (slot, stage) in (0..TEXTURE_SLOTS).flat_map(|slot| [(slot, "vs"), (slot, "fs")]) {
        text = text.replace(&format!("_group_0_binding_{slot}_{stage}"), &format!("slot{slot}"));
    }
    // A web page carries this text, so it has no indentation.
    Ok(text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, "\n"])
        .collect())
}
