//! The threads over which a desktop host spreads the work of a large scene.
//!
//! There is one pool in a process. Its threads start with the first job, which a small game never
//! has, and sleep between ticks.
#![allow(unsafe_code)]

use miniflow_tables::workers::{Job, Workers};
use std::hint;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, TryLockError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// With more threads than this, the part of a tick that one must do alone takes most of its time.
const MOST_USEFUL: usize = 8;
/// How long a thread looks out for the next job before it sleeps. The jobs of one tick follow each
/// other sooner than a thread wakes.
const WATCH: Duration = Duration::from_micros(500);

/// Whoever holds the lock may post a job.
static THREADS: Mutex<Vec<Thread>> = Mutex::new(Vec::new());
/// The job that may be joined, or null.
static JOB: AtomicPtr<Job<'static>> = AtomicPtr::new(std::ptr::null_mut());
/// How many jobs have been posted.
static POSTED: AtomicUsize = AtomicUsize::new(0);
/// The threads that may have read `JOB`, and are not done with it.
static JOINED: AtomicUsize = AtomicUsize::new(0);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// As many workers as this machine has use for.
pub fn for_this_machine() -> Workers {
    workers(thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_USEFUL)))
}

/// So many workers, of which one is the thread that calls the world.
pub fn workers(count: usize) -> Workers {
    Workers::new(count, run)
}

/// Takes the job back, and waits for those who have joined it, even during a panic.
struct Posting;

impl Drop for Posting {
    fn drop(&mut self) {
        JOB.store(std::ptr::null_mut(), SeqCst);
        let start = Instant::now();
        while JOINED.load(SeqCst) > 0 {
            // After so long, the one that it waits for may be waiting for this core.
            if start.elapsed() < WATCH { hint::spin_loop() } else { thread::yield_now() }
        }
    }
}

fn run(job: &Job) {
    let mut threads = match THREADS.try_lock() {
        Ok(threads) => threads,
        Err(TryLockError::Poisoned(threads)) => threads.into_inner(),
        // Another world has the pool, so this one works alone.
        Err(TryLockError::WouldBlock) => return,
    };
    let helpers = job.workers() - 1;
    while threads.len() < helpers {
        // If the system has no more threads to give, fewer do the work.
        let Ok(started) = thread::Builder::new().name("worker".into()).spawn(serve) else { break };
        threads.push(started.thread().clone());
    }
    HAS_PANICKED.store(false, SeqCst);
    let posting = Posting;
    JOB.store(std::ptr::from_ref(job).cast_mut().cast(), SeqCst);
    POSTED.fetch_add(1, SeqCst);
    threads.iter().take(helpers).for_each(Thread::unpark);
    job.work();
    drop(posting);
    assert!(!HAS_PANICKED.load(SeqCst), "a worker thread panicked");
}

fn serve() {
    let (mut seen, mut idle_since) = (0, Instant::now());
    loop {
        let posted = POSTED.load(SeqCst);
        if posted == seen {
            if idle_since.elapsed() < WATCH {
                hint::spin_loop()
            } else {
                thread::park()
            }
            continue;
        }
        seen = posted;
        JOINED.fetch_add(1, SeqCst);
        // SAFETY: a job is `Sync`, and lives until its `Posting` has dropped. That first clears
        // the pointer and then waits for `JOINED`, which this thread raised before it read it.
        if let Some(job) = unsafe { JOB.load(SeqCst).as_ref() }
            && panic::catch_unwind(AssertUnwindSafe(|| job.work())).is_err()
        {
            HAS_PANICKED.store(true, SeqCst);
        }
        JOINED.fetch_sub(1, SeqCst);
        idle_since = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    /// One test, since the pool is the process's.
    #[test]
    fn threads_start_late_share_jobs_and_pass_panics_on() {
        let (workers, count) = (workers(3), AtomicUsize::new(0));
        workers.each(workers.ranges(5000), |rows| _ = count.fetch_add(rows.len(), SeqCst));
        assert_eq!((count.load(SeqCst), THREADS.lock().unwrap().len()), (5000, 0));

        let (all_three, caller) = (Barrier::new(3), thread::current().id());
        for pause in [Duration::ZERO, WATCH * 4, Duration::ZERO] {
            thread::sleep(pause);
            workers.each(0..3, |_| _ = all_three.wait());
        }
        let fail_elsewhere = |_| {
            all_three.wait();
            assert_eq!(thread::current().id(), caller);
        };
        assert!(panic::catch_unwind(|| workers.each(0..3, fail_elsewhere)).is_err());
        workers.each(0..3, |_| _ = all_three.wait());
    }
}
