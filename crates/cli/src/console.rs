//! Standard error: notes, errors, and progress as a bar on a terminal or as lines in a log.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use contactrules_io::Observer;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct Console {
    quiet: bool,
    step: Mutex<Option<Step>>,
}

struct Step {
    name: String,
    bar: ProgressBar,
    /// Units that an earlier run finished say nothing about this run's pace.
    resumed_at: u64,
    last_logged: Instant,
}

impl Step {
    fn time_left(&self) -> HumanDuration {
        let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
        let share = total.saturating_sub(done) as f64 / (done - self.resumed_at).max(1) as f64;
        HumanDuration(self.bar.elapsed().mul_f64(share))
    }
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, step: Mutex::new(None) }
    }

    /// Errors are shown even under `--quiet`.
    pub fn error(&self, message: impl Display) {
        self.print(format_args!("error: {message}"));
    }

    /// No, unless someone at a terminal says yes.
    pub fn confirm(&self, question: &str) -> bool {
        let mut answer = String::new();
        !self.quiet
            && io::stdin().is_terminal()
            && io::stderr().is_terminal()
            && write!(io::stderr(), "{question} [y/N] ").is_ok()
            && io::stdin().read_line(&mut answer).is_ok()
            && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
    }

    /// Takes the progress bar away.
    pub fn finish(&self) {
        if let Some(step) = self.step().take() {
            step.bar.finish_and_clear();
        }
    }

    fn step(&self) -> std::sync::MutexGuard<'_, Option<Step>> {
        self.step.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn print(&self, line: impl Display) {
        match &*self.step() {
            Some(step) => step.bar.suspend(|| log(line)),
            None => log(line),
        }
    }
}

/// A closed standard error is no reason to stop the work.
fn log(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

impl Observer for Console {
    fn note(&self, message: &str) {
        if !self.quiet {
            self.print(format_args!("note: {message}"));
        }
    }

    fn begin(&self, name: &str, done: u64, total: u64) {
        self.finish();
        if self.quiet {
            return;
        }
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style).with_prefix(name.to_owned());
        bar.set_position(done);
        *self.step() = Some(Step {
            name: name.to_owned(),
            bar,
            resumed_at: done,
            last_logged: Instant::now(),
        });
    }

    fn advance(&self) {
        let mut current = self.step();
        let Some(step) = current.as_mut() else { return };
        step.bar.inc(1);
        if io::stderr().is_terminal() {
            step.bar.set_message(format!("{} left", step.time_left()));
        } else if step.last_logged.elapsed() >= LOG_INTERVAL {
            step.last_logged = Instant::now();
            let (done, total) = (step.bar.position(), step.bar.length().unwrap_or(0));
            log(format_args!("{}: {done} of {total}, {} left", step.name, step.time_left()));
        }
    }
}
