// What a shader file can use; docs/shaders.md describes it. It follows common.wgsl. The compiler
// adds the entry point, which calls `begin_material`, sets the parameters, and ends with
// `end_material(shade(pixel))`. Colours here are not premultiplied.

struct Pixel {
    // From (0, 0) at the top left of the picture, shape, tile or screen to (1, 1).
    uv: vec2f,
    // The size of that, in its own pixels.
    size: vec2f,
    // In the world, or on the virtual screen.
    position: vec2f,
    tint: vec4f,
    // Seconds of game time.
    time: f32,
    // Seconds since the scene changed.
    scene_time: f32,
}

struct Picture {
    entry: u32,
}

var<private> material_input: GeneralVaryings;
var<private> material_entry: PictureEntry;
var<private> material_header: vec4u;

fn unpremultiply_color(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1.0 / 1024.0), color.a);
}

// The atlas has other pictures right beside this one, so a sampler cannot do the smoothing.
fn filter_texels(entry: PictureEntry, point: vec2f) -> vec4f {
    let is_smooth = has_flag(FLAG_SMOOTH);
    let first = point - select(0.0, 0.5, is_smooth);
    let between = select(vec2f(), fract(first), is_smooth);
    var sum = vec4f();
    for (var tap = 0; tap < select(1, 4, is_smooth); tap++) {
        let corner = vec2f(f32(tap & 1), f32(tap >> 1u));
        let weight = mix(1.0 - between, between, corner);
        sum += load_texel(entry, first + corner) * (weight.x * weight.y);
    }
    return sum;
}

// The colour at `uv` of what is being shaded, without its tint.
fn sample_untinted(uv: vec2f) -> vec4f {
    let kind = material_input.numbers.x;
    var color: vec4f;
    if has_flag(FLAG_SCREEN) {
        color = textureSampleLevel(screen_texture, screen_sampler, uv, 0, 0.0);
    } else if kind >= KIND_RECTANGLE {
        color = vec4f(shape_coverage(kind, (uv - 0.5) * 2.0 * material_input.shape.xy, material_input.shape));
    } else {
        color = filter_texels(material_entry, uv * material_entry.source.zw);
    }
    // Without a margin the edge goes on, so that tiles which a shader distorts still meet.
    let is_beyond = material_header.w != 0u && any(uv != saturate(uv)) && !material_entry.repeats;
    return select(unpremultiply_color(color), vec4f(), is_beyond);
}

// The same with the colour of its tint. The tint's opacity is applied to the shader's result.
fn sample(uv: vec2f) -> vec4f {
    return sample_untinted(uv) * vec4f(material_input.tint.rgb, 1.0);
}

// For a screen effect: the last picture of the scene before this one, or black.
fn sample_previous_scene(uv: vec2f) -> vec4f {
    return unpremultiply_color(textureSampleLevel(previous_texture, previous_sampler, uv, 0, 0.0));
}

// A picture repeats beyond 0 and 1. One that is not set is white.
fn sample_picture(picture: Picture, uv: vec2f) -> vec4f {
    var entry = load_entry(picture.entry);
    entry.repeats = true;
    let color = unpremultiply_color(filter_texels(entry, uv * entry.source.zw));
    // An image that is still loading has no size.
    return select(color, vec4f(), entry.source.z == 0.0);
}

// In its own pixels. One that is not set, or is still loading, has the size 0.
fn picture_size(picture: Picture) -> vec2f {
    return select(load_entry(picture.entry).source.zw, vec2f(), picture.entry == 0u);
}

// A number from 0 to 1 that is always the same within one cell of a grid of whole numbers.
fn random_at(point: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    var bits = cell.x * 0x9e3779b9u + cell.y * 0x7f4a7c15u + 1u;
    bits = (bits ^ (bits >> 15u)) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 13u)) * 0x9e3779b9u;
    return f32(bits >> 8u) / 16777216.0;
}

// How bright a colour looks, from 0 to 1.
fn luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.299, 0.587, 0.114));
}

fn begin_material(in: GeneralVaryings) -> Pixel {
    material_input = in;
    material_entry = load_entry(in.numbers.y);
    material_header = load_material(in.numbers.z);
    var size = material_entry.source.zw;
    var uv = in.point.xy / max(size, vec2f(1.0));
    if in.numbers.x >= KIND_RECTANGLE {
        size = 2.0 * in.shape.xy / uniforms.scale;
        uv = in.point.xy / max(2.0 * in.shape.xy, vec2f(1.0 / 1024.0)) + 0.5;
    } else if in.numbers.x == KIND_GLYPH {
        size /= uniforms.scale;
    }
    let position = (in.point.zw - uniforms.scroll) / uniforms.scale;
    return Pixel(uv, size, position, in.tint, uniforms.time, uniforms.scene_time);
}

fn is_parameter_given(place: u32) -> bool {
    return ((material_header.y >> place) & 1u) != 0u;
}

fn load_parameter(place: u32) -> vec4u {
    return load_material(material_input.numbers.z + 1u + place);
}

fn end_material(shaded: vec4f) -> vec4f {
    let color = saturate(shaded);
    let flash = unpack_color(material_header.z);
    let flashed = vec4f(mix(color.rgb, flash.rgb, flash.a), color.a * material_input.tint.a);
    return for_blending(premultiply_color(flashed, material_input.numbers.w != 0u));
}
