//! Time by class, for `--debug`.

use super::meters::SPAN;
use crate::Instruments;
use miniflow_core::probe::{Probe, Zone};
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// It times the world on whose thread this is called.
pub(super) fn probe(instruments: Instruments) -> Probe {
    INSTRUMENTS.set(instruments);
    Probe::new(
        |zone| {
            let Instruments { stopwatch, profiler } = INSTRUMENTS.get();
            profiler.inspect(|(begin, _)| begin(zone.name, zone.class));
            COSTS.with_borrow_mut(|costs| costs.begin(zone, stopwatch()));
        },
        || {
            let Instruments { stopwatch, profiler } = INSTRUMENTS.get();
            COSTS.with_borrow_mut(|costs| costs.end(stopwatch()));
            profiler.inspect(|(_, end)| end());
        },
    )
}

thread_local! {
    static INSTRUMENTS: Cell<Instruments> = Cell::default();
    pub(super) static COSTS: RefCell<Costs> = RefCell::default();
}

/// The time in the hooks of each class, and in the two stages that work for all classes.
#[derive(Default)]
pub(super) struct Costs {
    open: Vec<(Zone, Duration)>,
    since: Option<Duration>,
    ticks: u32,
    totals: Vec<(&'static str, Duration)>,
    /// For one tick of the last span, from the greatest on.
    pub shown: Vec<(&'static str, Duration)>,
}

impl Costs {
    fn begin(&mut self, zone: Zone, now: Duration) {
        if zone.name == "tick" {
            if now - *self.since.get_or_insert(now) >= SPAN {
                self.shown.clear();
                self.shown
                    .extend(self.totals.drain(..).map(|(name, all)| (name, all / self.ticks)));
                self.shown.sort_unstable_by_key(|&(name, time)| (std::cmp::Reverse(time), name));
                (self.since, self.ticks) = (Some(now), 0);
            }
            self.ticks += 1;
        }
        self.open.push((zone, now));
    }

    fn end(&mut self, now: Duration) {
        let Some((zone, start)) = self.open.pop() else { return };
        let stage = matches!(zone.name, "physics" | "systems").then_some(zone.name);
        let Some(name) = zone.class.or(stage) else { return };
        match self.totals.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += now - start,
            None => self.totals.push((name, now - start)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_core::{frame::Frame, prelude::*};

    thread_local!(static TIME: Cell<Duration> = Cell::default());

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        struct Garden;
        impl Game for Garden {}

        #[derive(Clone, Default, Data)]
        struct Snail;
        impl Class for Snail {
            fn think(&mut self, _: Me, _: &mut Cx) {
                TIME.set(TIME.get() + SPAN / 2);
            }
        }

        #[derive(Clone, Default, Data)]
        struct Stone;
        impl Class for Stone {
            fn draw(&self, _: Seen, _: &mut Brush<Garden>) {}
        }
    }

    #[test]
    fn the_slowest_class_comes_first_and_every_zone_ends() {
        let mut world = World::default();
        world.with(|cx| _ = (cx.spawn(Stone, Vec2::ZERO), cx.spawn(Snail, Vec2::ZERO)));
        world.set_probe(Some(probe(Instruments { stopwatch: || TIME.get(), profiler: None })));
        for _ in 0..3 {
            world.tick();
            world.draw(&mut Frame::default());
        }
        let Costs { open, mut shown, .. } = COSTS.take();
        assert_eq!(open, []);
        assert!(shown[0].0 == "Snail" && shown[0].1 >= SPAN / 2, "{shown:?}");
        shown.sort();
        assert!(shown.iter().map(|it| it.0).eq(["Snail", "Stone", "physics", "systems"]));
    }
}
