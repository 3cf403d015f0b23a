//! Training in shards.

use std::fs;
use std::process::Stdio;

use crate::support::{Sandbox, dhfr_sequence};
use crate::train::{SMALL, chains_in};

pub const MECOMAP: &str = "train chains --method mecomap --runs 5 --residue-rounds 2";
pub const ALIGNMENT: &str =
    "train chains --method alignment --stages 2 --rounds 6 --residue-rounds 2";

pub fn infobiotics() -> String {
    format!("train chains {SMALL} --samples 2 --seeds 2")
}

/// A short run of each layout of model.
pub fn trainings() -> [String; 3] {
    [infobiotics(), MECOMAP.to_owned(), ALIGNMENT.to_owned()]
}

/// The chains, each with an alignment of two rows.
pub fn aligned_in(sandbox: Sandbox) -> Sandbox {
    let sandbox = chains_in(sandbox);
    for piece in 0..6 {
        let row = &dhfr_sequence()[29 + 12 * piece..][..60];
        sandbox.write(&format!("chains/piece{piece}.aln"), format!("{row}\nA{}\n", &row[1..]));
    }
    sandbox
}

/// The model that `train` gives in one undisturbed run.
pub fn plain_model(sandbox: &Sandbox, train: &str) -> Vec<u8> {
    sandbox.run(&format!("{train} -o plain")).success();
    fs::read(sandbox.path("plain")).unwrap()
}

/// Checks that the model `m` is `expected` and that its run is gone, and then removes it.
#[track_caller]
pub fn take_model(sandbox: &Sandbox, expected: &[u8]) {
    assert!(fs::read(sandbox.path("m")).unwrap() == expected, "the model differs");
    assert!(!sandbox.path("m.run").exists());
    fs::remove_file(sandbox.path("m")).unwrap();
}

/// The number of finished jobs in each step.
pub fn finished(sandbox: &Sandbox, train: &str) -> Vec<u64> {
    let plan = sandbox.run(&format!("{train} -o m --plan --json")).json();
    plan.as_array().unwrap().iter().map(|step| step["finished"].as_u64().unwrap()).collect()
}

/// Each round starts three shards at once, and the first of them twice.
fn train_in_rounds(sandbox: &Sandbox, train: &str) {
    let expected = plain_model(sandbox, train);
    for _ in finished(sandbox, train) {
        let start = |shard| {
            let mut command = sandbox.command(&format!("{train} -o m -q --shard {shard}/3"));
            command.stdout(Stdio::null()).spawn().unwrap()
        };
        for mut shard in [1, 1, 2, 3].map(start) {
            assert!(shard.wait().unwrap().success(), "{train}");
        }
    }
    let late = sandbox.run(&format!("{train} -o m --shard 2/3 --step 1"));
    assert!(late.success().is_empty() && late.stderr.contains("m is already the model"));
    take_model(sandbox, &expected);
}

#[test]
fn shards_that_run_together_twice_or_late_give_the_model_of_one_run() {
    let sandbox = aligned_in(Sandbox::new());
    trainings().iter().for_each(|train| train_in_rounds(&sandbox, train));
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn so_do_shards_that_read_the_language_model() {
    let train = ALIGNMENT.replace("alignment", "combined --language-model 8M");
    let sandbox = aligned_in(Sandbox::with_weights());
    assert_eq!(finished(&sandbox, &train).len(), 3);
    train_in_rounds(&sandbox, &train);
}

#[test]
fn a_shard_does_its_share_and_what_earlier_steps_lack_and_no_more() {
    let (sandbox, train) = (aligned_in(Sandbox::new()), infobiotics());
    assert_eq!(finished(&sandbox, &train), [0; 4]);
    assert!(!sandbox.path("m.run").exists());
    for (options, expected) in [
        ("2/2", [1, 0, 0, 0]),
        ("2/2", [1, 0, 0, 0]),
        ("1/4 --step 2", [2, 2, 0, 0]),
        ("4/4", [2, 4, 0, 0]),
        ("2/2 --step 4", [2, 4, 0, 0]),
        ("3/4 --step 3", [2, 8, 1, 0]),
    ] {
        sandbox.run(&format!("{train} -o m --shard {options}")).success();
        assert_eq!(finished(&sandbox, &train), expected, "{options}");
    }
    let beyond = sandbox.run(&format!("{train} -o m --shard 1/1 --step 5"));
    assert!(beyond.failure().contains("the steps 1 to 4"));
    let last = sandbox.run(&format!("{train} -o m --shard 1/2 --step 4"));
    assert!(last.success().contains("Held-out"));
    take_model(&sandbox, &plain_model(&sandbox, &train));
}

#[test]
fn shards_extend_a_model_in_place_and_do_not_take_it_for_their_result() {
    let sandbox = aligned_in(Sandbox::new());
    sandbox.run(&format!("train chains {SMALL} --samples 1 --seeds 1 -o m")).success();
    let extend = "train chains --extend m --samples 2 --seeds 2";
    assert_eq!(finished(&sandbox, extend).len(), 2);
    for shard in [2, 1, 1, 2] {
        sandbox.run(&format!("{extend} -o m --shard {shard}/2")).success();
    }
    take_model(&sandbox, &plain_model(&sandbox, &infobiotics()));
}

#[test]
fn a_plan_or_a_late_shard_of_a_finished_model_spares_a_larger_runs_jobs() {
    let (sandbox, small) =
        (aligned_in(Sandbox::new()), format!("train chains {SMALL} --samples 1 --seeds 1 -o m"));
    sandbox.run(&small).success();
    sandbox.run(&format!("{} -o m --shard 1/1 --step 2", infobiotics())).success();
    for options in ["--plan", "--shard 1/2"] {
        sandbox.run(&format!("{small} {options}")).success();
        assert_eq!(finished(&sandbox, &infobiotics()), [2, 8, 0, 0], "{options}");
    }
}

#[test]
fn without_slurm_the_message_names_it() {
    let sandbox = aligned_in(Sandbox::new());
    let mut command = sandbox.command(&format!("{MECOMAP} -o m --slurm"));
    let output = command.env("PATH", sandbox.path("nowhere")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("--slurm needs Slurm's scontrol"));
    assert!(!sandbox.path("m.logs").exists() && !sandbox.path("m.run").exists());
    assert!(sandbox.run("predict - -o out --slurm").failure().contains("save it as a file"));
}
