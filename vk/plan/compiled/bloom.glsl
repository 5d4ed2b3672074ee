#version 300 es
precision highp float;
precision highp int;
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
const uint FLAG_SCREEN = 16u;
const uint KIND_RECTANGLE = 4u;
const uint KIND_ELLIPSE = 5u;
const uint FLAG_HARD_EDGES = 8u;
const uint KIND_LIGHT = 7u;
const uint FLAG_SMOOTH = 4u;
const uint FLAG_EXPORTED = 1u;
const uint FLAG_ON_WHITE = 2u;
const uint KIND_TILE = 1u;
const uint KIND_GLYPH = 2u;
const uint KIND_SLICE = 3u;
const uint KIND_TRIANGLE = 6u;
float threshold = 0.6;
float strength = 1.0;
float radius = 10.0;
GeneralVaryings material_input_1 = GeneralVaryings(vec4(0.0), vec4(0.0), uvec4(0u), vec4(0.0), vec3(0.0));
layout(std140) uniform DrawUniforms_block_0Fragment { DrawUniforms _group_0_binding_7_fs; };
uniform highp sampler2DArray slot1;
uniform highp usampler2DArray slot5;
uniform highp sampler2DArray slot0;
PictureEntry material_entry = PictureEntry(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec4(0.0), 0u, 0u, false);
uvec4 material_header = uvec4(0u);
uniform highp usampler2DArray slot3;
uniform highp usampler2DArray slot6;
smooth in vec4 _vs2fs_location0;
flat in uvec4 _vs2fs_location1;
flat in vec4 _vs2fs_location2;
flat in vec3 _vs2fs_location3;
layout(location = 0) out vec4 _fs2p_location0;
bool has_flag(uint flag) {
uint _e3 = _group_0_binding_7_fs.flags;
return ((_e3 & flag) != 0u);
}
float shape_coverage(uint kind, vec2 point, vec3 shape) {
bool local = false;
vec2 half_size = shape.xy;
float width = shape.z;
float reach = length((point / half_size));
if ((kind == KIND_RECTANGLE)) {
vec2 within = (half_size - abs(point));
if (!((width == 0.0))) {
local = (min(within.x, within.y) < max(width, 1.0));
} else {
local = true;
}
bool _e23 = local;
return float(_e23);
} else {
if ((kind == KIND_ELLIPSE)) {
float slope = length((point / (half_size * half_size)));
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
ivec2 table_texel(uint index) {
return ivec2(uvec2((index & 1023u), (index >> 10u)));
}
vec4 load_texel(PictureEntry entry, vec2 point_1) {
vec2 texel = vec2(0.0);
uint page = 0u;
vec2 size_1 = max(entry.source.zw, vec2(1.0));
vec2 middle = (floor(point_1) + vec2(0.5));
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
vec4 filter_texels(PictureEntry entry_1, vec2 point_2) {
vec4 sum = vec4(0.0);
int tap = 0;
bool _e3 = has_flag(FLAG_SMOOTH);
vec2 first = (point_2 - vec2((_e3 ? 0.5 : 0.0)));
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
vec4 unpremultiply_color(vec4 color) {
return vec4((color.xyz / vec3(max(color.w, 0.0009765625))), color.w);
}
vec4 sample_untinted(vec2 uv) {
vec4 color_1 = vec4(0.0);
bool local_1 = false;
bool local_2 = false;
uint kind_1 = material_input_1.numbers.x;
bool _e7 = has_flag(FLAG_SCREEN);
if (_e7) {
vec4 _e12 = textureLod(slot1, vec3(uv, 0), 0.0);
color_1 = _e12;
} else {
if ((kind_1 >= KIND_RECTANGLE)) {
vec3 _e22 = material_input_1.shape;
vec3 _e27 = material_input_1.shape;
float _e28 = shape_coverage(kind_1, (((uv - vec2(0.5)) * 2.0) * _e22.xy), _e27);
color_1 = vec4(_e28);
} else {
PictureEntry _e31 = material_entry;
vec4 _e34 = material_entry.source;
vec4 _e37 = filter_texels(_e31, (uv * _e34.zw));
color_1 = _e37;
}
}
uint _e40 = material_header.w;
if ((_e40 != 0u)) {
local_1 = any(notEqual(uv, clamp(uv, vec2(0.0), vec2(1.0))));
} else {
local_1 = false;
}
bool _e49 = local_1;
if (_e49) {
bool _e54 = material_entry.repeats;
local_2 = !(_e54);
} else {
local_2 = false;
}
bool is_beyond = local_2;
vec4 _e58 = color_1;
vec4 _e59 = unpremultiply_color(_e58);
return (is_beyond ? vec4(0.0) : _e59);
}
vec4 sample_(vec2 uv_1) {
vec4 _e1 = sample_untinted(uv_1);
vec4 _e4 = material_input_1.tint;
return (_e1 * vec4(_e4.xyz, 1.0));
}
vec4 shade(Pixel pixel) {
vec4 sum_1 = vec4(0.0);
float tap_1 = 0.5;
float _e2 = radius;
vec2 reach_1 = ((_e2 / 320.0) * vec2(1.0, (pixel.size.x / pixel.size.y)));
bool loop_init_1 = true;
while(true) {
if (!loop_init_1) {
float _e68 = tap_1;
tap_1 = (_e68 + 1.0);
}
loop_init_1 = false;
float _e17 = tap_1;
if ((_e17 < 64.0)) {
} else {
break;
}
{
float _e20 = tap_1;
float away = sqrt((_e20 / 64.0));
float _e25 = tap_1;
float _e29 = tap_1;
vec4 _e37 = sample_((pixel.uv + ((vec2(cos((_e25 * 2.3999631)), sin((_e29 * 2.3999631))) * away) * reach_1)));
float _e44 = threshold;
float _e47 = threshold;
float excess = clamp(((max(_e37.x, max(_e37.y, _e37.z)) - _e44) / max((1.0 - _e47), 0.001)), 0.0, 1.0);
vec4 _e54 = sum_1;
sum_1 = (_e54 + (vec4((_e37.xyz * (_e37.w * excess)), 1.0) * ((1.0 - away) * (1.0 - away))));
}
}
vec4 _e71 = sum_1;
float _e74 = sum_1.w;
float _e78 = strength;
return vec4(((_e71.xyz / vec3(_e74)) * _e78), 1.0);
}
uvec4 load_material(uint index_1) {
ivec2 _e2 = table_texel(index_1);
uvec4 _e5 = texelFetch(slot6, ivec3(_e2, 0), 0);
return _e5;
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
vec4 unpack_color(uint bits) {
return (vec4(ivec4(((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)))) / vec4(255.0));
}
vec4 premultiply_color(vec4 color_2, bool adds) {
return vec4((color_2.xyz * color_2.w), (adds ? 0.0 : color_2.w));
}
vec4 for_blending(vec4 color_3) {
bool _e6 = has_flag(FLAG_ON_WHITE);
return vec4((color_3.xyz + vec3((_e6 ? (1.0 - color_3.w) : 0.0))), color_3.w);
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
vec4 color_4 = clamp(shaded, vec4(0.0), vec4(1.0));
uint _e4 = material_header.z;
vec4 _e5 = unpack_color(_e4);
float _e14 = material_input_1.tint.w;
vec4 flashed = vec4(mix(color_4.xyz, _e5.xyz, _e5.w), (color_4.w * _e14));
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
threshold = uintBitsToFloat(_e6.x);
}
bool _e10 = is_parameter_given(1u);
if (_e10) {
uvec4 _e13 = load_parameter(1u);
strength = uintBitsToFloat(_e13.x);
}
bool _e17 = is_parameter_given(2u);
if (_e17) {
uvec4 _e20 = load_parameter(2u);
radius = uintBitsToFloat(_e20.x);
}
vec4 _e23 = shade(_e1);
vec4 _e24 = end_material(_e23);
_fs2p_location0 = _e24;
return;
}
