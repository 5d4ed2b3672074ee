//! Puts constraints into groups of four that can be solved at once.
//!
//! Constraints that share a body keep their order, so the result has the bits that solving them one
//! by one would give.

use alloc::vec::Vec;

/// So many groups back, a free place is still looked for.
const MAX_OPEN: usize = 8;

#[derive(Default)]
pub(super) struct Schedule {
    /// One that is not full repeats its first constraint.
    pub(super) groups: Vec<[u32; 4]>,
    /// For each node, the first group that its next constraint may join.
    earliest: Vec<u32>,
    /// How many constraints each of the last groups has, by its number.
    counts: [u8; MAX_OPEN],
    /// No group before this one takes another constraint.
    first_open: usize,
}

impl Schedule {
    pub(super) fn clear(&mut self, nodes: usize) {
        self.groups.clear();
        self.earliest.clear();
        miniflow_base::sort::reserve_total(&mut self.earliest, nodes);
        self.earliest.resize(nodes, 0);
        self.first_open = 0;
    }

    /// Puts all later constraints after those so far, and returns how many groups these have.
    pub(super) fn close(&mut self) -> usize {
        self.first_open = self.groups.len();
        self.first_open
    }

    /// Adds constraints that share no node with any other. It must be closed after them.
    pub(super) fn add_unrelated(&mut self, constraints: &[u32]) {
        let (groups, rest) = constraints.as_chunks();
        self.groups.extend_from_slice(groups);
        if let [first, ..] = rest {
            self.groups.push(core::array::from_fn(|lane| *rest.get(lane).unwrap_or(first)));
        }
    }

    /// Adds a constraint between two nodes. Any number of constraints may share node 0, which never
    /// changes.
    #[inline(always)]
    pub(super) fn add(&mut self, constraint: u32, [a, b]: [u32; 2]) {
        let (earliest, end) = (self.earliest.as_mut_slice(), self.groups.len());
        let mut group =
            self.first_open.max(earliest[a as usize].max(earliest[b as usize]) as usize);
        while group < end && self.counts[group % MAX_OPEN] == 4 {
            group += 1;
        }
        let count = &mut self.counts[group % MAX_OPEN];
        if let Some(constraints) = self.groups.get_mut(group) {
            constraints[*count as usize % 4] = constraint;
            *count += 1;
            self.first_open += usize::from((*count == 4) & (group == self.first_open));
        } else {
            self.groups.push([constraint; 4]);
            *count = 1;
            self.first_open = self.first_open.max((end + 1).saturating_sub(MAX_OPEN));
        }
        (earliest[a as usize], earliest[b as usize]) = (group as u32 + 1, group as u32 + 1);
        earliest[0] = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_base::Rng;

    #[test]
    fn constraints_that_share_a_node_keep_their_order_in_groups_of_their_own() {
        let (mut rng, mut schedule) = (Rng::new(1), Schedule::default());
        for (nodes, most_groups) in [(3, 200), (20, 100), (1000, 52)] {
            let constraints = [(); 200].map(|()| [rng.range(1..nodes), rng.range(0..nodes)]);
            schedule.clear(nodes as usize);
            constraints
                .iter()
                .zip(0..)
                .for_each(|(nodes, constraint)| schedule.add(constraint, *nodes));
            assert!(schedule.groups.len() <= most_groups);
            let groups: [usize; 200] = core::array::from_fn(|constraint| {
                let mut holders = schedule
                    .groups
                    .iter()
                    .enumerate()
                    .filter(|it| it.1.contains(&(constraint as u32)));
                let (group, _) = holders.next().unwrap();
                assert_eq!(holders.next(), None);
                group
            });
            for (later, earlier) in (0..200).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let share = constraints[later]
                    .iter()
                    .any(|it| *it != 0 && constraints[earlier].contains(it));
                assert!(!share || groups[earlier] < groups[later]);
            }
        }
    }
}
