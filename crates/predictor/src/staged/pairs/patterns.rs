//! The neighbours of a pair in the map, along the patterns that helices and strands make there.

use crate::staged::wording::shifted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Sides,
    Ring,
    Antiparallel,
    Parallel,
    LongAntiparallel,
    LongParallel,
    StrandAtI,
    StrandAtJ,
    HelixAtI,
    HelixAtJ,
    HelicesAntiparallel,
    HelicesParallel,
    HelixOnStrand,
    StrandOnHelix,
}

impl Shape {
    pub const ALL: [Self; 14] = [
        Self::Sides,
        Self::Ring,
        Self::Antiparallel,
        Self::Parallel,
        Self::LongAntiparallel,
        Self::LongParallel,
        Self::StrandAtI,
        Self::StrandAtJ,
        Self::HelixAtI,
        Self::HelixAtJ,
        Self::HelicesAntiparallel,
        Self::HelicesParallel,
        Self::HelixOnStrand,
        Self::StrandOnHelix,
    ];

    /// Its name, its pairs in words, and half of their offsets: each also counts with its opposite.
    fn parts(self) -> (&'static str, &'static str, &'static [(i8, i8)]) {
        match self {
            Self::Sides => ("sides", "the pairs one residue over", &[(1, 0), (0, 1)]),
            Self::Ring => ("ring", "the eight pairs around", &[(1, 0), (0, 1), (1, 1), (1, -1)]),
            Self::Antiparallel => {
                ("antiparallel", "the next pairs of antiparallel strands", &[(1, -1), (2, -2)])
            }
            Self::Parallel => ("parallel", "the next pairs of parallel strands", &[(1, 1), (2, 2)]),
            Self::LongAntiparallel => (
                "antiparallel_face",
                "the pairs on this face of antiparallel strands",
                &[(2, -2), (4, -4)],
            ),
            Self::LongParallel => {
                ("parallel_face", "the pairs on this face of parallel strands", &[(2, 2), (4, 4)])
            }
            Self::StrandAtI => ("strand_i", "j with i-2 and i+2", &[(2, 0)]),
            Self::StrandAtJ => ("strand_j", "i with j-2 and j+2", &[(0, 2)]),
            Self::HelixAtI => {
                ("helix_i", "j with the residues a helical turn from i", &[(3, 0), (4, 0)])
            }
            Self::HelixAtJ => {
                ("helix_j", "i with the residues a helical turn from j", &[(0, 3), (0, 4)])
            }
            Self::HelicesAntiparallel => (
                "helices_antiparallel",
                "the next pairs of antiparallel helices",
                &[(3, -3), (3, -4), (4, -3), (4, -4), (7, -7)],
            ),
            Self::HelicesParallel => (
                "helices_parallel",
                "the next pairs of parallel helices",
                &[(3, 3), (3, 4), (4, 3), (4, 4), (7, 7)],
            ),
            Self::HelixOnStrand => (
                "helix_strand",
                "the next pairs of a helix at i and a strand at j",
                &[(3, 2), (4, 2), (3, -2), (4, -2)],
            ),
            Self::StrandOnHelix => (
                "strand_helix",
                "the next pairs of a strand at i and a helix at j",
                &[(2, 3), (2, 4), (-2, 3), (-2, 4)],
            ),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    At(i8, i8),
    Mean(Shape),
    Best(Shape),
    /// The pair's own value less the mean.
    Lead(Shape),
}

impl Pattern {
    pub fn offsets(self) -> Vec<(i8, i8)> {
        match self {
            Self::At(di, dj) => vec![(di, dj)],
            Self::Mean(shape) | Self::Best(shape) | Self::Lead(shape) => {
                shape.parts().2.iter().flat_map(|&(di, dj)| [(di, dj), (-di, -dj)]).collect()
            }
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::At(di, dj) => format!("{}_{}", shifted("i", di), shifted("j", dj)),
            Self::Mean(shape) => format!("mean_{}", shape.parts().0),
            Self::Best(shape) => format!("best_{}", shape.parts().0),
            Self::Lead(shape) => format!("lead_{}", shape.parts().0),
        }
    }

    /// The pairs in words.
    pub fn pairs(self) -> String {
        match self {
            Self::At(di, dj) => format!("{} and {}", shifted("i", di), shifted("j", dj)),
            Self::Mean(shape) => format!("{}, on average,", shape.parts().1),
            Self::Best(shape) => format!("{}, at best,", shape.parts().1),
            Self::Lead(shape) => shape.parts().1.to_owned(),
        }
    }
}
