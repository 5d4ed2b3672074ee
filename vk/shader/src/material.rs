//! From a shader file to a fragment shader.

use crate::module::Source;
use miniflow_frame::frame::{CompiledShader, MAX_PARAMETERS, ParameterType};
use miniflow_plan::{Error, SHADER_PRELUDE};
use naga::{AddressSpace, Module, Scalar, Type, TypeInner, VectorSize};

const SIGNATURE: &str = "fn shade(pixel: Pixel) -> vec4f";
const ENTRY_POINT: &str = "material_fragment";

pub(crate) fn compile(file: &str) -> Result<CompiledShader, Error> {
    // The parameters are known only after a first reading.
    let source =
        Source::new(file, &(SHADER_PRELUDE.to_owned() + &format!("fn {ENTRY_POINT}() {{}}")));
    let module = source.parse()?;
    check_signature(&source, &module)?;
    let parameters = parameters(&source, &module)?;

    let source = Source::new(file, &(SHADER_PRELUDE.to_owned() + &entry_point(&parameters)));
    let code = source.translate(&source.parse()?, ENTRY_POINT)?;
    let reads_previous_scene = code.glsl.contains("sampler2DArray slot2;");
    Ok(CompiledShader { parameters, reads_previous_scene, glsl: code.glsl, spirv: code.spirv })
}

fn check_signature(source: &Source, module: &Module) -> Result<(), Error> {
    let found = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some("shade"));
    let Some((handle, shade)) = found.filter(|_| module.entry_points.is_empty()) else {
        return Err(Error::new(format_args!(
            "a shader needs the function `{SIGNATURE}`, and has no @fragment or @vertex"
        )));
    };
    let takes_pixel = matches!(&shade.arguments[..], [it] if module.types[it.ty].name.as_deref() == Some("Pixel"));
    let result = shade.result.as_ref().and_then(|it| parameter_type(&module.types[it.ty]));
    if takes_pixel && result == Some(ParameterType::Vec4) {
        return Ok(());
    }
    Err(source.error(&format!("this must be `{SIGNATURE}`"), [module.functions.get_span(handle)]))
}

fn parameter_type(declared: &Type) -> Option<ParameterType> {
    match declared.inner {
        TypeInner::Scalar(Scalar::F32) => Some(ParameterType::Number),
        TypeInner::Vector { size: VectorSize::Bi, scalar: Scalar::F32 } => {
            Some(ParameterType::Vec2)
        }
        TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 } => {
            Some(ParameterType::Vec4)
        }
        _ => (declared.name.as_deref() == Some("Picture")).then_some(ParameterType::Picture),
    }
}

/// The file's global variables, in its order.
fn parameters(source: &Source, module: &Module) -> Result<Vec<(String, ParameterType)>, Error> {
    let globals = &module.global_variables;
    let spans = globals.iter().map(|(handle, global)| (globals.get_span(handle), global));
    let mut declared: Vec<_> = spans.filter(|(span, _)| source.is_in_file(*span)).collect();
    declared.sort_by_key(|(span, _)| span.to_range().map(|range| range.start));
    if let Some((span, _)) = declared.get(MAX_PARAMETERS) {
        return Err(
            source.error(&format!("a shader has at most {MAX_PARAMETERS} parameters"), [*span])
        );
    }
    let parameter = |(span, global): (_, &naga::GlobalVariable)| {
        let kind = parameter_type(&module.types[global.ty])
            .filter(|_| global.space == AddressSpace::Private);
        let wrong = "a parameter is a `var<private>` of the type f32, vec2f, vec4f or Picture";
        Ok((
            global.name.clone().unwrap_or_default(),
            kind.ok_or_else(|| source.error(wrong, [span]))?,
        ))
    };
    declared.into_iter().map(parameter).collect()
}

/// Its own names are the prelude's, so that they hide no parameter.
fn entry_point(parameters: &[(String, ParameterType)]) -> String {
    let set = |(place, (name, kind)): (usize, &(String, ParameterType))| {
        let texel = format!("load_parameter({place}u)");
        let value = match kind {
            ParameterType::Number => format!("bitcast<f32>({texel}.x)"),
            ParameterType::Vec2 => format!("bitcast<vec2f>({texel}.xy)"),
            ParameterType::Vec4 => format!("bitcast<vec4f>({texel})"),
            ParameterType::Picture => format!("Picture({texel}.x + 1u)"),
        };
        format!("if is_parameter_given({place}u) {{ {name} = {value}; }}\n")
    };
    let settings: String = parameters.iter().enumerate().map(set).collect();
    format!(
        "@fragment fn {ENTRY_POINT}(material_input: GeneralVaryings) -> @location(0) vec4f {{
            let material_entry = begin_material(material_input);
            {settings}
            return end_material(shade(material_entry));
        }}"
    )
}
