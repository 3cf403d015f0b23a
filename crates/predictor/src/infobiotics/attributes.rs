//! The 631 attributes of a pair of residues. Their names and meanings are here, and their values
//! in [`Pairs`]. Training, prediction and exported tables all go through these.

mod pairs;

use std::collections::HashMap;
use std::sync::LazyLock;

use contactrules_protein::AminoAcid;
use contactrules_rules::{Attribute, CutPoints, Kind};

pub(crate) use self::pairs::{Pair, PairContext};
use crate::{ProfileColumn, Property, Term};

/// One attribute of a pair of residues `i < j`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PairAttribute(Definition);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Definition {
    Separation,
    Propensity,
    Length,
    State(Property, Anchor, i8),
    Score(AminoAcid, Anchor, i8),
    Frequency(Counted, Region),
}

/// The centre of a window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Anchor {
    First,
    Second,
    /// `(i + j) / 2`, rounded down.
    Midpoint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Region {
    /// The residues strictly between the two.
    Connecting,
    Global,
}

/// A kind of residue whose share of a region is an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Counted {
    State(Property, u8),
    Residue(AminoAcid),
}

impl Counted {
    fn states() -> impl Iterator<Item = Self> {
        let states = |of: Property| (0..of.state_count() as u8).map(move |s| Self::State(of, s));
        Property::ALL.into_iter().flat_map(states)
    }

    fn residues() -> impl Iterator<Item = Self> {
        AminoAcid::standard().map(Self::Residue)
    }
}

impl Anchor {
    fn offsets(self) -> std::ops::RangeInclusive<i8> {
        if self == Self::Midpoint { -2..=2 } else { -4..=4 }
    }

    fn code(self) -> &'static str {
        ["r1", "r2", "central"][self as usize]
    }

    fn place(self, offset: i8) -> String {
        let anchor = ["i", "j", "the midpoint"][self as usize];
        if offset == 0 { anchor.to_owned() } else { format!("{anchor}{offset:+}") }
    }
}

impl PairAttribute {
    /// The paper's 631, in the order of the table that its authors published for ECBDL'14.
    pub fn infobiotics() -> Vec<Self> {
        use Anchor::{First, Midpoint, Second};
        use Region::{Connecting, Global};
        let states = |of, at: Anchor| at.offsets().map(move |by| Definition::State(of, at, by));
        let both = |of| states(of, First).chain(states(of, Second));
        let share = |region| move |counted| Definition::Frequency(counted, region);

        let mut all = vec![Definition::Separation, Definition::Propensity, Definition::Length];
        all.extend(both(Property::SecondaryStructure));
        all.extend(Counted::states().map(share(Connecting)));
        all.extend(
            [Property::Hull, Property::Coordination, Property::Accessibility]
                .map(both)
                .into_iter()
                .flatten(),
        );
        all.extend(Counted::states().map(share(Global)));
        all.extend(Counted::residues().map(share(Connecting)));
        all.extend(Property::ALL.into_iter().flat_map(|of| states(of, Midpoint)));
        all.extend(Counted::residues().map(share(Global)));
        for at in [First, Second, Midpoint] {
            for by in at.offsets() {
                all.extend(AminoAcid::standard().map(|of| Definition::Score(of, at, by)));
            }
        }
        all.into_iter().map(Self).collect()
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        static ALL: LazyLock<HashMap<String, PairAttribute>> = LazyLock::new(|| {
            PairAttribute::infobiotics().into_iter().map(|own| (own.name(), own)).collect()
        });
        ALL.get(name).copied()
    }

    /// Those that some rules were learnt on, which must be these.
    pub(crate) fn of(cut_points: &CutPoints) -> Vec<Self> {
        let named = |column: &Attribute| Self::named(&column.name).expect("it is a pair attribute");
        cut_points.attributes().map(named).collect()
    }

    /// The name that rules and tables show.
    pub fn name(self) -> String {
        let source = self.source();
        match self.0 {
            Definition::Separation
            | Definition::Propensity
            | Definition::Length
            | Definition::State(_, _, 0) => source,
            Definition::State(_, _, by) => format!("{source}_{by}"),
            Definition::Score(of, _, by) => format!("{source}_{by}_{}", of.letter()),
            Definition::Frequency(Counted::State(of, state), _) => {
                format!("{source}_{}", of.state_letter(state.into()))
            }
            Definition::Frequency(Counted::Residue(of), _) => format!("{source}_{}", of.letter()),
        }
    }

