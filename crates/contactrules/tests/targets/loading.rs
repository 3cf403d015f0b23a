use contactrules::evidence::{profile_from_alignment, profile_from_sequence};
use contactrules::targets::{Interpretation, ReadOptions, Target};
use contactrules_io::Silent;

use crate::Folder;

const DEFAULT: &ReadOptions = &ReadOptions { query: None, interpretation: None };
const FASTA: &str = ">q\nMKV\n";
const SORTED: &str = "-KV\nMKV\nLRI\n";
const SS2: &str = "1 M C 1 0 0\n2 K H 0 1 0\n3 V E 0 0 1\n";

fn pssm() -> String {
    let rows = ["1 M", "2 K", "3 V"].map(|start| format!("{start}{}\n", " 2".repeat(20)));
    format!("A R N D C Q E G H I L K M F P S T W Y V\n{}", rows.concat())
}

fn query(query: impl Into<String>) -> ReadOptions {
    ReadOptions { query: Some(query.into()), interpretation: None }
}

fn read_as(interpretation: Interpretation) -> ReadOptions {
    ReadOptions { query: None, interpretation: Some(interpretation) }
}

/// Each target as its id, sequence and number of rows.
fn summary(folder: &Folder, inputs: &[&str], options: &ReadOptions) -> Vec<String> {
    let describe = |target: &Target| {
        let rows = target.alignment.as_ref().map_or(1, |alignment| alignment.depth());
        format!("{} {} {rows}", target.id, target.sequence)
    };
    folder.load(inputs, options).0.iter().map(describe).collect()
}

#[test]
fn the_profile_comes_from_the_best_evidence_and_the_structure_stays_shut() {
    let pssm = pssm();
    let files =
        [("a.fasta", FASTA), ("a.aln", SORTED), ("a.pssm", &pssm), ("a.ss2", SS2), ("a.pdb", "?")];
    let folder = Folder::with(&files);
    let load = |inputs| folder.load(inputs, DEFAULT).0.remove(0);

    let whole = load(&[""]);
    assert_eq!((whole.profile().scores(), &*whole.homologues()), (&[[2; 20]; 3][..], "profile"));
    assert_eq!(whole.secondary_structure.unwrap()[1].letter(), 'H');

    let aligned = load(&["a.aln"]);
    assert_eq!(*aligned.profile(), profile_from_alignment(aligned.alignment.as_ref().unwrap()));
    assert_eq!(aligned.homologues(), "alignment of 3 rows, Neff 3.0");

    let bare = load(&["a.fasta"]);
    assert_eq!(*bare.profile(), profile_from_sequence(&bare.sequence));
    assert_eq!(bare.homologues(), "single sequence");
}

#[test]
fn the_query_comes_from_the_option_then_a_sibling_then_the_first_row() {
    let named = ">one\nMKV\n>two\nLR-\n>three\nLRI\n";
    let folder =
        Folder::with(&[("a.a3m", named), ("a.fa", ">q\nLRI"), ("b.a3m", named), ("q.txt", FASTA)]);
    let file = query(folder.path("q.txt").to_str().unwrap());
    for inputs in [&["a.a3m"][..], &["a.a3m", "a.fa"]] {
        assert_eq!(summary(&folder, inputs, &file), ["a MKV 3"]);
        assert_eq!(summary(&folder, inputs, &query("two")), ["a LR 3"]);
        assert_eq!(summary(&folder, inputs, DEFAULT), ["a LRI 3"]);
    }
    assert_eq!(summary(&folder, &["b.a3m"], DEFAULT), ["b MKV 3"]);
}

