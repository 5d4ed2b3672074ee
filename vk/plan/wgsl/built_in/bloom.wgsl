// The glow of what is bright. As a screen effect it is drawn small, and added to the picture.

// How bright the brightest channel must be to glow.
var<private> threshold = 0.6;
var<private> strength = 1.0;
// In pixels of a screen that is 320 wide.
var<private> radius = 10.0;

const TAPS = 64.0;
// Turning by this spreads the points of a spiral evenly over a disc.
const GOLDEN_ANGLE = 2.3999632;

fn shade(pixel: Pixel) -> vec4f {
    let reach = radius / 320.0 * vec2f(1.0, pixel.size.x / pixel.size.y);
    var sum = vec4f();
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        let away = sqrt(tap / TAPS);
        let color = sample(pixel.uv + vec2f(cos(tap * GOLDEN_ANGLE), sin(tap * GOLDEN_ANGLE)) * away * reach);
        let excess = saturate((max(color.r, max(color.g, color.b)) - threshold) / max(1.0 - threshold, 0.001));
        sum += vec4f(color.rgb * (color.a * excess), 1.0) * ((1.0 - away) * (1.0 - away));
    }
    return vec4f(sum.rgb / sum.a * strength, 1.0);
}
