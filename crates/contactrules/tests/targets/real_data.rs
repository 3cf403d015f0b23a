//! The data sets.

use std::path::PathBuf;

use contactrules::targets::{ReadOptions, find_targets};
use contactrules_io::Silent;

pub fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CONTACTRULES_DATA").expect("CONTACTRULES_DATA is set"))
        .join(path)
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn every_target_of_every_set_loads() {
    let sets =
        [("train", 2800), ("psicov", 144), ("casp11", 86), ("casp8-fm", 12), ("casp9-fm", 28)];
    for (set, count) in sets {
        let found = find_targets(&[data(set)]).unwrap();
        assert_eq!(found.len(), count, "{set}");
        for files in found {
            assert_eq!(files.load(&ReadOptions::default(), &Silent).unwrap().len(), 1);
            assert!(files.structure.is_some(), "{}", files.id);
        }
    }
}
