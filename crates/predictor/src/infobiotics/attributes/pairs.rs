//! The values of the attributes, computed on demand: no table of pairs is ever held.

use contactrules_rules::Examples;

use super::{Anchor, Counted, Definition, PairAttribute, Region};
use crate::dataset::LabelledPair;
use crate::infobiotics::tracks::{Track, Tracks};
use crate::propensity::Propensity;
use crate::{Query, ResidueStates};

/// Two residues of one chain, as positions in its [`PairContext`].
#[derive(Debug, Clone, Copy)]
pub struct Pair {
    i: u32,
    j: u32,
    chain: u32,
}

/// What the attributes are computed from, for any number of chains.
pub struct PairContext<'a> {
    attributes: &'a [PairAttribute],
    propensity: &'a Propensity,
    tracks: Tracks,
    /// For each frequency attribute, how many counted residues lie before each position. The sums
    /// wrap, which differences within a chain survive.
    running_counts: Vec<Vec<u16>>,
}

impl<'a> PairContext<'a> {
    pub fn new(
        attributes: &'a [PairAttribute],
        propensity: &'a Propensity,
        chains: &[(&Query, Vec<ResidueStates>)],
    ) -> Self {
        let mut tracks = Tracks::new(chains.iter().map(|(query, _)| *query));
        for (chain, (_, states)) in chains.iter().enumerate() {
            tracks.set_states(chain, states);
        }
        let running_count = |attribute: &PairAttribute| {
            let (track, wanted) = match attribute.0 {
                Definition::Frequency(Counted::State(of, state), _) => (Track::State(of), state),
                Definition::Frequency(Counted::Residue(of), _) => {
                    (Track::Residue, of.index() as u8)
                }
                _ => return Vec::new(),
            };
            let read = tracks.reader(track, 0);
            let count_before = |sum: &mut u16, position| {
                let here = u16::from(read(position) as u8 == wanted);
                Some(std::mem::replace(sum, sum.wrapping_add(here)))
            };
            (0..tracks.len() as u32).scan(0, count_before).collect()
        };
        let running_counts = attributes.iter().map(running_count).collect();
        Self { attributes, propensity, tracks, running_counts }
    }

    /// Residues `i` and `j` of a chain, at least 4 apart so that the central window is on it.
    pub fn pair(&self, chain: usize, i: usize, j: usize) -> Pair {
        let start = self.tracks.span(chain).start;
        Pair { i: (start + i) as u32, j: (start + j) as u32, chain: chain as u32 }
    }

    /// The pairs of several chains in one list, and their classes.
    pub fn locate<'b>(
        &self,
        by_chain: impl IntoIterator<Item = (usize, &'b [LabelledPair])>,
    ) -> (Vec<Pair>, Vec<u32>) {
        let pairs =
            by_chain.into_iter().flat_map(|(chain, pairs)| pairs.iter().map(move |p| (chain, p)));
        pairs.map(|(chain, p)| (self.pair(chain, p.i, p.j), u32::from(p.is_contact))).unzip()
    }

    pub fn examples<'b>(&'b self, pairs: &'b [Pair]) -> Pairs<'b> {
        Pairs { context: self, pairs }
    }
}

pub struct Pairs<'a> {
    context: &'a PairContext<'a>,
    pairs: &'a [Pair],
}

