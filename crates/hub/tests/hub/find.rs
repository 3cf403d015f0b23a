//! Finding and checking files that are already on disk.

use std::assert_matches;
use std::fs::{self, File};
use std::path::Path;
use std::time::UNIX_EPOCH;

use contactrules_hub::{Hub, NotFound, PinnedFile};
use tempfile::tempdir;

use crate::{FILE, blob, content, put, snapshot, spoil_unseen, wrong_content};

fn hub(cache: &Path) -> Hub {
    Hub::new("", cache).or_offline(true)
}

#[test]
fn the_cache_gives_any_copy_of_the_right_size() {
    let folder = tempdir().unwrap();
    let cache = folder.path();
    for path in [blob(cache), snapshot(cache, FILE.revision), snapshot(cache, "other")] {
        put(path.clone(), b"cut");
        assert_eq!(hub(cache).find(&FILE), None);
        put(path.clone(), &content());
        assert_eq!(hub(cache).find(&FILE).as_ref(), Some(&path));
        fs::remove_file(path).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_other_content_of_the_same_size_is_passed_over() {
    let cache = tempdir().unwrap();
    let other = put(blob(cache.path()).with_file_name("other"), &wrong_content());
    let link = snapshot(cache.path(), "other");
    fs::create_dir_all(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(other, link).unwrap();
    assert_eq!(hub(cache.path()).find(&FILE), None);
}

#[test]
fn a_named_folder_may_have_any_usual_layout() {
    let folder = tempdir().unwrap();
    let root = folder.path();
    let clones = ["", "tiny", "owner/tiny"].map(|clone| root.join(clone).join(FILE.name));
    for path in clones.into_iter().chain([snapshot(root, "other"), blob(&root.join("hub"))]) {
        put(path.clone(), &content());
        assert_eq!(FILE.find_in(root).as_ref(), Ok(&path));
        assert_eq!(FILE.find_in(&path).as_ref(), Ok(&path));
        // A bad copy must not hide the next good one.
        put(path, b"cut");
    }
}

#[test]
fn absent_other_and_damaged_files_are_told_apart() {
    let folder = tempdir().unwrap();
    let root = folder.path();
    let says = |error: &contactrules_io::Error, words| error.cause().contains(words);
    let outcome = || FILE.find_in(root).unwrap_err();
    let pointer = |oid| format!("version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\n");

    let typo = FILE.find_in(&root.join("typo"));
    assert_matches!(typo, Err(NotFound::Absent(e)) if says(&e, "no such file"));
    assert_matches!(outcome(), NotFound::Absent(e) if says(&e, "holds no model.safetensors"));
    put(root.join(FILE.name), pointer(FILE.sha256).as_bytes());
    assert_matches!(outcome(), NotFound::Damaged(e) if says(&e, "git lfs pull"));
    put(root.join(FILE.name), pointer("abc").as_bytes());
    assert_matches!(outcome(), NotFound::OtherFile(e) if says(&e, "git lfs pull"));
    put(root.join(FILE.name), b"other");
    assert_matches!(outcome(), NotFound::OtherFile(e) if says(&e, "wrong size: 5 bytes"));
    put(blob(root), b"blob");
    assert_matches!(outcome(), NotFound::Damaged(e) if says(&e, "wrong size: 4 bytes"));
    put(root.join("tiny").join(FILE.name), b"cut");
    assert_matches!(outcome(), NotFound::Damaged(e) if says(&e, "wrong size: 3 bytes"));
}

#[test]
fn a_stamp_holds_for_one_checksum_until_the_file_changes() {
    let folder = tempdir().unwrap();
    let (hub, path) = (hub(folder.path()), put(folder.path().join("weights"), &content()));
    hub.verify_once(&FILE, &path).unwrap();
    assert!(hub.verify_once(&PinnedFile { sha256: "abc", ..FILE }, &path).is_err());

    spoil_unseen(&path);
    assert!(FILE.verify(&path).unwrap_err().cause().starts_with("wrong checksum"));
    assert_eq!(hub.verify_once(&FILE, &path), Ok(()));

    File::options().write(true).open(&path).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert!(hub.verify_once(&FILE, &path).is_err());
    assert!(hub.verify_once(&FILE, &path).is_err(), "a failure leaves no stamp");
}

#[test]
fn without_a_place_for_stamps_every_check_hashes() {
    let folder = tempdir().unwrap();
    let path = put(folder.path().join("weights"), &content());
    let hub = hub(folder.path()).with_stamps(path.join("below a file"));
    hub.verify_once(&FILE, &path).unwrap();
    spoil_unseen(&path);
    assert!(hub.verify_once(&FILE, &path).is_err());
}
