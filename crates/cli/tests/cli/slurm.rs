//! `--slurm`, on the cluster of one node that `.ci/slurm start` makes.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::batch::{outputs, records};
use crate::cluster::{ALIGNMENT, MECOMAP, aligned_in, infobiotics, plain_model, take_model};
use crate::support::{Run, Sandbox};

/// Keeps these tests off any real cluster that the machine belongs to.
fn sandbox() -> Sandbox {
    let path = std::env::var("SLURM_CONF").expect("SLURM_CONF is what `.ci/slurm start` printed");
    assert!(fs::read_to_string(path).unwrap().contains("ClusterName=contactrules\n"));
    aligned_in(Sandbox::new())
}

fn slurm(command: &str) -> String {
    let words: Vec<_> = command.split(' ').collect();
    Run::of(Command::new(words[0]).args(&words[1..])).success().to_owned()
}

/// The id and the number of tasks of each array.
fn arrays(run: &Run) -> (Vec<String>, Vec<u64>) {
    let array = |own: &serde_json::Value| {
        (own["job"].as_str().unwrap().to_owned(), own["tasks"].as_u64().unwrap())
    };
    run.json().as_array().unwrap().iter().map(array).unzip()
}

fn submit(sandbox: &Sandbox, command: &str) -> (Vec<String>, Vec<u64>) {
    arrays(&sandbox.run(&format!("{command} --json")))
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(240), "{}", slurm("squeue"));
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[track_caller]
fn wait_for(ids: &[String]) {
    wait_until(|| {
        slurm("squeue --noheader --format=%F").lines().all(|id| !ids.contains(&id.into()))
    });
}

fn logs(sandbox: &Sandbox, folder: &str) -> String {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm"]
fn tasks_that_are_cancelled_or_requeued_leave_the_model_of_a_local_run() {
    let (sandbox, train) = (sandbox(), infobiotics());
    // While the gate is held, the first tasks start but cannot finish.
    sandbox.write("m.run/run.gate", "");
    let (ids, tasks) = submit(&sandbox, &format!("{train} -o m --slurm --sbatch=--hold"));
    // MaxArraySize is 4.
    assert_eq!(tasks, [2, 3, 3, 1]);
    let gate = fs::File::open(sandbox.path("m.run/run.gate")).unwrap();
    gate.lock().unwrap();
    slurm(&format!("scancel {}_2", ids[2]));
    slurm(&format!("scontrol release {},{},{}_[1,3],{}", ids[0], ids[1], ids[2], ids[3]));
    let running = format!("squeue --noheader --states=running --jobs={}", ids[0]);
    wait_until(|| {
        slurm(&running).lines().count() == 2
            && logs(&sandbox, "m.logs").matches("using").count() == 2
    });
    slurm(&format!("scancel {}_1", ids[0]));
    slurm(&format!("scontrol requeue {}_2", ids[0]));
    wait_until(|| slurm(&running).is_empty());
    drop(gate);

    wait_for(&ids);
    let logs = logs(&sandbox, "m.logs");
    assert!(logs.contains("DUE TO JOB REQUEUE") && !logs.contains("\nerror:"), "{logs}");
    take_model(&sandbox, &plain_model(&sandbox, &train));
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm"]
fn so_does_a_run_that_is_submitted_twice() {
    let sandbox = sandbox();
    let submit = || submit(&sandbox, &format!("{ALIGNMENT} -o m --slurm=2 --sbatch=--hold"));
    let ((first, tasks), (second, _)) = (submit(), submit());
    assert_eq!(tasks, [2, 1]);
    let ids = [first, second].concat();
    slurm(&format!("scontrol release {}", ids.join(",")));
    wait_for(&ids);
    assert!(!logs(&sandbox, "m.logs").contains("error"));
    assert!(submit().0.is_empty());
    take_model(&sandbox, &plain_model(&sandbox, ALIGNMENT));
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm"]
fn the_users_text_stays_text_and_finished_steps_are_not_submitted() {
    let sandbox = sandbox();
    let name = "it's \"%j\" $(touch hit); `touch hit`\n#SBATCH x";
    let train = || {
        let mut command = sandbox.command(&format!("{MECOMAP} --json -o"));
        command.arg(name);
        command
    };
    Run::of(train().arg("--shard=1/1")).success();
    let options =
        ["--slurm", "--sbatch", "--hold --comment '$(touch hit); a'", "--sbatch-last", "-c 2"];
    let (ids, tasks) = arrays(&Run::of(train().args(options)));
    assert_eq!(tasks, [3, 1]);
    let shown = |id: &String| slurm(&format!("squeue --noheader --format=%C,%k --jobs={id}"));
    assert_eq!([shown(&ids[0]), shown(&ids[1])], ["1,$(touch hit); a\n", "2,$(touch hit); a\n"]);
    slurm(&format!("scontrol release {}", ids.join(",")));
    wait_for(&ids);
    assert!(fs::read(sandbox.path(name)).unwrap() == plain_model(&sandbox, MECOMAP));
    assert!(logs(&sandbox, &format!("{name}.logs")).contains("held_out"));
    assert!(!sandbox.path("hit").exists());
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm"]
fn neither_failed_tasks_nor_a_refused_array_leave_a_job_pending() {
    let sandbox = sandbox();
    let train = format!("{MECOMAP} -o m --slurm=1 --sbatch=--hold");
    let refused =
        sandbox.run(&format!("{train} --sbatch=-Jrefused --sbatch-last=--partition=none"));
    assert!(
        refused.failure().contains("invalid partition")
            && refused.stderr.contains("were cancelled")
    );
    assert_eq!(slurm("squeue --noheader --name=refused"), "");

    let (ids, _) = submit(&sandbox, &train);
    sandbox.write("chains/piece3.pdb", "");
    slurm(&format!("scontrol release {}", ids.join(",")));
    wait_for(&ids);
    assert_eq!(logs(&sandbox, "m.logs").matches("error: chains/piece3.pdb").count(), 3);
    assert!(!sandbox.path("m").exists());
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm"]
fn a_batch_is_whole_though_a_task_is_cancelled() {
    let sandbox = sandbox();
    sandbox.write("many.fasta", records(9));
    let predict = "predict many.fasta --model mecomap -o";
    let submitted = sandbox.run(&format!("{predict} out --slurm --sbatch=--hold"));
    let ids: Vec<_> = submitted
        .success()
        .lines()
        .map(|line| line.split('\t').next().unwrap().to_owned())
        .collect();
    slurm(&format!("scancel {}_2", ids[0]));
    slurm(&format!("scontrol release {}_[1,3],{}", ids[0], ids[1]));
    wait_for(&ids);
    assert!(logs(&sandbox, "out/logs").contains("kept 6 predictions"));
    sandbox.run(&format!("{predict} local")).success();
    assert_eq!(outputs(&sandbox, "out"), outputs(&sandbox, "local"));
}
