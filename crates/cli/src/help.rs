//! The examples that end each command's help. They stand together so that one test can parse them all.

use clap::CommandFactory;

use crate::Arguments;

const EXIT_CODES: &str = "Exit codes:
  0  Success, or a closed pipe
  1  Bad input or a failed job; in a batch, at least one target failed and the others were finished
  2  A wrong option";

const EXAMPLES: &[&str] = &[
    "predict 1abc.a3m -o 1abc.rr",
    "predict 1abc.fasta --model language --format csv --top 200",
    "predict 1abc.a3m --native 1abc.pdb -o contacts.pml",
    "predict targets/ -o predictions/",
    "explain 1abc.a3m 24 88",
    "explain 1abc.fasta 24 88 --model language --json",
    "residues 1abc.a3m",
    "report 1abc.a3m -o 1abc.html",
    "report 1abc.a3m --native 1abc.cif -o 1abc.svg -o 1abc.png",
    "serve",
    "serve --port 9000 --model alignment",
    "alignment 1abc.sto",
    "alignment 1abc.a3m --query P0ABQ4 -o 1abc.aln",
    "evaluate 1abc.rr 1abc.pdb --chain B",
    "evaluate predictions/ structures/ --json",
    "compare ours/ theirs/ others/ --natives structures/ --plot ranks.svg",
    "label 1abc.cif --chain B",
    "table structures/ --method infobiotics -o pairs.arff",
    "train structures/ --method alignment -o my.model",
    "train structures/ --samples 5 --seeds 5 -o small.model",
    "train structures/ -o my.model --slurm --sbatch=--cpus-per-task=16",
    "rules alignment",
    "rules infobiotics --mine",
    "learn plants.csv --class species --ignore id --folds 10",
    "learn train.parquet --learner boosted --test test.parquet -o my.model",
    "learn train.arff --config biohel.conf --rule-sets 25",
    "classify my.model new.csv -o classes.csv",
    "completions bash > ~/.local/share/bash-completion/completions/contactrules",
    "man -o ~/.local/share/man/man1",
];

fn examples(command: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().copied().filter(move |example| example.split(' ').next() == Some(command))
}

fn section(examples: impl Iterator<Item = &'static str>) -> String {
    examples.fold("Examples:".to_owned(), |text, example| text + "\n  contactrules " + example)
}

/// The arguments, with their examples.
pub fn definition() -> clap::Command {
    let first = ["predict", "report", "explain", "evaluate"]
        .into_iter()
        .filter_map(|own| examples(own).next());
    Arguments::command().after_help(format!("{}\n\n{EXIT_CODES}", section(first))).mut_subcommands(
        |command| {
            let own = section(examples(command.get_name()));
            command.after_help(own)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in definition().get_subcommands() {
            assert!(examples(command.get_name()).count() > 0, "{}", command.get_name());
        }
        for example in EXAMPLES {
            let words = example.split(' ').take_while(|word| *word != ">");
            let parsed =
                definition().try_get_matches_from(["contactrules"].into_iter().chain(words));
            parsed.unwrap_or_else(|error| panic!("{example}: {error}"));
        }
    }
}
