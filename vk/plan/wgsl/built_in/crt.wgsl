// A picture tube: a bulging screen, dark gaps between its lines, and stripes of phosphor.

var<private> curve = 0.06;
var<private> scanlines = 0.35;
var<private> mask = 0.15;

// A larger screen gets no more lines than this, which windows could not show apart.
const MAX_LINES = 270.0;
const TAU = 6.2831853;

fn shade(pixel: Pixel) -> vec4f {
    let centered = pixel.uv * 2.0 - 1.0;
    let uv = centered * (1.0 + curve * centered.yx * centered.yx) * 0.5 + 0.5;
    let cell = uv * pixel.size / ceil(pixel.size.y / MAX_LINES);
    // Lines and stripes fade out where the window has too few pixels for them.
    let resolved = saturate(1.0 / fwidth(cell.y) - 1.5);
    let lines = 1.0 - scanlines * resolved * (cos(cell.y * TAU) * 0.6 + 0.3);
    let stripes = 1.0 + mask * resolved * cos((cell.x - vec3f(1.0, 3.0, 5.0) / 6.0) * TAU);
    let inside = min(uv, 1.0 - uv) * pixel.size;
    let color = sample(uv);
    return vec4f(color.rgb * lines * stripes * saturate(min(inside.x, inside.y) + 0.5), color.a);
}
