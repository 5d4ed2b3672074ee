//! When to sample a frame, so that it is as new as it can be when the display shows it.
//!
//! A frame that waits in the swapchain's queue only grows older. So all waiting is done first, and
//! the frame is sampled last.

use miniflow_plan::Error;
use std::time::{Duration, Instant};

/// How far behind its limit the loop may fall and still catch up: sleeps end late by about this.
const SLACK: Duration = Duration::from_millis(2);

/// A swapchain and a clock.
pub(crate) trait Display {
    fn now(&self) -> Instant;
    fn sleep_until(&mut self, moment: Instant);
    /// Waits until the last frame is on the screen, if the driver can tell.
    fn wait_until_shown(&mut self) -> Result<(), Error>;
    /// Waits until an image is free, unless one is held already.
    fn acquire(&mut self) -> Result<(), Error>;
    /// Whether another frame is still queued when `acquire` has had to wait.
    fn has_backlog(&self) -> bool;
}

#[derive(Default)]
pub(crate) struct Pacer {
    /// The earliest moment for the next frame.
    due: Option<Instant>,
}

impl Pacer {
    /// Returns when the next frame should be sampled. Some drivers never wait for the display, so
    /// frames also keep `shortest` apart.
    pub fn wait(&mut self, display: &mut impl Display, shortest: Duration) -> Result<(), Error> {
        display.wait_until_shown()?;
        let asked = display.now();
        display.acquire()?;
        let (mut ready, mut slack) = (display.now(), SLACK);
        if display.has_backlog() {
            // The queued frame takes the next refresh, so this one has time to spare. Waiting for
            // half as long as `acquire` did settles at a third of that time, at any refresh rate.
            ready += (ready - asked) / 2;
            // Only a full queue tells when the display refreshes, so it may fill at once.
            slack = slack.max(shortest);
        }
        let earliest = ready.checked_sub(slack).unwrap_or(ready);
        let due = self.due.unwrap_or(earliest).clamp(earliest, ready + shortest);
        display.sleep_until(ready.max(due));
        self.due = Some(due + shortest);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::choice::image_count;
    use ash::vk;
    use miniflow_core::Rng;
    use std::collections::VecDeque;

    /// A display with a FIFO queue. At each refresh it takes the oldest frame, if that is drawn, and
    /// lets go of the image that it showed before.
    struct Simulated {
        now: Instant,
        period: Duration,
        next_refresh: Instant,
        images: usize,
        has_present_wait: bool,
        /// When each was sampled, and when the GPU finishes it.
        queue: VecDeque<(Instant, Instant)>,
        /// For each refresh, the age of its frame, if that is new.
        shown: Vec<Option<Duration>>,
        rng: Rng,
    }

    impl Simulated {
        fn advance(&mut self, to: Instant) {
            while self.next_refresh <= to {
                let frame = self.queue.pop_front_if(|(_, drawn)| *drawn <= self.next_refresh);
                self.shown.push(frame.map(|(sampled, _)| self.next_refresh - sampled));
                self.next_refresh += self.period;
            }
            self.now = self.now.max(to);
        }

        fn wait_for_queue(&mut self, longest: usize) {
            while self.queue.len() > longest {
                self.sleep_until(self.next_refresh);
            }
        }

        /// Samples a frame, and spends up to this share of a refresh on the processor and the GPU.
        /// The backend waits for both before it paces the next.
        fn draw(&mut self, load: f32) {
            let (sampled, work) = (self.now, self.period.mul_f32(load * self.rng.range(0.5..1.0)));
            self.queue.push_back((sampled, sampled + work));
            self.advance(sampled + work);
        }
    }

    impl Display for Simulated {
        fn now(&self) -> Instant {
            self.now
        }

        /// Threads wake a little late.
        fn sleep_until(&mut self, moment: Instant) {
            if moment > self.now {
                let late = Duration::from_micros(self.rng.range(0..300));
                self.advance(moment + late);
            }
        }

        fn wait_until_shown(&mut self) -> Result<(), Error> {
            self.wait_for_queue(if self.has_present_wait { 0 } else { usize::MAX });
            Ok(())
        }

        fn acquire(&mut self) -> Result<(), Error> {
            // One image is on the screen, and one must be free.
            self.wait_for_queue(self.images - 2);
            Ok(())
        }

        fn has_backlog(&self) -> bool {
            !self.has_present_wait && self.images > 2
        }
    }

    /// The age in refreshes of the oldest frame shown in 3,000, and how many refreshes had no new one.
    fn run(
        rate: f64,
        images: u32,
        has_present_wait: bool,
        mut frame: impl FnMut(&mut Simulated),
    ) -> (f64, usize) {
        let (now, period) = (Instant::now(), Duration::from_secs_f64(1.0 / rate));
        let (queue, shown) = Default::default();
        let (next_refresh, images, rng) = (now + period / 3, images as usize, Rng::new(1));
        let mut display =
            Simulated { now, period, next_refresh, images, has_present_wait, queue, shown, rng };
        (0..3000).for_each(|_| frame(&mut display));
        let shown = display.shown.iter().skip_while(|age| age.is_none());
        let oldest = shown.clone().flatten().max().unwrap().div_duration_f64(period);
        (oldest, shown.filter(|age| age.is_none()).count())
    }

    #[test]
    fn every_refresh_shows_a_new_frame_that_is_less_than_two_refreshes_old() {
        // The least images of Windows, X11 and Wayland.
        let systems = [(2, false), (2, true), (3, false), (3, true), (4, true)];
        for (rate, (least, has_present_wait)) in [59.94, 60.0, 143.9, 144.0]
            .into_iter()
            .flat_map(|it| systems.map(|system| (it, system)))
        {
            for load in [0.05, 0.4, 0.85] {
                let images =
                    image_count(&vk::SurfaceCapabilitiesKHR::default().min_image_count(least));
                // The window system rounds the rate down, and the platform's limit allows for that.
                let (mut pacer, shortest) =
                    (Pacer::default(), Duration::from_secs(1) / (rate as u32 + 2));
                let (oldest, repeated) = run(rate, images, has_present_wait, |display| {
                    pacer.wait(display, shortest).unwrap();
                    display.draw(load);
                });
                let most = if has_present_wait || images == 2 { 1.4 } else { 2.0 };
                assert!(
                    oldest < most && repeated == 0,
                    "{rate} Hz, {images} images, {has_present_wait}, {load}: {oldest}, {repeated}"
                );
            }
        }
    }

    #[test]
    fn the_simulated_display_shows_the_cost_of_a_full_queue() {
        let (oldest, _) = run(60.0, 4, false, |display| {
            display.acquire().unwrap();
            display.draw(0.1);
        });
        assert!(oldest > 2.9, "{oldest}");
    }

    #[test]
    fn a_display_that_never_waits_is_held_to_the_limit() {
        let (mut pacer, mut moments) = (Pacer::default(), Vec::new());
        run(60.0, u32::MAX, false, |display| {
            pacer.wait(display, Duration::from_millis(10)).unwrap();
            moments.push(display.now);
            display.draw(0.1);
        });
        assert_eq!((moments[2502] - moments[2]).as_secs_f32().round(), 25.0);
    }
}
