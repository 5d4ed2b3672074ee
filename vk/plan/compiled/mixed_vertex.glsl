#version 300 es
precision highp float;
precision highp int;
struct Attributes {
uint vertex;
uvec4 a;
uvec4 b;
uvec4 c;
};
struct Instance {
vec4 path;
vec2 scale;
vec4 tint;
uint source;
uint origin;
uint rotation;
uint flags;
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
layout(location = 0) in uvec4 _p2vs_location0;
layout(location = 1) in uvec4 _p2vs_location1;
layout(location = 2) in uvec4 _p2vs_location2;
smooth out vec3 _vs2fs_location0;
smooth out vec4 _vs2fs_location1;
vec4 unpack_color(uint bits) {
return (vec4(ivec4(((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)))) / vec4(255.0));
}
Instance read_instance(Attributes in_1) {
vec2 growth = uintBitsToFloat(uvec2((in_1.c.z << 16u), (in_1.c.z & 4294901760u)));
float _e16 = _group_0_binding_7_vs.phase;
vec2 scale = (uintBitsToFloat(in_1.b.xy) + (growth * _e16));
float _e27 = _group_0_binding_7_vs.phase;
int spun = int((float((int(in_1.c.y) >> 16u)) * _e27));
uint rotation = ((in_1.c.y + uint(spun)) & 65535u);
vec4 _e40 = unpack_color(in_1.b.z);
return Instance(uintBitsToFloat(in_1.a), scale, _e40, in_1.b.w, in_1.c.x, rotation, in_1.c.w);
}
vec2 unit_corner(uint vertex) {
return vec2(float((vertex & 1u)), float(((vertex >> 1u) & 1u)));
}
uint kind_of(Instance instance) {
return (instance.flags & 7u);
}
bool adds(Instance instance_1) {
return ((instance_1.flags & BLEND) == BLEND_ADD);
}
vec4 to_clip(vec2 pixel) {
vec2 _e3 = _group_0_binding_7_vs.clip_scale;
vec2 _e7 = _group_0_binding_7_vs.clip_offset;
return vec4(((pixel * _e3) + _e7), 0.0, 1.0);
}
vec2 project(vec4 path, vec2 offset, bool whole) {
vec2 start = path.xy;
vec2 end = path.zw;
float _e8 = _group_0_binding_7_vs.scale;
vec2 resting = ((start + offset) * _e8);
vec2 _e12 = _group_0_binding_7_vs.camera_from;
vec2 first = (start - _e12);
vec2 _e16 = _group_0_binding_7_vs.camera_to;
float _e21 = _group_0_binding_7_vs.share;
vec2 from_camera = (first + (((end - _e16) - first) * _e21));
float _e27 = _group_0_binding_7_vs.scale;
vec2 _e31 = _group_0_binding_7_vs.center;
vec2 moving = ((((from_camera + offset) * _e27) + _e31) + vec2(0.03125));
bvec2 rests = equal(start, end);
vec2 pixel_1 = mix(moving, resting, rests);
vec2 _e49 = _group_0_binding_7_vs.scroll;
return ((whole ? floor((pixel_1 + vec2(0.5))) : (pixel_1 + vec2(0.00390625))) + mix(vec2(0.0), _e49, rests));
}
vec2 rotate(Instance instance_2, vec2 offset_1) {
vec2 rotated = vec2(0.0);
uint steps = instance_2.rotation;
if ((steps == 0u)) {
return offset_1;
}
float angle = (float((steps & 16383u)) * 9.58738e-5);
vec2 x = ((angle == 0.0) ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle)));
rotated = ((x * offset_1.x) + (vec2(-(x.y), x.x) * offset_1.y));
vec2 _e29 = rotated;
float _e31 = rotated.y;
float _e34 = rotated.x;
rotated = (((steps & 16384u) != 0u) ? vec2(-(_e31), _e34) : _e29);
vec2 _e41 = rotated;
vec2 _e42 = rotated;
return (((steps & 32768u) != 0u) ? -(_e42) : _e41);
}
vec2 relative_origin(Instance instance_3) {
ivec2 both = ivec2(uvec2((instance_3.origin << 16u), instance_3.origin));
return (vec2((both >> uvec2(16u))) / vec2(4096.0));
}
vec2 in_box(PictureEntry entry, vec2 unit) {
return ((entry.origin + (entry.x_axis * unit.x)) + (entry.y_axis * unit.y));
}
bool is_upright(PictureEntry entry_1) {
return ((entry_1.x_axis.x * entry_1.x_axis.y) == 0.0);
}
Corner sprite_corner(Instance instance_4, PictureEntry entry_2, vec2 unit_1) {
bool local = false;
bool local_1 = false;
bool local_2 = false;
bvec2 flips = notEqual((uvec2(instance_4.flags) & uvec2(64u, 128u)), uvec2(0u));
vec2 _e11 = in_box(entry_2, unit_1);
vec2 local_7 = mix(_e11, (entry_2.full_size - _e11), flips);
vec2 _e15 = relative_origin(instance_4);
vec2 _e21 = rotate(instance_4, ((local_7 - (_e15 * entry_2.full_size)) * instance_4.scale));
if (!(all(equal(instance_4.scale, vec2(1.0))))) {
local = entry_2.repeats;
} else {
local = true;
}
bool unscaled = local;
if (unscaled) {
local_1 = ((instance_4.rotation & 16383u) == 0u);
} else {
local_1 = false;
}
bool _e41 = local_1;
if (_e41) {
bool _e44 = is_upright(entry_2);
local_2 = _e44;
} else {
local_2 = false;
}
bool whole_1 = local_2;
vec2 _e48 = project(instance_4.path, _e21, whole_1);
return Corner(_e48, unit_1);
}
Corner slice_corner(Instance instance_5, PictureEntry entry_3, vec2 unit_2) {
uint part = (instance_5.origin >> 16u);
vec2 line = (vec2(float((part - 3u * (part / 3u))), float((part / 3u))) + unit_2);
vec2 size = max(entry_3.source.zw, vec2(1.0));
vec2 border = min(vec2(float((instance_5.origin & 65535u))), floor(((size - vec2(1.0)) * 0.5)));
vec2 drawn = min(border, (instance_5.scale * 0.5));
bvec2 far = greaterThan(line, vec2(1.5));
vec2 offset_2 = mix((line * drawn), (instance_5.scale - ((vec2(3.0) - line) * drawn)), far);
vec2 texel = mix((line * border), (size - ((vec2(3.0) - line) * border)), far);
vec2 _e59 = project(instance_5.path, (offset_2 * sign(entry_3.source.zw)), true);
return Corner(_e59, (texel / size));
}
Corner shape_corner(Instance instance_6, PictureEntry entry_4, vec2 unit_3) {
bool local_3 = false;
bool local_4 = false;
bool local_5 = false;
bool local_6 = false;
Corner _e3 = sprite_corner(instance_6, entry_4, unit_3);
vec2 exact = _e3.pixel;
vec2 snapped = (ceil(((exact - vec2(0.001953125)) * 16.0)) / vec2(16.0));
if (((instance_6.rotation & 16383u) == 0u)) {
local_3 = (instance_6.flags < FLIP_X);
} else {
local_3 = false;
}
bool is_upright_1 = local_3;
uint _e26 = kind_of(instance_6);
if ((_e26 == KIND_RECTANGLE)) {
local_4 = (instance_6.source == 0u);
} else {
local_4 = false;
}
bool _e35 = local_4;
if (_e35) {
return Corner((is_upright_1 ? snapped : exact), unit_3);
}
float _e41 = _group_0_binding_7_vs.scale;
vec2 size_1 = (instance_6.scale * _e41);
if (is_upright_1) {
local_5 = (instance_6.rotation == 0u);
} else {
local_5 = false;
}
bool _e49 = local_5;
if (_e49) {
local_6 = all(greaterThan(size_1, vec2(0.0)));
} else {
local_6 = false;
}
bool snaps = local_6;
return Corner((snaps ? snapped : exact), (snaps ? (unit_3 + ((snapped - exact) / size_1)) : unit_3));
}
Corner any_corner(Instance instance_7, PictureEntry entry_5, vec2 unit_4) {
uint _e3 = kind_of(instance_7);
switch(_e3) {
case 2u: {
vec2 _e4 = in_box(entry_5, unit_4);
vec2 _e7 = rotate(instance_7, (_e4 * instance_7.scale));
vec2 _e11 = project(instance_7.path, vec2(0.0), true);
return Corner((_e11 + _e7), unit_4);
}
case 3u: {
Corner _e14 = slice_corner(instance_7, entry_5, unit_4);
return _e14;
}
case 6u: {
vec2 third = uintBitsToFloat(uvec2(instance_7.source, instance_7.origin));
vec2 offset_3 = ((unit_4.y > 0.0) ? third : (instance_7.scale * unit_4.x));
vec2 _e27 = rotate(instance_7, offset_3);
vec2 _e29 = project(instance_7.path, _e27, false);
return Corner(_e29, unit_4);
}
case 4u:
case 5u: {
Corner _e31 = shape_corner(instance_7, entry_5, unit_4);
return _e31;
}
default: {
Corner _e32 = sprite_corner(instance_7, entry_5, unit_4);
return _e32;
}
}
}
Plain plain(PictureEntry entry_6, Corner corner, vec2 unit_5, vec4 tint) {
vec2 texel_1 = (((entry_6.source.zw * corner.share) + vec2(0.001953125)) - (0.00390625 * unit_5));
float _e19 = _group_0_binding_7_vs.page_size;
vec2 uv = ((entry_6.source.xy + texel_1) / vec2(_e19));
vec4 _e23 = to_clip(corner.pixel);
return Plain(_e23, vec3(uv, (float(entry_6.page) + 0.5)), tint);
}
uint entry_number(Instance instance_8) {
uint _e5 = kind_of(instance_8);
return ((_e5 >= KIND_RECTANGLE) ? 0u : (instance_8.source + 1u));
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
vec4 premultiply_color(vec4 color, bool adds_1) {
return vec4((color.xyz * color.w), (adds_1 ? 0.0 : color.w));
}
void main() {
Attributes in_ = Attributes(uint(gl_VertexID), _p2vs_location0, _p2vs_location1, _p2vs_location2);
Instance _e1 = read_instance(in_);
uint _e2 = entry_number(_e1);
PictureEntry _e3 = load_entry(_e2);
vec2 _e5 = unit_corner(in_.vertex);
Corner _e6 = any_corner(_e1, _e3, _e5);
bool _e8 = adds(_e1);
vec4 _e9 = premultiply_color(_e1.tint, _e8);
Plain _e10 = plain(_e3, _e6, _e5, _e9);
gl_Position = _e10.position;
_vs2fs_location0 = _e10.place;
_vs2fs_location1 = _e10.tint;
return;
}
