//! Batches that are resumed, divided into shards, or short of memory or disk.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use crate::cluster::{MECOMAP, aligned_in};
use crate::support::{HAIRPIN, Sandbox, dhfr_sequence};

/// Records of different lengths, named by their numbers.
pub fn records(count: usize) -> String {
    (0..count).map(|at| format!(">p{at}\n{}\n", &dhfr_sequence()[at..2 * at + 20])).collect()
}

/// The predictions in a folder, by name.
pub fn outputs(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let names = fs::read_dir(sandbox.path(folder)).into_iter().flatten();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let read = |name: String| (name.clone(), sandbox.read(&format!("{folder}/{name}")));
    names.filter(|name| name.ends_with(".rr")).map(read).collect()
}

/// How many predictions a run wrote, and how many it kept.
#[track_caller]
fn counts(sandbox: &Sandbox, arguments: &str) -> [usize; 2] {
    let run = sandbox.run(arguments);
    run.success();
    ["wrote ", "kept "].map(|verb| {
        let number = run.stderr.split_once(verb).and_then(|(_, rest)| rest.split_once(' '));
        number.map_or(0, |(number, _)| number.parse().unwrap())
    })
}

#[test]
fn a_target_is_skipped_only_if_its_inputs_model_options_and_output_are_the_same() {
    let sandbox = aligned_in(Sandbox::new());
    sandbox.run(&format!("{MECOMAP} -o m")).success();
    let aligned = |letter: char| format!("{HAIRPIN}\n{letter}{}\n", &HAIRPIN[1..]);
    sandbox.write("in/a.aln", aligned('A')).write("in/many.fasta", records(3));
    let predict = |options| counts(&sandbox, &format!("predict in -o out --model m {options}"));
    assert_eq!(predict(""), [4, 0]);
    let first = outputs(&sandbox, "out");
    sandbox.write("in/a.aln", aligned('A').replace('\n', "\r\n"));
    assert_eq!(predict("--threads 1"), [0, 4]);

    fs::remove_file(sandbox.path("out/a.rr")).unwrap();
    sandbox.write("out/many@p0.rr", first["many@p0.rr"].replace("END", "end"));
    sandbox.write("out/.contactrules/many@p1.rr.record", "contactrules batch record 1\n");
    assert_eq!(predict(""), [3, 1]);
    assert_eq!(outputs(&sandbox, "out"), first);

    sandbox.write("in/a.aln", aligned('W'));
    sandbox.write("in/many.fasta", records(3).replace(">p2\n", ">p2\nM"));
    assert_eq!(predict(""), [2, 2]);
    for options in ["--top 5", "--top 5 --threshold 0.01", "", "--called", "--format rmode1", ""] {
        assert_eq!(predict(options), [4, 0], "{options}");
    }
    sandbox.run(&format!("{MECOMAP} -o m --seed 2")).success();
    assert_eq!(predict(""), [4, 0]);
    assert_eq!(counts(&sandbox, "predict in -o out"), [4, 0]);
    assert_eq!(counts(&sandbox, "predict in -o out"), [0, 4]);
}

#[test]
#[ignore = "needs psiblast and makeblastdb"]
fn a_target_is_searched_again_if_the_database_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("two.fasta", records(2)).write("db.fasta", records(5));
    let predict = || {
        counts(
            &sandbox,
            "predict two.fasta -o out --model mecomap --database db.fasta --search psiblast",
        )
    };
    assert_eq!([predict(), predict()], [[2, 0], [0, 2]]);
    sandbox.write("db.fasta", records(6));
    assert_eq!(predict(), [2, 0]);
}

#[test]
fn shards_do_each_target_once_however_the_targets_lie_in_files() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.fasta", records(5)).write("in/b.fasta", records(1));
    sandbox.write("in/c.fasta", records(2));
    for (input, shards, total) in
        [("in", 2, 8), ("in", 7, 8), ("in/a.fasta", 3, 5), ("in/b.fasta", 2, 1)]
    {
        let predict = |folder: &str, options: &str| {
            counts(&sandbox, &format!("predict {input} --model mecomap -o {folder}/ {options}"))
        };
        let done: Vec<_> =
            (1..=shards).map(|k| predict("spread", &format!("--shard {k}/{shards}"))).collect();
        assert!(done.iter().all(|&[written, kept]| kept == 0 && (written < total || total == 1)));
        assert_eq!(done.iter().map(|[written, _]| written).sum::<usize>(), total);
        predict("whole", "");
        assert_eq!(outputs(&sandbox, "spread"), outputs(&sandbox, "whole"));
        ["spread", "whole"]
            .map(|own| fs::remove_dir_all(sandbox.path(own)))
            .into_iter()
            .for_each(Result::unwrap);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_a_kill_and_too_little_memory_leave_the_same_files() {
    let sandbox = Sandbox::new();
    sandbox.write("many.fasta", records(60));
    let predict = |options: &str| format!("predict many.fasta --model mecomap -o {options}");
    sandbox.run(&predict("whole")).success();
    let whole = outputs(&sandbox, "whole");
    let are_whole = || outputs(&sandbox, "out").iter().all(|(name, text)| whole[name] == *text);

    let limit = whole["p9.rr"].len() as u64;
    let full = sandbox.run_with_file_limit(&predict("out"), limit);
    assert!(full.failure().contains("p10.rr: cannot write") && are_whole());
    assert!(full.stderr.ends_with("50 of 60 targets could not be predicted\n"));

    let mut child = sandbox.command(&predict("out")).stderr(Stdio::null()).spawn().unwrap();
    while !sandbox.path("out/p20.rr").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(are_whole());

    drop(fs::remove_file(sandbox.path("out/p59.rr")));
    let last = sandbox.run(&predict("out --memory 0.001 --threads 4"));
    assert!(last.success().is_empty() && last.stderr.contains("p59: it may need 0.01 GB"));
    assert_eq!(outputs(&sandbox, "out"), whole);
}
