//! The formats for other programs. python/tests gives them to those programs.

use crate::support::{HAIRPIN, Run, Sandbox, hairpin, with_example};

fn predict(sandbox: &Sandbox, options: &str) -> Run {
    sandbox.run(&format!("predict q.fasta --model mecomap {options}"))
}

fn with_hairpin() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("q.fasta", format!(">q\n{HAIRPIN}\n"));
    sandbox
}

fn starting<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter(|line| line.starts_with(start)).collect()
}

#[test]
fn lists_and_the_matrix_hold_the_same_numbers() {
    let sandbox = with_hairpin();
    let (csv, matrix, casp) = (
        predict(&sandbox, "--format csv"),
        predict(&sandbox, "--format matrix"),
        predict(&sandbox, "--format RMODE1"),
    );
    let square: Vec<Vec<&str>> =
        matrix.success().lines().map(|row| row.split('\t').collect()).collect();
    assert!(square.len() == 40 && square.iter().all(|row| row.len() == 40) && square[3][8] == "0");
    let mut short = casp.success().split_once("RMODE 1\nMODEL 1\n").unwrap().1.lines();
    for row in csv.success().lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let [i, j] = [0, 1].map(|at| cells[at].parse::<usize>().unwrap());
        assert_eq!([square[i - 1][j - 1], square[j - 1][i - 1]], [cells[4]; 2]);
        assert_eq!(short.next().unwrap(), format!("{i} {j} {}", cells[4]));
    }
    assert_eq!(short.next(), Some("END"));
}

#[test]
fn restraints_take_the_likely_pairs_up_to_l_and_say_so() {
    let sandbox = with_example();
    let run = sandbox.run("predict dhfr.a3m -o out.cst");
    let (text, cut) = (
        sandbox.read("out.cst"),
        "158 pairs: the best 158 at most, with a probability of at least 0.5",
    );
    assert!(run.stderr.contains(cut) && text.contains(cut), "{}", run.stderr);
    let sequence = crate::support::dhfr_sequence().as_bytes();
    for line in starting(&text, "AtomPair") {
        let words: Vec<&str> = line.split(' ').collect();
        for (atom, number) in [(words[1], words[2]), (words[3], words[4])] {
            assert_eq!(
                atom == "CA",
                sequence[number.parse::<usize>().unwrap() - 1] == b'G',
                "{line}"
            );
        }
        assert!(
            words[6].parse::<f32>().unwrap() >= 0.5
                && line.ends_with("BOUNDED 3.5 8 1 0.5 contact")
        );
    }
    assert!(starting(&text, "AtomPair").len() == 158 && text.contains(" CA "));

    let sandbox = with_hairpin();
    assert_eq!(starting(predict(&sandbox, "--format cns").success(), "assign"), [""; 0]);
    let some = predict(&sandbox, "--format cns --threshold 0 --top 3");
    assert!(
        matches!(starting(some.success(), "assign")[..], [first, _, _] if first.contains(" and name CB) 8.0 4.5 0.0 ! "))
    );
}

#[test]
fn scripts_use_the_structures_own_chain_numbers_and_atoms() {
    let sandbox = with_hairpin();
    sandbox.write("q.pdb", hairpin('X', 101));
    let script = predict(&sandbox, "--format chimerax --native q.pdb --threshold 0 --top 1000");
    let bonds = starting(script.success(), "pbond");
    assert_eq!(bonds.iter().filter(|line| line.contains("name contacts_met")).count(), 17);
    assert!(
        bonds.contains(&"pbond /X:101@CA /X:140@CA name contacts_met color #0072b2 reveal true")
    );
    assert!(
        predict(&sandbox, "--native q.pdb")
            .failure()
            .contains("only the formats pymol and chimerax")
    );
}

#[test]
fn names_from_files_cannot_become_commands() {
    let sandbox = with_hairpin();
    sandbox.write("q.pdb", hairpin(';', 1));
    let refused = predict(&sandbox, "--format pymol --native q.pdb --threshold 0");
    assert!(refused.failure().contains("letters or digits") && refused.stdout.is_empty());
    sandbox.write("a;quit\\", include_bytes!("../../../contactrules/models/mecomap.model"));
    let script = sandbox.run("predict q.fasta --model a;quit\\ --format pymol");
    assert!(script.success().contains("# Model: a,quit_") && !script.stdout.contains([';', '\\']));
}

#[test]
fn no_output_replaces_an_input_or_belies_its_suffix() {
    let sandbox = with_hairpin();
    sandbox.write("q.a3m", format!(">q\n{HAIRPIN}\n>r\n-{}\n", &HAIRPIN[1..]));
    sandbox.write("a.txt", HAIRPIN).write("b.txt", HAIRPIN);
    for command in [
        "alignment q.a3m -o q.fasta",
        "predict q.a3m -o q.fasta --format rr",
        "predict a.txt b.txt -o . --format table",
    ] {
        assert!(sandbox.run(command).failure().contains("would replace an input"), "{command}");
    }
    for name in ["x.html", "x.csv.gz", "x.pdb"] {
        assert!(
            predict(&sandbox, &format!("-o {name}")).failure().contains("no format of contacts is")
        );
    }
    assert!(predict(&sandbox, "--threshold 50").failure().contains("from 0 to 1"));
}

#[test]
fn chai_is_refused_with_the_reason() {
    let run = predict(&with_hairpin(), "--format chai");
    assert!(run.code == Some(2) && run.stderr.contains("only restraints between chains"));
}
