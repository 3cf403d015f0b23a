//! Grouping files into targets by their names.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use contactrules_io::{Error, Result};

use super::TargetFiles;
use super::id::Ids;
use super::suffix::FileName;

/// Groups files, the contents of folders and `-` (standard input) by stem, in the order of the ids.
///
/// A file that is named is taken whatever it is called. In a folder, only files with the suffix of
/// a sequence, alignment, profile, PSIPRED or structure format are, and subfolders are not entered.
pub fn find_targets(inputs: &[PathBuf]) -> Result<Vec<TargetFiles>> {
    let mut by_stem: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    let mut seen = HashSet::new();
    for input in inputs {
        let paths = if input.is_dir() { files_in(input)? } else { vec![input.clone()] };
        for path in paths {
            if seen.insert(std::path::absolute(&path).unwrap_or_else(|_| path.clone())) {
                by_stem.entry(FileName::of(&path).stem).or_default().push(path);
            }
        }
    }
    let groups: Vec<_> = by_stem.into_iter().flat_map(separate_namesakes).collect();
    let has_company = groups.len() > 1;
    let mut ids = Ids::default();
    let mut targets = Vec::new();
    for (name, mut paths) in groups {
        paths.sort_by_cached_key(|path| {
            (FileName::of(path).rank().unwrap_or(usize::MAX), path.clone())
        });
        let (structures, files): (Vec<_>, _) =
            paths.into_iter().partition(|path| FileName::of(path).is_structure());
        let structure = structures.into_iter().next();
        targets.push(TargetFiles { id: ids.claim(&name), files, structure, has_company });
    }
    targets.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(targets)
}

/// The files in a folder that are not hidden, in no order.
pub(crate) fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |error| Error::at_path(folder, format!("cannot list: {error}"));
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        if !FileName::of(&path).stem.starts_with('.') && !path.is_dir() {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = visible_files(folder)?;
    paths.retain(|path| FileName::of(path).rank().is_some());
    if paths.is_empty() {
        let cause = "no file here has a suffix such as .fasta, .a3m, .sto, .aln, .pssm or .pdb";
        return Err(Error::at_path(folder, cause));
    }
    Ok(paths)
}

/// `seqs/x.fasta` and `msas/x.a3m` are one target, but `one/x.a3m` and `two/x.a3m` are two, which
/// are named after their folders.
fn separate_namesakes((stem, paths): (String, Vec<PathBuf>)) -> Vec<(String, Vec<PathBuf>)> {
    let mut by_folder: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for path in &paths {
        by_folder.entry(path.with_file_name("")).or_default().push(path.clone());
    }
    let suffixes: HashSet<String> = paths.iter().map(|path| FileName::of(path).suffix).collect();
    if by_folder.len() == 1 || suffixes.len() == paths.len() {
        return vec![(stem, paths)];
    }
    let name = |folder: &Path| match folder.file_name() {
        Some(folder) => format!("{}_{stem}", folder.to_string_lossy()),
        None => stem.clone(),
    };
    by_folder.into_iter().map(|(folder, paths)| (name(&folder), paths)).collect()
}
