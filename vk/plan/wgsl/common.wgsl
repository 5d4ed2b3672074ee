// What every shader starts with. All of the WGSL must fit WebGL2. After a change, compile it again:
// `MINIFLOW_BLESS=1 cargo test -p miniflow-shader`.
//
// Colours are premultiplied and in gamma space. "Pixels" are the target's, from the corner of the
// camera's area. A game's shaders share these names, so they are ones that it is unlikely to choose.

// `Uniforms` in uniforms.rs.
struct DrawUniforms {
    camera_from: vec2f,
    camera_to: vec2f,
    center: vec2f,
    scroll: vec2f,
    layer_offset: vec2f,
    area_size: vec2f,
    clip_scale: vec2f,
    clip_offset: vec2f,
    scale: f32,
    share: f32,
    phase: f32,
    page_size: f32,
    time: f32,
    scene_time: f32,
    flags: u32,
    padding: u32,
}

const FLAG_EXPORTED = 1u;
const FLAG_ON_WHITE = 2u;
const FLAG_SMOOTH = 4u;
const FLAG_HARD_EDGES = 8u;
const FLAG_SCREEN = 16u;

// `Entry` in pictures.rs.
struct PictureEntry {
    origin: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    full_size: vec2f,
    source: vec4f,
    page: u32,
    columns: u32,
    repeats: bool,
}

struct GeneralVaryings {
    @builtin(position) position: vec4f,
    // Texels from the picture's corner, or pixels from the shape's centre. Then the pixel.
    @location(0) point: vec4f,
    // Kind, entry, material, and whether it adds.
    @location(1) @interpolate(flat) numbers: vec4u,
    // Not premultiplied.
    @location(2) @interpolate(flat) tint: vec4f,
    // A shape's half size and the width of its outline, in pixels.
    @location(3) @interpolate(flat) shape: vec3f,
}

const KIND_TILE = 1u;
const KIND_GLYPH = 2u;
const KIND_SLICE = 3u;
const KIND_RECTANGLE = 4u;
const KIND_ELLIPSE = 5u;
const KIND_TRIANGLE = 6u;
const KIND_LIGHT = 7u;

// Slot n of a draw is binding n, and its sampler is binding n + 8.
@group(0) @binding(0) var atlas_texture: texture_2d_array<f32>;
@group(0) @binding(1) var screen_texture: texture_2d_array<f32>;
@group(0) @binding(2) var previous_texture: texture_2d_array<f32>;
@group(0) @binding(3) var entry_table: texture_2d_array<u32>;
// The cells of the tile layers, or for `entity_vertex`, the frame's entities.
@group(0) @binding(4) var item_table: texture_2d_array<u32>;
// The corner and the page of each piece of the images that are larger than a page.
@group(0) @binding(5) var piece_table: texture_2d_array<u32>;
// `MaterialTable` in miniflow-frame.
@group(0) @binding(6) var material_table: texture_2d_array<u32>;
@group(0) @binding(7) var<uniform> uniforms: DrawUniforms;
@group(0) @binding(8) var atlas_sampler: sampler;
@group(0) @binding(9) var screen_sampler: sampler;
@group(0) @binding(10) var previous_sampler: sampler;

fn has_flag(flag: u32) -> bool {
    return (uniforms.flags & flag) != 0u;
}

// A table's rows are `TABLE_WIDTH` in textures.rs long.
fn table_texel(index: u32) -> vec2i {
    return vec2i(vec2u(index & 1023u, index >> 10u));
}

fn load_material(index: u32) -> vec4u {
    return textureLoad(material_table, table_texel(index), 0, 0);
}

// An entry takes four texels, so that it lies in one row.
fn load_entry(number: u32) -> PictureEntry {
    let first = table_texel(number * 4u);
    let a = bitcast<vec4f>(textureLoad(entry_table, first, 0, 0));
    let b = bitcast<vec4f>(textureLoad(entry_table, first + vec2i(1, 0), 0, 0));
    let c = textureLoad(entry_table, first + vec2i(2, 0), 0, 0);
    let source = vec4f(vec4i(vec4u(c.x & 0xffffu, c.x >> 16u, c.y & 0x1ffffu, c.z & 0x1ffffu)));
    return PictureEntry(a.xy, a.zw, b.xy, b.zw, source, c.w, c.y >> 17u, (c.z >> 17u) != 0u);
}

fn unpack_color(bits: u32) -> vec4f {
    return vec4f(vec4i((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) / 255.0;
}

fn premultiply_color(color: vec4f, adds: bool) -> vec4f {
    return vec4f(color.rgb * color.a, select(color.a, 0.0, adds));
}

// The texel of a picture at a point, in texels from its corner.
fn load_texel(entry: PictureEntry, point: vec2f) -> vec4f {
    let size = max(entry.source.zw, vec2f(1.0));
    let middle = floor(point) + 0.5;
    let wrapped = middle - floor(middle / size) * size;
    var texel = entry.source.xy + select(clamp(middle, vec2f(0.5), size - 0.5), wrapped, entry.repeats);
    var page = entry.page;
    if entry.columns != 0u {
        let place = floor(texel / uniforms.page_size);
        let index = page + u32(place.y) * entry.columns + u32(place.x);
        let piece = textureLoad(piece_table, table_texel(index), 0, 0);
        texel += vec2f(piece.xy) - place * uniforms.page_size;
        page = piece.z;
    }
    return textureSampleLevel(atlas_texture, atlas_sampler, texel / uniforms.page_size, page, 0.0);
}

// How much of the pixel at `point` a shape covers.
fn shape_coverage(kind: u32, point: vec2f, shape: vec3f) -> f32 {
    let half_size = shape.xy;
    let width = shape.z;
    let reach = length(point / half_size);
    if kind == KIND_RECTANGLE {
        let within = half_size - abs(point);
        return f32(width == 0.0 || min(within.x, within.y) < max(width, 1.0));
    } else if kind == KIND_ELLIPSE {
        // Pixels inward from the edge: exact for a circle, and close for other ellipses.
        let slope = length(point / (half_size * half_size));
        let within = select((1.0 - reach) * reach / slope, min(half_size.x, half_size.y), slope == 0.0);
        let hole = select(saturate(within + 0.5 - width), 0.0, width == 0.0);
        let covered = saturate(within + 0.5) - hole;
        return select(covered, step(0.5, covered), has_flag(FLAG_HARD_EDGES));
    } else if kind == KIND_LIGHT {
        let bright = saturate(1.0 - reach * reach);
        return bright * bright;
    }
    return 1.0;
}

// Blending by the minimum needs what is transparent to be white.
fn for_blending(color: vec4f) -> vec4f {
    return vec4f(color.rgb + select(0.0, 1.0 - color.a, has_flag(FLAG_ON_WHITE)), color.a);
}
