//! One module for each subcommand: its arguments and what it prints.

mod alignment;
mod classify;
mod compare;
mod evaluate;
mod explain;
mod label;
mod learn;
mod manuals;
mod predict;
mod report;
mod residues;
mod rules;
#[cfg(feature = "server")]
mod serve;
mod table;
mod train;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Predict(predict::Arguments),
    Explain(explain::Arguments),
    Residues(residues::Arguments),
    Report(report::Arguments),
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    Alignment(alignment::Arguments),
    Evaluate(evaluate::Arguments),
    Compare(compare::Arguments),
    Label(label::Arguments),
    Table(table::Arguments),
    Train(train::Arguments),
    Rules(rules::Arguments),
    Learn(learn::Arguments),
    Classify(classify::Arguments),
    Completions(manuals::Completions),
    Man(manuals::Manual),
}

impl Command {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Predict(arguments) => arguments.run(console),
            Self::Explain(arguments) => arguments.run(console),
            Self::Residues(arguments) => arguments.run(console),
            Self::Report(arguments) => arguments.run(console),
            #[cfg(feature = "server")]
            Self::Serve(arguments) => arguments.run(console),
            Self::Alignment(arguments) => arguments.run(console),
            Self::Evaluate(arguments) => arguments.run(console),
            Self::Compare(arguments) => arguments.run(console),
            Self::Label(arguments) => arguments.run(console),
            Self::Table(arguments) => arguments.run(seed, console),
            Self::Train(arguments) => arguments.run(seed, console),
            Self::Rules(arguments) => arguments.run(console),
            Self::Learn(arguments) => arguments.run(seed, console),
            Self::Classify(arguments) => arguments.run(console),
            Self::Completions(arguments) => arguments.run(),
            Self::Man(arguments) => arguments.run(),
        }
    }
}
