//! What a model has read of one protein, from which its contacts, states and reasons all follow.

use contactrules_evidence::language::LanguageModel;
use contactrules_io::Result;
use contactrules_protein::Sequence;

use crate::explanation::Question;
use crate::{Detail, Explanation, Model, Prediction, Query, ResidueStates, staged};

const MISFIT: &str = "grounds serve only the model that made them";

/// The costly part of a prediction. It serves only the [model](Model::grounds) that made it.
pub struct Grounds(Kind);

enum Kind {
    Profile(Query),
    Staged(staged::Grounds),
}

impl Grounds {
    /// The query.
    pub fn sequence(&self) -> &Sequence {
        match &self.0 {
            Kind::Profile(query) => query.sequence(),
            Kind::Staged(grounds) => grounds.evidence.sequence(),
        }
    }
}

impl Model {
    /// Reads the evidence. `language` must be the [one needed](Self::language_model).
    pub fn grounds(&self, query: &Query, language: Option<&LanguageModel>) -> Result<Grounds> {
        Ok(Grounds(match self {
            Self::Staged(model) => Kind::Staged(model.grounds(model.evidence(query, language)?)),
            _ => Kind::Profile(Query { alignment: None, ..query.clone() }),
        }))
    }

    /// Reads the evidence and [ranks](Self::rank) the pairs.
    pub fn predict(&self, query: &Query, language: Option<&LanguageModel>) -> Result<Prediction> {
        Ok(self.rank(&self.grounds(query, language)?))
    }

    /// Ranks every pair at separation 6 or more.
    pub fn rank(&self, grounds: &Grounds) -> Prediction {
        match (self, &grounds.0) {
            (Self::Infobiotics(model), Kind::Profile(query)) => model.predict(query),
            (Self::Mecomap(model), Kind::Profile(query)) => model.predict(query),
            (Self::Staged(model), Kind::Staged(grounds)) => model.rank(grounds),
            _ => panic!("{MISFIT}"),
        }
    }

    /// The states of each residue.
    pub fn residues(&self, grounds: &Grounds) -> Vec<ResidueStates> {
        match (self, &grounds.0) {
            (Self::Infobiotics(model), Kind::Profile(query)) => model.residues().predict(query),
            (Self::Mecomap(model), Kind::Profile(query)) => model.residues(query),
            (Self::Staged(model), Kind::Staged(grounds)) => model.residues(grounds),
            _ => panic!("{MISFIT}"),
        }
    }

    /// Explains pairs of residues, counted from 0, and gives their probabilities.
    pub fn explain(
        &self,
        grounds: &Grounds,
        pairs: &[(usize, usize)],
        detail: Detail,
    ) -> Result<Vec<(Explanation, f32)>> {
        let question = |&(i, j): &(usize, usize)| Question::new(grounds.sequence(), i, j);
        let asked = &pairs.iter().map(question).collect::<Result<Vec<_>>>()?;
        Ok(match (self, &grounds.0) {
            (Self::Infobiotics(model), Kind::Profile(query)) => model.explain(query, asked, detail),
            (Self::Mecomap(model), Kind::Profile(query)) => model.explain(query, asked, detail),
            (Self::Staged(model), Kind::Staged(grounds)) => model.explain(grounds, asked, detail),
            _ => panic!("{MISFIT}"),
        })
    }
}
