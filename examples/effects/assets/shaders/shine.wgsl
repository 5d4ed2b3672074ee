// Bands of light that drift across the world. The pond's layer has it, by its property `shader`.

var<private> strength = 0.6;
var<private> color = vec4f(1.0);

fn shade(pixel: Pixel) -> vec4f {
    let original = sample(pixel.uv);
    let point = floor(pixel.position);
    let band = step(0.85, sin((point.x + point.y) * 0.2 - pixel.time * 3.0));
    return vec4f(mix(original.rgb, color.rgb, band * strength), original.a);
}