#[test]
fn equal_records_without_gaps_need_a_word_from_the_user_or_a_query() {
    let text = ">one\nMKV\n>two\nLRI\n";
    let folder = Folder::with(&[("a.fasta", text), ("b.a3m", text), ("b.fasta", FASTA)]);
    assert_eq!(
        folder.refusal(&["a.fasta"], DEFAULT),
        "a.fasta: the 2 records have one length and no gaps, so they may be an alignment or a \
         batch; say which with --as alignment or --as batch"
    );
    assert_eq!(summary(&folder, &["a.fasta"], &read_as(Interpretation::Alignment)), ["a MKV 2"]);
    assert_eq!(
        summary(&folder, &["a.fasta"], &read_as(Interpretation::Batch)),
        ["one MKV 1", "two LRI 1"]
    );
    assert_eq!(summary(&folder, &["b.a3m"], DEFAULT), ["b MKV 2"]);
}

#[test]
fn a_batch_gives_each_record_an_id_of_its_own() {
    let folder = Folder::with(&[("a.fa", ">x|1\nMKV\n>x|1\nMK\n>\nM\n"), ("b.fa", FASTA)]);
    assert_eq!(summary(&folder, &["a.fa"], DEFAULT), ["x_1 MKV 1", "x_1_2 MK 1", "a_3 M 1"]);
    assert_eq!(
        summary(&folder, &[""], DEFAULT),
        ["a@x_1 MKV 1", "a@x_1_2 MK 1", "a@3 M 1", "b MKV 1"]
    );
    assert_eq!(summary(&folder, &["a.fa"], &query("x|1")), ["x_1 MKV 1"]);
}

#[test]
fn a_batch_can_go_on_past_a_bad_record() {
    let folder = Folder::with(&[("a.fa", ">none\n>good\nMKV\n")]);
    let each = folder.find(&[""]).unwrap()[0].load_each(DEFAULT, &Silent).unwrap();
    assert_eq!(each.iter().map(Result::is_ok).collect::<Vec<_>>(), [false, true]);
    assert_eq!(folder.refusal(&[""], DEFAULT), "a.fa:1: row 'none' has no residues");
}

#[test]
fn of_two_files_of_one_kind_the_better_format_is_used() {
    let folder = Folder::with(&[("a.ss", &SS2.replace('H', "C")), ("a.ss2", SS2)]);
    let (targets, notes) = folder.load(&[""], DEFAULT);
    assert_eq!(targets[0].secondary_structure.as_ref().unwrap()[1].letter(), 'H');
    assert_eq!(
        notes,
        [
            "a.ss: not used, in favour of a.ss2",
            "a.ss2: the query is the 3 residues that this file spells"
        ]
    );
}

#[test]
fn files_that_disagree_are_refused() {
    let refusal =
        |name, text| Folder::with(&[("a.fasta", ">q\nMRV"), (name, text)]).refusal(&[""], DEFAULT);
    let differs = "the file is for another sequence: residue 2 is K here but R in a.fasta";
    let pssm = pssm();
    assert_eq!(refusal("a.pssm", &pssm), format!("a.pssm:3: {differs}"));
    assert_eq!(refusal("a.ss2", SS2), format!("a.ss2:2: {differs}"));
    assert_eq!(refusal("a.a3m", FASTA), "a.a3m: the sequence differs from the query in a.fasta");
    assert_eq!(
        refusal("a.fa", ">a\nMRV\n>b\nM\n"),
        "a.fa: this is a batch of proteins, so it cannot share a query or a stem with another file"
    );
}

#[test]
fn what_gives_no_query_is_refused() {
    let folder = Folder::with(&[("a.pdb", ""), ("b.ss2", SS2), ("c.aln", SORTED)]);
    assert_eq!(
        folder.refusal(&["a.pdb"], DEFAULT),
        "a.pdb: by its name this is a structure; give a sequence, an alignment or a profile"
    );
    assert_eq!(
        folder.refusal(&["b.ss2"], &query("q")),
        "the query 'q' is not a file, and b has no rows"
    );
    assert_eq!(
        folder.refusal(&["b.ss2"], &query(folder.path("c.aln").to_str().unwrap())),
        "c.aln: a query file must hold exactly one sequence"
    );
    assert!(folder.refusal(&["gone.a3m"], DEFAULT).starts_with("gone.a3m: cannot open"));
}
