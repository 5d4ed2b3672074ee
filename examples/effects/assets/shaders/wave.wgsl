// Bends a picture, or the screen, from side to side. Edit this while the game runs with --debug.

// In the picture's own pixels.
var<private> reach = 2.0;
var<private> speed = 4.0;

fn shade(pixel: Pixel) -> vec4f {
    let shift = sin(pixel.uv.y * pixel.size.y * 0.25 + pixel.time * speed) * reach;
    return sample(pixel.uv + vec2f(shift / pixel.size.x, 0.0));
}
