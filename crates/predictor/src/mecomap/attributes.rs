//! The 110 values of a pair: five properties in two windows of seven, and two columns of the profile.

use std::collections::HashMap;
use std::sync::LazyLock;

use contactrules_protein::AminoAcid;
use contactrules_rules::{Attribute, CutPoints, Examples, Kind};

use crate::qualities::Quality;
use crate::{ProfileColumn, Property, Query, ResidueStates, Term};

const REACH: i8 = 3;

/// One attribute of a pair of residues `i < j`. Off the chain it is unknown, and meets no condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PairAttribute {
    measure: Measure,
    /// 0 for `i` and 1 for `j`.
    end: usize,
    offset: i8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Measure {
    Hydrophobicity,
    Polarity,
    Charge,
    State(Property),
    Score(AminoAcid),
}

impl PairAttribute {
    /// In the order of the paper's six blocks.
    pub fn all() -> Vec<Self> {
        let states = [Property::SecondaryStructure, Property::Accessibility].map(Measure::State);
        let mut all = Vec::new();
        for measure in
            [Measure::Hydrophobicity, Measure::Polarity, Measure::Charge].into_iter().chain(states)
        {
            all.extend(
                (0..2).flat_map(|end| {
                    (-REACH..=REACH).map(move |offset| Self { measure, end, offset })
                }),
            );
        }
        all.extend((0..2).flat_map(|end| {
            AminoAcid::standard().map(move |of| Self {
                measure: Measure::Score(of),
                end,
                offset: 0,
            })
        }));
        all
    }

    /// Those that a consistent model's cut points are for.
    pub(super) fn of(cut_points: &CutPoints) -> Vec<Self> {
        static BY_NAME: LazyLock<HashMap<String, PairAttribute>> = LazyLock::new(|| {
            PairAttribute::all().into_iter().map(|own| (own.name(), own)).collect()
        });
        cut_points.attributes().map(|column| BY_NAME[&column.name]).collect()
    }

    /// The block that it belongs to, with its residue, as in `H_r1`.
    fn source(self) -> String {
        let block = match self.measure {
            Measure::Hydrophobicity => "H".to_owned(),
            Measure::Polarity => "P".to_owned(),
            Measure::Charge => "C".to_owned(),
            Measure::State(of) => format!("Pred{}", of.code()),
            Measure::Score(_) => "PSSM".to_owned(),
        };
        format!("{block}_r{}", self.end + 1)
    }

    /// The amino acid that it is the profile's score for, if it is one.
    fn profile_column(self) -> Option<AminoAcid> {
        if let Measure::Score(of) = self.measure { Some(of) } else { None }
    }

    /// The name that rules and tables show.
    pub fn name(self) -> String {
        match (self.profile_column(), self.offset) {
            (Some(of), _) => format!("{}_0_{}", self.source(), of.letter()),
            (None, 0) => self.source(),
            (None, offset) => format!("{}_{offset}", self.source()),
        }
    }

    /// Its name, words and source.
    pub fn term(self) -> Term {
        let column = self
            .profile_column()
            .map(|amino_acid| ProfileColumn { amino_acid, is_at_target: true });
        Term { column, ..Term::new(self.name(), self.meaning(), self.source()) }
    }

    /// What it measures, in words.
    pub fn meaning(self) -> String {
        let measure = match self.measure {
            Measure::Hydrophobicity => "hydrophobicity, from -1 to 1,".to_owned(),
            Measure::Polarity => "polarity, from -1 to 1,".to_owned(),
            Measure::Charge => "charge".to_owned(),
            Measure::State(of) => format!("predicted {}", of.name()),
            Measure::Score(of) => format!("profile score for {}", of.letter()),
        };
        format!("{measure} at {}", crate::staged::shifted(["i", "j"][self.end], self.offset))
    }

    /// The column as rules see it.
    pub fn column(self) -> Attribute {
        let kind = match self.measure {
            Measure::Charge => Kind::Nominal(["-1", "0", "1"].map(String::from).into()),
            Measure::State(of) => Kind::Nominal(of.state_names()),
            _ => Kind::Numeric,
        };
        Attribute::new(self.name(), kind)
    }

