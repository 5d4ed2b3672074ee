// Replaces each colour with the nearest in a picture, or without one, with one of four greens.

var<private> colors: Picture;
// How far a pattern moves colours before they are matched.
var<private> dither = 0.1;

const MAX_COLORS = 256.0;

// A Bayer matrix of 4 × 4, from -0.5 to 0.5.
fn pattern(point: vec2f) -> f32 {
    let cell = vec2i(floor(point)) & vec2i(3);
    let mixed = cell.x ^ cell.y;
    let rank = ((mixed & 1) << 3u) | ((cell.y & 1) << 2u) | (mixed & 2) | (cell.y >> 1u);
    return (f32(rank) + 0.5) / 16.0 - 0.5;
}

fn shade(pixel: Pixel) -> vec4f {
    let color = sample(pixel.uv);
    let wanted = color.rgb + pattern(pixel.uv * pixel.size) * dither;
    let size = picture_size(colors);
    let level = min(floor(saturate(luma(wanted)) * 4.0), 3.0) / 3.0;
    var best = vec4f(mix(vec3f(0.05, 0.15, 0.12), vec3f(0.8, 0.93, 0.6), level), 1e9);
    for (var index = 0.5; index < min(size.x * size.y, MAX_COLORS); index += 1.0) {
        let candidate = sample_picture(colors, vec2f(index, floor(index / size.x) + 0.5) / size);
        let error = luma((candidate.rgb - wanted) * (candidate.rgb - wanted));
        best = select(best, vec4f(candidate.rgb, error), candidate.a > 0.0 && error < best.a);
    }
    return vec4f(best.rgb, color.a);
}
