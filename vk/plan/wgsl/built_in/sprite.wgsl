// The default material: palette swap, outline and dissolve, in that order.

var<private> outline = vec4f();
// In the picture's own pixels.
var<private> outline_width = 1.0;
var<private> palette: Picture;
var<private> palette_row = 1.0;
// The share of the pixels that is left out.
var<private> dissolve = 0.0;

// Premultiplying rounds each channel by less than this.
const TOLERANCE = 0.6 / 255.0;
const MAX_COLORS = 256.0;
// A wider outline is made of this many rings, and may have gaps around thin parts.
const MAX_RINGS = 4.0;

fn swap(color: vec4f) -> vec4f {
    let size = picture_size(palette);
    let row = clamp(floor(palette_row), 0.0, size.y - 1.0) + 0.5;
    for (var column = 0.5; column < min(size.x, MAX_COLORS); column += 1.0) {
        let original = sample_picture(palette, vec2f(column, 0.5) / size);
        if original.a > 0.0 && all(abs(original.rgb - color.rgb) * color.a < vec3f(TOLERANCE)) {
            return sample_picture(palette, vec2f(column, row) / size) * vec4f(1.0, 1.0, 1.0, color.a);
        }
    }
    return color;
}

// The greatest opacity within the outline's width. One pixel of outline leaves corners open, as
// pixel artists draw it. What is less than half opaque, such as a painted shadow, gets none.
fn opacity_nearby(pixel: Pixel) -> f32 {
    let rings = min(ceil(outline_width), MAX_RINGS);
    var opacity = 0.0;
    for (var ring = 1.0; ring <= rings; ring += 1.0) {
        let directions = ring * 4.0;
        for (var direction = 0.0; direction < directions; direction += 1.0) {
            let angle = direction / directions * 6.2831853;
            let offset = round(vec2f(cos(angle), sin(angle)) * ring) * (outline_width / rings);
            opacity = max(opacity, sample_untinted(pixel.uv + offset / pixel.size).a);
        }
    }
    return saturate(2.0 * opacity - 1.0);
}

fn shade(pixel: Pixel) -> vec4f {
    var color = swap(sample_untinted(pixel.uv)) * vec4f(pixel.tint.rgb, 1.0);
    if outline.a > 0.0 && color.a < 1.0 {
        let behind = opacity_nearby(pixel) * outline.a * (1.0 - color.a);
        color = unpremultiply_color(vec4f(color.rgb * color.a + outline.rgb * behind, color.a + behind));
    }
    return select(color, vec4f(), random_at(pixel.uv * pixel.size) < dissolve);
}
