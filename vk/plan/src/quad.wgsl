// Every shader of the renderers. After a change, run
// `MINIFLOW_BLESS=1 cargo test -p miniflow-vk spirv` to compile the .spv files again.
//
// Colours are premultiplied and in gamma space. "Pixels" are the target's, from the letterbox's corner.

// `Uniforms` in uniforms.rs.
struct Uniforms {
    camera_from: vec2f,
    camera_to: vec2f,
    center: vec2f,
    scroll: vec2f,
    layer_offset: vec2f,
    to_clip: vec2f,
    scale: f32,
    share: f32,
    page_size: f32,
    exported: u32,
}

// `Entry` in pictures.rs.
struct Entry {
    origin: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    full_size: vec2f,
    source: vec4f,
    page: u32,
    columns: u32,
    repeats: u32,
}

// `Instance` in miniflow-frame.
struct Instance {
    @location(0) path: vec4f,
    @location(1) scale: vec2f,
    @location(2) tint: vec4f,
    // Source, origin, and rotation with the flags above it.
    @location(3) bits: vec3u,
}

// `CrowdSprite` in crowd.rs.
struct CrowdSprite {
    @location(0) path: vec4f,
    @location(1) look: u32,
}

// `CrowdLook` in crowd.rs.
struct CrowdLook {
    corners: array<vec4f, 4>,
    tint: u32,
    page_and_flags: u32,
}

// `Strip` in tiles.rs.
struct Strip {
    // The first cell's corner, then the step to the next.
    @location(0) line: vec4f,
    // The first cell's index, the step to the next, and how many there are.
    @location(1) cells: vec3i,
    @location(2) tint: vec4f,
}

// All that a picture in one piece needs. Page and tint are the same at each corner, but are not
// marked flat: only then does the software driver fill a quad as one rectangle.
struct Plain {
    @builtin(position) position: vec4f,
    // Where it is on its page, and the middle of the page's number.
    @location(0) @interpolate(linear) place: vec3f,
    @location(1) @interpolate(linear) tint: vec4f,
}

struct General {
    @builtin(position) position: vec4f,
    // Texels from the picture's corner, or pixels from the shape's centre.
    @location(0) @interpolate(linear) point: vec2f,
    @location(1) @interpolate(flat) kind_and_entry: vec2u,
    @location(2) @interpolate(flat) tint: vec4f,
    // A shape's half size and the width of its outline, in pixels.
    @location(3) @interpolate(flat) shape: vec3f,
}

// One corner of a quad: where it is on the target, and in the picture as a share of its size.
struct Corner {
    pixel: vec2f,
    share: vec2f,
}

var<immediate> uniforms: Uniforms;
@group(0) @binding(0) var<storage, read> entries: array<Entry>;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
// The corner and the page of each piece of the images that are larger than a page.
@group(0) @binding(2) var<storage, read> pieces: array<vec4u>;
@group(0) @binding(3) var<uniform> looks: array<CrowdLook, 200>;
@group(0) @binding(4) var atlas: texture_2d_array<f32>;
@group(0) @binding(5) var atlas_sampler: sampler;

const TILE = 1u;
const GLYPH = 2u;
const SLICE = 3u;
const RECTANGLE = 4u;
const ELLIPSE = 5u;
const TRIANGLE = 6u;
const LIGHT = 7u;
const ADD = 1u << 19u;
const FLIP_X = 1u << 21u;
const FLIP_Y = 1u << 22u;
const LOOK_ADDS = 1u << 30u;
const LOOK_WHOLE = 1u << 31u;

// Texels by which a picture's edges are pulled in, so that rounding never shows its neighbour.
const INSET = 1.0 / 512.0;
// Pixels added before rounding what moves: far more than float error, so a tie always falls one way.
const MOVING_BIAS = 1.0 / 32.0;
// Texels taken off so that a pixel between two of them shows the first, as in Tiled.
const TEXEL_BIAS = 1.0 / 2048.0;
// Pixels added to what is not rounded, so that its edges too round up from a half.
const EDGE_BIAS = 1.0 / 256.0;

fn unit_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

fn kind_of(instance: Instance) -> u32 {
    return (instance.bits.z >> 16u) & 7u;
}

