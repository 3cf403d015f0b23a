//! Real CASP predictions, whose scores were worked out elsewhere.

use std::path::Path;

use contactrules_assess::{Assessment, Depth, SeparationRange::Long};
use contactrules_protein::{ContactList, Structure};

fn assess(prediction: &str, native: &str) -> Assessment {
    let root = std::env::var("CONTACTRULES_DATA").expect("CONTACTRULES_DATA names the data folder");
    let list = ContactList::read(&Path::new(&root).join(prediction)).unwrap();
    let structure = Structure::read(&Path::new(&root).join(native)).unwrap();
    let native =
        structure.native(None, list.sequence.as_ref().or(list.named_residues.as_ref())).unwrap();
    Assessment::new(list.pairs.iter().map(|pair| (pair.i, pair.j)), native.contact_map())
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn two_casp11_submissions_for_t0763() {
    for (group, correct, xd) in [("CONSIP2_G021", 12, 13.374), ("DNCon_G420", 4, 7.733)] {
        let assessment = assess(&format!("oracles/T0763/{group}"), "oracles/T0763/T0763-D1.pdb");
        let score = assessment.score(Long, Depth::FifthOfL);
        assert_eq!((score.list_size, score.correct), (26, correct));
        assert!((score.xd - xd).abs() < 5e-4, "{group}: Xd is {}", score.xd);
    }
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn dncon2_and_freecontact_for_t0866() {
    let native = "wild/pdb/T0866-D1.pdb";
    let dncon2 = assess("wild/casp_rr/T0866.dncon2.rr", native);
    let [fifth, all] = [Depth::FifthOfL, Depth::L].map(|top| dncon2.score(Long, top));
    assert_eq!((fifth.correct, fifth.list_size), (19, 21));
    assert_eq!((all.correct, all.list_size, all.true_contacts), (81, 104, 152));
    let freecontact = assess("wild/lists/T0866.freecontact.rr", native);
    assert_eq!(freecontact.score(Long, Depth::FifthOfL).correct, 20);
}
