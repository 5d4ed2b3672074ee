//! Finds room for rectangles on square pages.

/// A rectangle on a page, in texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub page: u32,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Spot {
    /// The rectangle that two make together, if they share a whole side.
    fn joined(self, other: Self) -> Option<Self> {
        [(0, 1), (1, 0)].into_iter().find_map(|(along, across)| {
            let lined_up = self.page == other.page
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
    free: Vec<Spot>,
    /// How many rectangles each page holds. The last page is never empty.
    taken: Vec<u32>,
}

impl Packer {
    pub fn new(side: u32) -> Self {
        Self { side, free: Vec::new(), taken: Vec::new() }
    }

    pub fn pages(&self) -> u32 {
        self.taken.len() as u32
    }

    /// Room for a rectangle of at most a page, on one of the first `most_pages`.
    /// Early pages fill first, so that late ones can be given back.
    pub fn take(&mut self, size: [u32; 2], most_pages: u32) -> Option<Spot> {
        let fits = |spot: &Spot| {
            spot.page < most_pages && spot.size[0] >= size[0] && spot.size[1] >= size[1]
        };
        let candidates = self.free.iter().enumerate().filter(|(_, spot)| fits(spot));
        let best = candidates.min_by_key(|(_, spot)| (spot.page, spot.size[0] * spot.size[1]));
        let room = match best {
            Some((index, _)) => self.free.swap_remove(index),
            None => {
                let page = Some(self.whole_page(self.pages())).filter(fits)?;
                self.taken.push(0);
                page
            }
        };
        let Spot { page, corner: [x, y], .. } = room;
        let spare = [room.size[0] - size[0], room.size[1] - size[1]];
        // The cut runs so that the larger leftover stays whole.
        let wide = spare[0] > spare[1];
        let right = [spare[0], if wide { room.size[1] } else { size[1] }];
        let below = [if wide { size[0] } else { room.size[0] }, spare[1]];
        for (corner, size) in [([x + size[0], y], right), ([x, y + size[1]], below)] {
            if !size.contains(&0) {
                self.free.push(Spot { page, corner, size });
            }
        }
        self.taken[page as usize] += 1;
        Some(Spot { size, ..room })
    }

    pub fn give_back(&mut self, mut spot: Spot) {
        self.taken[spot.page as usize] -= 1;
        if self.taken[spot.page as usize] == 0 {
            self.free.retain(|free| free.page != spot.page);
            spot = self.whole_page(spot.page);
        }
        let neighbor = |free: &[Spot], spot: Spot| {
            free.iter().enumerate().find_map(|(index, other)| Some((index, spot.joined(*other)?)))
        };
        while let Some((index, joined)) = neighbor(&self.free, spot) {
            self.free.swap_remove(index);
            spot = joined;
        }
        self.free.push(spot);
        while self.taken.pop_if(|taken| *taken == 0).is_some() {
            let gone = self.pages();
            self.free.retain(|free| free.page != gone);
        }
    }

    fn whole_page(&self, page: u32) -> Spot {
        Spot { page, corner: [0; 2], size: [self.side; 2] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_core::Rng;

    fn overlap(a: &Spot, b: &Spot) -> bool {
        let meet = |i: usize| {
            a.corner[i] < b.corner[i] + b.size[i] && b.corner[i] < a.corner[i] + a.size[i]
        };
        a.page == b.page && meet(0) && meet(1)
    }

    #[test]
    fn spots_never_overlap_and_all_room_comes_back() {
        let (mut rng, mut packer, mut held) = (Rng::new(1), Packer::new(64), Vec::new());
        for _ in 0..3000 {
            match packer.take([rng.range(1..40), rng.range(1..40)], 4) {
                Some(spot) => {
                    assert!(spot.page < 4 && (0..2).all(|i| spot.corner[i] + spot.size[i] <= 64));
                    assert!(!held.iter().any(|other| overlap(&spot, other)));
                    held.push(spot);
                }
                None => packer.give_back(held.swap_remove(rng.range(0..held.len()))),
            }
        }
        held.into_iter().for_each(|spot| packer.give_back(spot));
        assert_eq!((packer.pages(), packer.free.len()), (0, 0));
    }

    #[test]
    fn equal_squares_fill_a_page() {
        let mut packer = Packer::new(64);
        assert_eq!((0..).map_while(|_| packer.take([8, 8], 1)).count(), 64);
    }
}
