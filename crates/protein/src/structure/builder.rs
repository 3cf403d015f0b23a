//! Gathers the atom records and declarations of either format into protein chains.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::polymer::{Group, polymer};
use super::{AtomName, Chain, ChainName, Quality, ResidueNumber, residue_names};
use crate::{AminoAcid, Sequence};

/// How many residues back an alternative conformation looks for its first one. Some programs
/// write a whole stretch in conformation A and then again in B.
const ALTERNATIVE_REACH: usize = 50;
/// No real coordinate is larger, in ångströms, and arithmetic stays finite below it.
const MAX_COORDINATE: f32 = 1e6;
/// In the first model, besides water and hydrogens.
const MAX_ATOMS: usize = 5_000_000;
/// Residues and ligands that have atoms, and apart from those, the residues that are declared.
const MAX_GROUPS: usize = 1_000_000;

/// Why a record cannot be read; the caller adds the place.
pub type Outcome = Result<(), String>;

fn count_up(count: &mut usize, limit: usize, unit: &str) -> Outcome {
    *count += 1;
    if *count > limit {
        return Err(format!("the structure is over the limit of {limit} {unit}"));
    }
    Ok(())
}

/// One ATOM or HETATM line, or one row of `_atom_site`.
pub struct AtomRecord<'a> {
    pub chain: &'a str,
    pub label_chain: Option<&'a str>,
    /// What the chain's declared sequence is filed under: its entity in mmCIF, its id in PDB.
    pub sequence_key: &'a str,
    pub residue_name: &'a str,
    pub number: ResidueNumber,
    pub is_hetero: bool,
    pub atom_name: &'a str,
    pub alternative: Option<char>,
    /// As written, since it matters only for an alternative.
    pub occupancy: &'a str,
    pub position: Vec3,
}

pub fn parse_coordinate(text: &str) -> Result<f32, String> {
    let value = text.parse::<f32>().ok().filter(|value| value.abs() < MAX_COORDINATE);
    value.ok_or_else(|| format!("expected a coordinate, found '{text}'"))
}

#[derive(Default)]
pub struct Builder {
    pub quality: Quality,
    chains: Vec<RawChain>,
    /// The index in `chains` of the latest chain with each author's id.
    chain_index: HashMap<String, usize>,
    current: usize,
    declared_names: HashMap<String, Vec<String>>,
    declared_parents: HashMap<String, AminoAcid>,
    atom_count: usize,
    group_count: usize,
    declared_count: usize,
}

struct RawChain {
    name: ChainName,
    sequence_key: String,
    groups: Vec<Group>,
    terminated: bool,
}

impl Builder {
    pub fn add_atom(&mut self, record: &AtomRecord) -> Outcome {
        let Some(name) = AtomName::of_heavy_atom(record.atom_name) else { return Ok(()) };
        count_up(&mut self.atom_count, MAX_ATOMS, "atoms")?;
        self.enter_chain(record);
        let groups = &mut self.chains[self.current].groups;
        let reach = if record.alternative.is_some() { ALTERNATIVE_REACH } else { 1 };
        let known = groups.iter_mut().rev().take(reach).find(|group| group.holds(record));
        let group = match known {
            Some(group) => group,
            None => {
                count_up(&mut self.group_count, MAX_GROUPS, "residues")?;
                groups.push_mut(Group::new(record))
            }
        };
        group.add(name, record);
        Ok(())
    }

    pub fn has_atoms(&self) -> bool {
        !self.chains.is_empty()
    }

    /// A TER record.
    pub fn terminate_chain(&mut self) {
        if let Some(chain) = self.chains.get_mut(self.current) {
            chain.terminated = true;
        }
    }

    pub fn declare_residue(&mut self, sequence_key: &str, name: &str) -> Outcome {
        self.declared_names.entry(sequence_key.to_owned()).or_default().push(name.to_owned());
        count_up(&mut self.declared_count, MAX_GROUPS, "declared residues")
    }

    pub fn declare_parent(&mut self, modified: &str, parent: &str) -> Outcome {
        if let Some(parent) = residue_names::standard(parent) {
            self.declared_parents.insert(modified.to_owned(), parent);
        }
        count_up(&mut self.declared_count, MAX_GROUPS, "declared residues")
    }

    /// The protein chains, or the reason why there is none.
    pub fn finish(self, file: &str) -> Result<Vec<Chain>, &'static str> {
        let declared: HashMap<_, _> = (self.declared_names.iter())
            .map(|(key, names)| (key, Arc::new(self.sequence_of(names))))
            .collect();
        let chains = self.chains.iter().map(|raw| Chain {
            file: file.to_owned(),
            name: raw.name.clone(),
            residues: polymer(&raw.groups, |name| self.amino_acid(name)),
            declared_sequence: declared.get(&raw.sequence_key).cloned(),
            quality: self.quality,
        });
        let chains: Vec<_> = chains.filter(|chain| !chain.residues.is_empty()).collect();
        let mut groups = self.chains.iter().flat_map(|chain| &chain.groups);
        if !chains.is_empty() {
            Ok(chains)
        } else if !self.has_atoms() {
            Err("no atoms: expected a structure in PDB or mmCIF format")
        } else if groups.any(|group| residue_names::is_nucleotide(&group.name)) {
            Err("no protein chain: the structure holds DNA or RNA")
        } else {
            Err("no protein chain: the first model has only ligands, or no C-alpha atoms")
        }
    }

    fn enter_chain(&mut self, record: &AtomRecord) {
        let index = match self.chains.get(self.current) {
            // Not `==`, whose memcmp is very slow on a blank id.
            Some(chain) if chain.name.author.bytes().eq(record.chain.bytes()) => Some(self.current),
            _ => self.chain_index.get(record.chain).copied(),
        };
        let continued = index.filter(|&index| !self.chains[index].is_restarted_by(record));
        self.current = continued.unwrap_or_else(|| {
            self.chain_index.insert(record.chain.to_owned(), self.chains.len());
            self.chains.push(RawChain {
                name: ChainName { author: record.chain.to_owned(), label: None },
                sequence_key: String::new(),
                groups: Vec::with_capacity(1),
                terminated: false,
            });
            self.chains.len() - 1
        });
        let chain = &mut self.chains[self.current];
        chain.terminated = false;
        // Ligands share the author's chain id but have a label and an entity of their own.
        if record.atom_name == "CA" && chain.sequence_key.is_empty() {
            chain.name.label = record.label_chain.map(str::to_owned);
            chain.sequence_key = record.sequence_key.to_owned();
        }
    }

    fn amino_acid(&self, name: &str) -> Option<AminoAcid> {
        residue_names::standard(name)
            .or_else(|| self.declared_parents.get(name).copied())
            .or_else(|| residue_names::parent(name))
    }

    fn sequence_of(&self, names: &[String]) -> Sequence {
        let names = names.iter().filter(|name| !residue_names::is_cap(name));
        names.map(|name| self.amino_acid(name).unwrap_or(AminoAcid::UNKNOWN)).collect()
    }
}

impl RawChain {
    /// Simulation programs give all chains one id and number each afresh after a TER. Other
    /// programs write TER at every break within a chain, where the numbers go on.
    fn is_restarted_by(&self, record: &AtomRecord) -> bool {
        self.terminated
            && !record.is_hetero
            && self.groups.last().is_some_and(|last| record.number.number < last.number.number)
    }
}
