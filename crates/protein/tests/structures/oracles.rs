//! Agreement with answers made elsewhere. `--nocapture` shows the figures.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules_protein::{Native, Structure};

use crate::support::{data, native_with_query, structures_in};

/// Every seventieth training chain: forty in all.
fn sample() -> impl Iterator<Item = PathBuf> {
    structures_in("train").into_iter().step_by(70)
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The three-state letter and the relative accessibility of each residue, by its number.
fn mkdssp(path: &Path) -> HashMap<String, (char, f64)> {
    let scratch = tempfile::Builder::new().suffix(".pdb").tempfile().unwrap();
    // mkdssp needs a header and drops selenomethionine.
    let atoms = fs::read_to_string(path).unwrap().replace("HETATM", "ATOM  ");
    let atoms = atoms.replace("SE   MSE", " SD  MSE").replace("MSE", "MET");
    fs::write(&scratch, format!("HEADER\n{atoms}")).unwrap();
    let text = run(Command::new("mkdssp").args(["--output-format", "dssp"]).arg(scratch.path()));
    let maxima: HashMap<char, f64> = "ACDEFGHIKLMNPQRSTVWYX"
        .chars()
        .zip(
            [
                106, 135, 163, 194, 197, 84, 184, 169, 205, 164, 188, 157, 136, 198, 248, 130, 142,
                142, 227, 222, 180,
            ]
            .map(f64::from),
        )
        .collect();
    let rows = text.lines().skip_while(|line| !line.starts_with("  #  RESIDUE")).skip(1);
    let residue = |row: &str| {
        let state = match &row[16..17] {
            "H" | "G" | "I" => 'H',
            "E" | "B" => 'E',
            _ => 'C',
        };
        // A small letter is a cysteine in a disulphide bridge.
        let maximum = maxima.get(&char::from(row.as_bytes()[13])).unwrap_or(&maxima[&'C']);
        (
            row[5..11].trim().to_owned(),
            (state, row[34..38].trim().parse::<f64>().unwrap() / maximum),
        )
    };
    rows.filter(|row| &row[13..14] != "!").map(residue).collect()
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean =
        |term: fn(&(f64, f64)) -> f64| pairs.iter().map(term).sum::<f64>() / pairs.len() as f64;
    let (x, y) = (mean(|p| p.0), mean(|p| p.1));
    let variances = (mean(|p| p.0 * p.0) - x * x) * (mean(|p| p.1 * p.1) - y * y);
    (mean(|p| p.0 * p.1) - x * y) / variances.sqrt()
}

#[test]
#[ignore = "needs CONTACTRULES_DATA and mkdssp"]
fn states_and_accessibility_agree_with_mkdssp() {
    let (mut same_state, mut accessibilities) = (0, Vec::new());
    for path in sample() {
        let (native, expected) = (native_with_query(&path), mkdssp(&path));
        for (position, labels) in native.labels().into_iter().enumerate() {
            let number = native.residue_number(position).map(|number| number.to_string());
            let Some(&(state, accessibility)) = number.and_then(|n| expected.get(&n)) else {
                continue;
            };
            let labels = labels.unwrap();
            same_state += usize::from(labels.secondary_structure.unwrap().letter() == state);
            accessibilities.push((labels.relative_accessibility.unwrap().into(), accessibility));
        }
    }
    let (total, r) = (accessibilities.len(), correlation(&accessibilities));
    let error = accessibilities.iter().map(|(a, b)| (a - b).abs()).sum::<f64>() / total as f64;
    println!(
        "{same_state} of {total} states agree; accessibility r = {r:.5}, mean error {error:.4}"
    );
    assert!(total > 5000 && same_state as f64 >= 0.98 * total as f64);
    assert!(r >= 0.99 && error < 0.01);
}

/// The C-beta atoms (C-alpha for glycine) as the file has them, if each residue has exactly one.
fn contact_atoms(path: &Path, native: &Native) -> Option<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    let is_wanted = |line: &&str| {
        line.len() >= 54 && &line[12..16] == if &line[17..20] == "GLY" { " CA " } else { " CB " }
    };
    let point = |line: &str| format!("{} {} {}", &line[30..38], &line[38..46], &line[46..54]);
    let points: Vec<_> = text.lines().filter(is_wanted).map(point).collect();
    (points.len() == native.agreement().observed).then_some(points)
}