    /// Its value if the pair's residue is each of the chain's in turn.
    fn values(self, query: &Query, states: &[ResidueStates]) -> Vec<f32> {
        let known =
            |at: usize| Some(query.sequence()[at]).filter(|&residue| residue != AminoAcid::UNKNOWN);
        let value = |at: usize| match self.measure {
            Measure::Hydrophobicity => {
                known(at).map(|residue| Quality::Hydropathy.normalised(residue))
            }
            Measure::Polarity => known(at).map(|residue| Quality::Polarity.normalised(residue)),
            Measure::Charge => known(at).map(|residue| Quality::Charge.of(residue) + 1.0),
            Measure::State(of) => Some(states[at].of(of) as f32),
            Measure::Score(of) => Some(query.profile.scores()[at][of.index()].into()),
        };
        let shifted =
            |at: usize| at.checked_add_signed(self.offset.into()).filter(|&at| at < states.len());
        (0..states.len()).map(|at| shifted(at).and_then(value).unwrap_or(f32::NAN)).collect()
    }
}

/// Every attribute belongs to one residue, so chains are held by residue, end to end.
pub struct Residues {
    attributes: Vec<PairAttribute>,
    columns: Vec<Vec<f32>>,
    starts: Vec<usize>,
}

/// The places of two residues among [`Residues`].
pub type Pair = [u32; 2];

impl Residues {
    pub fn new(attributes: Vec<PairAttribute>, chains: &[(&Query, Vec<ResidueStates>)]) -> Self {
        let column = |attribute: &PairAttribute| {
            chains.iter().flat_map(|(query, states)| attribute.values(query, states)).collect()
        };
        let starts = chains
            .iter()
            .scan(0, |sum, (_, states)| Some(std::mem::replace(sum, *sum + states.len())));
        Self {
            columns: attributes.iter().map(column).collect(),
            attributes,
            starts: starts.collect(),
        }
    }

    pub fn columns(&self) -> Vec<Attribute> {
        self.attributes.iter().map(|attribute| attribute.column()).collect()
    }

    pub fn pair(&self, chain: usize, i: usize, j: usize) -> Pair {
        [i, j].map(|at| (self.starts[chain] + at) as u32)
    }

    pub fn examples<'a>(&'a self, pairs: &'a [Pair]) -> impl Examples + 'a {
        Pairs { residues: self, pairs }
    }
}

struct Pairs<'a> {
    residues: &'a Residues,
    pairs: &'a [Pair],
}

impl Examples for Pairs<'_> {
    fn count(&self) -> usize {
        self.pairs.len()
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        let (end, column) =
            (self.residues.attributes[attribute].end, &self.residues.columns[attribute]);
        for (value, &example) in values.iter_mut().zip(examples) {
            *value = column[self.pairs[example as usize][end] as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use contactrules_protein::Sequence;

    use super::*;

    #[test]
    fn there_are_110_values_which_take_178_genes() {
        let all = PairAttribute::all();
        let numeric = all.iter().filter(|own| own.column().kind == Kind::Numeric).count();
        assert_eq!((all.len(), all.len() + numeric), (110, 178));
    }

    #[test]
    fn values_come_from_the_published_scales_and_are_unknown_off_the_chain() {
        let (first, query) = (
            Query::bare(&Sequence::from_letters("AAA")),
            Query::bare(&Sequence::from_letters("IRDXAAALK")),
        );
        let states = (0..9).map(|at| ResidueStates([at % 3, 0, 0, at % 5])).collect();
        let residues = Residues::new(
            PairAttribute::all(),
            &[(&first, vec![ResidueStates::default(); 3]), (&query, states)],
        );
        let pair = [residues.pair(1, 1, 7)];
        let value = |name: &str| {
            residues
                .examples(&pair)
                .value(PairAttribute::all().iter().position(|own| own.name() == name).unwrap(), 0)
        };
        let names = [
            "H_r1_-1",
            "H_r1",
            "P_r1_1",
            "P_r2",
            "C_r1_1",
            "C_r2",
            "C_r2_1",
            "PredSS_r2_1",
            "PredSA_r2_-3",
            "PSSM_r2_0_L",
        ];
        assert_eq!(names.map(value), [1.0, -1.0, 1.0, -1.0, 0.0, 1.0, 2.0, 2.0, 4.0, 4.0]);
        assert!(["H_r1_-2", "H_r1_2", "PredSS_r2_2"].map(value).iter().all(|own| own.is_nan()));
    }
}
