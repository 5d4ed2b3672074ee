#version 300 es
precision highp float;
precision highp int;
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
struct GeneralVaryings {
vec4 position;
vec4 point;
uvec4 numbers;
vec4 tint;
vec3 shape;
};
const uint BLEND = 56u;
const uint BLEND_ADD = 8u;
const uint FLIP_X = 64u;
const uint FLIP_Y = 128u;
const uint KIND_RECTANGLE = 4u;
const uint KIND_GLYPH = 2u;
const uint KIND_SLICE = 3u;
const uint KIND_TRIANGLE = 6u;
const uint KIND_ELLIPSE = 5u;
const uint KIND_TILE = 1u;
const uint FLAG_EXPORTED = 1u;
const uint FLAG_HARD_EDGES = 8u;
const uint KIND_LIGHT = 7u;
const uint FLAG_ON_WHITE = 2u;
const uint FLAG_SMOOTH = 4u;
const uint FLAG_SCREEN = 16u;
layout(std140) uniform DrawUniforms_block_0Fragment { DrawUniforms _group_0_binding_7_fs; };
uniform highp usampler2DArray slot3;
uniform highp sampler2DArray slot0;
uniform highp usampler2DArray slot5;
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
vec4 premultiply_color(vec4 color_1, bool adds) {
return vec4((color_1.xyz * color_1.w), (adds ? 0.0 : color_1.w));
}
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
vec4 load_texel(PictureEntry entry, vec2 point_1) {
vec2 texel = vec2(0.0);
uint page = 0u;
vec2 size = max(entry.source.zw, vec2(1.0));
vec2 middle = (floor(point_1) + vec2(0.5));
vec2 wrapped = (middle - (floor((middle / size)) * size));
texel = (entry.source.xy + (entry.repeats ? wrapped : clamp(middle, vec2(0.5), (size - vec2(0.5)))));
page = entry.page;
if ((entry.columns != 0u)) {
vec2 _e32 = texel;
float _e35 = _group_0_binding_7_fs.page_size;
vec2 place = floor((_e32 / vec2(_e35)));
uint _e39 = page;
uint index_1 = ((_e39 + (uint(place.y) * entry.columns)) + uint(place.x));
ivec2 _e49 = table_texel(index_1);
uvec4 piece = texelFetch(slot5, ivec3(_e49, 0), 0);
vec2 _e53 = texel;
float _e58 = _group_0_binding_7_fs.page_size;
texel = (_e53 + (vec2(piece.xy) - (place * _e58)));
page = piece.z;
}
vec2 _e65 = texel;
float _e68 = _group_0_binding_7_fs.page_size;
uint _e71 = page;
vec4 _e73 = textureLod(slot0, vec3((_e65 / vec2(_e68)), _e71), 0.0);
return _e73;
}
vec4 for_blending(vec4 color_2) {
bool _e6 = has_flag(FLAG_ON_WHITE);
return vec4((color_2.xyz + vec3((_e6 ? (1.0 - color_2.w) : 0.0))), color_2.w);
}
void main() {
GeneralVaryings in_ = GeneralVaryings(gl_FragCoord, _vs2fs_location0, _vs2fs_location1, _vs2fs_location2, _vs2fs_location3);
vec4 color = vec4(0.0);
uint kind_1 = in_.numbers.x;
if ((kind_1 >= KIND_RECTANGLE)) {
float _e9 = shape_coverage(kind_1, in_.point.xy, in_.shape);
color = vec4(_e9);
} else {
PictureEntry _e13 = load_entry(in_.numbers.y);
vec4 _e16 = load_texel(_e13, in_.point.xy);
color = _e16;
vec4 _e17 = color;
vec4 _e18 = color;
float _e24 = color.w;
float _e28 = color.w;
float _e31 = color.w;
color = ((kind_1 == KIND_TILE) ? vec4((((_e18.xyz + vec3(1.0)) - vec3(_e24)) * _e28), _e31) : _e17);
}
vec4 _e36 = color;
vec4 _e42 = premultiply_color(in_.tint, (in_.numbers.w != 0u));
vec4 _e44 = for_blending((_e36 * _e42));
_fs2p_location0 = _e44;
return;
}