    /// Its information source, as in the paper's Table 4: its window, or its set of frequencies.
    fn source(self) -> String {
        match self.0 {
            Definition::Separation => "separation".to_owned(),
            Definition::Propensity => "propensity".to_owned(),
            Definition::Length => "length".to_owned(),
            Definition::State(of, at, _) => format!("Pred{}_{}", of.code(), at.code()),
            Definition::Score(_, at, _) => format!("PSSM_{}", at.code()),
            Definition::Frequency(counted, region) => {
                let region = ["connecting", "global"][region as usize];
                match counted {
                    Counted::State(of, _) => format!("Pred{}_freq_{region}", of.code()),
                    Counted::Residue(_) => format!("AA_freq_{region}"),
                }
            }
        }
    }

    /// Its entry in a glossary. The paper's Table 5 leaves the central window out.
    pub fn term(self) -> Term {
        let column = match self.0 {
            Definition::Score(amino_acid, at, by) if at != Anchor::Midpoint => {
                Some(ProfileColumn { amino_acid, is_at_target: by == 0 })
            }
            _ => None,
        };
        Term { column, ..Term::new(self.name(), self.meaning(), self.source()) }
    }

    /// What it measures, in words.
    pub fn meaning(self) -> String {
        match self.0 {
            Definition::Separation => "distance along the chain, j - i".to_owned(),
            Definition::Propensity => {
                "log2 odds of these two amino acids among contacts".to_owned()
            }
            Definition::Length => "length of the chain".to_owned(),
            Definition::State(of, at, by) => format!("predicted {} at {}", of.name(), at.place(by)),
            Definition::Score(of, at, by) => {
                format!("profile score for {} at {}", of.letter(), at.place(by))
            }
            Definition::Frequency(counted, region) => {
                let region = ["between i and j", "in the chain"][region as usize];
                let kind = match counted {
                    Counted::State(of, state) => {
                        format!("have predicted {} {}", of.name(), of.state_letter(state.into()))
                    }
                    Counted::Residue(of) => format!("are {}", of.letter()),
                };
                format!("share of the residues {region} that {kind}")
            }
        }
    }

    /// The column as rules see it. X is a position off the chain.
    pub fn column(self) -> Attribute {
        let kind = match self.0 {
            Definition::State(of, at, by) => {
                let off_chain = (at != Anchor::Midpoint && by != 0).then(|| "X".to_owned());
                Kind::Nominal(of.state_names().into_iter().chain(off_chain).collect())
            }
            _ => Kind::Numeric,
        };
        Attribute::new(self.name(), kind)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::path::Path;

    use contactrules_io::{Silent, TextReader};
    use contactrules_rules::arff;

    use super::*;

    #[test]
    fn there_are_631_each_with_its_own_name_and_meaning() {
        let all = PairAttribute::infobiotics();
        assert_eq!(all.iter().filter(|a| a.column().kind == Kind::Numeric).count(), 539);
        for describe in [PairAttribute::name, PairAttribute::meaning] {
            assert_eq!(all.iter().copied().map(describe).collect::<HashSet<_>>().len(), 631);
        }
    }

    #[test]
    #[ignore = "needs the reference data"]
    fn the_columns_are_those_of_the_published_table() {
        let data = std::env::var("CONTACTRULES_DATA").expect("CONTACTRULES_DATA is set");
        let path = Path::new(&data).join("oracles/ecbdl14/rows100.arff");
        let table = arff::read(TextReader::open(&path).unwrap(), &Silent).unwrap();
        // The table says `central` for the segment that the paper calls `connecting`.
        let published = table.attributes()[..631].iter().map(|column| Attribute {
            name: column.name.replace("freq_central", "freq_connecting"),
            ..column.clone()
        });
        let ours: Vec<_> = PairAttribute::infobiotics().iter().map(|a| a.column()).collect();
        assert_eq!(ours, published.collect::<Vec<_>>());
    }
}
