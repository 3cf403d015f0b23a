//! A chain tied to a query sequence, so that everything about it is in the query's numbering.

use std::fmt::{self, Display};

use contactrules_io::Result;

use super::{Chain, ChainName, Residue, ResidueNumber, placement};
use crate::{AminoAcid, ContactMap, MAX_RESIDUES, ResidueLabels, Sequence, labels};

/// Below this identity a chain is another protein, not a mutant.
const MIN_IDENTITY: f64 = 0.8;
/// Unrelated sequences can overlap by a few identical residues, so this many are required, or
/// half of the shorter sequence.
const MIN_IDENTICAL: usize = 25;

/// The true structure of a query.
#[derive(Debug, Clone)]
pub struct Native {
    chain: Chain,
    sequence: Sequence,
    /// For each query position, an index into the chain's residues.
    residue_at: Vec<Option<usize>>,
    contact_map: ContactMap,
    agreement: Agreement,
}

/// How a chain and its query agree. Prints as a phrase for a note.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Query positions that have coordinates.
    pub observed: usize,
    /// Query positions that have none.
    pub unobserved: usize,
    /// Observed positions where both have the same amino acid.
    pub identical: usize,
    /// Observed positions where they differ. An unknown residue is neither this nor identical.
    pub mismatched: usize,
    /// Residues of the chain that the query lacks, such as a tag.
    pub outside_query: usize,
    /// Observed positions where C-alpha stands in for a C-beta atom that cannot be rebuilt.
    pub c_alpha_only: usize,
    /// The author's number less the query position, counted from 1, if it is the same throughout.
    pub offset: Option<i64>,
}

impl Native {
    /// Ties `chain` to `query` by alignment. With no query the file's declared sequence is taken;
    /// with neither, the observed one, with unknown residues where the numbers skip at a break.
    pub fn new(chain: &Chain, query: Option<&Sequence>) -> Result<Self> {
        check_length(chain, chain.residues.len(), "has")?;
        if let Some(query) = query {
            return Self::aligned(chain, query);
        }
        // Editing programs often leave a stale SEQRES behind, which is no reason to refuse a file.
        let declared = chain.declared_sequence.as_ref().and_then(|s| Self::aligned(chain, s).ok());
        declared.map_or_else(|| Self::as_observed(chain), Ok)
    }

    fn aligned(chain: &Chain, query: &Sequence) -> Result<Self> {
        check_length(chain, query.len(), "has a query of")?;
        let mut residue_at = vec![None; query.len()];
        for (index, position) in placement::place(&chain.residues, query).into_iter().enumerate() {
            if let Some(position) = position {
                residue_at[position] = Some(index);
            }
        }
        let native = Self::tied(chain, query.clone(), residue_at);
        let known = |letter: &AminoAcid| *letter != AminoAcid::UNKNOWN;
        let in_chain = chain.residues.iter().filter(|residue| known(&residue.amino_acid)).count();
        let shorter = in_chain.min(query.iter().copied().filter(known).count());
        let Agreement { identical, mismatched, .. } = native.agreement;
        if native.agreement.identity() < MIN_IDENTITY
            || identical < MIN_IDENTICAL.min(shorter.div_ceil(2))
        {
            return Err(chain.error(format!(
                "is another protein than the query: of its {} residues, {identical} match and \
                 {mismatched} differ in the best alignment to the query's {}",
                chain.residues.len(),
                query.len(),
            )));
        }
        Ok(native)
    }

    fn as_observed(chain: &Chain) -> Result<Self> {
        let mut residue_at = vec![Some(0)];
        for (index, pair) in chain.residues.windows(2).enumerate() {
            let position = residue_at.len() + pair[0].break_before(&pair[1]).unwrap_or(0);
            check_length(chain, position + 1, "is numbered over at least")?;
            residue_at.resize(position, None);
            residue_at.push(Some(index + 1));
        }
        let letter = |index: &Option<usize>| {
            index.map_or(AminoAcid::UNKNOWN, |index| chain.residues[index].amino_acid)
        };
        Ok(Self::tied(chain, residue_at.iter().map(letter).collect(), residue_at))
    }