fn premultiply(tint: vec4f, add: bool) -> vec4f {
    return vec4f(tint.rgb * tint.a, select(tint.a, 0.0, add));
}

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4f(pixel * uniforms.to_clip - 1.0, 0.0, 1.0);
}

// The pixel of a point `offset` from the instance's position. What rests is rounded in the world,
// so it keeps its place among the tiles. What moves is rounded on the screen, so it holds still
// when the camera moves with it.
fn project(path: vec4f, offset: vec2f, whole: bool) -> vec2f {
    let start = path.xy;
    let end = path.zw;
    let resting = (start + offset) * uniforms.scale;
    let first = start - uniforms.camera_from;
    let from_camera = first + ((end - uniforms.camera_to) - first) * uniforms.share;
    let moving = (from_camera + offset) * uniforms.scale + uniforms.center + MOVING_BIAS;
    let rests = start == end;
    let pixel = select(moving, resting, rests);
    return select(pixel + EDGE_BIAS, floor(pixel + 0.5), whole) + select(vec2f(), uniforms.scroll, rests);
}

fn rotate(instance: Instance, offset: vec2f) -> vec2f {
    let steps = instance.bits.z & 0xffffu;
    if steps == 0u {
        return offset;
    }
    // Quarter turns are made by swapping, since a GPU's sine may be off by 1/2048.
    let angle = f32(steps & 0x3fffu) * (6.28318530718 / 65536.0);
    let x = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), angle == 0.0);
    var rotated = x * offset.x + vec2f(-x.y, x.x) * offset.y;
    rotated = select(rotated, vec2f(-rotated.y, rotated.x), (steps & 0x4000u) != 0u);
    return select(rotated, -rotated, (steps & 0x8000u) != 0u);
}

fn relative_origin(instance: Instance) -> vec2f {
    let both = bitcast<vec2i>(vec2u(instance.bits.y << 16u, instance.bits.y));
    return vec2f(both >> vec2u(16u)) / 4096.0;
}

fn in_box(entry: Entry, unit: vec2f) -> vec2f {
    return entry.origin + entry.x_axis * unit.x + entry.y_axis * unit.y;
}

fn is_upright(entry: Entry) -> bool {
    return entry.x_axis.x * entry.x_axis.y == 0.0;
}

fn sprite_corner(instance: Instance, entry: Entry, unit: vec2f) -> Corner {
    let flips = (vec2u(instance.bits.z) & vec2u(FLIP_X, FLIP_Y)) != vec2u();
    let point = in_box(entry, unit);
    let local = select(point, entry.full_size - point, flips);
    let offset = rotate(instance, (local - relative_origin(instance) * entry.full_size) * instance.scale);
    let unscaled = all(instance.scale == vec2f(1.0)) || entry.repeats != 0u;
    let whole = unscaled && (instance.bits.z & 0x3fffu) == 0u && is_upright(entry);
    return Corner(project(instance.path, offset, whole), unit);
}

fn slice_corner(instance: Instance, entry: Entry, unit: vec2f) -> Corner {
    let part = instance.bits.y >> 16u;
    // Which of the four lines across and down this corner is on.
    let line = vec2f(f32(part % 3u), f32(part / 3u)) + unit;
    let size = max(entry.source.zw, vec2f(1.0));
    let border = min(vec2f(f32(instance.bits.y & 0xffffu)), floor((size - 1.0) * 0.5));
    let drawn = min(border, instance.scale * 0.5);
    let far = line > vec2f(1.5);
    let offset = select(line * drawn, instance.scale - (3.0 - line) * drawn, far);
    let texel = select(line * border, size - (3.0 - line) * border, far);
    return Corner(project(instance.path, offset, true), texel / size);
}

fn any_corner(instance: Instance, entry: Entry, unit: vec2f) -> Corner {
    switch kind_of(instance) {
        case GLYPH: {
            // Its entry is in pixels, and they must meet the target's one to one.
            let offset = rotate(instance, in_box(entry, unit) * instance.scale);
            return Corner(project(instance.path, vec2f(), true) + offset, unit);
        }
        case SLICE: {
            return slice_corner(instance, entry, unit);
        }
        case TRIANGLE: {
            let third = bitcast<vec2f>(instance.bits.xy);
            let offset = select(instance.scale * unit.x, third, unit.y > 0.0);
            return Corner(project(instance.path, rotate(instance, offset), false), unit);
        }
        default: {
            return sprite_corner(instance, entry, unit);
        }
    }
}

