//! Spreads the work of a large scene over threads that the host owns.
//!
//! Core starts no thread. A host gives it [`Workers`], and each loop over many thousands of
//! entities then becomes a [`Job`]. No result depends on how many threads take part, or on which
//! does what.
//!
//! ```
//! use miniflow_core::{Setup, workers::Workers};
//!
//! let mut setup = Setup::default();
//! // A real host keeps its threads between jobs.
//! setup.workers = Workers::new(4, |job| {
//!     std::thread::scope(|scope| {
//!         (1..job.workers()).for_each(|_| _ = scope.spawn(|| job.work()));
//!         job.work();
//!     })
//! });
//! ```
#![allow(unsafe_code)]

use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};

/// The most threads that share a job.
const MAX_WORKERS: usize = 64;
/// The most entities or contacts of one task. They fit a second-level cache, and take long enough
/// to be worth waking a thread for.
const TASK_SIZE: usize = 8192;

/// A host's way to run a [`Job`] on several threads. It is no part of a world's state.
#[derive(Clone, Copy, Debug)]
pub struct Workers {
    count: usize,
    run: fn(&Job),
}

impl Default for Workers {
    fn default() -> Self {
        Self::ONE
    }
}

impl Workers {
    /// Only the thread that calls the world.
    pub const ONE: Self = Self::new(1, |_| {});

    /// Each task of a list starts at a multiple of this.
    #[doc(hidden)]
    pub const RUN: usize = 128;

    /// `run` has up to `count` threads, its own among them, call [`Job::work`], and returns once
    /// those calls have. What they leave undone, the world then does itself. A count is taken as
    /// at least 1 and at most 64.
    pub const fn new(count: usize, run: fn(&Job)) -> Self {
        let count = if count > MAX_WORKERS { MAX_WORKERS } else { count };
        Self { count: if count == 0 { 1 } else { count }, run }
    }

    /// The most threads that take part in a job.
    #[inline]
    pub const fn count(self) -> usize {
        // A page without threads then carries no code for them.
        if cfg!(all(target_family = "wasm", not(target_feature = "atomics"))) {
            1
        } else {
            self.count
        }
    }

    /// How many items of a list each task takes. A short list is one task, which wakes no thread.
    #[inline]
    #[doc(hidden)]
    pub fn task_size(self, items: usize) -> usize {
        if items < TASK_SIZE {
            return TASK_SIZE;
        }
        // With more and smaller tasks, less is left to wait for when a worker falls behind.
        let size = if self.count() > 1 { TASK_SIZE / 2 } else { TASK_SIZE };
        let tasks = items.div_ceil(size).next_multiple_of(self.count());
        items.div_ceil(tasks).next_multiple_of(Self::RUN)
    }

    /// The items of each task.
    #[inline]
    #[doc(hidden)]
    pub fn ranges(self, items: usize) -> impl ExactSizeIterator<Item = Range<usize>> + Send {
        let size = self.task_size(items);
        let tasks = if items <= size { items.min(1) } else { items.div_ceil(size) };
        (0..tasks).map(move |task| task * size..items.min((task + 1) * size))
    }

    /// Does each task once, in any order.
    #[inline]
    #[doc(hidden)]
    pub fn each<T>(self, tasks: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        self.each_with(&mut [(); MAX_WORKERS], tasks, |task, ()| work(task));
    }

    /// The same, where each thread has one of `scratch` to itself. A lone thread has the first.
    #[inline]
    #[doc(hidden)]
    pub fn each_with<T, S: Send>(
        self,
        scratch: &mut [S],
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T, &mut S) + Sync,
    ) {
        let workers = self.count().min(tasks.len()).min(scratch.len());
        if workers <= 1 {
            return tasks.for_each(|task| work(task, &mut scratch[0]));
        }
        let tasks = Queue::new(tasks);
        let finish = |scratch: &mut S| {
            while let Some(task) = tasks.pop() {
                work(task, scratch);
            }
        };
        let unclaimed = Queue::new(scratch[..workers].iter_mut());
        (self.run)(&Job::new(workers, &|| unclaimed.pop().into_iter().for_each(&finish)));
        unclaimed.pop().into_iter().for_each(&finish);
    }
}

/// Tasks that any threads may take from.
#[derive(Debug)]
pub struct Job<'a> {
    workers: usize,
    closure: *const (),
    call: unsafe fn(*const ()),
    borrow: PhantomData<&'a ()>,
}

// SAFETY: it stands for a shared reference to a closure that is `Sync`.
unsafe impl Sync for Job<'_> {}

impl<'a> Job<'a> {
    fn new<F: Fn() + Sync>(workers: usize, closure: &'a F) -> Self {
        // SAFETY: `work` passes the pointer that is made here, while `'a` lasts.
        let call = |closure: *const ()| unsafe { (*closure.cast::<F>())() };
        Self { workers, closure: core::ptr::from_ref(closure).cast(), call, borrow: PhantomData }
    }

    /// How many threads it has work for.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// Does tasks until none is left to begin.
    pub fn work(&self) {
        // SAFETY: `new` made the two for each other.
        unsafe { (self.call)(self.closure) }
    }
}

/// An iterator behind a spin lock, which is held only to take an item.
struct Queue<I> {
    is_locked: AtomicBool,
    items: UnsafeCell<I>,
}

// SAFETY: the lock lets one thread at a time reach the iterator.
unsafe impl<I: Send> Sync for Queue<I> {}

impl<I: Iterator> Queue<I> {
    fn new(items: I) -> Self {
        Self { is_locked: AtomicBool::new(false), items: UnsafeCell::new(items) }
    }

    fn pop(&self) -> Option<I::Item> {
        while self.is_locked.swap(true, Ordering::Acquire) {
            core::hint::spin_loop();
        }
        // SAFETY: this thread holds the lock.
        let item = unsafe { &mut *self.items.get() }.next();
        self.is_locked.store(false, Ordering::Release);
        item
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use alloc::vec;

    pub(crate) fn on_new_threads(job: &Job) {
        std::thread::scope(|scope| (0..job.workers()).for_each(|_| _ = scope.spawn(|| job.work())));
    }

    #[test]
    fn each_item_is_done_once_whatever_the_host_does() {
        let too_often = |job: &Job| (0..3).for_each(|_| on_new_threads(job));
        for run in [on_new_threads, too_often, |_: &Job| {}] {
            for (count, items) in [(0, 9000), (2, 0), (2, 8191), (3, 8192), (1000, 20_001)] {
                let (workers, mut done) = (Workers::new(count, run), vec![0; items]);
                let tasks = done.chunks_mut(workers.task_size(items)).zip(workers.ranges(items));
                workers.each(tasks, |(done, range)| {
                    done.iter_mut().zip(range).for_each(|(it, item)| *it += item + 1);
                });
                assert!(done.into_iter().eq(1..=items));
            }
        }
    }
}
