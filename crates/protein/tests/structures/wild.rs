//! What real entries say besides their residues and contacts.

use contactrules_protein::Structure;

use crate::support::data;

fn read(file: &str) -> contactrules_io::Result<contactrules_protein::Native> {
    Structure::read(&data("wild").join(file))?.native(None, None)
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn an_entry_from_1993_states_its_resolution() {
    let old = read("pdb/pdb1gdr.ent").unwrap();
    assert_eq!((old.agreement().observed, old.resolution()), (105, Some(3.5)));
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn both_formats_of_an_entry_give_the_same_labels() {
    for name in ["1A8O", "colabfold_model", "rosetta_model"] {
        let [pdb, mmcif] =
            [format!("pdb/{name}.pdb"), format!("mmcif/{name}.cif")].map(|f| read(&f).unwrap());
        assert_eq!(pdb.labels(), mmcif.labels(), "{name}");
        assert_eq!((pdb.resolution(), pdb.r_factor()), (mmcif.resolution(), mmcif.r_factor()));
    }
}
