#version 300 es
precision highp float;
precision highp int;
struct Attributes {
uint vertex;
uvec4 a;
uvec4 b;
uvec4 c;
};
struct Strip {
vec4 line;
ivec3 cells;
vec4 tint;
uint material;
};
struct Plain {
vec4 position;
vec3 place;
vec4 tint;
};
struct Corner {
vec2 pixel;
vec2 share;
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
layout(std140) uniform DrawUniforms_block_0Vertex { DrawUniforms _group_0_binding_7_vs; };
uniform highp usampler2DArray slot3;
uniform highp usampler2DArray slot4;
layout(location = 0) in uvec4 _p2vs_location0;
layout(location = 1) in uvec4 _p2vs_location1;
layout(location = 2) in uvec4 _p2vs_location2;
smooth out vec3 _vs2fs_location0;
smooth out vec4 _vs2fs_location1;
vec4 unpack_color(uint bits) {
return (vec4(ivec4(((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)))) / vec4(255.0));
}
Strip read_strip(Attributes in_1) {
vec4 _e8 = unpack_color(in_1.b.w);
return Strip(uintBitsToFloat(in_1.a), ivec3(in_1.b.xyz), _e8, in_1.c.x);
}
vec2 unit_corner(uint vertex) {
return vec2(float((vertex & 1u)), float(((vertex >> 1u) & 1u)));
}
vec4 to_clip(vec2 pixel) {
vec2 _e3 = _group_0_binding_7_vs.clip_scale;
vec2 _e7 = _group_0_binding_7_vs.clip_offset;
return vec4(((pixel * _e3) + _e7), 0.0, 1.0);
}
vec2 in_box(PictureEntry entry, vec2 unit) {
return ((entry.origin + (entry.x_axis * unit.x)) + (entry.y_axis * unit.y));
}
bool is_upright(PictureEntry entry_1) {
return ((entry_1.x_axis.x * entry_1.x_axis.y) == 0.0);
}
Plain plain(PictureEntry entry_2, Corner corner, vec2 unit_1, vec4 tint) {
vec2 texel = (((entry_2.source.zw * corner.share) + vec2(0.001953125)) - (0.00390625 * unit_1));
float _e19 = _group_0_binding_7_vs.page_size;
vec2 uv = ((entry_2.source.xy + texel) / vec2(_e19));
vec4 _e23 = to_clip(corner.pixel);
return Plain(_e23, vec3(uv, (float(entry_2.page) + 0.5)), tint);
}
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
vec4 premultiply_color(vec4 color, bool adds) {
return vec4((color.xyz * color.w), (adds ? 0.0 : color.w));
}
uvec4 load_item(uint index_1) {
ivec2 _e2 = table_texel(index_1);
uvec4 _e5 = texelFetch(slot4, ivec3(_e2, 0), 0);
return _e5;
}
uint one_of_four(uvec4 four, uint place) {
return (((place & 2u) != 0u) ? (((place & 1u) != 0u) ? four.w : four.z) : (((place & 1u) != 0u) ? four.y : four.x));
}
uint cell_entry_number(Strip strip, uint vertex_1) {
int along = int((vertex_1 >> 2u));
uint index_2 = uint(((along < strip.cells.z) ? (strip.cells.x + (along * strip.cells.y)) : 0));
uvec4 _e19 = load_item((index_2 >> 2u));
uint _e20 = one_of_four(_e19, index_2);
return (_e20 + 1u);
}
vec2 cell_corner(Strip strip_1, PictureEntry entry_3, uint vertex_2) {
vec2 _e12 = unit_corner(vertex_2);
vec2 _e13 = in_box(entry_3, _e12);
vec2 point = ((strip_1.line.xy + (strip_1.line.zw * float((vertex_2 >> 2u)))) + _e13);
float _e17 = _group_0_binding_7_vs.scale;
vec2 _e21 = _group_0_binding_7_vs.layer_offset;
return ((point * _e17) + _e21);
}
void main() {
Attributes in_ = Attributes(uint(gl_VertexID), _p2vs_location0, _p2vs_location1, _p2vs_location2);
Strip _e1 = read_strip(in_);
uint _e3 = cell_entry_number(_e1, in_.vertex);
PictureEntry _e4 = load_entry(_e3);
vec2 _e6 = cell_corner(_e1, _e4, in_.vertex);
bool _e11 = is_upright(_e4);
vec2 _e15 = _group_0_binding_7_vs.scroll;
vec2 _e18 = unit_corner(in_.vertex);
Corner corner_1 = Corner(((_e11 ? floor((_e6 + vec2(0.5))) : _e6) + _e15), _e18);
vec4 _e23 = premultiply_color(_e1.tint, false);
Plain _e24 = plain(_e4, corner_1, corner_1.share, _e23);
gl_Position = _e24.position;
_vs2fs_location0 = _e24.place;
_vs2fs_location1 = _e24.tint;
return;
}
