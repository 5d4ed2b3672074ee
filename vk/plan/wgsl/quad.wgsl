// The vertex shaders, and the fragment shaders for all that has no material. It follows common.wgsl.

// Every instance is 48 bytes, of which `Instance` or `Strip` makes sense, or twelve indices.
struct Attributes {
    @builtin(vertex_index) vertex: u32,
    @location(0) a: vec4u,
    @location(1) b: vec4u,
    @location(2) c: vec4u,
}

// `Instance` in miniflow-frame, at this moment of the tick.
struct Instance {
    path: vec4f,
    scale: vec2f,
    tint: vec4f,
    source: u32,
    origin: u32,
    rotation: u32,
    flags: u32,
}

// `Strip` in tiles.rs.
struct Strip {
    // The first cell's corner, then the step to the next.
    line: vec4f,
    // The first cell's index, the step to the next, and how many there are.
    cells: vec3i,
    tint: vec4f,
    material: u32,
}

// All that a picture in one piece needs. Page and tint are the same at each corner, but are not
// marked flat: only then does the software driver fill a quad as one rectangle.
struct Plain {
    @builtin(position) position: vec4f,
    // Where it is on its page, and the middle of the page's number.
    @location(0) place: vec3f,
    @location(1) tint: vec4f,
}

// One corner of a quad: where it is on the target, and in the picture as a share of its size.
struct Corner {
    pixel: vec2f,
    share: vec2f,
}

const BLEND = 7u << 3u;
const BLEND_ADD = 1u << 3u;
const FLIP_X = 1u << 6u;
const FLIP_Y = 1u << 7u;

// Texels by which a picture's edges are pulled in, so that rounding never shows its neighbour.
const INSET = 1.0 / 512.0;
// Pixels added before rounding what moves: far more than float error, so a tie always falls one way.
const MOVING_BIAS = 1.0 / 32.0;
// Texels taken off so that a pixel between two of them shows the first, as in Tiled.
const TEXEL_BIAS = 1.0 / 2048.0;
// Pixels added to what is not rounded, so that its edges too round up from a half. Also in uniforms.rs.
const EDGE_BIAS = 1.0 / 256.0;

fn read_instance(in: Attributes) -> Instance {
    let growth = bitcast<vec2f>(vec2u(in.c.z << 16u, in.c.z & 0xffff0000u));
    let scale = bitcast<vec2f>(in.b.xy) + growth * uniforms.phase;
    let spun = i32(f32(bitcast<i32>(in.c.y) >> 16u) * uniforms.phase);
    let rotation = (in.c.y + bitcast<u32>(spun)) & 0xffffu;
    return Instance(bitcast<vec4f>(in.a), scale, unpack_color(in.b.z), in.b.w, in.c.x, rotation, in.c.w);
}

fn read_strip(in: Attributes) -> Strip {
    return Strip(bitcast<vec4f>(in.a), bitcast<vec3i>(in.b.xyz), unpack_color(in.b.w), in.c.x);
}

fn unit_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

fn kind_of(instance: Instance) -> u32 {
    return instance.flags & 7u;
}

fn adds(instance: Instance) -> bool {
    return (instance.flags & BLEND) == BLEND_ADD;
}

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4f(pixel * uniforms.clip_scale + uniforms.clip_offset, 0.0, 1.0);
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
    let steps = instance.rotation;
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
    let both = bitcast<vec2i>(vec2u(instance.origin << 16u, instance.origin));
    return vec2f(both >> vec2u(16u)) / 4096.0;
}

fn in_box(entry: PictureEntry, unit: vec2f) -> vec2f {
    return entry.origin + entry.x_axis * unit.x + entry.y_axis * unit.y;
}

fn is_upright(entry: PictureEntry) -> bool {
    return entry.x_axis.x * entry.x_axis.y == 0.0;
}

fn sprite_corner(instance: Instance, entry: PictureEntry, unit: vec2f) -> Corner {
    let flips = (vec2u(instance.flags) & vec2u(FLIP_X, FLIP_Y)) != vec2u();
    let point = in_box(entry, unit);
    let local = select(point, entry.full_size - point, flips);
    let offset = rotate(instance, (local - relative_origin(instance) * entry.full_size) * instance.scale);
    let unscaled = all(instance.scale == vec2f(1.0)) || entry.repeats;
    let whole = unscaled && (instance.rotation & 0x3fffu) == 0u && is_upright(entry);
    return Corner(project(instance.path, offset, whole), unit);
}

fn slice_corner(instance: Instance, entry: PictureEntry, unit: vec2f) -> Corner {
    let part = instance.origin >> 16u;
    // Which of the four lines across and down this corner is on.
    let line = vec2f(f32(part % 3u), f32(part / 3u)) + unit;
    let size = max(entry.source.zw, vec2f(1.0));
    let border = min(vec2f(f32(instance.origin & 0xffffu)), floor((size - 1.0) * 0.5));
    let drawn = min(border, instance.scale * 0.5);
    let far = line > vec2f(1.5);
    let offset = select(line * drawn, instance.scale - (3.0 - line) * drawn, far);
    let texel = select(line * border, size - (3.0 - line) * border, far);
    // A picture whose image is not there yet has no texels, and covers nothing.
    return Corner(project(instance.path, offset * sign(entry.source.zw), true), texel / size);
}

