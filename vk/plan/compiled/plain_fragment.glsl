#version 300 es
precision highp float;
precision highp int;
struct Plain {
vec4 position;
vec3 place;
vec4 tint;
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
uniform highp sampler2DArray slot0;
smooth in vec3 _vs2fs_location0;
smooth in vec4 _vs2fs_location1;
layout(location = 0) out vec4 _fs2p_location0;
void main() {
Plain in_ = Plain(gl_FragCoord, _vs2fs_location0, _vs2fs_location1);
vec4 _e9 = textureLod(slot0, vec3(in_.place.xy, int(in_.place.z)), 0.0);
_fs2p_location0 = (_e9 * in_.tint);
return;
}
