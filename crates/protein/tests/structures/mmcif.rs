//! mmCIF from the archive and from modelling programs.

use crate::support::{native, numbers, structure};

pub const ARCHIVE: &str = r#"data_TEST
_struct.title
;Text with a 'quote,
loop_
_atom_site.id 1
;
_refine.ls_d_res_high 1.50  # a comment
_refine.ls_R_factor_obs 0.21
_refine.ls_R_factor_R_work
0.19
_pdbx_struct_mod_residue.label_comp_id XYZ
_pdbx_struct_mod_residue.details 'it's made up'
_pdbx_struct_mod_residue.parent_comp_id CYS
loop_
_entity_poly_seq.entity_id
_entity_poly_seq.num
_entity_poly_seq.mon_id
1 1 DG
2 1 MET  2 2 LYS  2 2 ARG  2 3 XYZ  2 4 TRP
loop_
_atom_site.group_PDB
_atom_site.label_atom_id
_atom_site.label_comp_id
_atom_site.label_asym_id
_atom_site.label_entity_id
_atom_site.label_seq_id
_atom_site.pdbx_PDB_ins_code
_atom_site.Cartn_x
_atom_site.Cartn_y
_atom_site.Cartn_z
_atom_site.auth_seq_id
_atom_site.auth_asym_id
_atom_site.pdbx_PDB_model_num
ATOM   "O5'" DG A 1 1 ? 9.0 9.0 9.0 1 D 1
ATOM   CA LYS B 2 2 ? 0.0 0.0 0.0 52 H 1
HETATM CA XYZ B 2 3 A
  3.5 0.0 0.0 52 H 1
ATOM   CA TRP B 2 4 ? 7.0 0.0 0.0 53 H 1
ATOM   CA TRP C 2 4 ? 7.0 9.0 0.0 53 B 1
HETATM CA CA  E 3 . ? 9.5 0.0 0.0 99 H 1
ATOM   CA LYS B 2 2 ? 5.0 5.0 5.0 52 H 2
"#;

const MINIMAL: &str = "\
LOOP_
_atom_site.cartn_z _atom_site.cartn_y _atom_site.cartn_x
_atom_site.label_seq_id _atom_site.auth_comp_id _atom_site.auth_atom_id _atom_site.label_asym_id
0 0 0   1 GLY CA Axp
0 0 3.5 2 ALA CA Axp
";

#[test]
fn an_archive_entry_gives_its_first_model_sequence_and_quality() {
    let native = native(ARCHIVE);
    assert_eq!(native.sequence().to_string(), "MKCW");
    assert_eq!(numbers(&native), "- 52 52A 53");
    assert_eq!(native.contact_map().distance(1, 3), Some(7.0));
    assert_eq!((native.resolution(), native.r_factor()), (Some(1.5), Some(0.19)));
}

#[test]
fn chains_go_by_the_authors_id_and_a_miss_shows_both() {
    let structure = structure(ARCHIVE).unwrap();
    assert_eq!(structure.chain(Some("B")).unwrap().name().label.as_deref(), Some("C"));
    assert_eq!(
        structure.chain(Some("h")).unwrap_err().to_string(),
        "test: no protein chain 'h'; the file has H (label B), B (label C)"
    );
}

#[test]
fn items_may_be_missing_and_in_any_order_or_case() {
    let native = native(MINIMAL);
    assert_eq!(native.chain_name().to_string(), "Axp");
    assert_eq!(native.contact_map().distance(0, 1), Some(3.5));
}

#[test]
fn a_table_of_one_row_may_be_pairs() {
    let items = "label_atom_id CA,label_comp_id TRP,auth_seq_id 7,Cartn_x 1,Cartn_y 2,Cartn_z 3";
    let pairs: String = items.split(',').map(|item| format!("_atom_site.{item}\n")).collect();
    assert_eq!(numbers(&native(&format!("data_one\n{pairs}"))), "7");
}

#[test]
fn only_the_first_block_with_atoms_is_read() {
    let blocks = format!("data_global\n_refine.ls_d_res_high 2\ndata_first\n{MINIMAL}{ARCHIVE}");
    assert_eq!(structure(&blocks).unwrap().chains().len(), 1);
    assert_eq!(native(&blocks).sequence().to_string(), "GA");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |text: &str| structure(text).unwrap_err().to_string();
    assert_eq!(
        error(&MINIMAL[..MINIMAL.len() - 8]),
        "test:5: the last row of _atom_site is cut short: it has 5 of 7 values"
    );
    assert_eq!(error(&ARCHIVE[..50]), "test:4: cut short: the text opened on line 3 never ends");
    assert_eq!(error(&MINIMAL.replace("3.5", "?")), "test:5: the atom has no _atom_site.Cartn_x");
    assert_eq!(error("data_x\n"), "test:1: no atoms: expected a structure in PDB or mmCIF format");
}
