//! Floats a raft, by a search over the levels of a hall's three tanks.

use super::Bot;
use miniflow::{Pump, Tank};
use std::collections::{BTreeMap, VecDeque};

pub type Levels = [u32; 3];

impl Bot {
    pub fn tanks(&mut self, hall: &str) -> [Tank; 3] {
        [1, 2, 3].map(|number| {
            let tank = self.find(&format!("{hall}_tank_{number}")).unwrap();
            self.world.get::<Tank>(tank).unwrap().clone()
        })
    }

    /// All the levels that pumping can lead to from these, each with the fewest pumps that do.
    pub fn pumpings(&mut self, hall: &str, start: Levels) -> BTreeMap<Levels, Vec<String>> {
        let mut tanks = self.tanks(hall);
        let pumps = [1, 2, 3].map(|number| {
            let name = format!("{hall}_pump_{number}");
            let entity = self.find(&name).unwrap();
            let pump = self.world.get::<Pump>(entity).unwrap();
            let index = |tank: &str| tank.rsplit('_').next().unwrap().parse::<usize>().unwrap() - 1;
            (name, index(&pump.from), index(&pump.to))
        });
        let (mut open, mut found) = (VecDeque::from([(start, Vec::new())]), BTreeMap::new());
        while let Some((levels, plan)) = open.pop_front() {
            if found.contains_key(&levels) {
                continue;
            }
            tanks.iter_mut().zip(levels).for_each(|(tank, level)| tank.level = level);
            for (name, from, to) in &pumps {
                let (mut next, units) = (levels, tanks[*from].spare_for(&tanks[*to]));
                next[*from] -= units;
                next[*to] += units;
                open.push_back((next, [plan.clone(), vec![name.clone()]].concat()));
            }
            found.insert(levels, plan);
        }
        found
    }

    /// The fewest pumps that bring a tank, counted from 1, to its mark.
    pub fn plan_pumping(&mut self, hall: &str, tank: usize) -> Vec<String> {
        let tanks = self.tanks(hall);
        let found = self.pumpings(hall, tanks.each_ref().map(|tank| tank.level)).into_iter();
        let plans = found.filter(|(levels, _)| levels[tank - 1] == tanks[tank - 1].mark);
        plans.map(|(_, plan)| plan).min_by_key(Vec::len).expect("the raft cannot be floated")
    }

    pub fn float_raft(&mut self, hall: &str, tank: usize) {
        self.note(&format!("float the raft in {hall}_tank_{tank}"));
        for pump in self.plan_pumping(hall, tank) {
            self.visit(&pump, &[]);
            while self.world.all::<Pump>().any(|(_, pump)| pump.on) {
                self.wait(5);
            }
        }
        self.wait(5);
    }
}
