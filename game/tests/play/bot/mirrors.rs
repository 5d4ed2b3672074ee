//! Steers a sunbeam, by trying every way that its mirrors can lie.

use super::Bot;
use super::ice::{Cell, cell, center};
use miniflow::{Mirror, Sunbeam};
use miniflow_core::Vec2;
use std::collections::BTreeMap;

/// Pixels from a beam's source within which a mirror is in its room.
const ROOM: f32 = 200.0;

impl Bot {
    fn cell_of(&mut self, name: &str) -> Cell {
        cell(self.world.with(|cx| cx.find(name).unwrap().position()))
    }

    /// Each set of mirrors whose turning would light all these buds, the smallest first, and the
    /// number of sets that there are.
    pub fn plan_turns(&mut self, beam: &str, buds: &[&str]) -> (Vec<Vec<String>>, usize) {
        let source = self.cell_of(beam);
        let buds: Vec<_> = buds.iter().map(|bud| self.cell_of(bud)).collect();
        let beam = self.find(beam).unwrap();
        let start = self.world.get::<Sunbeam>(beam).unwrap().toward.vector();
        let mut mirrors = Vec::new();
        let count = self.world.all::<Mirror>().len();
        for number in 1..=count {
            let name = format!("mirror_{number}");
            let (at, entity) = (self.cell_of(&name), self.find(&name).unwrap());
            if center(at).distance(center(source)) < ROOM && at.1.abs_diff(source.1) < 6 {
                mirrors.push((name, at, self.world.get::<Mirror>(entity).unwrap().on));
            }
        }

        let mut walls = BTreeMap::new();
        let mut lights_all = |turned: &usize| {
            let (mut at, mut step, mut dark): (_, Vec2, _) = (source, start, buds.clone());
            loop {
                at = (at.0 + step.x as i32, at.1 + step.y as i32);
                dark.retain(|bud| *bud != at);
                let is_wall = || self.world.with(|cx| cx.space().is_wall(center(at)));
                if let Some(index) = mirrors.iter().position(|mirror| mirror.1 == at) {
                    let on = mirrors[index].2 != (turned >> index & 1 == 1);
                    step = Mirror { on }.reflect(step);
                } else if *walls.entry(at).or_insert_with(is_wall) {
                    return dark.is_empty();
                }
            }
        };
        let names = |turned: usize| {
            let chosen = mirrors.iter().enumerate().filter(|(index, _)| turned >> index & 1 == 1);
            chosen.map(|(_, mirror)| mirror.0.clone()).collect::<Vec<_>>()
        };
        let sets = 1 << mirrors.len();
        let mut plans: Vec<_> = (0..sets).filter(&mut lights_all).map(names).collect();
        plans.sort_by_key(Vec::len);
        (plans, sets)
    }

    pub fn light(&mut self, beam: &str, buds: &[&str]) {
        self.note(&format!("steer {beam}"));
        for mirror in self.plan_turns(beam, buds).0.first().expect("the buds cannot be lit") {
            self.visit(mirror, &[]);
        }
        self.wait(60);
        self.recover();
    }
}
