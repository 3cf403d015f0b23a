//! The figures by which methods are compared.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::{Assessment, Depth, SeparationRange};

/// One figure for a prediction's long-range pairs. Higher is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// What the Infobiotics paper calls accuracy.
    Precision(Depth),
    /// Xd.
    Xd(Depth),
}

impl Metric {
    /// The six of CASP9, and of Table 2 of Bacardit et al. (2012).
    pub const CASP: [Self; 6] = [
        Self::Precision(Depth::Five),
        Self::Precision(Depth::TenthOfL),
        Self::Precision(Depth::FifthOfL),
        Self::Xd(Depth::Five),
        Self::Xd(Depth::TenthOfL),
        Self::Xd(Depth::FifthOfL),
    ];

    /// Its value for one prediction.
    pub fn of(self, assessment: &Assessment) -> f64 {
        match self {
            Self::Precision(top) => assessment.score(SeparationRange::Long, top).precision,
            Self::Xd(top) => assessment.score(SeparationRange::Long, top).xd,
        }
    }

    /// How many decimals are worth showing.
    pub fn decimals(self) -> usize {
        if matches!(self, Self::Precision(_)) { 3 } else { 2 }
    }
}

impl Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Precision(top) => write!(f, "Precision, top {top}"),
            Self::Xd(top) => write!(f, "Xd, top {top}"),
        }
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
