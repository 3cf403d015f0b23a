//! A chain tied to a query sequence, so that everything about it is in the query's numbering.

use contactrules_io::Result;

use super::{Agreement, Chain, ChainName, Residue, ResidueNumber, placement};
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

impl Native {
    /// Ties `chain` to `query` by alignment. With no query the file's declared sequence is taken;
    /// with neither, the observed one, with unknown residues where the numbers skip at a break.
    pub fn new(chain: &Chain, query: Option<&Sequence>) -> Result<Self> {
        check_length(chain, chain.residues.len(), "has")?;
        if let Some(query) = query {
            return Self::aligned(chain, query);
        }
        // Editing programs often leave a stale SEQRES behind, which must not cost any residue.
        let declared = chain.declared_sequence.as_ref().and_then(|s| Self::aligned(chain, s).ok());
        let complete = declared.filter(|native| native.agreement.outside_query == 0);
        complete.map_or_else(|| Self::as_observed(chain), Ok)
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
            let (residues, length) = (chain.residues.len(), query.len());
            let differing =
                if mismatched > 0 { format!(", while {mismatched} differ") } else { String::new() };
            return Err(chain.error(format!(
                "is another protein: only {identical} of its {residues} residues match the query \
                 of {length}{differing}"
            )));
        }
        Ok(native)
    }

    /// Takes the author's numbers as positions, as in CASP's domain files. `None` if they cannot
    /// be: they have insertion codes, do not rise, or pass the length limit.
    pub fn by_residue_numbers(chain: &Chain) -> Option<Self> {
        let mut residue_at = Vec::new();
        for (index, residue) in chain.residues.iter().enumerate() {
            let ResidueNumber { number, insertion_code: None } = residue.number else {
                return None;
            };
            // A tag is often numbered up to zero, so that the protein proper starts at 1.
            let Ok(number @ 1..) = usize::try_from(number) else { continue };
            if number <= residue_at.len() || number > MAX_RESIDUES {
                return None;
            }
            residue_at.resize(number - 1, None);
            residue_at.push(Some(index));
        }
        Some(Self::with_own_letters(chain, residue_at))
    }

    fn as_observed(chain: &Chain) -> Result<Self> {
        let mut residue_at = vec![Some(0)];
        for (index, pair) in chain.residues.windows(2).enumerate() {
            let position = residue_at.len() + pair[0].break_before(&pair[1]).unwrap_or(0);
            check_length(chain, position + 1, "is numbered over at least")?;
            residue_at.resize(position, None);
            residue_at.push(Some(index + 1));
        }
        Ok(Self::with_own_letters(chain, residue_at))
    }

    fn with_own_letters(chain: &Chain, residue_at: Vec<Option<usize>>) -> Self {
        let letter = |index: &Option<usize>| {
            index.map_or(AminoAcid::UNKNOWN, |index| chain.residues[index].amino_acid)
        };
        Self::tied(chain, residue_at.iter().map(letter).collect(), residue_at)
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

    /// The atom that stands for an observed position in the file: CB if it has one, and else CA.
    pub fn contact_atom(&self, position: usize) -> Option<&'static str> {
        let residue = &self.chain.residues[(*self.residue_at.get(position)?)?];
        Some(residue.atom(super::AtomName::CB).map_or("CA", |_| "CB"))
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
