//! How each attribute of a pair is put to a biologist.

use contactrules_evidence::coevolution::Signal;

use super::{Join, PairAttribute, Pattern, Source};
use crate::staged::evidence::Map;
use crate::staged::tracks::{Place, Track};
use crate::staged::wording::Wording;

/// A coevolution score this far above the map's usual is seldom chance.
const CLEAR_COEVOLUTION: f32 = 2.0;

impl PairAttribute {
    pub(super) fn words(self) -> Wording {
        match self {
            Self::Separation => Wording::of("the separation along the chain"),
            Self::Chain(track) => track.wording(Place::one("the chain")),
            Self::Residue(end, own) => own.0.wording(own.1.place(end.letter())),
            Self::Both(join, track) => joined_wording(join, track),
            Self::Between(outlook) => Wording::of(format!(
                "the share of the residues between them that are {}",
                outlook.words().1
            )),
            Self::Propensity | Self::OwnPropensity => {
                let whose = if self == Self::Propensity {
                    "the family's amino acids at i and j"
                } else {
                    "these two amino acids"
                };
                Wording::of(format!("the contact propensity of {whose}"))
                    .high(0.1, format!("{whose} tend to touch"))
                    .low(-0.1, format!("{whose} seldom touch"))
            }
            Self::InWindow => Wording::of("whether ESM-2 saw both in one window")
                .high(0.0, "ESM-2 saw both in one window")
                .low(0.9, "i and j are too far apart for one window of ESM-2"),
            Self::Evidence(map) => map_wording(Source::Evidence(map), Pattern::At(0, 0)),
            Self::Pattern(source, pattern) => map_wording(source, pattern),
            Self::Context(context) => context.wording(),
        }
    }
}

/// A bound on the lesser value says the same of both residues only from below, and so on.
fn joined_wording(join: Join, track: Track) -> Wording {
    let at = |words: &str| track.wording(Place::one(words));
    let of_two = |which| {
        let mut own = at("the residue");
        own.subject = format!("the {which}, for i and j, of {}", own.subject);
        own
    };
    let both = (
        at("each of the two").subject,
        track.wording(Place { words: "both residues".to_owned(), are: "are" }),
    );
    let one = (at("one of the two").subject, at("one of the two"));
    match join {
        Join::Mean => track.wording(Place::on_average("i and j")),
        Join::Least => of_two("lower").sided([one, both]),
        Join::Greatest => of_two("higher").sided([both, one]),
        Join::Product => {
            let whose = if matches!(track, Track::Column(_)) { " in the family" } else { "" };
            Wording::of(format!("the product of the two charges{whose}"))
                .low(-0.02, format!("i and j have opposite charges{whose}"))
                .high(0.02, format!("i and j have like charges{whose}"))
        }
    }
}

fn map_wording(source: Source, pattern: Pattern) -> Wording {
    let pairs = pattern.pairs();
    let quantity = match source {
        Source::Evidence(Map::Coevolution(signal)) => format!("the {}", signal.meaning()),
        Source::Evidence(Map::Language(signal)) => {
            format!("ESM-2's signal of {}", signal.words().1)
        }
        Source::Earlier => "the earlier chance of contact".to_owned(),
    };
    let plain = match pattern {
        Pattern::Lead(_) => Wording::of(format!("the pair's lead in {quantity} over {pairs}")),
        _ => Wording::of(format!("{quantity} for {pairs}")),
    };
    match (source, pattern) {
        (Source::Evidence(Map::Language(_)), Pattern::Lead(_)) => plain.opaque(),
        (Source::Evidence(Map::Language(_)), _) => plain.log_odds().opaque(),
        (_, Pattern::Lead(_)) => plain,
        (Source::Earlier, _) => plain
            .log_odds()
            .high(0.0, format!("{pairs} were predicted to touch"))
            .low(-2.0, format!("{pairs} were predicted apart")),
        (Source::Evidence(Map::Coevolution(Signal::Pseudolikelihood)), _) => plain
            .high(CLEAR_COEVOLUTION, format!("{pairs} coevolve"))
            .low(CLEAR_COEVOLUTION / 2.0, format!("{pairs} hardly coevolve")),
        (Source::Evidence(Map::Coevolution(_)), _) => plain,
    }
}
