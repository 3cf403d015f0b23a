use crate::Folder;

/// Each target as `id: files | structure`.
fn groups(names: &[&str], inputs: &[&str]) -> Vec<String> {
    let folder = Folder::with(&names.iter().map(|&name| (name, "")).collect::<Vec<_>>());
    let describe = |target: &contactrules::targets::TargetFiles| {
        let files: Vec<_> = target.files.iter().map(|path| path.to_str().unwrap()).collect();
        let structure = target.structure.as_ref().map_or("", |path| path.to_str().unwrap());
        folder.shorten(&format!("{}: {} | {structure}", target.id, files.join(" ")))
    };
    folder.find(inputs).unwrap().iter().map(describe).collect()
}

#[test]
fn a_folder_is_grouped_by_stem_and_its_other_files_are_passed_over() {
    let wanted = ["b.A.pssm", "a.ss2", "a.a3m.gz", "a.FASTA", "a.cif.gz", "c.pdb"];
    let others = ["README.md", "a.rr", "index.tsv", "._a.fasta", "inner.a3m/d.fasta"];
    assert_eq!(
        groups(&[&wanted[..], &others].concat(), &[""]),
        ["a: a.FASTA a.a3m.gz a.ss2 | a.cif.gz", "b.A: b.A.pssm | ", "c:  | c.pdb"]
    );
}

#[test]
fn named_files_are_taken_once_whatever_their_suffix_and_without_their_siblings() {
    let names = ["a.txt", "a.a3m", "a.pdb"];
    assert_eq!(groups(&names, &["a.txt", "./a.txt"]), ["a: a.txt | "]);
}

#[test]
fn a_stem_joins_files_across_folders_unless_they_are_namesakes() {
    let names = ["seqs/x.fasta", "one/x.a3m", "two/x.a3m"];
    assert_eq!(groups(&names, &["one", "seqs"]), ["x: seqs/x.fasta one/x.a3m | "]);
    assert_eq!(groups(&names, &["two", "one"]), ["one_x: one/x.a3m | ", "two_x: two/x.a3m | "]);
}

#[test]
fn a_folder_without_inputs_is_refused() {
    let error = Folder::with(&[("notes.txt", "")]).find(&[""]).unwrap_err();
    assert!(error.cause().starts_with("no file here has a suffix such as .fasta"), "{error}");
}