    fn tied(chain: &Chain, sequence: Sequence, residue_at: Vec<Option<usize>>) -> Self {
        let residues: Vec<_> = residue_at.iter().map(|&at| Some(&chain.residues[at?])).collect();
        let points = residues.iter().map(|&residue| Some(residue?.contact_point().to_array()));
        let contact_map = ContactMap::new(points);
        let agreement = Agreement::new(&sequence, &residues, chain.residues.len());
        Self { chain: chain.clone(), sequence, residue_at, contact_map, agreement }
    }

    /// The query.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// Which positions are observed, and the distances and contacts between them.
    pub fn contact_map(&self) -> &ContactMap {
        &self.contact_map
    }

    /// Computes the labels of every query position; `None` where it is unobserved.
    pub fn labels(&self) -> Vec<Option<ResidueLabels>> {
        labels::compute(&self.chain.residues, &self.residue_at, &self.contact_map)
    }

    /// How well the chain matches the query.
    pub fn agreement(&self) -> Agreement {
        self.agreement
    }

    /// The chain that was tied.
    pub fn chain_name(&self) -> &ChainName {
        &self.chain.name
    }

    /// The structure's own number for a query position, if that is observed.
    pub fn residue_number(&self, position: usize) -> Option<ResidueNumber> {
        Some(self.chain.residues[(*self.residue_at.get(position)?)?].number)
    }

    /// How many times the backbone is broken between one observed residue and the next, whether
    /// or not the query has residues there.
    pub fn chain_breaks(&self) -> usize {
        self.observed().zip(self.observed().skip(1)).filter(|(a, b)| !a.is_bonded_to(b)).count()
    }

    /// Whether any observed residue is modified, as selenomethionine is, or unknown.
    pub fn has_nonstandard_residues(&self) -> bool {
        self.observed().any(|residue| !residue.is_standard)
    }

    /// In ångströms, if the file states it.
    pub fn resolution(&self) -> Option<f32> {
        self.chain.quality.resolution
    }

    /// The crystallographic R factor of the working set, if the file states it.
    pub fn r_factor(&self) -> Option<f32> {
        self.chain.quality.r_factor
    }

    fn observed(&self) -> impl Iterator<Item = &Residue> {
        self.residue_at.iter().flatten().map(|&index| &self.chain.residues[index])
    }
}

fn check_length(chain: &Chain, length: usize, verb: &str) -> Result<()> {
    if length > MAX_RESIDUES {
        return Err(chain.error(format!("{verb} {length} residues; the limit is {MAX_RESIDUES}")));
    }
    Ok(())
}

impl Agreement {
    fn new(query: &Sequence, residues: &[Option<&Residue>], chain_length: usize) -> Self {
        let mut agreement = Self::default();
        for (position, residue) in residues.iter().enumerate() {
            let Some(residue) = residue else { continue };
            let offset = i64::from(residue.number.number) - 1 - position as i64;
            let is_steady = agreement.observed == 0 || agreement.offset == Some(offset);
            agreement.offset = is_steady.then_some(offset);
            agreement.observed += 1;
            agreement.c_alpha_only += usize::from(residue.c_alpha_stands_in());
            match (residue.amino_acid, query[position]) {
                (AminoAcid::UNKNOWN, _) | (_, AminoAcid::UNKNOWN) => {}
                (ours, theirs) if ours == theirs => agreement.identical += 1,
                _ => agreement.mismatched += 1,
            }
        }
        agreement.unobserved = query.len() - agreement.observed;
        agreement.outside_query = chain_length - agreement.observed;
        agreement
    }

    /// The share of identical amino acids among those that can be compared.
    pub fn identity(&self) -> f64 {
        self.identical as f64 / (self.identical + self.mismatched).max(1) as f64
    }
}

impl Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { observed, unobserved, .. } = self;
        let identity = 100.0 * self.identity();
        write!(
            f,
            "{observed} residues observed, {unobserved} unobserved, {identity:.1}% identical"
        )?;
        match self.offset {
            Some(0) => write!(f, ", numbered alike")?,
            Some(offset) => write!(f, ", structure number = position {offset:+}")?,
            None => write!(f, ", numbered with no single offset")?,
        }
        if self.outside_query > 0 {
            write!(f, ", {} more in the structure left out", self.outside_query)?;
        }
        if self.c_alpha_only > 0 {
            write!(f, ", C-alpha used for {} missing C-beta atoms", self.c_alpha_only)?;
        }
        Ok(())
    }
}
