//! Our profiles against those that `psiblast -in_msa` makes of the same alignments.

use std::fs;
use std::iter::zip;
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules_evidence::profile_from_alignment;
use contactrules_io::{Silent, TextReader};
use contactrules_protein::{Profile, SequenceFile};

use crate::{dhfr_path, read_alignment};

#[derive(Debug)]
struct Agreement {
    correlation: f64,
    mean_absolute_difference: f64,
    /// Of our scores on psiblast's.
    slope: f64,
}

impl Agreement {
    fn over(alignments: &[PathBuf]) -> Self {
        let pairs: Vec<(f64, f64)> = alignments.iter().flat_map(|path| score_pairs(path)).collect();
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / pairs.len() as f64
        };
        let (theirs, ours) = (mean(&|x, _| x), mean(&|_, y| y));
        let covariance = mean(&|x, y| (x - theirs) * (y - ours));
        let variances = (mean(&|x, _| (x - theirs).powi(2)), mean(&|_, y| (y - ours).powi(2)));
        let agreement = Self {
            correlation: covariance / (variances.0 * variances.1).sqrt(),
            mean_absolute_difference: mean(&|x, y| (x - y).abs()),
            slope: covariance / variances.0,
        };
        println!("{} alignments: {agreement:.3?}", alignments.len());
        agreement
    }

    fn assert_within(&self, correlation: f64, difference: f64) {
        assert!(self.correlation > correlation, "{self:?}");
        assert!(self.mean_absolute_difference < difference, "{self:?}");
        assert!((self.slope - 1.0).abs() < 0.1, "{self:?}");
    }
}

/// psiblast's score and ours, for each residue and amino acid.
fn score_pairs(path: &Path) -> Vec<(f64, f64)> {
    let alignment = read_alignment(TextReader::open(path).unwrap());
    let fasta: String = (alignment.rows().enumerate())
        .map(|(index, row)| {
            let letter = |&cell: &u8| char::from(b"ARNDCQEGHILKMFPSTWYVX-"[usize::from(cell)]);
            (index, row.iter().map(letter).collect::<String>())
        })
        .filter(|(_, row)| row.bytes().any(|symbol| symbol != b'-'))
        .map(|(index, row)| format!(">row{index}\n{row}\n"))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("msa"), fasta).unwrap();
    fs::write(folder.path().join("query"), format!(">query\n{}\n", alignment.query())).unwrap();
    let output = Command::new("psiblast")
        .args(["-in_msa", "msa", "-subject", "query", "-out_ascii_pssm", "pssm"])
        .env("BLAST_USAGE_REPORT", "false")
        .current_dir(folder.path())
        .output()
        .expect("psiblast runs");
    assert!(output.status.success(), "{output:?}");
    let mut reader = TextReader::open(&folder.path().join("pssm")).unwrap();
    let Ok(SequenceFile::Profile(table)) = SequenceFile::read(&mut reader, &Silent) else {
        panic!("psiblast wrote no profile for {path:?}");
    };
    let theirs = Profile::from_table(table, alignment.query(), "query").unwrap();
    let ours = profile_from_alignment(&alignment);
    let pairs = zip(theirs.scores().as_flattened(), ours.scores().as_flattened());
    pairs.map(|(&x, &y)| (x.into(), y.into())).collect()
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn the_example_agrees_with_psiblast() {
    Agreement::over(&[dhfr_path()]).assert_within(0.9, 1.0);
}

#[test]
#[ignore = "needs NCBI BLAST+ and CONTACTRULES_DATA"]
fn training_alignments_agree_with_psiblast() {
    let data = std::env::var_os("CONTACTRULES_DATA").expect("CONTACTRULES_DATA is set");
    let entries = fs::read_dir(Path::new(&data).join("train")).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    // psiblast's time grows with the square of the rows.
    paths.retain(|path| {
        path.extension() == Some("aln".as_ref()) && path.metadata().unwrap().len() < 300_000
    });
    paths.sort();
    let sample: Vec<PathBuf> = paths.into_iter().skip(7).step_by(20).collect();
    Agreement::over(&sample).assert_within(0.93, 0.55);
}