// Tiled rounds the edges of an upright tile but not the picture between them, which it stretches
// exactly. `x` and `y` are the tile's sides in pixels.
fn tiled_corner(exact: vec2f, x: vec2f, y: vec2f, unit: vec2f) -> Corner {
    let pixel = select(exact, floor(exact + 0.5), x.x * x.y == 0.0);
    let slip = pixel - exact;
    let squares = max(vec2f(dot(x, x), dot(y, y)), vec2f(TEXEL_BIAS));
    return Corner(pixel + uniforms.scroll, unit + vec2f(dot(slip, x), dot(slip, y)) / squares);
}

fn exported_corner(instance: Instance, entry: Entry, unit: vec2f) -> Corner {
    let offset = (in_box(entry, unit) - relative_origin(instance) * entry.full_size) * instance.scale;
    let x = rotate(instance, entry.x_axis * instance.scale) * uniforms.scale;
    let y = rotate(instance, entry.y_axis * instance.scale) * uniforms.scale;
    return tiled_corner((instance.path.xy + rotate(instance, offset)) * uniforms.scale, x, y, unit);
}

// A tile that is tinted is told apart, for Tiled has its own way of tinting.
fn tile_kind(tint: vec4f) -> u32 {
    return select(TILE, 0u, all(tint.rgb == vec3f(1.0)));
}

fn plain(entry: Entry, corner: Corner, unit: vec2f, tint: vec4f) -> Plain {
    let texel = entry.source.zw * corner.share + INSET - 2.0 * INSET * unit;
    let uv = (entry.source.xy + texel) / uniforms.page_size;
    return Plain(to_clip(corner.pixel), vec3f(uv, f32(entry.page) + 0.5), tint);
}

fn tint_of(instance: Instance) -> vec4f {
    return premultiply(instance.tint, (instance.bits.z & ADD) != 0u);
}

// Picture n has entry n + 1. The first entry is one white texel, which all shapes take.
fn entry_number(instance: Instance) -> u32 {
    return select(instance.bits.x + 1u, 0u, kind_of(instance) >= RECTANGLE);
}

@vertex
fn sprite_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Plain {
    let entry = entries[instance.bits.x + 1u];
    let unit = unit_corner(vertex);
    return plain(entry, sprite_corner(instance, entry, unit), unit, tint_of(instance));
}

@vertex
fn crowd_vertex(@builtin(vertex_index) vertex: u32, sprite: CrowdSprite) -> Plain {
    let corner = looks[sprite.look].corners[vertex];
    let bits = looks[sprite.look].page_and_flags;
    let tint = premultiply(unpack4x8unorm(looks[sprite.look].tint), (bits & LOOK_ADDS) != 0u);
    let pixel = project(sprite.path, corner.xy, (bits & LOOK_WHOLE) != 0u);
    return Plain(to_clip(pixel), vec3f(corner.zw, f32(bits % LOOK_ADDS) + 0.5), tint);
}

@vertex
fn mixed_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Plain {
    let entry = entries[entry_number(instance)];
    let unit = unit_corner(vertex);
    return plain(entry, any_corner(instance, entry, unit), unit, tint_of(instance));
}

@vertex
fn general_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> General {
    let number = entry_number(instance);
    let entry = entries[number];
    let unit = unit_corner(vertex);
    var corner = any_corner(instance, entry, unit);
    var kind = kind_of(instance);
    if kind == TILE {
        kind = tile_kind(instance.tint);
        if uniforms.exported != 0u {
            corner = exported_corner(instance, entry, unit);
        }
    }
    let size = abs(instance.scale) * uniforms.scale;
    let repeats = select(vec2f(1.0), instance.scale, entry.repeats != 0u);
    let point = select(entry.source.zw * corner.share * repeats - TEXEL_BIAS, (unit - 0.5) * size, kind >= RECTANGLE);
    let shape = vec3f(size * 0.5, bitcast<f32>(instance.bits.x) * uniforms.scale);
    return General(to_clip(corner.pixel), point, vec2u(kind, number), tint_of(instance), shape);
}

