//! Restraints for folding programs, which count positions in the sequence that they are given.

use std::io::{self, Write};

use contactrules_protein::{CONTACT_DISTANCE, ScoredPair, Sequence};

use super::Rows;

/// Two C-beta atoms come no closer than this, in ångströms.
const CLOSEST: f32 = 3.5;

/// The atom that a contact is measured from.
pub fn atom(sequence: &Sequence, at: usize) -> &'static str {
    if sequence[at].letter() == 'G' { "CA" } else { "CB" }
}

/// The number and the atom of each residue.
fn ends(rows: Rows, pair: ScoredPair) -> [(usize, &'static str); 2] {
    [pair.i, pair.j].map(|at| (at + 1, atom(&rows.answer.sequence, at)))
}

/// Each is weighted by its probability. A raw score may be negative, so it gives no weight.
pub fn write_rosetta(out: &mut dyn Write, rows: Rows) -> io::Result<()> {
    rows.write_comments(out, '#')?;
    rows.pairs().try_for_each(|pair| {
        let [(i, atom_i), (j, atom_j)] = ends(rows, pair);
        let weight = rows.answer.prediction().map_or(1.0, |_| pair.score);
        writeln!(
            out,
            "AtomPair {atom_i} {i} {atom_j} {j} SCALARWEIGHTEDFUNC {weight:.3} \
             BOUNDED {CLOSEST} {CONTACT_DISTANCE} 1 0.5 contact"
        )
    })
}

/// The three numbers are a distance, and how much less and more are allowed.
pub fn write_cns(out: &mut dyn Write, rows: Rows) -> io::Result<()> {
    rows.write_comments(out, '!')?;
    rows.pairs().try_for_each(|pair| {
        let [(i, atom_i), (j, atom_j)] = ends(rows, pair);
        writeln!(
            out,
            "assign (resid {i} and name {atom_i}) (resid {j} and name {atom_j}) \
             {CONTACT_DISTANCE:.1} {:.1} 0.0 ! {:.3}",
            CONTACT_DISTANCE - CLOSEST,
            pair.score
        )
    })
}

/// Boltz measures between any atoms of the two, which are no further apart than their C-beta atoms.
pub fn write_boltz(out: &mut dyn Write, rows: Rows) -> io::Result<()> {
    rows.write_comments(out, '#')?;
    let sequence = &rows.answer.sequence;
    writeln!(
        out,
        "version: 1\nsequences:\n  - protein:\n      id: A\n      sequence: \"{sequence}\""
    )?;
    writeln!(out, "constraints:{}", if rows.count == 0 { " []" } else { "" })?;
    rows.pairs().try_for_each(|ScoredPair { i, j, score }| {
        writeln!(
            out,
            "  - contact: {{token1: [A, {}], token2: [A, {}], max_distance: {CONTACT_DISTANCE:.1}}}  # {score:.3}",
            i + 1,
            j + 1
        )
    })
}
