//! Scripts that draw the pairs on a structure that is open in a viewer. They open nothing
//! themselves, so they hold no path.

use std::io::{self, Write};

use contactrules_protein::{Native, ResidueNumber};

use super::Rows;
use super::restraints::atom;

/// The name and colour of each group of lines. The colours stay apart for colour-blind readers.
const PREDICTED: (&str, &str) = ("contacts", "0072b2");
const MET: (&str, &str) = ("contacts_met", "0072b2");
const UNMET: (&str, &str) = ("contacts_unmet", "d55e00");

#[derive(Clone, Copy)]
pub enum Viewer {
    Pymol,
    Chimerax,
}

impl Viewer {
    pub fn write(self, out: &mut dyn Write, rows: Rows, native: Option<&Native>) -> io::Result<()> {
        let chain = native.map(|native| native.chain_name().author.as_str());
        let end = |at: usize| match native {
            Some(native) => native.residue_number(at).zip(native.contact_atom(at)),
            None => {
                let number = ResidueNumber { number: at as i32 + 1, insertion_code: None };
                Some((number, atom(&rows.answer.sequence, at)))
            }
        };
        let mut lines = Vec::new();
        for pair in rows.pairs() {
            let (Some(first), Some(second)) = (end(pair.i), end(pair.j)) else { continue };
            let group = match native.and_then(|own| own.contact_map().is_contact(pair.i, pair.j)) {
                None => PREDICTED,
                Some(true) => MET,
                Some(false) => UNMET,
            };
            lines.push((group, self.specify(chain, first)?, self.specify(chain, second)?));
        }

        rows.write_comments(out, '#')?;
        match native {
            None => writeln!(out, "# Residues count from 1 in the query")?,
            Some(_) => writeln!(
                out,
                "# Residues are numbered as in the structure, which lacks a residue of {} of the pairs",
                rows.count - lines.len()
            )?,
        }
        for ((name, colour), first, second) in &lines {
            match self {
                Self::Pymol => writeln!(out, "distance {name}, {first}, {second}")?,
                Self::Chimerax => {
                    writeln!(out, "pbond {first} {second} name {name} color #{colour} reveal true")?
                }
            }
        }
        for group @ (name, colour) in [PREDICTED, MET, UNMET] {
            if matches!(self, Self::Pymol) && lines.iter().any(|line| line.0 == group) {
                writeln!(out, "set dash_color, 0x{colour}, {name}\nhide labels, {name}")?;
            }
        }
        Ok(())
    }

    /// Names one atom. The chain and the insertion code come from the user's file, and neither
    /// language can quote them, so they must be plain.
    fn specify(
        self,
        chain: Option<&str>,
        (number, atom): (ResidueNumber, &str),
    ) -> io::Result<String> {
        let mut letters = chain.unwrap_or_default().chars().chain(number.insertion_code);
        if !letters.all(|letter| letter.is_ascii_alphanumeric()) {
            return Err(io::Error::other(
                "a script can name only chains and insertion codes that are letters or digits",
            ));
        }
        Ok(match self {
            Self::Pymol => {
                let chain = chain.map(|id| format!("chain \"{id}\" and ")).unwrap_or_default();
                let number = number.to_string().replace('-', "\\-");
                // A calcium ion is named CA too, and an atom may have several locations.
                format!("first ({chain}resi {number} and name {atom} and not resn CA)")
            }
            Self::Chimerax => {
                let chain = chain.filter(|id| !id.is_empty()).map(|id| format!("/{id}"));
                format!("{}:{number}@{atom}", chain.unwrap_or_default())
            }
        })
    }
}
