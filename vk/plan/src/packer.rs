//! A guillotine packer of rectangles on square pages.

/// A rectangle on a layer of a texture, in texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureRect {
    /// In the atlas, that is its page.
    pub layer: u32,
    /// Its top left texel.
    pub corner: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl TextureRect {
    /// The rectangle that two make together, if they share a whole side.
    fn joined(self, other: Self) -> Option<Self> {
        [(0, 1), (1, 0)].into_iter().find_map(|(along, across)| {
            let lined_up = self.layer == other.layer
                && (self.corner[across], self.size[across])
                    == (other.corner[across], other.size[across]);
            let (mut first, second) = if self.corner[along] < other.corner[along] {
                (self, other)
            } else {
                (other, self)
            };
            let touch = first.corner[along] + first.size[along] == second.corner[along];
            first.size[along] += second.size[along];
            (lined_up && touch).then_some(first)
        })
    }
}

/// Cuts each rectangle from the corner of a free one, and joins free ones again where it can.
pub(crate) struct Packer {
    side: u32,
    free: Vec<TextureRect>,
    /// How many rectangles each page holds. The last page is never empty.
    counts: Vec<u32>,
}

impl Packer {
    pub fn new(side: u32) -> Self {
        Self { side, free: Vec::new(), counts: Vec::new() }
    }

    pub fn pages(&self) -> u32 {
        self.counts.len() as u32
    }

    /// Room for a rectangle of at most a page, on one of the first `max_pages`.
    /// Early pages fill first, so that late ones can be given back.
    pub fn allocate(&mut self, size: [u32; 2], max_pages: u32) -> Option<TextureRect> {
        let fits = |rect: &TextureRect| {
            rect.layer < max_pages && rect.size[0] >= size[0] && rect.size[1] >= size[1]
        };
        let candidates = self.free.iter().enumerate().filter(|(_, rect)| fits(rect));
        let best = candidates.min_by_key(|(_, rect)| (rect.layer, rect.size[0] * rect.size[1]));
        let room = match best {
            Some((index, _)) => self.free.swap_remove(index),
            None => {
                let page = Some(self.whole_page(self.pages())).filter(fits)?;
                self.counts.push(0);
                page
            }
        };
        let TextureRect { layer: page, corner: [x, y], .. } = room;
        let spare = [room.size[0] - size[0], room.size[1] - size[1]];
        // The cut runs so that the larger leftover stays whole.
        let wide = spare[0] > spare[1];
        let right = [spare[0], if wide { room.size[1] } else { size[1] }];
        let below = [if wide { size[0] } else { room.size[0] }, spare[1]];
        for (corner, size) in [([x + size[0], y], right), ([x, y + size[1]], below)] {
            if !size.contains(&0) {
                self.free.push(TextureRect { layer: page, corner, size });
            }
        }
        self.counts[page as usize] += 1;
        Some(TextureRect { size, ..room })
    }

    pub fn free(&mut self, mut rect: TextureRect) {
        self.counts[rect.layer as usize] -= 1;
        if self.counts[rect.layer as usize] == 0 {
            self.free.retain(|free| free.layer != rect.layer);
            rect = self.whole_page(rect.layer);
        }
        let neighbor = |free: &[TextureRect], rect: TextureRect| {
            free.iter().enumerate().find_map(|(index, other)| Some((index, rect.joined(*other)?)))
        };
        while let Some((index, joined)) = neighbor(&self.free, rect) {
            self.free.swap_remove(index);
            rect = joined;
        }
        self.free.push(rect);
        while self.counts.pop_if(|counts| *counts == 0).is_some() {
            let gone = self.pages();
            self.free.retain(|free| free.layer != gone);
        }
    }

    fn whole_page(&self, page: u32) -> TextureRect {
        TextureRect { layer: page, corner: [0; 2], size: [self.side; 2] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_base::Rng;

    fn overlap(a: &TextureRect, b: &TextureRect) -> bool {
        let meet = |i: usize| {
            a.corner[i] < b.corner[i] + b.size[i] && b.corner[i] < a.corner[i] + a.size[i]
        };
        a.layer == b.layer && meet(0) && meet(1)
    }

    #[test]
    fn rects_never_overlap_and_all_space_is_freed() {
        let (mut rng, mut packer, mut held) = (Rng::new(1), Packer::new(64), Vec::new());
        for _ in 0..3000 {
            match packer.allocate([rng.range(1..40), rng.range(1..40)], 4) {
                Some(rect) => {
                    assert!(rect.layer < 4 && (0..2).all(|i| rect.corner[i] + rect.size[i] <= 64));
                    assert!(!held.iter().any(|other| overlap(&rect, other)));
                    held.push(rect);
                }
                None => packer.free(held.swap_remove(rng.range(0..held.len()))),
            }
        }
        held.into_iter().for_each(|rect| packer.free(rect));
        assert_eq!((packer.pages(), packer.free.len()), (0, 0));
    }

    #[test]
    fn equal_squares_fill_a_page() {
        let mut packer = Packer::new(64);
        assert_eq!((0..).map_while(|_| packer.allocate([8, 8], 1)).count(), 64);
    }
}