// Empty cells, and those past the strip's end, hold an entry of no size.
fn cell_entry_number(strip: Strip, vertex: u32) -> u32 {
    let along = i32(vertex >> 2u);
    return cells[select(0, strip.cells.x + along * strip.cells.y, along < strip.cells.z)] + 1u;
}

// Neighbours compute the corner that they share from equal numbers, so there is never a seam.
fn cell_corner(strip: Strip, entry: Entry, vertex: u32) -> vec2f {
    let point = strip.line.xy + strip.line.zw * f32(vertex >> 2u) + in_box(entry, unit_corner(vertex));
    return point * uniforms.scale + uniforms.layer_offset;
}

@vertex
fn tile_vertex(@builtin(vertex_index) vertex: u32, strip: Strip) -> Plain {
    let entry = entries[cell_entry_number(strip, vertex)];
    let exact = cell_corner(strip, entry, vertex);
    let corner = Corner(select(exact, floor(exact + 0.5), is_upright(entry)) + uniforms.scroll, unit_corner(vertex));
    return plain(entry, corner, corner.share, premultiply(strip.tint, false));
}

@vertex
fn general_tile_vertex(@builtin(vertex_index) vertex: u32, strip: Strip) -> General {
    let number = cell_entry_number(strip, vertex);
    let entry = entries[number];
    let exact = cell_corner(strip, entry, vertex);
    let corner = tiled_corner(exact, entry.x_axis * uniforms.scale, entry.y_axis * uniforms.scale, unit_corner(vertex));
    let point = entry.source.zw * corner.share - TEXEL_BIAS;
    let kind_and_entry = vec2u(tile_kind(strip.tint), number);
    return General(to_clip(corner.pixel), point, kind_and_entry, premultiply(strip.tint, false), vec3f());
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4f {
    return textureSampleLevel(atlas, atlas_sampler, in.place.xy, i32(in.place.z), 0.0) * in.tint;
}

fn picture_color(number: u32, point: vec2f) -> vec4f {
    let source = entries[number].source;
    let columns = entries[number].columns;
    let size = max(source.zw, vec2f(1.0));
    let middle = floor(point) + 0.5;
    let wrapped = middle - floor(middle / size) * size;
    var texel = source.xy + select(clamp(middle, vec2f(0.5), size - 0.5), wrapped, entries[number].repeats != 0u);
    var page = entries[number].page;
    if columns != 0u {
        let place = floor(texel / uniforms.page_size);
        let piece = pieces[page + u32(place.y) * columns + u32(place.x)];
        texel += vec2f(piece.xy) - place * uniforms.page_size;
        page = piece.z;
    }
    return textureSampleLevel(atlas, atlas_sampler, texel / uniforms.page_size, page, 0.0);
}

@fragment
fn general_fragment(in: General) -> @location(0) vec4f {
    let half_size = in.shape.xy;
    let width = in.shape.z;
    let reach = length(in.point / half_size);
    switch in.kind_and_entry.x {
        case RECTANGLE: {
            let within = half_size - abs(in.point);
            return in.tint * f32(width == 0.0 || min(within.x, within.y) < max(width, 1.0));
        }
        case ELLIPSE: {
            // Pixels inward from the edge: exact for a circle, and close for other ellipses.
            let slope = length(in.point / (half_size * half_size));
            let within = select((1.0 - reach) * reach / slope, min(half_size.x, half_size.y), slope == 0.0);
            let hole = select(saturate(within + 0.5 - width), 0.0, width == 0.0);
            return in.tint * (saturate(within + 0.5) - hole);
        }
        case TRIANGLE: {
            return in.tint;
        }
        case LIGHT: {
            let bright = saturate(1.0 - reach * reach);
            return in.tint * (bright * bright);
        }
        default: {
            let color = picture_color(in.kind_and_entry.y, in.point);
            // Tiled tints a translucent pixel as if it lay on white.
            let on_white = vec4f((color.rgb + 1.0 - color.a) * color.a, color.a);
            return select(color, on_white, in.kind_and_entry.x == TILE) * in.tint;
        }
    }
}
