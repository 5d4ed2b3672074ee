//! Premultiplied alpha.

/// Multiplies colours by their alpha, as the GPU blends them.
pub(crate) fn premultiply(rgba: &mut [u8]) {
    for [r, g, b, a] in rgba.as_chunks_mut().0 {
        if *a != u8::MAX {
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
            }
        }
    }
}

/// Turns the premultiplied RGBA that was drawn into straight RGBA, for a screenshot. Light that was
/// added to nothing gets the least alpha that can carry it.
pub fn unpremultiply(rgba: &mut [u8]) {
    for [r, g, b, a] in rgba.as_chunks_mut().0 {
        if *a != u8::MAX && *r | *g | *b != 0 {
            *a = (*a).max(*r).max(*g).max(*b);
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * 255 + u16::from(*a) / 2) / u16::from(*a)) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpremultiplying_loses_nothing_that_was_drawn() {
        let drawn: Vec<u8> =
            (0..=255).flat_map(|a| (0..=a).flat_map(move |c| [c, 0, a, a])).collect();
        let mut again = drawn.clone();
        unpremultiply(&mut again);
        premultiply(&mut again);
        assert_eq!(again, drawn);
    }
}
