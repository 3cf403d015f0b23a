//! The attributes of a pair: which there are, and their names.

use std::collections::HashMap;
use std::sync::LazyLock;

use contactrules_evidence::coevolution::Signal;

use super::End;
use super::earlier::Context;
use super::patterns::{Pattern, Shape};
use crate::staged::Settings;
use crate::staged::evidence::Map;
use crate::staged::residues::{Outlook, ResidueAttribute};
use crate::staged::signals::{PairSignal, ResidueSignal};
use crate::staged::stage::Named;
use crate::staged::tracks::{Around, Quality, Track};
use crate::staged::wording::Wording;

/// A map whose patterns are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Evidence(Map),
    /// The log-odds after the earlier stages.
    Earlier,
}

/// How the values of the two residues become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Join {
    Least,
    Greatest,
    Mean,
    Product,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PairAttribute {
    Separation,
    Chain(Track),
    Residue(End, ResidueAttribute),
    Both(Join, Track),
    /// The expected share of the residues between the two.
    Between(Outlook),
    /// Of the two columns' amino acids.
    Propensity,
    OwnPropensity,
    /// Whether the language model saw the two together.
    InWindow,
    Evidence(Map),
    Pattern(Source, Pattern),
    Context(Context),
}

fn of_residues(settings: &Settings) -> Vec<PairAttribute> {
    use PairAttribute::{Between, Both, Chain, Residue};
    let mut tracks = vec![Track::FromEnd];
    tracks.extend(Outlook::ALL.map(Track::Predicted));
    tracks.extend(
        [Quality::Hydropathy, Quality::Volume, Quality::Glycine, Quality::Proline].map(Track::Own),
    );
    let mut joined = vec![Track::Own(Quality::Volume)];
    joined.extend(Outlook::ALL.map(Track::Predicted));
    let mut all = vec![
        Chain(Track::Length),
        Both(Join::Least, Track::Own(Quality::Cysteine)),
        Both(Join::Product, Track::Own(Quality::Charge)),
        Between(Outlook::Helix),
        Between(Outlook::Strand),
    ];
    if settings.coevolution.is_some() {
        let columns = [
            Track::Column(Quality::Hydropathy),
            Track::Column(Quality::Volume),
            Track::Conservation,
            Track::Gaps,
        ];
        tracks.extend(columns);
        joined.extend(columns);
        all.extend([Chain(Track::Neff), Chain(Track::NeffPerResidue), PairAttribute::Propensity]);
        all.push(Both(Join::Product, Track::Column(Quality::Charge)));
        all.extend(
            [Quality::Cysteine, Quality::Aromatic].map(|own| Both(Join::Least, Track::Column(own))),
        );
    }
    if settings.language.is_some() {
        tracks.extend(ResidueSignal::ALL[7..].iter().copied().map(Track::Language));
        joined.extend(ResidueSignal::ALL[10..].iter().copied().map(Track::Language));
    }
    let mut near: Vec<_> =
        tracks.into_iter().map(|track| ResidueAttribute(track, Around::HERE)).collect();
    for outlook in [Outlook::Helix, Outlook::Strand, Outlook::Crowded] {
        let places =
            [Around::At(-2), Around::At(-1), Around::At(1), Around::At(2), Around::Near(4)];
        near.extend(places.map(|around| ResidueAttribute(Track::Predicted(outlook), around)));
    }
    all.extend(
        End::BOTH.into_iter().flat_map(|end| near.iter().map(move |&own| Residue(end, own))),
    );
    all.extend(
        joined.into_iter().flat_map(|track| {
            [Join::Least, Join::Greatest, Join::Mean].map(|join| Both(join, track))
        }),
    );
    all
}

/// The offsets within `reach` both ways, and those along a helix.
fn patch(reach: i8) -> impl Iterator<Item = Pattern> {
    let square = (-reach..=reach).flat_map(move |di| (-reach..=reach).map(move |dj| (di, dj)));
    let turns = [-4, -3, 3, 4].into_iter().flat_map(|by| [(by, 0), (0, by)]);
    square.chain(turns.filter(move |_| reach > 1)).map(|(di, dj)| Pattern::At(di, dj))
}