fn qhull_layers(points: &[String]) -> Vec<u16> {
    let scratch = tempfile::NamedTempFile::new().unwrap();
    let mut layers = vec![1; points.len()];
    let mut remaining: Vec<usize> = (0..points.len()).collect();
    while remaining.len() >= 4 {
        let mut input = format!("3\n{}\n", remaining.len());
        remaining.iter().for_each(|&index| writeln!(input, "{}", points[index]).unwrap());
        fs::write(&scratch, input).unwrap();
        let listed = run(Command::new("qconvex").arg("Fx").stdin(scratch.reopen().unwrap()));
        let vertices: Vec<_> =
            listed.lines().skip(1).map(|k| remaining[k.trim().parse::<usize>().unwrap()]).collect();
        remaining.retain(|index| !vertices.contains(index));
        remaining.iter().for_each(|&index| layers[index] += 1);
    }
    layers
}

#[test]
#[ignore = "needs CONTACTRULES_DATA and qconvex"]
fn hull_layers_are_those_of_qhull() {
    let (mut chains, mut residues) = (0, 0);
    for path in sample() {
        let native = native_with_query(&path);
        let Some(points) = contact_atoms(&path, &native) else { continue };
        let ours: Vec<_> = native.labels().iter().flatten().map(|l| l.hull_layer).collect();
        assert_eq!(ours, qhull_layers(&points), "{}", path.display());
        (chains, residues) = (chains + 1, residues + ours.len());
    }
    println!("the same layers for all {residues} residues of {chains} chains");
    assert!(chains >= 30);
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn the_native_contact_lists_of_casp11_are_reproduced() {
    let domains = structures_in("casp11");
    assert_eq!(domains.len(), 86);
    for path in domains {
        let name = path.file_stem().unwrap().display();
        let list =
            fs::read_to_string(data(&format!("oracles/casp11-contacts/{name}.txt"))).unwrap();
        let pair = |row: &str| {
            let (later, earlier) = row.split_whitespace().nth(1)?.split_once(':')?;
            let number =
                |text: &str| text.trim_end_matches(char::is_alphabetic).parse::<i32>().ok();
            number(earlier).zip(number(later))
        };
        let expected: BTreeSet<_> =
            list.split("Clusters of contacts").next().unwrap().lines().filter_map(pair).collect();

        // The lists measure separation in the structure's own numbers.
        let native = Structure::read(&path).unwrap().native(None, None).unwrap();
        let number = |position| native.residue_number(position).unwrap().number;
        let contacts = native.contact_map().contacts(1).into_iter();
        let found: BTreeSet<_> =
            contacts.map(|(i, j)| (number(i), number(j))).filter(|(i, j)| j - i >= 6).collect();
        let differences: Vec<_> = found.symmetric_difference(&expected).collect();
        assert!(differences.is_empty(), "{name}: {differences:?}");
    }
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn every_structure_of_the_data_sets_ties_to_its_query() {
    for set in ["train", "psicov", "casp11", "casp8-fm", "casp9-fm"] {
        for path in structures_in(set) {
            let agreement = native_with_query(&path).agreement();
            let is_close =
                agreement.identity() > 0.9 && agreement.outside_query < agreement.observed / 4;
            assert!(is_close, "{}: {agreement}", path.display());
            // CASP numbers a domain by its place in the whole target, which is the query here.
            assert!(!set.ends_with("-fm") || agreement.offset == Some(0), "{}", path.display());
        }
    }
}
