//! Training that is killed, runs out of disk, or finds its folder damaged or in use.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};

use contactrules::rules::Random;

use crate::cluster::{
    MECOMAP, aligned_in, finished, infobiotics, plain_model, take_model, trainings,
};
use crate::support::Sandbox;

fn jobs(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.path("m.run")).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|suffix| suffix == "job"));
    paths.sort();
    paths
}

/// Does every step but the last.
fn almost_finish(sandbox: &Sandbox, train: &str) {
    let step = finished(sandbox, train).len() - 1;
    sandbox.run(&format!("{train} -o m --shard 1/1 --step {step}")).success();
}

#[test]
fn kills_at_random_moments_leave_the_same_model() {
    let (sandbox, random) = (aligned_in(Sandbox::new()), &mut Random::for_job(1, "kills", &[]));
    for train in trainings() {
        let start = Instant::now();
        let (expected, whole) = (plain_model(&sandbox, &train), start.elapsed());
        let train = format!("{train} -o m -q");
        // The clock only spreads the kills over a run; no moment may change the result.
        for _ in 0..8 {
            let mut child = sandbox.command(&train).stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(whole.mul_f32(0.5 * random.unit()) + Duration::from_millis(2));
            child.kill().unwrap();
            assert!(child.wait().unwrap().code().is_none_or(|code| code == 0));
            assert!(fs::read(sandbox.path("m")).ok().is_none_or(|model| model == expected));
        }
        sandbox.run(&train).success();
        take_model(&sandbox, &expected);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_with_the_file_named_and_loses_nothing() {
    let sandbox = aligned_in(Sandbox::new());
    for train in trainings() {
        let expected = plain_model(&sandbox, &train);
        // No room for the manifest, for a job, and for the model.
        for (bytes, file) in [(0, "run.manifest"), (200, ".job"), (expected.len() - 1, "error: m")]
        {
            if file == "error: m" {
                almost_finish(&sandbox, &train);
            }
            let run = sandbox.run_with_file_limit(&format!("{train} -o m"), bytes as u64);
            let message = run.failure();
            assert!(message.contains(file) && message.contains("cannot write"), "{message}");
            assert!(!sandbox.path("m").exists());
        }
        let resumed = sandbox.run(&format!("{train} -o m"));
        assert!(!resumed.success().is_empty() && !resumed.stderr.contains("doing it again"));
        take_model(&sandbox, &expected);
    }
}

#[test]
fn every_job_that_is_cut_short_or_altered_is_done_again() {
    let (sandbox, random) = (aligned_in(Sandbox::new()), &mut Random::for_job(1, "damage", &[]));
    for (train, last) in trainings().iter().zip(["", "--shard 1/1", "--shard 1/4"]) {
        almost_finish(&sandbox, train);
        let jobs = jobs(&sandbox);
        for (number, path) in jobs.iter().enumerate() {
            let mut bytes = fs::read(path).unwrap();
            let at = random.below(bytes.len());
            if number % 3 == 2 {
                bytes[at] ^= 0x40
            } else {
                bytes.truncate(at)
            }
            fs::write(path, bytes).unwrap();
        }
        let run = sandbox.run(&format!("{train} -o m {last}"));
        run.success();
        assert!(jobs.len() > 5);
        assert_eq!(run.stderr.matches("; doing it again").count(), jobs.len(), "{}", run.stderr);
        take_model(&sandbox, &plain_model(&sandbox, train));
    }
}

#[test]
fn other_settings_other_data_or_a_lost_manifest_stop_runs_shards_and_submissions() {
    for train in trainings() {
        let sandbox = aligned_in(Sandbox::new());
        sandbox.run(&format!("{train} -o m --shard 1/2")).success();
        let before = jobs(&sandbox);
        let is_refused = |options: &str, cause: &str| {
            for duty in ["", "--shard 2/2", "--slurm"] {
                let run = sandbox.run(&format!("{train} -o m {options} {duty}"));
                assert!(run.failure().contains(cause), "{}", run.stderr);
            }
        };
        is_refused("--seed 2", "begun with other settings");
        fs::remove_file(sandbox.path("chains/piece5.pdb")).unwrap();
        is_refused("", "begun with other data");
        sandbox.write("m.run/run.manifest", "contactrules training run 1\n");
        is_refused("", "no job can be trusted, so delete the folder");
        assert_eq!(jobs(&sandbox), before);
    }
}

#[test]
fn a_whole_run_shares_its_folder_with_nobody_and_shards_only_with_their_like() {
    let sandbox = aligned_in(Sandbox::new());
    // It has no job in a step of one, so it leaves only the manifest.
    sandbox.run(&format!("{MECOMAP} -o m --shard 2/2")).success();
    let train = |options: &str| sandbox.run(&format!("{MECOMAP} -o m {options}"));
    let lock = File::open(sandbox.path("m.run/run.lock")).unwrap();

    lock.lock().unwrap();
    for duty in ["", "--shard 1/2"] {
        assert!(train(duty).failure().contains("another training run is using it"));
    }
    lock.unlock().unwrap();
    lock.lock_shared().unwrap();
    assert!(train("").failure().contains("another training run is using it"));
    assert!(train("--shard 1/2 --seed 2").failure().contains("begun with other settings"));
    train("--shard 1/1 --step 3").success();
    assert!(sandbox.path("m").exists() && !jobs(&sandbox).is_empty());

    lock.unlock().unwrap();
    train("--shard 2/2").success();
    take_model(&sandbox, &plain_model(&sandbox, MECOMAP));
}

#[test]
fn of_two_runs_that_start_together_each_finishes_or_says_why_not() {
    let (sandbox, train) = (aligned_in(Sandbox::new()), infobiotics());
    let run = || sandbox.run(&format!("{train} -o m"));
    for run in
        std::thread::scope(|scope| [scope.spawn(run), scope.spawn(run)].map(|own| own.join()))
    {
        let run = run.unwrap();
        assert!(run.code == Some(0) || run.failure().contains("error: m.run"), "{}", run.stderr);
    }
    take_model(&sandbox, &plain_model(&sandbox, &train));
}
