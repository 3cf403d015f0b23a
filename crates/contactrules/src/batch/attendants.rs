//! Threads that see targets through, and may wait, while the pool does the computing.
//!
//! A thread of the pool must never wait for memory. It takes up new work in the middle of other work,
//! so it could wait for a target that is itself waiting for the piece left unfinished.

use std::sync::{Mutex, PoisonError};

/// Gives each item to `work`, with as many under way as the pool has threads.
pub fn attend<T: Send>(items: Vec<T>, work: impl Fn(T) + Sync) {
    assert!(rayon::current_thread_index().is_none(), "a thread of the pool must not wait");
    let count = rayon::current_num_threads().min(items.len());
    let items = Mutex::new(items.into_iter());
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    std::thread::scope(|scope| {
        for _ in 0..count {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}

/// Keeps an attendant's work within the global pool's number of threads.
pub fn on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}
