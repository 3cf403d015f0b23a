//! What is known of a protein: before prediction, and for training.

use std::sync::Arc;

use contactrules_evidence::profile_from_sequence;
use contactrules_io::Digest;
use contactrules_protein::{
    Alignment, ContactMap, Native, Profile, ResidueLabels, SecondaryStructure, Sequence,
};

use crate::{Property, ResidueStates};

/// The evidence about one protein.
#[derive(Debug, Clone, PartialEq)]
pub struct Query {
    /// The sequence and its profile.
    pub profile: Profile,
    /// Its homologues, if there is a row besides the query.
    pub alignment: Option<Arc<Alignment>>,
    /// A prediction made elsewhere, one state for each residue, to use in place of our own.
    pub secondary_structure: Option<Vec<SecondaryStructure>>,
}

impl Query {
    /// A query with no homologues.
    pub fn bare(sequence: &Sequence) -> Self {
        Self {
            profile: profile_from_sequence(sequence),
            alignment: None,
            secondary_structure: None,
        }
    }

    /// The sequence.
    pub fn sequence(&self) -> &Sequence {
        self.profile.sequence()
    }

    /// Whether the profile says no more than the sequence does.
    pub fn is_bare(&self) -> bool {
        self.profile == profile_from_sequence(self.sequence())
    }

    /// Puts the query's own secondary structure, if it has one, in place of a predicted one.
    pub(crate) fn with_given_states(&self, mut states: Vec<ResidueStates>) -> Vec<ResidueStates> {
        for (states, &given) in states.iter_mut().zip(self.secondary_structure.iter().flatten()) {
            states.0[Property::SecondaryStructure as usize] = given as u8;
        }
        states
    }

    /// Tells sequences apart without holding them.
    pub(crate) fn fingerprint(&self) -> u64 {
        Digest::of(&self.sequence().to_string()).short()
    }
}

/// A protein with a structure.
#[derive(Debug, Clone)]
pub struct KnownChain {
    /// Its name in the data set.
    pub id: String,
    /// What a prediction may see.
    pub query: Query,
    /// The true contacts.
    pub contacts: ContactMap,
    /// The true values of each residue that is observed.
    pub labels: Vec<Option<ResidueLabels>>,
}

impl KnownChain {
    /// Labels a structure that was tied to the query's sequence.
    pub fn new(id: String, query: Query, native: &Native) -> Self {
        assert_eq!(query.sequence(), native.sequence(), "the structure is tied to the query");
        Self { id, query, contacts: native.contact_map().clone(), labels: native.labels() }
    }

    /// Covers everything that training reads but the alignment, which the profile sums up.
    pub(crate) fn digest(&self) -> Digest {
        let Query { profile, secondary_structure, .. } = &self.query;
        let given: Vec<u8> = secondary_structure.iter().flatten().map(|&s| s as u8).collect();
        // Rounded, so that the last bit of another platform's `exp` is not other data.
        let rounded = |labels: &ResidueLabels| {
            Property::ALL.map(|property| property.measure(labels).map(|v| (v * 100.0) as i32))
        };
        let labels: Vec<_> =
            self.labels.iter().map(|labels| labels.as_ref().map(rounded)).collect();
        let sequence = profile.sequence().to_string();
        Digest::of(&(
            &self.id,
            sequence,
            profile.scores(),
            given,
            labels,
            self.contacts.contacts(1),
        ))
    }
}

pub(crate) fn digest_of_rows(alignment: &Alignment) -> Digest {
    Digest::of(&alignment.rows().map(serde_bytes::Bytes::new).collect::<Vec<_>>())
}
