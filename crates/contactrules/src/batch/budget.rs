//! Lets work begin only when the memory that it needs is free.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The rest is for errors of the estimates, and for targets that are read and wait their turn.
const USED_SHARE: f64 = 0.8;

/// Bytes that work on several threads shares.
pub struct Budget {
    bytes: u64,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    reserved: u64,
    arrived: u64,
    admitted: u64,
}

/// Gives its bytes back when it is dropped.
pub(super) struct Reservation<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Budget {
    /// A budget of this many bytes.
    pub fn new(bytes: u64) -> Self {
        Self { bytes, queue: Mutex::default(), changed: Condvar::new() }
    }

    /// Most of what is free now, on the machine and under the limit of this process's control group.
    pub fn at_hand() -> Self {
        // A system that does not tell sets no limit.
        let Ok(mut system) = System::new() else { return Self::new(u64::MAX) };
        system.refresh_memory();
        let group = sysinfo::get_current_pid().ok().and_then(|pid| {
            let own = ProcessesToUpdate::Some(&[pid]);
            system.refresh_processes_specifics(own, false, ProcessRefreshKind::nothing());
            system.process(pid)?.cgroup_limits()
        });
        // A group's own figure of free memory takes cached files for used.
        let in_group = group.map_or(u64::MAX, |own| own.total_memory.saturating_sub(own.rss));
        Self::new((USED_SHARE * system.available_memory().min(in_group) as f64) as u64)
    }

    /// All that it has.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Waits until `bytes` are free. The first to come is served first, and more than the whole budget
    /// is granted to one alone. The caller is an attendant, and holds no other reservation.
    pub(super) fn reserve(&self, bytes: u64) -> Reservation<'_> {
        assert!(rayon::current_thread_index().is_none(), "a thread of the pool must not wait");
        let (bytes, mut queue) = (bytes.min(self.bytes), self.queue());
        let ticket = queue.arrived;
        queue.arrived += 1;
        let must_wait =
            |queue: &mut Queue| queue.admitted < ticket || bytes > self.bytes - queue.reserved;
        queue = self.changed.wait_while(queue, must_wait).unwrap_or_else(PoisonError::into_inner);
        queue.admitted += 1;
        queue.reserved += bytes;
        self.changed.notify_all();
        Reservation { budget: self, bytes }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.queue().reserved -= self.bytes;
        self.budget.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::time::Duration;

    use rayon::prelude::*;

    use super::*;

    #[test]
    fn work_stays_within_the_budget_and_what_exceeds_it_runs_alone() {
        let (budget, held) = (Budget::new(100), AtomicU64::new(0));
        let work = |bytes: u64| {
            let with_others = held.fetch_add(bytes, SeqCst) + bytes;
            (0..8).into_par_iter().for_each(|_| std::thread::sleep(Duration::from_micros(100)));
            held.fetch_sub(bytes, SeqCst);
            with_others
        };
        let attendant = || {
            for bytes in [60, 10, 60, 500, 30, 30, 90, 5].repeat(3) {
                let _reservation = budget.reserve(bytes);
                let with_others = work(bytes);
                assert!(with_others <= 100 || with_others == bytes);
            }
        };
        std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(attendant))));
    }

    #[test]
    fn what_fits_runs_together() {
        let (budget, all_admitted) = (Budget::at_hand(), Barrier::new(3));
        assert!(budget.bytes() > 1 << 20);
        let work = || {
            let _reservation = budget.reserve(budget.bytes() / 3);
            all_admitted.wait();
        };
        std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(work))));
    }
}
