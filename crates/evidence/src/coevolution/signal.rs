//! The names of the maps that [`Evidence`](super::Evidence) holds.

use serde::{Deserialize, Serialize};

/// One kind of evidence about a pair of columns, on a scale that proteins share, within ±16.
///
/// Unless a unit is given, a value is a z-score over the map: doubled, and squashed in the tails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// The columns' mutual information.
    MutualInformation,
    /// Twelve times the correlation between having a gap in one column and in the other.
    GapCorrelation,
    /// Three times the mean, over the rows, of the product of the two hydrophobicities.
    BothHydrophobic,
    /// Twelve times the share of rows with opposite charges, less that with like charges.
    OppositeCharges,
    /// The norm of the Gaussian model's couplings.
    Gaussian,
    /// The same among A, V, I, L, M, F, C, W and Y.
    NonpolarCoupling,
    /// The same among D, E, K, R, H, N, Q, S and T.
    PolarCoupling,
    /// How far the Gaussian couplings favour opposite charges.
    GaussianChargeCompensation,
    /// The norm of the pseudolikelihood couplings, from which all the signals below are read.
    Pseudolikelihood,
    /// The largest coupling.
    StrongestCoupling,
    /// The coupling of the query's own two residues.
    QueryCoupling,
    /// How far the couplings favour opposite charges.
    ChargeCompensation,
    /// How far they favour a large residue with a small one.
    SizeCompensation,
    /// How far they favour like hydrophobicity.
    HydrophobicCoupling,
    /// How far they favour V, I or T in both columns or in neither.
    BetaBranchedCoupling,
    /// The same for F, W, Y or H.
    AromaticCoupling,
    /// The same for cysteine.
    CysteineCoupling,
}

impl Signal {
    /// Every signal; `signal as usize` is its place here.
    pub const ALL: [Self; 17] = [
        Self::MutualInformation,
        Self::GapCorrelation,
        Self::BothHydrophobic,
        Self::OppositeCharges,
        Self::Gaussian,
        Self::NonpolarCoupling,
        Self::PolarCoupling,
        Self::GaussianChargeCompensation,
        Self::Pseudolikelihood,
        Self::StrongestCoupling,
        Self::QueryCoupling,
        Self::ChargeCompensation,
        Self::SizeCompensation,
        Self::HydrophobicCoupling,
        Self::BetaBranchedCoupling,
        Self::AromaticCoupling,
        Self::CysteineCoupling,
    ];

    /// In snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::MutualInformation => "mutual_information",
            Self::GapCorrelation => "gap_correlation",
            Self::BothHydrophobic => "both_hydrophobic",
            Self::OppositeCharges => "opposite_charges",
            Self::Gaussian => "gaussian",
            Self::NonpolarCoupling => "nonpolar_coupling",
            Self::PolarCoupling => "polar_coupling",
            Self::GaussianChargeCompensation => "gaussian_charge_compensation",
            Self::Pseudolikelihood => "pseudolikelihood",
            Self::StrongestCoupling => "strongest_coupling",
            Self::QueryCoupling => "query_coupling",
            Self::ChargeCompensation => "charge_compensation",
            Self::SizeCompensation => "size_compensation",
            Self::HydrophobicCoupling => "hydrophobic_coupling",
            Self::BetaBranchedCoupling => "beta_branched_coupling",
            Self::AromaticCoupling => "aromatic_coupling",
            Self::CysteineCoupling => "cysteine_coupling",
        }
    }

    /// What a high value shows, as a noun phrase.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::MutualInformation => "coevolution by mutual information",
            Self::GapCorrelation => "tendency to be missing from the same homologues",
            Self::BothHydrophobic => "hydrophobic pairing among the homologues",
            Self::OppositeCharges => "opposite charges among the homologues",
            Self::Gaussian => "coevolution by inverse covariance",
            Self::NonpolarCoupling => "coevolution among nonpolar residues",
            Self::PolarCoupling => "coevolution among polar residues",
            Self::GaussianChargeCompensation => {
                "charge-compensating coevolution by inverse covariance"
            }
            Self::Pseudolikelihood => "coevolution by pseudolikelihood",
            Self::StrongestCoupling => "preference for one pair of amino acids",
            Self::QueryCoupling => "preference for the query's own two residues",
            Self::ChargeCompensation => "charge-compensating coevolution",
            Self::SizeCompensation => "size-compensating coevolution",
            Self::HydrophobicCoupling => "coevolution that matches hydrophobicity",
            Self::BetaBranchedCoupling => "coevolution that pairs beta-branched residues",
            Self::AromaticCoupling => "coevolution that pairs aromatic residues",
            Self::CysteineCoupling => "coevolution that pairs cysteines",
        }
    }
}
