//! One prediction, from its upload to its results.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use contactrules::formats::Answer;
use contactrules::models::Models;
use contactrules::protein::{Native, Structure};
use contactrules::study::Study;
use contactrules::targets::Target;
use contactrules::{Error, Observer, Result};
use tokio::sync::watch;

use crate::upload::{File, Upload};

pub const STEPS: [&str; 3] = ["Reading the input", "Gathering evidence", "Applying the rules"];

pub struct Job {
    pub state: watch::Sender<State>,
    notes: Mutex<Vec<String>>,
}

#[derive(Clone)]
pub enum State {
    Queued,
    /// At one of the [`STEPS`].
    Running(usize),
    Failed(String),
    Done(Arc<Finished>),
}

pub struct Finished {
    pub study: Study,
    pub answer: Answer,
    pub native: Option<Native>,
}

impl State {
    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Done(_))
    }

    /// Roughly what it holds: for each pair, a contact, the evidence and the maps of the stages.
    pub fn bytes(&self) -> usize {
        let Self::Done(finished) = self else { return 0 };
        let length = finished.answer.sequence.len();
        28 * length * length + 2000 * length
    }
}

impl Job {
    pub fn new() -> Self {
        Self { state: watch::Sender::new(State::Queued), notes: Mutex::default() }
    }

    pub fn notes(&self) -> MutexGuard<'_, Vec<String>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn run(&self, upload: Upload, models: &Models) {
        // A bug that one job meets must not end the worker that all the others wait for.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.predict(upload, models)))
            .unwrap_or_else(|_| Err(Error::new("the prediction met a bug in contactrules")));
        self.state.send_replace(match outcome {
            Ok(finished) => State::Done(Arc::new(finished)),
            Err(error) => State::Failed(error.to_string()),
        });
    }

    fn predict(&self, upload: Upload, models: &Models) -> Result<Finished> {
        let Upload { name, inputs, options, model, native, chain } = upload;
        self.state.send_replace(State::Running(0));
        let texts = inputs.into_iter().map(File::open).collect::<Result<_>>()?;
        let target = Target::read(&name.unwrap_or_default(), texts, &options, self)?;
        target.check_residues(self)?;
        let tie = |file: File| {
            Structure::from_reader(file.open()?)?.native(chain.as_deref(), Some(&target.sequence))
        };
        let native = native.map(tie).transpose()?;

        self.state.send_replace(State::Running(1));
        let predictor = match model {
            Some(method) => {
                models.built_in(method, self).inspect(|own| own.note_unread(&target, self))?
            }
            None => models.choose(&target, self)?,
        };
        let study = Study::new(predictor, &target)?;

        self.state.send_replace(State::Running(2));
        Ok(Finished { answer: study.answer(), study, native })
    }
}

impl Observer for Job {
    fn note(&self, message: &str) {
        self.notes().push(message.to_owned());
    }
}
