var<private> strength = 1.0;

fn shade(pixel: Pixel) -> vec4f {
    let color = sample(pixel.uv);
    return vec4f(mix(color.rgb, vec3f(luma(color.rgb)), strength), color.a);
}
