#version 300 es
precision highp float;
precision highp int;
struct Picture {
uint entry;
};
struct PictureEntry {
vec2 origin;
vec2 x_axis;
vec2 y_axis;
vec2 full_size;
vec4 source;
uint page;
uint columns;
bool repeats;
};
struct DrawUniforms {
vec2 camera_from;
vec2 camera_to;
vec2 center;
vec2 scroll;
vec2 layer_offset;
vec2 area_size;
vec2 clip_scale;
vec2 clip_offset;
float scale;
float share;
float phase;
float page_size;
float time;
float scene_time;
uint flags;
uint padding;
};
struct Pixel {
vec2 uv;
vec2 size;
vec2 position;
vec4 tint;
float time;
float scene_time;
};
struct GeneralVaryings {
vec4 position;
vec4 point;
uvec4 numbers;
vec4 tint;
vec3 shape;
};
const uint FLAG_SMOOTH = 4u;
const uint FLAG_SCREEN = 16u;
const uint KIND_RECTANGLE = 4u;
const uint KIND_ELLIPSE = 5u;
const uint FLAG_HARD_EDGES = 8u;
const uint KIND_LIGHT = 7u;
const uint FLAG_EXPORTED = 1u;
const uint FLAG_ON_WHITE = 2u;
const uint KIND_TILE = 1u;
const uint KIND_GLYPH = 2u;
const uint KIND_SLICE = 3u;
const uint KIND_TRIANGLE = 6u;
vec4 outline = vec4(0.0);
float outline_width = 1.0;
Picture palette = Picture(0u);
float palette_row = 1.0;
float dissolve = 0.0;
uniform highp usampler2DArray slot3;
layout(std140) uniform DrawUniforms_block_0Fragment { DrawUniforms _group_0_binding_7_fs; };
uniform highp usampler2DArray slot5;
uniform highp sampler2DArray slot0;
GeneralVaryings material_input_1 = GeneralVaryings(vec4(0.0), vec4(0.0), uvec4(0u), vec4(0.0), vec3(0.0));
uniform highp sampler2DArray slot1;
PictureEntry material_entry = PictureEntry(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec4(0.0), 0u, 0u, false);
uvec4 material_header = uvec4(0u);
uniform highp usampler2DArray slot6;
smooth in vec4 _vs2fs_location0;
flat in uvec4 _vs2fs_location1;
flat in vec4 _vs2fs_location2;
flat in vec3 _vs2fs_location3;
layout(location = 0) out vec4 _fs2p_location0;
ivec2 table_texel(uint index) {
return ivec2(uvec2((index & 1023u), (index >> 10u)));
}
PictureEntry load_entry(uint number) {
ivec2 _e3 = table_texel((number * 4u));
uvec4 _e7 = texelFetch(slot3, ivec3(_e3, 0), 0);
vec4 a = uintBitsToFloat(_e7);
uvec4 _e16 = texelFetch(slot3, ivec3((_e3 + ivec2(1, 0)), 0), 0);
vec4 b = uintBitsToFloat(_e16);
uvec4 c = texelFetch(slot3, ivec3((_e3 + ivec2(2, 0)), 0), 0);
vec4 source = vec4(ivec4(uvec4((c.x & 65535u), (c.x >> 16u), (c.y & 131071u), (c.z & 131071u))));
return PictureEntry(a.xy, a.zw, b.xy, b.zw, source, c.w, (c.y >> 17u), ((c.z >> 17u) != 0u));
}
vec2 picture_size(Picture picture) {
PictureEntry _e2 = load_entry(picture.entry);
return ((picture.entry == 0u) ? vec2(0.0) : _e2.source.zw);
}
vec4 unpremultiply_color(vec4 color) {
return vec4((color.xyz / vec3(max(color.w, 0.0009765625))), color.w);
}
bool has_flag(uint flag) {
uint _e3 = _group_0_binding_7_fs.flags;
return ((_e3 & flag) != 0u);
}
vec4 load_texel(PictureEntry entry, vec2 point) {
vec2 texel = vec2(0.0);
uint page = 0u;
vec2 size_1 = max(entry.source.zw, vec2(1.0));
vec2 middle = (floor(point) + vec2(0.5));
vec2 wrapped = (middle - (floor((middle / size_1)) * size_1));
texel = (entry.source.xy + (entry.repeats ? wrapped : clamp(middle, vec2(0.5), (size_1 - vec2(0.5)))));
page = entry.page;
if ((entry.columns != 0u)) {
vec2 _e32 = texel;
float _e35 = _group_0_binding_7_fs.page_size;
vec2 place_2 = floor((_e32 / vec2(_e35)));
uint _e39 = page;
uint index_2 = ((_e39 + (uint(place_2.y) * entry.columns)) + uint(place_2.x));
ivec2 _e49 = table_texel(index_2);
uvec4 piece = texelFetch(slot5, ivec3(_e49, 0), 0);
vec2 _e53 = texel;
float _e58 = _group_0_binding_7_fs.page_size;
texel = (_e53 + (vec2(piece.xy) - (place_2 * _e58)));
page = piece.z;
}
vec2 _e65 = texel;
float _e68 = _group_0_binding_7_fs.page_size;
uint _e71 = page;
vec4 _e73 = textureLod(slot0, vec3((_e65 / vec2(_e68)), _e71), 0.0);
return _e73;
}
vec4 filter_texels(PictureEntry entry_1, vec2 point_1) {
vec4 sum = vec4(0.0);
int tap = 0;
bool _e3 = has_flag(FLAG_SMOOTH);
vec2 first = (point_1 - vec2((_e3 ? 0.5 : 0.0)));
vec2 between = (_e3 ? fract(first) : vec2(0.0));
bool loop_init = true;
while(true) {
if (!loop_init) {
int _e43 = tap;
tap = (_e43 + 1);
}
loop_init = false;
int _e16 = tap;
if ((_e16 < (_e3 ? 4 : 1))) {
} else {
break;
}
{
int _e21 = tap;
int _e25 = tap;
vec2 corner = vec2(float((_e21 & 1)), float((_e25 >> 1u)));
vec2 weight = mix((vec2(1.0) - between), between, corner);
vec4 _e34 = sum;
vec4 _e36 = load_texel(entry_1, (first + corner));
sum = (_e34 + (_e36 * (weight.x * weight.y)));
}
}
vec4 _e45 = sum;
return _e45;
}
vec4 sample_picture(Picture picture_1, vec2 uv) {
PictureEntry entry_2 = PictureEntry(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec4(0.0), 0u, 0u, false);
PictureEntry _e3 = load_entry(picture_1.entry);
entry_2 = _e3;
entry_2.repeats = true;
PictureEntry _e7 = entry_2;
vec4 _e9 = entry_2.source;
vec4 _e12 = filter_texels(_e7, (uv * _e9.zw));
vec4 _e13 = unpremultiply_color(_e12);
float _e17 = entry_2.source.z;
return ((_e17 == 0.0) ? vec4(0.0) : _e13);
}
vec4 swap(vec4 color_1) {
float column = 0.5;
bool local = false;
Picture _e2 = palette;
vec2 _e3 = picture_size(_e2);
float _e5 = palette_row;
float row = (clamp(floor(_e5), 0.0, (_e3.y - 1.0)) + 0.5);
bool loop_init_1 = true;
while(true) {
if (!loop_init_1) {
float _e57 = column;
column = (_e57 + 1.0);
}
loop_init_1 = false;
float _e16 = column;
if ((_e16 < min(_e3.x, 256.0))) {
} else {
break;
}
{
Picture _e22 = palette;
float _e23 = column;
vec4 _e27 = sample_picture(_e22, (vec2(_e23, 0.5) / _e3));
if ((_e27.w > 0.0)) {
local = all(lessThan((abs((_e27.xyz - color_1.xyz)) * color_1.w), vec3(0.002352941)));
} else {
local = false;
}
bool _e44 = local;
if (_e44) {
Picture _e46 = palette;
float _e47 = column;
vec4 _e50 = sample_picture(_e46, (vec2(_e47, row) / _e3));
return (_e50 * vec4(1.0, 1.0, 1.0, color_1.w));
}
}
}
return color_1;
}
float shape_coverage(uint kind, vec2 point_2, vec3 shape) {
bool local_1 = false;
vec2 half_size = shape.xy;
float width = shape.z;
float reach = length((point_2 / half_size));
if ((kind == KIND_RECTANGLE)) {
vec2 within = (half_size - abs(point_2));
if (!((width == 0.0))) {
local_1 = (min(within.x, within.y) < max(width, 1.0));
} else {
local_1 = true;
}
bool _e23 = local_1;
return float(_e23);
} else {
if ((kind == KIND_ELLIPSE)) {
float slope = length((point_2 / (half_size * half_size)));
float within_1 = ((slope == 0.0) ? min(half_size.x, half_size.y) : (((1.0 - reach) * reach) / slope));
float hole = ((width == 0.0) ? 0.0 : clamp(((within_1 + 0.5) - width), 0.0, 1.0));
float covered = (clamp((within_1 + 0.5), 0.0, 1.0) - hole);
bool _e55 = has_flag(FLAG_HARD_EDGES);
return (_e55 ? step(0.5, covered) : covered);
} else {
if ((kind == KIND_LIGHT)) {
float bright = clamp((1.0 - (reach * reach)), 0.0, 1.0);
return (bright * bright);
}
}
}
return 1.0;
}
vec4 sample_untinted(vec2 uv_1) {
vec4 color_2 = vec4(0.0);
bool local_2 = false;
bool local_3 = false;
uint kind_1 = material_input_1.numbers.x;
bool _e7 = has_flag(FLAG_SCREEN);
if (_e7) {
vec4 _e12 = textureLod(slot1, vec3(uv_1, 0), 0.0);
color_2 = _e12;
} else {
if ((kind_1 >= KIND_RECTANGLE)) {
vec3 _e22 = material_input_1.shape;
vec3 _e27 = material_input_1.shape;
float _e28 = shape_coverage(kind_1, (((uv_1 - vec2(0.5)) * 2.0) * _e22.xy), _e27);
color_2 = vec4(_e28);
} else {
PictureEntry _e31 = material_entry;
vec4 _e34 = material_entry.source;
vec4 _e37 = filter_texels(_e31, (uv_1 * _e34.zw));
color_2 = _e37;
}
}
uint _e40 = material_header.w;
if ((_e40 != 0u)) {
local_2 = any(notEqual(uv_1, clamp(uv_1, vec2(0.0), vec2(1.0))));
} else {
local_2 = false;
}
bool _e49 = local_2;
if (_e49) {
bool _e54 = material_entry.repeats;
local_3 = !(_e54);
} else {
local_3 = false;
}
bool is_beyond = local_3;
vec4 _e58 = color_2;
vec4 _e59 = unpremultiply_color(_e58);
return (is_beyond ? vec4(0.0) : _e59);
}
float opacity_nearby(Pixel pixel) {
float opacity = 0.0;
float ring = 1.0;
float direction = 0.0;
float _e2 = outline_width;
float rings = min(ceil(_e2), 4.0);
bool loop_init_2 = true;
while(true) {
if (!loop_init_2) {
float _e44 = ring;
ring = (_e44 + 1.0);
}
loop_init_2 = false;
float _e10 = ring;
if ((_e10 <= rings)) {
} else {
break;
}
{
float _e12 = ring;
float directions = (_e12 * 4.0);
direction = 0.0;
bool loop_init_3 = true;
while(true) {
if (!loop_init_3) {
float _e41 = direction;
direction = (_e41 + 1.0);
}
loop_init_3 = false;
float _e17 = direction;
if ((_e17 < directions)) {
} else {
break;
}
{
float _e19 = direction;
float angle = ((_e19 / directions) * 6.2831855);
float _e26 = ring;
float _e30 = outline_width;
vec2 offset = (roundEven((vec2(cos(angle), sin(angle)) * _e26)) * (_e30 / rings));
float _e33 = opacity;
vec4 _e38 = sample_untinted((pixel.uv + (offset / pixel.size)));
opacity = max(_e33, _e38.w);
}
}
}
}
float _e47 = opacity;
return clamp(((2.0 * _e47) - 1.0), 0.0, 1.0);
}
float random_at(vec2 point_3) {
uint bits = 0u;
uvec2 cell = uvec2(ivec2(floor(point_3)));
bits = (((cell.x * 2654435769u) + (cell.y * 2135587861u)) + 1u);
uint _e14 = bits;
uint _e15 = bits;
bits = ((_e14 ^ (_e15 >> 15u)) * 2654435769u);
uint _e21 = bits;
uint _e22 = bits;
bits = ((_e21 ^ (_e22 >> 13u)) * 2654435769u);
uint _e28 = bits;
return (float((_e28 >> 8u)) / 16777216.0);
}
vec4 shade(Pixel pixel_1) {
vec4 color_3 = vec4(0.0);
bool local_4 = false;
vec4 _e2 = sample_untinted(pixel_1.uv);
vec4 _e3 = swap(_e2);
color_3 = (_e3 * vec4(pixel_1.tint.xyz, 1.0));
float _e12 = outline.w;
if ((_e12 > 0.0)) {
float _e18 = color_3.w;
local_4 = (_e18 < 1.0);
} else {
local_4 = false;
}
bool _e22 = local_4;
if (_e22) {
float _e23 = opacity_nearby(pixel_1);
float _e26 = outline.w;
float _e29 = color_3.w;
float behind = ((_e23 * _e26) * (1.0 - _e29));
vec4 _e33 = color_3;
float _e36 = color_3.w;
vec4 _e39 = outline;
float _e44 = color_3.w;
vec4 _e47 = unpremultiply_color(vec4(((_e33.xyz * _e36) + (_e39.xyz * behind)), (_e44 + behind)));
color_3 = _e47;
}
vec4 _e48 = color_3;
float _e53 = random_at((pixel_1.uv * pixel_1.size));
float _e55 = dissolve;
return ((_e53 < _e55) ? vec4(0.0) : _e48);
}
uvec4 load_material(uint index_1) {
ivec2 _e2 = table_texel(index_1);
uvec4 _e5 = texelFetch(slot6, ivec3(_e2, 0), 0);
return _e5;
}
vec4 unpack_color(uint bits_1) {
return (vec4(ivec4(((uvec4(bits_1) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)))) / vec4(255.0));
}
vec4 premultiply_color(vec4 color_4, bool adds) {
return vec4((color_4.xyz * color_4.w), (adds ? 0.0 : color_4.w));
}
vec4 for_blending(vec4 color_5) {
bool _e6 = has_flag(FLAG_ON_WHITE);
return vec4((color_5.xyz + vec3((_e6 ? (1.0 - color_5.w) : 0.0))), color_5.w);
}
Pixel begin_material(GeneralVaryings in_) {
vec2 size = vec2(0.0);
vec2 uv_2 = vec2(0.0);
material_input_1 = in_;
PictureEntry _e5 = load_entry(in_.numbers.y);
material_entry = _e5;
uvec4 _e9 = load_material(in_.numbers.z);
material_header = _e9;
vec4 _e12 = material_entry.source;
size = _e12.zw;
vec2 _e17 = size;
uv_2 = (in_.point.xy / max(_e17, vec2(1.0)));
if ((in_.numbers.x >= KIND_RECTANGLE)) {
float _e33 = _group_0_binding_7_fs.scale;
size = ((2.0 * in_.shape.xy) / vec2(_e33));
uv_2 = ((in_.point.xy / max((2.0 * in_.shape.xy), vec2(0.0009765625))) + vec2(0.5));
} else {
if ((in_.numbers.x == KIND_GLYPH)) {
vec2 _e53 = size;
float _e56 = _group_0_binding_7_fs.scale;
size = (_e53 / vec2(_e56));
}
}
vec2 _e63 = _group_0_binding_7_fs.scroll;
float _e67 = _group_0_binding_7_fs.scale;
vec2 position = ((in_.point.zw - _e63) / vec2(_e67));
vec2 _e70 = uv_2;
vec2 _e71 = size;
float _e75 = _group_0_binding_7_fs.time;
float _e78 = _group_0_binding_7_fs.scene_time;
return Pixel(_e70, _e71, position, in_.tint, _e75, _e78);
}
bool is_parameter_given(uint place) {
uint _e3 = material_header.y;
return (((_e3 >> place) & 1u) != 0u);
}
uvec4 load_parameter(uint place_1) {
uint _e4 = material_input_1.numbers.z;
uvec4 _e8 = load_material(((_e4 + 1u) + place_1));
return _e8;
}
vec4 end_material(vec4 shaded) {
vec4 color_6 = clamp(shaded, vec4(0.0), vec4(1.0));
uint _e4 = material_header.z;
vec4 _e5 = unpack_color(_e4);
float _e14 = material_input_1.tint.w;
vec4 flashed = vec4(mix(color_6.xyz, _e5.xyz, _e5.w), (color_6.w * _e14));
uint _e20 = material_input_1.numbers.w;
vec4 _e23 = premultiply_color(flashed, (_e20 != 0u));
vec4 _e24 = for_blending(_e23);
return _e24;
}
void main() {
GeneralVaryings material_input = GeneralVaryings(gl_FragCoord, _vs2fs_location0, _vs2fs_location1, _vs2fs_location2, _vs2fs_location3);
Pixel _e1 = begin_material(material_input);
bool _e3 = is_parameter_given(0u);
if (_e3) {
uvec4 _e6 = load_parameter(0u);
outline = uintBitsToFloat(_e6);
}
bool _e9 = is_parameter_given(1u);
if (_e9) {
uvec4 _e12 = load_parameter(1u);
outline_width = uintBitsToFloat(_e12.x);
}
bool _e16 = is_parameter_given(2u);
if (_e16) {
uvec4 _e19 = load_parameter(2u);
palette = Picture((_e19.x + 1u));
}
bool _e25 = is_parameter_given(3u);
if (_e25) {
uvec4 _e28 = load_parameter(3u);
palette_row = uintBitsToFloat(_e28.x);
}
bool _e32 = is_parameter_given(4u);
if (_e32) {
uvec4 _e35 = load_parameter(4u);
dissolve = uintBitsToFloat(_e35.x);
}
vec4 _e38 = shade(_e1);
vec4 _e39 = end_material(_e38);
_fs2p_location0 = _e39;
return;
}
