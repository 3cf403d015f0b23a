use std::sync::{Mutex, PoisonError};

/// How a library tells its caller what is going on. Any thread may call it.
pub trait Observer: Sync {
    /// Something that the user should know, though the work goes on.
    fn note(&self, _message: &str) {}

    /// A step of `total` units begins, of which `done` were finished by an earlier run.
    fn begin(&self, _step: &str, _done: u64, _total: u64) {}

    /// One more unit of the current step is finished.
    fn advance(&self) {}
}

/// Ignores everything.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Observer for Silent {}

/// Keeps the notes, so that the caller can show them later and in order.
#[derive(Debug, Default)]
pub struct Notes(Mutex<Vec<String>>);

impl Notes {
    /// The notes, oldest first.
    pub fn into_vec(self) -> Vec<String> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Notes {
    fn note(&self, message: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
    }
}
