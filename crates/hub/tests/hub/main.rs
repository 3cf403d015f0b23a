//! The crate as a caller sees it, against folders and servers that the tests set up.

mod fetch;
mod find;
mod server;

use std::fs;
use std::path::{Path, PathBuf};

use contactrules_hub::PinnedFile;

const FILE: PinnedFile = PinnedFile {
    repository: "owner/tiny",
    revision: "0123456789abcdef0123456789abcdef01234567",
    name: "model.safetensors",
    bytes: 2_500_000,
    sha256: "bd597bc684f3effbd30ef55f519679760ca77831d212eddc15fb862e7ffb8c8f",
};

fn content() -> Vec<u8> {
    (0..FILE.bytes).map(|at| (at % 251) as u8).collect()
}

/// Of the right size.
fn wrong_content() -> Vec<u8> {
    vec![7; FILE.bytes as usize]
}

fn blob(cache: &Path) -> PathBuf {
    cache.join("models--owner--tiny/blobs").join(FILE.sha256)
}

fn snapshot(cache: &Path, revision: &str) -> PathBuf {
    cache.join("models--owner--tiny/snapshots").join(revision).join(FILE.name)
}

fn put(path: PathBuf, bytes: &[u8]) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Spoils a file so that only a hash can tell.
fn spoil_unseen(path: &Path) {
    let modified = fs::metadata(path).unwrap().modified().unwrap();
    fs::write(path, wrong_content()).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
}
