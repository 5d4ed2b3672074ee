//! Solves a rink of sliding blocks, by a search over its cells.

use super::{Bot, Device};
use miniflow::{Block, Plate};
use miniflow_core::{Vec2, physics::Body};
use std::collections::{BTreeSet, VecDeque};

const CELL: f32 = 16.0;
pub const STEPS: [Cell; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub type Cell = (i32, i32);

pub fn cell(point: Vec2) -> Cell {
    ((point.x / CELL) as i32, (point.y / CELL) as i32)
}

pub fn center((x, y): Cell) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * CELL
}

pub struct Rink {
    /// The cells that a block can be in.
    pub ice: BTreeSet<Cell>,
    pub blocks: BTreeSet<Cell>,
    plates: BTreeSet<Cell>,
}

impl Rink {
    /// Each push of these blocks: the block's cell, the cell to stand in, and the blocks afterward.
    pub fn pushes(&self, blocks: &BTreeSet<Cell>) -> Vec<(Cell, Cell, BTreeSet<Cell>)> {
        let is_free = |it: &Cell| self.ice.contains(it) && !blocks.contains(it);
        let push = |(&block, (dx, dy)): (&Cell, Cell)| {
            let along = |cells: i32| (block.0 + dx * cells, block.1 + dy * cells);
            let rest = (1..).map(along).take_while(is_free).last()?;
            let moved = blocks.iter().map(|&it| if it == block { rest } else { it }).collect();
            is_free(&along(-1)).then_some((block, along(-1), moved))
        };
        blocks.iter().flat_map(|block| STEPS.map(|step| (block, step))).filter_map(push).collect()
    }
}

impl Bot {
    pub fn rink(&mut self, rink: &str) -> Rink {
        let rink = self.world.with(|cx| cx.object_bounds(cx.find(rink).unwrap())).unwrap();
        let blocks = self.world.all::<Block>().map(|(it, _)| it.position());
        let plates = self.world.all::<Plate>().map(|(it, _)| it.position());
        let blocks: BTreeSet<_> = blocks.filter(|it| rink.contains(*it)).map(cell).collect();
        let plates: BTreeSet<_> = plates.filter(|it| rink.contains(*it)).map(cell).collect();
        let (first, end) = (cell(rink.min), cell(rink.max));
        let cells = (first.0..end.0).flat_map(|x| (first.1..end.1).map(move |y| (x, y)));
        let ice: BTreeSet<_> = self.world.with(|cx| {
            let is_clear = |it: &Cell| cx.space().fits(Body::rect(8.0, 8.0), center(*it));
            cells.filter(|it| is_clear(it) || blocks.contains(it)).collect()
        });
        Rink { ice, blocks, plates }
    }

    /// The fewest pushes, each as the block's cell and the cell to stand in.
    pub fn plan_pushes(&mut self, rink: &str) -> Vec<(Cell, Cell)> {
        let rink = self.rink(rink);
        let mut open = VecDeque::from([(rink.blocks.clone(), Vec::new())]);
        let mut seen = BTreeSet::new();
        while let Some((blocks, pushes)) = open.pop_front() {
            if blocks == rink.plates {
                return pushes;
            }
            for (block, stand, moved) in rink.pushes(&blocks) {
                if seen.insert(moved.clone()) {
                    open.push_back((moved, [pushes.as_slice(), &[(block, stand)]].concat()));
                }
            }
        }
        panic!("the rink cannot be solved");
    }

    pub fn solve(&mut self, rink: &str) {
        self.note(&format!("solve {rink}"));
        for (block, stand) in self.plan_pushes(rink) {
            self.push(center(block), center(stand));
        }
    }

    pub fn push(&mut self, block: Vec2, stand: Vec2) {
        let is_there = |bot: &Self| bot.position().distance(stand) < 4.0;
        while !is_there(self) {
            self.walk_leg(stand, is_there);
            self.recover();
            if is_there(self) {
                self.steer(Vec2::ZERO);
                self.wait(10);
            }
        }
        if self.device == Device::Mouse {
            self.click(self.world.camera().to_screen(block));
        } else {
            let toward = block - stand;
            self.steer(toward);
            self.wait(3);
            self.steer(Vec2::ZERO);
            self.press("interact");
        }
        self.wait(70);
    }
}
