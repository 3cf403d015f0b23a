//! The PDBx/mmCIF tables that describe atoms, sequences and the quality of a structure.
//!
//! Files from modelling programs lack many items, so the author's identifiers fall back on the
//! label ones, and only names, numbers and coordinates are required.

use contactrules_io::{Result, TextReader};
use glam::Vec3;

use super::builder::{AtomRecord, Builder, Outcome, parse_coordinate};
use super::cif::{self, Row, Table};
use super::{Quality, ResidueNumber, residue_names};

const TABLES: [Table<Entry>; 5] = [
    Table {
        category: "atom_site",
        items: &[
            "group_PDB",
            "pdbx_PDB_model_num",
            "auth_asym_id",
            "label_asym_id",
            "label_entity_id",
            "auth_seq_id",
            "label_seq_id",
            "pdbx_PDB_ins_code",
            "label_comp_id",
            "auth_comp_id",
            "label_atom_id",
            "auth_atom_id",
            "label_alt_id",
            "occupancy",
            "Cartn_x",
            "Cartn_y",
            "Cartn_z",
        ],
        read_row: Entry::read_atom,
    },
    Table {
        category: "entity_poly_seq",
        items: &["entity_id", "num", "mon_id"],
        read_row: Entry::read_declared_residue,
    },
    Table {
        category: "pdbx_struct_mod_residue",
        items: &["label_comp_id", "parent_comp_id"],
        read_row: Entry::read_modification,
    },
    Table {
        category: "refine",
        items: &["ls_d_res_high", "ls_R_factor_R_work", "ls_R_factor_obs"],
        read_row: Entry::read_quality,
    },
    Table {
        category: "em_3d_reconstruction",
        items: &["resolution"],
        read_row: Entry::read_quality,
    },
];

pub fn read(reader: &mut TextReader) -> Result<Builder> {
    let mut entry = Entry::default();
    cif::read(reader, &TABLES, &mut entry)?;
    Ok(entry.builder)
}

#[derive(Default)]
struct Entry {
    builder: Builder,
    first_model: Option<String>,
    /// The entity and position of the latest row of `_entity_poly_seq`.
    last_declared: Option<(String, String)>,
}

impl Entry {
    fn read_atom(&mut self, row: &Row) -> Outcome {
        #[rustfmt::skip]
        let [
            group, model, chain, label_chain, entity, number, label_number, insertion_code,
            residue, author_residue, atom, author_atom, alternative, occupancy, x, y, z,
        ] = row.values();
        let model = model.unwrap_or("");
        let residue_name = required(residue.or(author_residue), "label_comp_id")?;
        let is_first_model = model == self.first_model.get_or_insert_with(|| model.to_owned());
        if !is_first_model || residue_names::is_water(residue_name) {
            return Ok(());
        }
        let is_hetero = group == Some("HETATM");
        let number = match number.or(label_number) {
            // Ligands have no label number, and some programs give them no other.
            None if is_hetero => return Ok(()),
            number => required(number, "auth_seq_id or label_seq_id")?,
        };
        let coordinate = |value, item| parse_coordinate(required(value, item)?);
        let position = Vec3::new(
            coordinate(x, "Cartn_x")?,
            coordinate(y, "Cartn_y")?,
            coordinate(z, "Cartn_z")?,
        );
        self.builder.add_atom(&AtomRecord {
            chain: chain.or(label_chain).unwrap_or(""),
            label_chain,
            sequence_key: entity.unwrap_or(""),
            residue_name,
            number: ResidueNumber {
                number: number
                    .parse()
                    .map_err(|_| format!("expected a residue number, found '{number}'"))?,
                insertion_code: insertion_code.and_then(|code| code.trim().chars().next()),
            },
            is_hetero,
            atom_name: required(atom.or(author_atom), "label_atom_id")?,
            alternative: alternative.and_then(|code| code.trim().chars().next()),
            occupancy: occupancy.unwrap_or(""),
            position,
        })
    }

    fn read_declared_residue(&mut self, row: &Row) -> Outcome {
        if let [Some(entity), Some(position), Some(name)] = row.values() {
            // A position that has alternative amino acids is listed once for each.
            let place = Some((entity.to_owned(), position.to_owned()));
            if place != self.last_declared {
                self.builder.declare_residue(entity, name)?;
            }
            self.last_declared = place;
        }
        Ok(())
    }

    fn read_modification(&mut self, row: &Row) -> Outcome {
        if let [Some(modified), Some(parent)] = row.values() {
            self.builder.declare_parent(modified, parent)?;
        }
        Ok(())
    }

    fn read_quality(&mut self, row: &Row) -> Outcome {
        let [resolution, r_work, r_observed] = row.values().map(|v| v.and_then(Quality::parse));
        let quality = &mut self.builder.quality;
        quality.resolution = quality.resolution.or(resolution);
        quality.r_factor = quality.r_factor.or(r_work).or(r_observed);
        Ok(())
    }
}

fn required<'a>(value: Option<&'a str>, item: &str) -> std::result::Result<&'a str, String> {
    value.ok_or_else(|| format!("the atom has no _atom_site.{item}"))
}
