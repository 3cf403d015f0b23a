//! Files as users have them, against the readings in the data folder's index.

use contactrules_protein::{ContactList, Structure};

use crate::support::data;

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn structures_read_as_gemmi_reads_them() {
    // File, chain, observed residues, positions, contacts at any separation.
    for (file, chain, observed, length, contacts) in [
        ("pdb/1A8O.pdb", "A", 70, 70, 305),
        ("pdb/1BC8.pdb", "C", 93, 93, 402),
        ("pdb/1CBN.pdb", "A", 46, 46, 200),
        ("pdb/1HAG.pdb", "E", 295, 295, 1482),
        ("pdb/1LCD.pdb", "A", 51, 51, 220),
        ("pdb/1lzh.pdb.gz", "A", 129, 129, 630),
        ("pdb/1orc.pdb", "A", 64, 71, 271),
        ("pdb/2n0n_M1.pdb", "A", 11, 11, 30),
        ("pdb/3E7U.pdb", "X", 40, 40, 193),
        ("pdb/T0866-D1.pdb", "", 104, 104, 465),
        ("pdb/colabfold_model.pdb", "A", 130, 130, 627),
        ("pdb/foldseek_example.pdb", "A", 8, 8, 14),
        ("pdb/rosetta_model.pdb", "A", 114, 114, 587),
        ("pdb/toxd.pdb", "A", 58, 58, 253),
        ("mmcif/1A8O.cif", "A", 70, 70, 305),
        ("mmcif/1pfe.cif.gz", "B", 8, 8, 18),
        ("mmcif/2OFG.cif", "X", 106, 111, 401),
        ("mmcif/3JQH.cif", "A", 23, 167, 80),
        ("mmcif/colabfold_model.cif", "A", 130, 130, 627),
        ("mmcif/rosetta_model.cif", "A", 114, 114, 587),
    ] {
        let native = read(file).unwrap();
        let map = native.contact_map();
        let found = (map.observed().count(), map.sequence_length(), map.contacts(1).len());
        assert_eq!(found, (observed, length, contacts), "{file}");
        assert_eq!(native.chain_name().author, chain, "{file}");
    }
}

fn read(file: &str) -> contactrules_io::Result<contactrules_protein::Native> {
    Structure::read(&data("wild").join(file))?.native(None, None)
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn an_entry_from_1993_is_read_and_a_lone_ligand_is_not() {
    let old = read("pdb/pdb1gdr.ent").unwrap();
    assert_eq!((old.agreement().observed, old.resolution()), (105, Some(3.5)));
    assert!(read("pdb/a_structure.pdb").unwrap_err().cause().contains("only ligands"));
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

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn contact_lists_are_ranked_by_the_right_column() {
    // File, pairs, the best pair at long range.
    for (file, count, best) in [
        ("casp_rr/3e7u.ccmpred.rr", 595, Some((9, 35))),
        ("casp_rr/3e7u.dncon2.rr", 780, Some((4, 39))),
        ("casp_rr/T0866.dncon2.rr", 16653, Some((43, 133))),
        ("casp_rr/toxd_.bbcontacts.CASPRR", 7, None),
        ("lists/3e7u.freecontact.rr", 780, Some((7, 33))),
        ("lists/PABP_YEAST_ECs.txt", 3321, Some((141, 192))),
        ("lists/T0866.freecontact.rr", 16653, Some((44, 84))),
    ] {
        let pairs = ContactList::read(&data("wild").join(file)).unwrap().pairs;
        let found = pairs.iter().find(|pair| pair.j - pair.i >= 24).map(|p| (p.i + 1, p.j + 1));
        assert_eq!((pairs.len(), found), (count, best), "{file}");
    }
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn matrices_and_tables_are_refused_by_name() {
    for (file, format) in [
        ("ccmpred/3e7u.ccmpred", "CCMpred"),
        ("ccmpred/toxd.mat", "CCMpred"),
        ("evcouplings/PABP_YEAST_CouplingScores.csv", "EVcouplings"),
    ] {
        let error = ContactList::read(&data("wild").join(file)).unwrap_err();
        assert!(error.cause().contains(format), "{error}");
    }
}
