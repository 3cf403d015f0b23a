//! The jobs that wait, run or are kept. One runs at a time, on every core.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use contactrules::models::Models;
use indexmap::IndexMap;
use tokio::sync::mpsc;

use crate::job::Job;
use crate::refusal::Refusal;
use crate::upload::Upload;

/// Past either, the oldest results are forgotten.
const MAX_KEPT_JOBS: usize = 1000;
const MAX_KEPT_BYTES: usize = 2 << 30;

pub struct Queue {
    pub models: Models,
    /// By id, oldest first.
    jobs: Mutex<IndexMap<String, Arc<Job>>>,
    sender: mpsc::Sender<(String, Upload)>,
}

impl Queue {
    pub fn start(models: Models, places: NonZeroUsize) -> Arc<Self> {
        let (sender, mut receiver) = mpsc::channel(places.get());
        let queue = Arc::new(Self { models, jobs: Mutex::default(), sender });
        let worker = Arc::clone(&queue);
        std::thread::spawn(move || {
            while let Some((id, upload)) = receiver.blocking_recv() {
                // One that was deleted while it waited is not run.
                if let Ok((job, _)) = worker.find(&id) {
                    job.run(upload, &worker.models);
                    worker.forget_oldest();
                }
            }
        });
        queue
    }

    fn jobs(&self) -> MutexGuard<'_, IndexMap<String, Arc<Job>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the new job's id. Its place is taken before `upload` is read, so that the places bound
    /// the memory of uploads too.
    pub async fn add(
        &self,
        upload: impl Future<Output = Result<Upload, Refusal>>,
    ) -> Result<String, Refusal> {
        let full =
            |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the queue is full; try again soon");
        let place = self.sender.try_reserve().map_err(full)?;
        let upload = upload.await?;
        // Whoever knows an id can read the job, so it cannot be guessed.
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))?;
        let id = format!("{:032x}", u128::from_le_bytes(bytes));
        self.jobs().insert(id.clone(), Arc::new(Job::new()));
        place.send((id.clone(), upload));
        Ok(id)
    }

    /// Also gives how many unfinished jobs are ahead of it.
    pub fn find(&self, id: &str) -> Result<(Arc<Job>, usize), Refusal> {
        let jobs = self.jobs();
        let (place, _, job) = jobs.get_full(id).ok_or_else(no_such_job)?;
        let ahead = jobs.values().take(place).filter(|own| !own.state.borrow().has_ended());
        Ok((Arc::clone(job), ahead.count()))
    }

    pub fn delete(&self, id: &str) -> Result<(), Refusal> {
        let job = self.jobs().shift_remove(id).ok_or_else(no_such_job)?;
        // This wakes whoever waits for it.
        job.state.send_replace(crate::job::State::Failed("the job was deleted".to_owned()));
        Ok(())
    }

    fn forget_oldest(&self) {
        let mut jobs = self.jobs();
        let ended = |job: &Arc<Job>| {
            Some(job.state.borrow()).filter(|own| own.has_ended()).map(|own| own.bytes())
        };
        let sizes: Vec<usize> = jobs.values().filter_map(ended).collect();
        let mut surplus = sizes.len() - kept(&sizes);
        jobs.retain(|_, job| {
            let goes = surplus > 0 && ended(job).is_some();
            surplus -= usize::from(goes);
            !goes
        });
    }
}

/// How many of the latest fit.
fn kept(sizes: &[usize]) -> usize {
    let mut total = 0;
    let fits = |size: &&usize| {
        total += **size;
        total <= MAX_KEPT_BYTES
    };
    sizes.iter().rev().take(MAX_KEPT_JOBS).take_while(fits).count()
}

fn no_such_job() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such job; old results are forgotten")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_results_are_kept_within_both_limits() {
        assert_eq!(kept(&[1; 1500]), MAX_KEPT_JOBS);
        assert_eq!(kept(&[1, 1 << 30, 1 << 30, 1]), 2);
    }
}