impl Examples for Pairs<'_> {
    fn count(&self) -> usize {
        self.pairs.len()
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        let PairContext { attributes, propensity, tracks, running_counts } = self.context;
        let out = Output { pairs: self.pairs, examples, values };
        let span = |pair: Pair| tracks.span(pair.chain as usize);
        // To three decimals, as in the paper's table.
        let share = |start: usize, end: usize| {
            let counts = &running_counts[attribute];
            let thousandths = f32::from(counts[end].wrapping_sub(counts[start])) * 1000.0;
            (thousandths / (end - start) as u32 as f32 + 0.5) as i32 as f32 / 1000.0
        };
        match attributes[attribute].0 {
            Definition::Separation => out.fill(|pair| (pair.j - pair.i) as f32),
            Definition::Length => out.fill(|pair| span(pair).len() as f32),
            Definition::Propensity => {
                let kind = tracks.reader(Track::Residue, 0);
                out.fill(|pair| propensity.between(kind(pair.i) as usize, kind(pair.j) as usize));
            }
            Definition::State(of, at, by) => out.read(at, tracks.reader(Track::State(of), by)),
            Definition::Score(of, at, by) => out.read(at, tracks.reader(Track::Score(of), by)),
            Definition::Frequency(_, Region::Connecting) => {
                out.fill(|pair| share(pair.i as usize + 1, pair.j as usize));
            }
            Definition::Frequency(_, Region::Global) => {
                out.fill(|pair| share(span(pair).start, span(pair).end));
            }
        }
    }
}

struct Output<'a> {
    pairs: &'a [Pair],
    examples: &'a [u32],
    values: &'a mut [f32],
}

impl Output<'_> {
    #[inline]
    fn fill(self, value_of: impl Fn(Pair) -> f32) {
        for (value, &example) in self.values.iter_mut().zip(self.examples) {
            *value = value_of(self.pairs[example as usize]);
        }
    }

    #[inline]
    fn read(self, anchor: Anchor, read: impl Fn(u32) -> i8) {
        match anchor {
            Anchor::First => self.fill(|pair| read(pair.i).into()),
            Anchor::Second => self.fill(|pair| read(pair.j).into()),
            Anchor::Midpoint => self.fill(|pair| read(pair.i.midpoint(pair.j)).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use contactrules_protein::{Profile, Sequence};

    use super::*;
    use crate::testing::chain;

    #[test]
    fn each_kind_of_attribute_has_the_value_worked_out_by_hand() {
        // Residue k scores k + 1 for alanine and -k for valine, and its states cycle with k.
        let sequence = Sequence::from_letters("MAAGCAWAKAVE");
        let profile = Profile::from_fn(&sequence, |k| {
            std::array::from_fn(|kind| if kind == 0 { k as i8 + 1 } else { -(k as i8) })
        });
        let query = Query { profile, alignment: None, secondary_structure: None };
        let states = (0..12).map(|k| ResidueStates([k % 3, k % 5, (k + 1) % 5, (k + 2) % 5]));
        let other = chain(0, 30);
        let (attributes, propensity) = (PairAttribute::infobiotics(), Propensity::count(&[&other]));
        let chains =
            [(&other.query, vec![ResidueStates::default(); 30]), (&query, states.collect())];
        let context = PairContext::new(&attributes, &propensity, &chains);
        let pairs = [context.pair(1, 1, 8)];
        for (name, expected) in [
            ("separation", 7.0),
            ("length", 12.0),
            ("propensity", propensity.between(0, 11)),
            ("PredSS_r1", 1.0),
            ("PredSS_r1_-1", 0.0),
            ("PredSS_r1_-2", 3.0),
            ("PredCN_r2", 3.0),
            ("PredRCH_r2_3", 2.0),
            ("PredSA_r2_4", 5.0),
            ("PredSA_central", 1.0),
            ("PredCN_central_-2", 2.0),
            ("PSSM_r1_0_A", 2.0),
            ("PSSM_r1_-2_A", 0.0),
            ("PSSM_r2_3_V", -11.0),
            ("PSSM_r2_4_V", 0.0),
            ("PSSM_central_2_A", 7.0),
            ("AA_freq_connecting_A", 0.5),
            ("AA_freq_connecting_K", 0.0),
            ("AA_freq_global_A", 0.417),
            ("PredSS_freq_connecting_C", 0.333),
            ("PredCN_freq_global_1", 0.25),
            ("PredRCH_freq_connecting_3", 0.333),
        ] {
            let attribute = attributes.iter().position(|a| a.name() == name).expect(name);
            assert_eq!(context.examples(&pairs).value(attribute, 0), expected, "{name}");
        }
    }
}
