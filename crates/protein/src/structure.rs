//! Protein chains from PDB and mmCIF files, and their tie to a query sequence.
//!
//! Only the first model and its heavy protein atoms are kept. Chains and residues go by the
//! author's identifiers, which are the ones in papers and viewers.

mod agreement;
mod builder;
mod cif;
mod mmcif;
mod native;
mod pdb;
mod placement;
mod polymer;
mod residue;
mod residue_names;

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use contactrules_io::{Error, Limit, Result, TextReader};

pub use agreement::Agreement;
pub use native::Native;
pub use residue::ResidueNumber;
pub(crate) use residue::{AtomName, Backbone, Residue};
pub(crate) use residue_names::standard as standard_residue;

use crate::Sequence;

/// Twice the largest entries of the archive.
const LIMIT: Limit =
    Limit { subject: "a structure", bytes: 1 << 30, lines: 20_000_000, line_bytes: 1 << 20 };

/// The protein chains of a coordinate file; there is at least one.
///
/// ```
/// use contactrules_io::TextReader;
/// use contactrules_protein::{Native, Sequence, Structure};
///
/// let atoms = "\
/// ATOM      1  CA  LYS A  41       0.000   0.000   0.000
/// ATOM      2  CA  TRP A  42       3.800   0.000   0.000";
/// let structure = Structure::from_reader(TextReader::from_bytes("model.pdb", atoms)?)?;
/// let native = Native::new(structure.chain(None)?, Some(&Sequence::from_letters("MKW")))?;
/// assert_eq!(native.contact_map().is_contact(1, 2), Some(true));
/// assert_eq!(native.contact_map().is_contact(0, 2), None);
/// # Ok::<(), contactrules_io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Structure {
    chains: Vec<Chain>,
}

/// The observed residues of one protein chain, in the file's order.
#[derive(Debug, Clone)]
pub struct Chain {
    file: String,
    name: ChainName,
    residues: Vec<Residue>,
    /// From SEQRES or `_entity_poly_seq`.
    declared_sequence: Option<Arc<Sequence>>,
    quality: Quality,
}

/// What a chain is called. Prints as `A`, or as `X (label A)` where mmCIF's two names differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChainName {
    /// The author's identifier, which may be empty.
    pub author: String,
    /// mmCIF's `label_asym_id`.
    pub label: Option<String>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Quality {
    resolution: Option<f32>,
    r_factor: Option<f32>,
}

impl Structure {
    /// Reads a PDB or mmCIF file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_reader(TextReader::open(path)?)
    }

    /// Reads PDB or mmCIF, whichever the text holds.
    pub fn from_reader(mut reader: TextReader) -> Result<Self> {
        reader.set_limit(LIMIT);
        let builder = if cif::is_cif(reader.peek()?) {
            mmcif::read(&mut reader)?
        } else {
            pdb::read(&mut reader)?
        };
        let chains = builder.finish(reader.name()).map_err(|cause| reader.error(cause))?;
        Ok(Self { chains })
    }

    /// The protein chains, in the file's order.
    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }

    /// The chain that the author calls `id`, or the first protein chain.
    pub fn chain(&self, id: Option<&str>) -> Result<&Chain> {
        let first = &self.chains[0];
        let Some(id) = id.map(str::trim) else { return Ok(first) };
        self.chains.iter().find(|chain| chain.name.author == id).ok_or_else(|| {
            let names: Vec<_> = self.chains.iter().map(|chain| chain.name.to_string()).collect();
            let cause = format!("no protein chain '{id}'; the file has {}", names.join(", "));
            Error::new(cause).in_file(&first.file)
        })
    }

    /// Ties a chain to `query`: the one that `chain` names, else the one that shares most
    /// residues with the query, else the first.
    pub fn native(&self, chain: Option<&str>, query: Option<&Sequence>) -> Result<Native> {
        let mut best = Native::new(self.chain(chain)?, query);
        if chain.is_some() || query.is_none() {
            return best;
        }
        let identical =
            |tied: &Result<Native>| tied.as_ref().map_or(0, |n| n.agreement().identical);
        for other in &self.chains[1..] {
            if other.residues.len() > identical(&best) {
                let candidate = Native::new(other, query);
                if identical(&candidate) > identical(&best) {
                    best = candidate;
                }
            }
        }
        best.map_err(|error| match self.chains.len() {
            1 => error,
            _ => Error::new(format!("{}; no other chain fits either", error.cause()))
                .in_file(&self.chains[0].file),
        })
    }
}

impl Chain {
    /// The chain's identifiers.
    pub fn name(&self) -> &ChainName {
        &self.name
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::new(format!("chain {} {cause}", self.name)).in_file(&self.file)
    }
}

impl Display for ChainName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.author.is_empty() { "' '" } else { &self.author })?;
        match &self.label {
            Some(label) if *label != self.author => write!(f, " (label {label})"),
            _ => Ok(()),
        }
    }
}

impl Quality {
    /// Files write an unknown value as `NULL`, `?` or zero.
    fn parse(text: &str) -> Option<f32> {
        text.parse().ok().filter(|value: &f32| value.is_finite() && *value > 0.0)
    }
}