impl Named for PairAttribute {
    fn offered(settings: &Settings, is_first: bool) -> Vec<Self> {
        let mut all = vec![Self::Separation, Self::OwnPropensity];
        all.extend(of_residues(settings));
        let mut leading = Vec::new();
        if settings.coevolution.is_some() {
            all.extend(Signal::ALL.map(|signal| Self::Evidence(Map::Coevolution(signal))));
            leading.push(Source::Evidence(Map::Coevolution(Signal::Pseudolikelihood)));
        }
        if settings.language.is_some() {
            let signals = PairSignal::FITTED.into_iter().chain([PairSignal::Head]);
            all.extend(
                signals.map(|signal| Self::Evidence(Map::Language(signal))).chain([Self::InWindow]),
            );
            leading.push(Source::Evidence(Map::Language(PairSignal::Contact)));
        }
        for source in leading {
            let mut patterns = vec![Pattern::Lead(Shape::Ring), Pattern::Best(Shape::Sides)];
            patterns.extend(Shape::ALL.map(Pattern::Mean));
            if is_first {
                patterns.extend(patch(2).filter(|&pattern| pattern != Pattern::At(0, 0)));
            }
            all.extend(patterns.into_iter().map(|pattern| Self::Pattern(source, pattern)));
        }
        if !is_first {
            let shapes = Shape::ALL.into_iter().flat_map(|shape| {
                [Pattern::Mean(shape), Pattern::Best(shape), Pattern::Lead(shape)]
            });
            all.extend(
                patch(2).chain(shapes).map(|pattern| Self::Pattern(Source::Earlier, pattern)),
            );
            all.extend(Context::all().map(Self::Context));
        }
        all
    }

    fn catalogue() -> &'static HashMap<String, Self> {
        static ALL: LazyLock<HashMap<String, PairAttribute>> = LazyLock::new(Named::index_all);
        &ALL
    }

    fn name(self) -> String {
        match self {
            Self::Separation => "separation".to_owned(),
            Self::Chain(track) => track.name(),
            Self::Residue(end, own) => format!("{}_{}", own.0.name(), own.1.name(end.letter())),
            Self::Both(join, track) => format!(
                "{}_{}",
                track.name(),
                ["least", "greatest", "mean", "product"][join as usize]
            ),
            Self::Between(outlook) => format!("{}_between", outlook.words().0),
            Self::Propensity => "column_propensity".to_owned(),
            Self::OwnPropensity => "own_propensity".to_owned(),
            Self::InWindow => "esm_in_window".to_owned(),
            Self::Evidence(Map::Coevolution(signal)) => signal.name().to_owned(),
            Self::Evidence(Map::Language(signal)) => format!("esm_{}", signal.words().0),
            Self::Pattern(Source::Evidence(map), pattern) => {
                format!("{}_{}", Self::Evidence(map).name(), pattern.name())
            }
            Self::Pattern(Source::Earlier, pattern) => format!("earlier_{}", pattern.name()),
            Self::Context(context) => format!("earlier_{}", context.name()),
        }
    }

    fn may_be_unknown(self) -> bool {
        matches!(
            self,
            Self::Evidence(Map::Language(_)) | Self::Pattern(Source::Evidence(Map::Language(_)), _)
        )
    }

    fn source(self) -> &'static str {
        match self {
            Self::Separation => "separation",
            Self::Chain(track) | Self::Both(_, track) => track.source(),
            Self::Residue(_, own) => own.source(),
            Self::Between(outlook) => Track::Predicted(outlook).source(),
            Self::Propensity | Self::OwnPropensity => "propensity",
            Self::Evidence(map) | Self::Pattern(Source::Evidence(map), _) => match map {
                Map::Coevolution(_) => "coevolution",
                Map::Language(_) => "attention",
            },
            Self::InWindow => "attention",
            Self::Pattern(Source::Earlier, _) | Self::Context(_) => "earlier_stages",
        }
    }

    fn wording(self) -> Wording {
        self.words()
    }
}
