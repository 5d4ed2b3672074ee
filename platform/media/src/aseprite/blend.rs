//! Aseprite's blend modes, which are those of the W3C's compositing standard and three more.

/// Not premultiplied.
pub(super) type Rgba = [u8; 4];
/// From 0 to 1.
type Rgb = [f32; 3];

/// The modes are numbered from 0, which is normal.
pub(super) const LAST_MODE: u16 = 18;

/// The product of two shares of 255.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `source` over `backdrop`.
pub(super) fn blend(backdrop: Rgba, source: Rgba, opacity: u8, mode: u16) -> Rgba {
    let alpha = multiply(source[3], opacity);
    if alpha == 0 {
        return backdrop;
    }
    if backdrop[3] == 0 || alpha == u8::MAX && mode == 0 {
        return [source[0], source[1], source[2], alpha];
    }
    let share = |byte: u8| f32::from(byte) / 255.0;
    let [below, above] = [backdrop, source].map(|[r, g, b, _]| [r, g, b].map(share));
    let total = alpha + (backdrop[3] - multiply(backdrop[3], alpha));
    let mixed = mix(below, above, mode);
    let [r, g, b] = std::array::from_fn(|channel| {
        let color = above[channel] + (mixed[channel] - above[channel]) * share(backdrop[3]);
        let color = below[channel] + (color - below[channel]) * share(alpha) / share(total);
        (color * 255.0 + 0.5) as u8
    });
    [r, g, b, total]
}

fn mix(below: Rgb, above: Rgb, mode: u16) -> Rgb {
    match mode {
        12 => with_luminosity(with_saturation(above, saturation(below)), luminosity(below)),
        13 => with_luminosity(with_saturation(below, saturation(above)), luminosity(below)),
        14 => with_luminosity(above, luminosity(below)),
        15 => with_luminosity(below, luminosity(above)),
        _ => std::array::from_fn(|channel| mix_channel(below[channel], above[channel], mode)),
    }
}

fn mix_channel(below: f32, above: f32, mode: u16) -> f32 {
    let hard_light =
        |b: f32, a: f32| if a <= 0.5 { 2.0 * a * b } else { 1.0 - 2.0 * (1.0 - a) * (1.0 - b) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => below * above,
        2 => below + above - below * above,
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => divide(below, 1.0 - above),
        7 => 1.0 - divide(1.0 - below, above),
        8 => hard_light(below, above),
        9 if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        9 => {
            let lighter = if below <= 0.25 {
                ((16.0 * below - 12.0) * below + 4.0) * below
            } else {
                below.sqrt()
            };
            below + (2.0 * above - 1.0) * (lighter - below)
        }
        10 => (below - above).abs(),
        11 => below + above - 2.0 * below * above,
        16 => (below + above).min(1.0),
        17 => (below - above).max(0.0),
        18 => divide(below, above),
        _ => above,
    }
}

fn extremes([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|it| if most > least { (it - least) * wanted / (most - least) } else { 0.0 })
}

fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let color = color.map(|it| it + wanted - luminosity(color));
    let scale = match extremes(color) {
        (least, _) if least < 0.0 => wanted / (wanted - least),
        (_, most) if most > 1.0 => (1.0 - wanted) / (most - wanted),
        _ => 1.0,
    };
    color.map(|it| wanted + (it - wanted) * scale)
}