// Some GPUs place corners only to a sixteenth of a pixel, which would lose the bias and shift curves.
// So an upright shape's are put on that grid here, where they cover the same pixels.
fn shape_corner(instance: Instance, entry: PictureEntry, unit: vec2f) -> Corner {
    let exact = sprite_corner(instance, entry, unit).pixel;
    let snapped = ceil((exact - 0.5 * EDGE_BIAS) * 16.0) / 16.0;
    // Above the blend mode are the flips and the material.
    let is_upright = (instance.rotation & 0x3fffu) == 0u && instance.flags < FLIP_X;
    if kind_of(instance) == KIND_RECTANGLE && instance.source == 0u {
        return Corner(select(exact, snapped, is_upright), unit);
    }
    let size = instance.scale * uniforms.scale;
    let snaps = is_upright && instance.rotation == 0u && all(size > vec2f());
    return Corner(select(exact, snapped, snaps), select(unit, unit + (snapped - exact) / size, snaps));
}

fn any_corner(instance: Instance, entry: PictureEntry, unit: vec2f) -> Corner {
    switch kind_of(instance) {
        case KIND_GLYPH: {
            // Its entry is in pixels, and they must meet the target's one to one.
            let offset = rotate(instance, in_box(entry, unit) * instance.scale);
            return Corner(project(instance.path, vec2f(), true) + offset, unit);
        }
        case KIND_SLICE: {
            return slice_corner(instance, entry, unit);
        }
        case KIND_TRIANGLE: {
            let third = bitcast<vec2f>(vec2u(instance.source, instance.origin));
            let offset = select(instance.scale * unit.x, third, unit.y > 0.0);
            return Corner(project(instance.path, rotate(instance, offset), false), unit);
        }
        case KIND_RECTANGLE, KIND_ELLIPSE: {
            return shape_corner(instance, entry, unit);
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

fn exported_corner(instance: Instance, entry: PictureEntry, unit: vec2f) -> Corner {
    let offset = (in_box(entry, unit) - relative_origin(instance) * entry.full_size) * instance.scale;
    let x = rotate(instance, entry.x_axis * instance.scale) * uniforms.scale;
    let y = rotate(instance, entry.y_axis * instance.scale) * uniforms.scale;
    return tiled_corner((instance.path.xy + rotate(instance, offset)) * uniforms.scale, x, y, unit);
}

// A tile that is tinted is told apart, for Tiled has its own way of tinting.
fn tile_kind(tint: vec4f) -> u32 {
    return select(KIND_TILE, 0u, all(tint.rgb == vec3f(1.0)));
}

fn plain(entry: PictureEntry, corner: Corner, unit: vec2f, tint: vec4f) -> Plain {
    let texel = entry.source.zw * corner.share + INSET - 2.0 * INSET * unit;
    let uv = (entry.source.xy + texel) / uniforms.page_size;
    return Plain(to_clip(corner.pixel), vec3f(uv, f32(entry.page) + 0.5), tint);
}

// Picture n has entry n + 1. The first entry is one white texel, which all shapes take.
fn entry_number(instance: Instance) -> u32 {
    return select(instance.source + 1u, 0u, kind_of(instance) >= KIND_RECTANGLE);
}

fn plain_sprite(in: Attributes) -> Plain {
    let instance = read_instance(in);
    let entry = load_entry(instance.source + 1u);
    let unit = unit_corner(in.vertex);
    return plain(entry, sprite_corner(instance, entry, unit), unit, premultiply_color(instance.tint, adds(instance)));
}

@vertex
fn sprite_vertex(in: Attributes) -> Plain {
    return plain_sprite(in);
}

fn load_item(index: u32) -> vec4u {
    return textureLoad(item_table, table_texel(index), 0, 0);
}

fn one_of_four(four: vec4u, place: u32) -> u32 {
    return select(select(four.x, four.y, (place & 1u) != 0u), select(four.z, four.w, (place & 1u) != 0u), (place & 2u) != 0u);
}

// Twelve plain sprites, by their indices among the entities. `NO_ENTITY` in batcher.rs has no area.
@vertex
fn entity_vertex(in: Attributes) -> Plain {
    let quad = in.vertex >> 2u;
    let index = one_of_four(select(select(in.a, in.b, quad >= 4u), in.c, quad >= 8u), quad);
    let is_padding = index == 0xffffffffu;
    let first = 3u * select(index, in.a.x, is_padding);
    return plain_sprite(Attributes(select(in.vertex, 0u, is_padding), load_item(first), load_item(first + 1u), load_item(first + 2u)));
}

@vertex
fn mixed_vertex(in: Attributes) -> Plain {
    let instance = read_instance(in);
    let entry = load_entry(entry_number(instance));
    let unit = unit_corner(in.vertex);
    return plain(entry, any_corner(instance, entry, unit), unit, premultiply_color(instance.tint, adds(instance)));
}

// A material's margin, as a share of the quad. The parts of panels and polygons get none.
fn margin_share(instance: Instance, entry: PictureEntry) -> vec2f {
    let kind = kind_of(instance);
    let material = instance.flags >> 8u;
    if material == 0u || kind == KIND_SLICE || kind == KIND_TRIANGLE {
        return vec2f();
    }
    let picture = entry.source.zw / select(1.0, uniforms.scale, kind == KIND_GLYPH);
    let size = select(picture, abs(instance.scale), kind >= KIND_RECTANGLE);
    return bitcast<f32>(load_material(material).w) / max(size, vec2f(TEXEL_BIAS));
}

@vertex
fn general_vertex(in: Attributes) -> GeneralVaryings {
    let instance = read_instance(in);
    let number = entry_number(instance);
    let entry = load_entry(number);
    let unit = unit_corner(in.vertex) + (2.0 * unit_corner(in.vertex) - 1.0) * margin_share(instance, entry);
    var corner = any_corner(instance, entry, unit);
    var kind = kind_of(instance);
    if kind == KIND_TILE {
        kind = tile_kind(instance.tint);
        if has_flag(FLAG_EXPORTED) {
            corner = exported_corner(instance, entry, unit);
        }
    }
    let size = abs(instance.scale) * uniforms.scale;
    let repeats = select(vec2f(1.0), instance.scale, entry.repeats);
    let point = select(entry.source.zw * corner.share * repeats - TEXEL_BIAS, (corner.share - 0.5) * size, kind >= KIND_RECTANGLE);
    let shape = vec3f(size * 0.5, bitcast<f32>(instance.source) * uniforms.scale);
    let numbers = vec4u(kind, number, instance.flags >> 8u, u32(adds(instance)));
    return GeneralVaryings(to_clip(corner.pixel), vec4f(point, corner.pixel), numbers, instance.tint, shape);
}

// Empty cells, and those past the strip's end, hold an entry of no size. A texel holds four cells.
fn cell_entry_number(strip: Strip, vertex: u32) -> u32 {
    let along = i32(vertex >> 2u);
    let index = u32(select(0, strip.cells.x + along * strip.cells.y, along < strip.cells.z));
    return one_of_four(load_item(index >> 2u), index) + 1u;
}

// Neighbours compute the corner that they share from equal numbers, so there is never a seam.
fn cell_corner(strip: Strip, entry: PictureEntry, vertex: u32) -> vec2f {
    let point = strip.line.xy + strip.line.zw * f32(vertex >> 2u) + in_box(entry, unit_corner(vertex));
    return point * uniforms.scale + uniforms.layer_offset;
}

@vertex
fn tile_vertex(in: Attributes) -> Plain {
    let strip = read_strip(in);
    let entry = load_entry(cell_entry_number(strip, in.vertex));
    let exact = cell_corner(strip, entry, in.vertex);
    let corner = Corner(select(exact, floor(exact + 0.5), is_upright(entry)) + uniforms.scroll, unit_corner(in.vertex));
    return plain(entry, corner, corner.share, premultiply_color(strip.tint, false));
}

@vertex
fn general_tile_vertex(in: Attributes) -> GeneralVaryings {
    let strip = read_strip(in);
    let number = cell_entry_number(strip, in.vertex);
    let entry = load_entry(number);
    let exact = cell_corner(strip, entry, in.vertex);
    let corner = tiled_corner(exact, entry.x_axis * uniforms.scale, entry.y_axis * uniforms.scale, unit_corner(in.vertex));
    let point = entry.source.zw * corner.share - TEXEL_BIAS;
    let numbers = vec4u(tile_kind(strip.tint), number, strip.material, 0u);
    return GeneralVaryings(to_clip(corner.pixel), vec4f(point, corner.pixel), numbers, strip.tint, vec3f());
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4f {
    return textureSampleLevel(atlas_texture, atlas_sampler, in.place.xy, i32(in.place.z), 0.0) * in.tint;
}

@fragment
fn general_fragment(in: GeneralVaryings) -> @location(0) vec4f {
    let kind = in.numbers.x;
    var color: vec4f;
    if kind >= KIND_RECTANGLE {
        color = vec4f(shape_coverage(kind, in.point.xy, in.shape));
    } else {
        color = load_texel(load_entry(in.numbers.y), in.point.xy);
        // Tiled tints a translucent pixel as if it lay on white.
        color = select(color, vec4f((color.rgb + 1.0 - color.a) * color.a, color.a), kind == KIND_TILE);
    }
    return for_blending(color * premultiply_color(in.tint, in.numbers.w != 0u));
}
