// At each change of scene, the new one replaces the last picture of the old behind a moving edge.

var<private> seconds = 0.6;
// Where the edge moves, in radians clockwise from the right.
var<private> angle = 0.0;
// 1 makes the edge a circle that opens from `center`.
var<private> iris = 0.0;
var<private> center = vec2f(0.5);
// The width of the edge as a share of its way. A large one makes a cross-fade.
var<private> softness = 0.02;

fn shade(pixel: Pixel) -> vec4f {
    let direction = vec2f(cos(angle), sin(angle)) * pixel.size;
    let along = dot(pixel.uv - 0.5, direction) / dot(abs(direction), vec2f(1.0)) + 0.5;
    let outward = length((pixel.uv - center) * pixel.size) / length(max(center, 1.0 - center) * pixel.size);
    let width = max(softness, 0.0001);
    let edge = saturate(pixel.scene_time / max(seconds, 0.0001)) * (1.0 + width);
    let shown = saturate((edge - mix(along, outward, iris)) / width);
    return mix(sample_previous_scene(pixel.uv), sample(pixel.uv), shown);
}
