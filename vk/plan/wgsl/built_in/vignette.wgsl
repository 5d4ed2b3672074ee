// Fades the corners to a colour.

var<private> strength = 0.7;
var<private> color = vec4f(0.0, 0.0, 0.0, 1.0);

fn shade(pixel: Pixel) -> vec4f {
    let original = sample(pixel.uv);
    let share = smoothstep(0.25, 0.7, distance(pixel.uv, vec2f(0.5))) * strength * color.a;
    return vec4f(mix(original.rgb, color.rgb, saturate(share)), original.a);
}
